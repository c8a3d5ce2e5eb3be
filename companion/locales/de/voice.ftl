### What the voice says. docs/playing.md explains the form of this file.
###
### One sentence a line, of at most eight words. A line that begins with { $kobold } is spoken by the Kobold.
### Attributes are wordings that take turns. A key that ends in -sheets replaces the plain one on the printed
### sheets, and one that ends in -nameless replaces either where the child has no name or is not known.


## Parts of sentences. Every animal's house and sheet is neuter, so one article fits all of them.

voice-part-you = { $name },{ " " }
voice-part-dwarves = Flocke Kiesel Pudding Sonne Honig Pünktchen Apfel Feder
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
voice-part-resident =
    { $resident ->
       *[hedgehog] Igel
        [rabbit] Hase
        [fox] Fuchs
        [owl] Eule
        [mouse] Maus
        [bear] Bär
        [cat] Katze
        [frog] Frosch
        [duck] Ente
        [pig] Schweinchen
        [snail] Schnecke
        [fish] Fisch
        [turtle] Schildkröte
        [giraffe] Giraffe
        [monkey] Affe
        [crocodile] Krokodil
        [beetle] Marienkäfer
        [squirrel] Eichhörnchen
        [bee] Biene
        [butterfly] Schmetterling
        [unicorn] Einhorn
        [parrot] Papagei
        [lion] Löwe
        [elephant] Elefant
    }
    .gender =
        { $resident ->
            [owl] feminine
            [mouse] feminine
            [cat] feminine
            [duck] feminine
            [pig] neuter
            [snail] feminine
            [turtle] feminine
            [giraffe] feminine
            [crocodile] neuter
            [squirrel] neuter
            [bee] feminine
            [unicorn] neuter
           *[other] masculine
        }
    .the =
        { $gender ->
           *[masculine] der
            [feminine] die
            [neuter] das
        } { voice-part-resident }
voice-part-trait =
    { $trait ->
       *[small] kleine Häuser
        [tall] hohe Häuser
        [wide] breite Häuser
        [arch] Brücken
        [half_round] runde Dächer
        [triangle] spitze Dächer
        [cylinder] Säulen
        [red] rote Steine
        [orange] orange Steine
        [yellow] gelbe Steine
        [purple] lila Steine
        [colourful] bunte Häuser
    }
# With no sheets. These are the same in the nominative and the accusative.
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
    .the =
        { $gender ->
           *[masculine] den
            [feminine] die
            [neuter] das
        } { voice-part-shape }
voice-part-stones =
    { $count ->
        [one] einen { voice-part-colour.en } Stein
       *[other] { voice-part-number } { voice-part-colour.e } Steine
    }

## The opening and the preparation

voice-hello =
    .a = Hallo, ihr Zwerge!
    .b = Willkommen im Zwergental!
    .c = Aufgewacht, ihr Zwerge!
voice-valley =
    Euer Tal braucht eine Stadt.
    { $kobold }Ich bin der Kobold.
voice-last_kobold = { $kobold }Letztes Mal war ich schneller!
voice-last_kobold_twice = { $kobold }Ich habe schon zweimal gewonnen!
voice-last_dwarves = { $kobold }Letztes Mal habt ihr gewonnen.
voice-last_dwarves_twice =
    { $kobold }Ihr habt schon zweimal gewonnen.
    { $kobold }Heute bin ich schneller!
voice-youngest_is = Das jüngste Kind heißt heute { $name }.
voice-next_is = Links daneben sitzt { $name }.
voice-thrower_is = Wer gewürfelt hat, heißt { $name }.
voice-you_are =
    .a = Du heißt { $name }!
    .b = Du bist { $name }!
voice-spread_stones = Verteilt die Steine, die blauen extra.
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
voice-choose_side = Wählt zusammen eine Seite der Karten.
voice-side_exact = Heute gilt die Kartenseite mit den Bausteinen.
voice-side_free = Heute gilt die Fantasie-Seite der Karten.
voice-pick_cards =
    Jeder Zwerg legt zwei Karten hin.
    Baut daneben.
voice-pick_cards-sheets = Jeder Zwerg sucht sich zwei Karten aus.
voice-pile_cards = Stapelt die anderen Karten.
voice-show_cards_in_turn =
    Baut ihr genau nach?
    Dann zeigt eure Karten auf der Wiese.
    Das jüngste Kind beginnt.
