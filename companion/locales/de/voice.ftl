### What the voice says. docs/playing.md explains the form of this file.
###
### One sentence a line, of at most eight words. A line that begins with { $kobold } is spoken by the Kobold.
### Attributes are wordings that take turns. A key that ends in -bare replaces the plain one on a table with no
### sheets, and one that ends in -nameless replaces either where the child has no name or is not known.


## Parts of sentences. Every animal's house and sheet is neuter, so one article fits all of them.

voice-part-you = { $name },{ " " }
voice-part-child =
    { $player ->
        [1] Löwe
        [2] Tiger
        [3] Panda
        [4] Zebra
        [5] Pinguin
       *[6] Koala
    }
voice-part-dwarves = Krümel Flocke Sternchen Murmel Keks Pünktchen Nudel Socke
voice-part-number =
    { $count ->
        [0] null
        [1] eins
        [2] zwei
        [3] drei
        [4] vier
        [5] fünf
        [6] sechs
        [7] sieben
        [8] acht
        [9] neun
        [10] zehn
        [11] elf
        [12] zwölf
       *[other] { $count }
    }
voice-part-list = { $first } und { $last }
voice-part-animal =
    { $animal ->
       *[hedgehog] Igel
        [rabbit] Hasen
        [fox] Fuchs
        [owl] Eulen
        [mouse] Mäuse
        [bear] Bären
        [cat] Katzen
        [frog] Frosch
        [duck] Enten
        [pig] Schweinchen
        [snail] Schnecken
        [fish] Fisch
    }
    .house = { voice-part-animal }-Haus
    .sheet = { voice-part-animal }-Blatt
# On a bare table. These are the same in the nominative and the accusative.
voice-part-house = das Haus
    .of =
        { $last_letter ->
            [s] { $name }' Haus
            [x] { $name }' Haus
            [z] { $name }' Haus
           *[other] { $name }s Haus
        }
    .with =
        { $house } mit { $gender ->
            [feminine] der
           *[other] dem
        } { voice-part-colour.en } { voice-part-shape }
voice-part-colour =
    { $colour ->
       *[red] Rot
        [orange] Orange
        [yellow] Gelb
        [purple] Lila
    }
    .e =
        { $colour ->
           *[red] rote
            [orange] orange
            [yellow] gelbe
            [purple] lila
        }
    .en =
        { $colour ->
           *[red] roten
            [orange] orangen
            [yellow] gelben
            [purple] lila
        }
    .es =
        { $colour ->
           *[red] rotes
            [orange] oranges
            [yellow] gelbes
            [purple] lila
        }
voice-part-shape =
    { $shape ->
       *[cube] { -cube }
        [brick] { -brick }
        [triangle] { -triangle }
        [cylinder] { -cylinder }
        [half_round] { -half_round }
        [arch] { -arch }
    }
    .gender =
        { $shape ->
           *[cube] masculine
            [brick] masculine
            [triangle] neuter
            [cylinder] feminine
            [half_round] feminine
            [arch] feminine
        }
# "subject" and "it" are nominative; all others are accusative.
voice-part-stone =
    .subject =
        { $gender ->
           *[masculine] der
            [feminine] die
            [neuter] das
        } { voice-part-shape }
    .it =
        { $gender ->
           *[masculine] er
            [feminine] sie
            [neuter] es
        }
    .a =
        { $gender ->
           *[masculine] einen { voice-part-colour.en }
            [feminine] eine { voice-part-colour.e }
            [neuter] ein { voice-part-colour.es }
        } { voice-part-shape }
    .that =
        { $gender ->
           *[masculine] den { voice-part-colour.en }
            [feminine] die { voice-part-colour.e }
            [neuter] das { voice-part-colour.e }
        } { voice-part-shape }
voice-part-stones =
    { $count ->
        [one] einen { voice-part-colour.en } Stein
       *[other] { voice-part-number } { voice-part-colour.e } Steine
    }
    .more =
        { $count ->
            [one] einen { voice-part-colour.en }
           *[other] { voice-part-number } { voice-part-colour.e }
        }

