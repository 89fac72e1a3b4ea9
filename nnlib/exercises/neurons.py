"""Exercises on one neuron and one step downhill, with the mistakes that each recognises."""

from collections.abc import Callable

import numpy as np

from ..activations import relu, sigmoid, sigmoid_slope
from ..edge import Array
from ..gradient_check import numerical_gradient
from ..optimize import descent_step
from ..perceptron import perceptron_output, perceptron_update, weighted_sum
from .exercise import Exercise, Mistake, edit_of, sample

A = np.array
SUMS = [
    (A(z),)
    for z in ([1.0, -2.0], [0.0, 0.5, -0.5], [3.0, 0.25], [-1.0, -4.0, 2.5], [-12, -3, 0.1, 4, 12])
]


def bowl(x: Array) -> float:
    """a function whose cost is sum(x) ** 3 + x[0] * x[-1]"""
    return float(np.sum(x) ** 3 + x[0] * x[-1])


def votes(count: int) -> list[tuple[Array, Array, float]]:
    """Sums just under, on and over the threshold. An output of 0 or 1 is easily right by luck."""
    rng, cases = np.random.default_rng(1), []
    for k in range(count):
        x, weights = rng.integers(-4, 9, (2, 2 + k // 6)) / 4  # quarters, which add up exactly
        cases.append((x, weights, float(x @ weights + (k % 3 - 1) / 16)))
    return cases


def nudged(J: Callable[[Array], float], x: Array, eps: float, undo: bool = True) -> Array:
    """J after moving each entry of x by eps in turn."""
    return A([J(x + eps * row) for row in (np.eye if undo else np.tri)(len(x))])


# fmt: off
EXERCISES = [
    Exercise(
        "weighted_sum", "x, weights, bias", weighted_sum,
        [(A([2.0, 3.0]), A([0.5, -2.0]), 1.5), (sample(3), sample(3, seed=1), -0.4),
         (A([3.0]), A([0.5]), 0.0), (sample(2, seed=2), sample(2, seed=3), -3.0),
         (sample(3, seed=2), sample(3, seed=3), 0.6), (sample(5), sample(5, seed=1), 2.5)],
        [
            Mistake("bias left out", "The products are right, but the bias never joins them.",
                    lambda x, w, b: x @ w),
            Mistake("bias subtracted", "A threshold is subtracted, but a bias is added.",
                    lambda x, w, b: x @ w - b),
            Mistake("bias added for every input",
                    "A neuron has one bias. Add it once, outside the loop or the sum.",
                    lambda x, w, b: np.sum(x * w + b)),
            Mistake("products not added up",
                    "`*` gives one product for each input. They still have to become one number.",
                    lambda x, w, b: x * w + b),
            Mistake("only one product counts", "Every input should add its product to the sum.",
                    lambda x, w, b: x[0] * w[0] + b, lambda x, w, b: x[-1] * w[-1] + b),
        ],
    ),
    Exercise(
        "sigmoid", "z", sigmoid, SUMS,
        [
            Mistake("flipped sign",
                    "Your curve falls where it should rise. Look at the sign in the exponent.",
                    lambda z: sigmoid(-z)),
            Mistake("brackets missing",
                    "Python divides before it adds, so only part of the denominator is under the 1.",
                    lambda z: 1 + np.exp(-z), mended_by=edit_of("brackets")),
            Mistake("minus in the denominator",
                    "Your denominator can reach 0, so the output escapes the range from 0 to 1.",
                    lambda z: 1 / (1 - np.exp(-z))),
        ],
        entrywise=True,
    ),
    Exercise(
        "sigmoid_slope", "z", sigmoid_slope, SUMS,
        [
            Mistake("z in place of a",
                    "The slope is built from the sigmoid's output. Work that out from z first.",
                    lambda z: z * (1 - z), lambda z: sigmoid(z) * (1 - z)),
            Mistake("flipped sign", "The sigmoid always climbs, so its slope cannot be negative.",
                    lambda z: -sigmoid_slope(z)),
            Mistake("the sigmoid applied twice", "The sigmoid should act on z once.",
                    lambda z: sigmoid_slope(sigmoid(z))),
            Mistake("height in place of slope", "That is the sigmoid itself, not its steepness.",
                    sigmoid),
        ],
        entrywise=True,
    ),
    Exercise(
        "perceptron_output", "x, weights, threshold", perceptron_output,
        [(A([1.0, 1.0]), A([0.5, 0.5]), 1.0), (A([0.0, 1.0]), A([2.0, 0.25]), 1.0),
         (A([1.0, 0.0]), A([1.5, -4.0]), 0.5), (A([1.0, 1.0]), A([-0.25, -0.25]), -1.0),
         (A([1.0, 0.0, 1.0]), A([1.0, 3.0, 0.5]), 2.0), (A([0.0, 0.0, 1.0]), A([0, 0, 0.75]), 0.25),
         (A([0.0, 1.0]), A([1.0, -2.0]), -1.5), (A([0.0, 0.0]), A([1.0, 1.0]), 0.0),
         (A([1.0, 0.0]), A([-0.25, 1.0]), 0.5), *votes(18)],
        [
            Mistake("> for ≥",
                    "Your neuron is wrong only when the sum lands exactly on the threshold. "
                    "Reaching it is enough to fire.",
                    lambda x, w, t: x @ w > t),
            Mistake("threshold left out", "You compare the sum with a fixed number, not `threshold`.",
                    lambda x, w, t: x @ w >= 0, lambda x, w, t: x @ w > 0, lambda x, w, t: x @ w >= 1),
            Mistake("threshold added", "The threshold is a bar to reach. Adding it lowers the bar.",
                    lambda x, w, t: x @ w + t >= 0),
            Mistake("comparison reversed", "Your neuron fires for small sums, not large ones.",
                    lambda x, w, t: x @ w <= t, lambda x, w, t: x @ w < t),
            Mistake("no step", "That is the sum. A perceptron's output is only ever 0 or 1.",
                    lambda x, w, t: x @ w, lambda x, w, t: x @ w - t),
        ],
    ),
    Exercise(
        "perceptron_update", "weights, x, y, output, rate", perceptron_update,
        [(A([0.2, 0.4]), A([1.0, 0.0]), 1, 0, 0.1), (A([0.5, 0.7]), A([0.0, 1.0]), 0, 1, 0.2),
         (A([0.5, 0.5]), A([1.0, 1.0]), 1, 1, 0.1), (sample(3), sample(3, seed=1), 0, 1, 0.5),
         (sample(4), sample(4, seed=1), 0, 0, 0.3), (A([-1.0]), A([1.0]), 1, 0, 0.1),
         (sample(3, seed=2), sample(3, seed=3), 1, 0, 0.25), (sample(4, seed=2), sample(4, seed=3), 0, 1, 0.7)],
        [
            Mistake("flipped sign",
                    "Your weights move away from the right answer. A neuron that should have fired "
                    "needs larger weights. Look at the order of the subtraction in the error.",
                    lambda w, x, y, o, r: w - r * x * (y - o)),
            Mistake("abs on the error",
                    "Your weights rise even when the neuron fired by mistake. The error's sign "
                    "says which way to go, so it must be kept.",
                    lambda w, x, y, o, r: w + r * x * abs(y - o)),
            Mistake("rate left out", "The direction is right, but `rate` should size the step.",
                    lambda w, x, y, o, r: w + x * (y - o)),
            Mistake("input left out",
                    "Every weight moves alike, but one whose input was 0 took no part in the error.",
                    lambda w, x, y, o, r: w + r * (y - o)),
            Mistake("old weights dropped", "That is the change alone. Return the changed weights.",
                    lambda w, x, y, o, r: r * x * (y - o)),
            Mistake("brackets missing", "Python multiplies before it subtracts. Bracket the error.",
                    lambda w, x, y, o, r: w + r * x * y - o, mended_by=edit_of("brackets")),
            Mistake("output left out", "Your weights move even on rows that were answered rightly.",
                    lambda w, x, y, o, r: w + r * x * y, lambda w, x, y, o, r: w + r * x),
        ],
        returns=("new_weights",),
    ),
    Exercise(
        "numerical_gradient", "J, x, eps", numerical_gradient,
        [(bowl, A([1.0, 2.0]), 0.01), (bowl, sample(2), 0.05), (bowl, sample(3), 0.1),
         (bowl, sample(5), 0.001), (bowl, A([0.7, -0.3, 1.3]), 0.02)],
        [
            Mistake("nudged one way only",
                    "Close, but a nudge to one side measures the slope beside x. Nudge both ways.",
                    lambda J, x, e: (nudged(J, x, e) - J(x)) / e,
                    lambda J, x, e: (J(x) - nudged(J, x, -e)) / e),
            Mistake("run too short", "Every slope is double. How far apart are your two points?",
                    lambda J, x, e: 2 * numerical_gradient(J, x, e)),
            Mistake("brackets missing",
                    "`/ 2 * eps` divides by 2 and then multiplies by eps. Put brackets round all that you divide by.",
                    lambda J, x, e: e * e * numerical_gradient(J, x, e)),
            Mistake("flipped sign", "The rise is the cost ahead minus the cost behind.",
                    lambda J, x, e: -numerical_gradient(J, x, e)),
            Mistake("nudge not undone",
                    "The first slope is right, but earlier nudges are still there for later ones.",
                    lambda J, x, e: (nudged(J, x, e, False) - nudged(J, x, -e, False)) / (2 * e)),
            Mistake("no copy",
                    "Every slope is 0, so your two points are the same. `up = x` gives the same "
                    "array a second name, and it takes `.copy()` to make another.",
                    lambda J, x, e: 0 * x, mended_by=edit_of("copy")),
            Mistake("all nudged at once", "Each slope needs a nudge to its own entry alone.",
                    lambda J, x, e: (J(x + e) - J(x - e)) / (2 * e),
                    lambda J, x, e: np.full(len(x), (J(x + e) - J(x - e)) / (2 * e))),
        ],
    ),
    Exercise(
        "descent_step", "x, gradient, rate", descent_step,
        [(A([1.0, 2.0]), A([4.0, -2.0]), 0.1), (sample(3), sample(3, seed=1), 0.5),
         (sample(2), sample(2, seed=1), 2.0), (sample(3, seed=2), sample(3, seed=3), 0.2),
         (sample(6), sample(6, seed=1), 0.03)],
        [
            Mistake("flipped sign", "The gradient points uphill, and you are following it.",
                    lambda x, g, r: x + r * g),
            Mistake("rate left out", "The direction is right, but `rate` should size the step.",
                    lambda x, g, r: x - g),
            Mistake("old weights dropped", "That is the step alone. Return where it leads.",
                    lambda x, g, r: -r * g, lambda x, g, r: r * g),
        ],
    ),
    Exercise(
        "relu", "z", relu, SUMS,
        [
            Mistake("negatives flipped", "A negative sum should give nothing, not its size.", np.abs),
            Mistake("slope in place of height", "That is ReLU's slope. Positive sums pass unchanged.",
                    lambda z: z > 0, lambda z: z >= 0),
            Mistake("wrong half kept", "You keep the negative sums and drop the positive ones.",
                    lambda z: np.minimum(z, 0)),
            Mistake("one answer for the whole array",
                    "That is the largest entry, but each entry needs its own answer.",
                    np.max),
        ],
        entrywise=True,
    ),
]
