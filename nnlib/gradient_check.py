"""Measure a gradient by nudging each weight, to compare it with backpropagation's."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .edge import Array


def numerical_gradient(J: Callable[[Array], float], x: ArrayLike, eps: float = 1e-5) -> Array:
    """The slope of J against each entry of x, by nudging both ways."""
    x = np.array(x, dtype=float)
    slopes = np.zeros(len(x))
    for i in range(len(x)):
        nudge = np.zeros(len(x))
        nudge[i] = eps
        slopes[i] = (J(x + nudge) - J(x - nudge)) / (2 * eps)
    return slopes


def relative_difference(claimed: Array, measured: Array, floor: float) -> float:
    """The length of the gap between two gradients, as a share of their own lengths."""
    lengths = float(np.linalg.norm(claimed) + np.linalg.norm(measured))
    return float(np.linalg.norm(claimed - measured)) / max(lengths, floor)