## The opening and the preparation

voice-hello = Hallo, ihr Zwerge!
voice-valley =
    Euer Tal braucht eine Stadt.
    { $kobold }Ich bin der Kobold und baue einen Turm.
voice-boast = { $kobold }Wetten, ich bin schneller?
voice-youngest_is = Das jüngste Kind heißt heute { $name }.
voice-next_is = Links daneben sitzt { $name }.
voice-spread_stones = Verteilt die bunten Steine auf dem Tisch.
voice-blue_apart = Die blauen Steine kommen daneben.
voice-hide_symbols = Dreht die Kobold-Bilder nach unten.
voice-shuffle_blue = Mischt die blauen Steine.
voice-kobold_die_away = Der Kobold-Würfel hat heute frei.
voice-kobold_perhaps =
    Möchte ein Kind den Kobold spielen?
    Es bekommt den Kobold-Würfel, aber keine Karten.
voice-kobold_is = { $name }, du spielst heute den Kobold!
voice-kobold_is-nameless =
    Wer spielt heute den Kobold?
    Er ist nach allen Zwergen dran.
voice-kobold_is_seated = Ein Kind spielt heute den Kobold!
voice-kobold_takes = Nimm den Kobold-Würfel und die blauen Steine.
voice-two_sides = Jede Karte hat zwei Seiten.
voice-choose_side =
    Genau nachbauen oder frei bauen?
    Entscheidet das zusammen.
voice-side_exact = Heute gilt die Kartenseite mit den Bausteinen.
voice-side_free = Heute gilt die Fantasie-Seite der Karten.
voice-pick_cards = Jeder Zwerg sucht sich zwei Karten aus.
voice-lay_cards =
    Legt eure Karten vor euch hin.
    Daneben wird gebaut.
voice-pile_cards = Die anderen Karten werden ein Stapel.
voice-show_cards_in_turn =
    Baut ihr genau nach?
    Dann zeigt eure Karten auf der Wiese.
    Das jüngste Kind beginnt.
voice-your_sheets = { $you }nimm das { $sheet } und das { $other_sheet }.
voice-goal = Verbaut alle Steine, bevor der Turm steht!
voice-welcome_back = Da bin ich wieder.

## Cards

voice-show_cards = { $name }, zeig mir deine zwei Karten.
voice-show_cards-nameless = Das nächste Kind zeigt seine zwei Karten.
voice-cards_on_meadow = Leg sie auf die Wiese.
voice-show_second_card = Und deine andere Karte?
voice-show_new_card = { $you }zeig eine neue Karte.
voice-show_new_card-bare = { $you }nimm eine neue Karte.
voice-new_card_next_turn = Damit baust du in der nächsten Runde.
voice-show_card_again = { $you }leg deine Karte auf die Wiese.
voice-show_card_again-bare = { $you }leg eine Karte vom Stapel vor dich.
voice-show_card_closely =
    Die Wiese ist das große Blatt.
    Leg deine Karte mitten darauf.
voice-card_given = Fürs { $sheet }!
voice-cards_given = { $sheet } und { $other_sheet }!
voice-take_cards_back = Nimm die Karten wieder zu dir.
voice-sheet_wanted =
    Ich sehe das { $sheet } nicht.
    Legt es bitte auf den Tisch.
voice-card_too_early = Diese Karte kommt später dran.
voice-card_missing =
    Welche Karte gehört zum { $house }?
    Zeig sie mir bitte.
voice-deal_revised = Oh, ich habe die Karten verwechselt.
voice-free_card = Nimm dir eine neue Karte.
voice-free_card_perhaps =
    Liegt noch eine Karte da?
    Dann nimm sie dir.
voice-free_giving = Du darfst deine Steine auch verschenken.

## Whose turn it is

voice-roll_begins = { $name }, du fängst an.
voice-roll_begins-nameless = Das jüngste Kind fängt an.
voice-throw_on_meadow = Du würfelst auf der Wiese.
voice-throw_anywhere = Nimm die Würfel mit den Farben.
voice-roll =
    .a = { $name } ist dran.
    .b = Jetzt { $name }!
    .c = { $name } darf würfeln.
    .d = { $name } würfelt.
