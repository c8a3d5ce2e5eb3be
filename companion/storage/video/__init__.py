"""A video codec that is cheap enough to encode beside the game on every frame. Decoding may be slow.

It has two layers. Samples, a copy of the picture at an eighth of its size, are kept up to date in every frame.
Sharp cells are stored only where something new has come to rest. So a passing arm, a shadow or a drifting exposure
costs no JPEG: the decoder relights the sharp cells that it has, and enlarges the samples where they do not fit.
"""
