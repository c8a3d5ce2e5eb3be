"""Frames from a Pi camera, a webcam, a video or a folder. Knows nothing of the game."""
