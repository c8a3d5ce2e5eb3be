# A replay's score, and the page of 'replay --report'.

report-misses = Missed:
report-untrue-events = Untrue:
report-reported = events reported
report-late = late or in part
report-invented = invented
report-unjust = unjust reproaches
report-winner = winner right
report-answered = rolls answered within { $seconds } s
report-why-late = Reported late or in part, at { $time } ({ $claim }).
report-why-other = Something else was reported at { $time } ({ $claim }).
report-why-silent = Not reported.
report-why-truly = At { $time } something else happened ({ $true }).
report-why-unjust = Nobody deserved this reproach.
report-why-invented = The truth has no such event at this time.
report-kind =
    { $kind ->
        [late] late or in part
        [untrue] untrue
       *[miss] missed
    }
report-only-faults = Show only what went wrong
report-legend-title = How to read this page
report-legend = On the timeline, green was reported, blue came late, red is untrue and hollow orange was missed. In a frame, each thing has a box, which is thin unless it was seen at the last look. Dice, cards and doubtful stones show their number, the probability of being there, and that of the likeliest reading. Pink is hidden by people. An arrow is an arm that has just brought something; its angle runs clockwise from the right. “S3 c7” is site 3 as it is seen, with card c7. “2: P1 3/5 c7” is the game's plot 2, of player 1, with 3 of that card's 5 stones. A thick red box is the place of a true event.
report-frame = The table at { $time }
report-everything = All sites and things ({ $count })
report-next = Player { $player } rolls next.
report-turn = Last roll: player { $player }, { $dice }. Unused: { $unused }
report-paused = The game is paused.
report-no-picture = The camera gives no picture.
report-tower = Tower: { $height } in the game, { $seen } seen.
report-incomplete = The table has not been read in full yet.
report-lifted = Dice were last picked up at { $time }, from { $arms }.
report-faults = The picture: { $faults }.
report-thing-why =
    { $why ->
        [tentative] seen only once
        [missed] not found in plain sight
        [behind] behind other stones
        [counted] only counted
        [seen] seen
       *[unknown] { $why }
    }{ $hidden ->
        [true] , hidden
       *[false] { "" }
    }
report-column =
    { $column ->
        [serial] thing
        [readings] may be
        [probability] there
        [why] why
        [place] place
        [came] came
        [arms] arms
        [die] die at rest
        [top] top
        [arrived] seen to come
        [tumbled] tumbled
        [plot] plot
        [owner] player
        [card] card
        [stones] stones
        [verdict] verdict
        [site] site
       *[covered] covered
    }