voice-roll-nameless =
    .a = Das nächste Kind!
    .b = Wer ist dran?
    .c = Weiter geht es!
voice-roll_again = { $name }, nimm die Würfel mit den Farben.
voice-roll_again-nameless = Das nächste Kind darf jetzt würfeln.
voice-roll_closely =
    { $you }nimm die Würfel in die Hand.
    Lass sie auf den Tisch kullern!
voice-roll_closely-nameless =
    Wer dran ist, nimmt seine Würfel.
    Lass sie auf den Tisch kullern!
voice-roll_kobold =
    .a = Kobold { $name } ist dran.
    .b = Kobold { $name } würfelt.
voice-roll_kobold-nameless =
    .a = Der Kobold ist dran.
    .b = Der Kobold würfelt.
voice-kobold_die = Wirf den Würfel mit den Punkten.
voice-roll_kobold_again = { $name }, wirf den Würfel mit den Punkten.
voice-roll_kobold_again-nameless = Kobold, wirf den Würfel mit den Punkten.
voice-one_roll_each = Jedes Kind würfelt einmal.
voice-whose_turn = Jetzt ist { $name } dran.
voice-whose_turn-nameless = Immer der Reihe nach!
voice-passed_over = { $name }, nächste Runde würfelst du wieder.
voice-passed_over-nameless = Denkt daran, jedes Kind kommt dran.
voice-or_roll_on =
    Seid ihr fertig?
    Dann darf { $name } würfeln.
voice-or_roll_on-nameless =
    Seid ihr fertig?
    Dann darf das nächste Kind würfeln.
voice-needs_kobold_die = { $name }, wirf den Würfel mit den Punkten.
voice-needs_kobold_die-nameless = War der Kobold schon dran?
voice-needs_colour_dice =
    Dieser Würfel hat heute frei.
    Nimm die Würfel mit den Farben.
voice-still_playing =
    Spielt ihr noch?
    Dann würfelt einfach weiter.

## Stones

voice-stone_a_die = Jeder Würfel bringt einen Stein in seiner Farbe.
voice-shapes_exact = Deine Karten zeigen dir die Formen.
voice-shapes_free = Die Form suchst du aus.
voice-take_colour = Nimm { $stones }.
voice-take_two_colours = Nimm { $stones } und { $more_stones }.
voice-take_colours = Nimm { $colours }.
voice-white = Bei Weiß suchst du die Farbe aus.
voice-blue_rests = Für Blau gibt es heute keinen Stein.
voice-colour_gone = Ich sehe keinen { voice-part-colour.en } Stein mehr.
voice-colour_unfit = In { voice-part-colour } sehe ich nichts Passendes.
voice-nothing_fits = Diesmal sehe ich keinen passenden Stein.
voice-now_helping = Jetzt hilfst du den anderen Zwergen.
voice-take_helping = Schenk ihnen Steine, die sie brauchen.
voice-hint = Nimm { $a_stone } für das { $house }.
voice-hint-bare = Nimm { $a_stone }.
voice-hint_for = { $this_house } wartet darauf.
voice-hint_free = Nimm doch { $a_stone }.
voice-goes_on = { $it } kommt auf { $other_stone }.
voice-goes_beside = { $it } kommt neben { $other_stone }.
voice-goes_first = Damit fängt das Haus an.
voice-goes_later = { $it } wartet erst mal neben dem Haus.
voice-goes_upright = { $it } steht hochkant.
voice-belongs_on = { $stone } kommt auf { $other_stone }.
voice-belongs_beside = { $stone } kommt neben { $other_stone }.
voice-put_on = { $you }jetzt kommt { $stone } oben drauf.
voice-move_stone =
    { $you }schau auf die Karte vom { $house }.
    Wo gehört { $stone } hin?
voice-move_stone-bare =
    { $you }schau noch einmal auf deine Karte.
    Wo gehört { $stone } hin?
