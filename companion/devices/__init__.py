"""Cameras and speakers. Knows nothing of the game."""
