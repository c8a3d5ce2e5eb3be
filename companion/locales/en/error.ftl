# Each error is one line: the cause, then the cure. It follows "zwergenstadt: ", and the page gives it a capital.

# The system's reason. $code is the name of its errno, and $text its English wording.
error-system = { $text }
error-language = the language { $language } is not supported. Choose from: { $known }.
error-at = { $place }: { $problem }
error-the-photo = the photo
error-the-picture = the picture
error-the-file = the file

## The game and its settings

error-game = there is no game { $game } on side '{ $side }'. Choose 1 or 2, and exact or free.
error-players = game { $game } is for { $fewest } to { $most_players } children, not { $players }.
error-no-kobold = no child is the Kobold in game 1. Choose game 2, or name no Kobold.
error-kobold = the Kobold must be one of the players, 1 to { $players }, not { $kobold }.
error-name = the name { $name } cannot be spoken. Use one line of at most { $longest_name } letters.
error-volume = a volume of { $volume } is not possible. Choose one from 0 to 1.
error-mains = mains power of { $mains_hz } Hz is unknown. Choose 50 or 60.
error-settings-newer = { $path } is from a newer Zwergenstadt. Upgrade, or choose the settings again; the file will be kept.
error-settings-unreadable = cannot read { $path }: { $cause }. Check who owns it.
error-settings-damaged = { $path } is damaged. Choose the settings again on the page; the file will be kept.
error-no-deck = the box has too few red, orange, yellow and purple stones for a deck. Teach it its stones.
error-model-missing = the model { $name } is missing. Install Zwergenstadt again.
error-model-damaged = { $path } is damaged, or is no ONNX model. Install or make it again.

## Stored files

error-write = cannot write { $path }: { $cause }. Free some space or choose another place.
error-pairing-unreadable = cannot read { $path }: { $cause }. Run this as its owner, or with sudo.
error-data-folder = cannot use the data folder { $folder }: { $cause }. Check who owns it.
error-journal-large = { $path } is too large for a journal. Move it away, or start a new game.
error-journal-unreadable = cannot read { $path }: { $cause }. Check who owns it, or start a new game.
error-journal-newer = { $path } is from a newer Zwergenstadt. Upgrade to go on with that game; the file will be kept.
error-journal-foreign = { $path } is not a game's journal. Start a new game; the file will be kept.
error-journal-damaged = { $path } is damaged; the game goes on from its last good line. A copy is in { $copy }.
error-journal-write = cannot save the game to { $path }: { $cause }. It goes on; free some space.
error-recording-no-picture = there is no picture to save yet. Check the camera.
error-recording-damaged = { $path } is cut off or is not a recording. Copy or record it again.
error-recording-large = { $path } holds more than { $gigabytes } GB. Record a shorter game.
error-recording-full = the recording ends here, as it has reached { $gigabytes } GB or the disk is nearly full. All before is saved.
error-recording-newer = { $path } is from a newer Zwergenstadt. Upgrade to replay it.
error-recording-unreadable = cannot read { $path }: { $cause }. Check the path.
error-evidence-damaged = { $path } is cut off, damaged or no evidence. Copy it again, or make it with 'replay --evidence'.
error-evidence-large = { $path } is too large for evidence. Store a shorter stretch, with --from and --to.
error-stretch-empty = the recording has no frame in that stretch. Check its length, and --from and --to.
error-truth-large = { $path } is larger than { $megabytes } MB. Check that it is the right file.
error-truth-json = { $path } is cut off or is no JSON object. Check its brackets and commas.
error-truth-value = { $path }: { $place } is missing or wrong (lists count from 0). Correct it as in docs/measuring.md.
error-delete = cannot delete { $filename }: { $cause }. Check who owns it.
error-keep-copy = cannot keep a copy of { $path }: { $cause }. Move it away.

## Cameras

