"""Sentences to sound. Knows nothing of the game."""
