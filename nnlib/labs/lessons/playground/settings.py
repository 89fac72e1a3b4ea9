"""The playground's presets, and the input features that it can switch on."""

from collections.abc import Callable, Sequence
from itertools import chain, repeat
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ....edge import Array, validation
from ....pictures.theme import Series

FEATURES: dict[str, Callable[[Array, Array], Array]] = {
    "x₁": lambda x1, x2: x1,
    "x₂": lambda x1, x2: x2,
    "x₁²": lambda x1, x2: x1**2,
    "x₂²": lambda x1, x2: x2**2,
    "x₁x₂": lambda x1, x2: x1 * x2,
    "sin 6x₁": lambda x1, x2: np.sin(6 * x1),
    "sin 6x₂": lambda x1, x2: np.sin(6 * x2),
}
PLAIN: dict[str, Any] = {
    "data": "circles", "noise": 0.05, "test": 0.3, "seed": 0, "activation": "tanh",
    "optimiser": Series.DESCENT, "cost": "cross-entropy", "rate": 0.1, "batch": 30, "lam": 0,
    "layers": [4, 2], "features": ["x₁", "x₂"],
}  # fmt: skip
PRESETS: dict[str, dict[str, Any]] = {
    "first steps": {},
    "one neuron": {"data": "XOR", "layers": []},
    "spiral": {"data": "spirals", "noise": 0.01, "optimiser": Series.LBFGS, "lam": 0.03,
               "layers": [8, 8, 8], "seed": 3},
    "deep sigmoid": {"activation": "sigmoid", "layers": [4] * 6},
    "too clever": {"noise": 0.2, "test": 0.7, "optimiser": Series.LBFGS, "layers": [8, 8]},
}  # fmt: skip
OWN = "your own"  # what the menu of presets shows once a setting has been changed


def expand(points: ArrayLike, names: Sequence[str]) -> Array:
    x1, x2 = validation.examples(points, features=2).T
    return np.column_stack([FEATURES[name](x1, x2) for name in names])


def apply_preset(lab: Any, preset: str) -> None:
    """Move the lab's controls, which are named as in PLAIN, to the preset's values."""
    settings = PLAIN | PRESETS[preset]
    for menu, size in zip(lab.layers, chain(settings.pop("layers"), repeat(0)), strict=False):
        menu.value = size
    chosen = settings.pop("features")
    for name, switch in zip(FEATURES, lab.inputs, strict=True):
        switch.value = name in chosen
    for name, value in settings.items():
        getattr(lab, name).value = value


def matching_preset(lab: Any) -> str:
    """The preset that the lab's controls now show, or OWN."""
    now = {"layers": [menu.value for menu in lab.layers if menu.value], "features": lab.chosen}
    for name in PLAIN.keys() - now.keys():
        value = getattr(lab, name).value
        now[name] = round(value, 6) if isinstance(value, float) else value
    return next((name for name, preset in PRESETS.items() if PLAIN | preset == now), OWN)
