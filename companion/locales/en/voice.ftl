### What the voice says. docs/playing.md explains the form of this file.
###
### One sentence a line, of at most eight words. A line that begins with { $kobold } is spoken by the Kobold.
### Attributes are wordings that take turns. A key that ends in -bare replaces the plain one on a table with no
### sheets, and one that ends in -nameless replaces either where the child has no name or is not known.


## Parts of sentences

voice-part-you = { $name },{ " " }
voice-part-child =
    { $player ->
        [1] Lion
        [2] Tiger
        [3] Panda
        [4] Zebra
        [5] Penguin
       *[6] Koala
    }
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
# On a bare table.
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
voice-part-stones =
    { $count ->
        [one] { voice-part-colour.a } stone
       *[other] { voice-part-number } { voice-part-colour } stones
    }
    .more =
        { $count ->
            [one] { voice-part-colour.a } one
           *[other] { voice-part-number } { voice-part-colour } ones
        }

## The opening and the preparation

voice-hello = Hello, dwarves!
voice-valley =
    Your valley needs a town.
    { $kobold }I am the Kobold, building my tower.
voice-boast = { $kobold }I bet I am quicker!
voice-youngest_is = Today the youngest child is { $name }.
voice-next_is = To the left sits { $name }.
voice-spread_stones = Spread the bright stones on the table.
voice-blue_apart = Put the blue stones aside.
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
voice-two_sides = Every card has two sides.
voice-choose_side =
    Copy the houses, or build freely?
    Choose together.
voice-side_exact = Use the card side that shows stones.
voice-side_free = Use the fantasy side of the cards.
voice-pick_cards = Each dwarf may choose two cards.
voice-lay_cards =
    Lay your cards in front of you.
    Build beside them.
voice-pile_cards = The other cards make a pile.
voice-show_cards_in_turn =
    Are you copying the houses?
    Then show your cards on the meadow.
    The youngest child begins.
voice-your_sheets =
    { $you }take the { $sheet }.
    And the { $other_sheet }.
voice-goal = Use every stone before the tower is done!
voice-welcome_back = I am back.

## Cards

voice-show_cards = { $name }, show me your two cards.
voice-show_cards-nameless = The next child shows me two cards.
voice-cards_on_meadow = Put them on the meadow.
voice-show_second_card = And your other card?
voice-show_new_card = { $you }show a new card.
voice-show_new_card-bare = { $you }take a new card.
voice-new_card_next_turn = You build it on your next turn.
voice-show_card_again = { $you }put your card on the meadow.
voice-show_card_again-bare = { $you }lay down a card from the pile.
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
voice-free_card = Take a new card.
voice-free_card_perhaps =
    Is there a card left?
    Then take it.
voice-free_giving = You may also give your stones away.

## Whose turn it is

voice-roll_begins = { $name }, you go first.
voice-roll_begins-nameless = The youngest child goes first.
voice-throw_on_meadow = Roll the colour dice on the meadow.
voice-throw_anywhere = Roll the colour dice on the table.
voice-roll =
    .a = { $name }, your turn.
    .b = { $name } rolls.
    .c = Now { $name }!
    .d = { $name }'s turn!
voice-roll-nameless =
    .a = Next child!
    .b = Who is next?
    .c = On we go!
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
voice-one_roll_each = Every child rolls once.
voice-whose_turn = It is { $name }'s turn.
voice-whose_turn-nameless = One after the other!
voice-passed_over = { $name }, you roll again next round.
voice-passed_over-nameless = Remember, everyone gets a turn.
voice-or_roll_on =
    Are you done?
    Then { $name } may roll.
voice-or_roll_on-nameless =
    Are you done?
    Then the next child may roll.
voice-needs_kobold_die = { $name }, roll the one with the spots.
voice-needs_kobold_die-nameless = Has the Kobold had his turn?
voice-needs_colour_dice =
    That one has a day off.
    Take the colour dice.
voice-still_playing =
    Are you still playing?
    Then just roll on.

