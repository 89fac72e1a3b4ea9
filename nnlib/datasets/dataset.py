"""Examples with their answers, and fair ways to cut them up."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..edge import Array, validation


@dataclass(frozen=True, repr=False, eq=False)
class Dataset:
    X: Array  # (m, features)
    y: Array  # (m,)
    feature_names: list[str]

    def take(self, which: Array) -> Self:
        """Only the chosen rows."""
        return replace(self, X=self.X[which], y=self.y[which])

    def split(self, held_out: float = 0.25, seed: int = 0) -> tuple[Self, Self]:
        """Rows to train on and rows to hold out, each with its fair share of every label."""
        count = round(validation.positive(held_out, "held_out") * len(self.y))
        if not 0 < count < len(self.y):
            raise ValueError(
                f"Holding out a share of {held_out} of {len(self.y)} rows leaves one side empty."
            )
        order = shuffled_by_label(self.y, seed)
        held = np.zeros(len(order), dtype=bool)
        held[order[((np.arange(count) + 0.5) * len(order) / count).astype(int)]] = True
        rows = np.random.default_rng(seed).permutation(len(order))
        return self.take(rows[~held[rows]]), self.take(rows[held[rows]])

    def __repr__(self) -> str:
        return f"{type(self).__name__}({len(self.X)} rows, {self.X.shape[1]} features)"


def are_classes(y: Array) -> bool:
    """Does y look like the names of classes: words, two values, or a few codes that repeat?"""
    labels = np.unique(y)
    if y.dtype.kind not in "iuf" or len(labels) <= 2:
        return True
    repeats, small = len(y) / len(labels), labels[0] >= -1 and labels[-1] <= 10
    few = len(labels) <= 10 and repeats >= 2 if small else len(labels) <= 5 and repeats >= 5
    return few and not (labels % 1).any()


def shuffled_by_label(y: Array, seed: int) -> Array:
    """Row numbers grouped by label, and in random order within each label."""
    rng = np.random.default_rng(seed)
    rows, (labels, group) = rng.permutation(len(y)), np.unique(y, return_inverse=True)
    if not are_classes(y):  # a group may be a single row, so shuffle the groups as well
        group = rng.permutation(len(labels))[group]
    return rows[np.argsort(group[rows], kind="stable")]


def folds_of(y: Array, folds: int, seed: int) -> Array:
    """Each row's fold, from 0. Every fold gets its fair share of every label."""
    return np.argsort(shuffled_by_label(y, seed)) % folds
