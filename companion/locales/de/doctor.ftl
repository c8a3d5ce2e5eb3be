# What `zwergenstadt doctor` finds.

## Camera, table and model

doctor-service = Der Dienst zwergenstadt läuft und belegt die Kamera. Nimm die Aufbauhilfe auf seiner Seite, oder führe aus: sudo systemctl stop zwergenstadt; zwergenstadt doctor; sudo systemctl start zwergenstadt
doctor-no-picture = Es gibt kein Bild zum Ansehen.
doctor-camera = Ihre Bilder haben { $width } x { $height } Pixel.
doctor-no-model = Ohne das Modell lassen sich die Steine nicht suchen.
doctor-no-sheets = Es sind keine im Bild. Sie sind nur eine Hilfe für schwierige Fälle.
doctor-model-damaged = Ein Modell ist beschädigt ({ $kind }). Installiere Zwergenstadt neu.
doctor-model = Die Netze für Steine, Würfel, Hausfronten und Menschen laufen.
doctor-camera-silent = Die Kamera liefert kein Bild. Prüfe ihr Kabel, wenn der Strom aus ist.

## Storage

doctor-storage = { $folder } ist beschreibbar und hat { $free } MB frei.
doctor-storage-full = In { $folder } sind nur { $free } MB frei. Lösche Aufnahmen oder Stimmen, oder nimm eine größere Speicherkarte.
doctor-storage-unwritable = Kann nicht in { $folder } schreiben: { $cause }. Prüfe die Speicherkarte, oder setze ZWERGENSTADT_HOME auf einen anderen Ordner.

## Sound and voice

doctor-muted = Die Lautstärke steht auf null. Drehe sie auf der Elternseite auf.
doctor-phone = Ein Telefon ist der Lautsprecher. Lass die Seite dort offen, und prüfe den Ton dort.
doctor-default-output = Standardausgang
doctor-output-gone = { $name } ist weg. Stecke ihn an, oder wähle auf der Elternseite einen anderen Ausgang.
doctor-sound = Auf { $name } lief ein Klang. Wenn du keinen gehört hast, wähle auf der Seite einen anderen Ausgang.
doctor-speaks = { $voice } spricht.
doctor-espeak-silent = espeak spricht nicht. Führe 'sudo apt install espeak-ng' aus.
doctor-pico-silent = Pico spricht nicht. Führe 'sudo apt reinstall libttspico-utils libttspico-data' aus.
doctor-piper-silent = { $voice } spricht nicht. Führe 'zwergenstadt voice fetch { $voice }' aus.
doctor-gentler = Eine sanftere Stimme holt: zwergenstadt voice fetch { $voice }
doctor-harsh = espeak klingt blechern. Ohne Herunterladen einer Stimme hilft das Paket libttspico-utils.

## The report

doctor-foreign = { $path } gehört jemand anderem. Übergib es dem Benutzer, der spielt; auf einem Pi führe 'sudo ./install.sh' noch einmal aus.
doctor-to-mend = Zu beheben: { $checks }.
doctor-ready = Alles ist bereit für ein Spiel.
doctor-status-ok = gut
doctor-status-note = Hinweis
doctor-status-failed = FEHLER
doctor-status-skipped = entfällt
doctor-check-camera = Kamera
doctor-check-sound = Ton
doctor-check-voice = Stimme
doctor-check-model = Modell
doctor-check-table = Tisch
doctor-check-sheets = Blätter
doctor-check-light = Licht
doctor-check-storage = Speicher
doctor-check-button = Knopf
