"""The playground's experiment: points in a plane, a network, and a history to rewind."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ..activations import Activation
from ..costs import Cost
from ..datasets import Dataset
from ..edge import Array, validation
from ..fitting.checked import objective
from ..fitting.columns import Column
from ..fitting.model import Model
from ..line_search import Function, Point, Search, facing, visit
from ..network import evaluate, random_thetas, roll, unroll
from ..optimize import descent_step, fmincg_moves, lbfgs_moves
from ..runs import Method, Run

MAX_STEPS = 2000
FEATURES: dict[str, Callable[[Array, Array], Array]] = {
    "x₁": lambda x1, x2: x1,
    "x₂": lambda x1, x2: x2,
    "x₁²": lambda x1, x2: x1**2,
    "x₂²": lambda x1, x2: x2**2,
    "x₁x₂": lambda x1, x2: x1 * x2,
    "sin 6x₁": lambda x1, x2: np.sin(6 * x1),
    "sin 6x₂": lambda x1, x2: np.sin(6 * x2),
}


def expand(points: ArrayLike, names: Sequence[str]) -> Array:
    x1, x2 = validation.examples(points, features=2).T
    return np.column_stack([FEATURES[name](x1, x2) for name in names])


@dataclass(frozen=True)
class Recipe:
    """How to train. It can change in the middle of training without losing the weights."""

    optimiser: str
    cost: Cost
    lam: float
    rate: float
    batch: int


@dataclass(frozen=True)
class Moment:
    x: Array
    training_error: float
    test_error: float


class Experiment:
    def __init__(
        self, features: list[str], hidden: list[int], activation: Activation, seed: int
    ) -> None:
        self.features, self.activation, self.seed = features, activation, seed
        self.start = random_thetas([len(features), *hidden, 1], seed)
        # The points span only -1 to 1, so first-layer units start sharp enough to bend within it.
        self.start[0] *= 3 if hidden else 1
        self.history: list[Moment] = []

    def resume(self, step: int, training: Dataset, test: Dataset, recipe: Recipe) -> None:
        """Carry on from the weights at this step, and forget whatever came after it."""
        x = self.history[step].x if self.history else unroll(self.start)
        self.recipe, self.training, self.test = recipe, training, test
        self.X, self.test_X = expand(training.X, self.features), expand(test.X, self.features)
        f = objective(self.start, self.X, training.y, recipe.lam, self.activation, recipe.cost)
        methods: dict[str, Method] = {
            "gradient descent": partial(self.epochs, rng=np.random.default_rng([self.seed, step])),
            "fmincg": fmincg_moves,
            "L-BFGS": partial(lbfgs_moves, memory=20),
        }
        self.run = Run(methods[recipe.optimiser], f, x, MAX_STEPS - step)
        self.run.referee.baseline = f(unroll(self.start))[0]  # not wherever the last pause fell
        self.history[step:] = [self.measure(x)]

    def epochs(self, f: Function, point: Point, rng: np.random.Generator) -> Iterator[Search]:
        """Gradient descent in batches. One move is a whole pass through the shuffled points."""
        X, Y, recipe = self.X, self.training.y[:, None], self.recipe
        while True:
            x, order = point.x, rng.permutation(len(X))
            for first in range(0, len(X), recipe.batch):
                rows = order[first : first + recipe.batch]
                lam = recipe.lam * len(rows) / len(X)  # this batch's share of the penalty
                thetas = roll(x, self.start)
                _, gradients = evaluate(thetas, X[rows], Y[rows], lam, self.activation, recipe.cost)
                x = descent_step(x, unroll(gradients), recipe.rate)
            start = facing(point, x - point.x)
            point = visit(f, x, x - start.x, 1)
            yield Search(start, x - start.x, [point], point, success=True)

    def advance(self) -> None:
        self.run.advance()
        if self.run.point.x is not self.history[-1].x and len(self.run.costs) > 1:
            self.history.append(self.measure(self.run.point.x))

    def measure(self, x: Array) -> Moment:
        model = self.model(x)
        with np.errstate(all="ignore"):  # a diverging run may overflow
            return Moment(
                x, model.loss(self.X, self.training.y), model.loss(self.test_X, self.test.y)
            )

    def model(self, x: Array) -> Model:
        columns = tuple(map(Column, self.features))
        thetas = roll(x.copy(), self.start)
        return Model(thetas, self.activation, self.recipe.cost, np.array([0, 1]), columns=columns)