## Stones

voice-stone_a_die = Each dice gives one stone of its colour.
voice-shapes_exact = Your cards show you the shapes.
voice-shapes_free = You choose the shapes.
voice-take_colour = Take { $stones }.
voice-take_two_colours = Take { $stones } and { $more_stones }.
voice-take_colours = Take { $colours }.
voice-white = For white, you choose the colour.
voice-blue_rests = Blue gives no stone in this game.
voice-colour_gone = I see no more { voice-part-colour } stones.
voice-colour_unfit = I see nothing { voice-part-colour } that fits.
voice-nothing_fits = I see no stone that fits.
voice-now_helping = Now you help the other dwarves.
voice-take_helping = Give them stones that they need.
voice-hint = Take { $a_stone } for the { $house }.
voice-hint-bare = Take { $a_stone }.
voice-hint_for = { $this_house } needs one.
voice-hint_free = How about { $a_stone }?
voice-goes_on = It goes on { $other_stone }.
voice-goes_beside = It goes next to { $other_stone }.
voice-goes_first = That is how the house begins.
voice-goes_later = It can wait beside the house.
voice-goes_upright = It stands on its end.
voice-belongs_on = { $stone } goes on { $other_stone }.
voice-belongs_beside = { $stone } goes next to { $other_stone }.
voice-put_on = { $you }now { $stone } goes on top.
voice-move_stone =
    { $you }look at the { $house } card.
    Where does { $stone } go?
voice-move_stone-bare =
    { $you }have another look at your card.
    Where does { $stone } go?
voice-built_gift = Thank you for helping!
voice-built_waiting = { $stone } can wait there.
voice-gift_too_early =
    { $you }that is kind!
    Finish your own houses first.
voice-gift_too_early-nameless = Every dwarf builds their own houses first.
voice-slip = { $you }put { $that_stone } back.
voice-slip_again = { $you }take { $that_stone } off again.
voice-slip_again-bare = { $you }take { $that_stone } off the house.
voice-instead_colour = Take { $stones } instead.
voice-instead_stone = Take { $a_stone } instead.
voice-enough_stones = You have all your stones.
voice-other_shape = That house needs other shapes.

## Houses

voice-house_done =
    .a = { $house } finished!
    .b = The { $house } stands!
    .c = Hooray, the { $house }!
voice-house_done-bare =
    .a = { $this_house } is finished!
    .b = { $whose_house } is ready!
    .c = Hooray, finished!
    .d = { $whose_house } stands!
    .e = What a house!
voice-house_is_safe = The Kobold cannot knock that one over.
voice-house_safe =
    .a = The { $house } is safe!
    .b = The { $house } will stay!
voice-house_safe-bare =
    .a = { $this_house } is safe!
    .b = { $whose_house } will stay!
voice-seven_stones = The Kobold cannot blow seven stones over.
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
    Then a blue stone goes on the tower.
voice-show_blue = Turn a blue stone over on the meadow.
voice-show_blue-bare = Look under a blue stone.
voice-show_blue_more = Turn one more blue stone over.
voice-symbol_topples = A Kobold picture topples an unfinished house.
voice-show_blue_again = { $you }look under a blue stone.
voice-show_blue_closely = Lay it upside down on the big sheet.
voice-show_blue_closely-bare = Then it goes on the tower.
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
voice-stone_a_pip = Each spot gives one blue stone.
voice-rolled_figure =
    .a = { $kobold }Time for mischief!
    .b = { $kobold }I huff and puff!
voice-tower_begins = The tower grows on the Kobold sheet.
voice-tower_begins-bare = The blue stones become a tower.
voice-tower_form = You all choose how it looks.
voice-tower_form_kobold = You choose how it looks.
voice-tower_one = Put the blue stone on the tower.
voice-tower_take =
    { $count ->
        [one] Put one blue stone on the tower.
       *[other] Put { $number } blue stones on the tower.
    }
