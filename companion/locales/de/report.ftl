# A replay's score, and the page of 'replay --report'.

report-misses = Verpasst:
report-untrue-events = Unwahr:
report-reported = Ereignisse gemeldet
report-late = zu spät oder nur zum Teil
report-invented = erfunden
report-unjust = ungerechte Ermahnungen
report-winner = Sieger richtig
report-answered = Würfe in { $seconds } s beantwortet
report-why-late = Zu spät oder nur zum Teil gemeldet, bei { $time } ({ $claim }).
report-why-other = Bei { $time } wurde etwas anderes gemeldet ({ $claim }).
report-why-silent = Nicht gemeldet.
report-why-truly = Bei { $time } geschah etwas anderes ({ $true }).
report-why-unjust = Diese Ermahnung hat niemand verdient.
report-why-invented = Die Wahrheit kennt zu dieser Zeit kein solches Ereignis.
report-kind =
    { $kind ->
        [late] zu spät oder zum Teil
        [untrue] unwahr
       *[miss] verpasst
    }
report-only-faults = Nur zeigen, was schiefging
report-legend-title = Wie diese Seite zu lesen ist
report-legend = Auf der Zeitleiste ist Grün gemeldet, Blau zu spät, Rot unwahr und hohles Orange verpasst. Im Bild hat jedes Ding einen Rahmen; er ist dünn, wenn es beim letzten Blick nicht gesehen wurde. Würfel, Karten und unsichere Steine zeigen ihre Nummer, die Wahrscheinlichkeit, dass sie da sind, und die der besten Lesart. Rosa ist von Menschen verdeckt. Ein Pfeil ist ein Arm, der eben etwas gebracht hat; sein Winkel zählt von rechts im Uhrzeigersinn. „S3 c7“ ist die gesehene Stelle 3 mit Karte c7. „2: P1 3/5 c7“ ist Bauplatz 2 des Spiels, von Kind 1, mit 3 der 5 Steine dieser Karte. Ein dicker roter Rahmen ist der Ort eines wahren Ereignisses.
report-frame = Der Tisch bei { $time }
report-everything = Alle Stellen und Dinge ({ $count })
report-next = Kind { $player } würfelt als Nächstes.
report-turn = Letzter Wurf: Kind { $player }, { $dice }. Übrig: { $unused }
report-paused = Das Spiel hat Pause.
report-no-picture = Die Kamera liefert kein Bild.
report-tower = Turm: { $height } im Spiel, { $seen } gesehen.
report-incomplete = Der Tisch ist noch nicht ganz gelesen.
report-lifted = Würfel wurden zuletzt bei { $time } aufgehoben, aus { $arms }.
report-faults = Das Bild: { $faults }.
report-thing-why =
    { $why ->
        [tentative] erst einmal gesehen
        [missed] bei freier Sicht nicht gefunden
        [behind] hinter anderen Steinen
        [counted] nur gezählt
        [seen] gesehen
       *[unknown] { $why }
    }{ $hidden ->
        [true] , verdeckt
       *[false] { "" }
    }
report-column =
    { $column ->
        [serial] Ding
        [readings] könnte sein
        [probability] da
        [why] warum
        [place] Ort
        [came] kam
        [arms] Arme
        [die] liegender Würfel
        [top] oben
        [arrived] kommen gesehen
        [tumbled] gerollt
        [plot] Bauplatz
        [owner] Kind
        [card] Karte
        [stones] Steine
        [verdict] Urteil
        [site] Stelle
       *[covered] verdeckt
    }
