"""3x3 convolutions by Winograd's F(4x4, 3x3), which torch lacks on a CPU: the same result for fewer products."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

_B = torch.tensor(
    [
        [4.0, 0, -5, 0, 1, 0],
        [0, -4, -4, 1, 1, 0],
        [0, 4, -4, -1, 1, 0],
        [0, -2, -1, 2, 1, 0],
        [0, 2, -1, -2, 1, 0],
        [0, 4, 0, -5, 0, 1],
    ]
)
_G = torch.tensor([[6.0, 0, 0], [-4, -4, -4], [-4, 4, -4], [1, 2, 4], [1, -2, 4], [0, 0, 24]]) / 24
_A = torch.tensor([[1.0, 1, 1, 1, 1, 0], [0, 1, -1, 2, -2, 0], [0, 1, 1, 4, 4, 0], [0, 1, -1, 8, -8, 1]])
INPUT, KERNEL, OUTPUT = (torch.kron(matrix, matrix) for matrix in (_B, _G, _A))


class _Convolve(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, image: Tensor, weight: Tensor) -> Tensor:
        count, inputs, height, width = image.shape
        padded = functional.pad(image.permute(0, 2, 3, 1), (0, 0, 1, 1, 1, 1))
        tiles = padded.unfold(1, 6, 4).unfold(2, 6, 4).permute(4, 5, 0, 1, 2, 3).reshape(36, -1)
        tiles = (INPUT @ tiles).view(36, -1, inputs)
        kernel = (KERNEL @ weight.permute(2, 3, 0, 1).reshape(9, -1)).view(36, -1, inputs)
        context.save_for_backward(tiles, kernel)
        result = (OUTPUT @ (tiles @ kernel.mT).view(36, -1)).view(4, 4, count, height // 4, width // 4, -1)
        return result.permute(2, 3, 0, 4, 1, 5).reshape(count, height, width, -1).permute(0, 3, 1, 2)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, Tensor]:
        tiles, kernel = context.saved_tensors
        count, outputs, height, width = gradients[0].shape
        grid = count, height // 4, width // 4
        split = gradients[0].permute(0, 2, 3, 1).reshape(count, grid[1], 4, grid[2], 4, outputs)
        products = (OUTPUT.T @ split.permute(2, 4, 0, 1, 3, 5).reshape(16, -1)).view(36, -1, outputs)
        weight = (KERNEL.T @ (products.mT @ tiles).view(36, -1)).view(3, 3, outputs, -1)
        parts = (INPUT.T @ (products @ kernel).view(36, -1)).view(6, 6, *grid, -1)
        image = parts.new_zeros(count, height + 2, width + 2, parts.shape[-1])
        for row in range(6):
            for column in range(6):
                image[:, row::4, column::4][:, : grid[1], : grid[2]] += parts[row, column]
        return image[:, 1:-1, 1:-1].permute(0, 3, 1, 2), weight.permute(2, 3, 0, 1)


class WinogradConv2d(nn.Conv2d):
    """Needs a height and width that 4 divides. Outside training it is a plain convolution, and exports as one."""

    def forward(self, input: Tensor) -> Tensor:
        if not self.training:
            return super().forward(input)
        result: Tensor = _Convolve.apply(input, self.weight)
        return result if self.bias is None else result + self.bias.view(1, -1, 1, 1)


def speed_up(network: nn.Module) -> None:
    """With fewer than 96 channels the transforms cost more than they save."""
    for layer in network.modules():
        if (
            type(layer) is nn.Conv2d
            and (layer.kernel_size, layer.stride) == ((3, 3), (1, 1))
            and layer.in_channels >= 96
        ):
            layer.__class__ = WinogradConv2d
