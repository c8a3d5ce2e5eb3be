# The command line. Errors from below it are in error.ftl.

cli-about = Ein Begleiter für das Spiel Die Zwerge-Stadt.
cli-misused = { $problem }. Siehe '{ $command } --help'.
cli-command-demo = ein kurzes aufgezeichnetes Spiel abspielen, ohne Geräte
cli-command-play = ein Spiel am Tisch begleiten
cli-command-serve = die Elternseite starten und von dort spielen
cli-command-pair = die Adresse der Seite und ihren Kopplungscode zeigen
cli-command-record = spielen und das Spiel als Aufnahme speichern
cli-command-replay = eine Aufnahme wie ein echtes Spiel auswerten
cli-command-see = sagen, was auf Bildern zu sehen ist
cli-command-print = die Blätter und Ersatzkarten als PDF schreiben
cli-command-teach = Steine, Würfel und Karten eurer Schachtel lernen
cli-command-voice = die Stimme wählen und anhören
cli-command-doctor = Kamera, Tisch, Licht, Ton, Stimme, Modell und Speicher prüfen
cli-command-bench = Tempo und Speicher neben YOLO11n messen

## Flags of a game

cli-language = der Stimme und der Meldungen; ohne Angabe spricht die Stimme Deutsch
cli-json-events = ein JSON-Objekt je Ereignis
cli-sound-device = ein ALSA-Gerät, wie 'aplay -L' sie nennt
cli-auto = Kinder, Spiel und Kartenseite am Tisch erkennen
cli-players = 2 bis 6 Kinder; 3 bis 6 in Spiel 2
cli-names = im Uhrzeigersinn, das jüngste Kind zuerst
cli-game = 1: alle zusammen (Vorgabe); 2: eines ist der Kobold
cli-side = die Kartenseite (Vorgabe: exact)
cli-kobold = Spiel 2: welches Kind der Kobold ist (Vorgabe: das letzte)
cli-box = eine Schachtel-Datei; sonst die gelernte Schachtel oder die mitgelieferte
cli-no-house-rules = die Zwerge gewinnen erst, wenn alle Steine verbaut sind
cli-too-many-names = das sind { $names } Namen für { $players } Kinder. Lass --players oder einen Namen weg.
cli-auto-conflict = --auto erkennt selbst, was --{ $flag } festlegt. Lass eines von beiden weg.
cli-auto-names = es spielen { $fewest_players } bis { $most_players } Kinder, nicht { $names }. Nenne alle oder keines.

## play, record, replay and demo

cli-camera = Vorgabe: die des Pi, sonst Webcam 0
cli-new = neu beginnen, obwohl ein angefangenes Spiel gespeichert ist
cli-lock-cards = Zurücknehmen und neues Spiel auf den Bildkarten und am Knopf abschalten
cli-mains = die Netzfrequenz der Lampen in Hz
cli-record-out = sie enthält Bilder von allen, die zu sehen sind
cli-record-exists = { $out } gibt es schon. Wähle einen anderen Namen.
cli-record-saved = { $out } gespeichert ({ $megabytes } MB)
cli-replay-recording = oder eine { $suffix }-Datei von 'record', eine { $evidence }-Datei oder ein Ordner mit Testfällen
cli-replay-audio = alles Gesagte in eine Datei schreiben
cli-replay-speak = den Ton abspielen und darum in Echtzeit laufen
cli-replay-annotate = bei jedem Ereignis ein Bild des Gesehenen schreiben
cli-demo-annotate = für die Bilder
cli-demo-audio = das Gesagte in eine Datei schreiben, statt es abzuspielen
cli-demo-silent = ohne Ton und so schnell es geht
cli-demo-pictures = Bilder des Gesehenen liegen in { $annotate }

## Measuring with replay