voice-your_sheets = { $you }nimm das { $sheet } und das { $other_sheet }.
voice-goal = Verbaut alle Steine, bevor der Turm steht!
voice-stones_counted = Ich zähle heute { $number } Bausteine.
voice-blue_counted = Ich zähle heute { $number } blaue Steine.
voice-welcome_back = Da bin ich wieder.

## Cards

voice-show_cards = { $name }, zeig mir deine zwei Karten.
voice-show_cards-nameless = Das nächste Kind zeigt seine zwei Karten.
voice-cards_on_meadow = Leg sie auf die Wiese.
voice-show_second_card = Und deine andere Karte?
voice-show_new_card-sheets = { $you }zeig eine neue Karte.
voice-show_new_card = { $you }nimm eine neue Karte.
voice-new_card =
    Beide Häuser fertig?
    Dann nimm eine neue Karte.
voice-show_card_again-sheets = { $you }leg deine Karte auf die Wiese.
voice-show_card_again = { $you }leg eine Karte vom Stapel vor dich.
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
voice-free_card = Für jedes sichere Haus gibt es eine Karte.
voice-free_giving = Ihr dürft auch weiterbauen oder Steine verschenken.

## Whose turn it is

voice-roll_begins = { $name }, du fängst an.
voice-youngest_begins = Das jüngste Kind fängt an.
voice-clockwise = Ihr spielt im Kreis, nach links.
voice-throw_on_meadow = Du würfelst auf der Wiese.
voice-roll =
    .a = { $name } ist dran.
    .b = Jetzt { $name }!
    .c = { $name } darf würfeln.
    .d = { $name } würfelt.
voice-roll-nameless =
    .a = Gebt die Würfel weiter.
    .b = Die Würfel wandern weiter.
voice-pass_on =
    .a = { $name }, gib die Würfel weiter.
    .b = Weitergeben, { $name }!
voice-after_kobold = Jetzt würfelt der Zwerg nach dem Kobold.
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
voice-one_roll_each = Jeder Zwerg würfelt einmal.
voice-had_turn = { $name }, jedes Kind würfelt einmal.
voice-had_turn-nameless = Jedes Kind würfelt einmal.
voice-whose_turn = Jetzt ist { $name } dran.
voice-whose_turn-nameless = Gib die Würfel weiter.
voice-passed_over = { $name }, nächste Runde würfelst du wieder.
voice-passed_over-nameless = Denkt daran, jedes Kind kommt dran.
voice-or_roll_on =
    Seid ihr fertig?
    Dann darf { $name } würfeln.
voice-or_roll_on-nameless =
    Seid ihr fertig?
    Dann darf das nächste Kind würfeln.
voice-needs_kobold_die = { $name }, wirf den Würfel mit den Punkten.
voice-needs_kobold_die-nameless = Kobold, wirf den Würfel mit den Punkten.
voice-needs_colour_dice =
    { $you }nimm die Würfel mit den Farben.
    Der andere hat heute frei.
voice-still_playing =
    Spielt ihr noch?
    Dann würfelt einfach weiter.

## Stones

voice-stone_a_die = Jeder Würfel bringt einen Stein in seiner Farbe.
voice-shapes_exact = Deine Karten zeigen die Formen.
voice-shapes_free = Die Formen suchst du selbst aus.
voice-both_houses = Du darfst an beiden Häusern bauen.
voice-take_colour = { $you }nimm { $stones }.
voice-take_two_colours =
    { $you }nimm { $stones }.
    Und { $more_stones }.
voice-take_colours = { $you }nimm { $colours }.
voice-take_white = { $you }such dir eine Farbe aus.
voice-take_white_too = Such noch eine Farbe aus.
voice-white = Bei Weiß wählst du die Farbe.
voice-die_lapses = Passt kein Stein, nimmst du keinen.
voice-blue_rests = Für Blau gibt es heute keinen Stein.
voice-colour_gone = { voice-part-colour } ist schon alle.
voice-colour_unfit = { voice-part-colour } passt diesmal nicht.
voice-nothing_fits = { $you }diesmal passt leider kein Stein.
voice-now_helping = { $you }jetzt hilfst du den anderen.
voice-take_helping = Wer fertig ist, verschenkt seine Steine.
voice-hint-sheets =
    { $you }nimm { $a_stone }.
    { $it } ist für das { $house }.
voice-hint = { $you }nimm { $a_stone }.
voice-hint_for =
    { $you }nimm { $a_stone }.
    { $this_house } wartet darauf.
