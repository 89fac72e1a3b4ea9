"""Mistakes in one layer's formulas, which show both alone and inside the whole network."""

# ruff: noqa: E501

import numpy as np

from ..activations import sigmoid, sigmoid_slope
from ..costs import cross_entropy, squared_error
from ..network import layer_gradient, penalty
from .exercise import Mistake
from .variants import with_ones

# fmt: off
SUMS = [
    Mistake("bias left out",
            "Column 0 of Θ holds the biases, and they never reach your sums. Either add that "
            "column, or give the inputs a column of ones to meet it.",
            lambda t, a: a @ t[:, 1:].T),
    Mistake("bias in the wrong column",
            "You treat the last column of Θ as the bias. In this course it is column 0.",
            lambda t, a: a @ t[:, :-1].T + t[:, -1]),
]
LOSS = [
    Mistake("flipped sign", "Your cost is negative. Logs of numbers below 1 are, hence the minus.",
            lambda z, Y: -cross_entropy(z, Y)),
    Mistake("one term missing", "Rows with y = 0 cost you nothing, however wrong. They need a term.",
            lambda z, Y: -Y * np.log(sigmoid(z))),
    Mistake("sign of the second term", "Rows with y = 0 get a negative cost, and no cost can be below 0.",
            lambda z, Y: (2 * Y - 1) * cross_entropy(z, Y)),
    Mistake("wrong answers rewarded", "Your cost is small where the answer is wrong, and large where it is right.",
            lambda z, Y: cross_entropy(z, 1 - Y)),
    Mistake("wrong logarithm", "The cost uses the natural logarithm, `np.log`.",
            lambda z, Y: cross_entropy(z, Y) / np.log(10), lambda z, Y: cross_entropy(z, Y) / np.log(2)),
    Mistake("squared error", "That is squared error. This cost is cross-entropy.",
            lambda z, Y: squared_error(sigmoid(z), Y), lambda z, Y: 2 * squared_error(sigmoid(z), Y)),
    Mistake("the sigmoid applied twice", "Your h has been through the sigmoid twice.",
            lambda z, Y: cross_entropy(sigmoid(z), Y)),
]
BROADCAST = (
    "(m,) broadcast against (m, 1)",
    "A flat array met a column, and numpy paired every example with every other to make an "
    "(m, m) table. Keep h and Y two-dimensional.",
)
LAST = [
    Mistake("flipped sign",
            "The perceptron's error was y − output, but δ is the cost's slope, which points the "
            "other way. Look at the order of your subtraction at the output.",
            lambda h, Y: Y - h),
    Mistake("an extra g′ at the output",
            "That δ belongs to squared error. With cross-entropy, the sigmoid's slope cancels at "
            "the output layer, so only hidden layers need it.",
            lambda h, Y: (h - Y) * h * (1 - h), lambda h, Y: (h - Y) * sigmoid_slope(h)),
]
BACK = [
    Mistake("no g′ at a hidden layer",
            "δ comes back through the weights correctly, but it must also pass through the hidden "
            "unit's sigmoid, which scales it by its slope.",
            lambda t, d, z, a: d @ t[:, 1:]),
    Mistake("the sigmoid applied twice",
            "Your slope comes from putting a through the sigmoid, but a has been through it "
            "already. `sigmoid_slope` takes z, and applies the sigmoid itself.",
            lambda t, d, z, a: (d @ t[:, 1:]) * sigmoid_slope(a)),
    Mistake("z in place of a", "The sigmoid's slope is built from its output a, not its input z.",
            lambda t, d, z, a: (d @ t[:, 1:]) * z * (1 - z)),
    Mistake("height in place of slope", "δ is scaled by the sigmoid's slope, not by its output.",
            lambda t, d, z, a: (d @ t[:, 1:]) * a),
    Mistake("wrong column dropped", "Going back, you drop the last column of Θ. The bias is column 0.",
            lambda t, d, z, a: (d @ t[:, :-1]) * a * (1 - a)),
    Mistake("the bias δ kept",
            "Nothing feeds a bias unit, so it has no δ, and yours has one column too many. Leave "
            "out the bias column of Θ on the way back.",
            lambda t, d, z, a: (d @ t) * with_ones(a) * (1 - with_ones(a)),
            lambda t, d, z, a: (d @ t) * sigmoid_slope(with_ones(z))),
]
PENALTY = [
    Mistake("bias weights penalised", "The penalty skips the biases, which are column 0 of each Θ.",
            lambda ts, lam: lam / 2 * sum(np.sum(t**2) for t in ts)),
    Mistake("first row skipped", "You skip the first row of Θ, which is a whole unit. The biases are a column.",
            lambda ts, lam: lam / 2 * sum(np.sum(t[1:] ** 2) for t in ts)),
    Mistake("half left out", "Your penalty is twice what it should be.",
            lambda ts, lam: 2 * penalty(ts, lam)),
    Mistake("only one matrix counts", "The penalty adds up the weights of every matrix.",
            lambda ts, lam: penalty(ts[:1], lam), lambda ts, lam: penalty(ts[-1:], lam)),
    Mistake("added before squaring", "Square each weight first, or opposite signs will cancel.",
            lambda ts, lam: lam / 2 * sum(np.sum(t[:, 1:]) ** 2 for t in ts)),
    Mistake("weights not squared", "Unsquared, negative weights would earn a reward.",
            lambda ts, lam: lam / 2 * sum(np.sum(t[:, 1:]) for t in ts)),
]
NO_MEAN = "no mean", "You add over the examples but never divide by their number, m."
UNDIVIDED = "penalty not divided by m", "λ's term is divided by m, as the rest is."
NO_PENALTY = "penalty left out", "`lam` has no effect on your result, or on part of it. It needs a term of its own."
GRADIENT = [
    Mistake(*NO_PENALTY, lambda t, d, a, lam: layer_gradient(t, d, a)),
    Mistake(*NO_MEAN, lambda t, d, a, lam: layer_gradient(t, d, a, lam) * len(a),
            lambda t, d, a, lam: layer_gradient(t, d * len(a), a, lam)),
    Mistake(*UNDIVIDED, lambda t, d, a, lam: layer_gradient(t, d, a, lam * len(a))),
    Mistake(PENALTY[0].name, PENALTY[0].advice, lambda t, d, a, lam: layer_gradient(t, d, a) + lam * t / len(a)),
    Mistake("a transposed gradient",
            "The numbers are right, with rows and columns swapped. Each gradient is shaped like "
            "its Θ, so δ's units give the rows.",
            lambda *layer: layer_gradient(*layer).T),
    Mistake("no gradient for the biases", "Column 0 needs a gradient too. Its input is 1.",
            lambda *layer: layer_gradient(*layer)[:, 1:],
            lambda t, *rest: layer_gradient(t, *rest) * (np.arange(t.shape[1]) > 0)),
    Mistake("one gradient for all the biases", "Each unit's bias has its own slope. Average down each column, with `axis=0`.",
            lambda t, d, a, lam: np.c_[np.full(len(t), d.mean()), layer_gradient(t, d, a, lam)[:, 1:]],
            lambda t, d, a, lam: np.c_[np.full(len(t), d.sum() / len(d)), layer_gradient(t, d, a, lam)[:, 1:]]),
]