cli-models = ein Ordner mit anderen Netzen; fehlt dort eines, gilt das mitgelieferte
cli-models-none = --models: In { $folder } liegt kein Netz. Nenne einen Ordner mit einem von { $names }.
cli-replay-from = hier beginnen, wie nach einem Neustart
cli-replay-to = hier aufhören
cli-replay-interval = Sekunden von einem Foto eines Ordners zum nächsten (Vorgabe: nach EXIF, sonst 0,1)
cli-replay-truth = das Spiel an dem messen, was wirklich geschah
cli-replay-report = eine Seite mit Bild und Annahmen zu jedem Ereignis schreiben; sie zeigt alle, die zu sehen sind
cli-replay-evidence = das Gesehene ohne Bilder speichern, um es in Sekunden abzuspielen
cli-replay-learn = was das Spiel über die Schachtel lernt, in diese Schachtel-Datei schreiben
cli-replay-write-expected = für jeden Testfall ohne NAME.expected.json eine erste schreiben
cli-replay-no-time = { $text } ist keine Zeit. Gib Sekunden oder Minuten und Sekunden an, etwa 75 oder 1:15
cli-replay-backwards = --to muss nach dem Anfang liegen. Berichtige --from oder --to.
cli-replay-short-interval = --interval muss mindestens { $least } Sekunden sein. Gib mehr an.
cli-replay-only-for-folders = --{ $flag } gilt für einen Ordner mit Fotos. Nenne einen, oder lass die Option weg.
cli-replay-not-for-evidence = --{ $flag } braucht Bilder, und eine Belegdatei hat keine. Spiele das Video ab, oder lass die Option weg.
cli-replay-not-for-fixtures = --{ $flag } gilt für ein Spiel, nicht für Testfälle. Spiele eine Datei ab, oder lass die Option weg.
cli-replay-evidence-name = { $path } ist kein Name für eine Belegdatei. Gib einen an, der auf { $suffix } endet.
cli-replay-evidence-same = { $path } ist die Datei, die gerade abgespielt wird. Wähle einen anderen Namen.
cli-replay-report-written = Der Bericht ist { $path }
cli-fixture-outcome =
    { $outcome ->
        [right] richtig
        [known_miss] bekannter Fehler ({ $reason })
        [mended] JETZT RICHTIG, also aus known_misses löschen
       *[differs] WEICHT AB
    }
cli-fixture-unequal = erwartet war { $wanted }, gekommen ist { $got }
cli-fixture-not-found = nicht gefunden: { $wanted }
cli-fixture-unanswered = auf den Wurf bei { $t } s kam nicht rechtzeitig eine Ansage
cli-fixture-sum = richtig: { $right }, bekannte Fehler: { $known_miss }, abweichend: { $differs }, kein Fehler mehr: { $mended }
cli-fixture-no-case = { $path } gehört zu keinem Bild, keinem Video und keiner Aufnahme. Lege eine Datei dieses Namens dazu, oder lösche sie.
cli-fixture-no-expectation = { $path } wird ausgelassen, denn dazu wird nichts erwartet. --write-expected schreibt eine erste Datei.
cli-fixture-expects-nothing = { $path } nennt nichts zum Prüfen. Ergänze events für ein Spiel, oder stones, dice, cards, tower oder verdicts für ein Bild.
cli-fixture-failed = { $path } ließ sich nicht prüfen. Repariere oder entferne die Datei.
cli-fixture-none-new = in { $path } fehlt keine expected.json, und keine wird überschrieben. Lösche eine, um sie neu zu schreiben.
cli-fixture-written = { $path } ist geschrieben. Darin steht das Gesehene: Berichtige es von Hand.

## serve, pair and doctor

cli-serve-host = Vorgabe: jedes Netz dieses Computers
cli-serve-port = Vorgabe: { $usual_port }
cli-serve-power-off = das System verweigert das Ausschalten. Führe die Installation noch einmal aus, oder 'sudo poweroff'.
cli-pair-port = Vorgabe: wo die Seite zuletzt lief
cli-pair-reset = alle gekoppelten Telefone entfernen und einen neuen Code erzeugen
cli-no-port = { $text } ist kein Port. Gib eine Zahl bis 65535 an
cli-pair-open = Öffne die Elternseite auf einem Telefon im selben Netz:
cli-pair-code = Kopplungscode: { $first } { $second }
cli-pair-scan = Oder scanne das:
cli-doctor-json = ein JSON-Objekt je Befund

## print

