"""Measure a gradient by nudging each weight, and compare it with backpropagation's."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import inputs, network
from .activations import SIGMOID, Activation
from .costs import CROSS_ENTROPY, Cost
from .inputs import Array
from .line_search import Function, Point, facing, visit

MAX_WEIGHTS = 5000  # each weight takes two passes over the data
TOLERANCE = 1e-6
NUDGES = (1e-5, 1e-7, 1e-9)  # a smaller one is needed beside a ReLU's corner, or for large inputs


def numerical_gradient(J: Callable[[Array], float], x: ArrayLike, eps: float = 1e-5) -> Array:
    """The slope of J against each entry of the vector x, from a nudge either side."""
    point = np.array(x, dtype=float)
    slopes = np.zeros(len(point))
    for i in range(len(point)):
        nudge = np.zeros(len(point))
        nudge[i] = eps
        slopes[i] = (J(point + nudge) - J(point - nudge)) / (2 * eps)
    return slopes


@dataclass(frozen=True)
class Probe:
    noise: float  # a change in the cost smaller than this may be rounding
    disputed: bool  # the cost does not change as the gradient says
    rises: bool  # the cost went up on leaving the point


def probe(f: Function, point: Point) -> Probe:
    """A quick gradient check, along one random direction, with ever larger nudges.

    The first changes in the cost show how large its rounding is. Once they are far above that,
    each must lie between what the slopes at the two ends of its stretch promise.
    """
    direction = np.random.default_rng(0).standard_normal(len(point.x)).astype(point.x.dtype)
    eps, reach = float(np.finfo(point.x.dtype).eps), max(float(np.abs(point.x).max()), 1)
    here, step = facing(point, direction), eps * reach
    noise, changes, disputes = eps * (1 + 100 * abs(point.cost)), 0, 0
    while step < reach / 10 and disputes < 3:
        last, here = here, visit(f, point.x + step * direction, direction, step)
        rise, step = here.cost - last.cost, 3 * step
        low, high = sorted(slope * (here.step - last.step) for slope in (last.slope, here.slope))
        size = max(abs(rise), -low, high)
        if not math.isfinite(rise):
            break
        if changes < 3:
            noise, changes = max(noise, 100 * abs(rise)), changes + (rise != 0)
        elif size > noise:
            if low - size / 10 <= rise <= high + size / 10:
                break
            disputes += 1
    unmoved = not changes and here.cost == point.cost and size > 100 * noise
    return Probe(noise, disputes == 3 or unmoved, rises=here.cost > point.cost)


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
    like, rows = inputs.weights(thetas, inputs.examples(X).astype(float))
    answers, x = inputs.targets(Y, rows, len(like[-1])), network.unroll(like)
    if len(x) > MAX_WEIGHTS:
        raise ValueError(
            f"The gradient check takes up to {MAX_WEIGHTS} weights, and this network has "
            f"{len(x)}. Check a small network: the same code serves the large one."
        )
    if cost_and_gradient is None:
        f = network.objective(like, rows, answers, lam, activation, cost)
    else:
        theirs = guarded(cost_and_gradient)

        def f(x: Array) -> tuple[float, Array]:
            J, gradients = theirs(network.roll(x, like), rows, answers, lam)
            return J, network.unroll(gradients)

    (J, claimed), measured = f(x), np.full(len(x), np.inf)
    if not (np.isfinite(J) and np.isfinite(claimed).all()):
        message = "Gradient check failed. The cost or its gradient is NaN or infinite."
        return GradientCheck(False, np.inf, message)
    for eps in NUDGES:
        slopes = numerical_gradient(lambda point: f(point)[0], x, eps)
        measured = np.where(np.abs(slopes - claimed) < np.abs(measured - claimed), slopes, measured)
        # Near a minimum both gradients are rounding noise, so the yardstick has a floor.
        lengths = float(np.linalg.norm(claimed) + np.linalg.norm(measured))
        size = max(lengths, 1e-3 * abs(J), 1e-300)
        if (difference := float(np.linalg.norm(claimed - measured) / size)) < TOLERANCE:
            break
    if difference < TOLERANCE:
        return GradientCheck(True, difference, f"Gradient check passed for all {len(x)} weights.")
    places = [(k, i, j) for k, theta in enumerate(like) for i, j in np.ndindex(theta.shape)]
    worst = int(np.argmax(np.abs(claimed - measured)))
    k, i, j = places[worst]
    message = (
        f"Gradient check failed. The widest gap is at thetas[{k}][{i}, {j}]: "
        f"the gradient says {claimed[worst]:.4g}, but nudging measures {measured[worst]:.4g}."
    )
    return GradientCheck(False, difference, message)


def guarded(cost_and_gradient: Callable[..., Any]) -> Callable[..., tuple[float, list[Array]]]:
    """A learner's function with its result checked. It gets copies, in case it changes them."""

    def evaluate(thetas: list[Array], X: Array, Y: Array, lam: float) -> tuple[float, list[Array]]:
        result = cost_and_gradient([theta.copy() for theta in thetas], X.copy(), Y.copy(), lam)
        try:
            J, gradients = result
            J, gradients = float(np.asarray(J).item()), [np.array(g, float) for g in gradients]
        except (TypeError, ValueError):
            raise ValueError(
                "cost_and_gradient must return one number and a list of matrices, "
                f"but it returned {result!r:.80}."
            ) from None
        shapes, wanted = ([matrix.shape for matrix in side] for side in (gradients, thetas))
        if shapes != wanted:
            raise ValueError(f"The gradients must have shapes {wanted}, but they have {shapes}.")
        return J, gradients

    return evaluate
