"""Exercises on the forward pass, the cost and backpropagation, with their mistakes."""

from itertools import pairwise

import numpy as np

from ..activations import sigmoid, sigmoid_slope
from ..costs import cross_entropy, output_delta, squared_error
from ..edge import Array
from ..fitting.checked import cost_and_gradient, forward
from ..network import hidden_delta, layer_gradient, layer_sums, penalty
from .exercise import Exercise, Mistake, sample
from .variants import (
    Part,
    cost_with,
    forward_with,
    gradient_with,
    one_column_over,
    one_column_short,
    square_of_examples,
    with_ones,
)


def thetas_for(*sizes: int) -> list[Array]:
    return [sample(b, a + 1, seed=k) for k, (a, b) in enumerate(pairwise(sizes))]


def answers(m: int, outputs: int) -> Array:
    return (np.arange(m)[:, None] + np.arange(outputs) + 1) % 3 % 2.0


def problem(m: int, lam: float, *sizes: int) -> tuple[list[Array], Array, Array, float]:
    return thetas_for(*sizes), sample(m, sizes[0], seed=9), answers(m, sizes[-1]), lam


def layer(m: int, units: int, after: int) -> tuple[Array, Array, Array, Array]:
    z = sample(m, units, seed=2)
    return sample(after, units + 1), sample(m, after, seed=1), z, sigmoid(z)


def inside(mistakes: list[Mistake], build: Part, part: int | None = None) -> list[Mistake]:
    """The mistakes of a small exercise, as they show inside a larger one."""
    return [
        Mistake(m.name, m.advice, *map(build, m.behaviours), part=part, clue=m.clue)
        for m in mistakes
    ]


# fmt: off
SUMS = [
    Mistake("bias left out",
            "Column 0 of Θ holds the biases, and they never reach your sums. Either add that "
            "column, or give the inputs a column of ones to meet it.",
            lambda t, a: a @ t[:, 1:].T, clue=one_column_short),
    Mistake("bias in the wrong column",
            "You treat the last column of Θ as the bias. In this course it is column 0.",
            lambda t, a: a @ t[:, :-1].T + t[:, -1]),
]
LOSS = [
    Mistake("flipped sign", "Your cost is negative. Logs of numbers below 1 are, hence the minus.",
            lambda z, Y: -cross_entropy(z, Y)),
    Mistake("one term missing", "Rows with y = 0 cost you nothing, however wrong. They need a term.",
            lambda z, Y: -Y * np.log(sigmoid(z))),
    Mistake("sign of the second term", "Rows with y = 0 get a negative cost. Check your brackets.",
            lambda z, Y: (2 * Y - 1) * cross_entropy(z, Y)),
    Mistake("terms swapped", "Your cost rewards wrong answers. Which term applies when y = 1?",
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
    "(m, m) table. Keep h and Y two-dimensional: look for `ravel`, `flatten` or `[:, 0]`.",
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
            "`sigmoid_slope` takes z and applies the sigmoid itself. You gave it a, which has "
            "been through the sigmoid already.",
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
            lambda t, d, z, a: (d @ t) * sigmoid_slope(with_ones(z)), clue=one_column_over),
]
PENALTY = [
    Mistake("bias weights penalised", "The penalty skips the biases, which are column 0 of each Θ.",
            lambda ts, lam: lam / 2 * sum(np.sum(t**2) for t in ts)),
    Mistake("first row skipped", "`theta[1:]` skips a row, a whole unit. The biases are a column.",
            lambda ts, lam: lam / 2 * sum(np.sum(t[1:] ** 2) for t in ts)),
    Mistake("half left out", "Your penalty is twice what it should be.",
            lambda ts, lam: 2 * penalty(ts, lam)),
    Mistake("added before squaring", "Square each weight first, or opposite signs will cancel.",
            lambda ts, lam: lam / 2 * sum(np.sum(t[:, 1:]) ** 2 for t in ts)),
    Mistake("weights not squared", "Unsquared, negative weights would earn a reward.",
            lambda ts, lam: lam / 2 * sum(np.sum(t[:, 1:]) for t in ts)),
]
NO_MEAN = "no mean", "You add over the examples but never divide by their number, m."
UNDIVIDED = "penalty not divided by m", "λ's term is divided by m, as the rest is. Check your brackets too."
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

