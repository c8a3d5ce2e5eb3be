### What the voice says. docs/playing.md explains the form of this file.
###
### One sentence a line, of at most eight words. A line that begins with { $kobold } is spoken by the Kobold.
### Attributes are wordings that take turns. A key that ends in -sheets replaces the plain one on the printed
### sheets, and one that ends in -nameless replaces either where the child has no name or is not known.


## Parts of sentences

voice-part-you = { $name },{ " " }
voice-part-dwarves = Pebble Cookie Sunny Acorn Twinkle Noodle Button Maple
voice-part-number =
    { $count ->
        [0] zero
        [1] one
        [2] two
        [3] three
        [4] four
        [5] five
        [6] six
        [7] seven
        [8] eight
        [9] nine
        [10] ten
        [11] eleven
        [12] twelve
       *[other] { $count }
    }
voice-part-list = { $first } and { $last }
voice-part-animal =
    { $animal ->
       *[hedgehog] hedgehog
        [rabbit] rabbit
        [fox] fox
        [owl] owl
        [mouse] mouse
        [bear] bear
        [cat] cat
        [frog] frog
        [duck] duck
        [pig] piggy
        [snail] snail
        [fish] fish
    }
    .house = { voice-part-animal } house
    .sheet = { voice-part-animal } sheet
voice-part-resident =
    { $resident ->
       *[hedgehog] hedgehog
        [rabbit] rabbit
        [fox] fox
        [owl] owl
        [mouse] mouse
        [bear] bear
        [cat] cat
        [frog] frog
        [duck] duck
        [pig] piggy
        [snail] snail
        [fish] fish
        [turtle] turtle
        [giraffe] giraffe
        [monkey] monkey
        [crocodile] crocodile
        [beetle] ladybird
        [squirrel] squirrel
        [bee] bee
        [butterfly] butterfly
        [unicorn] unicorn
        [parrot] parrot
        [lion] lion
        [elephant] elephant
    }
    .gender = neuter
    .the = the { voice-part-resident }
voice-part-trait =
    { $trait ->
       *[small] small houses
        [tall] tall houses
        [wide] wide houses
        [arch] bridges
        [half_round] round roofs
        [triangle] pointed roofs
        [cylinder] pillars
        [red] red
        [orange] orange
        [yellow] yellow
        [purple] purple
        [colourful] lots of colours
    }
# With no sheets.
voice-part-house = the house
    .of = { $name }'s house
    .with = { $house } with { voice-part-stone.that }
voice-part-colour =
    { $colour ->
       *[red] red
        [orange] orange
        [yellow] yellow
        [purple] purple
    }
    .a =
        { $colour ->
            [orange] an
           *[other] a
        } { voice-part-colour }
voice-part-shape =
    { $shape ->
       *[cube] { -cube }
        [brick] { -brick }
        [triangle] { -triangle }
        [cylinder] { -cylinder }
        [half_round] { -half_round }
        [arch] { -arch }
    }
    .gender = neuter
voice-part-stone =
    .subject = the { voice-part-shape }
    .it = it
    .a = { voice-part-colour.a } { voice-part-shape }
    .that = the { voice-part-colour } { voice-part-shape }
    .the = the { voice-part-shape }
voice-part-stones =
    { $count ->
        [one] { voice-part-colour.a } stone
       *[other] { voice-part-number } { voice-part-colour } stones
    }

## The opening and the preparation

voice-hello =
    .a = Hello, dwarves!
    .b = Welcome to Dwarf Valley!
    .c = Wake up, dwarves!
voice-valley =
    Your valley needs a town.
    { $kobold }I am the Kobold.
voice-last_kobold = { $kobold }Last time I was quicker!
voice-last_kobold_twice = { $kobold }I have won twice now!
voice-last_dwarves = { $kobold }Last time the dwarves were quicker.
voice-last_dwarves_twice =
    { $kobold }The dwarves were quicker twice.
    { $kobold }Today I shall hurry!
