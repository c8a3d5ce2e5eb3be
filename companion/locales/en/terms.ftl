# One word for one thing. Every other file of this folder may use these.

-kobold = Kobold

-cube = block
-brick = brick
-triangle = roof
-cylinder = pillar
-half_round = dome
-arch = bridge

terms-language = English
