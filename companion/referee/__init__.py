"""Turns observations over time into facts."""