cli-print-out = die Datei, die entsteht
cli-print-language = der gedruckten Wörter (Vorgabe: Deutsch)
cli-print-own-deck = neue Karten für die Steine der Schachtel entwerfen
cli-print-name = { $out } ist kein Name für ein PDF. Gib einen an, der auf .pdf endet, etwa kit.pdf.
cli-print-no-stones = --own-deck muss deine Steine kennen, und die Schachtel nennt keine. Führe erst 'zwergenstadt teach' aus.
cli-print-done = { $out } ist geschrieben. Ein Spiel braucht nichts davon; die erste Seite sagt, welche Seiten wobei helfen.
cli-print-no-deck = Die Schachtel nennt weder Karten noch Steine, also fehlen die Hauskarten. Zum freien Bauen braucht man keine.
cli-print-default-deck = Die Hauskarten sind unser eigener Entwurf und passen vielleicht nicht zu den Steinen einer echten Schachtel.
cli-print-kept = Die Schachtel mit ihren bisherigen Karten ({ $count }) liegt jetzt in { $copy }.
cli-print-designed = { $count } Karten entworfen, die { $used } deiner Steine brauchen, und in { $path } gespeichert.

## bench

cli-bench-recording = ein Video oder Ordner (Vorgabe: die Vorführung)
cli-bench-threads = für Zwergenstadt und das Vergleichsmodell
cli-bench-games = so viele nacheinander, um den Speicher zu beobachten
cli-bench-peer = YOLO11n als ONNX; wird erzeugt, wenn es fehlt
cli-bench-counts = --threads und --games müssen mindestens 1 sein.
cli-bench-heading = Vergleich: YOLO11n, ONNX, 640 px, Threads: { $threads }: { $ms } ms. Sieger: { $winner }
cli-bench-memory = Speicher nach jedem Spiel, MB: { $each }; höchstens { $peak }
cli-bench-first-prompt = erste Ansage nach { $first_prompt } s
cli-bench-idle = ein Bild ohne Bewegung
cli-bench-roll = 0,5 s bis zum Wurf
cli-bench-house = 0,5 s bis zum Stein
cli-bench-frame = ganzes Spiel, je Bild
cli-bench-slowest = das langsamste Bild
cli-bench-columns = Anzahl ms Vielf. 95% Budget
cli-bench-no-peer = unter { $path } liegt kein Vergleichsmodell. Führe dort, wo das Extra 'train' installiert ist, 'python -m companion.lab.training.peer peer.onnx' aus, und gib diese Datei mit --peer an.

## see

cli-see-json = ein JSON-Objekt je Bild
cli-see-cards = welche Karte zu welchem Bauplatz gehört
cli-see-annotate = Bilder schreiben, die das Gesehene zeigen
cli-see-as-in-a-game = nur Steine und Würfel, so wie ein Spiel sie liest
cli-see-bad-cards = --cards: '{ $entry }' geht nicht. Nenne jeden Bauplatz, 1 bis { $plot_count }, einmal, wie in 1=c2,2=c7.
cli-see-no-card = --cards: Die Schachtel hat keine Karte '{ $card_id }'. Ihre Karten sind: { $known }.
cli-see-none = keine
cli-see-stones = Steine: { $stones }
cli-see-count = { $count } × { $colour }
cli-see-dice = Würfel: { $dice }
cli-see-plot = Bauplatz { $plot }: { $verdict }, { $count } verbaut
cli-see-stray = { $shape } in { $colour } gehört dort nicht hin
cli-see-missing = es fehlt: { $shapes }
cli-see-tower = Turm: { $height }
cli-see-shown = Karten: { $cards }
cli-see-or = oder
cli-see-unknown = unbekannt

## voice

