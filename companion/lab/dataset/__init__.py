"""Turns recordings and photos of a real box into a data set that is labelled already, and only needs checking."""
