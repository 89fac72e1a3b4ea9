"""Check a whole network's gradient, and say where it is worst."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .. import network
from ..activations import SIGMOID, Activation
from ..costs import CROSS_ENTROPY, Cost
from ..edge import Array, validation
from ..gradient_check import numerical_gradient, relative_difference
from .checked import guarded, objective, unrolled

MAX_WEIGHTS = 5000  # each weight takes two passes over the data
TOLERANCE = 1e-6
NUDGES = (1e-5, 1e-7, 1e-9)  # a smaller one is needed beside a ReLU's corner, or for large inputs


@dataclass(frozen=True, repr=False)
class GradientCheck:
    passed: bool
    difference: float  # the length of the gap, relative to the lengths of the two gradients
    message: str

    def __repr__(self) -> str:
        return self.message


def check_gradient(
    thetas: Sequence[ArrayLike],
    X: ArrayLike,
    Y: ArrayLike,
    lam: float = 0.0,
    activation: Activation = SIGMOID,
    cost: Cost = CROSS_ENTROPY,
    cost_and_gradient: Callable[..., tuple[float, list[Array]]] | None = None,
) -> GradientCheck:
    """Compare backpropagation (or your own `cost_and_gradient`) with nudging, in float64."""
    like, rows = validation.weights(thetas, validation.examples(X).astype(float))
    answers, x = validation.targets(Y, rows, len(like[-1])), network.unroll(like)
    if len(x) > MAX_WEIGHTS:
        raise ValueError(
            f"The gradient check takes up to {MAX_WEIGHTS} weights, and this network has "
            f"{len(x)}. Check a small network: the same code serves the large one."
        )
    if cost_and_gradient is None:
        f = objective(like, rows, answers, lam, activation, cost)
    else:
        f = unrolled(guarded(cost_and_gradient), like, rows, answers, lam)
    (J, claimed), measured = f(x), np.full(len(x), np.inf)
    if not (np.isfinite(J) and np.isfinite(claimed).all()):
        message = "Gradient check failed. The cost or its gradient is NaN or infinite."
        return GradientCheck(False, np.inf, message)
    for eps in NUDGES:
        slopes = numerical_gradient(lambda point: f(point)[0], x, eps)
        measured = np.where(np.abs(slopes - claimed) < np.abs(measured - claimed), slopes, measured)
        # Near a minimum both gradients are rounding noise, so the yardstick has a floor.
        difference = relative_difference(claimed, measured, floor=max(1e-3 * abs(J), 1e-300))
        if difference < TOLERANCE:
            message = f"Gradient check passed for all {len(x)} weights."
            return GradientCheck(True, difference, message)
    places = [(k, i, j) for k, theta in enumerate(like) for i, j in np.ndindex(theta.shape)]
    worst = int(np.argmax(np.abs(claimed - measured)))
    k, i, j = places[worst]
    message = (
        f"Gradient check failed. The widest gap is at thetas[{k}][{i}, {j}]: "
        f"the gradient says {claimed[worst]:.4g}, but nudging measures {measured[worst]:.4g}."
    )
    return GradientCheck(False, difference, message)
