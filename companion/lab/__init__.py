"""Simulator, training and benchmarks. No game imports it."""
