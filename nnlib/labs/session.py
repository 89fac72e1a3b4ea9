"""A training run that a lab can watch: the same steps as `nnlib.train`, one at a time."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from ..datasets import Dataset
from ..fitting.model import Model
from ..fitting.problem import Problem
from ..optimize import fmincg_moves
from ..pictures import text
from ..pictures.theme import num
from ..runs import Method, Run
from ..stopping import REASONS, Stop
from .player import Player

CURVE_ROWS = 20_000  # enough for a training curve, however long the table


class Session:
    def __init__(
        self,
        data: Dataset,
        method: Method = fmincg_moves,
        max_iter: int = 200,
        watch: Mapping[str, Callable[[Model], float]] | None = None,
        **options: Any,
    ) -> None:
        """`watch` names measurements to take at each iteration. `options` go to `Problem`."""
        self.problem = Problem(data.X, data.y, **options)
        self.run = Run(method, self.problem.f, self.problem.x0, max_iter)
        self._watch = watch or {}
        self.curves: dict[str, list[float]] = {name: [] for name in self._watch}
        self._record()

    def advance(self) -> None:
        self.run.advance()
        self._record()

    def _record(self) -> None:
        self.model = self.problem.model(self.run.result())
        for name, measure in self._watch.items():
            self.curves[name][self.iteration :] = [measure(self.model)]

    @property
    def finished(self) -> bool:
        return bool(self.run.stop)

    @property
    def iteration(self) -> int:
        return len(self.run.costs) - 1

    def progress(self) -> str:
        cost, count = num(self.run.costs[-1], 4), self.run.evaluations
        return f"Iteration {self.iteration}: cost {cost}. Evaluations so far: {count}."

    def status(self) -> str:
        return verdict(self.model.stop) if self.finished else ""


class Trainer(Player):
    """A Player whose steps are the iterations of a Session."""

    session: Session

    @property
    def model(self) -> Model:
        """The network as it stands."""
        return self.session.model

    def advance(self) -> None:
        self.session.advance()

    @property
    def finished(self) -> bool:
        return self.session.finished


def verdict(stop: Stop | None) -> str:
    """Why a run stopped, as a sentence."""
    if stop is Stop.MAX_ITER:
        return "Stopped at the last iteration allowed."
    words = f"{REASONS[stop][0].upper()}{REASONS[stop][1:]}."
    return text.bad(words) if stop and not stop.ordinary else words


def error(model: Model, data: Dataset) -> float:
    """The share of wrong answers; for regression, the share of y's variation left unexplained."""
    return 1 - model.score(data.X, data.y)


def errors(training: Dataset, held: Dataset) -> dict[str, Callable[[Model], float]]:
    """What a Session should watch for the usual pair of error curves."""
    sample = training.take(np.arange(min(len(training.y), CURVE_ROWS)))
    return {"training": partial(error, data=sample), "held out": partial(error, data=held)}


def tally(model: Model, data: Dataset) -> str:
    right = int(np.sum(model.predict(data.X) == data.y))
    return f"{right} of {len(data.y)} ({right / len(data.y):.1%})"
