"""Turns pixels into sheets, stones, dice and cards. Knows no turn and no rule."""
