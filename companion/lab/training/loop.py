"""Trains a network for a given number of minutes.

Each worker is a process with one thread, and all update the same weights without a lock. Threads in one
process would wait for each other, and collapse as soon as anything else needs a core.
"""

import os
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from ultralytics.utils.torch_utils import ModelEMA

from companion.lab.training.card import CardNetwork
from companion.lab.training.detector import DetectorNetwork
from companion.lab.training.facade import FacadeNetwork
from companion.lab.training.muon import Muon
from companion.lab.training.reader import ReaderNetwork
from companion.lab.training.revive import revive
from companion.lab.training.scout import ScoutNetwork
from companion.lab.training.shards import open_shards

Network = CardNetwork | DetectorNetwork | FacadeNetwork | ReaderNetwork | ScoutNetwork
NETWORKS: dict[str, type[Network]] = {
    "detector": DetectorNetwork,
    "facade": FacadeNetwork,
    "scout": ScoutNetwork,
    "reader": ReaderNetwork,
    "card": CardNetwork,
}
WARM_UP_STEPS = 80
STALE_AFTER_STEPS = 4
SAVE_EVERY_S = 120


def train(
    name: str, folder: Path, minutes: float, workers: int, start_from: Path | None = None, rate_share: float = 1
) -> None:
    """Goes on from `folder`/`name`.pt if that is there, or else from the ONNX file in `start_from`. Leaves the
    averaged weights in the former."""
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    checkpoint = folder / f"{name}.pt"
    network = NETWORKS[name](pretrained=not checkpoint.exists() and not start_from)
    if checkpoint.exists():
        network.load_state_dict(torch.load(checkpoint))
    elif start_from:
        rng, shards = np.random.default_rng(0), open_shards(folder, name)
        pixels = torch.cat([network.batch(rng, shards)["pixels"] for _ in range(4)])
        revive(network, start_from / f"{name}.onnx", pixels)
        if isinstance(network, ReaderNetwork):
            network.keep_looks()
    network.learning_rate *= rate_share
    network.to(memory_format=torch.channels_last).share_memory()
    steps = torch.zeros((), dtype=torch.int64).share_memory_()
    arguments = network, name, folder, time.monotonic(), minutes * 60, steps
    helpers = [
        torch.multiprocessing.get_context("fork").Process(target=_work, args=(*arguments, False))
        for _ in range(workers - 1)
    ]
    for helper in helpers:
        helper.start()
    _work(*arguments, True)
    for helper in helpers:
        helper.join()


def _work(
    network: Network, name: str, folder: Path, start: float, seconds: float, steps: torch.Tensor, leads: bool
) -> None:
    if not leads:
        os.nice(19)
    rng = np.random.default_rng()
    learned = [parameter for parameter in network.parameters() if parameter.requires_grad]
    filters = [p for p in learned if p.ndim > 1 and isinstance(network, ScoutNetwork | CardNetwork)]
    groups = [
        {"params": [p for p in learned if p.ndim > 1 and not filters], "weight_decay": 0.05},
        {"params": [p for p in learned if p.ndim <= 1], "weight_decay": 0.0},
    ]
    optimisers = [torch.optim.AdamW(groups, betas=(0.85, 0.99), fused=True), *([Muon(filters)] if filters else [])]
    average = ModelEMA(network, decay=0.995, tau=300)
    shards, saved_at, history = open_shards(folder, name), time.monotonic(), []
    while (progress := (time.monotonic() - start) / seconds) < 1:
        began_at = int(steps)
        losses = network.losses(network.batch(rng, shards))
        network.zero_grad()
        losses.sum().backward()
        if int(steps) - began_at <= STALE_AFTER_STEPS:
            torch.nn.utils.clip_grad_norm_(learned, 10.0)
            rate = network.learning_rate * min((began_at + 1) / WARM_UP_STEPS, 1, 1.4 * (1.01 - progress))
            for optimiser in optimisers:
                for group in optimiser.param_groups:
                    group["lr"] = rate
                optimiser.step()
            steps += 1
        history.append(losses.detach().numpy())
        if leads:
            average.update(network)
        if time.monotonic() - saved_at > SAVE_EVERY_S:
            if leads:
                _save(average.ema, folder / f"{name}.pt")
                samples = int(steps) * network.batch_size
                print(f"{name}: {progress:.0%}, {samples} samples, losses {np.mean(history, 0).round(3)}", flush=True)
            shards, saved_at, history = open_shards(folder, name), time.monotonic(), []
    if leads:
        _save(average.ema, folder / f"{name}.pt")


def _save(network: torch.nn.Module, path: Path) -> None:
    torch.save(network.state_dict(), path.with_suffix(".partial"))
    path.with_suffix(".partial").replace(path)
