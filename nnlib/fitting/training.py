"""From examples to a trained Model: encode the labels, scale, and call an optimiser."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import datasets, gradient_check, inputs, network, runs
from ..activations import SIGMOID, Activation
from ..costs import CROSS_ENTROPY, SQUARED_ERROR, Cost
from ..inputs import Array
from ..optimize import fmincg
from ..stops import REASONS, Stop
from .model import Column, Model, Scaling, targets

MAX_CLASSES = 100
MAX_WEIGHTS = 10_000_000
FEW_CLASSES = 20  # more distinct whole numbers than this could as well be quantities


@dataclass(frozen=True)
class Problem:
    """What an optimiser needs (`f` and `x0`), and the way back from its x to a Model.

    The optimiser sees each bias as measured from the centre of the layer that feeds it. The
    network and its cost are unchanged, but the valley is far rounder, so it takes fewer steps.
    """

    start: Model
    plain: network.Objective
    centres: list[Array]

    def _shifted(self, x: Array, sign: int) -> Array:
        x = x.copy()
        for theta, centre in zip(network.roll(x, self.start.thetas), self.centres, strict=True):
            theta[:, 0] += sign * (theta[:, 1:] @ centre)
        return x

    @property
    def x0(self) -> Array:
        return self._shifted(network.unroll(self.start.thetas), +1)

    def f(self, x: Array) -> tuple[float, Array]:
        J, gradient = self.plain(self._shifted(x, -1))
        for g, centre in zip(network.roll(gradient, self.start.thetas), self.centres, strict=True):
            g[:, 1:] -= g[:, :1] * centre  # the chain rule, through the shift
        return J, gradient

    def model(self, result: runs.Result) -> Model:
        thetas = network.roll(self._shifted(result.x, -1), self.start.thetas)
        stuck = _has_twins(self.start.thetas, 0) and _has_twins(thetas, 1e-4)
        stop = Stop.TWINS if stuck else result.stop
        return replace(
            self.start,
            thetas=thetas,
            costs=tuple(result.costs),
            evaluations=result.evaluations,
            stop=stop,
            reason=REASONS[stop],
        )


def _has_twins(thetas: list[Array], tolerance: float) -> bool:
    return any(len(t) > 1 and np.abs(t - t[0]).max() <= tolerance for t in thetas[:-1])


def choose_task(y: Array) -> str:
    """Words and a few whole numbers are classes, and fractions are quantities."""
    if y.dtype.kind not in "iuf":
        return "classification"
    distinct = np.unique(y)
    if len(distinct) > 2 and (distinct % 1).any():
        return "regression"
    if len(distinct) > FEW_CLASSES or len(distinct) > max(10, len(y) / 2):
        raise ValueError(
            f"The target has {len(distinct)} different whole numbers, which could be quantities "
            'or classes. Say which: task="regression" or task="classification".'
        )
    return "classification"


def encode(y: Array, task: str | None) -> tuple[Array, Array | None, Scaling | None]:
    """The (m, outputs) array Y that the network should give, with its classes or its scaling."""
    if task not in (None, "classification", "regression"):
        raise ValueError(f'task must be "classification" or "regression", not {task!r}.')
    classes = np.unique(y)
    if len(classes) == 1:
        raise ValueError(
            f"y has a single class, {classes[0].item()!r}, so there is nothing to tell apart."
        )
    if (task or choose_task(y)) == "regression":
        values = inputs.finite(y, "For regression, y").astype(float)
        scaling = Scaling.learn(values[:, None])
        return targets(values, None, scaling), None, scaling
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"y has {len(classes)} classes, and the limit is {MAX_CLASSES}. "
            'If it is a quantity, use task="regression".'
        )
    return targets(y, classes, None), classes, None


def default_lam(rows: int) -> float:
    """A penalty that tames a few hundred rows would flatten a four-row truth table."""
    return min(rows / 1000, 0.1)


def prepare(
    X: ArrayLike,
    y: ArrayLike,
    hidden: int | Sequence[int] = (10,),
    lam: float | None = None,
    seed: int = 0,
    standardize: bool = True,
    *,
    task: str | None = None,
    activation: Activation = SIGMOID,
    cost: Cost | None = None,
    columns: Sequence[Column] = (),
    initial: Sequence[ArrayLike] | None = None,
    cost_and_gradient: Callable[..., tuple[float, list[Array]]] | None = None,
) -> Problem:
    """Everything that `train` does before it calls the optimiser. The live labs start here."""
    rows = inputs.examples(X)
    Y, classes, target_scaling = encode(inputs.labels(y, len(rows)), task)
    cost = cost or (SQUARED_ERROR if classes is None else CROSS_ENTROPY)
    if not (isinstance(activation, Activation) and isinstance(cost, Cost)):
        raise ValueError("Give an activation such as nnlib.TANH and a cost from nnlib.make_cost.")
    if (classes is None) == (cost.output is SIGMOID):
        raise ValueError(
            f"The cost {cost.name!r} has a {cost.output.name} output. Classes need a sigmoid "
            "output, and regression needs one that is not confined between 0 and 1."
        )
    scaling = Scaling.learn(rows) if standardize else None
    rows = scaling.apply(rows) if scaling else rows
    lam = default_lam(len(rows)) if lam is None else inputs.positive(lam, "lam", or_zero=True)

    centre = rows.mean(axis=0)
    if initial is None:
        widths = [inputs.whole(n, "A hidden layer's size", 1) for n in np.ravel(hidden).tolist()]
        sizes = [rows.shape[1], *widths, Y.shape[1]]
        if (count := sum(a * b for a, b in zip(sizes, sizes[1:], strict=False))) > MAX_WEIGHTS:
            raise ValueError(f"This network has {count:,} weights; the limit is {MAX_WEIGHTS:,}.")
        first, *rest = network.random_thetas(sizes, seed)
        first[:, 0] -= first[:, 1:] @ centre  # so that each unit's bend starts among the examples
        initial = [first, *rest]
    thetas = [inputs.floats(theta, "initial").astype(rows.dtype) for theta in initial]
    plain = network.objective(thetas, rows, Y, lam, activation, cost)
    if cost_and_gradient is not None:
        plain = gradient_check.adapt(cost_and_gradient, thetas, rows, Y, lam)

    start = Model(thetas, activation, cost, classes, scaling, target_scaling, tuple(columns))
    if columns and len(start.feature_names) != rows.shape[1]:
        raise ValueError(
            f"columns describes {len(start.feature_names)} features, but X has {rows.shape[1]}."
        )
    resting = [activation.g(np.zeros(len(theta), rows.dtype)) for theta in thetas[:-1]]
    return Problem(start, plain, [centre, *resting])


def train(
    X: ArrayLike,
    y: ArrayLike,
    hidden: int | Sequence[int] = (10,),
    lam: float | None = None,
    max_iter: int = 200,
    seed: int = 0,
    optimizer: Callable[..., runs.Result] = fmincg,
    standardize: bool = True,
    *,
    progress: bool = True,
    **options: Any,
) -> Model:
    """Train a network on X (m, features) and y (m labels or quantities).

    `hidden` gives the size of each hidden layer, and `lam` the penalty λ on large weights
    (by default m / 1000, up to 0.1). The other options are `task`, `activation`, `cost`,
    `columns`, `initial` and `cost_and_gradient`; docs/api.md describes them.
    """
    problem = prepare(X, y, hidden, lam, seed, standardize, **options)
    quiet = {} if progress else {"progress": False}
    model = problem.model(optimizer(problem.f, problem.x0, max_iter=max_iter, **quiet))
    if model.stop and not model.stop.ordinary:
        warnings.warn(model.reason, stacklevel=2)
    return model


def cross_validate(
    X: ArrayLike, y: ArrayLike, folds: int = 10, repeats: int = 1, **options: Any
) -> Array:
    """The held-out score of each fold of each repeat. `options` go to `train`."""
    rows = inputs.examples(X)
    answers = inputs.labels(y, len(rows))
    if inputs.whole(folds, "folds", 2) > len(rows):
        raise ValueError(f"{len(rows)} rows cannot be cut into {folds} folds.")
    options["task"] = options.get("task") or choose_task(answers)
    scores = []
    for repeat in range(inputs.whole(repeats, "repeats", 1)):
        fold_of = np.argsort(datasets.shuffled_by_label(answers, repeat)) % folds
        for fold in range(folds):
            held = fold_of == fold
            model = train(rows[~held], answers[~held], **options)
            scores.append(model.score(rows[held], answers[held]))
    return np.array(scores)
