# Each error is one line: the cause, then the cure. It follows "zwergenstadt: ", and the page gives it a capital.

# The system's reason. $code is the name of its errno, and $text its English wording.
error-system =
    { $code ->
        [ENOENT] Datei oder Ordner nicht gefunden
        [EACCES] keine Berechtigung
        [EPERM] nicht erlaubt
        [ENOSPC] kein Platz mehr auf dem Speicher
        [EDQUOT] kein Platz mehr auf dem Speicher
        [EROFS] der Speicher ist schreibgeschützt
        [EIO] Lese- oder Schreibfehler
        [EISDIR] das ist ein Ordner
        [ENOTDIR] das ist kein Ordner
        [EEXIST] die Datei gibt es schon
        [ENAMETOOLONG] der Name ist zu lang
        [EFBIG] die Datei ist zu groß
        [EADDRINUSE] die Adresse ist schon belegt
        [EADDRNOTAVAIL] die Adresse gehört nicht zu diesem Computer
       *[other] { $text }
    }
error-language = die Sprache { $language } gibt es hier nicht. Wähle aus: { $known }.
error-at = { $place }: { $problem }
error-the-photo = das Foto
error-the-picture = das Bild
error-the-file = die Datei

## The game and its settings

error-game = Spiel { $game } auf der Seite '{ $side }' gibt es nicht. Wähle 1 oder 2, und exact oder free.
error-players = Spiel { $game } ist für { $fewest } bis { $most_players } Kinder, nicht für { $players }.
error-no-kobold = in Spiel 1 ist kein Kind der { -kobold }. Wähle Spiel 2, oder nenne keinen { -kobold }.
error-kobold = der { -kobold } muss eines der Kinder sein, 1 bis { $players }, nicht { $kobold }.
error-name = den Namen { $name } kann ich nicht sprechen. Schreibe eine Zeile mit höchstens { $longest_name } Buchstaben.
error-volume = die Lautstärke { $volume } gibt es nicht. Wähle eine von 0 bis 1.
error-mains = ein Stromnetz mit { $mains_hz } Hz kenne ich nicht. Wähle 50 oder 60.
error-settings-newer = { $path } stammt von einer neueren Version. Aktualisiere Zwergenstadt, oder wähle die Einstellungen neu; die Datei bleibt erhalten.
error-settings-unreadable = kann { $path } nicht lesen: { $cause }. Prüfe, wem die Datei gehört.
error-settings-damaged = { $path } ist beschädigt. Wähle die Einstellungen auf der Seite neu; die Datei bleibt erhalten.
error-no-deck = die Schachtel hat zu wenige Bausteine für Hauskarten. Zeige dem Gerät deine Steine.
error-model-missing = das Modell { $name } fehlt. Installiere Zwergenstadt neu.
error-model-damaged = { $path } ist beschädigt oder kein ONNX-Modell. Installiere oder erzeuge es neu.

## Stored files

