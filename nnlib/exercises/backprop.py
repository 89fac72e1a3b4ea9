"""Exercises on backpropagation for one example, and the forms of exercises that have no λ."""

# ruff: noqa: E501

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ..activations import sigmoid, sigmoid_slope
from ..edge import Array
from ..network import hidden_delta, layer_gradient
from .exercise import Exercise, Mistake, sample


def example_delta(theta: Array, delta: Array, a: Array) -> Array:
    return hidden_delta(theta, delta, a, a)  # the sigmoid's slope needs no z


def example_gradient(delta: Array, a: Array) -> Array:
    return layer_gradient(np.zeros((len(delta), 1 + len(a))), delta[None], a[None])


def without_penalty(exercise: Exercise, parameters: str) -> Exercise:
    """The same exercise with λ = 0, for a function that has only these parameters."""
    kept = [exercise.names.index(name) for name in parameters.split(", ")]

    def shortened(function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            given = dict(zip(parameters.split(", "), arguments, strict=True))
            if "theta" in exercise.names:  # with no penalty, only its shape matters
                given["theta"] = np.zeros((given["delta"].shape[1], 1 + given["a"].shape[1]))
            return function(*(given.get(name, 0.0) for name in exercise.names))

        return call

    return replace(
        exercise,
        parameters=parameters,
        solution=shortened(exercise.solution),
        cases=[tuple(case[k] for k in kept) for case in exercise.cases[: exercise.basic]],
        mistakes=[
            Mistake(
                m.name, m.advice, *map(shortened, m.behaviours), part=m.part, mended_by=m.mended_by
            )
            for m in exercise.mistakes
        ],
        basic=0,
    )


SIZES = (2, 1), (1, 2), (2, 2), (3, 3), (4, 2)  # the units of this layer, and of the next

# fmt: off
EXERCISES = [
    Exercise(
        "example_delta", "theta, delta, a", example_delta,
        [(sample(after, units + 1), sample(after, seed=1), sigmoid(sample(units, seed=2)).round(1)) for units, after in SIZES],
        [
            Mistake("no g′ at a hidden layer", "The branches are added rightly, but δ must also pass through the unit's own sigmoid, which scales it by its slope.",
                    lambda t, d, a: d @ t[:, 1:]),
            Mistake("bias column counted", "Column 0 of `theta` holds the biases, so the weights that leave `a[j]` are one column further on.",
                    lambda t, d, a: d @ t[:, :-1] * a * (1 - a)),
            Mistake("only one branch", "A unit feeds every unit of the next layer. Add up all those branches.",
                    lambda t, d, a: example_delta(t[:1], d[:1], a), lambda t, d, a: example_delta(t[-1:], d[-1:], a)),
            Mistake("the sigmoid applied twice", "`a` has been through the sigmoid already, and `sigmoid_slope` applies it again.",
                    lambda t, d, a: d @ t[:, 1:] * sigmoid_slope(a)),
        ],
        returns=("deltas",),
    ),
    Exercise(
        "example_gradient", "delta, a", example_gradient,
        [(sample(after, seed=1), sample(units, seed=2)) for units, after in SIZES],
        [
            Mistake("no gradient for the biases", "Column 0 needs a gradient too. Its input is 1.",
                    lambda d, a: np.outer(d, a), lambda d, a: np.outer(d, np.append(0, a))),
            Mistake("bias in the wrong column", "You put the biases in the last column. In this course they are column 0.",
                    lambda d, a: np.outer(d, np.append(a, 1))),
            Mistake("a transposed gradient", "The numbers are right, with rows and columns swapped. Each δ gives a row.",
                    lambda d, a: example_gradient(d, a).T),
        ],
        returns=("gradient",),
    ),
]
