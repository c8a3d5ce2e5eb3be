"""Makes the data, trains, exports and evaluates. A run that was broken off keeps its data and its weights."""

import argparse
import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

STEPS = ("render", "train", "export", "evaluate")
SHARDS = {"detector": 50, "facade": 20, "scout": 16, "reader": 14, "card": 12}
TIME_SHARES = {"reader": 1 / 6, "card": 1 / 4, "scout": 1 / 2, "facade": 1 / 2, "detector": 1}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m companion.lab.training", description=__doc__)
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=STEPS)
    parser.add_argument("--networks", nargs="+", choices=SHARDS, default=list(SHARDS))
    parser.add_argument("--folder", type=Path, default=Path("runs"), help="for data and checkpoints; takes 11 GB")
    parser.add_argument("--models", type=Path, default=Path("runs/models"), help="where the ONNX files go")
    parser.add_argument("--minutes", type=float, default=120, help="for the detector; the readers get less")
    parser.add_argument("--start-from", type=Path, metavar="MODELS", help="go on from these ONNX files")
    parser.add_argument("--size", type=float, default=1.0, help="of the training data, as a share of the usual")
    parser.add_argument("--scenes", type=int, default=500, help="held-out tables to evaluate on")
    parser.add_argument("--workers", type=int, default=os.cpu_count() or 1)
    options = parser.parse_args()
    # Before the imports: ultralytics would otherwise send usage events and install packages.
    os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", OMP_NUM_THREADS="1", LP_NUM_THREADS="0")
    if options.start_from and (lacking := [n for n in SHARDS if not (options.start_from / f"{n}.onnx").is_file()]):
        parser.error(f"{options.start_from} has no {lacking[0]}.onnx. Name a folder such as models/.")
    for step in STEPS:
        if step in options.steps:
            {"render": _render, "train": _train, "export": _export, "evaluate": _evaluate}[step](options)


def _render(options: argparse.Namespace) -> None:
    from companion.lab.training.shards import CLUTTER, PHOTOS, render_shard

    if not all(folder.is_dir() for folder in (*CLUTTER, *PHOTOS)):
        print("Going on without photos: apt install tuxpaint-stamps-default mate-backgrounds opencv-doc has them.")
    with ProcessPoolExecutor(options.workers, get_context("spawn"), max_tasks_per_child=1) as pool:
        jobs = [
            pool.submit(render_shard, options.folder, name, seed, CLUTTER, PHOTOS)
            for name in options.networks
            for seed in range(max(round(SHARDS[name] * options.size), 1))
        ]
        for done, job in enumerate(jobs, start=1):
            job.result()
            print(f"rendered {done} of {len(jobs)} shards", flush=True)


def _train(options: argparse.Namespace) -> None:
    from companion.lab.training.loop import train
    from companion.lab.training.shards import open_shards

    for name in sorted(options.networks, key=TIME_SHARES.__getitem__):
        if open_shards(options.folder, name):
            train(name, options.folder, options.minutes * TIME_SHARES[name], options.workers, options.start_from)
        else:
            print(f"No fresh data for the {name} in {options.folder}: run the step 'render' first. Going on without.")


def _export(options: argparse.Namespace) -> None:
    from companion.lab.training.export import export

    for name in options.networks:
        if (options.folder / f"{name}.pt").exists():
            export(name, options.folder, options.models)
        else:
            print(f"No {name}.pt in {options.folder}: run the step 'train' first. Going on without.")


def _evaluate(options: argparse.Namespace) -> None:
    from companion.lab.simulator.stills import random_still
    from companion.lab.training.evaluate import evaluate
    from companion.perception.networks import Networks

    for name, (count, total) in evaluate(Networks(options.models), map(random_still, range(options.scenes))).items():
        print(f"{name:36}{count:6} / {total:<6} {count / total:.3f}")


if __name__ == "__main__":
    main()
