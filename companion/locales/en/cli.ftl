# The command line. Errors from below it are in error.ftl.

cli-about = A companion for the game Die Zwerge-Stadt.
cli-misused = { $problem }. See '{ $command } --help'.
cli-command-demo = play a short recorded game, with no hardware
cli-command-play = guide a game at the table
cli-command-serve = run the parent's page, and play from it
cli-command-pair = show the page's address and its pairing code
cli-command-record = play, and save the game as a recording
cli-command-replay = run a recording through the same code as a live game
cli-command-see = say what is in pictures
cli-command-print = write the optional sheets and spare cards as a PDF
cli-command-teach = learn your box's stones, dice and cards
cli-command-voice = choose the voice, and try it
cli-command-doctor = check camera, table, light, sound, voice, model and storage
cli-command-bench = measure speed and memory beside YOLO11n

## Flags of a game

cli-language = of the voice and the messages; the voice is German unless set
cli-json-events = one JSON object an event
cli-sound-device = an ALSA device, as 'aplay -L' lists them
cli-auto = work out the children, the game and the side from the table
cli-players = 2 to 6 children; 3 to 6 in game 2
cli-names = clockwise, the youngest first
cli-game = 1: all together (default); 2: one is the Kobold
cli-side = the cards' side (default: exact)
cli-kobold = game 2: which player is the Kobold (default: the last)
cli-box = a box file; otherwise the taught box, or the default one
cli-no-house-rules = the dwarves win only when all stones are built
cli-too-many-names = there are { $names } names for { $players } players. Leave out --players, or a name.
cli-auto-conflict = --auto works out what --{ $flag } sets. Leave out one of the two.
cli-auto-names = { $fewest_players } to { $most_players } children play, not { $names }. Name them all, or none.

## play, record, replay and demo

cli-camera = default: the Pi's, or else webcam 0
cli-new = start afresh, though an unfinished game is saved
cli-lock-cards = switch off undo and new game on the picture cards and the button
cli-mains = the lamps' mains frequency in Hz
cli-record-out = it will hold pictures of whoever is in view
cli-record-exists = { $out } is there already. Choose another name.
cli-record-saved = saved { $out } ({ $megabytes } MB)
cli-replay-recording = or a { $suffix } file from 'record', an { $evidence } file, or a folder of fixtures
cli-replay-audio = write all that was said
cli-replay-speak = play the sound, and so run in real time
cli-replay-annotate = write a picture of what was seen at each event
cli-demo-annotate = for the pictures
cli-demo-audio = write what is said, and do not play it
cli-demo-silent = no sound, and as fast as it goes
cli-demo-pictures = Pictures of what was seen are in { $annotate }

## Measuring with replay

cli-models = a folder of other networks; one that it lacks is the shipped one
cli-models-none = --models: there is no network in { $folder }. Name a folder that holds one of { $names }.
cli-replay-from = begin here, as after a restart
cli-replay-to = end here
cli-replay-interval = seconds from one photo of a folder to the next (default: by EXIF, or 0.1)
cli-replay-truth = score the game against what really happened
cli-replay-report = write a page with the frame and the beliefs at each event; it shows whoever is in view
cli-replay-evidence = store what was seen, with no picture, to replay in seconds
cli-replay-learn = write what the game learns of the box into this box file
cli-replay-write-expected = write a first NAME.expected.json for each fixture that has none
cli-replay-no-time = { $text } is no time. Give seconds or minutes and seconds, as in 75 or 1:15
cli-replay-backwards = --to must be later than the start. Correct --from or --to.
cli-replay-short-interval = --interval must be at least { $least } seconds. Give a longer one.
cli-replay-only-for-folders = --{ $flag } is for a folder of photos. Name one, or leave the flag out.
cli-replay-not-for-evidence = --{ $flag } needs pictures, and evidence has none. Replay the video, or leave the flag out.
cli-replay-not-for-fixtures = --{ $flag } is for one game, not for fixtures. Replay one file, or leave the flag out.
cli-replay-evidence-name = { $path } is no name for evidence. Give one that ends in { $suffix }.
cli-replay-evidence-same = { $path } is the file that is being played. Choose another name.
cli-replay-report-written = The report is { $path }
cli-fixture-outcome =
    { $outcome ->
        [right] right
        [known_miss] known miss ({ $reason })
        [mended] RIGHT NOW, so delete it from known_misses
       *[differs] DIFFERS
    }
cli-fixture-unequal = expected { $wanted }, got { $got }
cli-fixture-not-found = not found: { $wanted }
cli-fixture-unanswered = the roll at { $t } s was not answered in time
cli-fixture-sum = right: { $right }, known misses: { $known_miss }, different: { $differs }, no longer missed: { $mended }
cli-fixture-no-case = { $path } belongs to no picture, video or recording. Add one of that name, or delete it.
cli-fixture-no-expectation = { $path } is left out, as nothing is expected of it. --write-expected writes a first file.
cli-fixture-expects-nothing = { $path } names nothing to check. Add events for a game, or stones, dice, cards, tower or verdicts for a picture.
cli-fixture-failed = { $path } could not be checked. Mend or remove it.
cli-fixture-none-new = nothing in { $path } lacks an expected.json, and none is overwritten. Delete one to write it afresh.
cli-fixture-written = Wrote { $path }. It says what was seen: correct it by hand.

## serve, pair and doctor

cli-serve-host = default: every network of this computer
cli-serve-port = default: { $usual_port }
cli-serve-power-off = the system refused to shut down. Run the installer again, or 'sudo poweroff'.
cli-pair-port = default: where the page was last served
cli-pair-reset = remove all paired phones, and make a new code
cli-no-port = { $text } is no port. Give a number up to 65535
cli-pair-open = Open the parent's page on a phone in the same network:
cli-pair-code = Pairing code: { $first } { $second }
cli-pair-scan = Or scan this:
cli-doctor-json = one JSON object a finding

