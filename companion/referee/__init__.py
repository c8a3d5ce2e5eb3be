"""Changes of the world to facts. It sees no pixel."""
