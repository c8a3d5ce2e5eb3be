"""Makes an exported network trainable again, so that training can go on from the shipped models."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

FILTER_RMS = 0.05
"""Before a batch norm only a filter's direction counts. Its length sets how fast it learns."""


def revive(network: nn.Module, exported: Path, pixels: Tensor) -> None:
    """The export folded each batch norm into its convolution. They are parted again by the statistics of `pixels`."""
    graph = onnx.load(exported).graph
    stored = {
        weights.name.removesuffix(".half"): torch.tensor(onnx.numpy_helper.to_array(weights)).float()
        for weights in graph.initializer
    }
    folded = iter([stored[name] for name in node.input[1:]] for node in graph.node if node.op_type in ("Conv", "Gemm"))
    waiting: list[Tensor] = []

    def load(layer: nn.Module, _: tuple[Tensor]) -> None:
        weight, bias = next(folded)
        if layer.bias is None:
            scale = weight.square().mean((1, 2, 3)).sqrt().clamp(min=1e-6) / FILTER_RMS
            weight, waiting[:] = weight / scale.view(-1, 1, 1, 1), (scale, bias)
        else:
            layer.bias.copy_(bias)
        layer.weight.copy_(weight)

    def part(norm: nn.Module, inputs: tuple[Tensor]) -> None:
        scale, bias = waiting
        variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(variance)
        norm.weight.copy_(scale * (variance + norm.eps).sqrt())
        norm.bias.copy_(scale * mean + bias)

    hooks = [
        layer.register_forward_pre_hook(part if isinstance(layer, nn.BatchNorm2d) else load)
        for layer in network.modules()
        if isinstance(layer, nn.Conv2d | nn.Linear | nn.BatchNorm2d)
    ]
    with torch.no_grad():
        network.eval()(pixels)
    for hook in hooks:
        hook.remove()
    network.train()
