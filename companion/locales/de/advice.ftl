# How to set the table up. $sheets names the sheets in question, and $count is their number.

## All is well

advice-is =
    { $count ->
        [one] ist
       *[other] sind
    }
advice-well-stones = Die Steine sind zu sehen. Gedruckte Blätter braucht ihr nicht.
advice-well-meadow = Die Wiese ist zu sehen.
advice-well-kobold = Das Kobold-Blatt ist zu sehen.
advice-well-framing = Nichts ist am Bildrand abgeschnitten.
advice-well-angle = Die Kamera schaut im richtigen Winkel.
advice-well-size = Die Steine sind groß genug im Bild.
advice-well-light = Das Licht reicht.
advice-well-glare = Nichts spiegelt.
advice-well-focus = Das Bild ist scharf.
advice-well-plots = { $sheets } { advice-is } zu sehen.

## Faults

advice-half-laid = Oder nehmt alle Blätter weg: Sie helfen nur zusammen, und es geht auch ohne.
advice-no-stones = Es sind zu wenige Steine zu sehen. Breitet alle in der Bildmitte aus. Liegen sie schon dort, prüft Schärfe und Licht, und dass die Kamera schräg aus 60 bis 85 cm Höhe schaut.
advice-no-pose = Der Blickwinkel ist an den Steinen noch nicht zu erkennen. Legt sie einzeln, mit etwas Abstand, und lasst die Kamera aus 60 bis 85 cm Höhe schräg nach unten schauen.
advice-stones-at-the-side = Am seitlichen Bildrand sind Steine abgeschnitten. Dreht die Kamera zur Tischmitte, oder stellt sie höher.
advice-stones-at-the-bottom = Am unteren Bildrand sind Steine abgeschnitten. Schiebt sie von der Kamera weg, oder neigt diese nach unten.
advice-stones-at-the-top = Am oberen Bildrand sind Steine abgeschnitten. Holt sie näher zur Kamera, oder neigt diese nach oben.
advice-off-centre = Die Steine liegen nah am Bildrand, die Plätze dahinter sind nicht zu sehen. Legt sie in die Tischmitte und richtet die Kamera auf sie.
advice-too-far = Die Kamera ist so weit weg, dass die Steine zu klein sind. Stellt sie tiefer und näher.
advice-too-close = Die Kamera ist zu nah, da bleibt kein Platz für Karten, Häuser und Würfel. Stellt sie höher und weiter weg, bis der Platz vor jedem Kind im Bild ist.
advice-portrait = Das Bild ist höher als breit und für ein Spiel zu schmal. Dreht die Kamera ins Querformat.
advice-washed-out = Der Tisch ist überstrahlt. Rückt die Lampe zur Seite und haltet die Sonne ab.
advice-no-meadow = Die Wiese ist nicht zu sehen. Legt sie in die Bildmitte und lasst ihre schwarzen Quadrate frei. { advice-half-laid }
advice-no-kobold = Das Kobold-Blatt ist nicht zu sehen. Legt es neben die Wiese und lasst seine schwarzen Quadrate frei. { advice-half-laid }
advice-no-plots = Kein Bauplatz ist zu sehen. Legt für jedes Kind zwei hin, der Reihe nach ab Nummer 1. { advice-half-laid }
advice-plots-missing = { $sheets } { advice-is } nicht zu sehen. Legt für jedes Kind zwei Bauplätze hin, der Reihe nach ab Nummer 1, und lasst die schwarzen Quadrate frei.
advice-edge-on = { $sheets } { advice-is } nur von der Seite zu sehen. Dreht die Linie quer zur Kamera.
advice-cut-at-the-side = { $sheets } { advice-is } seitlich abgeschnitten. Rückt die Blätter zur Mitte, oder stellt die Kamera höher.
advice-cut-at-the-bottom = { $sheets } { advice-is } unten abgeschnitten. Schiebt die Blätter von der Kamera weg, oder neigt sie nach unten.
advice-cut-at-the-top = { $sheets } { advice-is } oben abgeschnitten. Holt die Blätter näher zur Kamera, oder neigt sie nach oben.
advice-no-room = { $sheets } { advice-is } zu nah am Rand: Ein hoher Bau passt nicht ins Bild. Rückt die Blätter zur Mitte, oder neigt die Kamera nach oben.
advice-too-steep = Die Kamera schaut zu steil von oben. Stellt sie tiefer und an die Tischseite, mit schrägem Blick.
advice-too-flat = Die Kamera schaut zu flach. Stellt sie höher, 60 bis 85 cm, und neigt sie nach unten.
advice-crooked = Das Bild ist schief. Dreht die Kamera, bis die nahe Tischkante unten im Bild liegt.
advice-small = { $sheets } { advice-is } so weit weg, dass die Steine zu klein sind. Stellt die Kamera tiefer und näher.
advice-dark = Es ist zu dunkel. Macht mehr Licht, am besten von oben.
advice-shade = { $sheets } { advice-is } im Schatten. Macht dort mehr Licht.
advice-glare = { $sheets } { advice-is } überstrahlt. Rückt die Lampe zur Seite, haltet die Sonne ab und nehmt mattes Papier.
advice-clipped = Das Licht ist so farbig, dass eine Farbe überstrahlt. Nehmt eine weiße Lampe, oder dimmt diese.
advice-few-pixels = Das Bild der Kamera hat zu wenige Bildpunkte. Nehmt eine Kamera mit Full HD oder mehr, und keinen USB-Verteiler.
advice-reflection = Wo die Würfel fallen, spiegelt sich eine Lampe. Rückt die Lampe zur Seite, oder würfelt woanders.
advice-quirk-turned = Die Kamera steht auf dem Kopf oder liegt auf der Seite. Das wird ausgeglichen.
advice-quirk-mirrored = Die Kamera spiegelt ihr Bild. Das wird ausgeglichen.
advice-quirk-swapped = Die Kamera vertauscht Rot und Blau. Das wird ausgeglichen.
advice-quirk-bands = Eine flackernde Lampe zieht Streifen durchs Bild. Sie werden herausgerechnet; mit einer anderen Lampe oder der richtigen Netzfrequenz verschwinden sie.
advice-blurred = Das Bild ist unscharf. Zieht die Schutzfolie ab, putzt die Linse und stellt von Hand scharf, wo das geht.

## The sheets

advice-sheet-meadow = die Wiese
advice-sheet-kobold = das Kobold-Blatt
advice-plot = Bauplatz { $first }
advice-plots = die Bauplätze { $first }
