"""What the networks' outputs mean. Training and seeing must agree on these."""

DETECTOR_CLASSES = ("cube", "brick", "triangle", "cylinder", "half_round", "arch", "die")
DETECTOR_STRIDE = 8
MASK_CELLS = 6
"""Each box comes with a grid of this edge that says where the thing itself is in sight."""

READER_CLASSES = ("dot", "0", "1", "2", "3", "4", "5", "6", "kobold", "hidden", "plain", "symbol", "nothing")
READER_PX = 48
READER_CONTEXT = 1.15
"""The reader's crop is a square this much larger than the longer side of the box."""

FACADE_CLASSES = ("empty", "cube", "left", "right", "low", "high", "cylinder", "triangle", "half_round", "arch")
"""What fills a place in a house's front. Four of them are halves of a lying or an upright brick."""
FACADE_CUBE_PX = 32
FACADE_STEPS = 4
"""Places to a cube's width. Upwards there is one to a level, and the picture has half a cube more at both ends."""

SCOUT_CLASSES = ("table", "person", "card", "die", "stone")
"""What shows in a cell of two by two pixels. Sheets, the floor and other toys are "table"."""

CARD_CLASSES = ("upright", "turned", "no_house")
"""What a cut-out card shows as a whole: a house of stones the right way up or another, or anything else."""
CARD_PX, CARD_STRIDE = 80, 4
"""The card reader's square, which the card's longer side fills, and the side of its cells."""
