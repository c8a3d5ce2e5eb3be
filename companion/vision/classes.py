"""What the two networks' outputs mean. Training and seeing must agree on these."""

DETECTOR_CLASSES = ("cube", "brick", "triangle", "cylinder", "half_round", "arch", "die")
DETECTOR_STRIDE = 8
MASK_CELLS = 6
"""Each box comes with a grid of this edge that says where the thing itself is in sight."""

READER_CLASSES = ("dot", "0", "1", "2", "3", "4", "5", "6", "kobold", "hidden", "plain", "symbol", "nothing")
READER_PX = 48
READER_CONTEXT = 1.15
"""The reader's crop is a square this much larger than the longer side of the box."""