voice-hint_for-sheets =
    { $you }nimm { $a_stone }.
    Das { $house } wartet darauf.
voice-hint_give = { $you }schenk { $owner } { $a_stone }.
voice-hint_free = { $you }nimm doch { $a_stone }.
voice-goes_on = { $it } kommt auf { $other_stone }.
voice-goes_beside = { $it } kommt neben { $other_stone }.
voice-goes_first = { $it } kommt ganz nach unten.
voice-goes_later = { $it } wartet erst mal neben dem Haus.
voice-goes_upright = { $it } steht hochkant.
voice-goes_flat = { $it } liegt flach.
voice-goes_middle = { $it } kommt genau in die Mitte.
voice-goes_edge = { $it } kommt an den Rand.
voice-goes_across = { $it } kommt auf die andere Seite.
voice-put_on = { $you }jetzt kommt { $stone } oben drauf.
voice-move_stone = { $you }nimm { $that_stone }.
voice-built_gift = Danke fürs Helfen!
voice-built_waiting = { $stone } darf dort noch warten.
voice-gift_too_early =
    { $you }das ist lieb!
    Bau zuerst deine eigenen Häuser.
voice-gift_too_early-nameless = Jeder Zwerg baut zuerst seine eigenen Häuser.
voice-slip = { $you }leg { $that_stone } zurück.
voice-slip_again-sheets = { $you }nimm { $that_stone } vom { $house }.
voice-slip_again = { $you }nimm { $that_stone } wieder herunter.
voice-why_colour = { voice-part-colour } hast du nicht gewürfelt.
voice-why_used = { voice-part-colour } hast du schon genommen.
voice-why_no_die = Dafür ist kein Würfel mehr da.
voice-why_enough = Du hast schon alle Steine.
voice-why_shape = { $it } passt nicht zur Karte.
voice-instead_colour = Nimm dafür { $stones }.
voice-instead_stone = Nimm dafür { $a_stone }.

## Houses

voice-house_done-sheets =
    .a = Das { $house } ist fertig!
    .b = Bei { $name } zieht { $resident } ein!
    .c = { $name } hat das { $house } gebaut!
voice-house_done-sheets-nameless =
    .a = Das { $house } ist fertig!
    .b = { $resident } zieht ein!
voice-house_done =
    .a =
        { $this_house } ist fertig!
        { $resident } zieht ein.
    .b = Bei { $name } zieht { $resident } ein!
    .c =
        Fertig, { $name }!
        Willkommen, { $animal }!
    .d = Bei { $name } wohnt { $resident }!
    .e =
        { $whose_house } steht!
        Hallo, { $animal }!
voice-house_done-nameless =
    .a =
        { $this_house } ist fertig!
        { $resident } zieht ein.
    .b = Fertig, da zieht { $resident } ein!
    .c = Hier zieht { $resident } ein!
voice-house_is_safe = Fertige Häuser bleiben immer stehen.
voice-house_safe-sheets =
    .a =
        Das { $house } ist sicher!
        { $resident } zieht ein.
    .b = Das { $house } bleibt stehen!
voice-resident_likes = { $resident_it } mag { voice-part-trait }.
voice-house_safe =
    .a =
        { $this_house } ist sicher!
        { $resident } zieht ein.
    .b = Bei { $name } zieht { $resident } ein!
    .c =
        { $whose_house } hält!
        Willkommen, { $animal }!
voice-house_safe-nameless =
    .a =
        { $this_house } ist sicher!
        { $resident } zieht ein.
    .b = Hier wohnt jetzt { $resident }!
voice-seven_stones = Ab sieben Steinen ist ein Haus sicher.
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
    Spielt niemand den Kobold?
    Dann schau unter einen blauen Stein.
    Er kommt auf den Turm.
voice-blue_look = Bei Blau schaust du unter einen blauen Stein.
voice-blue_look-sheets =
    Bei Blau drehst du einen blauen Stein um.
    Zeig ihn auf der Wiese.
voice-blue_tower = Jeder blaue Stein kommt auf den Turm.
voice-show_blue-sheets =
    { $you }dreh einen blauen Stein um.
    Zeig ihn auf der Wiese.
