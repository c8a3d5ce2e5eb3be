# The lessons in which a parent shows the box.

## Names

teaching-count-cube =
    { $count } { $count ->
        [one] { -cube }
       *[other] Klötze
    }
teaching-count-brick =
    { $count } { $count ->
        [one] { -brick }
       *[other] Balken
    }
teaching-count-triangle =
    { $count } { $count ->
        [one] { -triangle }
       *[other] Dächer
    }
teaching-count-cylinder =
    { $count } { $count ->
        [one] { -cylinder }
       *[other] Säulen
    }
teaching-count-half_round =
    { $count } { $count ->
        [one] { -half_round }
       *[other] Kuppeln
    }
teaching-count-arch =
    { $count } { $count ->
        [one] { -arch }
       *[other] Brücken
    }
teaching-count-stone =
    { $count } { $count ->
        [one] Stein
       *[other] Steine
    }
teaching-count-building_stone =
    { $count } { $count ->
        [one] Baustein
       *[other] Bausteine
    }
teaching-count-blue_stone =
    { $count } { $count ->
        [one] blauer Stein
       *[other] blaue Steine
    }
teaching-count-colour_die =
    { $count } { $count ->
        [one] Farbwürfel
       *[other] Farbwürfel
    }
teaching-count-die =
    { $count } { $count ->
        [one] Würfel
       *[other] Würfel
    }
teaching-count-card =
    { $count } { $count ->
        [one] Karte
       *[other] Karten
    }
teaching-count-pip =
    { $count } { $count ->
        [one] Auge
       *[other] Augen
    }
teaching-name-red = Rot
teaching-name-orange = Orange
teaching-name-yellow = Gelb
teaching-name-purple = Lila
teaching-name-blue = Blau
teaching-name-white = Weiß
teaching-name-unknown = unbekannter Farbe
teaching-name-0 = leere Seite
teaching-name-kobold = Koboldfigur
teaching-name-symbol = Stein mit Symbol
teaching-name-plain = Stein ohne Symbol
teaching-none = keine
teaching-labelled = { $label }: { $content }.
teaching-lay-colour-die = Lege nur einen Farbwürfel auf den Tisch. Diese Seite nach oben: { $top }.
teaching-lay-kobold-die = Lege nur den Koboldwürfel auf den Tisch. Diese Seite nach oben: { $top }.
teaching-typed-no = n nein no
teaching-typed-more = m mehr more
teaching-typed-skip = w s n q

## The command

teaching-help-stones = alle Steine; mehrere Fotos stimmen ab
teaching-help-dice = die Farbwürfel, oder eine Seite eines Würfels
teaching-help-symbol = ein blauer Stein mit dem Symbol, dann einer ohne
teaching-help-cards = alle Karten, ausgebreitet auf einem Bild; oder je eine oder zwei auf der Wiese
teaching-help-house = eine unlesbare Karte, mit ihrem Haus daneben oder auf einem Bauplatz
teaching-help-picture = alle Karten von einem Foto lernen, auf dem sie ausgebreitet sind
teaching-help-lesson = ohne Angabe führt die Kamera durch alle
teaching-help-photos = ohne Angabe dient die Kamera
teaching-help-face = nur diese Seite lernen
teaching-help-show = sagen und zeichnen, was über die Schachtel bekannt ist
teaching-help-export = die Schachtel samt Fotos in eine Datei schreiben
teaching-help-out = die Datei, die geschrieben wird
teaching-help-forget = Karten, die Steine oder die Würfelseiten vergessen
teaching-help-what = der Name einer Karte, 'stones' oder 'faces'
teaching-help-camera = auto (Vorgabe), pi, die Nummer einer Webcam, ein Video oder ein Ordner
teaching-help-box = die Schachtel-Datei, die lernt (Vorgabe: die der Familie)
teaching-help-pictures = wohin gezeichnet wird, was verstanden wurde
teaching-help-yes = das Verstandene ohne Rückfrage annehmen
teaching-help-language = Deutsch, wenn nichts angegeben ist
teaching-picture-and-lesson = --picture lernt die Karten und passt nicht zu '{ $lesson }'. Lass eines weg.
teaching-photos-and-camera = es gibt Fotos und eine --camera. Gib nur eines davon an.
teaching-no-json = { $out } ist kein Name für eine Schachtel-Datei. Wähle einen mit .json am Ende, etwa box.json.
teaching-two-photos = 'teach symbol' nimmt zwei Fotos: das Symbol, dann einen Stein ohne. Für mehr nenne eine --face.
teaching-cards-next = Es fehlen noch Karten: 'zwergenstadt teach cards{ $flag }' lernt deine, 'zwergenstadt print kit.pdf{ $flag }' entwirft welche für deine Steine.

## Proposal

teaching-changed-meanwhile = Die Schachtel wurde inzwischen geändert. Wiederhole diesen Schritt.

## Terminal

