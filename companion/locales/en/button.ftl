# The children's button, as `zwergenstadt doctor` finds it.

button-pin = GPIO { $pin } is watched. A button goes between pins 9 and 11.
button-pin-taken = GPIO { $pin } cannot be watched ({ $cause }). Stop the service, or whatever else uses it.
button-no-pins = There are no GPIO pins to watch ({ $cause }). On a Pi, the user must be in the group gpio.
button-no-gpiozero = No GPIO pin is watched. On a Pi, run 'sudo apt install python3-gpiozero python3-lgpio'.
button-usb = The keys of { $names } are the button.
button-keyboard = { $names } may be a keyboard or a mouse. The service takes it for the button. With 'play' or 'serve', plug a button in after the start.
button-no-usb = No USB button is plugged in. A game needs none.
button-usb-locked = USB keys cannot be read. For a button, the user must be in the group input.
button-no-evdev = USB keys cannot be read without evdev. For a button on Linux, install python3-evdev or 'zwergenstadt[button]'.