voice-show_blue = { $you }schau unter einen blauen Stein.
voice-show_blue_more = { $you }dreh noch einen blauen Stein um.
voice-symbol_topples = Beim Kobold-Bild fällt ein unfertiges Haus um.
voice-dice_still_count = Die anderen Würfel zählen trotz Kobold.
voice-symbols_rest = Die Bilder unter den Steinen zählen heute nicht.
voice-show_blue_again = { $you }schau unter einen blauen Stein.
voice-show_blue_closely-sheets = Leg ihn umgedreht auf das große Blatt.
voice-show_blue_closely = Dann kommt er auf den Turm.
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
voice-stone_a_pip = Jeder Punkt bringt einen Stein für den Turm.
voice-figure_topples = Würfelt der Kobold sein Bild, fällt ein Haus.
voice-rolled_figure =
    .a = { $kobold }Zeit für Schabernack!
    .b = { $kobold }Ich hole tief Luft!
voice-tower_begins = Auf dem Kobold-Blatt wächst der Turm.
voice-tower_form = Wie der Turm aussieht, bestimmt ihr.
voice-tower_wins = Mit dem letzten blauen Stein gewinnt der Kobold.
voice-tower_one = { $you }setz den blauen Stein auf den Turm.
voice-tower_take =
    { $count ->
        [one] { $you }setz einen blauen Stein auf den Turm.
       *[other] { $you }setz { $number } blaue Steine auf den Turm.
    }
voice-tower_count =
    .a = { $kobold }Schon { $number } Steine!
    .b = { $kobold }Jetzt { $number } Steine!
    .c = { $kobold }Juhu, { $number } Steine!
voice-tower_nearly =
    { $count ->
        [one] { $kobold }Nur noch ein Stein!
       *[other] { $kobold }Nur noch { $number } Steine!
    }
voice-town_nearly = Bald geschafft, Zwerge!
voice-tower_fell =
    Hoppla, der Turm!
    Baut ihn einfach wieder auf.
voice-topple_this-sheets = { $you }der Kobold pustet das { $house } um.
voice-topple_this = { $you }der Kobold pustet dein unfertiges Haus um.
voice-topple_own = { $you }der Kobold pustet ein unfertiges Haus um.
voice-topple_choose = Such dir eins aus.
voice-topple_kobold = { $you }wirf ein unfertiges Haus um.
voice-topple_any =
    Hast du ein unfertiges Haus?
    Das pustet der Kobold um.
voice-topple_any_kobold =
    Steht ein unfertiges Haus da?
    Du darfst eins umwerfen.
voice-stones_go_back = Umgepustete Steine kommen zurück.
voice-topple_again-sheets = { $you }räum alle Steine vom { $sheet } ab.
voice-topple_again = { $you }räum das unfertige Haus ab.
voice-toppled =
    .a = { $you }nicht traurig sein.
    .b =
        So ein Schlingel!
        Du schaffst das wieder.
    .c = { $you }das wird wieder schön!

## The Kobold's tales. Each game has one, so every key here has the same wordings in the same order.

voice-tale_wish =
    .moon = { $kobold }Mein Turm soll bis zum Mond!
    .cap =
        { $kobold }Meine Mütze hängt im Baum.
        { $kobold }Ein Turm muss her!
    .cloud =
        { $kobold }Ich will Wolken essen.
        { $kobold }Auf meinem Turm!
    .sea = { $kobold }Vom Turm will ich das Meer sehen!
voice-tale_low =
    .moon = { $kobold }Lieber Mond, ich komme!
    .cap = { $kobold }Halt dich fest, liebe Mütze!
    .cloud = { $kobold }Schmecken Wolken wohl nach Sahne?
    .sea = { $kobold }Noch sehe ich nur Gras.
voice-tale_half =
    .moon = { $kobold }Hallo, ihr Sterne!
    .cap = { $kobold }In meiner Mütze sitzt ein Vogel!
    .cloud = { $kobold }Ich bin schon ganz hungrig!
    .sea = { $kobold }Jetzt sehe ich die Berge!
voice-tale_high =
    .moon = { $kobold }Gleich bin ich beim Mond!
    .cap = { $kobold }Gleich habe ich meine Mütze!
    .cloud = { $kobold }Wo ist mein Löffel?
    .sea = { $kobold }Ich höre schon die Wellen!
voice-tale_kobold_won =
    .moon =
        { $kobold }Jetzt kitzle ich den Mond.
        { $kobold }Hört ihr ihn lachen?
    .cap =
        { $kobold }Da ist meine Mütze.
        { $kobold }Mit einem Vogel darin!
    .cloud =
        { $kobold }Die Wolke schmeckt nach Zucker.
        { $kobold }Probiert alle mal!
    .sea =
        { $kobold }Ich sehe das Meer!
        { $kobold }Kommt hoch, da ist ein Schiff!
