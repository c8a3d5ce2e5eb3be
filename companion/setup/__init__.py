"""Teaching a box, set-up advice, the doctor and the printable kit."""
