"""Ways to score answers against the truth, y."""

import numpy as np
from numpy.typing import ArrayLike

from .edge import Array, takes_labels, takes_paired_labels


@takes_paired_labels()
def accuracy(y: Array, predicted: Array) -> float:
    """The share of answers that are right."""
    return float(np.mean(y == predicted))


@takes_labels
def one_hot(y: Array, classes: Array) -> Array:
    """A row for each label, with a 1 in its own class's column."""
    column = y.reshape(-1, 1)
    return (column == classes).astype(float)


@takes_paired_labels()
def confusion_matrix(y: Array, predicted: Array, classes: ArrayLike = (0, 1)) -> Array:
    """Counts, with a row for each true class and a column for each answer."""
    return (one_hot(y, classes).T @ one_hot(predicted, classes)).astype(int)


@takes_paired_labels(
    lambda y: 1 in y.tolist(), "Sensitivity needs at least one example whose true class is 1."
)
def sensitivity(y: Array, predicted: Array) -> float:
    """The share of the true 1s that were answered 1."""
    missed, found = confusion_matrix(y, predicted)[1]
    return float(found / (missed + found))


@takes_paired_labels(
    lambda y: set(y.tolist()) == {0, 1},
    "A ROC curve needs examples of both classes, labelled 0 and 1.",
)
def roc_curve(y: Array, h: Array) -> tuple[Array, Array]:
    """The share of 0s flagged and of 1s flagged, as the threshold on h falls from the top."""
    order = np.argsort(-h)
    flagged = one_hot(y[order], (0, 1)).cumsum(axis=0)
    last_of_tie = np.append(np.diff(h[order]) != 0, True)
    shares = np.vstack([[0, 0], flagged[last_of_tie] / flagged[-1]])
    return shares[:, 0], shares[:, 1]


@takes_paired_labels(
    lambda y: y.dtype.kind in "biuf" and y.min() < y.max(),
    "R² needs at least two different numbers in y.",
)
def r_squared(y: Array, predicted: Array) -> float:
    """1 for perfect answers, 0 for always answering the mean of y, and less for worse."""
    y = y.astype(float)
    unit = np.ptp(y)  # in which the squares cannot overflow
    misses, spread = (y - predicted) / unit, (y - y.mean()) / unit
    return float(1 - (misses @ misses) / (spread @ spread))
