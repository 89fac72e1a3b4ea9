"""The shape of the tables: an exercise, and the mistakes that it can recognise."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..edge import Array


class Mistake:
    """A name, what to tell the learner, and one or more functions that make this mistake.

    It is named only if the learner's function behaves as one of them does on every case. Where
    the result is a pair, `part` says which half to compare. A mistake that stops the function
    has a `clue` as well, which is given the crash and the arguments.
    """

    def __init__(
        self,
        name: str,
        advice: str,
        *behaviours: Callable[..., Any],
        part: int | None = None,
        clue: Callable[..., bool] | None = None,
    ) -> None:
        self.name, self.advice, self.behaviours = name, advice, behaviours
        self.part, self.clue = part, clue


@dataclass(frozen=True)
class Exercise:
    name: str
    parameters: str  # as in the stub's first line
    solution: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]  # arguments, smallest first; none for a pencil question
    mistakes: Sequence[Mistake]
    returns: str = "the result"
    parts: tuple[str, ...] = ()  # the names of the halves, where the result is a pair
    item: Callable[[int], str] | None = None  # names each matrix, where the result is a list
    basic: int = 0  # while any of this many first cases fails, the others are left aside


def sample(*shape: int, seed: int = 0) -> Array:
    """The same few round numbers every time, none of them 0 or ±1, which hide mistakes."""
    choices = [-1.5, -1.2, -0.8, -0.6, -0.5, -0.3, 0.2, 0.4, 0.5, 0.7, 0.9, 1.3, 1.6]
    return np.random.default_rng([seed, *shape]).choice(choices, shape)
