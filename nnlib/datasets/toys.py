"""Made-up data: truth tables, and points in a plane."""

import numpy as np

from ..edge import Array, validation
from .dataset import Dataset

GATES = {"AND": (0, 0, 0, 1), "OR": (0, 1, 1, 1), "NAND": (1, 1, 1, 0), "XOR": (0, 1, 1, 0)}
TOYS = ("XOR", "circles", "blobs", "spirals")


def gate(name: str = "AND") -> Dataset:
    """The truth table of AND, OR, NAND or XOR."""
    if name.upper() not in GATES:
        raise ValueError(f"There is no gate {name!r}. Choose from {', '.join(GATES)}.")
    X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    return Dataset(X, np.array(GATES[name.upper()]), ["x1", "x2"])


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
