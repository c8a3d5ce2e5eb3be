# One word for one thing. Every other file of this folder may use these.

-kobold = Kobold

-cube = Klotz
-brick = Balken
-triangle = Dach
-cylinder = Säule
-half_round = Kuppel
-arch = Brücke

terms-language = Deutsch
terms-and = { $first } und { $last }

## The animals of the plots

terms-hedgehog = Igel
terms-rabbit = Hase
terms-fox = Fuchs
terms-owl = Eule
terms-mouse = Maus
terms-bear = Bär
terms-cat = Katze
terms-frog = Frosch
terms-duck = Ente
terms-pig = Schweinchen
terms-snail = Schnecke
terms-fish = Fisch

## What may be typed as an answer, with spaces between

terms-typed-yes = j ja y yes
