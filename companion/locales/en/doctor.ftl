# What `zwergenstadt doctor` finds.

## Camera, table and model

doctor-service = The zwergenstadt service is running, and keeps the camera to itself. Use the set-up guide on its page, or run: sudo systemctl stop zwergenstadt; zwergenstadt doctor; sudo systemctl start zwergenstadt
doctor-no-picture = There is no picture to look at.
doctor-camera = Its pictures have { $width } x { $height } pixels.
doctor-no-model = The stones cannot be looked for without the model.
doctor-no-sheets = None are in view. They are only an aid for hard cases.
doctor-model-damaged = A model is damaged ({ $kind }). Install Zwergenstadt again.
doctor-model = The networks for stones, dice, house fronts and people run.
doctor-camera-silent = the camera gives no picture. Check its cable, with the power off.

## Storage

doctor-storage = { $folder } can be written, and has { $free } MB free.
doctor-storage-full = Only { $free } MB are free in { $folder }. Delete recordings or voices, or take a larger card.
doctor-storage-unwritable = Cannot write to { $folder }: { $cause }. Check the card, or set ZWERGENSTADT_HOME to another folder.

## Sound and voice

doctor-muted = The volume is at zero. Turn it up on the parent's page.
doctor-phone = A phone is the speaker. Keep the page open on it, and test the sound there.
doctor-default-output = the default output
doctor-output-gone = { $name } is gone. Plug it in, or choose another on the parent's page.
doctor-sound = A chime was played on { $name }. If you heard none, choose another on the page.
doctor-speaks = { $voice } speaks.
doctor-espeak-silent = espeak does not speak. Run 'sudo apt install espeak-ng'.
doctor-pico-silent = Pico does not speak. Run 'sudo apt reinstall libttspico-utils libttspico-data'.
doctor-piper-silent = { $voice } does not speak. Run 'zwergenstadt voice fetch { $voice }'.
doctor-gentler = For a gentler voice: zwergenstadt voice fetch { $voice }
doctor-harsh = espeak sounds harsh. With no voice to fetch, the package libttspico-utils helps.

## The report

doctor-foreign = { $path } belongs to someone else. Give it to the user who plays; on a Pi, run 'sudo ./install.sh' again.
doctor-to-mend = To mend: { $checks }.
doctor-ready = All is ready for a game.
doctor-status-ok = ok
doctor-status-note = note
doctor-status-failed = FAILED
doctor-status-skipped = skipped
doctor-check-camera = camera
doctor-check-sound = sound
doctor-check-voice = voice
doctor-check-model = model
doctor-check-table = table
doctor-check-sheets = sheets
doctor-check-light = light
doctor-check-storage = storage
doctor-check-button = button
