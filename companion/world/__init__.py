"""The table over time: what stands where, who reaches in, and what is in sight."""
