"""Fits the referee's chances and thresholds to simulated games."""
