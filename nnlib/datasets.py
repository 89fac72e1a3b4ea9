"""Gates, tumours, digits and 2-D toys. data/README.md gives sources and licences."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from .edge import Array, validation

DATA = Path(__file__).parent / "data"
GATES = {"AND": (0, 0, 0, 1), "OR": (0, 1, 1, 1), "NAND": (1, 1, 1, 0), "XOR": (0, 1, 1, 0)}
TOYS = ("XOR", "circles", "blobs", "spirals")
THREE_FEATURES = ("worst area", "worst smoothness", "mean texture")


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


def gate(name: str = "AND") -> Dataset:
    """The truth table of AND, OR, NAND or XOR."""
    if name.upper() not in GATES:
        raise ValueError(f"There is no gate {name!r}. Choose from {', '.join(GATES)}.")
    X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    return Dataset(X, np.array(GATES[name.upper()]), ["x1", "x2"])


def tumours(three: bool = False) -> Dataset:
    """569 breast tumours, y = 1 for malignant: all 30 features, or the course's `three`."""
    header, *lines = (DATA / "tumours.csv").read_text(encoding="utf-8").splitlines()
    names, table = header.split(",")[:-1], np.loadtxt(lines, delimiter=",")
    chosen = list(THREE_FEATURES) if three else names
    return Dataset(table[:, [names.index(n) for n in chosen]], table[:, -1].astype(int), chosen)


def digits() -> Dataset:
    """5,000 handwritten digits. A row is 28 × 28 pixels, float32, from 0 (paper) to 1 (ink)."""
    with np.load(DATA / "digits.npz") as file:
        X, y = file["pixels"] / np.float32(255), file["labels"].astype(int)
    return Dataset(X, y, [f"pixel {row},{column}" for row, column in np.ndindex(28, 28)])


def toy(name: str, rows: int = 300, noise: float = 0.0, seed: int = 0) -> Dataset:
    """Two classes of points near the square from -1 to 1, each jolted by `noise` on average."""
    rng = np.random.default_rng(seed)
    y = np.arange(validation.whole(rows, "rows", 2)) % 2
    along, side = rng.random(rows), 2 * y - 1
    if name == "XOR":
        signs = rng.choice([-1, 1], rows)
        X = rng.uniform(0.08, 0.95, (rows, 2)) * np.column_stack([signs, -side * signs])
    elif name == "blobs":
        X = rng.normal(0, 0.16, (rows, 2)) + 0.42 * side[:, None]
    elif name == "circles":
        radius = np.where(y, 0.45 * np.sqrt(along), 0.68 + 0.27 * along)
        X = _polar(radius, rng.uniform(0, 2 * np.pi, rows))
    elif name == "spirals":
        X = _polar(0.08 + 0.88 * along, 3.5 * np.pi * along + np.pi * y)
    else:
        raise ValueError(f"There is no toy {name!r}. Choose from {', '.join(TOYS)}.")
    jolts = rng.normal(0, validation.positive(noise, "noise", or_zero=True), X.shape)
    return Dataset(X + jolts, y, ["x1", "x2"])


def _polar(radius: Array, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def example_thetas() -> list[Array]:
    """Round, hand-picked weights for a 3-3-1 network on the three scaled tumour features."""
    return [
        np.array([[0.5, 2.0, 0.5, 0.3], [0.4, -1.0, -1.2, 0.2], [-0.2, 0.8, -0.3, 1.1]]),
        np.array([[-1.5, 3.0, -2.5, 1.5]]),
    ]
