"""The game itself, as pure functions. Knows no picture, clock, file or sentence."""
