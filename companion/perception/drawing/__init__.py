"""Reads the house that is drawn on a card."""
