"""Renders training data into shards: folders of arrays, each made from its own seed."""

import hashlib
import shutil
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.geometry.rects import around
from companion.lab.simulator import crops, drawn_cards, tables
from companion.lab.simulator.photographed import photo_crops
from companion.lab.simulator.pieces import COLOUR_FACES
from companion.lab.simulator.renderer import Renderer, Rendering, Sighting
from companion.lab.simulator.room import Stock
from companion.perception.classes import DETECTOR_CLASSES, READER_CLASSES, SCOUT_CLASSES
from companion.perception.networks import Networks
from companion.rules.box import SHAPES

CROP_PX = 256
FACADE_SCENE_PX = 224
SCENES_A_SHARD = 500
LEAST_VISIBLE = 0.17
PATCH_PX = 72
PATCH_CONTEXT = 1.6
STAMPS = "food household animals clothes hobbies plants seasonal sports vehicles symbols/money medical"
CLUTTER = (
    *(Path("/usr/share/tuxpaint/stamps") / name for name in STAMPS.split()),
    Path("/usr/share/backgrounds/mate/nature"),
)
PHOTOS = (Path("/usr/share/doc/opencv-doc/examples/data"), Path("/usr/share/backgrounds/mate/nature"))


def _detector_arrays(rng: Generator, renderer: Renderer, stock: Stock) -> dict[str, NDArray[np.generic]]:
    renderings = [renderer.render(crops.detector_scene(rng, stock, CROP_PX)) for _ in range(SCENES_A_SHARD)]
    things = [
        (index, DETECTOR_CLASSES.index(seen.label.kind), seen.owner, *np.clip(seen.box, 0, CROP_PX))
        for index, rendering in enumerate(renderings)
        for seen in rendering.sightings
        if seen.visible >= LEAST_VISIBLE
    ]
    return {
        "pictures": np.stack([rendering.picture for rendering in renderings]),
        "owners": np.stack([rendering.owners for rendering in renderings]),
        "things": np.array(things, np.float32),
    }


def _facade_arrays(rng: Generator, renderer: Renderer, stock: Stock) -> dict[str, NDArray[np.generic]]:
    made = [crops.facade_scene(rng, stock, FACADE_SCENE_PX) for _ in range(2 * SCENES_A_SHARD)]
    renderings = [renderer.render(scene) for scene, _, _ in made]
    spots = [(i, SHAPES.index(shape), *place) for i, (_, own, _) in enumerate(made) for shape, *place in own]
    return {
        "pictures": np.stack([rendering.picture for rendering in renderings]),
        "owners": np.stack([rendering.owners for rendering in renderings]),
        "cameras": np.stack([scene.viewpoint.matrix() @ front for scene, _, front in made]),
        "spots": np.array(spots, np.float32),
    }