voice-youngest_is = Today the youngest child is { $name }.
voice-next_is = To the left sits { $name }.
voice-thrower_is = Whoever just rolled is called { $name }.
voice-you_are =
    .a = You are { $name }!
    .b = Your name is { $name }!
voice-spread_stones = Spread the stones out, blue ones apart.
voice-hide_symbols = Turn the Kobold pictures face down.
voice-shuffle_blue = Mix the blue stones.
voice-kobold_die_away = The Kobold dice rests today.
voice-kobold_perhaps =
    Would anyone like to play the Kobold?
    You get the Kobold dice, but no cards.
voice-kobold_is = { $name }, you play the Kobold today!
voice-kobold_is-nameless =
    Who will play the Kobold today?
    You roll after all the dwarves.
voice-kobold_is_seated = One of you plays the Kobold today!
voice-kobold_takes = Take the Kobold dice and the blue stones.
voice-choose_side = Choose one side of the cards.
voice-side_exact = Use the card side that shows stones.
voice-side_free = Use the fantasy side of the cards.
voice-pick_cards =
    Lay down two cards each.
    Build beside them.
voice-pick_cards-sheets = Each dwarf may choose two cards.
voice-pile_cards = Pile up the other cards.
voice-show_cards_in_turn =
    Are you copying the houses?
    Then show your cards on the meadow.
    The youngest child begins.
voice-your_sheets =
    { $you }take the { $sheet }.
    And the { $other_sheet }.
voice-goal = Use every stone before the tower is done!
voice-stones_counted = I count { $number } building stones today.
voice-blue_counted = I count { $number } blue stones today.
voice-welcome_back = I am back.

## Cards

voice-show_cards = { $name }, show me your two cards.
voice-show_cards-nameless = The next child shows me two cards.
voice-cards_on_meadow = Put them on the meadow.
voice-show_second_card = And your other card?
voice-show_new_card-sheets = { $you }show a new card.
voice-show_new_card = { $you }take a new card.
voice-new_card =
    Both houses finished?
    Then take a new card.
voice-show_card_again-sheets = { $you }put your card on the meadow.
voice-show_card_again = { $you }lay down a card from the pile.
voice-show_card_closely =
    The meadow is the big sheet.
    Put your card in the middle of it.
voice-card_given = { $sheet }!
voice-cards_given = { $sheet } and { $other_sheet }!
voice-take_cards_back = Now take your cards back.
voice-sheet_wanted =
    I cannot see the { $sheet }.
    Please put it on the table.
voice-card_too_early = That card comes later.
voice-card_missing =
    Which card is the { $house }?
    Please show me.
voice-deal_revised = Oh, I mixed the cards up.
voice-free_card = Each safe house earns a new card.
voice-free_giving = You may build on, or give stones away.

## Whose turn it is

voice-roll_begins = { $name }, you go first.
voice-youngest_begins = The youngest child goes first.
voice-clockwise = Turns go round to the left.
voice-throw_on_meadow = Roll the colour dice on the meadow.
voice-roll =
    .a = { $name }, your turn.
    .b = { $name } rolls.
    .c = Now { $name }!
    .d = { $name }'s turn!
voice-roll-nameless =
    .a = Pass the dice on.
    .b = The dice move on.
voice-pass_on =
    .a = { $name }, pass the dice on.
    .b = Pass them on, { $name }!
voice-after_kobold = Now the dwarf after the Kobold rolls.
voice-roll_again = { $name }, please roll the colour dice.
voice-roll_again-nameless = The next child may roll now.
voice-roll_closely =
    { $you }pick up all the colour dice.
    Let them tumble onto the table!
voice-roll_closely-nameless =
    Whoever is next, pick up your dice.
    Let them tumble onto the table!
voice-roll_kobold =
    .a = Kobold { $name }, your turn.
    .b = Kobold { $name } rolls.
voice-roll_kobold-nameless =
    .a = Kobold, your turn.
    .b = The Kobold rolls.
