"""What a lens, a sensor and a codec do to a clean picture."""

from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.lab.simulator.textures import clouds


def _noise(rng: Generator, shape: tuple[int, ...]) -> NDArray[np.float32]:
    return (rng.random(shape, dtype=np.float32) - np.float32(0.5)) * np.float32(3.5)


def worn(rng: Generator, picture: NDArray[np.uint8], cast: float = 1.0) -> NDArray[np.uint8]:
    """A square picture in random light, softened, noisy and compressed. `cast` scales the colour cast."""
    size = picture.shape[0]
    warmth, green = rng.normal(0, 0.09 * cast), rng.normal(0, 0.025 * cast)
    exposure = rng.uniform(0.4, 0.8) if rng.random() < 0.25 else rng.uniform(0.8, 1.2)
    gains = np.array([1 - warmth, 1 + green, 1 + warmth]) * exposure
    saturation = rng.uniform(0.7, 1.25)
    mixing = gains[:, None] * (np.eye(3) * saturation + (1 - saturation) / 3)
    curve = (np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.17)) * 255).astype(np.float32)
    image: Any = cv2.transform(cv2.LUT(picture, curve), mixing)
    image *= (1 + clouds(rng, size, 3, 3) * np.float32(rng.uniform(0, 0.14)))[..., None]
    image += np.float32(rng.uniform(0, 1) ** 3 * 30)
    chance = rng.random()
    if chance < 0.55:
        image = cv2.GaussianBlur(image, (0, 0), rng.uniform(0.35, 0.8) if chance < 0.47 else rng.uniform(0.8, 1.5))
    elif chance < 0.7:
        image = cv2.addWeighted(image, 1.7, cv2.GaussianBlur(image, (0, 0), 1.2), -0.7, 0)
    image += _noise(rng, (size, size, int(rng.choice([1, 3])))) * np.float32(rng.uniform(0, 1) ** 2 * 7)
    result = image.clip(0, 255).astype(np.uint8)
    return compressed(result, int(rng.integers(35, 96))) if rng.random() < 0.7 else result


def weathered(rng: Generator, picture: NDArray[np.uint8], owners: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Stones as the renderer never makes them: with rough paint, or so flush that their seams all but vanish."""
    stones = (owners > 0) & (owners < 255)
    if rng.random() < 0.2:
        seams = cv2.morphologyEx(owners, cv2.MORPH_GRADIENT, np.ones((4, 4), np.uint8)) > 0
        fading = rng.uniform(0.4, 0.85)
        faded = cv2.addWeighted(cv2.medianBlur(picture, 5), fading, picture, 1 - fading, 0)
        picture = np.where((seams & stones)[..., None], faded, picture).astype(np.uint8)
    if rng.random() < 0.45:
        size = len(picture)
        speckle = clouds(rng, size, *[int(size * rng.uniform(0.4, 1))] * 2) * np.float32(rng.uniform(0.04, 0.2))
        shade = (1.25 - picture.max(axis=2) / np.float32(255)) * rng.uniform(0.3, 1.3, 256).astype(np.float32)[owners]
        picture = (picture * (1 + speckle * shade * stones)[..., None]).clip(0, 255).astype(np.uint8)
    return picture


def compressed(picture: NDArray[np.uint8], quality: int) -> NDArray[np.uint8]:
    encoded = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR), dtype=np.uint8)
