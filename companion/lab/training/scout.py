"""The scout: what shows in each cell of a small frame."""

from typing import Any

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from companion.lab.simulator.layers import Shadow, overlaid
from companion.lab.simulator.sensor import compressed
from companion.lab.simulator.textures import Picture, clouds
from companion.lab.training.precision import halved
from companion.perception.classes import SCOUT_CLASSES
from companion.perception.scouting import log_light, scout_planes

CROP_PX = 256
PERSON, DIE, STONE = (SCOUT_CLASSES.index(name) for name in ("person", "die", "stone"))
CLASS_WEIGHTS = torch.tensor([1.0, 1.2, 1.5, 2.5, 1.7])
"""Dice are small, and a missed one costs a roll."""
TURN_SHARES = (0.91, 0.03, 0.03, 0.03)
"""Of the samples, by quarter turns: the scout must find the stones of a picture that is not upright yet."""


def _layer(inputs: int, outputs: int, edge: int = 3, stride: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, edge, stride, (edge - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class ScoutNetwork(nn.Module):
    """A small U-Net. It also sees what has just moved, so a sleeve need not be told from a cloth by its looks alone."""

    batch_size = 6
    learning_rate = 4e-3

    def __init__(self, pretrained: bool = False) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            [
                nn.Sequential(_layer(4, 16, 4, 2), _layer(16, 32, 3, 2)),
                nn.Sequential(_layer(32, 48, 3, 2), _layer(48, 48)),
                nn.Sequential(_layer(48, 64, 3, 2), _layer(64, 64)),
                nn.Sequential(_layer(64, 96, 3, 2), _layer(96, 96), _layer(96, 64, 1)),
            ]
        )
        self.up = nn.ModuleList([_layer(64, 48), _layer(48, 32), _layer(32, 24)])
        self.classes = nn.Sequential(nn.Conv2d(24, 4 * len(SCOUT_CLASSES), 1), nn.PixelShuffle(2))

    def _logits(self, pixels: Tensor) -> Tensor:
        features, skips = (pixels - 128) / 30, []
        for layer in self.down:
            skips.append(features := layer(features))
        for layer, skip in zip(self.up, skips[-2::-1], strict=True):
            features = layer(functional.interpolate(features, scale_factor=2.0) + skip)
        return self.classes(features)

    def forward(self, pixels: Tensor) -> Tensor:
        """Each class's probability for every two by two pixels."""
        logits = self._logits(pixels)
        weighed = (logits - logits.amax(1, keepdim=True)).exp()  # softmax over planes is slow in ONNX Runtime
        return weighed / weighed.sum(1, keepdim=True)

    def losses(self, batch: dict[str, Tensor]) -> Tensor:
        with halved():
            logits = self._logits(batch["pixels"])
        return 10 * functional.cross_entropy(logits.float(), batch["classes"], CLASS_WEIGHTS)[None]

    @classmethod
    def batch(cls, rng: Generator, shards: list[dict[str, Any]]) -> dict[str, Tensor]:
        planes, classes = zip(*(_sample(rng, shards) for _ in range(cls.batch_size)), strict=True)
        return {
            "pixels": torch.from_numpy(np.stack(planes)).contiguous(memory_format=torch.channels_last),
            "classes": torch.from_numpy(np.stack(classes)).long(),
        }


def _warp(rng: Generator, anchor: Any, degrees: float, zoom: float, astray: float = 0.55) -> Any:
    """Maps the anchor to the middle of the crop, give or take `astray` of its side, mirrored half of the time."""
    linear = cv2.getRotationMatrix2D((0, 0), degrees, zoom)[:, :2] * (rng.choice([-1, 1]), 1)
    return np.column_stack([linear, (0.5 + rng.uniform(-astray, astray, 2)) * CROP_PX - linear @ anchor])


def _cropped(picture: Any, warp: Any, flags: int = cv2.INTER_LINEAR, border: int = cv2.BORDER_CONSTANT) -> Picture:
    return np.asarray(cv2.warpAffine(picture, warp, (CROP_PX, CROP_PX), flags=flags, borderMode=border), np.uint8)


def _somewhere(rng: Generator, cells: Any) -> Any:
    """The x and y of a set cell, where `cells` has every fourth pixel."""
    found = np.argwhere(cells if cells.any() else ~cells)
    return found[rng.integers(len(found))][::-1] * 4


def _shifted(warp: Any, by: Any) -> Any:
    return warp + np.column_stack([np.zeros((2, 2)), by])


def _table(rng: Generator, shard: dict[str, Any]) -> tuple[Picture, Picture, Picture]:
    """The table now, a moment before, and its classes."""
    number = rng.integers(len(shard["pictures"]))
    picture, classes = shard["pictures"][number], shard["classes"][number]
    anchor = _somewhere(rng, classes[::4, ::4] == rng.choice([0, 0, 2, 2, DIE, STONE]))
    anchor = anchor.clip(CROP_PX / 2, np.subtract(classes.shape[::-1], CROP_PX / 2))
    warp = _warp(rng, anchor, rng.normal(0, 4), np.exp(rng.uniform(-0.2, 0.35)), 0.2)
    now, classes = _cropped(picture, warp), _cropped(classes, warp, cv2.INTER_NEAREST)
    before = _cropped(picture, _shifted(warp, rng.normal(0, 0.6, 2))) if rng.random() < 0.1 else now.copy()
    for x, y, side in rng.integers((0, 0, 8), (CROP_PX - 50, CROP_PX - 50, 50), (rng.poisson(0.5), 3)):
        before[y : y + side, x : x + side] = now[:side, :side]  # something has just come or gone
    return now, before, classes


def _child(rng: Generator, shard: dict[str, Any]) -> tuple[Picture, Picture]:
    """A child now and a moment before. Creases and a stronger pattern are added to the renderer's smooth limbs."""
    layer = shard["children"][rng.integers(len(shard["children"]))]
    outline = cv2.morphologyEx(layer[::4, ::4, 3], cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    anchor = _somewhere(rng, outline > 0) + rng.normal(0, 15, 2)
    warp = _warp(rng, anchor, rng.uniform(-180, 180) * (rng.random() < 0.5), np.exp(rng.uniform(-0.45, 0.3)))
    now = _cropped(layer, warp)
    creases = clouds(rng, CROP_PX, *rng.integers(20, 140, 2)) * np.float32(rng.uniform(0, 0.16))
    light = (creases + np.float32(rng.uniform(0.7, 1.2)))[..., None]
    now[..., :3] = np.minimum((now[..., :3] * light).clip(0), now[..., 3:])
    pace = np.exp(rng.uniform(np.log(0.12), np.log(4))) if rng.random() < 0.8 else 25
    move = cv2.getRotationMatrix2D(rng.uniform(0, CROP_PX, 2).tolist(), rng.normal(0, 0.4 * pace), 1)
    return now, _cropped(now, _shifted(move, rng.normal(0, pace, 2)), border=cv2.BORDER_REPLICATE)


def _light(rng: Generator) -> Any:
    """For each pixel and colour: a lamp's tint and falloff, and now and then a patch of sun."""
    warmth = rng.normal(0, 0.12)
    light = 1 + clouds(rng, CROP_PX, 3, 3) * np.float32(rng.uniform(0, 0.12))
    if rng.random() < 0.2:
        light *= 1 - rng.uniform(0.2, 0.55) * (0.5 + clouds(rng, CROP_PX, 2, 3) * rng.uniform(3, 30)).clip(0, 1)
    gains = np.array([1 - warmth, 1 + rng.normal(0, 0.03), 1 + warmth]) * np.exp(0.2 - 1.2 * rng.random() ** 2)
    return cv2.merge([light * np.float32(gain) for gain in gains])


def _sample(rng: Generator, shards: list[dict[str, Any]]) -> tuple[Any, Any]:
    now, before, classes = _table(rng, shards[rng.integers(len(shards))])
    shadow = Shadow.random(rng)
    shadow = Shadow((2.5 * shadow.offset[0], 2.5 * shadow.offset[1]), 1.5 * shadow.softness, shadow.light)
    for _ in range(rng.choice(3, p=(0.1, 0.5, 0.4))):
        child, earlier = _child(rng, shards[rng.integers(len(shards))])
        now, before = overlaid(now, child, shadow), overlaid(before, earlier, shadow)
        classes[child[..., 3] > 127] = PERSON
    light, vivid, grain = _light(rng), rng.uniform(0.7, 1.3), rng.random() ** 3 * 12
    blur, quality, pictures = rng.uniform(0.2, 0.8), int(rng.integers(50, 160)), []
    for clean in (now, before):
        picture: Any = cv2.transform(cv2.GaussianBlur(clean, (3, 3), blur), np.eye(3) * vivid + (1 - vivid) / 3)
        picture = cv2.multiply(picture, light, scale=np.exp(rng.normal(0, 0.015)), dtype=cv2.CV_8U)
        picture = cv2.add(picture, rng.integers(0, round(grain) + 1, picture.shape, np.uint8))
        pictures.append(log_light(compressed(picture, quality) if quality < 95 else picture))
    planes = scout_planes(pictures[0], pictures[int(rng.random() > 0.1)])  # a first frame or a photo shows no motion
    turns = int(rng.choice(len(TURN_SHARES), p=TURN_SHARES))
    return np.rot90(planes, turns, (1, 2)), np.rot90(classes, turns)[::2, ::2]
