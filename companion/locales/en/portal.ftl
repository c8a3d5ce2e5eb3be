# What a phone's sign-in window shows on the hotspot.

portal-welcome = You are in the device's own Wi-Fi. Its page does not work in this window, only in your browser.
portal-browser = Open this address in your browser, such as Safari or Chrome: { $address }
portal-stay = If the phone says that there is no internet here, choose to stay connected.
portal-next = Continue
portal-leave = Tap “Open the page”, or close this window with “Done”.
portal-leave-android = If this window stays open, tap ⋮ and “Use this network as is”.
portal-open = Open the page
