"""What a lens, a sensor and a codec do to a clean picture."""

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.simulator.textures import clouds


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
    image = cv2.transform(cv2.LUT(picture, curve), mixing)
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


def compressed(picture: NDArray[np.uint8], quality: int) -> NDArray[np.uint8]:
    encoded = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR), dtype=np.uint8)