## print

cli-print-out = the file to write
cli-print-language = of the printed words; German unless set
cli-print-own-deck = design new cards for the stones of the box
cli-print-name = { $out } is no name for a PDF. Give one that ends in .pdf, such as kit.pdf.
cli-print-no-stones = --own-deck needs to know your stones, and the box lists none. Run 'zwergenstadt teach' first.
cli-print-done = Wrote { $out }. A game needs none of it; the first page says which pages help with what.
cli-print-no-deck = The box has no cards and lists no stones, so the kit has no deck. The free side needs none.
cli-print-default-deck = The deck is our own design, and may not fit the stones of a real box.
cli-print-kept = The box with its { $count } earlier cards is kept as { $copy }.
cli-print-designed = Designed { $count } cards that use { $used } of your stones, and stored them in { $path }.

## bench

cli-bench-recording = a video or folder (default: the demo)
cli-bench-threads = for both this and the peer
cli-bench-games = played in a row, to watch the memory
cli-bench-peer = YOLO11n as ONNX; made if it is missing
cli-bench-counts = --threads and --games must be at least 1.
cli-bench-heading = peer: YOLO11n, ONNX, 640 px, { $threads } thread(s): { $ms } ms. Winner: { $winner }
cli-bench-memory = memory after each game, MB: { $each }; at the most { $peak }
cli-bench-first-prompt = first prompt after { $first_prompt } s
cli-bench-idle = a frame with no motion
cli-bench-roll = 0.5 s up to a roll
cli-bench-house = 0.5 s up to a stone
cli-bench-frame = a whole game, a frame
cli-bench-slowest = the slowest frame
cli-bench-columns = count ms peers 95% budget
cli-bench-no-peer = there is no peer model at { $path }. Where the 'train' extra is installed, run 'python -m companion.lab.training.peer peer.onnx', and pass that file with --peer.

## see

cli-see-json = one JSON object a picture
cli-see-cards = which card belongs to which plot
cli-see-annotate = write pictures that show what was seen
cli-see-as-in-a-game = stones and dice only, as a game reads them
cli-see-bad-cards = --cards: cannot use '{ $entry }'. Name each plot, 1 to { $plot_count }, once, as in 1=c2,2=c7.
cli-see-no-card = --cards: the box has no card '{ $card_id }'. Its cards are: { $known }.
cli-see-none = none
cli-see-stones = stones: { $stones }
cli-see-count = { $count } { $colour }
cli-see-dice = dice: { $dice }
cli-see-plot = plot { $plot }: { $verdict }, { $count } built
cli-see-stray = the { $colour } { $shape } does not belong there
cli-see-missing = missing { $shapes }
cli-see-tower = tower: { $height }
cli-see-shown = cards: { $cards }
cli-see-or = or
cli-see-unknown = unknown

## voice

cli-voice-list = show the voices and the sound outputs (the default)
cli-voice-fetch = download a Piper voice from huggingface.co, and use it
cli-voice-name = such as de_DE-thorsten-medium
cli-voice-yes = agree to the voice's licence without being asked
cli-voice-take = copy a Piper voice from a folder, and use it
cli-voice-path = the .onnx file, or its folder
cli-voice-use = use a voice that was fetched or taken before, or pico
cli-voice-espeak = use espeak, the plainest voice
cli-voice-languages = default: all
cli-voice-say = say a test sentence
cli-voice-text = default: a greeting
cli-voice-device = a sound output from the list
cli-voice-volume = from 0 to 1
cli-voice-audio = write it to this file instead
cli-voice-installed = Installed ('zwergenstadt voice use NAME')
cli-voice-suggested = Suggested ('zwergenstadt voice fetch NAME')
cli-voice-outputs = Sound outputs ('zwergenstadt voice say --device ID')
cli-voice-no-outputs = none found
cli-voice-declined = nothing was downloaded. To agree to the licence, answer y or add --yes.
cli-voice-downloading = Downloading { $name } ...
cli-voice-unknown = no voice named { $name } is installed. 'zwergenstadt voice' lists them.
cli-voice-try = Try it: zwergenstadt voice say --language { $language }
cli-voice-wrote = Wrote { $audio }, spoken by { $chosen }.
cli-voice-said = That was { $chosen }.
cli-voice-setup = fetch the best voice for each language that has none chosen
cli-voice-prepare = make the usual sentences now, so that a first game need not wait for them
cli-voice-preparing = Making { $count } sentences with { $voice }.
cli-voice-unprepared = { $count } sentences could not be stored. Check that { $folder } can be written and has 700 MB free, and try 'zwergenstadt voice say'.
cli-voice-speaks = { $language } is spoken by { $voice }.
cli-voice-offer = { $voice }, { $megabytes } MB. { $licence }
cli-voice-agree = Download this voice under that licence? [y/N]
cli-voice-broken = the voice { $chosen } does not work, so games use { $other }. 'zwergenstadt doctor' names the cure.

## doctor

cli-doctor-language = of the findings; default: the terminal's

## Events, keys and values of --json, for people. $spaced is $name with spaces for underscores.

cli-word =
    { $name ->
        [kobold] { -kobold }
        [cube] { -cube }
        [brick] { -brick }
        [triangle] { -triangle }
        [cylinder] { -cylinder }
        [half_round] { -half_round }
        [arch] { -arch }
       *[unknown] { $spaced }
    }
cli-guidance = how much the voice says (default: lesson)
