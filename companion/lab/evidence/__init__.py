"""Whole games with no pictures: unruly children, and what a camera with misses makes of them."""
