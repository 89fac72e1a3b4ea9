"""The one loop behind every optimiser: move, count and record, until the referee says stop."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .edge import Array, validation
from .edge.progress import run_with_bar
from .line_search import Function, Point, Search
from .stopping import REASONS, Referee, Stop

Method = Callable[[Function, Point], Iterator[Search]]


@dataclass(frozen=True, repr=False)
class Result:
    x: Array
    costs: list[float]  # at the start, then after each iteration
    evaluations: int  # calls of f, including the one at the start
    stop: Stop | None
    counts: list[int]  # the evaluations used by the time of each cost

    @property
    def reason(self) -> str:
        return REASONS[self.stop]

    def __repr__(self) -> str:
        return (
            f"Cost {self.costs[0]:.4g} → {self.costs[-1]:.4g} (iterations: {len(self.costs) - 1}, "
            f"evaluations: {self.evaluations}); {self.reason}."
        )


class Run:
    """An optimiser at work. `advance()` does one iteration, and `search` shows what it tried."""

    def __init__(self, method: Method, f: Function, x0: ArrayLike, max_iter: int = 100) -> None:
        x, self.max_iter = validation.vector(x0, "x0"), validation.whole(max_iter, "max_iter", 0)
        self._f, self.evaluations = f, 0
        self.search: Search | None = None
        with np.errstate(all="ignore"):
            self.point = Point(x, *self._evaluate(x))
            self.referee = Referee(self._evaluate, self.point, self.max_iter)
            self.stop = self.referee.at_start()
        self.costs, self.counts = [self.point.cost], [1]
        self._moves = method(self._evaluate, self.point)

    def _evaluate(self, x: Array) -> tuple[float, Array]:
        self.evaluations += 1
        cost, gradient = self._f(x.copy())  # copies, in case f changes or reuses its arrays
        gradient = np.array(gradient, dtype=x.dtype)
        if gradient.shape != x.shape:
            raise ValueError(f"The gradient must have x's shape {x.shape}, not {gradient.shape}.")
        return float(cost), gradient

    def advance(self) -> bool:
        """Do one iteration. False once the run has stopped, and then `stop` says why."""
        before = len(self.costs)
        with np.errstate(all="ignore"):  # a trial step may overflow; the search then backs off
            while not self.stop and len(self.costs) == before:
                search = self.search = next(self._moves)
                if search.end.step and math.isfinite(search.end.cost):
                    self.point = search.end
                    self.costs.append(self.point.cost)
                    self.counts.append(self.evaluations)
                self.stop = self.referee.after(search, self.costs)
        return not self.stop

    def result(self) -> Result:
        return Result(self.point.x, self.costs[:], self.evaluations, self.stop, self.counts[:])

    def finish(self, progress: bool = True) -> Result:
        """Advance to the end. A run that takes more than a few seconds shows a progress bar."""
        if self.stop is Stop.NOT_A_NUMBER:
            raise ValueError("The cost or its gradient is NaN or infinite at the start, x0.")
        if progress:
            run_with_bar(self.advance, self.costs, self.max_iter)
        while self.advance():
            pass
        return self.result()
