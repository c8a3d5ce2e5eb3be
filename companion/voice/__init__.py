"""Turns events into prompts for four-year-olds."""
