"""Lends a rendering the looks of real photos, so that a network cannot lean on those of our renderer."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Image = NDArray[np.uint8]
SHOWS_BLOCKS = ("blox.jpg",)
"""It would teach that blocks are none."""


def photo_crops(rng: Generator, folders: tuple[Path, ...], count: int, size: int) -> Image:
    """Square pieces of photos that show no stone and no die, at any zoom and angle. None if there are no photos."""
    paths = sorted(path for folder in folders for path in folder.rglob("*.jpg") if path.name not in SHOWS_BLOCKS)
    read = [cv2.imread(str(path), cv2.IMREAD_COLOR) for path in paths]
    photos = [_at_most(photo, 4 * size) for photo in read if photo is not None and photo.std(axis=2).mean() > 3]
    crops = []
    for _ in range(count if photos else 0):
        photo = photos[rng.integers(len(photos))]
        centre = rng.uniform(0.15, 0.85, 2) * photo.shape[1::-1]
        matrix: Any = cv2.getRotationMatrix2D(tuple(centre), rng.uniform(0, 360), np.exp(rng.uniform(-0.7, 0.6)))
        matrix[:, 2] += size / 2 - centre
        crops.append(cv2.warpAffine(photo, matrix, (size, size), borderMode=cv2.BORDER_REFLECT))
    return np.array(crops, np.uint8).reshape(-1, size, size, 3)


def photographed(rng: Generator, picture: Image, owners: Image, photos: Image) -> Image:
    """The table may become a photo, the stones may get its grain, and a phone may have processed it all."""
    image: Any = picture.astype(np.float32)
    stones = cv2.GaussianBlur(((owners > 0) & (owners < 255)).astype(np.float32), (0, 0), 0.5)[..., None]
    if len(photos) and rng.random() < 0.25:
        share = (1 - stones) * rng.uniform(0.4, 0.9)
        image += share * (photos[rng.integers(len(photos))] - image)
    if len(photos) and rng.random() < 0.35:
        grey = photos[rng.integers(len(photos))].mean(axis=2, dtype=np.float32)
        grain = grey - cv2.GaussianBlur(grey, (0, 0), rng.uniform(1, 5))
        image *= 1 + np.tanh(grain / (2 * grain.std() + 1))[..., None] * stones * rng.uniform(0.04, 0.18)
    if rng.random() < 0.3:  # each stone faded, darker or paler than its paint
        tones = rng.uniform(0.6, 1.2, 256).astype(np.float32)[owners][..., None]
        washes = (rng.random(256, np.float32) ** 3 * 0.5)[owners][..., None]
        image += stones * ((image + washes * (image.max(axis=2, keepdims=True) - image)) * tones - image)
    return _processed(rng, image.clip(0, 255).astype(np.uint8))


def _processed(rng: Generator, picture: Any) -> Image:
    chance = rng.random()
    if chance < 0.12:
        lab = cv2.cvtColor(picture, cv2.COLOR_BGR2LAB)
        lab[..., 0] = cv2.createCLAHE(rng.uniform(1, 3), (3, 3)).apply(lab[..., 0])
        picture = cv2.cvtColor(lab, cv2.COLOR_LAB2BGR)
    elif chance < 0.24:
        picture = cv2.bilateralFilter(picture, 5, rng.uniform(15, 50), 3)
    elif chance < 0.34:
        picture = cv2.convertScaleAbs(picture, alpha=rng.uniform(1.2, 1.7))
    elif chance < 0.42:
        kernel = rng.normal(0, 0.18, (3, 3))
        kernel[1, 1] += 1 - kernel.sum()
        picture = cv2.filter2D(picture, -1, kernel)
    return np.asarray(picture, np.uint8)


def _at_most(photo: Any, longest: int) -> Any:
    scale = min(1.0, longest / max(photo.shape))
    return cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