error-write = kann { $path } nicht schreiben: { $cause }. Schaffe Platz, oder wähle einen anderen Ort.
error-pairing-unreadable = kann { $path } nicht lesen: { $cause }. Starte den Befehl als Besitzer der Datei oder mit sudo.
error-data-folder = kann den Datenordner { $folder } nicht benutzen: { $cause }. Prüfe, wem er gehört.
error-journal-large = { $path } ist zu groß für einen Spielstand. Verschiebe die Datei, oder beginne ein neues Spiel.
error-journal-unreadable = kann { $path } nicht lesen: { $cause }. Prüfe, wem die Datei gehört, oder beginne ein neues Spiel.
error-journal-newer = { $path } stammt von einer neueren Version. Aktualisiere Zwergenstadt, um es weiterzuspielen; die Datei bleibt erhalten.
error-journal-foreign = { $path } ist kein Spielstand. Beginne ein neues Spiel; die Datei bleibt erhalten.
error-journal-damaged = { $path } ist beschädigt; das Spiel geht ab der letzten heilen Zeile weiter. Eine Kopie liegt in { $copy }.
error-journal-write = kann das Spiel nicht in { $path } speichern: { $cause }. Es geht weiter; schaffe Platz.
error-recording-no-picture = es gibt noch kein Bild zum Speichern. Prüfe die Kamera.
error-recording-damaged = { $path } ist abgeschnitten oder keine Aufnahme. Kopiere die Datei noch einmal, oder nimm neu auf.
error-recording-large = { $path } enthält mehr als { $gigabytes } GB. Nimm ein kürzeres Spiel auf.
error-recording-full = die Aufnahme endet hier, denn sie hat { $gigabytes } GB erreicht oder der Speicher ist fast voll. Alles davor ist gesichert.
error-recording-newer = { $path } stammt von einer neueren Version. Aktualisiere Zwergenstadt, um sie abzuspielen.
error-recording-unreadable = kann { $path } nicht lesen: { $cause }. Prüfe den Pfad.
error-evidence-damaged = { $path } ist abgeschnitten, beschädigt oder keine Belegdatei. Kopiere sie noch einmal, oder erzeuge sie mit 'replay --evidence'.
error-evidence-large = { $path } ist zu groß für eine Belegdatei. Speichere mit --from und --to einen kürzeren Abschnitt.
error-stretch-empty = die Aufnahme hat in diesem Abschnitt kein Bild. Prüfe ihre Länge, und --from und --to.
error-truth-large = { $path } ist größer als { $megabytes } MB. Prüfe, ob es die richtige Datei ist.
error-truth-json = { $path } ist abgeschnitten oder kein JSON-Objekt. Prüfe Klammern und Kommas.
error-truth-value = { $path }: { $place } fehlt oder ist falsch (Listen zählen ab 0). Berichtige es wie in docs/measuring.md.
error-delete = kann { $filename } nicht löschen: { $cause }. Prüfe, wem die Datei gehört.
error-keep-copy = kann keine Kopie von { $path } anlegen: { $cause }. Verschiebe die Datei.

## Cameras

error-camera-unnamed = es ist keine Kamera genannt. Wähle auto, pi, die Nummer einer Webcam, ein Video oder einen Ordner mit Bildern.
error-no-camera = keine Kamera gefunden. Schließe eine Pi-Kamera oder eine Webcam an, oder nenne mit --camera eine Aufnahme.
error-camera-hung = die Kamera antwortet nicht. Prüfe ihr Kabel, und starte den Computer neu, wenn das nicht hilft.
error-camera-failed = die Kamera ist ausgefallen ({ $cause }). Prüfe ihr Kabel.
error-no-pi-camera = keine Pi-Kamera gefunden. Schalte den Pi aus, und prüfe beide Enden des Kamerakabels.
error-pi-camera-busy = die Pi-Kamera ist belegt oder abgesteckt. Beende, was sie benutzt, etwa den Dienst zwergenstadt.
error-no-picamera2 = picamera2 ist nicht installiert. Führe 'sudo apt install python3-picamera2' aus, und lege die virtuelle Umgebung mit --system-site-packages an.
error-picamera2-numpy = picamera2 läuft nicht mit diesem numpy. Führe aus: pip install 'numpy<2' 'opencv-python-headless<4.12'.
error-no-webcam = Webcam { $number } fehlt oder ist belegt. Stecke sie an, schließe Programme, die sie benutzen, oder wähle mit --camera eine andere.
error-webcam-silent = die Webcam liefert keine Bilder. Prüfe ihr Kabel, und schließe andere Programme, die sie benutzen.
error-camera-profiles = { $path } hat nicht das Format 1. Installiere Zwergenstadt neu.

## Pictures