error-camera-unnamed = no camera was named. Choose auto, pi, a webcam's number, a video or a folder of pictures.
error-no-camera = no camera was found. Connect a Pi camera or a webcam, or name a recording with --camera.
error-camera-hung = the camera does not answer. Check its cable, and restart the computer if that does not help.
error-camera-failed = the camera failed ({ $cause }). Check its cable.
error-no-pi-camera = no Pi camera was found. Switch the Pi off and check both ends of the camera cable.
error-pi-camera-busy = the Pi camera is busy or was unplugged. Stop whatever uses it, such as the zwergenstadt service.
error-no-picamera2 = picamera2 is not installed. Run 'sudo apt install python3-picamera2', and make the virtual environment with --system-site-packages.
error-picamera2-numpy = picamera2 does not work with this numpy. Run: pip install 'numpy<2' 'opencv-python-headless<4.12'.
error-no-webcam = webcam { $number } was not found, or is busy. Plug it in, close programs that use it, or choose another with --camera.
error-webcam-silent = the webcam gives no pictures. Check its cable, and close other programs that use it.
error-camera-profiles = { $path } is not of format 1. Install Zwergenstadt again.

## Pictures

error-picture-is-folder = { $path } is a folder, not a picture. Name the pictures in it.
error-picture-missing = { $path } does not exist. Check the name.
error-read = cannot read { $path }: { $cause }. Check the name and the permissions.
error-picture-suffix = cannot write { $path }: unknown kind of picture. End the name in .jpg or .png.
error-picture-format = cannot write { $path }: the picture does not fit this format. End the name in .png.
error-picture-empty = { $name } is empty. Copy the picture again.
error-picture-large = { $name } is larger than { $max_megapixels } megapixels. Scale it down.
error-picture-memory = { $name } does not fit into this computer's memory. Scale it down.

## Videos and folders of frames

error-video-empty = { $path } is empty. Copy the recording again.
error-video-is-picture = { $path } is one picture, not a recording. Name its folder, or use 'zwergenstadt see'.
error-video-damaged = { $path } is cut off or damaged; it was read up to { $seconds } s. Copy it again.
error-video-cut-off = { $path } is cut off, and none of it can be read. Copy the recording again.
error-video-unreadable = { $path } is not a video that can be read. Use an MP4 (H.264) or a folder of pictures.
error-folder-unreadable = cannot read { $filename }: { $cause }. Check the permissions.
error-folder-empty = { $folder } holds no pictures. Name a folder of JPEG or PNG frames, or a video.
error-folder-frames = { $count } of { $all } frames could not be read: { $first }
error-index = { $index } { $cause }. Mend it, or delete it to play ten pictures a second.
error-index-time = needs a time from { $earliest } to { $latest } seconds as { $what }
error-index-json = is not valid JSON ({ $error })
error-index-format = does not say "format": 1, the only one that this version reads
error-index-frames = has no list of "frames"
error-index-file = needs a "file" inside the folder for frame { $number }
error-index-time-of = "t" of frame { $number }

## Sound and voices

error-no-player = no sound: { $program } is missing. Run 'sudo apt install alsa-utils'.
error-no-output = no sound: the sound output is missing, busy or stuck. Plug in a speaker, or choose an output that 'zwergenstadt voice' lists.
error-no-speech = speech does not work. Install espeak-ng ('sudo apt install espeak-ng').
error-voice-unreadable = cannot read the voice { $model }: { $cause }. See 'zwergenstadt voice'.
error-no-piper = Piper is not installed. Run 'pip install piper-tts' in Zwergenstadt's environment.
error-voice-name = { $voice } is not the name of a Piper voice in one of our languages. Try de_DE-thorsten-medium.
error-voice-large = { $file } from { $hub } is too large to be a voice. Choose another voice.
error-voice-refused = { $hub } did not give out the voice { $voice } (HTTP { $code }). Check the name, or try later.
error-voice-download = the download from { $hub } failed. Check the internet connection, or take the voice from a folder.
error-voice-settings-missing = cannot read { $settings }: { $cause }. Put it beside the .onnx file.
error-voice-settings = { $name } is not the settings file of a Piper voice. Download it again.
error-voice-missing = there is no voice at { $path }. Name a Piper voice's .onnx file, or the folder that holds it.
error-voice-several = { $path } holds { $count } voices. Name one .onnx file.
error-voice-store = cannot store the voice in { $folder }: { $cause }. Check the free space and the permissions.
error-voice-damaged = { $name } is damaged, or is not a Piper voice. Download it again.

## The box file

