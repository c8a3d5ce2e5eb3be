"""Bearings round the table and hues round the colour wheel."""


def turn_deg(start: float, end: float) -> float:
    """The shorter way from one angle to another, from -180 to 180."""
    return (end - start + 180) % 360 - 180