cli-voice-list = die Stimmen und die Tonausgänge zeigen (Vorgabe)
cli-voice-fetch = eine Piper-Stimme von huggingface.co laden und benutzen
cli-voice-name = etwa de_DE-thorsten-medium
cli-voice-yes = der Lizenz der Stimme ohne Nachfrage zustimmen
cli-voice-take = eine Piper-Stimme aus einem Ordner kopieren und benutzen
cli-voice-path = die .onnx-Datei oder ihr Ordner
cli-voice-use = eine schon geladene oder kopierte Stimme benutzen, oder pico
cli-voice-espeak = espeak benutzen, die einfachste Stimme
cli-voice-languages = Vorgabe: alle
cli-voice-say = einen Probesatz sprechen
cli-voice-text = Vorgabe: ein Gruß
cli-voice-device = ein Tonausgang aus der Liste
cli-voice-volume = von 0 bis 1
cli-voice-audio = stattdessen in diese Datei schreiben
cli-voice-installed = Installiert ('zwergenstadt voice use NAME')
cli-voice-suggested = Vorschläge ('zwergenstadt voice fetch NAME')
cli-voice-outputs = Tonausgänge ('zwergenstadt voice say --device ID')
cli-voice-no-outputs = keine gefunden
cli-voice-declined = es wurde nichts geladen. Um der Lizenz zuzustimmen, antworte mit j, oder gib --yes an.
cli-voice-downloading = Lade { $name } ...
cli-voice-unknown = eine Stimme { $name } ist nicht installiert. 'zwergenstadt voice' nennt alle.
cli-voice-try = Zum Anhören: zwergenstadt voice say --language { $language }
cli-voice-wrote = { $audio } ist geschrieben, gesprochen von { $chosen }.
cli-voice-said = Das war { $chosen }.
cli-voice-setup = für jede Sprache ohne gewählte Stimme die beste holen
cli-voice-prepare = die üblichen Sätze jetzt erzeugen, damit ein erstes Spiel nicht auf sie warten muss
cli-voice-preparing = { $count } Sätze werden mit { $voice } erzeugt.
cli-voice-unprepared = { $count } Sätze ließen sich nicht speichern. Prüfe, ob { $folder } beschreibbar ist und 700 MB frei hat, und versuche 'zwergenstadt voice say'.
cli-voice-speaks = { $language } spricht { $voice }.
cli-voice-offer = { $voice }, { $megabytes } MB. { $licence }
cli-voice-agree = Diese Stimme unter dieser Lizenz laden? [j/N]
cli-voice-broken = die Stimme { $chosen } geht nicht, darum spricht im Spiel { $other }. 'zwergenstadt doctor' nennt die Abhilfe.

## doctor

cli-doctor-language = der Befunde; Vorgabe: die des Terminals

## Events, keys and values of --json, for people. $spaced is $name with spaces for underscores.

cli-word =
    { $name ->
        [say] Ansage
        [sound] Klang
        [setup_found] Spiel erkannt
        [card] Karte
        [card_too_early] Karte zu früh
        [card_missing] Karte fehlt
        [deal_revised] Karten neu verteilt
        [roll] Wurf
        [extra_throw] Wurf zu viel
        [passed_over] übergangen
        [other_dice_needed] andere Würfel nötig
        [symbol] Symbol
        [no_symbol] kein Symbol
        [lucky] Glück gehabt
        [tower] Turm
        [stone_built] Stein gebaut
        [gift_too_early] zu früh geschenkt
        [slip] Versehen
        [slip_mended] Versehen behoben
        [house_complete] Haus fertig
        [house_toppled] Haus umgeworfen
        [house_fell] Haus eingestürzt
        [corrected] berichtigt
        [seat_changed] Runde geändert
        [pause_changed] Pause geändert
        [game_over] Spielende
        [new_game] neues Spiel
        [player] Kind
        [players] Kinder
        [next_player] nächstes Kind
        [game] Spiel
        [side] Seite
        [plot] Bauplatz
        [plots] Bauplätze
        [dice] Würfel
        [amended] berichtigt
        [kobold_die] Koboldwürfel
        [height] Höhe
        [colour] Farbe
        [shape] Form
        [gift] geschenkt
        [waiting] wartet
        [reason] Grund
        [owner] gehört Kind
        [present] dabei
        [paused] Pause
        [winner] Sieger
        [at] bei
        [notice] Hinweis
        [what] was
        [table_tidied] Tisch aufgeräumt
        [sign] Bildkarte
        [meadow] Wiese
        [too_dark] zu dunkel
        [clipped] überbelichtet
        [few_pixels] zu wenige Pixel
        [reflection] Spiegelung
        [tower_outside] Turm außerhalb
        [too_steep] zu steil
        [too_flat] zu flach
        [too_far] zu weit weg
        [too_many] zu viele
        [exact] genau
        [free] frei
        [dwarves] Zwerge
        [red] Rot
        [orange] Orange
        [yellow] Gelb
        [purple] Lila
        [blue] Blau
        [white] Weiß
        [unsure] unklar
        [empty] leer
        [unfinished] unfertig
        [wrong] passt nicht
        [complete] fertig
        [other] andere Farbe
        [kobold] { -kobold }
        [cube] { -cube }
        [brick] { -brick }
        [triangle] { -triangle }
        [cylinder] { -cylinder }
        [half_round] { -half_round }
        [arch] { -arch }
       *[unknown] { $spaced }
    }
cli-guidance = wie viel die Stimme sagt (Vorgabe: lesson)