voice-tower_half = { $kobold }My tower has { $number } stones already!
voice-tower_nearly =
    { $count ->
        [one] { $kobold }Just one more stone!
       *[other] { $kobold }I need only { $number } more stones!
    }
voice-town_nearly = Your town is nearly finished!
voice-tower_fell =
    Oops, the tower!
    Just build it again.
voice-topple_this = The Kobold blows the { $house } over.
voice-topple_this-bare = { $you }the Kobold blows your unfinished house over.
voice-topple_own = { $you }the Kobold blows one unfinished house over.
voice-topple_choose = You choose which.
voice-topple_kobold = { $you }knock one unfinished house over.
voice-topple_any =
    Have you an unfinished house?
    The Kobold blows it over.
voice-topple_any_kobold =
    Is there an unfinished house?
    You may knock one over.
voice-stones_go_back = Its stones go back with the others.
voice-topple_again = Please take every stone off the { $sheet }.
voice-topple_again-bare = Please clear { $this_house }.
voice-toppled =
    .a =
        { $you }don't be sad.
        You will build it again.
    .b =
        What a rascal!
        Soon it will stand again.
    .c = { $you }it will be lovely again!

## The end

voice-ask_tower =
    I cannot see the tower very well.
    Are all the blue stones on it?
voice-ask_stones =
    I cannot see all the stones.
    Have you used every one?
voice-how_to_answer =
    Show me the yes or the no card.
    Or just keep playing.
voice-how_to_answer-bare =
    If so, take the tower down again.
    If not, just keep rolling.
voice-answer_again =
    Is your game still going on?
    Then please roll.
voice-dwarves_win = Hooray, you dwarves have won together!
voice-kobold_gives_in = { $kobold }May I come and visit?
voice-kobold_wins =
    { $kobold }My tower is finished, I win!
    { $kobold }Come and visit me!
voice-kobold_child_wins = The tower stands, Kobold { $name } wins!
voice-kobold_child_wins-nameless = The tower stands, the Kobold wins!
voice-thanks_kobold = { $name }, you were a wonderful Kobold.
voice-thanks_kobold-nameless = And your Kobold was wonderful.
voice-tour = Look at your town!
voice-tour_house =
    .a = { $name } lives in the { $house }.
    .b = The { $house } is { $name }'s.
    .c = { $name } built the { $house }.
voice-tour_house-nameless =
    .a = There is the { $house }.
    .b = And there, the { $house }.
voice-tour_house-bare =
    .a = { $whose_house } has { $a_stone }.
    .b = { $name }'s has { $a_stone }.
voice-tour_house-bare-nameless =
    .a = One house has { $a_stone }.
    .b = I also see { $a_stone }.
voice-tour_builder =
    .a = { $name } helped so well.
    .b = Thank you too, { $name }!
voice-play_again =
    Once more?
    Then clear everything away.
voice-again_by_cards =
    Mix the blue stones.
    Then show me your new cards.
voice-again_by_cards-bare =
    Mix the blue stones.
    Then lay new cards in front of you.
voice-again_by_rolling =
    Mix the blue stones.
    The first roll starts the game.
voice-table_tidied =
    The table has been tidied up!
    Shall we start a new game?
    Then roll, or show me a card.
voice-table_tidied-bare =
    The table has been tidied up!
    Shall we start a new game?
    Then put new cards in front of you.

## What the camera cannot make out

voice-die_missing =
    I cannot see all the dice yet.
    Please roll the rest too.
voice-die_unclear =
    I cannot see one dice well.
    Please roll that one again.
voice-stone_unclear =
    I cannot see the stone very well.
    Please slide it to the middle.
voice-card_unclear =
    I cannot see the card very well.
    Please turn it a little.
voice-card_unknown =
    I cannot read this card.
    Please take another one.
voice-card_unknown-bare =
    I do not know one of these cards.
    Check that house yourselves.
    Take a new card when yours are built.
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
voice-paused =
    We are taking a break.
    Show the pause card again to go on.
voice-paused-bare = We are taking a break.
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
