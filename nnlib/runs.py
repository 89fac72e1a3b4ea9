"""The one loop behind every optimiser: count, record, and say why it stopped."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import inputs
from .gradient_check import probe
from .inputs import Array
from .line_search import Function, Point, Search, Verdict
from .stops import REASONS, Stop

RISES = 10  # a cost that rises this many times in a row is running away
GROWN = 0.1  # so is one that ends this share above where it began
PROGRESS_AFTER = 3.0  # seconds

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
            f"Cost {self.costs[0]:.4g} → {self.costs[-1]:.4g} in {len(self.costs) - 1} "
            f"iterations and {self.evaluations} evaluations; {self.reason}."
        )


class Run:
    """An optimiser at work. `advance()` does one iteration, and `search` shows what it tried."""

    def __init__(self, method: Method, f: Function, x0: ArrayLike, max_iter: int = 100) -> None:
        x = inputs.finite(x0, "x0").copy()
        if x.ndim != 1 or not len(x):
            raise ValueError(f"x0 must be a flat vector, but has shape {x.shape}. See unroll.")
        self.max_iter = inputs.whole(max_iter, "max_iter", 0)
        self._f, self.evaluations, self._failures = f, 0, 0
        self.search: Search | None = None
        with np.errstate(all="ignore"):
            self.start = self.point = Point(x, *self._evaluate(x))
            self.costs, self.counts = [self.point.cost], [1]
            self.baseline = self.point.cost  # to diverge is to end well above this
            self.stop = self._why_not_start()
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
                self._failures = 0 if search.success else self._failures + 1
                if search.end.step and math.isfinite(search.end.cost):
                    self.point = search.end
                    self.costs.append(self.point.cost)
                    self.counts.append(self.evaluations)
                self.stop = self._why_stop(search)
        return not self.stop

    def _why_not_start(self) -> Stop | None:
        if not (math.isfinite(self.start.cost) and np.isfinite(self.start.gradient).all()):
            return Stop.NOT_A_NUMBER
        if self.start.gradient.any():
            return None if self.max_iter else Stop.MAX_ITER
        ground = probe(self._evaluate, self.start)
        if ground.disputed:
            return Stop.WRONG_GRADIENT
        return Stop.CONVERGED if ground.rises and self.start.x.any() else Stop.STALLED

    def _why_stop(self, search: Search) -> Stop | None:
        # If gradient descent's first step goes up, it may have been too long, or the wrong way.
        went_up = search.start.x is self.start.x and search.end.cost > self.start.cost
        if went_up and probe(self._evaluate, self.start).disputed:
            return Stop.WRONG_GRADIENT
        if search.end.cost == math.inf:
            return Stop.DIVERGED
        if self._failures == 2 or not self.point.gradient.any():
            return self._if_sound(self._why_stuck(search))
        return self._if_sound(Stop.MAX_ITER) if len(self.costs) > self.max_iter else None

    def _why_stuck(self, search: Search) -> Stop:
        if search.success or not all(t.cost == math.inf or t.slope < 0 for t in search.trials):
            return Stop.CONVERGED
        if any(trial.cost == math.inf for trial in search.trials):
            plunging = abs(self.point.gradient).max() > 1000 * abs(self.start.gradient).max()
            return Stop.NO_BOTTOM if plunging else Stop.AT_EDGE
        endless = all(trial.verdict is Verdict.FALLING for trial in search.trials)
        steep = search.start.cost - search.end.cost > np.finfo(self.point.x.dtype).eps ** 0.5
        return Stop.NO_BOTTOM if endless and steep else Stop.CONVERGED

    def _if_sound(self, stop: Stop) -> Stop:
        """This reason, unless the gradient is wrong or the cost has really grown."""
        recent, cost = self.costs[-RISES - 1 :], self.point.cost
        rise = cost - self.baseline if cost - self.baseline > GROWN * abs(self.baseline) else 0
        if len(recent) > RISES and (np.diff(recent) > 0).all():
            rise = max(rise, cost - recent[0])
        if stop is Stop.MAX_ITER and not rise:
            return stop
        ground = probe(self._evaluate, self.start if rise else self.point)
        if ground.disputed:
            return Stop.WRONG_GRADIENT
        return Stop.DIVERGED if rise > ground.noise else stop

    def result(self) -> Result:
        return Result(self.point.x, self.costs[:], self.evaluations, self.stop, self.counts[:])

    def finish(self, progress: bool = True) -> Result:
        """Advance to the end. A run that takes more than a few seconds shows a progress bar."""
        if self.stop is Stop.NOT_A_NUMBER:
            raise ValueError("The cost or its gradient is NaN or infinite at the start, x0.")
        quiet_until = time.monotonic() + (PROGRESS_AFTER if progress else math.inf)
        while time.monotonic() < quiet_until and self.advance():
            pass
        if not self.stop:
            from tqdm import tqdm

            with tqdm(desc="Training", total=self.max_iter, initial=len(self.costs) - 1) as bar:
                while not self.stop:
                    self.advance()
                    bar.set_postfix(cost=self.costs[-1], refresh=False)
                    bar.update(len(self.costs) - 1 - bar.n)
        return self.result()
