# The lessons in which a parent shows the box.

## Names

teaching-count-cube =
    { $count } { $count ->
        [one] { -cube }
       *[other] blocks
    }
teaching-count-brick =
    { $count } { $count ->
        [one] { -brick }
       *[other] bricks
    }
teaching-count-triangle =
    { $count } { $count ->
        [one] { -triangle }
       *[other] roofs
    }
teaching-count-cylinder =
    { $count } { $count ->
        [one] { -cylinder }
       *[other] pillars
    }
teaching-count-half_round =
    { $count } { $count ->
        [one] { -half_round }
       *[other] domes
    }
teaching-count-arch =
    { $count } { $count ->
        [one] { -arch }
       *[other] bridges
    }
teaching-count-stone =
    { $count } { $count ->
        [one] stone
       *[other] stones
    }
teaching-count-building_stone =
    { $count } { $count ->
        [one] building stone
       *[other] building stones
    }
teaching-count-blue_stone =
    { $count } { $count ->
        [one] blue stone
       *[other] blue stones
    }
teaching-count-colour_die =
    { $count } { $count ->
        [one] colour die
       *[other] colour dice
    }
teaching-count-die =
    { $count } { $count ->
        [one] die
       *[other] dice
    }
teaching-count-card =
    { $count } { $count ->
        [one] card
       *[other] cards
    }
teaching-count-pip =
    { $count } { $count ->
        [one] pip
       *[other] pips
    }
teaching-name-red = red
teaching-name-orange = orange
teaching-name-yellow = yellow
teaching-name-purple = purple
teaching-name-blue = blue
teaching-name-white = white
teaching-name-unknown = an unknown colour
teaching-name-0 = blank side
teaching-name-kobold = Kobold figure
teaching-name-symbol = stone with the symbol
teaching-name-plain = plain stone
teaching-none = none
teaching-labelled = { $label }: { $content }.
teaching-lay-colour-die = Lay just one colour die on the table. This side up: { $top }.
teaching-lay-kobold-die = Lay just the Kobold die on the table. This side up: { $top }.
teaching-typed-no = n no nein
teaching-typed-more = m more mehr
teaching-typed-skip = s w n q

## The command

teaching-help-stones = all stones; several photos vote
teaching-help-dice = the colour dice, or one face of a die
teaching-help-symbol = a blue stone with the symbol, then a plain one
teaching-help-cards = all cards, spread out in one picture; or one or two at a time on the meadow
teaching-help-house = a card that cannot be read, with its house built beside it or on a plot
teaching-help-picture = teach all cards from a photo of them spread out
teaching-help-lesson = with none, the camera leads through all
teaching-help-photos = with none, the camera is used
teaching-help-face = teach only this side
teaching-help-show = say and draw what the box knows
teaching-help-export = write the box as one file that carries its photos
teaching-help-out = the file to write
teaching-help-forget = forget cards, the stones, or the faces
teaching-help-what = a card's id, 'stones' or 'faces'
teaching-help-camera = auto (default), pi, a webcam's number, a video or a folder
teaching-help-box = the box file to teach (default: the family's)
teaching-help-pictures = where to draw what was understood
teaching-help-yes = accept what is understood, without asking
teaching-help-language = German unless set
teaching-picture-and-lesson = --picture teaches the cards, and does not go with '{ $lesson }'. Leave one out.
teaching-photos-and-camera = there are photos and a --camera. Give one or the other.
teaching-no-json = { $out } is no name for a box file. Give one that ends in .json, such as box.json.
teaching-two-photos = 'teach symbol' takes two photos: the symbol, then a plain stone. For more, name a --face.
teaching-cards-next = There are no cards yet: 'zwergenstadt teach cards{ $flag }' learns yours, 'zwergenstadt print kit.pdf{ $flag }' designs some for your stones.

## Proposal

teaching-changed-meanwhile = The box was changed in the meantime. Repeat this step.

## Terminal

teaching-question = Is that right? [y/n]
teaching-question-or-more = Is that right? [y/n, m = add one more picture]
teaching-picture = Picture: { $path }
teaching-saved = Saved in { $path }.
teaching-not-saved = Not saved.
teaching-no-answer = No answer came, so this is not saved. Answer the question, or pass --yes.

## Prompts

teaching-lay-stones = Stand all stones on the table, the blue ones too: broad side to the camera, two fingers apart.
teaching-lay-dice = Lay all colour dice on the table, a coloured side up. Leave the Kobold die away.
teaching-lay-symbol = Lay just one blue stone on the table, with the symbol up.
teaching-lay-plain = Lay just one blue stone with no symbol on the table.
teaching-lay-cards = Spread out all cards, exact side up and a finger apart. If the printed meadow is in view, lay one or two at a time on it.
teaching-lay-house = Lay down just this card, and build its house right beside it, facing the camera. With printed sheets: the card on the meadow, the house on a plot.

## Course

teaching-ready = {"["}Enter = ready, s = skip to the next step]
teaching-hands-off = Hands off, I am looking ...
teaching-one-more = Turn or move everything a little.
teaching-by-house = To do so: zwergenstadt teach house
teaching-misread = If I misread the card, build its house for me: zwergenstadt teach house
teaching-without-house = For now I check only the colours for this card. To teach me its house: zwergenstadt teach house
teaching-recording-ends = The recording ends before this step. Film each step for two seconds with no hands in view.

## Summary

