"""Writes a trained network as ONNX; the detector with 8-bit weights and activations."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnxruntime import quantization

from companion.simulator.sensor import worn
from companion.storage.atomic import write_atomically
from companion.training.loop import NETWORKS
from companion.training.shards import CROP_PX, open_shards
from companion.vision.classes import READER_PX

CALIBRATION_CROPS = 40


def export(name: str, folder: Path, models: Path) -> None:
    network = NETWORKS[name]()
    network.load_state_dict(torch.load(folder / f"{name}.pt"))
    size, free = (CROP_PX, {2: "height", 3: "width"}) if name == "detector" else (READER_PX, {0: "crops"})
    exported = folder / f"{name}.onnx"
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 3, size, size),),
        str(exported),
        input_names=["pixels"],
        output_names=["output"],
        dynamic_axes={"pixels": free, "output": {axis: f"output_{label}" for axis, label in free.items()}},
        opset_version=17,
        dynamo=False,
    )
    if name == "detector":
        exported = _quantised(exported, open_shards(folder, name)[0]["pictures"][:CALIBRATION_CROPS])
    write_atomically(models / f"{name}.onnx", exported.read_bytes())


class _Crops(quantization.CalibrationDataReader):
    def __init__(self, pictures: Any) -> None:
        rng = np.random.default_rng(0)
        self._crops: Iterator[Any] = (worn(rng, picture).transpose(2, 0, 1)[None] for picture in pictures)

    def get_next(self) -> dict[str, Any] | None:
        crop = next(self._crops, None)
        return None if crop is None else {"pixels": crop.astype(np.float32)}


def _quantised(model: Path, pictures: Any) -> Path:
    result = model.with_suffix(".int8.onnx")
    # The neck and head stay in floats: their SiLU has no 8-bit kernel, and boxes need the precision.
    floats = [
        node.name for node in onnx.load(model).graph.node if not node.name.startswith(("/stem", "/fine", "/coarse"))
    ]
    quantization.quantize_static(
        model,
        result,
        _Crops(pictures),
        per_channel=True,
        reduce_range=True,  # x86 without VNNI overflows on full 8-bit weights
        activation_type=quantization.QuantType.QUInt8,
        weight_type=quantization.QuantType.QInt8,
        nodes_to_exclude=floats,
    )
    return result