teaching-question = Stimmt das? [j/n]
teaching-question-or-more = Stimmt das? [j/n, m = noch ein Bild dazu]
teaching-picture = Bild dazu: { $path }
teaching-saved = Gespeichert in { $path }.
teaching-not-saved = Nicht gespeichert.
teaching-no-answer = Es kam keine Antwort, also ist das nicht gespeichert. Antworte, oder gib --yes an.

## Prompts

teaching-lay-stones = Stelle alle Steine auf den Tisch, auch die blauen: mit der breiten Seite zur Kamera, und zwei Finger breit auseinander.
teaching-lay-dice = Lege alle Farbwürfel auf den Tisch, mit einer bunten Seite nach oben. Der Koboldwürfel bleibt weg.
teaching-lay-symbol = Lege nur einen blauen Stein auf den Tisch, mit dem Symbol nach oben.
teaching-lay-plain = Lege nur einen blauen Stein ohne Symbol auf den Tisch.
teaching-lay-cards = Lege alle Karten aus, mit der genauen Seite nach oben und einem Finger Abstand. Liegt die gedruckte Wiese im Bild, lege je eine oder zwei darauf.
teaching-lay-house = Lege nur diese Karte hin, und baue ihr Haus gleich daneben, mit der Vorderseite zur Kamera. Mit gedruckten Blättern: die Karte auf die Wiese, das Haus auf einen Bauplatz.

## Course

teaching-ready = {"["}Enter = liegt bereit, w = weiter zum nächsten Schritt]
teaching-hands-off = Hände weg, ich schaue ...
teaching-one-more = Drehe oder verschiebe alles ein wenig.
teaching-by-house = Das geht mit: zwergenstadt teach house
teaching-misread = Wenn ich die Karte falsch lese, baue ihr Haus vor: zwergenstadt teach house
teaching-without-house = Vorerst prüfe ich bei dieser Karte nur die Farben. Ihr Haus lerne ich mit: zwergenstadt teach house
teaching-recording-ends = Die Aufnahme endet vor diesem Schritt. Filme jeden Schritt zwei Sekunden lang ohne Hände.

## Summary

teaching-default-cards = Mitgelieferte Karten
teaching-cards = Karten
teaching-in-the-box = In der Schachtel
teaching-stones-not-shown = Die Steine wurden noch nicht gezeigt.
teaching-faces-shown = Gezeigte Seiten
teaching-houseless = Noch ohne Haus

## Stillness

teaching-no-camera = Die Kamera liefert kein Bild. Prüfe ihr Kabel.
teaching-never-still = Es kam kein neues, ruhiges Bild. Lege alles hin, und nimm die Hände vom Tisch.

## Meadow

teaching-no-meadow = Die Wiese ist nicht zu sehen. Lege dieses Blatt ins Bild, und lass seine schwarzen Ecken frei.
teaching-no-picture = Es gibt kein Bild. Mache ein Foto.

## Stones

teaching-crowded = Einige Steine berühren oder verdecken sich (eingekreist). Schiebe sie auseinander.
teaching-cut-off = Steine liegen am Bildrand (eingekreist). Schiebe alle näher zur Mitte.
teaching-unclear-stones = Einige Steine erkenne ich nicht sicher (eingekreist). Drehe sie zur Kamera, oder mache mehr Licht.
teaching-foreign-stones = Steine in anderen Farben (eingekreist) zähle ich nicht mit.
teaching-not-all-stones = Ich sehe { $seen }. Lege alle Steine dieses Spiels auf den Tisch, und nur diese.
teaching-forget-stones = Ich vergesse Farben, Größe und Zahl der Steine.
teaching-odd-colour = Nur in { $name } sehe ich zusätzlich: { $shapes }. Wenn das nicht stimmt, drehe diese Steine.
teaching-no-blue = Ich sehe keinen blauen Stein, und rechne weiter mit { $blue_stones }.
teaching-too-many = Das sind mehr Steine als in einer ganzen Schachtel. Räume anderes Spielzeug weg, und zähle nach.
teaching-count-them = Bitte zähle nach: Von diesen Zahlen hängt ab, wann ein Spiel endet.
teaching-pictures-disagree = Die Bilder sind sich nicht einig. Jedes muss alle Steine zeigen; ein weiteres hilft.
teaching-counted-stones = Gezählt: { $stones } und { $blue }.
teaching-edge = Ein Klotz misst etwa { $edge } mm.
teaching-missing-in = Fehlt in { $colour }
teaching-nothing-missing = Es fehlt nichts.
teaching-deck-dropped = Die mitgelieferten Karten passen nicht dazu und entfallen. Zeige mir deine, oder drucke passende.

## Faces