voice-tale_dwarves_won =
    .moon =
        { $kobold }Der Mond kann warten.
        { $kobold }Darf ich euch besuchen?
    .cap =
        { $kobold }Die Mütze bleibt im Baum.
        { $kobold }Strickt ihr mir eine?
    .cloud =
        { $kobold }Keine Wolke für mich.
        { $kobold }Habt ihr vielleicht Kuchen?
    .sea = { $kobold }Eure Stadt ist schöner als das Meer!

## The end

voice-ask_tower =
    Ich sehe den Turm nicht gut.
    Sind alle blauen Steine darauf?
voice-ask_stones =
    Ich kann nicht alle Steine sehen.
    Habt ihr schon alle verbaut?
voice-how_to_answer-sheets =
    Zeigt mir die Ja-Karte oder die Nein-Karte.
    Oder spielt einfach weiter.
voice-how_to_answer =
    Wenn ja, baut den Turm wieder ab.
    Wenn nicht, würfelt einfach weiter.
voice-answer_again =
    Geht euer Spiel noch weiter?
    Dann würfelt bitte.
voice-dwarves_win =
    .a = Hurra, ihr habt zusammen gewonnen!
    .b = Geschafft, ihr habt zusammen gewonnen!
    .c = Eure Stadt steht, ihr habt gewonnen!
voice-kobold_wins =
    .a = { $kobold }Mein Turm ist fertig, gewonnen!
    .b = { $kobold }Der letzte Stein, ich habe gewonnen!
    .c = { $kobold }Gewonnen, mein Turm steht!
voice-kobold_child_wins = Der Turm steht, Kobold { $name } gewinnt!
voice-kobold_child_wins-nameless = Der Turm steht, der Kobold gewinnt!
voice-thanks_kobold = { $name }, du warst ein toller Kobold.
voice-thanks_kobold-nameless = Und euer Kobold war richtig toll.
voice-tour =
    .a = Wer wohnt hier?
    .b = Klopfen wir an!
    .c = Besuchen wir alle!
voice-tour_house =
    .a = Bei { $name } wohnt { $resident }.
    .b = Bei { $name } spielt { $resident }.
    .c = Bei { $name } tanzt { $resident }.
    .d = Bei { $name } singt { $resident }.
voice-tour_house-nameless = Da wohnt { $resident }.
voice-tour_also = { $resident }.
voice-tour_last = Und { $resident }.
voice-tour_builder =
    .a = { $name } hat fleißig mitgemacht.
    .b = Danke auch dir, { $name }!
voice-play_again =
    .a =
        Noch einmal?
        Räumt alles ab!
    .b =
        Neues Spiel?
        Dann räumt alles ab.
    .c =
        Räumt alles ab.
        Dann kommen neue Tiere!
voice-again_by_cards-sheets =
    Mischt die blauen Steine.
    Zeigt mir dann eure neuen Karten.
voice-again_by_cards =
    Mischt die blauen Steine.
    Legt dann neue Karten vor euch hin.
voice-again_by_rolling =
    Mischt die blauen Steine.
    Mit dem ersten Wurf geht es los.
voice-table_tidied-sheets =
    Ihr habt ja aufgeräumt!
    Wollt ihr neu anfangen?
    Dann würfelt, oder zeigt mir eine Karte.
voice-table_tidied =
    Ihr habt ja aufgeräumt!
    Wollt ihr neu anfangen?
    Dann legt neue Karten vor euch hin.

## What the camera cannot make out

voice-die_missing =
    Ich sehe noch nicht alle Würfel.
    Wirf den Rest dazu.
voice-die_unclear =
    Einen Würfel erkenne ich nicht.
    Wirf ihn nochmal.
voice-stone_unclear =
    Ich sehe den Stein nicht gut.
    Schieb ihn bitte in die Mitte.
voice-card_unclear =
    Ich sehe die Karte nicht gut.
    Dreh sie bitte ein Stück.
voice-card_unknown-sheets =
    Diese Karte kann ich nicht lesen.
    Nimm bitte eine andere.
voice-card_unknown =
    Schaut auf { $this_house }.
    Seine Karte erkenne ich nicht.
    Legt sie frei hin, oder prüft selbst.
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
voice-paused-sheets =
    Wir machen eine Pause.
    Mit der Pause-Karte geht es weiter.
voice-paused = Wir machen eine Pause.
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
