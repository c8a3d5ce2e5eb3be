"""Renders randomised, labelled tables. Never imported by a game."""