teaching-stale = Früher gezeigte Seiten passen nicht zu dieser Programmversion. Zeige sie noch einmal.
teaching-is-colour-die = Ist jeder eingekreiste Würfel ein Farbwürfel? Drehe eine bunte Seite nach oben.
teaching-whole-box-dice = Eine ganze Schachtel hat { $whole }. Zähle nach.
teaching-counted = Gezählt
teaching-no-such-face = Diese Seite kenne ich nicht. Wähle aus: { $names }.
teaching-remembered-as = Das merke ich mir als
teaching-forget-faces = Ich vergesse, wie die Würfelseiten und das Symbol aussehen.
teaching-twin = Das sieht aus wie zuvor „{ $name }“. Zeige die andere Seite, oder lass mich beide vergessen.
teaching-mistaken = Ich halte das für „{ $name }“. Liegt die richtige Seite oben? Dann kann ich mich hier auch im Spiel irren.
teaching-i-see = Ich sehe { $seen }.

## Cards

teaching-replaces-default = Deine Karten ersetzen die mitgelieferten.
teaching-unreadable = Diese Zeichnung kann ich nicht lesen. Baue ihr Haus einmal vor, dann erkenne ich die Karte wieder.
teaching-maybe-covered = Vielleicht ist ein Teil der Karte verdeckt. Prüfe, ob jeder Stein da ist.
teaching-no-card-on-meadow = Ich sehe keine Karte. Lege eine oder zwei mitten auf die Wiese, mit Abstand zueinander. Oder nimm die Blätter weg, und lege alle Karten aus.
teaching-no-such-card = Es gibt keine Karte { $asked }. Die Schachtel hat: { $names }.
teaching-forget-card = Ich vergesse die Karte { $id }.
teaching-new-card = Neue Karte { $id }
teaching-known-card = Diese Karte kenne ich schon als { $id }
teaching-new-house = Neues Haus für die Karte { $id }
teaching-in-all = Zusammen
teaching-too-many-cards = Mehr als { $max_cards } Karten passen nicht hinein. Lass mich erst eine vergessen.
teaching-no-house-made = Was ich sehe, ergibt kein Haus. Baue das Haus sorgfältig vor.

## House

teaching-unclear-house = Nicht jeden Stein erkenne ich sicher. Vergleiche die Zeichnung genau mit dem Haus.
teaching-not-stacked = Ich sehe nicht, wie die Steine aufeinander stehen. Baue in einer Reihe, mit der Vorderseite zur Kamera.
teaching-one-card-only = Ich sehe { $seen }. Lege nur die Karte dieses Hauses mitten auf die Wiese.
teaching-several-houses = Auf mehreren Bauplätzen stehen Häuser. Räume alle bis auf eines ab.
teaching-no-house-on-plot = Ich sehe kein Haus. Baue es aus roten, orangen, gelben oder lila Steinen auf einem Bauplatz.
teaching-card-like-another = Diese Karte kann ich nicht von { $rivals } unterscheiden. Lass mich jene vergessen, oder lege diese weg.
teaching-no-card-edges = Ich sehe den Rand der Karte nicht. Lege sie frei auf die Mitte der Wiese, in gleichmäßiges Licht.

## Deck

teaching-too-dark = Das Bild ist zu dunkel. Mache mehr Licht, und versuche es noch einmal.
teaching-no-card = Ich sehe keine Karte. Lege die Karten mit einem Finger Abstand auf eine einfarbige Fläche, und achte auf ein scharfes Bild.
teaching-too-small = Ich sehe keine Karte, die groß genug im Bild ist. Gehe näher heran, oder fotografiere von oben.
teaching-no-houses = Auf den meisten Karten erkenne ich kein Haus. Liegt die genaue Seite oben, und ist das Bild scharf?
teaching-card-deleted = Die Karte { $id } wurde inzwischen gelöscht. Zeige die Karten noch einmal.
teaching-unreadable-drawing = Die Zeichnung auf { $id } kann ich nicht lesen. Baue ihr Haus einmal vor, oder zeichne es nach.
teaching-guessed = Bei { $id } bin ich nicht sicher. Ich lese
teaching-known-already = Schon bekannt
teaching-blurred = Das Bild ist unscharf. Putze die Linse, halte still, und versuche es noch einmal.
teaching-cards-strange = Ich lasse { $cards } weg, denn eine Schachtel hat nur { $whole_deck }. Liegt die andere Seite oben, oder spiegelt etwas? Für einen anderen Kartensatz lösche zuerst die alten Karten.
teaching-to-check = Danach gemeinsam zu prüfen
teaching-cards-missing = Eine ganze Schachtel hat { $whole_deck } Karten. Fehlt eine, lege sie frei und ganz ins Bild, und zeige sie danach.
teaching-cards-surplus = Eine Schachtel hat { $whole_deck } Karten. Prüfe, ob eine doppelt oder gar keine Karte ist.
teaching-look-alikes = Diese Karten kann ich nicht unterscheiden: { $names }. Mache ein schärferes Foto aus der Nähe.

## Built house

teaching-from-above = Von oben sehe ich nur das Dach. Zeige mir das Haus schräg von vorn.
teaching-no-house-beside = Ich sehe kein Haus. Baue es aus roten, orangen, gelben oder lila Steinen gleich neben seiner Karte.
teaching-whose-house = Ich weiß nicht, zu welcher Karte das Haus gehört. Nimm die anderen Karten weg.
