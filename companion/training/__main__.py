"""Makes the data, trains, exports and evaluates. A run that was broken off goes on where it was."""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

STEPS = ("render", "train", "export", "evaluate")
SHARDS = {"detector": 40, "reader": 14}
STAMPS = "food household animals clothes hobbies plants seasonal sports vehicles symbols/money medical"
CLUTTER = (
    *(Path("/usr/share/tuxpaint/stamps") / name for name in STAMPS.split()),
    Path("/usr/share/backgrounds/mate/nature"),
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m companion.training", description=__doc__)
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=STEPS)
    parser.add_argument("--folder", type=Path, default=Path("runs"), help="for data and checkpoints; takes 8 GB")
    parser.add_argument("--models", type=Path, default=Path("runs/models"), help="where the ONNX files go")
    parser.add_argument("--minutes", type=float, default=120, help="for the detector; the reader gets a sixth")
    parser.add_argument("--size", type=float, default=1.0, help="of the training data, as a share of the usual")
    parser.add_argument("--scenes", type=int, default=500, help="held-out tables to evaluate on")
    parser.add_argument("--workers", type=int, default=os.cpu_count() or 1)
    options = parser.parse_args()
    # Before the imports: ultralytics would otherwise send usage events and install packages.
    os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", OMP_NUM_THREADS="1", LP_NUM_THREADS="0")
    for step in STEPS:
        if step in options.steps:
            {"render": _render, "train": _train, "export": _export, "evaluate": _evaluate}[step](options)


def _render(options: argparse.Namespace) -> None:
    from companion.training.shards import render_shard

    if not all(folder.is_dir() for folder in CLUTTER):
        print("No photos for clutter: apt install tuxpaint-stamps-default mate-backgrounds. Going on without.")
    with ProcessPoolExecutor(options.workers, get_context("spawn"), max_tasks_per_child=1) as pool:
        jobs = [
            pool.submit(render_shard, options.folder, name, seed, CLUTTER)
            for name, count in SHARDS.items()
            for seed in range(max(round(count * options.size), 1))
        ]
        for done, job in enumerate(jobs, start=1):
            job.result()
            print(f"rendered {done} of {len(jobs)} shards", flush=True)


def _train(options: argparse.Namespace) -> None:
    from companion.training.loop import train

    train("reader", options.folder, options.minutes / 6, options.workers)
    train("detector", options.folder, options.minutes, options.workers)


def _export(options: argparse.Namespace) -> None:
    from companion.training.export import export

    for name in SHARDS:
        export(name, options.folder, options.models)


def _evaluate(options: argparse.Namespace) -> None:
    from companion.simulator.stills import random_still
    from companion.training.evaluate import evaluate
    from companion.vision.networks import Networks

    for name, (count, total) in evaluate(Networks(options.models), map(random_still, range(options.scenes))).items():
        print(f"{name:36}{count:6} / {total:<6} {count / total:.3f}")


if __name__ == "__main__":
    main()