error-photo-small = { $name } is too small or too narrow for a card. Use a picture of the whole card alone.
error-photo-missing = there is no picture { $path }. Copy the photos along with the box file, or remove this key.
error-photo-damaged = the picture is damaged. Export the box again, or remove this key.
error-box-unreadable = cannot read the box file { $path }: { $cause }. Check its name and place.
error-box-for = the box for { $path }
error-box-limit = { $plain } MB ({ $photos } MB with photos)
error-box-large = { $source } is larger than { $limit }, which no box is. Choose the box file.
error-box-empty = { $source } is empty. Restore a copy, or teach the box again.
error-box-many-values = { $source } holds more values than any box. Choose the box file.
error-box-nested = { $source } has too many brackets within brackets to be a box. Choose the box file.
error-box-comma = { $source }, line { $line }: a comma in this list may be a decimal comma. Write 0.5, not 0,5.
error-box-cut-off = { $source } ends too early. Export or copy the box again, or add the closing brackets.
error-box-broken = { $source } is no box file, or is broken at line { $line }, column { $column }. Choose a file that Zwergenstadt exported, or check the commas, quotes and brackets there.
error-box-format = this program reads formats 1 and { $newest } only. Upgrade Zwergenstadt.
error-box-found = found { $found }. Write { $wanted }.
error-box-a-list = a list
error-box-nothing = nothing
error-box-word = { $word }
error-box-repeated = { $name } is there { $count } times. Keep one, and rename or remove the rest.
error-box-the-id = the id { $id }
error-box-the-key = the key { $key }
error-box-many-keys = there are more than { $most } keys. Remove those that a box file does not have.
error-box-unknown-key = the key { $key } is unknown. Write { $meant }.
error-box-missing-key = '{ $key }' is missing. Add it.
error-box-missing-format = 'format' is missing. Add "format": 1 if this is a box.
error-box-many-entries = there are { $count } entries. Keep at most { $most }.
error-box-no-stones = it has no stones. Add its stones, or remove the card.
error-box-overlap = stones { $first } and { $second } overlap. Check their x, y, w and h.
error-box-photo-outside = the picture { $photo } is not within the file. Use a file from the page's export or from `zwergenstadt teach export`, which carries its photos.
error-box-photo-unreadable = cannot read { $photo } ({ $cause }). Check its name and the permissions.
error-box-channels = there are { $count } numbers. Write three: red, green and blue.

## What to write in place of a wrong value

error-box-want-keys = {"{...}"} with { $keys }
error-box-want-list = a list in [ ]
error-box-want-range = a number from { $least } to { $most }
error-box-want-number = the number { $number }
error-box-want-whole = a whole number
error-box-want-name = a name of 1 to { $longest } characters
error-box-want-choice = one of { $choices }
error-box-want-path = the path of a picture, from the box file's folder

## A place in the box file

error-box-card = card { $number }
error-box-stone = stone { $number }
error-box-stock = inventory entry { $number }
error-box-paint = palette entry { $number }
error-box-look = look { $number }
error-box-look-number = look number { $number }
error-box-feature = feature { $number }
error-box-channel = rgb number { $number }

## What a file is, in place of a picture or a recording

error-picture-foreign = { $name } is not a picture. Use a JPEG, HEIC, PNG or WebP file.
error-picture-damaged = { $name } is cut off or damaged. Copy the picture again.
error-source-no-file = { $path } is not a file. Name a video or a folder of pictures.
error-source-missing = { $path } does not exist. Name a video or a folder of pictures.
error-source-unreadable = { $path } cannot be read ({ $cause }). Name a video or a folder of pictures.

## The server

error-port-taken = cannot listen on { $host }, port { $port }: { $cause }. Zwergenstadt may be running already; if not, choose another --port.
error-port-low = cannot listen on { $host }, port { $port }: { $cause }. Choose a --port above 1023.
error-host = cannot listen on { $host }, port { $port }: { $cause }. Give one of this computer's addresses as --host.

## Updates

error-update-foreign = this is no update of Zwergenstadt, or it is cut off. Download the file whose name ends in .whl again.
error-update-needs = this update needs { $library }, which the device lacks. Export the box, and write a new card.
error-update-broken = this update does not run on the device, so nothing was changed. Download it again, or wait for the next.
