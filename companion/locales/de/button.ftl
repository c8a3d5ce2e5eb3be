# The children's button, as `zwergenstadt doctor` finds it.

button-pin = GPIO { $pin } wird abgefragt. Ein Knopf gehört zwischen die Stifte 9 und 11.
button-pin-taken = GPIO { $pin } lässt sich nicht abfragen ({ $cause }). Halte den Dienst an, oder was den Stift sonst benutzt.
button-no-pins = Es gibt keine GPIO-Stifte zum Abfragen ({ $cause }). Auf einem Pi muss der Benutzer in der Gruppe gpio sein.
button-no-gpiozero = Kein GPIO-Stift wird abgefragt. Auf einem Pi hilft 'sudo apt install python3-gpiozero python3-lgpio'.
button-usb = Die Tasten von { $names } sind der Knopf.
button-keyboard = { $names } kann eine Tastatur oder eine Maus sein. Dem Dienst gilt das Gerät als Knopf. Bei 'play' oder 'serve' steckst du einen Knopf erst nach dem Start ein.
button-no-usb = Es steckt kein USB-Knopf. Ein Spiel braucht keinen.
button-usb-locked = USB-Tasten lassen sich nicht lesen. Für einen Knopf muss der Benutzer in der Gruppe input sein.
button-no-evdev = Ohne evdev lassen sich USB-Tasten nicht lesen. Für einen Knopf unter Linux installiere python3-evdev oder 'zwergenstadt[button]'.
