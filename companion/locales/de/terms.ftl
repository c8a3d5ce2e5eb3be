# One word for one thing. Every other file of this folder may use these.

-kobold = Kobold

-cube = Klotz
-brick = Balken
-triangle = Dach
-cylinder = Säule
-half_round = Kuppel
-arch = Brücke

terms-language = Deutsch
