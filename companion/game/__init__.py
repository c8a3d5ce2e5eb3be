"""The one game loop, which play, replay, demo and serve share."""
