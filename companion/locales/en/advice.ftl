# How to set the table up. $sheets names the sheets in question, and $count is their number.

## All is well

advice-is =
    { $count ->
        [one] is
       *[other] are
    }
advice-well-stones = The stones are in view. No printed sheets are needed.
advice-well-meadow = The meadow is in view.
advice-well-kobold = The Kobold sheet is in view.
advice-well-framing = Nothing is cut off at the picture's edge.
advice-well-angle = The camera looks down at the right angle.
advice-well-size = The stones look large enough.
advice-well-light = There is enough light.
advice-well-glare = There is no glare.
advice-well-focus = The picture is sharp.
advice-well-plots = { $sheets } { advice-is } in view.

## Faults

advice-half-laid = Or take all the sheets away: they help only as a set, and a game needs none.
advice-no-stones = Too few stones are in view. Spread them all out in the middle of the picture. If they are there, check focus and light, and that the camera looks at a slant from 60 to 85 cm up.
advice-no-pose = The camera's angle cannot be told from the stones yet. Lay them singly, a little apart, and let the camera look down at a slant from 60 to 85 cm up.
advice-stones-at-the-side = Stones are cut off at the side. Turn the camera to the table's middle, or raise it.
advice-stones-at-the-bottom = Stones are cut off at the bottom. Move them away from the camera, or tilt it down.
advice-stones-at-the-top = Stones are cut off at the top. Move them towards the camera, or tilt it up.
advice-off-centre = The stones lie near the picture's edge, so the places beyond them are out of view. Lay them in the middle of the table, and point the camera at them.
advice-too-far = The camera is so far away that the stones are too small. Lower it and bring it nearer.
advice-too-close = The camera is too close, so there is no room for cards, houses and dice. Raise it and move it back, until the space before each child is in the picture.
advice-portrait = The picture is higher than it is wide, and too narrow for a game. Give the camera a quarter turn.
advice-washed-out = The table is washed out by glare. Move the lamp aside, and keep the sun off.
advice-no-meadow = The meadow is not in view. Lay it in the middle of the picture, with its black squares uncovered. { advice-half-laid }
advice-no-kobold = The Kobold sheet is not in view. Lay it beside the meadow, with its black squares uncovered. { advice-half-laid }
advice-no-plots = No plot is in view. Lay out two for each child, in order from number 1. { advice-half-laid }
advice-plots-missing = { $sheets } { advice-is } not in view. Lay out two plots for each child, in order from number 1, with their black squares uncovered.
advice-edge-on = { $sheets } { advice-is } seen edge-on. Turn the building line to lie across the camera's view.
advice-cut-at-the-side = { $sheets } { advice-is } cut off at the side. Move the sheets towards the middle, or raise the camera.
advice-cut-at-the-bottom = { $sheets } { advice-is } cut off at the bottom. Move the sheets away from the camera, or tilt it down.
advice-cut-at-the-top = { $sheets } { advice-is } cut off at the top. Move the sheets towards the camera, or tilt it up.
advice-no-room = { $sheets } { advice-is } too near the edge: a tall building would not fit in the picture. Move the sheets towards the middle, or tilt the camera up.
advice-too-steep = The camera looks down too steeply. Lower it and move it to the table's side, so that it looks at a slant.
advice-too-flat = The camera's view is too flat. Raise it to between 60 and 85 cm, and tilt it down.
advice-crooked = The picture is crooked. Turn the camera until the table's near edge is at the bottom.
advice-small = { $sheets } { advice-is } so far away that the stones are too small. Lower the camera and bring it nearer.
advice-dark = It is too dark. Switch on more light, best from above.
advice-shade = { $sheets } { advice-is } in deep shade. Put more light there.
advice-glare = { $sheets } { advice-is } washed out by glare. Move the lamp aside, keep the sun off, and use matt paper.
advice-clipped = The light is so strongly coloured that one colour is burnt out. Use a white lamp, or dim this one.
advice-few-pixels = The camera's picture has too few pixels. Use a camera with Full HD or more, and no USB hub.
advice-reflection = A lamp is reflected where the dice fall. Move the lamp aside, or throw elsewhere.
advice-quirk-turned = The camera is upside down or on its side. That is put right.
advice-quirk-mirrored = The camera mirrors its picture. That is put right.
advice-quirk-swapped = The camera exchanges red and blue. That is put right.
advice-quirk-bands = A flickering lamp draws bands in the picture. They are taken out; another lamp, or the right mains frequency, would end them.
advice-blurred = The picture is out of focus. Peel off the lens's film, wipe the lens, and focus by hand if it allows that.

## The sheets

advice-sheet-meadow = the meadow
advice-sheet-kobold = the Kobold sheet
advice-plot = plot { $first }
advice-plots = plots { $first }
