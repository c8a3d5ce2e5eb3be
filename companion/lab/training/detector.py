"""The detector: an ultralytics Detect head on the front of an ImageNet ResNet-18."""

from types import SimpleNamespace
from typing import Any

import cv2
import numpy as np
import timm
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.fusion import fuse_conv_bn_eval
from ultralytics.nn.modules import Conv, Detect
from ultralytics.utils.loss import v8DetectionLoss
from ultralytics.utils.tal import TaskAlignedAssigner

from companion.lab.simulator.photographed import photographed
from companion.lab.simulator.renderer import ARM
from companion.lab.simulator.sensor import weathered, worn
from companion.lab.training.precision import FAST_HALVES, halved
from companion.lab.training.shards import CROP_PX
from companion.lab.training.winograd import speed_up
from companion.perception.classes import DETECTOR_CLASSES, DETECTOR_STRIDE, MASK_CELLS

BACKBONE = "resnet18.a1_in1k"
NECK = 96
CELLS = CROP_PX // DETECTOR_STRIDE


class _Head(Detect):
    legacy = True  # plain convolutions: depthwise ones train slowly on a CPU


class _InSightAssigner(TaskAlignedAssigner):
    """Only cells that show a stone may speak for it. The boxes of stacked stones overlap so much that a cell
    which is merely inside one would learn a blend of two."""

    def __init__(self, cell_owners: Tensor) -> None:
        super().__init__(topk=13, num_classes=len(DETECTOR_CLASSES), alpha=0.5, beta=4.0, stride=[DETECTOR_STRIDE])
        self.cell_owners = cell_owners

    def select_candidates_in_gts(self, centres: Tensor, boxes: Tensor, *_: Any) -> Tensor:
        return self.cell_owners[:, None] == torch.arange(boxes.shape[1])[None, :, None]


