"""The printable sheets and cards. Never imported by a game."""
