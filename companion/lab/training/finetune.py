"""Fine-tunes the detector on a labelled folder, mixed with renders, and scores it before and after."""

import argparse
import os
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from companion.errors import UserError, cause_of
from companion.lab.dataset.labelled import Labelled, crops, read_part, score
from companion.lab.simulator.stills import Still, random_still
from companion.lab.training import shards
from companion.lab.training.evaluate import evaluate
from companion.paths import shipped
from companion.perception.networks import Networks

OWN_SHARDS_FROM = 9000
RATE_SHARE = 0.4
"""Of the learning rate that a fresh detector gets."""


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m companion.lab.training.finetune", description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA", help="a folder in ultralytics' format")
    parser.add_argument("out", type=Path, metavar="OUT", help="gets detector.onnx, for --models")
    parser.add_argument("--minutes", type=float, default=30, help="of training")
    parser.add_argument("--shards", type=int, default=6, help="of 500 renders each, and as many of the folder's crops")
    parser.add_argument("--scenes", type=int, default=40, help="rendered tables, which show what it has forgotten")
    parser.add_argument("--folder", type=Path, default=Path("runs"), help="keeps the renders")
    parser.add_argument("--workers", type=int, default=os.cpu_count() or 1)
    options = parser.parse_args(arguments)
    if not (options.minutes > 0 and min(options.shards, options.workers, options.scenes) > 0):
        parser.error("--minutes, --shards, --scenes and --workers must be above 0.")
    if (options.out / "detector.onnx").exists():
        parser.error(f"{options.out} has a detector already. Name a new folder.")
    # Before torch is imported: ultralytics would otherwise send usage events and install packages.
    os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", OMP_NUM_THREADS="1", LP_NUM_THREADS="0")
    try:
        training, held_out = (read_part(options.data, part) for part in ("train", "val"))
        options.out.mkdir(parents=True, exist_ok=True)
        stills = [random_still(seed) for seed in range(options.scenes)]  # now, as a shard takes the renderer over
        _report("before", Networks(), held_out, stills)
        _tune(training, options)
        _report("after", Networks(options.out), held_out, stills)
    except UserError as error:
        print(error, file=sys.stderr)
        return 2
    except OSError as error:
        print(f"cannot use {error.filename}: {cause_of(error)}. Check the name, and the disk.", file=sys.stderr)
        return 2
    return 0


def _tune(examples: Sequence[Labelled], options: argparse.Namespace) -> None:
    rng = np.random.default_rng(0)
    with TemporaryDirectory(dir=options.out) as scratch:
        mixed = Path(scratch)
        for seed in range(options.shards):
            rendered = shards.render_shard(options.folder, "detector", seed, shards.CLUTTER, shards.PHOTOS)
            (mixed / rendered.name).symlink_to(rendered.resolve())
            own = crops(rng, examples, shards.SCENES_A_SHARD, shards.CROP_PX)
            shards.save_shard(shards.shard_path(mixed, "detector", OWN_SHARDS_FROM + seed), own)
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:  # torch and the renderer crash in one process
            pool.submit(_train, mixed, options).result()


def _train(mixed: Path, options: argparse.Namespace) -> None:
    from companion.lab.training.export import export
    from companion.lab.training.loop import train

    train("detector", mixed, options.minutes, options.workers, shipped("models"), RATE_SHARE)
    export("detector", mixed, options.out)


def _report(when: str, networks: Networks, held_out: Sequence[Labelled], stills: Sequence[Still]) -> None:
    own, rendered = score(networks, held_out), evaluate(networks, stills)
    print(
        f"{when}: {own['found']} of {own['labelled']} held-out things found, {own['right']} of the right kind, "
        f"{own['invented']} invented in {own['pictures']} pictures; "
        "on rendered tables {} of {} stones right".format(*rendered["stones right"]),
        flush=True,
    )


if __name__ == "__main__":
    sys.exit(main())