voice-kobold_die = Roll the one with the spots.
voice-roll_kobold_again = { $name }, roll the one with the spots.
voice-roll_kobold_again-nameless = Kobold, roll the one with the spots.
voice-one_roll_each = Each dwarf rolls once.
voice-had_turn = { $name }, one roll each.
voice-had_turn-nameless = Every child rolls once.
voice-whose_turn = It is { $name }'s turn.
voice-whose_turn-nameless = Pass the dice on.
voice-passed_over = { $name }, you roll again next round.
voice-passed_over-nameless = Remember, everyone gets a turn.
voice-or_roll_on =
    Are you done?
    Then { $name } may roll.
voice-or_roll_on-nameless =
    Are you done?
    Then the next child may roll.
voice-needs_kobold_die = { $name }, roll the one with the spots.
voice-needs_kobold_die-nameless = Kobold, roll the one with the spots.
voice-needs_colour_dice =
    { $you }take the colour dice.
    That one has a day off.
voice-still_playing =
    Are you still playing?
    Then just roll on.

## Stones

voice-stone_a_die = Each colour on the dice gives one stone.
voice-shapes_exact = Your cards show the shapes.
voice-shapes_free = You choose the shapes.
voice-both_houses = You may build on both houses.
voice-take_colour = { $you }take { $stones }.
voice-take_two_colours =
    { $you }take { $stones }.
    And { $more_stones }.
voice-take_colours = { $you }take { $colours }.
voice-take_white = { $you }choose any colour.
voice-take_white_too = Choose a colour too.
voice-white = With white, choose any colour.
voice-die_lapses = If no stone fits, take none.
voice-blue_rests = Blue gives no stone in this game.
voice-colour_gone = { voice-part-colour } has run out.
voice-colour_unfit = Nothing { voice-part-colour } fits.
voice-nothing_fits = { $you }no stone fits this time.
voice-now_helping = { $you }now you help the others.
voice-take_helping = When done, give your stones away.
voice-hint-sheets =
    { $you }take { $a_stone }.
    It is for the { $house }.
voice-hint = { $you }take { $a_stone }.
voice-hint_for =
    { $you }take { $a_stone }.
    { $this_house } needs it.
voice-hint_for-sheets =
    { $you }take { $a_stone }.
    The { $house } needs it.
voice-hint_give = { $you }give { $owner } { $a_stone }.
voice-hint_free = { $you }how about { $a_stone }?
voice-goes_on = It goes on { $other_stone }.
voice-goes_beside = It goes next to { $other_stone }.
voice-goes_first = It goes at the bottom.
voice-goes_later = It can wait beside the house.
voice-goes_upright = It stands on its end.
voice-goes_flat = It lies flat.
voice-goes_middle = It goes right in the middle.
voice-goes_edge = It goes at the edge.
voice-goes_across = It goes on the other side.
voice-put_on = { $you }now { $stone } goes on top.
voice-move_stone = { $you }pick up { $that_stone }.
voice-built_gift = Thank you for helping!
voice-built_waiting = { $stone } can wait there.
voice-gift_too_early =
    { $you }that is kind!
    Finish your own houses first.
voice-gift_too_early-nameless = Every dwarf builds their own houses first.
voice-slip = { $you }put { $that_stone } back.
voice-slip_again-sheets = { $you }take { $that_stone } off again.
voice-slip_again = { $you }take { $that_stone } off the house.
voice-why_colour = You rolled no { voice-part-colour }.
voice-why_used = Your { voice-part-colour } is used up.
voice-why_no_die = No dice is left for it.
voice-why_enough = You have all your stones.
voice-why_shape = That card needs other shapes.
voice-instead_colour = Take { $stones } instead.
voice-instead_stone = Take { $a_stone } instead.

## Houses

voice-house_done-sheets =
    .a = The { $house } is finished!
    .b = { $resident } moves into { $whose_house }!
    .c = { $name } has built the { $house }!
voice-house_done-sheets-nameless =
    .a = The { $house } is finished!
    .b = { $resident } moves in!
