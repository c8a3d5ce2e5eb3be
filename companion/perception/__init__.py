"""One frame or crop to detections: stones, dice, cards, markers and people."""
