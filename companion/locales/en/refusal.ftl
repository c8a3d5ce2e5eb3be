# Why the device turns a request of the page down, and what to do about it.

refusal-foreign_host = The page does not answer under this name. Use the device's IP address or its .local name.
refusal-cross_site = This request did not come from the Zwergenstadt page. Open the page itself.
refusal-unpaired = This phone is not paired. Enter the pairing code.
refusal-wrong_code = That is not the code. Check its six digits.
refusal-too_many_guesses = Too many tries. Try again in { $minutes } min.
refusal-too_large = That is larger than { $limit }. Choose something smaller.
refusal-malformed = The request is malformed ({ $detail }). Reload the page.
refusal-gone = That is not there any more. Reload the page.
refusal-busy = The device is busy just now. Try again in a moment.
refusal-no_game = No game is running. Start one.
refusal-no_picture = The camera gives no picture. Check its cable.
refusal-outdated = There has been a new roll meanwhile. Look at the dice again.
refusal-no_effect = That changes nothing, or does not fit the game just now. Check how the game stands.
refusal-no_output = There is no such sound output. Plug the speaker in, and reload the page.
refusal-shelf_full = There are { $count } saved recordings already. Delete one under “More”.
refusal-no_service = Only the installed service can shut the computer down. End the program with Ctrl+C.
refusal-box_changed = The box was changed in the meantime. Repeat this step.
refusal-no_house = That makes no house. Stones must not overlap, and there must be at least one.
refusal-no_deck = No card can be made from these stones. Show all your stones first.
refusal-moved_on = The children have just made another move. Check what Undo takes back now.
refusal-same_name = Two children are called { $name }, and the voice could not tell them apart. Add a nickname to one.
refusal-floating = A stone is floating in the air. Move it down, or put one under it.
refusal-no_blue = The Kobold needs at least one blue stone for his tower. Enter how many there are.
refusal-no_stones = The dwarves need at least one building stone. Enter how many there are.
refusal-no_keeper = This copy does not manage the Wi-Fi. Use the computer's own settings.
refusal-wifi_name = That is no Wi-Fi name. Enter it as the router shows it, with at most 32 letters.
refusal-wifi_password = A Wi-Fi password has 8 to 63 characters, and no umlauts. Check it.
refusal-wifi_no_password = Enter the Wi-Fi's password. The device joins no Wi-Fi without one, as anyone nearby could then see the camera's picture. Its own Wi-Fi will do instead.
refusal-open_wifi = This Wi-Fi is not encrypted, and anyone nearby could see the camera's picture. So the page is closed here. Use a Wi-Fi with a password, a cable, or the device's own Wi-Fi, “Zwergenstadt-…”.
refusal-no_updates = Only the installed service takes updates. Upgrade this copy with pip.
refusal-unsaved = That holds for now, but is not saved yet: { $problem }
refusal-lesson = { $problem }
refusal-failed = { $problem }
refusal-update-requirements = this update's list of libraries is faulty, so nothing was changed. Download it again, or wait for the next.

## What is malformed

refusal-field = the field { $field } does not fit
refusal-no-lesson = there is no such lesson
refusal-no-fact = this is no fact
refusal-cameras-fact = only the camera reports this fact
refusal-many-dice = more than { $most } dice