voice-house_done =
    .a =
        { $this_house } is finished!
        { $resident } moves in.
    .b = { $resident } moves into { $whose_house }!
    .c =
        Finished, { $name }!
        Welcome, { $animal }!
    .d = { $resident } lives with { $name } now!
    .e =
        { $whose_house } stands!
        Hello, { $animal }!
voice-house_done-nameless =
    .a =
        { $this_house } is finished!
        { $resident } moves in.
    .b = Finished, { $resident } moves in!
    .c = A home for { $resident }!
voice-house_is_safe = Finished houses always stay up.
voice-house_safe-sheets =
    .a =
        The { $house } is safe!
        { $resident } moves in.
    .b = The { $house } will stay!
voice-resident_likes = { $resident_it } likes { voice-part-trait }.
voice-house_safe =
    .a =
        { $this_house } is safe!
        { $resident } moves in.
    .b = { $resident } moves into { $whose_house }!
    .c =
        { $whose_house } holds!
        Welcome, { $animal }!
voice-house_safe-nameless =
    .a =
        { $this_house } is safe!
        { $resident } moves in.
    .b = A safe home for { $resident }!
voice-seven_stones = Seven stones make a house safe.
voice-house_fell =
    .a = Oops, just build it again!
    .b = Oops, never mind!

## The Kobold

voice-blue =
    .a = { $kobold }Blue is mine!
    .b = { $kobold }Ooh, blue!
    .c = { $kobold }Blue, hooray!
    .d = { $kobold }My colour!
voice-blue_perhaps =
    Is nobody playing the Kobold?
    Then look under a blue stone.
    It goes on the tower.
voice-blue_look = For blue, look under a blue stone.
voice-blue_look-sheets =
    For blue, turn a blue stone over.
    Show it on the meadow.
voice-blue_tower = Every blue stone goes on the tower.
voice-show_blue-sheets =
    { $you }turn a blue stone over.
    Show it on the meadow.
voice-show_blue = { $you }look under a blue stone.
voice-show_blue_more = { $you }turn one more blue stone over.
voice-symbol_topples = A Kobold picture topples an unfinished house.
voice-dice_still_count = After a topple, your other dice count.
voice-symbols_rest = Pictures under the stones mean nothing today.
voice-show_blue_again = { $you }look under a blue stone.
voice-show_blue_closely-sheets = Lay it upside down on the big sheet.
voice-show_blue_closely = Then it goes on the tower.
voice-no_symbol = No Kobold, lucky you!
voice-symbol =
    .a = { $kobold }Peekaboo, here I am!
    .b = { $kobold }You found me!
    .c = { $kobold }Peekaboo!
voice-lucky =
    .a = { $kobold }Oh, nothing to blow over!
    .b = { $kobold }You lucky dwarves!
voice-rolled_pips =
    { $count ->
        [0] No spots, no stones!
        [one] One spot!
       *[other] { $number } spots!
    }
voice-stone_a_pip = Each spot gives a stone for the tower.
voice-figure_topples = The Kobold's picture topples a house.
voice-rolled_figure =
    .a = { $kobold }Time for mischief!
    .b = { $kobold }I huff and puff!
voice-tower_begins = The tower grows on the Kobold sheet.
voice-tower_form = You choose how the tower looks.
voice-tower_wins = The Kobold wins with the last blue stone.
voice-tower_one = { $you }put the blue stone on the tower.
voice-tower_take =
    { $count ->
        [one] { $you }put one blue stone on the tower.
       *[other] { $you }put { $number } blue stones on the tower.
    }
voice-tower_count =
    .a = { $kobold }{ $number } stones already!
    .b = { $kobold }Now { $number } stones!
    .c = { $kobold }Hooray, { $number } stones!
voice-tower_nearly =
    { $count ->
        [one] { $kobold }Just one more stone!
       *[other] { $kobold }Just { $number } more stones!
    }
voice-town_nearly = Nearly there, dwarves!
voice-tower_fell =
    Oops, the tower!
    Just build it again.
