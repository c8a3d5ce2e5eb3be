# What a phone's sign-in window shows on the hotspot.

portal-welcome = Du bist im WLAN des Geräts. Seine Seite funktioniert nicht in diesem Fenster, sondern nur in deinem Browser.
portal-browser = Öffne diese Adresse in deinem Browser, etwa Safari oder Chrome: { $address }
portal-stay = Meldet das Telefon, dass es hier kein Internet gibt, dann bleibe trotzdem verbunden.
portal-next = Weiter
portal-leave = Tippe auf „Seite öffnen“, oder schließe dieses Fenster mit „Fertig“.
portal-leave-android = Bleibt dieses Fenster offen, tippe auf ⋮ und „Dieses Netzwerk unverändert verwenden“.
portal-open = Seite öffnen
