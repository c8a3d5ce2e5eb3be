"""A number that carries its gradient, so that the referee's own code can be differentiated as it plays.

The libraries for this wrap arrays, and take a hundred times as long over the search's single products.
"""

import numpy as np
from numpy.typing import NDArray

Gradient = NDArray[np.float64]


class Dual(float):
    """Whatever it does not define, such as a comparison, treats it as a constant."""

    gradient: Gradient

    @staticmethod
    def of(value: float, gradient: Gradient | float) -> float:
        dual = Dual(value)
        dual.gradient = gradient  # type: ignore[assignment]
        return dual

    def __add__(self, other: float) -> float:
        return Dual.of(float(self) + float(other), self.gradient + gradient_of(other))

    def __mul__(self, other: float) -> float:
        gradient = self.gradient * float(other)
        if isinstance(other, Dual):
            gradient += other.gradient * float(self)
        return Dual.of(float(self) * float(other), gradient)

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, other: float) -> float:
        return self + other * -1

    def __rsub__(self, other: float) -> float:
        return self * -1 + other

    def __truediv__(self, other: float) -> float:
        return self * other**-1

    def __rtruediv__(self, other: float) -> float:
        return self**-1 * other

    def __pow__(self, power: float) -> float:  # type: ignore[override]
        value = float(self)
        return Dual.of(value**power, self.gradient * (power * value ** (power - 1) if power else 0))


def gradient_of(number: float) -> Gradient | float:
    return number.gradient if isinstance(number, Dual) else 0.0
