"""Train a network, and cross-validate it."""

import inspect
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..datasets import folds_of
from ..edge import Array, validation
from ..optimize import fmincg, gradient_descent, lbfgs
from ..runs import Result
from .labels import choose_task
from .model import Model
from .problem import Problem

OPTIMIZERS: dict[str, Callable[..., Result]] = {
    "fmincg": fmincg,
    "lbfgs": lbfgs,
    "gradient_descent": gradient_descent,
}


def train(
    X: ArrayLike,
    y: ArrayLike,
    hidden: int | Sequence[int] = (10,),
    lam: float | None = None,
    max_iter: int = 200,
    seed: int = 0,
    optimizer: Callable[..., Result] | str = fmincg,
    standardize: bool = True,
    *,
    progress: bool = True,
    **options: Any,
) -> Model:
    """Train a network on X (m, features) and y (m labels or quantities).

    `hidden` gives the size of each hidden layer. `lam` is the penalty λ on large weights, which
    by default is chosen on rows held out of X. The other options are `task`, `activation`,
    `cost`, `columns`, `initial` and `cost_and_gradient`; docs/api.md describes them.
    """
    if unknown := [name for name in options if name not in OPTIONS]:
        raise TypeError(f"train has no option {unknown[0]!r}. Choose from {', '.join(OPTIONS)}.")
    minimise = OPTIMIZERS.get(optimizer) if isinstance(optimizer, str) else optimizer
    if not callable(minimise):
        raise ValueError(f"There is no optimizer {optimizer!r}. Choose from {list(OPTIMIZERS)}.")
    problem = Problem(X, y, hidden, lam, seed, standardize, **options)
    quiet = {} if progress else {"progress": False}
    model = problem.model(minimise(problem.f, problem.x0, max_iter=max_iter, **quiet))
    if model.stop and not model.stop.ordinary:
        warnings.warn(model.reason, stacklevel=2)
    return model


OPTIONS = sorted(
    {*inspect.signature(train).parameters, *inspect.signature(Problem).parameters}
    - {"X", "y", "options", "centred"}
)


def cross_validate(
    X: ArrayLike, y: ArrayLike, folds: int = 10, repeats: int = 1, **options: Any
) -> Array:
    """The held-out score of each fold of each repeat. `options` go to `train`."""
    rows = validation.examples(X)
    answers = validation.labels(y, len(rows))
    if validation.whole(folds, "folds", 2) > len(rows):
        raise ValueError(f"{len(rows)} rows cannot be cut into {folds} folds. Use fewer folds.")
    options["task"] = options.get("task") or choose_task(answers)
    cuts = [
        folds_of(answers, folds, seed) for seed in range(validation.whole(repeats, "repeats", 1))
    ]
    helds = [cut == fold for cut in cuts for fold in range(folds)]
    for held in helds:
        _check_fold(answers, held, options["task"], folds)
    models = (train(rows[~held], answers[~held], **options) for held in helds)
    return np.array([m.score(rows[h], answers[h]) for m, h in zip(models, helds, strict=True)])


def _check_fold(y: Array, held: Array, task: str, folds: int) -> None:
    if len(np.unique(y[~held])) == 1 < len(np.unique(y)):
        raise ValueError(
            f"With {folds} folds, one fold holds every row whose y is not {y[~held][0].item()!r}, "
            "which leaves nothing to tell apart in training. Find more rows of the rare kind."
        )
    if task == "regression" and len(np.unique(y[held])) == 1 < len(np.unique(y)):
        raise ValueError(
            f"R² needs two different values of y in each fold, but {len(y)} rows in {folds} folds "
            "leave a fold with only one. Use fewer folds."
        )
