# What the device says to a parent, and what it writes of its voices. What it says in a game is in voice.ftl.

## Spoken

speech-greeting = Hello, let us build a town!
speech-open-address = Hello! Please open this address on your phone.
speech-join = For the grown-ups: you can play without a phone. For the settings, join the Wi-Fi called { $name }. The password is:
speech-joined = The page then opens by itself. If not, open this address.
speech-dash = dash
speech-aim-welcome = For the grown-ups: I will help you aim the camera. Spread all the stones out in the middle of the table.
speech-aimed = Now I can see the table well. Leave the camera just like that.
speech-cards-offer = If you like, I will look at the cards now. Lay them all out, a little apart, with the building plans up. Or just begin to play.
speech-cards-turn = I can see the colourful pictures. Please turn the cards over.
speech-cards-kept =
    { $count ->
        [one] I know one card now.
       *[other] I know { $count } cards now.
    } { $rest ->
        [0] Take them off the table again, and we can begin!
       *[other] I will learn the rest as you play. Take them all off the table again, and we can begin!
    }
speech-dot = dot
speech-colon = colon
speech-code = The code is:
speech-again = Once more:

## Written

# What we know of a suggested voice's licence, beyond its model card.
speech-licence =
    { $voice ->
        [de_DE-thorsten-medium] Its recordings are CC0, but it was fine-tuned from the lessac voice, whose data is for research only.
        [en_US-ljspeech-medium] It was trained from scratch on public-domain recordings.
       *[other] { "" }
    }
speech-fetching = Fetching the voice { $voice } ({ $megabytes } MB), this once. { speech-licence }
speech-fetched = The voice { $voice } is ready.
speech-not-fetched = { $problem } Meanwhile { $voice } speaks.
