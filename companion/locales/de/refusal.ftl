# Why the device turns a request of the page down, and what to do about it.

refusal-foreign_host = Unter diesem Namen antwortet die Seite nicht. Bitte die IP-Adresse oder den .local-Namen verwenden.
refusal-cross_site = Diese Anfrage kam nicht von der Zwergenstadt-Seite. Bitte die Seite direkt öffnen.
refusal-unpaired = Dieses Telefon ist nicht gekoppelt. Bitte den Code eingeben.
refusal-wrong_code = Der Code stimmt nicht. Bitte die sechs Ziffern prüfen.
refusal-too_many_guesses = Zu viele Versuche. Bitte in { $minutes } Min. noch einmal.
refusal-too_large = Das ist größer als { $limit }. Bitte etwas Kleineres wählen.
refusal-malformed = Die Anfrage ist fehlerhaft ({ $detail }). Bitte die Seite neu laden.
refusal-gone = Das gibt es nicht mehr. Bitte die Seite neu laden.
refusal-busy = Das Gerät ist gerade beschäftigt. Bitte gleich noch einmal.
refusal-no_game = Es läuft kein Spiel. Bitte eines beginnen.
refusal-no_picture = Die Kamera liefert kein Bild. Bitte ihr Kabel prüfen.
refusal-outdated = Inzwischen wurde neu gewürfelt. Bitte die Würfel noch einmal ansehen.
refusal-no_effect = Das ändert nichts oder passt gerade nicht ins Spiel. Bitte den Spielstand ansehen.
refusal-no_output = Diesen Tonausgang gibt es nicht. Bitte den Lautsprecher anstecken und die Seite neu laden.
refusal-shelf_full = Es sind schon { $count } Aufnahmen gespeichert. Bitte unter „Mehr“ eine löschen.
refusal-no_service = Ausschalten geht nur, wenn Zwergenstadt als Dienst läuft. Bitte das Programm mit Strg+C beenden.
refusal-box_changed = Die Schachtel wurde inzwischen geändert. Bitte diesen Schritt wiederholen.
refusal-no_house = So steht kein Haus. Die Steine dürfen sich nicht überdecken, und mindestens einer muss da sein.
refusal-no_deck = Aus diesen Steinen entsteht keine Karte. Bitte zuerst alle Steine zeigen.
refusal-moved_on = Die Kinder haben gerade weitergespielt. Sieh nach, was jetzt zurückgenommen wird.
refusal-same_name = Zwei Kinder heißen { $name }, und die Stimme könnte sie nicht unterscheiden. Gib einem einen Spitznamen.
refusal-floating = Ein Stein schwebt in der Luft. Schiebe ihn nach unten, oder setze einen darunter.
refusal-no_blue = Der Kobold braucht für seinen Turm mindestens einen blauen Stein. Trage ein, wie viele es gibt.
refusal-no_stones = Die Zwerge brauchen mindestens einen Baustein. Trage ein, wie viele es gibt.
refusal-no_keeper = Diese Kopie verwaltet das WLAN nicht. Nimm die Einstellungen des Computers.
refusal-wifi_name = Das ist kein WLAN-Name. Gib ihn so ein, wie der Router ihn zeigt, mit höchstens 32 Buchstaben.
refusal-wifi_password = Ein WLAN-Passwort hat 8 bis 63 Zeichen und keine Umlaute. Prüfe es.
refusal-wifi_no_password = Gib das Passwort des WLANs ein. In ein WLAN ohne Passwort geht das Gerät nicht, denn dort könnte jeder in der Nähe das Kamerabild sehen. Sein eigenes WLAN genügt auch.
refusal-open_wifi = Dieses WLAN ist nicht verschlüsselt, und jeder in der Nähe könnte das Kamerabild sehen. Darum bleibt die Seite hier zu. Nimm ein WLAN mit Passwort, ein Kabel oder das eigene WLAN des Geräts, „Zwergenstadt-…“.
refusal-no_updates = Nur der installierte Dienst nimmt neue Versionen an. Aktualisiere diese Kopie mit pip.
refusal-unsaved = Das gilt vorerst, ist aber noch nicht gespeichert: { $problem }
refusal-lesson = { $problem }
refusal-failed = { $problem }
refusal-update-requirements = die Liste der Bibliotheken in dieser Version ist fehlerhaft, darum bleibt alles, wie es war. Lade sie noch einmal herunter, oder warte auf die nächste.

## What is malformed

refusal-field = das Feld { $field } passt nicht
refusal-no-lesson = diese Lektion gibt es nicht
refusal-no-fact = das ist keine Meldung zum Spiel
refusal-cameras-fact = das meldet nur die Kamera
refusal-many-dice = mehr als { $most } Würfel
