"""Checks everything that a game needs, and names the cure for what is wrong."""
