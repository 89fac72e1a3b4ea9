"""Exercises on labels and scores, with their mistakes."""

import numpy as np

from ..costs import squared_error
from ..metrics import accuracy, confusion_matrix, one_hot, r_squared, sensitivity
from .exercise import Exercise, Mistake, sample

A = np.array
# fmt: off
DIAGNOSES = [
    (A([1, 1, 1, 0]), A([1, 0, 0, 0])),
    (A([0, 0, 0, 0, 1, 1, 1]), A([1, 1, 1, 0, 1, 1, 0])),
    (A([0, 1, 0, 0, 1, 0, 0, 0, 1, 0]), A([0, 1, 1, 0, 1, 0, 0, 1, 1, 0])),
    (A([1, 0, 1, 1]), A([1, 1, 1, 1])),
    (np.repeat([1, 0, 1, 0], [2, 3, 5, 1]), np.repeat([0, 1, 1, 0], [2, 3, 5, 1])),
]
EXERCISES = [
    Exercise(
        "confusion_matrix", "y, predicted", confusion_matrix, DIAGNOSES,
        [
            Mistake("rows and columns swapped",
                    "Your missed cancers and false alarms have changed places. Rows are the truth.",
                    lambda y, p: confusion_matrix(p, y)),
            Mistake("classes in the wrong order", "Class 0, benign, comes first on both sides.",
                    lambda y, p: confusion_matrix(1 - y, 1 - p)),
            Mistake("counts stop at 1",
                    "Each cell holds 0 or 1, but every example should add 1. Neither `= 1`, nor `+=` "
                    "with whole arrays as indices, counts a cell more than once.",
                    lambda y, p: confusion_matrix(y, p) > 0),
        ],
    ),
    Exercise(
        "sensitivity", "y, predicted", sensitivity, DIAGNOSES,
        [
            Mistake("divided by the alarms",
                    "That is precision: the share of alarms that were real. Sensitivity starts "
                    "from the tumours that really are malignant.",
                    lambda y, p: sensitivity(p, y)),
            Mistake("divided by everyone", "Benign tumours have no part in sensitivity.",
                    lambda y, p: np.mean(y * p)),
            Mistake("accuracy", "That is accuracy. Look only at the malignant tumours.", accuracy),
            Mistake("the wrong class", "That is specificity, which is about the benign tumours.",
                    lambda y, p: sensitivity(1 - y, 1 - p)),
            Mistake("a percentage", "Right, as a percentage. Return a share from 0 to 1.",
                    lambda y, p: 100 * sensitivity(y, p)),
            Mistake("misses counted", "That is the share missed, not the share found.",
                    lambda y, p: 1 - sensitivity(y, p)),
        ],
    ),
    Exercise(
        "one_hot", "y, classes", one_hot,
        [(A([2, 0]), A([0, 1, 2])), (A([1, 1, 0, 3, 1]), np.arange(4)), (A([1, 0]), A([0, 2, 1])),
         (A([4, 2, 4]), A([2, 4])), (A([2, 3]), A([1, 2, 3])), (A([7, 3, 3, 9, 7]), A([9, 3, 5, 7]))],
        [
            Mistake("rows and columns swapped", "Your rows are classes. Rows should be examples.",
                    lambda y, c: one_hot(y, c).T),
            Mistake("label used as a position",
                    "A label is its own column number only when the classes are 0, 1, 2, … "
                    "Compare each label with `classes`.",
                    lambda y, c: np.eye(len(c))[y]),
            Mistake("classes taken to be sorted",
                    "The columns follow the order of `classes`, which need not be sorted.",
                    lambda y, c: one_hot(y, np.sort(c)), lambda y, c: np.eye(len(c))[np.searchsorted(c, y)]),
            Mistake("absent classes dropped", "Every class needs a column, even if y lacks it.",
                    lambda y, c: one_hot(y, np.unique(y))),
        ],
    ),
    Exercise(
        "squared_error", "h, Y", squared_error,
        [(sample(m, k), sample(m, k, seed=3) * 2) for m, k in ((2, 1), (3, 2), (5, 1), (4, 3))],
        [
            Mistake("half left out", "Yours is double. The half is what makes δ plain h − y.",
                    lambda h, Y: (h - Y) ** 2),
            Mistake("squared separately", "Subtract first, and square the miss.",
                    lambda h, Y: (h**2 - Y**2) / 2, lambda h, Y: (h - Y**2) / 2),
            Mistake("added up too soon", "Return each entry's own cost. The mean is taken later.",
                    lambda h, Y: squared_error(h, Y).sum(), lambda h, Y: squared_error(h, Y).mean()),
        ],
        entrywise=True,
    ),
    Exercise(
        "r_squared", "y, predicted", r_squared,
        [(A([1.0, 2.0, 6.0]), A([2.0, 2.0, 4.0])), (sample(5), sample(5, seed=1)),
         (A([4.0, -1.0, 0.5]), A([3.0, 1.0, 2.5])),
         (sample(8) + 10, sample(8) / 2 + 10)],
        [
            Mistake("the share unexplained", "Perfect answers score 0 with yours, and should score 1.",
                    lambda y, p: 1 - r_squared(y, p)),
            Mistake("baseline from the predictions", "The baseline is the mean of the true y.",
                    lambda y, p: r_squared(p, y),
                    lambda y, p: 1 - np.sum((y - p) ** 2) / np.sum((y - p.mean()) ** 2)),
            Mistake("baseline of zero", "The baseline always answers the mean of y, not 0.",
                    lambda y, p: 1 - np.sum((y - p) ** 2) / np.sum(y**2)),
        ],
    ),
]
