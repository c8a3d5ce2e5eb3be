"""The facade reader: a small network that says what fills each place of a straightened house front."""

from typing import Any

import cv2
import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray
from torch import Tensor, nn
from torch.nn import functional

from companion.lab.simulator.scene import shift, stretch, turn
from companion.lab.simulator.sensor import weathered, worn
from companion.lab.training.precision import halved
from companion.perception.classes import FACADE_CLASSES, FACADE_STEPS
from companion.perception.front import LEAST_CUBES, STEEPEST_SLANT, straightened
from companion.rules.box import SHAPES

WIDTH = LEVELS = LEAST_CUBES
UNLABELLED = -100
EDGE_CUBES = 0.1
"""So near to a stone's side, a place could be called either way."""


def _layer(inputs: int, outputs: int, kernel: Any = 3, stride: Any = 1, padding: Any = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class FacadeNetwork(nn.Module):
    """Takes BGR pixels, 0 to 255, and two constant planes with the shift that a cube's depth makes."""

    batch_size = 16
    learning_rate = 3e-3

    def __init__(self, pretrained: bool = False) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            _layer(6, 16, 4, 2), _layer(16, 32, 4, 2), _layer(32, 32), _layer(32, 48, 4, 2), _layer(48, 48)
        )
        self.levels = _layer(50, 80, (8, 1), (4, 1), 0)
        self.context = nn.ModuleList(_layer(80, 80, (3, 5), 1, (1, 2)) for _ in range(3))
        self.decide = nn.Conv2d(80, len(FACADE_CLASSES), 1)

    def _scores(self, pixels: Tensor) -> Tensor:
        light = (pixels[:, :3] + 16).log()
        # A seam may be two grey levels deep. Stretched like this, it is as plain to the first layer as any edge.
        detail = (12 * (light - functional.avg_pool2d(light, 5, 1, 2, count_include_pad=False))).tanh()
        with halved(self.training):
            fine = self.fine(torch.cat([light - light.mean((2, 3), keepdim=True), detail], 1))
            features = self.levels(torch.cat([fine, pixels[:, 3:, ::8, ::8].to(fine.dtype)], 1))
            for layer in self.context:
                features = features + layer(features)
        return self.decide(features.float())

    def forward(self, pixels: Tensor) -> Tensor:
        """The logarithm of each class's probability, for each level and place."""
        return self._scores(pixels).log_softmax(1)

    def losses(self, batch: dict[str, Tensor]) -> Tensor:
        return (
            4 * functional.cross_entropy(self._scores(batch["pixels"]), batch["classes"], label_smoothing=0.002)[None]
        )

    @classmethod
    def batch(cls, rng: Generator, shards: list[dict[str, Any]]) -> dict[str, Tensor]:
        samples = [_sample(rng, shards[rng.integers(len(shards))]) for _ in range(cls.batch_size)]
        pixels, classes = (torch.from_numpy(np.stack(part)) for part in zip(*samples, strict=True))
        return {"pixels": pixels.permute(0, 3, 1, 2), "classes": classes}


def _sample(rng: Generator, shard: dict[str, Any]) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    number = rng.integers(len(shard["pictures"]))
    spots = np.array(shard["spots"][shard["spots"][:, 0] == number, 1:])
    picture = worn(rng, weathered(rng, np.array(shard["pictures"][number]), shard["owners"][number]), cast=0.5)
    picture = np.ascontiguousarray(picture[..., rng.permutation(3)]) if rng.random() < 0.3 else picture
    # In use, the front's place, its direction and the cube's size are all measured, and a little off.
    scale, aside, mirror = np.exp(rng.normal(0, 0.025)), rng.uniform(-0.6, 0.6), rng.choice([-1, 1])
    off = shift(aside, rng.normal(0, 0.09)) @ turn("z", rng.normal(0, 4)) @ stretch(mirror * scale, scale, scale)
    camera = shard["cameras"][number] @ off @ shift(-WIDTH / 2, 0)

    def project(points: ArrayLike) -> NDArray[np.float64]:
        seen = np.asarray(points) @ camera[:, :3].T + camera[:, 3]
        return np.asarray(seen[:, :2] / seen[:, 2:])

    front, slant = straightened(picture, project, WIDTH, LEVELS)
    if np.hypot(*slant) > STEEPEST_SLANT:
        return _sample(rng, shard)
    places = ((np.arange(WIDTH * FACADE_STEPS) + 0.5) / FACADE_STEPS - WIDTH / 2) * scale * mirror + aside
    classes = np.zeros((LEVELS, len(places)), np.int64)
    for shape, x, level, width, height in spots:
        from_middle = (places - x) * mirror
        for row in range(int(level), min(int(level + height), LEVELS)):
            inside = np.abs(from_middle) < width / 2
            names = [_part(SHAPES[int(shape)], height, row > level, along > 0) for along in from_middle[inside]]
            classes[row, inside] = [FACADE_CLASSES.index(name) for name in names]
    for _, x, level, width, height in spots:
        classes[int(level) : int(level + height), np.abs(np.abs(places - x) - width / 2) < EDGE_CUBES] = UNLABELLED
    return np.asarray(cv2.merge([front.astype(np.float32), np.tile(slant, (*front.shape[:2], 1))]), np.float32), classes


def _part(shape: str, height: float, upper: bool, right: bool) -> str:
    if shape != "brick":
        return shape
    return ("high" if upper else "low") if height > 1 else "right" if right else "left"