error-picture-is-folder = { $path } ist ein Ordner, kein Bild. Nenne die Bilder darin.
error-picture-missing = { $path } gibt es nicht. Prüfe den Namen.
error-read = kann { $path } nicht lesen: { $cause }. Prüfe den Namen und die Zugriffsrechte.
error-picture-suffix = kann { $path } nicht schreiben: unbekannte Bildart. Lass den Namen auf .jpg oder .png enden.
error-picture-format = kann { $path } nicht schreiben: Das Bild passt nicht in dieses Format. Lass den Namen auf .png enden.
error-picture-empty = { $name } ist leer. Kopiere das Bild noch einmal.
error-picture-large = { $name } hat mehr als { $max_megapixels } Megapixel. Verkleinere es.
error-picture-memory = { $name } passt nicht in den Arbeitsspeicher. Verkleinere es.

## Videos and folders of frames

error-video-empty = { $path } ist leer. Kopiere die Aufnahme noch einmal.
error-video-is-picture = { $path } ist ein einzelnes Bild, keine Aufnahme. Nenne seinen Ordner, oder nimm 'zwergenstadt see'.
error-video-damaged = { $path } ist abgeschnitten oder beschädigt; gelesen wurde bis { $seconds } s. Kopiere die Datei noch einmal.
error-video-cut-off = { $path } ist abgeschnitten, und nichts davon ist lesbar. Kopiere die Aufnahme noch einmal.
error-video-unreadable = { $path } ist kein lesbares Video. Nimm ein MP4 (H.264) oder einen Ordner mit Bildern.
error-folder-unreadable = kann { $filename } nicht lesen: { $cause }. Prüfe die Zugriffsrechte.
error-folder-empty = { $folder } enthält keine Bilder. Nenne einen Ordner mit JPEG- oder PNG-Bildern oder ein Video.
error-folder-frames = { $count } von { $all } Bildern waren nicht lesbar: { $first }
error-index = { $index } { $cause }. Berichtige oder lösche die Datei; ohne sie laufen zehn Bilder pro Sekunde.
error-index-time = braucht eine Zeit von { $earliest } bis { $latest } Sekunden als { $what }
error-index-json = ist kein gültiges JSON ({ $error })
error-index-format = enthält nicht "format": 1, das einzige Format, das diese Version liest
error-index-frames = hat keine Liste "frames"
error-index-file = braucht für Bild { $number } als "file" eine Datei in diesem Ordner
error-index-time-of = "t" von Bild { $number }

## Sound and voices

error-no-player = kein Ton: { $program } fehlt. Führe 'sudo apt install alsa-utils' aus.
error-no-output = kein Ton: Der Tonausgang fehlt, ist belegt oder hängt. Stecke einen Lautsprecher an, oder wähle einen Ausgang, den 'zwergenstadt voice' nennt.
error-no-speech = die Sprachausgabe geht nicht. Installiere espeak-ng ('sudo apt install espeak-ng').
error-voice-unreadable = kann die Stimme { $model } nicht lesen: { $cause }. Siehe 'zwergenstadt voice'.
error-no-piper = Piper ist nicht installiert. Führe in der Umgebung von Zwergenstadt 'pip install piper-tts' aus.
error-voice-name = { $voice } ist kein Name einer Piper-Stimme in unseren Sprachen. Versuche de_DE-thorsten-medium.
error-voice-large = { $file } von { $hub } ist zu groß für eine Stimme. Wähle eine andere.
error-voice-refused = { $hub } gibt die Stimme { $voice } nicht heraus (HTTP { $code }). Prüfe den Namen, oder versuche es später.
error-voice-download = das Herunterladen von { $hub } ist gescheitert. Prüfe die Internetverbindung, oder nimm die Stimme aus einem Ordner.
error-voice-settings-missing = kann { $settings } nicht lesen: { $cause }. Lege die Datei neben die .onnx-Datei.
error-voice-settings = { $name } ist nicht die Einstellungsdatei einer Piper-Stimme. Lade sie noch einmal herunter.
error-voice-missing = unter { $path } liegt keine Stimme. Nenne die .onnx-Datei einer Piper-Stimme oder ihren Ordner.
error-voice-several = { $path } enthält { $count } Stimmen. Nenne eine .onnx-Datei.
error-voice-store = kann die Stimme nicht in { $folder } speichern: { $cause }. Prüfe den freien Platz und die Zugriffsrechte.
error-voice-damaged = { $name } ist beschädigt oder keine Piper-Stimme. Lade sie noch einmal herunter.

