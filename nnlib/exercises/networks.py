"""Exercises on the forward pass, the cost and backpropagation, with their mistakes."""

from itertools import pairwise

import numpy as np

from ..activations import sigmoid
from ..costs import cross_entropy, output_delta
from ..edge import Array
from ..fitting.checked import cost_and_gradient, forward
from ..network import hidden_delta, layer_gradient, layer_sums, penalty
from .exercise import Exercise, Mistake, sample
from .layers import (
    BACK,
    BROADCAST,
    GRADIENT,
    LAST,
    LOSS,
    NO_MEAN,
    NO_PENALTY,
    PENALTY,
    SUMS,
    UNDIVIDED,
)
from .variants import Part, cost_with, forward_with, gradient_with, with_ones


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
        Mistake(m.name, m.advice, *map(build, m.behaviours), part=part, mended_by=m.mended_by)
        for m in mistakes
    ]


# fmt: off
EXERCISES = [
    Exercise(
        "layer_sums", "theta, a", layer_sums,
        [(sample(u, n + 1), sample(m, n, seed=1)) for m, n, u in ((1, 2, 1), (2, 3, 4), (3, 2, 3), (4, 2, 2), (4, 3, 3), (2, 1, 2), (3, 4, 5), (5, 4, 2))],
        [
            *SUMS,
            Mistake("a transposed result", "Your rows are units. Rows should be examples.",
                    lambda t, a: layer_sums(t, a).T),
            Mistake("the sigmoid applied", "That is a. This function stops at the sums z.",
                    lambda t, a: sigmoid(layer_sums(t, a))),
        ],
        returns=("z",),
    ),
    Exercise(
        "forward", "thetas, X", forward,
        [problem(m, 0, *sizes)[:2] for m, sizes in ((1, (1, 2, 1)), (2, (3, 4, 1)), (3, (2, 1)), (4, (2, 2, 2, 2, 2)), (4, (2, 3, 1)), (6, (2, 4, 3, 2)))],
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
            Mistake("only one matrix used", "You stop after one matrix, but every matrix makes a layer.",
                    lambda ts, X: forward(ts, X)[:2]),
            Mistake("input left out", "The list should begin with layer 1, which is X itself.",
                    lambda ts, X: forward(ts, X)[1:]),
            Mistake("bias column kept", "Use the column of ones for the sum, but do not store it.",
                    lambda ts, X: [*map(with_ones, forward(ts, X)[:-1]), forward(ts, X)[-1]]),
        ],
        returns=("a",),
    ),
    Exercise(
        "cross_entropy", "z, Y", cross_entropy,
        [(sample(m, k) * 2, answers(m, k)) for m, k in ((2, 1), (3, 2), (4, 1), (2, 2), (5, 3))],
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
        entrywise=True,
    ),
    Exercise(
        "output_delta", "h, Y", output_delta,
        [(sigmoid(sample(m, k)).round(1), answers(m, k)) for m, k in ((2, 1), (3, 2), (4, 1), (2, 2), (5, 3))],
        [
            *LAST,
            Mistake("sign thrown away", "δ's sign says which way to move, so it must be kept.",
                    lambda h, Y: np.abs(h - Y), lambda h, Y: (h - Y) ** 2),
            Mistake("divided too soon", "Each example has its own δ. The mean is taken later.",
                    lambda h, Y: (h - Y) / len(h)),
            Mistake(*BROADCAST, lambda h, Y: h - Y.ravel(), lambda h, Y: h.ravel() - Y,
                    lambda h, Y: h - Y[:, 0]),
        ],
        returns=("delta",), entrywise=True,
    ),
    Exercise(
        "hidden_delta", "theta, delta, z, a", hidden_delta,
        [layer(1, 2, 1), layer(2, 3, 1), layer(3, 3, 3), layer(4, 2, 3), layer(5, 4, 2)],
        [
            *BACK,
            Mistake("the formula for one example",
                    "Θᵀδ is written for one example, standing as a column. Here each example is a "
                    "row, so the product must be turned round. Write down the shapes.",
                    lambda t, d, z, a: (t[:, 1:].T @ d) * a * (1 - a), lambda t, d, z, a: (t.T @ d)[1:] * a * (1 - a)),
        ],
        returns=("delta",),
    ),
    Exercise(
        "layer_gradient", "theta, delta, a, lam", layer_gradient,
        [(sample(u, n + 1), sample(m, u, seed=1), sample(m, n, seed=2), lam)
         for m, n, u, lam in ((2, 1, 1, 0.0), (5, 3, 2, 0.0), (4, 2, 5, 0.0), (4, 3, 3, 0.0), (2, 2, 1, 1.0), (3, 1, 4, 2.5), (5, 3, 2, 0.3))],
        GRADIENT, returns=("gradient",), basic=4,
    ),
    Exercise(
        "penalty", "thetas, lam", penalty,
        [(thetas_for(1, 2), 1.0), (thetas_for(2, 3, 1), 0.3), (thetas_for(3, 2, 2), 2.0), (thetas_for(2, 2), 0.0), (thetas_for(4, 2, 3, 2), 5.0)],
        PENALTY,
    ),
    Exercise(
        "cost_and_gradient", "thetas, X, Y, lam", cost_and_gradient,
        [problem(1, 0.0, 1, 2, 1), problem(4, 0.0, 1, 2, 1), problem(7, 0.0, 3, 4, 2), problem(3, 0.0, 2, 2, 3, 2, 1),
         problem(6, 0.0, 2, 4, 3, 2), problem(4, 2.0, 1, 2, 1), problem(5, 1.5, 3, 1), problem(6, 0.7, 2, 4, 3, 2)],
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
                    cost_with(loss=lambda z, Y: cross_entropy(z, Y.squeeze())), part=0),
            # Keeping the bias δ stops the function, so here it is left to the search.
            *inside(LAST, lambda last: gradient_with(last=last), part=1),
            *inside(BACK[:-1], lambda back: gradient_with(back=back), part=1),
            Mistake("flipped sign", LAST[0].advice,
                    gradient_with(gradient=lambda *layer: -layer_gradient(*layer)), part=1),
            *inside(GRADIENT, lambda gradient: gradient_with(gradient=gradient), part=1),
            Mistake("gradients in reverse order", "You found them last layer first. Match `thetas`.",
                    lambda *case: gradient_with()(*case)[::-1], part=1),
        ],
        returns=("J", "gradients"),
        basic=5,
    ),
]