teaching-default-cards = Default cards
teaching-cards = Cards
teaching-in-the-box = In the box
teaching-stones-not-shown = The stones have not been shown yet.
teaching-faces-shown = Faces shown
teaching-houseless = Still without a house

## Stillness

teaching-no-camera = The camera gives no picture. Check its cable.
teaching-never-still = No new, still picture came. Lay everything down, and take your hands off the table.

## Meadow

teaching-no-meadow = The meadow is not in view. Lay that sheet in the picture, and keep its black corners clear.
teaching-no-picture = There is no picture. Take a photo.

## Stones

teaching-crowded = Some stones touch or hide each other (circled). Move them apart.
teaching-cut-off = Stones lie at the picture's edge (circled). Move them all nearer to the middle.
teaching-unclear-stones = I am unsure of some stones (circled). Turn them to face the camera, or add light.
teaching-foreign-stones = I do not count stones of other colours (circled).
teaching-not-all-stones = I see { $seen }. Lay all stones of this game on the table, and no others.
teaching-forget-stones = I will forget the stones' colours, size and count.
teaching-odd-colour = Only in { $name } do I see { $shapes } more. If that is not so, turn those stones.
teaching-no-blue = I see no blue stone, and go on assuming { $blue_stones }.
teaching-too-many = That is more stones than a whole box has. Clear other toys away, and count them yourself.
teaching-count-them = Please count them yourself: these numbers decide when a game ends.
teaching-pictures-disagree = The pictures do not agree. Each must show all the stones; one more would help.
teaching-counted-stones = Counted: { $stones } and { $blue }.
teaching-edge = A block measures about { $edge } mm.
teaching-missing-in = Missing in { $colour }
teaching-nothing-missing = Nothing is missing.
teaching-deck-dropped = The default cards do not fit these stones, and are dropped. Show me yours, or print some that fit.

## Faces

teaching-stale = Faces that were shown earlier do not suit this version of the program. Show them again.
teaching-is-colour-die = Is each circled die a colour die? Turn a coloured side up.
teaching-whole-box-dice = A whole box has { $whole }. Count them.
teaching-counted = Counted
teaching-no-such-face = No such face. Choose from: { $names }.
teaching-remembered-as = I will remember this as
teaching-forget-faces = I will forget what the dice's faces and the symbol look like.
teaching-twin = This looks just like the { $name } before. Show the other side, or have me forget the looks.
teaching-mistaken = I take this for '{ $name }'. Check that the right side is up. If so, I may misread it in a game too.
teaching-i-see = I see { $seen }.

## Cards

teaching-replaces-default = Your cards replace the default deck.
teaching-unreadable = I cannot read this drawing. Build its house once, and I will know the card again.
teaching-maybe-covered = Part of the card may be covered. Check that every stone is there.
teaching-no-card-on-meadow = I see no card. Lay one or two in the middle of the meadow, apart from each other. Or take the sheets away, and spread out all cards.
teaching-no-such-card = There is no card { $asked }. The box has: { $names }.
teaching-forget-card = I will forget the card { $id }.
teaching-new-card = New card { $id }
teaching-known-card = I already know this card as { $id }
teaching-new-house = A new house for the card { $id }
teaching-in-all = In all
teaching-too-many-cards = A box holds at most { $max_cards } cards. Have me forget one first.
teaching-no-house-made = What I see makes no house. Build the house neatly, and show me that.

## House

teaching-unclear-house = I am not sure of every stone. Compare the drawing closely with the house.
teaching-not-stacked = I cannot see how the stones rest on each other. Build in one row, facing the camera.
teaching-one-card-only = I see { $seen }. Lay just this house's card in the middle of the meadow.
teaching-several-houses = There are houses on several plots. Clear all but one.
teaching-no-house-on-plot = I see no house. Build it on a plot, from red, orange, yellow or purple stones.
teaching-card-like-another = I cannot tell this card from { $rivals }. Have me forget that one, or leave this one out of the game.
teaching-no-card-edges = I cannot make out the card's edges. Lay it clear in the middle of the meadow, in even light.

## Deck

teaching-too-dark = The picture is too dark. Turn on more light, and try again.
teaching-no-card = I see no card. Lay the cards a finger apart on a plain surface, and see that the picture is sharp.
teaching-too-small = I see no card that is large enough in the picture. Move closer, or take a photo from above.
teaching-no-houses = I make out no house on most of the cards. Is the exact side up, and is the picture sharp?
teaching-card-deleted = The card { $id } was deleted in the meantime. Show the cards again.
teaching-unreadable-drawing = I cannot read the drawing on { $id }. Build its house once, or copy it in the editor.
teaching-guessed = I am not sure of { $id }. I read
teaching-known-already = Already known
teaching-blurred = The picture is blurred. Wipe the lens, hold still, and try again.
teaching-cards-strange = I leave out { $cards }, as a box has only { $whole_deck }. Is the other side up, or is there glare? To teach another deck, delete the old cards first.
teaching-to-check = To check with you next
teaching-cards-missing = A whole box has { $whole_deck } cards. If one is missing, lay it clear and wholly in view, and show it afterwards.
teaching-cards-surplus = A box has { $whole_deck } cards. Check whether one is there twice, or is no card.
teaching-look-alikes = I cannot tell these cards apart: { $names }. Take a sharper photo from closer by.

## Built house

teaching-from-above = From above I see only the roof. Show me the house from the front, at a slant.
teaching-no-house-beside = I see no house. Build it right beside its card, from red, orange, yellow or purple stones.
teaching-whose-house = I cannot tell which card the house belongs to. Take the other cards away.
