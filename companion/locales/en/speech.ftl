# What the device says to a parent, and what it writes of its voices. What it says in a game is in voice.ftl.

## Spoken

speech-greeting = Hello, let us build a town!
speech-open-address = Hello! Please open this address on your phone.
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
