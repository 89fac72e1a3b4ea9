"""How far to walk along a downhill direction: a search for the strong Wolfe conditions."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum

from .edge import Array

DECREASE = 0.01  # the cost must fall by this share of what the starting slope promises
GROWTH = 3  # a step grows at most this many times
MARGIN = 0.1  # a new step keeps this share of a bracket's width away from its ends
MAX_TRIALS = 20
PARABOLA = 1e-4  # ground that fits a parabola to within this share counts as one
LEVEL = 1e-6  # a slope this many times the starting one counts as the very bottom

# What a search makes of a point. FLAT is both lower and flatter, so it can be accepted.
Verdict = Enum("Verdict", "NOT_LOWER FALLING RISING FLAT")


@dataclass(slots=True)
class Point:
    """A place where f was evaluated, `step` along a direction whose slope there is `slope`."""

    x: Array
    cost: float
    gradient: Array
    step: float = 0.0
    slope: float = 0.0
    verdict: Verdict | None = None


@dataclass(frozen=True)
class Search:
    """One move: where it started, which way it went, what it tried and where it ended."""

    start: Point
    direction: Array
    trials: list[Point]
    end: Point
    success: bool


Function = Callable[[Array], tuple[float, Array]]


def facing(point: Point, direction: Array) -> Point:
    return Point(point.x, point.cost, point.gradient, 0.0, float(point.gradient @ direction))


def visit(f: Function, x: Array, direction: Array, step: float) -> Point:
    """Evaluate f at x. Anything not finite counts as an infinite cost."""
    cost, gradient = f(x)
    slope = float(gradient @ direction)
    return Point(x, cost if math.isfinite(cost + slope) else math.inf, gradient, step, slope)


def line_search(
    f: Function, point: Point, direction: Array, step: float, flatness: float = 0.5
) -> Search:
    """Find a step where the cost is clearly lower and the ground is clearly flatter."""
    start = best = facing(point, direction)
    wall: Point | None = None  # once known, the bottom lies between best and wall
    trials: list[Point] = []
    while len(trials) < MAX_TRIALS and start.slope < 0:
        trial, previous = visit(f, start.x + step * direction, direction, step), best
        trial.verdict = judge(start, best, trial, flatness)
        trials.append(trial)
        if trial.verdict is Verdict.FLAT:
            return Search(start, direction, trials, trial, success=True)
        if trial.verdict is Verdict.NOT_LOWER:
            wall = trial
        else:
            best = trial
            if trial.slope * (trial.step - previous.step) > 0:  # stepped over the bottom
                wall = previous
        step = further(previous, best) if wall is None else between(best, wall)
    return Search(start, direction, trials, best, success=False)


def judge(start: Point, best: Point, trial: Point, flatness: float) -> Verdict:
    """The strong Wolfe conditions: is the trial lower, and is it flatter?"""
    if trial.cost > start.cost + DECREASE * trial.step * start.slope or trial.cost >= best.cost:
        return Verdict.NOT_LOWER
    if abs(trial.slope) <= flatness * -start.slope:
        return Verdict.FLAT
    return Verdict.RISING if trial.slope > 0 else Verdict.FALLING


def to_the_bottom(f: Function, search: Search) -> Search:
    """If the ground along the line is an exact parabola, go on to its lowest point.

    Directions stay conjugate only if each search ends at the bottom. In a very narrow valley,
    stopping near it loses all that they have learned. On other ground it is not worth a try.
    """
    start, end = search.start, search.end
    parabola = math.isclose(
        end.cost - start.cost, end.step * (start.slope + end.slope) / 2, rel_tol=PARABOLA
    )
    if not (search.success and parabola and abs(end.slope) > LEVEL * -start.slope):
        return search
    step = end.step * start.slope / (start.slope - end.slope)  # where the slope reaches 0
    bottom = visit(f, start.x + step * search.direction, search.direction, step)
    bottom.verdict = judge(start, end, bottom, flatness=0.5)
    end = bottom if bottom.verdict is Verdict.FLAT else end
    return replace(search, trials=[*search.trials, bottom], end=end)


def further(previous: Point, best: Point) -> float:
    guess = cubic_minimum(previous, best)
    if not guess > best.step:
        return GROWTH * best.step
    return min(max(guess, (1 + MARGIN) * best.step), GROWTH * best.step)


def between(best: Point, wall: Point) -> float:
    low, high = sorted((best.step, wall.step))
    if wall.cost == math.inf:  # nothing to fit a curve to, so back well away
        return best.step + MARGIN * (wall.step - best.step)
    guess, margin = cubic_minimum(best, wall), MARGIN * (high - low)
    return (low + high) / 2 if math.isnan(guess) else min(max(guess, low + margin), high - margin)


def cubic_minimum(p: Point, q: Point) -> float:
    """The bottom of the cubic with the costs and slopes of p and q, or NaN if it has none."""
    # With u running from 0 at p to 1 at q, the cubic is p.cost + c1 u + c2 u² + c3 u³.
    width, rise = q.step - p.step, q.cost - p.cost
    c1 = p.slope * width
    c3 = c1 + q.slope * width - 2 * rise
    c2 = rise - c1 - c3
    square = c2 * c2 - 3 * c3 * c1
    if not square >= 0 or c2 + math.sqrt(square) == 0:
        return math.nan
    return p.step - width * c1 / (c2 + math.sqrt(square))
