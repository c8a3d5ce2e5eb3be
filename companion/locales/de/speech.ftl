# What the device says to a parent, and what it writes of its voices. What it says in a game is in voice.ftl.

## Spoken

speech-greeting = Hallo, wir bauen eine Stadt!
speech-open-address = Hallo! Bitte öffne diese Adresse am Telefon.
speech-join = Für die Großen: Spielen könnt ihr ohne Telefon. Für die Einstellungen verbindet euch mit dem Netz { $name }. Das Passwort ist:
speech-joined = Dann öffnet sich die Seite von selbst. Wenn nicht, öffnet diese Adresse.
speech-dash = Strich
speech-aim-welcome = Für die Großen: Ich helfe euch, die Kamera auszurichten. Verteilt alle Steine in der Mitte des Tisches.
speech-aimed = Jetzt sehe ich den Tisch gut. Lasst die Kamera genau so stehen.
speech-cards-offer = Wenn ihr mögt, schaue ich mir jetzt die Karten an. Legt alle nebeneinander, mit etwas Abstand und den Bauplänen nach oben. Oder fangt einfach an zu spielen.
speech-cards-turn = Ich sehe die bunten Bilder. Dreht die Karten bitte um.
speech-cards-kept =
    { $count ->
        [one] Eine Karte kenne ich jetzt.
       *[other] Ich kenne jetzt { $count } Karten.
    } { $rest ->
        [0] Nehmt sie wieder vom Tisch, dann geht es los!
       *[other] Den Rest lerne ich beim Spielen. Nehmt alle wieder vom Tisch, dann geht es los!
    }
speech-dot = Punkt
speech-colon = Doppelpunkt
speech-code = Der Code ist:
speech-again = Noch einmal:

## Written

# What we know of a suggested voice's licence, beyond its model card.
speech-licence =
    { $voice ->
        [de_DE-thorsten-medium] Ihre Aufnahmen stehen unter CC0, aber sie wurde aus der Stimme lessac weitertrainiert, deren Daten nur für die Forschung frei sind.
        [en_US-ljspeech-medium] Sie wurde von Grund auf mit gemeinfreien Aufnahmen trainiert.
       *[other] { "" }
    }
speech-fetching = Ich hole einmalig die Stimme { $voice } ({ $megabytes } MB). { speech-licence }
speech-fetched = Die Stimme { $voice } ist da.
speech-not-fetched = { $problem } So lange spricht { $voice }.
