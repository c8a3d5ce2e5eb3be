"""The card reader: a small network that finds the stones of a drawn house, and says which way up the card lies."""

from typing import Any

import cv2
import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from companion.lab.simulator.sensor import worn
from companion.lab.training.layers import layer
from companion.lab.training.precision import halved
from companion.perception.classes import CARD_CLASSES, CARD_PX, CARD_STRIDE
from companion.rules.box import SHAPES

CELLS = CARD_PX // CARD_STRIDE
UNLABELLED = -100
EDGE_PX = 0.6
"""So near to a stone's side, a cell could be called either way."""
TURNED_SHARE = 0.22
_MIDDLES = (np.arange(CELLS) + 0.5) * CARD_STRIDE
_UNIT = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)


class CardNetwork(nn.Module):
    """Takes BGR pixels, 0 to 255."""

    batch_size = 32
    learning_rate = 4e-3

    def __init__(self, pretrained: bool = False) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 32, 2, 4), layer(32, 48, 2, 4), layer(48, 48))
        self.middle = nn.Sequential(layer(48, 80, 2), layer(80, 80))
        self.coarse = nn.Sequential(layer(80, 80, 2), layer(80, 80))
        self.whole = nn.Conv2d(80, len(CARD_CLASSES), CELLS // 4)
        self.to_fine = nn.Sequential(layer(80, 80), layer(80, 48, 1, 1))
        self.mixed = layer(48, 48)
        self.decide = nn.Conv2d(48, 1 + len(SHAPES) + 4, 1)

    def _raw(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        light = (pixels + 16).log()
        light = light - light.mean((2, 3), keepdim=True)
        with halved(self.training):
            fine = self.fine(light / (light.square().mean((1, 2, 3), keepdim=True).sqrt() + 0.05))
            coarse = self.coarse(middle := self.middle(fine))
            whole = self.whole(coarse)
            middle = self.to_fine(middle + functional.interpolate(coarse, scale_factor=2))
            mixed = self.mixed(fine + functional.interpolate(middle, scale_factor=2))
        return self.decide(mixed.float()), whole.float()

    def forward(self, pixels: Tensor) -> Tensor:
        """For each cell: the probabilities of no stone and of each shape, the distances to that stone's four sides in
        cells, and the probabilities of the whole card's classes."""
        cells, whole = self._raw(pixels)
        return torch.cat([cells[:, :-4].softmax(1), cells[:, -4:], whole.softmax(1).expand(-1, -1, CELLS, CELLS)], 1)

    def losses(self, batch: dict[str, Tensor]) -> Tensor:
        (cells, whole), own = self._raw(batch["pixels"]), batch["shapes"] > 0
        shapes = functional.cross_entropy(cells[:, :-4], batch["shapes"], reduction="sum") / own.sum().clamp(min=1)
        off = functional.smooth_l1_loss(
            cells[:, -4:].permute(0, 2, 3, 1)[own], batch["sides"][own], beta=0.1, reduction="sum"
        )
        card = functional.cross_entropy(whole.flatten(1), batch["cards"], label_smoothing=0.003)
        return torch.stack([shapes, off / own.sum().clamp(min=1) / 2, card / 2])

    @classmethod
    def batch(cls, rng: Generator, shards: list[dict[str, Any]]) -> dict[str, Tensor]:
        samples = [_sample(rng, shards[rng.integers(len(shards))]) for _ in range(cls.batch_size)]
        pixels, shapes, sides, cards = (torch.from_numpy(np.stack(part)) for part in zip(*samples, strict=True))
        return {"pixels": pixels.permute(0, 3, 1, 2).float(), "shapes": shapes, "sides": sides, "cards": cards}


def _sample(rng: Generator, shard: dict[str, Any]) -> tuple[Any, ...]:
    number = rng.integers(len(shard["pictures"]))
    first, end = np.searchsorted(shard["stones"][:, 0], (number, number + 1))
    stones, picture = np.array(shard["stones"][first:end, 1:]), np.array(shard["pictures"][number])
    aspect = shard["aspects"][number] * np.exp(rng.normal(0, 0.04))
    # In use the card's corners are measured, and a little off.
    size, error = np.array([min(aspect, 1), min(1 / aspect, 1)]) * CARD_PX, rng.choice([0.6, 1.2, 2.2])
    corners = (_UNIT - 0.5) * size * rng.uniform(0.94, 1.08) * (rng.choice([-1, 1]), 1) + CARD_PX / 2
    corners += rng.normal(0, error / 2, (4, 2)) + rng.normal(0, error, 2)
    warp = cv2.getPerspectiveTransform(_UNIT, corners.astype(np.float32))
    seen = _as_seen(rng, picture, warp, size)
    shapes, sides = np.zeros((CELLS, CELLS), np.int64), np.zeros((CELLS, CELLS, 4), np.float32)
    turns = int(rng.integers(1, 4)) if rng.random() < (TURNED_SHARE if len(stones) else 0.75) else 0
    for shape, x0, y0, x1, y1 in () if turns else stones:
        x, y = (x0 + x1) / 2, (y0 + y1) / 2
        ends = cv2.perspectiveTransform(np.array([[(x0, y), (x1, y), (x, y0), (x, y1)]]), warp)[0]
        _label(shapes, sides, int(shape), *sorted(ends[:2, 0]), *ends[2:, 1])
    shapes[:] = UNLABELLED if turns and len(stones) else shapes
    card = CARD_CLASSES.index("no_house" if not len(stones) else "turned" if turns else "upright")
    return np.rot90(seen, turns), shapes, sides, np.int64(card)


def _label(shapes: Any, sides: Any, shape: int, left: float, right: float, top: float, bottom: float) -> None:
    x, y = np.meshgrid(_MIDDLES, _MIDDLES)
    distances = np.stack([x - left, y - top, right - x, bottom - y], axis=2)
    inside = (depth := distances.min(axis=2)) > EDGE_PX
    shapes[(depth > -EDGE_PX) & (shapes == 0)] = UNLABELLED
    shapes[inside], sides[inside] = shape + 1, distances[inside] / CARD_STRIDE


def _as_seen(rng: Generator, picture: Any, warp: Any, size: Any) -> NDArray[np.uint8]:
    """On any table, foreshortened, and perhaps under a finger, a stone or a shadow. Beside the cut-out it is grey."""
    picture = picture[..., rng.permutation(3)] if rng.random() < 0.3 else picture
    to_unit = np.array([(1, 0, 0.5), (0, 1, 0.5), (0, 0, len(picture))])
    to_pixels, table = np.array([(1, 0, -0.5), (0, 1, -0.5), (0, 0, 1)]), rng.uniform(30, 240, 3).tolist()
    seen: Any = cv2.warpPerspective(picture, to_pixels @ warp @ to_unit, (CARD_PX, CARD_PX), borderValue=table)
    for _ in range(rng.choice([0, 0, 0, 1, 2])):
        outward = rng.normal(size=2)
        at = CARD_PX * (0.5 + rng.uniform(0.3, 0.6) * outward / np.hypot(*outward))
        blob = at.tolist(), rng.uniform(6, (50, 20)).tolist(), rng.uniform(0, 180)
        cv2.ellipse(seen, blob, rng.uniform(20, 240, 3).tolist(), -1, cv2.LINE_AA)
    if rng.random() < 0.3:
        shade = cv2.resize(rng.normal(size=(3, 3)).astype(np.float32), seen.shape[:2], interpolation=cv2.INTER_CUBIC)
        shade = 1 - rng.uniform(0.1, 0.5) * np.clip(shade * rng.uniform(1, 8), 0, 1)
        seen = (seen * shade[..., None]).astype(np.uint8)
    if rng.random() < 0.6:
        few = tuple(rng.permutation([rng.integers(34, 70), rng.integers(60, CARD_PX + 1)]).tolist())
        seen = cv2.resize(cv2.resize(seen, few, interpolation=cv2.INTER_AREA), (CARD_PX, CARD_PX))
    seen = worn(rng, seen).copy()
    across, down = np.round((CARD_PX - size) / 2).astype(int)
    seen[:down] = seen[CARD_PX - down :] = seen[:, :across] = seen[:, CARD_PX - across :] = 128
    return np.asarray(seen, np.uint8)