def _scout_arrays(rng: Generator, renderer: Renderer, stock: Stock) -> dict[str, NDArray[np.generic]]:
    """Tables with the class of each pixel, and children, whom training lays over them in ever new ways."""
    faces, pictures, classes = tables.card_faces(rng, stock), [], []
    for _ in range(SCENES_A_SHARD // 4):
        rendering, of_owner = renderer.render(tables.table_scene(rng, stock, faces)), np.zeros(256, np.uint8)
        for seen in rendering.sightings:
            of_owner[seen.owner] = SCOUT_CLASSES.index("stone" if seen.label.kind in SHAPES else seen.label.kind)
        pictures.append(rendering.picture)
        classes.append(of_owner[rendering.owners])
    children = [renderer.layer(tables.child_scene(rng, stock)) for _ in range(SCENES_A_SHARD // 4)]
    return {"pictures": np.stack(pictures), "classes": np.stack(classes), "children": np.stack(children)}


def _card_arrays(rng: Generator, renderer: Renderer, stock: Stock) -> dict[str, NDArray[np.generic]]:
    cards = [drawn_cards.any_card(rng) for _ in range(4 * SCENES_A_SHARD)]
    return {
        "pictures": np.stack([card.picture for card in cards]),
        "aspects": np.array([card.aspect for card in cards], np.float32),
        "stones": np.array([(i, *stone) for i, card in enumerate(cards) for stone in card.stones], np.float32),
    }


def _face_class(rendering: Rendering, seen: Sighting) -> str | None:
    """None for a sighting that would teach nothing certain."""
    size = len(rendering.picture)
    if min(seen.box) < 0 or max(seen.box) >= size:
        return None
    x, y = seen.top_centre
    top_in_sight = rendering.owners[int(y), int(x)] == seen.owner
    if seen.label.kind != "die":
        return (seen.label.top or "plain") if seen.visible > 0.7 else None
    if not top_in_sight:
        return "hidden"
    if seen.visible < 0.68:
        return None
    return "dot" if seen.label.top in COLOUR_FACES else seen.label.top


def _reader_arrays(rng: Generator, renderer: Renderer, stock: Stock) -> dict[str, NDArray[np.generic]]:
    patches, labels = [], []

    def add(picture: NDArray[np.uint8], name: str, box: NDArray[np.float64], top: NDArray[np.float64]) -> None:
        centre, side = (box[:2] + box[2:]) / 2, (box[2:] - box[:2]).max()
        edge = round(side * PATCH_CONTEXT)
        patch = cv2.getRectSubPix(picture, (edge, edge), (centre[0] - 0.5, centre[1] - 0.5))
        patches.append(cv2.resize(patch, (PATCH_PX, PATCH_PX), interpolation=cv2.INTER_AREA))
        labels.append((READER_CLASSES.index(name), *(top - centre) / side))

    for _ in range(SCENES_A_SHARD):
        scene = crops.reader_scene(rng, stock, 352)
        rendering = renderer.render(scene)
        for seen in rendering.sightings:
            if name := _face_class(rendering, seen):
                add(rendering.picture, name, np.array(seen.box), np.array(seen.top_centre))
        spots = [
            np.array([x, y, x + side, y + side], np.float64) for x, y, side in rng.integers(30, (280, 280, 70), (4, 3))
        ]
        clutter = [scene.viewpoint.project(body.corners()) for body in scene.bodies if body.label is None]
        for box in spots + [np.array(around(points)) for points in clutter[:6]]:
            x0, y0, x1, y1 = box.astype(int)
            inside = (
                box.min() >= 0 and box.max() < 352 and 20 < max(x1 - x0, y1 - y0) < 150 and min(x1 - x0, y1 - y0) > 8
            )
            if inside and (rendering.owners[y0:y1, x0:x1] % 255 > 0).mean() < 0.1:
                add(rendering.picture, "nothing", box, (box[:2] + box[2:]) / 2)
    return {"pictures": np.stack(patches), "labels": np.array(labels, np.float32)}


def _most_misleading(photos: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The third in which the shipped detector is surest of a stone or a die. They show none."""
    networks = Networks(threads=1)
    scores = [max((found.score for found in networks.detect(photo)), default=0) for photo in photos]
    return photos[np.argsort(scores)[2 * len(photos) // 3 :]]


def render_shard(folder: Path, network: str, seed: int, clutter: tuple[Path, ...], photos: tuple[Path, ...]) -> Path:
    """Does nothing if today's simulator has made the shard already, so that a broken-off run can go on."""
    shard = shard_path(folder, network, seed)
    if shard.exists():
        return shard
    for stale in folder.glob(f"{network}-{seed:04}*/"):
        shutil.rmtree(stale)
    makers = {
        "detector": _detector_arrays,
        "reader": _reader_arrays,
        "facade": _facade_arrays,
        "scout": _scout_arrays,
        "card": _card_arrays,
    }
    rng, make = np.random.default_rng([seed, list(makers).index(network)]), makers[network]
    arrays = make(rng, Renderer(), Stock.make(rng, 120, clutter))
    if network == "detector":
        arrays["photos"] = _most_misleading(photo_crops(rng, photos, SCENES_A_SHARD // 2, CROP_PX))
    save_shard(shard, arrays)
    return shard


def shard_path(folder: Path, network: str, seed: int) -> Path:
    return folder / f"{network}-{seed:04}-{recipe()}"


def save_shard(shard: Path, arrays: dict[str, NDArray[np.generic]]) -> None:
    partial = shard.with_name(f"partial-{shard.name}")
    partial.mkdir(parents=True, exist_ok=True)
    for name, array in arrays.items():
        np.save(partial / f"{name}.npy", array)
    partial.rename(shard)


@cache
def recipe() -> str:
    """Changes with any of the code that makes the data."""
    sources = [Path(__file__), *sorted(Path(crops.__file__).parent.glob("*.py"))]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:8]


def open_shards(folder: Path, network: str) -> list[dict[str, NDArray[np.generic]]]:
    return [
        {path.stem: np.load(path, mmap_mode="r") for path in shard.iterdir()}
        for shard in sorted(folder.glob(f"{network}-*-{recipe()}/"))
    ]
