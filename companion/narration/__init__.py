"""Events and state to sentences."""