voice-built_gift = Danke fürs Helfen!
voice-built_waiting = { $stone } darf dort noch warten.
voice-gift_too_early =
    { $you }das ist lieb!
    Bau zuerst deine eigenen Häuser.
voice-gift_too_early-nameless = Jeder Zwerg baut zuerst seine eigenen Häuser.
voice-slip = { $you }leg { $that_stone } zurück.
voice-slip_again = { $you }nimm { $that_stone } vom { $house }.
voice-slip_again-bare = { $you }nimm { $that_stone } wieder herunter.
voice-instead_colour = Nimm dafür { $stones }.
voice-instead_stone = Nimm dafür { $a_stone }.
voice-enough_stones = Du hast schon alle Steine.
voice-other_shape = Das Haus braucht andere Formen.

## Houses

voice-house_done =
    .a = Das { $house } ist fertig!
    .b = Das { $house } steht!
    .c = Hurra, das { $house }!
voice-house_done-bare =
    .a = { $this_house } ist fertig!
    .b = { $whose_house } steht!
    .c = Hurra, fertig!
    .d = { $whose_house } ist fertig!
    .e = Was für ein Haus!
voice-house_is_safe = Das wirft der Kobold nicht mehr um.
voice-house_safe =
    .a = Das { $house } ist sicher!
    .b = Das { $house } bleibt stehen!
voice-house_safe-bare =
    .a = { $this_house } ist sicher!
    .b = { $whose_house } bleibt stehen!
voice-seven_stones = Sieben Steine pustet der Kobold nicht um.
voice-house_fell =
    .a =
        Hoppla!
        Bau es einfach wieder auf.
    .b = Hoppla, das macht nichts!

## The Kobold

voice-blue =
    .a = { $kobold }Blau ist meins!
    .b = { $kobold }Oh, Blau!
    .c = { $kobold }Blau, hurra!
    .d = { $kobold }Meine Farbe!
voice-blue_perhaps =
    Spielt kein Kind den Kobold?
    Dann kommt ein blauer Stein auf den Turm.
voice-show_blue = Dreh auf der Wiese einen blauen Stein um.
voice-show_blue-bare = Schau unter einen blauen Stein.
voice-show_blue_more = Dreh noch einen blauen Stein um.
voice-symbol_topples = Beim Kobold-Bild fällt ein unfertiges Haus um.
voice-show_blue_again = { $you }schau unter einen blauen Stein.
voice-show_blue_closely = Leg ihn umgedreht auf das große Blatt.
voice-show_blue_closely-bare = Dann kommt er auf den Turm.
voice-no_symbol = Kein Kobold, Glück gehabt!
voice-symbol =
    .a = { $kobold }Kuckuck, da bin ich!
    .b = { $kobold }Ihr habt mich gefunden!
    .c = { $kobold }Kuckuck!
voice-lucky =
    .a = { $kobold }Och, nichts zum Umpusten!
    .b = { $kobold }Glück gehabt, ihr Zwerge!
voice-rolled_pips =
    { $count ->
        [0] Kein Punkt, kein Stein!
        [one] Ein Punkt!
       *[other] { $number } Punkte!
    }
voice-stone_a_pip = Jeder Punkt bringt einen blauen Stein.
voice-rolled_figure =
    .a = { $kobold }Zeit für Schabernack!
    .b = { $kobold }Ich hole tief Luft!
voice-tower_begins = Auf dem Kobold-Blatt wächst der Turm.
voice-tower_begins-bare = Die blauen Steine werden ein Turm.
voice-tower_form = Wie er aussieht, bestimmt ihr.
voice-tower_form_kobold = Wie er aussieht, bestimmst du.
voice-tower_one = Setz den blauen Stein auf den Turm.
voice-tower_take =
    { $count ->
        [one] Setz einen blauen Stein auf den Turm.
       *[other] Setz { $number } blaue Steine auf den Turm.
    }
