"""The pace that all cameras share."""

FRAME_PERIOD = 0.1
