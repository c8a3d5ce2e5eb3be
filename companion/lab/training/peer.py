"""Exports the benchmark's peer, YOLO11n at 640 px: python -m companion.lab.training.peer OUT.onnx

Its time does not depend on its weights, so it is built from its description, and nothing is downloaded.
"""

import os
import shutil
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

if __name__ == "__main__":
    os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false")
    import torch
    from ultralytics import YOLO

    out = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        model = YOLO("yolo11n.yaml")
        # Untrained, its signal dies away into denormal numbers, which are slow. One batch sets the norms right.
        for layer in model.model.modules():
            if isinstance(layer, torch.nn.BatchNorm2d):
                layer.momentum = 1.0
        with torch.no_grad():
            model.model.train()(torch.rand(2, 3, 640, 640))
        shutil.move(model.export(format="onnx", imgsz=640), out)
