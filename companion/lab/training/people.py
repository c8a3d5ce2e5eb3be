"""The people segmenter: which pixels of a small frame show a person, and not the table or a shadow on it."""

from typing import Any

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from companion.lab.simulator.layers import Shadow, overlaid
from companion.lab.simulator.textures import Picture
from companion.lab.training.precision import halved
from companion.perception.people import log_light, people_planes

WIDTHS = (16, 32, 48, 64)


def _layer(inputs: int, outputs: int, edge: int = 3, stride: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, edge, stride, (edge - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


class PeopleNetwork(nn.Module):
    """A small U-Net. It also sees the table as it was, so a sleeve need not be told from a cloth by its looks alone."""

    batch_size = 16
    learning_rate = 4e-3

    def __init__(self, pretrained: bool = False) -> None:
        super().__init__()
        a, b, c, d = WIDTHS
        self.down = nn.ModuleList(
            [
                _layer(6, a, 4, 2),
                _layer(a, b, 3, 2),
                nn.Sequential(_layer(b, c, 3, 2), _layer(c, c)),
                nn.Sequential(_layer(c, d, 3, 2), _layer(d, d), _layer(d, c)),
            ]
        )
        self.up = nn.ModuleList([_layer(c, b), _layer(b, a), _layer(a, a, 1)])
        self.last = nn.Conv2d(a, 1, 3, padding=1)

    def _logits(self, pixels: Tensor) -> Tensor:
        now, table = pixels[:, :3], pixels[:, 3:]
        features, skips = torch.cat([(now - 170) / 50, (now - table) / 25], 1), []
        for layer in self.down:
            skips.append(features := layer(features))
        for layer, skip in zip(self.up, skips[-2::-1], strict=True):
            features = layer(functional.interpolate(features, scale_factor=2.0) + skip)
        logits: Tensor = self.last(features)
        return logits

    def forward(self, pixels: Tensor) -> Tensor:
        """The share of each two by two pixels that a person covers."""
        return self._logits(pixels).sigmoid()

    def losses(self, batch: dict[str, Tensor]) -> Tensor:
        with halved():
            logits = self._logits(batch["pixels"])
        return 10 * functional.binary_cross_entropy_with_logits(logits[:, 0].float(), batch["cover"])[None]

    @classmethod
    def batch(cls, rng: Generator, shards: list[dict[str, Any]]) -> dict[str, Tensor]:
        planes, covers = zip(*(_sample(rng, shards) for _ in range(cls.batch_size)), strict=True)
        pixels = torch.from_numpy(np.stack(planes)).contiguous(memory_format=torch.channels_last)
        return {"pixels": pixels, "cover": torch.from_numpy(np.stack(covers))}


def _pair(rng: Generator, shards: list[dict[str, Any]], name: str) -> list[Picture]:
    pairs = shards[rng.integers(len(shards))][name]
    first, second = pairs[rng.integers(len(pairs))][:: rng.choice([-1, 1])]
    mirrored = rng.random() < 0.5
    return [np.asarray(cv2.flip(picture, 1) if mirrored else picture) for picture in (first, second)]


def _moved(picture: Picture, by: Any, border: int = cv2.BORDER_REPLICATE) -> Picture:
    return np.asarray(
        cv2.warpAffine(picture, np.column_stack([np.eye(2), by]), picture.shape[1::-1], borderMode=border)
    )


def _sample(rng: Generator, shards: list[dict[str, Any]]) -> tuple[Any, Any]:
    now, table = _pair(rng, shards, "tables")
    table = now if rng.random() < 0.2 else table
    shadow, cover = Shadow.random(rng), np.zeros(now.shape[:2], np.uint8)
    first_frame = rng.random() < 0.12
    for _ in range(rng.integers(1, 5)):
        child, earlier = _pair(rng, shards, "children")
        now, cover = overlaid(now, child, shadow), np.maximum(cover, child[..., 3])
        # What has been taken for the table may hold a shadow, or a child who sat there from the start.
        if rng.random() < 0.2:
            table = overlaid(table, earlier if rng.random() < 0.5 else _moved(child, rng.normal(0, 2, 2)), shadow)
        elif rng.random() < 0.5:
            light = shadow.light_beneath(np.ascontiguousarray(earlier[..., 3]))
            table = np.asarray(cv2.multiply(table, light, scale=1 / 255), np.uint8)
    table = now if first_frame else _moved(table, rng.normal(0, 0.15 if rng.random() < 0.9 else 1.5, 2))
    warmth, vivid = rng.normal(0, 0.1), rng.uniform(0.75, 1.3)
    gains = np.array([1 - warmth, 1 + rng.normal(0, 0.02), 1 + warmth]) * rng.uniform(0.45, 1.25)
    noise, pictures = rng.uniform(0, 3), []
    for picture in (now, table):
        drift = np.exp(rng.normal(0, 0.1) + rng.normal(0, 0.03, 3))
        lit = cv2.transform(picture, (gains * drift)[:, None] * (np.eye(3) * vivid + (1 - vivid) / 3))
        grain = rng.integers(0, round(noise) + 1, lit.shape, np.uint8)
        pictures.append(log_light(np.asarray(cv2.add(lit, grain))))
    # As in a game, the frame is brought to the light of the table as it was.
    gaps = (pictures[0][::6, ::6].astype(np.int16) - pictures[1][::6, ::6]).reshape(-1, 3)
    level = (pictures[0] - np.median(gaps, axis=0).astype(np.int16)).clip(0, 255).astype(np.uint8)
    planes = people_planes(level, pictures[1])
    return planes, cv2.resize(cover, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) / np.float32(255)