voice-topple_this-sheets = { $you }the Kobold blows the { $house } over.
voice-topple_this = { $you }the Kobold blows your unfinished house over.
voice-topple_own = { $you }the Kobold blows one unfinished house over.
voice-topple_choose = You choose which.
voice-topple_kobold = { $you }knock one unfinished house over.
voice-topple_any =
    Have you an unfinished house?
    The Kobold blows it over.
voice-topple_any_kobold =
    Is there an unfinished house?
    You may knock one over.
voice-stones_go_back = Toppled stones go back.
voice-topple_again-sheets = { $you }take every stone off the { $sheet }.
voice-topple_again = { $you }clear your unfinished house away.
voice-toppled =
    .a =
        { $you }don't be sad.
        Build it again.
    .b =
        What a rascal!
        Build it again.
    .c = { $you }it will be lovely again!

## The Kobold's tales. Each game has one, so every key here has the same wordings in the same order.

voice-tale_wish =
    .moon = { $kobold }My tower will reach the moon!
    .cap =
        { $kobold }My cap is up a tree.
        { $kobold }Tower time!
    .cloud = { $kobold }On my tower I shall eat clouds!
    .sea = { $kobold }From my tower I'll see the sea!
voice-tale_low =
    .moon = { $kobold }Wait for me, moon!
    .cap = { $kobold }Hold on, little cap!
    .cloud = { $kobold }Do clouds taste of cream?
    .sea = { $kobold }I see only grass.
voice-tale_half =
    .moon = { $kobold }Hello, stars!
    .cap = { $kobold }A bird is in my cap!
    .cloud = { $kobold }My tummy is rumbling!
    .sea = { $kobold }Now I see the mountains!
voice-tale_high =
    .moon = { $kobold }Soon I can tickle the moon!
    .cap = { $kobold }I can almost reach my cap!
    .cloud = { $kobold }Where is my spoon?
    .sea = { $kobold }I can hear the waves!
voice-tale_kobold_won =
    .moon =
        { $kobold }I am tickling the moon.
        { $kobold }Hear it laugh?
    .cap =
        { $kobold }Here is my cap.
        { $kobold }With a chick inside!
    .cloud =
        { $kobold }The cloud tastes of vanilla.
        { $kobold }Come and try!
    .sea =
        { $kobold }I see the sea!
        { $kobold }A whale is waving!
voice-tale_dwarves_won =
    .moon =
        { $kobold }The moon can wait.
        { $kobold }May I visit you?
    .cap =
        { $kobold }My cap stays up there.
        { $kobold }Will you knit me one?
    .cloud =
        { $kobold }No cloud for me.
        { $kobold }Have you any cake?
    .sea = { $kobold }Your town is lovelier than the sea!

## The end

voice-ask_tower =
    I cannot see the tower very well.
    Are all the blue stones on it?
voice-ask_stones =
    I cannot see all the stones.
    Have you used every one?
voice-how_to_answer-sheets =
    Show me the yes or the no card.
    Or just keep playing.
voice-how_to_answer =
    If so, take the tower down again.
    If not, just keep rolling.
voice-answer_again =
    Is your game still going on?
    Then please roll.
voice-dwarves_win =
    .a = Hooray, you have won together!
    .b = You did it, you have won together!
    .c = Your town stands, you have won together!
voice-kobold_wins =
    .a = { $kobold }My tower is finished, I win!
    .b = { $kobold }The last stone, I win!
    .c = { $kobold }I win, my tower stands!
voice-kobold_child_wins = The tower stands, Kobold { $name } wins!
voice-kobold_child_wins-nameless = The tower stands, the Kobold wins!
voice-thanks_kobold = { $name }, you were a wonderful Kobold.
voice-thanks_kobold-nameless = And your Kobold was wonderful.
voice-tour =
    .a = Who lives here?
    .b = Knock, knock!
    .c = Let's visit everyone!
