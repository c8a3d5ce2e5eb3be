# The printed kit.

kit-meadow = Wiese
kit-kobold = Kobold
kit-tower = Turm
kit-camera = Kamera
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
kit-again = Sag es noch mal
kit-help = Hilf mir
kit-undo = Das stimmte nicht
kit-pause = Pause
kit-yes = Ja
kit-no = Nein
kit-new_game = Neues Spiel
kit-subtitle = Zum Spielen genügt die Schachtel. Druckt nur, was ihr braucht.
kit-if = Wenn
kit-pages = Seiten
kit-no_pages = keine
kit-need_nothing = das Gerät eurem Spiel folgt
kit-need_sheets = es Häuser oder den Turm immer wieder verwechselt: Wiese, Kobold-Blatt und Bauplätze
kit-need_cards = eure Karten verloren sind: Hauskarten
kit-need_signs = die Kinder fragen oder zurücknehmen sollen: Bildkarten. Eine irgendwo offen hinlegen, die anderen verdeckt
kit-need_fantasy = sie mit den gedruckten Karten frei bauen: Fantasie-Seiten, zum Aufkleben auf die Rückseite
kit-with_sheets = So geht es mit den Blättern
kit-steps =
    Einseitig auf mattes weißes Papier drucken, A4 oder Letter. Schwarz-Weiß genügt. Alle Seiten mit derselben Einstellung drucken. Nicht glänzend laminieren: Das spiegelt.
    An den gestrichelten Linien schneiden. Der weiße Rand um die schwarzen Quadrate muss bleiben.
    Die Wiese in die Mitte legen. Auf ihr wird gewürfelt. Karten und blaue Steine zeigt man dort der Kamera.
    Das Kobold-Blatt daneben legen. Darauf wächst der blaue Turm.
    Jedes Kind bekommt zwei Tier-Bauplätze, der Reihe nach ab Nummer 1. Gebaut wird auf der Linie. Die Linie liegt quer zur Kamera; das Tier darf zu ihr hin oder von ihr weg zeigen.
    Die Kamera steht an einer Tischseite, 60 bis 85 cm hoch, und schaut schräg nach unten.
    Die Bildkarten (Ja, Nein, Pause ...) legt man auf die Wiese, um der Stimme etwas zu sagen.
kit-default_deck = Die Hauskarten sind unser eigener Entwurf und passen vielleicht nicht zu den Steinen einer echten Schachtel. Dann frei bauen oder dem Gerät die eigene Schachtel zeigen (zwergenstadt teach).
kit-own_deck = Die Hauskarten stammen aus eurer Schachtel-Datei.
kit-no_deck = Eure Schachtel-Datei hat keine Hauskarten. Zum freien Bauen braucht man keine.
