"""The one loop, and what the page and the commands ask of it."""
