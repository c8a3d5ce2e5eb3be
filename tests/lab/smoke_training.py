"""Needs the `train` extra, so CI leaves it out: pytest tests/lab/smoke_training.py"""

import os
from pathlib import Path

os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false")

import numpy as np
import onnxruntime
import pytest

from companion.lab.training import shards
from companion.lab.training.export import INPUTS, export
from companion.lab.training.loop import NETWORKS, train

SHIPPED = Path(__file__).parents[2] / "models"


def output(folder, name):
    pixels = np.random.default_rng(0).uniform(0, 5, (1, *INPUTS[name][0])).astype(np.float32)
    return onnxruntime.InferenceSession(folder / f"{name}.onnx").run(None, {"pixels": pixels})[0]


@pytest.mark.parametrize("name", NETWORKS)
def test_a_second_of_training_gives_a_changed_model_of_the_shipped_form(name, tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "SCENES_A_SHARD", 8)
    shards.render_shard(tmp_path, name, 0, (), ())
    train(name, tmp_path, minutes=1 / 60, workers=1, start_from=SHIPPED)
    export(name, tmp_path, tmp_path / "models")
    trained, shipped = output(tmp_path / "models", name), output(SHIPPED, name)
    assert trained.shape == shipped.shape and np.isfinite(trained).all() and not np.array_equal(trained, shipped)
