"""The face reader: a tiny network that says what is on top of a die or stone, and where that top is."""

from copy import deepcopy
from typing import Any

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from companion.lab.simulator.sensor import worn
from companion.lab.training.layers import layer
from companion.lab.training.precision import halved
from companion.lab.training.shards import PATCH_CONTEXT, PATCH_PX
from companion.perception.classes import READER_CLASSES, READER_CONTEXT, READER_PX
from companion.perception.looks import stamp_pattern
from companion.perception.networks import reader_input

KEEPING_GAIN = 8


class ReaderNetwork(nn.Module):
    """Takes BGR pixels, 0 to 255."""

    batch_size = 64
    learning_rate = 3e-3

    def __init__(self, pretrained: bool = False) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 24, 2, 4), layer(24, 32), layer(32, 48, 2), layer(48, 48))
        self.coarse = nn.Sequential(layer(48, 80, 2), layer(80, 80), layer(80, 128, 2))
        self.decide = nn.Sequential(
            nn.Flatten(), nn.Linear(128 * 9, 128), nn.ReLU(), nn.Linear(128, len(READER_CLASSES) + 2)
        )
        self._former: list[ReaderNetwork] = []
        """In a list, so that it is neither trained nor stored."""

    def keep_looks(self) -> None:
        """From now on, a face that it reads rightly keeps its features, so that what families have taught holds."""
        self._former = [deepcopy(self.eval())]

    def _drift(self, batch: dict[str, Tensor], features: Tensor) -> Tensor:
        former, stamp = self._former[0], torch.from_numpy(reader_input(*stamp_pattern())[0])
        with torch.no_grad():
            with halved():
                old = former._features(batch["pixels"])
            right = former.decide[-1](old.float())[:, :-2].argmax(1) == batch["classes"]
            old_stamp = former._features(stamp)
        alike = functional.cosine_similarity(features[right], old[right].float()).mean()
        return 2 - alike - functional.cosine_similarity(self._features(stamp), old_stamp).mean()

    def _features(self, pixels: Tensor) -> Tensor:
        centred = pixels - pixels.mean((1, 2, 3), keepdim=True)
        contrast = centred.square().mean((1, 2, 3), keepdim=True).sqrt() + 6
        return self.decide[:-1](self.coarse(self.fine(centred / contrast)))

    def forward(self, pixels: Tensor) -> Tensor:
        """Each class's probability, then the top's centre from the crop's centre, in crop widths, then features."""
        features = self._features(pixels)
        raw = self.decide[-1](features)
        return torch.cat([raw[:, :-2].softmax(1), raw[:, -2:] / 10, features], 1)

    def losses(self, batch: dict[str, Tensor]) -> Tensor:
        with halved():
            features = self._features(batch["pixels"])
        raw = self.decide[-1](features.float())
        face = functional.cross_entropy(raw[:, :-2], batch["classes"], label_smoothing=0.005)
        is_die = batch["classes"] < READER_CLASSES.index("plain")
        top = functional.smooth_l1_loss(raw[is_die, -2:], batch["tops"][is_die] * 10, beta=0.3)
        return torch.stack([face, top, *(KEEPING_GAIN * self._drift(batch, features.float()) for _ in self._former)])

    @classmethod
    def batch(cls, rng: Generator, shards: list[dict[str, Any]]) -> dict[str, Tensor]:
        pictures, classes, tops = [], [], []
        for _ in range(cls.batch_size):
            shard = shards[rng.integers(len(shards))]
            number = rng.integers(len(shard["pictures"]))
            kind, *top = shard["labels"][number]
            side = PATCH_PX / PATCH_CONTEXT
            zoom = READER_PX / READER_CONTEXT / side * np.exp(rng.normal(0, 0.06))
            warp = np.asarray(cv2.getRotationMatrix2D((0, 0), rng.normal(0, 8), zoom), np.float64)
            warp[:, :2] += rng.normal(0, 0.03, (2, 2))
            warp[0] *= rng.choice([-1, 1])
            centre = rng.normal(0, 1.3, 2)
            warp[:, 2] = centre + (READER_PX - 1) / 2 - warp[:, :2].sum(axis=1) * (PATCH_PX - 1) / 2
            patch = cv2.warpAffine(
                shard["pictures"][number], warp, (READER_PX, READER_PX), borderMode=cv2.BORDER_REPLICATE
            )
            pictures.append(worn(rng, np.asarray(patch, np.uint8)))
            classes.append(int(kind))
            tops.append((warp[:, :2] @ top * side + centre) / READER_PX)
        return {
            "pixels": torch.from_numpy(np.stack(pictures)).permute(0, 3, 1, 2).float(),
            "classes": torch.tensor(classes),
            "tops": torch.tensor(np.array(tops), dtype=torch.float32),
        }