voice-tower_half = { $kobold }Schon { $number } Steine in meinem Turm!
voice-tower_nearly =
    { $count ->
        [one] { $kobold }Nur noch ein Stein!
       *[other] { $kobold }Mir fehlen nur noch { $number } Steine!
    }
voice-town_nearly = Eure Stadt ist bald fertig!
voice-tower_fell =
    Hoppla, der Turm!
    Baut ihn einfach wieder auf.
voice-topple_this = Der Kobold pustet das { $house } um.
voice-topple_this-bare = { $you }der Kobold pustet dein unfertiges Haus um.
voice-topple_own = { $you }der Kobold pustet ein unfertiges Haus um.
voice-topple_choose = Such dir eins aus.
voice-topple_kobold = { $you }wirf ein unfertiges Haus um.
voice-topple_any =
    Hast du ein unfertiges Haus?
    Das pustet der Kobold um.
voice-topple_any_kobold =
    Steht ein unfertiges Haus da?
    Du darfst eins umwerfen.
voice-stones_go_back = Seine Steine kommen zurück zu den anderen.
voice-topple_again = Räume bitte alle Steine vom { $sheet } ab.
voice-topple_again-bare = Räume { $this_house } ab.
voice-toppled =
    .a =
        { $you }sei nicht traurig.
        Das baust du wieder auf.
    .b =
        So ein Schlingel!
        Bald steht es wieder.
    .c = { $you }das wird wieder schön!

## The end

voice-ask_tower =
    Ich sehe den Turm nicht gut.
    Sind alle blauen Steine darauf?
voice-ask_stones =
    Ich kann nicht alle Steine sehen.
    Habt ihr schon alle verbaut?
voice-how_to_answer =
    Zeigt mir die Ja-Karte oder die Nein-Karte.
    Oder spielt einfach weiter.
voice-how_to_answer-bare =
    Wenn ja, baut den Turm wieder ab.
    Wenn nicht, würfelt einfach weiter.
voice-answer_again =
    Geht euer Spiel noch weiter?
    Dann würfelt bitte.
voice-dwarves_win = Hurra, ihr Zwerge habt zusammen gewonnen!
voice-kobold_gives_in = { $kobold }Darf ich euch mal besuchen?
voice-kobold_wins =
    { $kobold }Mein Turm ist fertig, gewonnen!
    { $kobold }Kommt mich alle besuchen!
voice-kobold_child_wins = Der Turm steht, Kobold { $name } gewinnt!
voice-kobold_child_wins-nameless = Der Turm steht, der Kobold gewinnt!
voice-thanks_kobold = { $name }, du warst ein toller Kobold.
voice-thanks_kobold-nameless = Und euer Kobold war richtig toll.
voice-tour = Schaut euch eure Stadt an!
voice-tour_house =
    .a = { $name } wohnt im { $house }.
    .b = Das { $house } gehört { $name }.
    .c = Im { $house } wohnt { $name }.
voice-tour_house-nameless =
    .a = Da steht das { $house }.
    .b = Und da das { $house }.
voice-tour_house-bare =
    .a = { $whose_house } hat { $a_stone }.
    .b = Bei { $name } sehe ich { $a_stone }.
voice-tour_house-bare-nameless =
    .a = Ein Haus hat { $a_stone }.
    .b = Ich sehe auch { $a_stone }.
voice-tour_builder =
    .a = { $name } hat fleißig mitgemacht.
    .b = Danke auch dir, { $name }!
voice-play_again =
    Noch einmal?
    Dann räumt alles ab.
voice-again_by_cards =
    Mischt die blauen Steine.
    Zeigt mir dann eure neuen Karten.
voice-again_by_cards-bare =
    Mischt die blauen Steine.
    Legt dann neue Karten vor euch hin.
voice-again_by_rolling =
    Mischt die blauen Steine.
    Mit dem ersten Wurf geht es los.
voice-table_tidied =
    Der Tisch ist ja aufgeräumt!
    Wollt ihr neu anfangen?
    Dann würfelt, oder zeigt mir eine Karte.
voice-table_tidied-bare =
    Der Tisch ist ja aufgeräumt!
    Wollt ihr neu anfangen?
    Dann legt neue Karten vor euch hin.