class DetectorNetwork(nn.Module):
    """Takes BGR pixels, 0 to 255. One output level is enough, because callers scale stones to a known size."""

    batch_size = 8
    learning_rate = 7e-4

    def __init__(self, pretrained: bool = False) -> None:
        super().__init__()
        resnet: Any = timm.create_model(BACKBONE, pretrained=pretrained).eval()
        for block in resnet.layer1:
            block.conv1, block.bn1 = fuse_conv_bn_eval(block.conv1, block.bn1), nn.Identity()
            block.conv2, block.bn2 = fuse_conv_bn_eval(block.conv2, block.bn2), nn.Identity()
        first = fuse_conv_bn_eval(resnet.conv1, resnet.bn1)
        first.weight.data = first.weight.data.flip(1)
        # Frozen, so that the first features stay those of real photos, not of our renderer.
        self.stem = nn.Sequential(first, resnet.maxpool, resnet.act1, resnet.layer1).requires_grad_(False)
        self.fine, self.coarse = resnet.layer2, resnet.layer3
        self.narrow = Conv(256, NECK, 1)
        self.neck = nn.Sequential(Conv(128 + NECK, NECK, 1), Conv(NECK, NECK, 3))
        self.head = _Head(len(DETECTOR_CLASSES), ch=(NECK,))
        self.head.stride = torch.tensor([float(DETECTOR_STRIDE)])
        self.head.bias_init()
        self.head.cv3[0][-1].bias.data.fill_(-5.0)
        self.masks = nn.Sequential(Conv(NECK, 64, 1), nn.Conv2d(64, MASK_CELLS**2, 1))
        self.train()
        if not FAST_HALVES:
            speed_up(self)

    def _features(self, pixels: Tensor) -> Tensor:
        fine = self.fine(self.stem((pixels - 114.0) / 58.0))
        coarse = functional.interpolate(self.narrow(self.coarse(fine)), scale_factor=2.0)
        features: Tensor = self.neck(torch.cat([fine, coarse], 1))
        return features

    def forward(self, pixels: Tensor) -> Tensor:
        """For each cell: 4 distances to the box's sides in cells, class scores and the box's mask."""
        features = self._features(pixels)
        bins = self.head.cv2[0](features).unflatten(1, (4, self.head.reg_max)).softmax(2)
        sides = (bins * torch.arange(self.head.reg_max).view(1, 1, -1, 1, 1)).sum(2)
        return torch.cat([sides, self.head.cv3[0](features).sigmoid(), self.masks(features).sigmoid()], 1)

    def losses(self, batch: dict[str, Tensor]) -> Tensor:
        with halved():
            features = self._features(batch["pixels"])
            predictions, masks = self.head([features]), self.masks(features).float()
        predictions |= {name: predictions[name].float() for name in ("boxes", "scores")}
        predictions["feats"] = [features.detach().float()]
        gains = SimpleNamespace(box=5.0, cls=1.0, dfl=1.5)
        criterion = v8DetectionLoss(SimpleNamespace(parameters=self.parameters, args=gains, model=[self.head]))
        criterion.assigner = _InSightAssigner(batch["cell_owners"])
        detection = criterion.get_assigned_targets_and_loss(predictions, batch)[1]
        counts = torch.bincount(batch["batch_idx"].long(), minlength=len(features))
        chosen = batch["cell_owners"] >= 0
        things = (batch["cell_owners"] + (counts.cumsum(0) - counts)[:, None])[chosen]
        shape = functional.cross_entropy(predictions["scores"].transpose(1, 2)[chosen], batch["cls"][things].long())
        wanted = batch["masks"][things]
        mask = functional.binary_cross_entropy_with_logits(masks.flatten(2).transpose(1, 2)[chosen], wanted)
        return torch.cat([detection, torch.stack([1.5 * shape, 3 * mask])])

    @classmethod
    def batch(cls, rng: Generator, shards: list[dict[str, Any]]) -> dict[str, Tensor]:
        pictures, rows, masks = [], [], []
        cell_owners = np.full((cls.batch_size, CELLS * CELLS), -1)
        for index in range(cls.batch_size):
            shard = shards[rng.integers(len(shards))]
            # Half the scenes are drawn by way of a stone, which favours the crowded ones: they teach the most.
            number = rng.choice(shard["things"][:, 0]) if rng.random() < 0.5 else rng.integers(len(shard["pictures"]))
            number = int(number)
            picture, owners = shard["pictures"][number], shard["owners"][number]
            things = np.array(shard["things"][shard["things"][:, 0] == number])
            photos = shard["photos"]
            if index == 0 and len(photos):  # a real photo, in which nothing is to be found
                picture, owners, things = photos[rng.integers(len(photos))], np.zeros_like(owners), things[:0]
            if rng.random() < 0.5:
                picture, owners = cv2.flip(picture, 1), cv2.flip(owners, 1)
                things[:, [3, 5]] = CROP_PX - things[:, [5, 3]]
            if not (owners == ARM).any() and rng.random() < 0.25:
                picture = np.ascontiguousarray(picture[..., rng.permutation(3)])
            pictures.append(worn(rng, photographed(rng, weathered(rng, picture, owners), owners, photos)))
            for place, (_, kind, owner, x0, y0, x1, y1) in enumerate(things):
                share = _shrunk(owners == int(owner), CELLS).ravel()
                cell_owners[index, share >= min(0.6, max(share.max(), 0.1))] = place
                rows.append((index, kind, (x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0))
                masks.append(_shrunk(owners[int(y0) : int(y1) + 1, int(x0) : int(x1) + 1] == owner, MASK_CELLS))
        table = torch.tensor(rows, dtype=torch.float32)
        return {
            "pixels": torch.from_numpy(np.stack(pictures)).permute(0, 3, 1, 2).float(),
            "batch_idx": table[:, 0],
            "cls": table[:, 1],
            "bboxes": table[:, 2:] / CROP_PX,
            "masks": torch.from_numpy(np.stack(masks)).flatten(1),
            "cell_owners": torch.from_numpy(cell_owners),
        }


def _shrunk(mask: Any, cells: int) -> Any:
    return cv2.resize(mask.astype(np.float32), (cells, cells), interpolation=cv2.INTER_AREA).clip(0, 1)