voice-tour_house =
    .a = { $name }'s house has { $resident }.
    .b = { $name }'s { $animal } waves.
    .c = { $name }'s { $animal } dances.
    .d = { $name }'s { $animal } sings.
voice-tour_house-nameless = Here lives { $resident }.
voice-tour_also = { $resident }.
voice-tour_last = And { $resident }.
voice-tour_builder =
    .a = { $name } helped so well.
    .b = Thank you too, { $name }!
voice-play_again =
    .a =
        Once more?
        Clear everything away!
    .b =
        Play again?
        Then clear everything away.
    .c =
        Clear everything away.
        Then new animals come!
voice-again_by_cards-sheets =
    Mix the blue stones.
    Then show me your new cards.
voice-again_by_cards =
    Mix the blue stones.
    Then lay new cards in front of you.
voice-again_by_rolling =
    Mix the blue stones.
    The first roll starts the game.
voice-table_tidied-sheets =
    The table has been tidied up!
    Shall we start a new game?
    Then roll, or show me a card.
voice-table_tidied =
    The table has been tidied up!
    Shall we start a new game?
    Then put new cards in front of you.

## What the camera cannot make out

voice-die_missing =
    I cannot see all the dice yet.
    Please roll the rest too.
voice-die_unclear =
    I cannot read one of the dice.
    Roll it again.
voice-stone_unclear =
    I cannot see the stone very well.
    Please slide it to the middle.
voice-card_unclear =
    I cannot see the card very well.
    Please turn it a little.
voice-card_unknown-sheets =
    I cannot read this card.
    Please take another one.
voice-card_unknown =
    Look at { $this_house }.
    I cannot read its card.
    Uncover it, or check the house yourselves.
voice-cards_alike =
    Two cards look the same to me.
    Check that house yourselves.
    Take a new card when yours are built.
voice-card_unseen =
    I cannot see the card for one house.
    Please put it next to that house.
voice-turn_plot =
    I cannot see the { $house } well.
    Please turn the sheet towards me.
voice-house_unclear =
    I cannot see one house very well.
    Check for yourselves if it is finished.
voice-too_steep =
    I am looking down too steeply.
    Please fetch a grown-up.
    Move the camera lower and further back.
voice-too_flat =
    I am too low to see well.
    Please fetch a grown-up.
    Move the camera higher, and tilt it down.
voice-too_far =
    The stones look very small to me.
    Please fetch a grown-up.
    Move the camera closer to the table.
voice-too_dark =
    It is too dark for me.
    Please switch on more light.
voice-clipped =
    In this light I mix up the colours.
    Please fetch a grown-up.
    I need a white lamp.
voice-few_pixels =
    My picture is very coarse.
    Please fetch a grown-up.
    I need a sharper camera.
voice-reflection =
    The lamp is dazzling me.
    Throw somewhere else, or move the lamp.
voice-tower_outside =
    I cannot see the tower.
    Please build it nearer the middle.
voice-camera_lost =
    I cannot see anything just now.
    Please wait a moment.
voice-camera_back = Now I can see you again.

## Answers to the page and the picture cards

voice-corrected = Thank you, I have changed that.
voice-nothing_to_undo = There is nothing to take back.
voice-joined = { $you }how nice to have you here!
voice-left = See you later, { $name }!
voice-left-nameless = See you later!
voice-paused-sheets =
    We are taking a break.
    Show the pause card again to go on.
voice-paused = We are taking a break.
voice-after_pause = This is what comes after the break.
voice-resumed = On we go!
voice-ask_undo =
    Shall I take the last thing back?
    Show me the yes or the no card.
voice-ask_new_game = Shall we start again with { $number } children?
voice-new_game_1 = Everyone plays together.
voice-new_game_2 = One child is the Kobold.
voice-new_game_exact = You build what the cards show.
voice-new_game_free = You build whatever you like.
voice-yes_or_no = Show me the yes or the no card.
voice-needs_three = You need three children for this game.
voice-carry_on = All right, we keep playing.
voice-sign_off = That card is having a rest today.
