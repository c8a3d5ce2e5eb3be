"""Keller Jordan's Muon, for convolutions. torch's own takes only matrices, and works in bfloat16, which is slow on
most processors. It trains a small network from nothing in a fraction of Adam's time."""

from collections.abc import Sequence

import torch
from torch import Tensor

MOMENTUM, WEIGHT_DECAY = 0.92, 0.05
QUINTIC, ROUNDS = (3.4445, -4.775, 2.0315), 5
"""Newton and Schulz's iteration with these coefficients takes every singular value to about 1."""
ADAM_RMS = 0.2
"""Steps are as large as Adam's, so that both can share a learning rate."""


class Muon(torch.optim.Optimizer):
    def __init__(self, filters: Sequence[Tensor]) -> None:
        super().__init__(filters, {"lr": 0.0})

    def step(self) -> None:
        for group in self.param_groups:
            for weights in group["params"]:
                velocity = self.state[weights].setdefault("velocity", torch.zeros_like(weights))
                velocity.lerp_(weights.grad, 1 - MOMENTUM)
                direction = _orthogonal(weights.grad.lerp(velocity, MOMENTUM).flatten(1))
                size = group["lr"] * ADAM_RMS * max(direction.shape) ** 0.5
                weights.data.mul_(1 - group["lr"] * WEIGHT_DECAY).sub_(direction.view(weights.shape), alpha=size)


def _orthogonal(matrix: Tensor) -> Tensor:
    matrix, (a, b, c) = matrix / (matrix.norm() + 1e-7), QUINTIC
    for _ in range(ROUNDS):
        gram = matrix @ matrix.T
        matrix = a * matrix + (b * gram + c * gram @ gram) @ matrix
    return matrix
