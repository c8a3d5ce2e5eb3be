"""The pace that all cameras share."""

FRAME_PERIOD = 0.1
"""In seconds: every camera gives at most ten frames a second."""