EXERCISES = [
    Exercise(
        "layer_sums", "theta, a", layer_sums,
        [(sample(u, n + 1), sample(m, n, seed=1)) for m, n, u in ((1, 2, 1), (2, 3, 4), (3, 2, 3), (5, 4, 2))],
        [
            *SUMS,
            Mistake("a transposed result", "Your rows are units. Rows should be examples.",
                    lambda t, a: layer_sums(t, a).T),
            Mistake("the sigmoid applied", "That is a. This function stops at the sums z.",
                    lambda t, a: sigmoid(layer_sums(t, a))),
        ],
        returns="z",
    ),
    Exercise(
        "forward", "thetas, X", forward,
        [problem(m, 0, *sizes)[:2] for m, sizes in ((1, (1, 2, 1)), (2, (3, 4, 1)), (6, (2, 4, 3, 2)), (3, (2, 1)))],
        [
            *inside(SUMS, forward_with),
            Mistake("no activation", "Your layers pass on their sums z. Each needs the sigmoid.",
                    forward_with(g=lambda z: z), forward_with(g=lambda z: z, last=sigmoid),
                    forward_with(last=lambda z: z)),
            Mistake("the sigmoid applied twice", "Each sum should go through the sigmoid once.",
                    forward_with(g=lambda z: sigmoid(sigmoid(z))),
                    forward_with(last=lambda z: sigmoid(sigmoid(z)))),
            Mistake("only the output returned",
                    "That is the right h, but backpropagation needs every layer. Return the list.",
                    lambda ts, X: forward(ts, X)[-1]),
            Mistake("loop ends too soon", "You stop after one matrix. Is your `return` inside the loop?",
                    lambda ts, X: forward(ts, X)[:2]),
            Mistake("input left out", "The list should begin with layer 1, which is X itself.",
                    lambda ts, X: forward(ts, X)[1:]),
            Mistake("bias column kept", "Use the column of ones for the sum, but do not store it.",
                    lambda ts, X: [*map(with_ones, forward(ts, X)[:-1]), forward(ts, X)[-1]]),
        ],
        item=lambda k: f"layer {k + 1}",
    ),
    Exercise(
        "cross_entropy", "z, Y", cross_entropy,
        [(sample(m, k) * 2, answers(m, k)) for m, k in ((2, 1), (3, 2), (5, 3))],
        [
            *LOSS,
            Mistake("z in place of h", "The logs are of the output h. Work that out from z first.",
                    lambda z, Y: -Y * np.log(z) - (1 - Y) * np.log(1 - z)),
            Mistake("added up too soon", "Return each entry's own cost. The mean is taken later.",
                    lambda z, Y: cross_entropy(z, Y).sum(), lambda z, Y: cross_entropy(z, Y).mean(),
                    lambda z, Y: cross_entropy(z, Y).sum() / len(z)),
            Mistake(*BROADCAST, lambda z, Y: cross_entropy(z, Y.ravel()), lambda z, Y: cross_entropy(z.ravel(), Y),
                    lambda z, Y: cross_entropy(z[:, 0], Y),
                    lambda z, Y: cross_entropy(z, Y[:, 0])),
        ],
    ),
    Exercise(
        "output_delta", "h, Y", output_delta,
        [(sigmoid(sample(m, k)).round(1), answers(m, k)) for m, k in ((2, 1), (3, 2), (5, 3))],
        [
            *LAST,
            Mistake("sign thrown away", "δ's sign says which way to move, so it must be kept.",
                    lambda h, Y: np.abs(h - Y), lambda h, Y: (h - Y) ** 2),
            Mistake("divided too soon", "Each example has its own δ. The mean is taken later.",
                    lambda h, Y: (h - Y) / len(h)),
            Mistake(*BROADCAST, lambda h, Y: h - Y.ravel(), lambda h, Y: h.ravel() - Y,
                    lambda h, Y: h - Y[:, 0]),
        ],
        returns="δ",
    ),
    Exercise(
        "hidden_delta", "theta, delta, z, a", hidden_delta,
        [layer(1, 2, 1), layer(2, 3, 1), layer(5, 4, 2), layer(4, 2, 3)],
        [
            *BACK,
            Mistake("the formula for one example",
                    "Θᵀδ is written for one example, standing as a column. Here each example is a "
                    "row, so the product must be turned round. Write down the shapes.",
                    lambda t, d, z, a: (t[:, 1:].T @ d) * a * (1 - a), lambda t, d, z, a: (t.T @ d)[1:] * a * (1 - a)),
        ],
        returns="δ",
    ),
    Exercise(
        "layer_gradient", "theta, delta, a, lam", layer_gradient,
        [(sample(u, n + 1), sample(m, u, seed=1), sample(m, n, seed=2), lam)
         for m, n, u, lam in ((2, 1, 1, 0.0), (5, 3, 2, 0.0), (4, 2, 5, 0.0), (2, 2, 1, 1.0), (5, 3, 2, 0.3))],
        GRADIENT, returns="the gradient", basic=3,
    ),
    Exercise(
        "penalty", "thetas, lam", penalty,
        [(thetas_for(1, 2), 1.0), (thetas_for(2, 3, 1), 0.3), (thetas_for(4, 2, 3, 2), 5.0)], PENALTY,
    ),
    Exercise(
        "cost_and_gradient", "thetas, X, Y, lam", cost_and_gradient,
        [problem(1, 0.0, 1, 2, 1), problem(4, 0.0, 1, 2, 1), problem(7, 0.0, 3, 4, 2), problem(6, 0.0, 2, 4, 3, 2),
         problem(4, 2.0, 1, 2, 1), problem(6, 0.7, 2, 4, 3, 2), problem(5, 1.5, 3, 1)],
        [
            *inside(SUMS, lambda sums: cost_with(sums=sums), part=0),
            *inside(LOSS, lambda loss: cost_with(loss=loss), part=0),
            *inside(PENALTY, lambda extra: cost_with(extra=extra), part=0),
            Mistake(*NO_PENALTY, cost_with(extra=lambda ts, lam: 0), part=0),
            Mistake(*NO_MEAN, cost_with(total=lambda losses, extra, m: losses.sum() + extra),
                    cost_with(total=lambda losses, extra, m: losses.sum() + extra / m), part=0),
            Mistake("mean over the outputs too", "Add over the output units; average over examples.",
                    cost_with(total=lambda losses, extra, m: losses.mean() + extra / m), part=0),
            Mistake(*UNDIVIDED, cost_with(total=lambda losses, extra, m: losses.sum() / m + extra),
                    cost_with(total=lambda losses, extra, m: losses.sum() / m + extra * m), part=0),
            Mistake(*BROADCAST, cost_with(loss=lambda z, Y: cross_entropy(z, Y.ravel())),
                    cost_with(loss=lambda z, Y: cross_entropy(z, Y.squeeze())),
                    part=0, clue=square_of_examples),
            *inside(LAST, lambda last: gradient_with(last=last), part=1),
            *inside(BACK, lambda back: gradient_with(back=back), part=1),
            Mistake("flipped sign", LAST[0].advice,
                    gradient_with(gradient=lambda *layer: -layer_gradient(*layer)), part=1),
            *inside(GRADIENT, lambda gradient: gradient_with(gradient=gradient), part=1),
            Mistake("gradients in reverse order", "You found them last layer first. Match `thetas`.",
                    lambda *case: gradient_with()(*case)[::-1], part=1),
        ],
        parts=("the cost", "the gradients"),
        item=lambda k: f"the gradient of thetas[{k}]",
        basic=4,
    ),
]
