"""The children's one big button, on a GPIO pin or as a USB key. It is optional, and so are its libraries."""