## What the camera cannot make out

voice-die_missing =
    Ich sehe noch nicht alle Würfel.
    Wirf den Rest dazu.
voice-die_unclear =
    Einen Würfel sehe ich nicht gut.
    Wirf ihn bitte noch einmal.
voice-stone_unclear =
    Ich sehe den Stein nicht gut.
    Schieb ihn bitte in die Mitte.
voice-card_unclear =
    Ich sehe die Karte nicht gut.
    Dreh sie bitte ein Stück.
voice-card_unknown =
    Diese Karte kann ich nicht lesen.
    Nimm bitte eine andere.
voice-card_unknown-bare =
    Eine Karte hier kenne ich noch nicht.
    Schaut selbst, ob das Haus stimmt.
    Wer alle Häuser fertig hat, nimmt eine neue.
voice-cards_alike =
    Zwei Karten sehen für mich gleich aus.
    Schaut selbst, ob das Haus stimmt.
    Wer alle Häuser fertig hat, nimmt eine neue.
voice-card_unseen =
    Bei einem Haus sehe ich keine Karte.
    Legt sie bitte gut sichtbar daneben.
voice-turn_plot =
    Ich sehe das { $house } nicht gut.
    Dreh das Blatt bitte zu mir.
voice-house_unclear =
    Ich sehe ein Haus nicht gut.
    Schaut selbst, ob es fertig ist.
voice-too_steep =
    Ich schaue zu sehr von oben.
    Bitte holt einen Großen.
    Stellt die Kamera tiefer und weiter zurück.
voice-too_flat =
    Ich schaue zu flach über den Tisch.
    Bitte holt einen Großen.
    Stellt die Kamera höher, mit Blick nach unten.
voice-too_far =
    Die Steine sind für mich sehr klein.
    Bitte holt einen Großen.
    Stellt die Kamera näher an den Tisch.
voice-too_dark =
    Es ist mir zu dunkel.
    Bitte macht mehr Licht an.
voice-clipped =
    Bei diesem Licht verwechsle ich die Farben.
    Bitte holt einen Großen.
    Ich brauche eine weiße Lampe.
voice-few_pixels =
    Mein Bild ist sehr grob.
    Bitte holt einen Großen.
    Ich brauche eine schärfere Kamera.
voice-reflection =
    Die Lampe blendet mich.
    Würfelt woanders, oder rückt die Lampe zur Seite.
voice-tower_outside =
    Ich sehe den Turm nicht.
    Bitte baut ihn näher an der Mitte.
voice-camera_lost =
    Ich sehe gerade nichts.
    Wartet bitte kurz.
voice-camera_back = Jetzt sehe ich euch wieder.

## Answers to the page and the picture cards

voice-corrected = Danke, das habe ich geändert.
voice-nothing_to_undo = Da gibt es nichts zurückzunehmen.
voice-joined = { $you }schön, dass du mitspielst!
voice-left = Bis später, { $name }!
voice-left-nameless = Bis später!
voice-paused =
    Wir machen eine Pause.
    Mit der Pause-Karte geht es weiter.
voice-paused-bare = Wir machen eine Pause.
voice-after_pause = Nach der Pause geht es so weiter.
voice-resumed = Weiter geht es!
voice-ask_undo =
    Soll ich das Letzte zurücknehmen?
    Zeigt mir die Ja-Karte oder die Nein-Karte.
voice-ask_new_game = Wollt ihr neu anfangen, mit { $number } Kindern?
voice-new_game_1 = Alle spielen zusammen.
voice-new_game_2 = Ein Kind ist der Kobold.
voice-new_game_exact = Ihr baut nach den Karten.
voice-new_game_free = Ihr baut, was euch gefällt.
voice-yes_or_no = Zeigt mir die Ja-Karte oder die Nein-Karte.
voice-needs_three = Für dieses Spiel braucht ihr drei Kinder.
voice-carry_on = Gut, wir spielen weiter.
voice-sign_off = Diese Karte macht heute Pause.