## The box file

error-photo-small = { $name } ist zu klein oder zu schmal für eine Karte. Nimm ein Bild, das nur die ganze Karte zeigt.
error-photo-missing = das Bild { $path } gibt es nicht. Kopiere die Fotos mit der Schachtel-Datei, oder entferne diesen Schlüssel.
error-photo-damaged = das Bild ist beschädigt. Sichere die Schachtel noch einmal, oder entferne diesen Schlüssel.
error-box-unreadable = kann die Schachtel-Datei { $path } nicht lesen: { $cause }. Prüfe ihren Namen und Ort.
error-box-for = die Schachtel für { $path }
error-box-limit = { $plain } MB ({ $photos } MB mit Fotos)
error-box-large = { $source } ist größer als { $limit }; so groß ist keine Schachtel. Wähle die Schachtel-Datei.
error-box-empty = { $source } ist leer. Hole eine Kopie zurück, oder zeige dem Gerät die Schachtel neu.
error-box-many-values = { $source } enthält mehr Werte als jede Schachtel. Wähle die Schachtel-Datei.
error-box-nested = { $source } hat für eine Schachtel zu viele Klammern in Klammern. Wähle die Schachtel-Datei.
error-box-comma = { $source }, Zeile { $line }: Ein Komma in dieser Liste könnte ein Dezimalkomma sein. Schreibe 0.5 statt 0,5.
error-box-cut-off = { $source } endet zu früh. Sichere oder kopiere die Schachtel noch einmal, oder ergänze die schließenden Klammern.
error-box-broken = { $source } ist keine Schachtel-Datei, oder ist in Zeile { $line }, Spalte { $column } kaputt. Wähle eine Datei, die Zwergenstadt gesichert hat, oder prüfe dort Kommas, Anführungszeichen und Klammern.
error-box-format = Dieses Programm liest nur die Formate 1 und { $newest }. Aktualisiere Zwergenstadt.
error-box-found = Hier steht { $found }. Schreibe { $wanted }.
error-box-a-list = eine Liste
error-box-nothing = nichts
error-box-word =
    { $word ->
        [cards] Karten („cards“)
        [id] Kennung („id“)
        [stones] Steine („stones“)
        [shape] Form („shape“)
        [w] Breite („w“)
        [h] Höhe („h“)
        [look] Aussehen („look“)
        [photo] Foto („photo“)
        [inventory] Bestand („inventory“)
        [palette] Farben („palette“)
        [colour] Farbe („colour“)
        [count] Anzahl („count“)
        [cube_mm] Klotzkante („cube_mm“)
        [looks] Gezeigte Seiten („looks“)
        [learned] Gelerntes („learned“)
        [games] Spiele („games“)
        [counts] Anzahlen („counts“)
        [top] Seite („top“)
        [features] Merkmale („features“)
        [blue_stones] Blaue Steine („blue_stones“)
        [colour_dice] Farbwürfel („colour_dice“)
        [cube] { -cube } („cube“)
        [brick] { -brick } („brick“)
        [triangle] { -triangle } („triangle“)
        [cylinder] { -cylinder } („cylinder“)
        [half_round] { -half_round } („half_round“)
        [arch] { -arch } („arch“)
        [red] Rot („red“)
        [orange] Orange („orange“)
        [yellow] Gelb („yellow“)
        [purple] Lila („purple“)
        [blue] Blau („blue“)
        [white] Weiß („white“)
        [other] andere Farbe („other“)
        [true] ein Ja („true“)
        [false] ein Nein („false“)
       *[as-written] „{ $word }“
    }
