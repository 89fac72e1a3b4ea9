"""The forward pass, the cost and backpropagation.

`thetas` holds one matrix for each layer after the input, with a row per unit and the bias in
column 0. `z`, `a` and `delta` are dicts keyed by the layer numbers of the lessons, where the
input is layer 1. Each entry has a row per example and a column per unit.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from . import inputs
from .activations import SIGMOID, Activation
from .costs import CROSS_ENTROPY, Cost
from .inputs import Array

Layers = dict[int, Array]
Objective = Callable[[Array], tuple[float, Array]]


def layer_sums(theta: Array, a: Array) -> Array:
    """z for a whole layer: (units, 1 + inputs) and (m, inputs) give (m, units)."""
    bias, weights = theta[:, 0], theta[:, 1:]
    return a @ weights.T + bias


def propagate(
    thetas: list[Array], X: Array, hidden: Activation = SIGMOID, output: Activation = SIGMOID
) -> tuple[Layers, Layers]:
    """Every layer's sums z and activations a, from the input to the output."""
    z, a = {}, {1: X}
    for layer, theta in enumerate(thetas, start=1):
        g = output.g if layer == len(thetas) else hidden.g
        z[layer + 1] = layer_sums(theta, a[layer])
        a[layer + 1] = g(z[layer + 1])
    return z, a


def hidden_delta(
    theta: Array, delta: Array, z: Array, a: Array, hidden: Activation = SIGMOID
) -> Array:
    """A hidden layer's δ, from its own z and a, the theta that leaves it, and the next δ."""
    return (delta @ theta[:, 1:]) * hidden.slope(z, a)


def backpropagate(
    thetas: list[Array], z: Layers, a: Layers, last: Array, hidden: Activation = SIGMOID
) -> Layers:
    """Every layer's δ = ∂J/∂z for each example, from the `last` layer's δ back to layer 2."""
    L = len(a)
    delta = {L: last}
    for layer in range(L - 1, 1, -1):
        theta = thetas[layer - 1]  # Θ⁽¹⁾ is thetas[0]
        delta[layer] = hidden_delta(theta, delta[layer + 1], z[layer], a[layer], hidden)
    return delta


def layer_gradient(theta: Array, delta: Array, a: Array, lam: float = 0.0) -> Array:
    """∂J/∂theta: the mean over examples of (δ of the unit) × (a that feeds it)."""
    gradient = np.empty_like(theta)
    gradient[:, 0] = delta.T @ np.ones_like(a[:, 0])  # the bias unit's a is always 1
    gradient[:, 1:] = delta.T @ a + lam * theta[:, 1:]
    return gradient / len(a)


def penalty(thetas: list[Array], lam: float) -> float:
    """λ/2 times the sum of the squared weights. Biases go free."""
    return lam / 2 * sum(float(np.vdot(theta[:, 1:], theta[:, 1:])) for theta in thetas)


def evaluate(
    thetas: list[Array], X: Array, Y: Array, lam: float, hidden: Activation, cost: Cost
) -> tuple[float, list[Array]]:
    """The cost J and its gradient: one pass forwards and one pass back."""
    z, a = propagate(thetas, X, hidden, cost.output)
    L = len(a)
    J = (float(cost.loss(z[L], a[L], Y).sum()) + penalty(thetas, lam)) / len(X)
    delta = backpropagate(thetas, z, a, cost.delta(z[L], a[L], Y), hidden)
    return J, [
        layer_gradient(theta, delta[layer + 1], a[layer], lam)
        for layer, theta in enumerate(thetas, start=1)
    ]


def forward(
    thetas: Sequence[ArrayLike],
    X: ArrayLike,
    activation: Activation = SIGMOID,
    output: Activation = SIGMOID,
) -> list[Array]:
    """The activations: one (m, units) array a layer, input first, with no bias column."""
    _, a = propagate(*inputs.weights(thetas, X), activation, output)
    return list(a.values())


def cost_and_gradient(
    thetas: Sequence[ArrayLike],
    X: ArrayLike,
    Y: ArrayLike,
    lam: float = 0.0,
    activation: Activation = SIGMOID,
    cost: Cost = CROSS_ENTROPY,
) -> tuple[float, list[Array]]:
    """The cost, and gradients shaped like thetas. X is (m, features) and Y is (m, outputs)."""
    return evaluate(*_checked(thetas, X, Y, lam, cost), activation, cost)


def objective(
    thetas: Sequence[ArrayLike],
    X: ArrayLike,
    Y: ArrayLike,
    lam: float = 0.0,
    activation: Activation = SIGMOID,
    cost: Cost = CROSS_ENTROPY,
) -> Objective:
    """`cost_and_gradient` as an optimiser wants it: f(x) -> (cost, gradient), both unrolled."""
    like, rows, answers, lam = _checked(thetas, X, Y, lam, cost)

    def f(x: Array) -> tuple[float, Array]:
        J, gradients = evaluate(roll(x, like), rows, answers, lam, activation, cost)
        return J, unroll(gradients)

    return f


def _checked(
    thetas: Sequence[ArrayLike], X: ArrayLike, Y: ArrayLike, lam: float, cost: Cost
) -> tuple[list[Array], Array, Array, float]:
    matrices, rows = inputs.weights(thetas, X)
    answers = inputs.targets(Y, rows, len(matrices[-1]))
    if cost == CROSS_ENTROPY and not 0 <= answers.min() <= answers.max() <= 1:
        raise ValueError(
            f"Cross-entropy needs Y between 0 and 1, but it runs from {answers.min():g} to "
            f"{answers.max():g}. Recode it, or use nnlib.train, which takes any labels."
        )
    return matrices, rows, answers, inputs.positive(lam, "lam", or_zero=True)


def random_thetas(sizes: Sequence[int], seed: int = 0) -> list[Array]:
    """Small random weights for layers of the given sizes, such as (3, 3, 1).

    The range shrinks as layers widen (Glorot and Bengio, 2010), so that sums start near 0.
    """
    rng = np.random.default_rng(seed)
    units = [inputs.whole(size, "A layer's size", 1) for size in sizes]
    return [
        rng.uniform(-1, 1, (after, 1 + before)) * np.sqrt(6 / (before + after))
        for before, after in pairwise(units)
    ]


def unroll(thetas: Sequence[ArrayLike]) -> Array:
    """All the matrices as one long vector, row after row."""
    return np.concatenate([np.ravel(theta) for theta in thetas])


def roll(x: Array, like: Sequence[Array]) -> list[Array]:
    """Cut the vector x back into matrices shaped like the given ones."""
    thetas, start = [], 0
    for theta in like:
        thetas.append(x[start : start + theta.size].reshape(theta.shape))
        start += theta.size
    if start != len(x):
        raise ValueError(f"These matrices hold {start} weights, but x has {len(x)}.")
    return thetas
