# One word for one thing. Every other file of this folder may use these.

-kobold = Kobold

-cube = block
-brick = brick
-triangle = roof
-cylinder = pillar
-half_round = dome
-arch = bridge

terms-language = English
terms-and = { $first } and { $last }

## The animals of the plots

terms-hedgehog = Hedgehog
terms-rabbit = Rabbit
terms-fox = Fox
terms-owl = Owl
terms-mouse = Mouse
terms-bear = Bear
terms-cat = Cat
terms-frog = Frog
terms-duck = Duck
terms-pig = Piggy
terms-snail = Snail
terms-fish = Fish

## What may be typed as an answer, with spaces between

terms-typed-yes = y yes j ja