error-box-repeated = { $name } kommt { $count }-mal vor. Behalte eines, und benenne die übrigen um oder entferne sie.
error-box-the-id = Die Kennung { $id }
error-box-the-key = Der Schlüssel { $key }
error-box-many-keys = Hier stehen mehr als { $most } Schlüssel. Entferne die, die nicht in eine Schachtel-Datei gehören.
error-box-unknown-key = Den Schlüssel { $key } gibt es nicht. Schreibe { $meant }.
error-box-missing-key = { $key } fehlt. Ergänze es.
error-box-missing-format = 'format' fehlt. Ergänze "format": 1, wenn das eine Schachtel ist.
error-box-many-entries = Hier stehen { $count } Einträge. Behalte höchstens { $most }.
error-box-no-stones = Sie hat keine Steine. Ergänze ihre Steine, oder entferne die Karte.
error-box-overlap = Die Steine { $first } und { $second } überdecken sich. Prüfe ihre Werte x, y, w und h.
error-box-photo-outside = Das Bild { $photo } steckt nicht in der Datei. Nimm eine Datei, die die Seite oder `zwergenstadt teach export` gesichert hat: Sie enthält ihre Fotos.
error-box-photo-unreadable = Kann { $photo } nicht lesen ({ $cause }). Prüfe den Namen und die Zugriffsrechte.
error-box-channels = Hier stehen { $count } Zahlen. Schreibe drei: Rot, Grün und Blau.

## What to write in place of a wrong value

error-box-want-keys = {"{...}"} mit { $keys }
error-box-want-list = eine Liste in [ ]
error-box-want-range = eine Zahl von { $least } bis { $most }
error-box-want-number = die Zahl { $number }
error-box-want-whole = eine ganze Zahl
error-box-want-name = einen Namen mit 1 bis { $longest } Zeichen
error-box-want-choice = eines von { $choices }
error-box-want-path = den Pfad eines Bildes, vom Ordner der Schachtel-Datei aus

## A place in the box file

error-box-card = Karte { $number }
error-box-stone = Stein { $number }
error-box-stock = Bestandseintrag { $number }
error-box-paint = Farbeintrag { $number }
error-box-look = Aussehen { $number }
error-box-look-number = Wert { $number } des Aussehens
error-box-feature = Merkmal { $number }
error-box-channel = RGB-Wert { $number }

## What a file is, in place of a picture or a recording

error-picture-foreign = { $name } ist kein Bild. Nimm eine JPEG-, HEIC-, PNG- oder WebP-Datei.
error-picture-damaged = { $name } ist abgeschnitten oder beschädigt. Kopiere das Bild noch einmal.
error-source-no-file = { $path } ist keine Datei. Nenne ein Video oder einen Ordner mit Bildern.
error-source-missing = { $path } gibt es nicht. Nenne ein Video oder einen Ordner mit Bildern.
error-source-unreadable = { $path } ist nicht lesbar ({ $cause }). Nenne ein Video oder einen Ordner mit Bildern.

## The server

error-port-taken = { $host }, Port { $port }, geht nicht: { $cause }. Vielleicht läuft Zwergenstadt schon; sonst wähle einen anderen --port.
error-port-low = { $host }, Port { $port }, geht nicht: { $cause }. Wähle einen --port über 1023.
error-host = { $host }, Port { $port }, geht nicht: { $cause }. Gib mit --host eine Adresse dieses Computers an.

## Updates

error-update-foreign = das ist keine neue Version von Zwergenstadt, oder die Datei ist abgeschnitten. Lade die Datei mit der Endung .whl noch einmal herunter.
error-update-needs = diese Version braucht { $library }, und das fehlt dem Gerät. Sichere die Schachtel, und beschreibe die Speicherkarte neu.
error-update-broken = diese Version läuft auf dem Gerät nicht, darum bleibt alles, wie es war. Lade sie noch einmal herunter, oder warte auf die nächste.
