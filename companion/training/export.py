"""Writes a trained network as ONNX."""

from pathlib import Path

import torch

from companion.training.loop import NETWORKS
from companion.vision.classes import READER_PX


def export(name: str, folder: Path, models: Path) -> None:
    network = NETWORKS[name]()
    network.load_state_dict(torch.load(folder / f"{name}.pt"))
    size, free = (256, {2: "height", 3: "width"}) if name == "detector" else (READER_PX, {0: "crops"})
    models.mkdir(parents=True, exist_ok=True)
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 3, size, size),),
        str(models / f"{name}.onnx"),
        input_names=["pixels"],
        output_names=["output"],
        dynamic_axes={"pixels": free, "output": {axis: f"output_{label}" for axis, label in free.items()}},
        opset_version=17,
        dynamo=False,
    )
