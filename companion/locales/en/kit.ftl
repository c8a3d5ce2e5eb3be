# The printed kit.

kit-meadow = Meadow
kit-kobold = Kobold
kit-tower = Tower
kit-camera = Camera
kit-hedgehog = { terms-hedgehog }
kit-rabbit = { terms-rabbit }
kit-fox = { terms-fox }
kit-owl = { terms-owl }
kit-mouse = { terms-mouse }
kit-bear = { terms-bear }
kit-cat = { terms-cat }
kit-frog = { terms-frog }
kit-duck = { terms-duck }
kit-pig = { terms-pig }
kit-snail = { terms-snail }
kit-fish = { terms-fish }
kit-again = Say it again
kit-help = Help me
kit-undo = That was wrong
kit-pause = Pause
kit-yes = Yes
kit-no = No
kit-new_game = New game
kit-subtitle = The box is all that a game needs. Print only what you need.
kit-if = If
kit-pages = Pages
kit-no_pages = none
kit-need_nothing = the device follows your game
kit-need_sheets = it keeps mixing up houses or the tower: the meadow, the Kobold sheet and the plots
kit-need_cards = your cards are lost: house cards
kit-need_signs = the children are to ask or undo: picture cards. Lay one anywhere in view, and the others face down
kit-need_fantasy = they build freely with the printed cards: fantasy sides, to glue on their backs
kit-with_sheets = Playing on the sheets
kit-steps =
    Print on one side of matt white paper, A4 or Letter. Black and white is enough. Print all pages with the same setting. Do not use a glossy laminate: it glares.
    Cut along the dashed lines. The white border around the black squares must stay.
    Lay the meadow in the middle. Dice are rolled on it. Cards and blue stones are shown to the camera there.
    Lay the Kobold sheet beside it. The blue tower grows there.
    Each child gets two animal plots, in order from number 1. Houses are built on the line. The line lies across the camera's view; the animal may be on the near or the far side.
    The camera stands at one side of the table, 60 to 85 cm high, and looks down at a slant.
    Lay a picture card (yes, no, pause ...) on the meadow to tell the voice something.
kit-default_deck = The house cards are our own design, and may not fit the stones of a real box. If so, build freely, or teach the device your own box (zwergenstadt teach).
kit-own_deck = The house cards come from your box file.
kit-no_deck = Your box file has no house cards. Building freely needs none.
