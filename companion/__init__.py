"""Zwergenstadt: a companion for the children's game Die Zwerge-Stadt."""

import os

# ONNX Runtime would otherwise keep a device id and usage events to send home. It reads this when it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
