"""The learner's own functions: `my.forward` is their `forward`, once it has passed its check.

It is found in this notebook, or else in a saved lesson. Until then it is the library's.
"""

from collections.abc import Callable as _Callable
from typing import Any as _Any

from .catalogue import EXERCISES as _EXERCISES
from .portfolio import PORTFOLIO as _PORTFOLIO


def __dir__() -> list[str]:
    return [name for name, exercise in _EXERCISES.items() if exercise.cases]


def __getattr__(name: str) -> _Callable[..., _Any]:
    if name not in _EXERCISES or not _EXERCISES[name].cases:
        raise AttributeError(f"No exercise asks for {name!r}. Choose from {', '.join(__dir__())}.")
    return _PORTFOLIO.function(name)
