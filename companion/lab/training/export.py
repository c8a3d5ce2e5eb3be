"""Writes a trained network as ONNX."""

from pathlib import Path

import numpy as np
import onnx
import torch

from companion.lab.training.loop import NETWORKS
from companion.lab.training.shards import CROP_PX
from companion.perception.classes import CARD_PX, READER_PX
from companion.storage.atomic import write_atomically

INPUTS = {
    "detector": ((3, CROP_PX, CROP_PX), {2: "height", 3: "width"}),
    "facade": ((5, CROP_PX, CROP_PX), {2: "height", 3: "width"}),
    "scout": ((4, CROP_PX, CROP_PX), {2: "height", 3: "width"}),
    "reader": ((3, READER_PX, READER_PX), {0: "crops"}),
    "card": ((3, CARD_PX, CARD_PX), {0: "cards"}),
}
"""Each network's example input, and the axes of any length."""


def export(name: str, folder: Path, models: Path) -> None:
    network = NETWORKS[name]()
    network.load_state_dict(torch.load(folder / f"{name}.pt"))
    shape, free = INPUTS[name]
    exported = folder / f"{name}.onnx"
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, *shape),),
        str(exported),
        input_names=["pixels"],
        output_names=["output"],
        dynamic_axes={"pixels": free, "output": {axis: f"output_{label}" for axis, label in free.items()}},
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load(exported)
    _store_as_halves(model.graph)
    write_atomically(models / f"{name}.onnx", model.SerializeToString())


def _store_as_halves(graph: onnx.GraphProto) -> None:
    """Halves the file. The weights are floats again once loaded."""
    for weights in graph.initializer:
        values, name = onnx.numpy_helper.to_array(weights), weights.name
        if values.dtype == np.float32 and values.ndim > 1:
            weights.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            graph.node.insert(0, onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT))
