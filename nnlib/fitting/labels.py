"""What y means, classes or a quantity, and the table Y that a network should give for it."""

import numpy as np

from .. import metrics
from ..datasets import are_classes
from ..edge import Array, validation
from .scaling import Scaling

MAX_CLASSES = 100


def choose_task(y: Array) -> str:
    """Words and codes are classes, and fractions are quantities. Anything else is a question."""
    if are_classes(y):
        return "classification"
    if (y % 1).any():
        return "regression"
    raise ValueError(
        f"The target has {len(np.unique(y))} different whole numbers, from {y.min():.0f} to "
        f"{y.max():.0f}, which could be quantities or classes. "
        'Say which: task="regression" or task="classification".'
    )


def targets(y: Array, classes: Array | None, scaling: Scaling | None) -> Array:
    """The (m, outputs) array Y that a network should give for the labels or quantities y."""
    if classes is None:
        return scaling.apply(y[:, None]) if scaling else y[:, None]
    Y = metrics.one_hot(y, classes)
    return Y[:, 1:] if len(classes) == 2 else Y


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
        values = validation.finite(y, "For regression, y").astype(float)
        scaling = Scaling.learn(values[:, None])
        return targets(values, None, scaling), None, scaling
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"y has {len(classes)} classes, and the limit is {MAX_CLASSES}. "
            'If it is a quantity, use task="regression".'
        )
    return targets(y, classes, None), classes, None
