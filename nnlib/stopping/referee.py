"""Watch a run's moves, and name a reason to stop only when the evidence shows it."""

import math

import numpy as np

from ..line_search import Function, Point, Search, Verdict
from .probe import probe
from .reasons import Stop

RISES = 10  # a cost that rises this many times in a row is running away
GROWN = 0.1  # so is one that ends this share above where it began


class Referee:
    def __init__(self, f: Function, start: Point, max_iter: int) -> None:
        self.f, self.start, self.max_iter, self.failures = f, start, max_iter, 0
        self.baseline = start.cost  # to diverge is to end well above this

    def at_start(self) -> Stop | None:
        if not (math.isfinite(self.start.cost) and np.isfinite(self.start.gradient).all()):
            return Stop.NOT_A_NUMBER
        if self.start.gradient.any():
            return None if self.max_iter else Stop.MAX_ITER
        ground = probe(self.f, self.start)
        if ground.disputed:
            return Stop.WRONG_GRADIENT
        return Stop.CONVERGED if ground.rises and self.start.x.any() else Stop.STALLED

    def after(self, search: Search, costs: list[float]) -> Stop | None:
        """The reason to stop after this move, if there is one. `costs` is the whole record."""
        self.failures = 0 if search.success else self.failures + 1
        # Descent's first step went up, though both its ends say downhill. Was it the wrong way?
        went_up = search.start.x is self.start.x and search.end.cost > self.start.cost
        if went_up and search.end.slope < 0 and probe(self.f, self.start).disputed:
            return Stop.WRONG_GRADIENT
        if search.end.cost == math.inf:
            return Stop.DIVERGED
        if self.failures == 2 or not search.end.gradient.any():
            return self._if_sound(self._why_stuck(search), search.end, costs)
        if len(costs) > self.max_iter:
            return self._if_sound(Stop.MAX_ITER, search.end, costs)
        return None

    def _why_stuck(self, search: Search) -> Stop:
        trials, end = search.trials, search.end
        if search.success or not all(t.cost == math.inf or t.slope < 0 for t in trials):
            return Stop.CONVERGED
        if any(trial.cost == math.inf for trial in trials):
            plunging = abs(end.gradient).max() > 1000 * abs(self.start.gradient).max()
            return Stop.NO_BOTTOM if plunging else Stop.AT_EDGE
        endless = all(trial.verdict is Verdict.FALLING for trial in trials)
        steep = search.start.cost - end.cost > np.finfo(end.x.dtype).eps ** 0.5
        return Stop.NO_BOTTOM if endless and steep else Stop.CONVERGED

    def _if_sound(self, stop: Stop, end: Point, costs: list[float]) -> Stop:
        """This reason, unless the gradient is wrong or the cost has really grown."""
        recent, gain = costs[-RISES - 1 :], end.cost - self.baseline
        rise = gain if gain > GROWN * abs(self.baseline) else 0
        if len(recent) > RISES and (np.diff(recent) > 0).all():
            rise = max(rise, end.cost - recent[0])
        if stop is Stop.MAX_ITER and not rise:
            return stop
        ground = probe(self.f, self.start if rise else end)
        if ground.disputed:
            return Stop.WRONG_GRADIENT
        return Stop.DIVERGED if rise > ground.noise else stop
