"""Gradient descent, fmincg and L-BFGS. They know nothing about networks.

Each method is a generator of moves. `Run` takes one move at a time and decides when to stop,
for the live labs and the plain calls alike. fmincg follows the method of Carl Edward
Rasmussen's function of that name, and is written from the mathematics.
"""

from collections import deque
from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from .edge import Array, validation
from .line_search import Function, Point, Search, facing, line_search, to_the_bottom, visit
from .runs import Result, Run


def descent_step(x: Array, gradient: Array, rate: float) -> Array:
    """Move every entry of x against its slope."""
    return x - rate * gradient


def descent_moves(f: Function, point: Point, rate: float = 0.1) -> Iterator[Search]:
    """Always straight downhill, always by the same multiple of the gradient."""
    while True:
        direction = -point.gradient
        start = facing(point, direction)
        point = visit(f, descent_step(point.x, point.gradient, rate), direction, rate)
        yield Search(start, direction, [point], point, success=True)


def polak_ribiere(gradient: Array, old_gradient: Array) -> float:
    """beta, the share of the old direction to keep."""
    change = gradient - old_gradient
    return (gradient @ change) / (old_gradient @ old_gradient)


def conjugate_direction(gradient: Array, old_gradient: Array, old_direction: Array) -> Array:
    """Downhill, plus a share beta of the old direction."""
    beta = polak_ribiere(gradient, old_gradient)
    return -gradient + beta * old_direction


def fmincg_moves(f: Function, point: Point) -> Iterator[Search]:
    """Search along a direction, bend the direction, and repeat."""
    direction, step = -point.gradient, first_step(point)
    while True:
        search = to_the_bottom(f, line_search(f, point, direction, step))
        yield search
        old, point = search.start, search.end
        if not search.success:  # start afresh, straight downhill
            direction, step = -point.gradient, first_step(point)
            continue
        gradient = point.gradient
        direction = conjugate_direction(gradient, old.gradient, direction)
        if not gradient @ direction < 0:  # the bend points uphill
            direction = -gradient
        # First try the step that promises as large a fall as the last.
        growth = float(old.slope / (gradient @ direction))
        step = point.step * min(growth, 100)


def lbfgs_moves(f: Function, point: Point, memory: int = 10) -> Iterator[Search]:
    """Learn the valley's shape from how the gradient changed over the last few moves."""
    history: deque[tuple[Array, Array, float]] = deque(maxlen=memory)
    while True:
        direction = lbfgs_direction(point.gradient, history)
        step = 1.0 if history else first_step(point)
        search = line_search(f, point, direction, step, flatness=0.9)
        yield search
        move, change = search.end.x - point.x, search.end.gradient - point.gradient
        point, curvature = search.end, float(move @ change)
        if search.success and curvature > 0:
            history.append((move, change, curvature))
        else:
            history.clear()


def lbfgs_direction(gradient: Array, history: deque[tuple[Array, Array, float]]) -> Array:
    """Nocedal's two loops: minus the gradient, times an estimate of the inverse curvature."""
    direction, shares = -gradient, []
    for move, change, curvature in reversed(history):
        shares.append(move @ direction / curvature)
        direction -= shares[-1] * change
    if history:
        _, change, curvature = history[-1]
        direction *= curvature / (change @ change)
    for move, change, curvature in history:
        direction += (shares.pop() - change @ direction / curvature) * move
    return direction


def first_step(point: Point) -> float:
    """A cautious step downhill, though never so short that rounding would swallow it."""
    steepness = np.linalg.norm(point.gradient.astype(float))
    return float(max(1 / (1 + steepness**2), 1e-4 * max(1, np.abs(point.x).max()) / steepness))


def gradient_descent(
    f: Function, x0: ArrayLike, max_iter: int = 100, rate: float = 0.1, progress: bool = True
) -> Result:
    """Minimise f(x) -> (cost, gradient) from x0, in steps of `rate` times the gradient."""
    moves = partial(descent_moves, rate=validation.positive(rate, "rate"))
    return Run(moves, f, x0, max_iter).finish(progress)


def fmincg(f: Function, x0: ArrayLike, max_iter: int = 100, progress: bool = True) -> Result:
    """Minimise f(x) -> (cost, gradient) from x0 by conjugate gradients. There is no rate."""
    return Run(fmincg_moves, f, x0, max_iter).finish(progress)


def lbfgs(f: Function, x0: ArrayLike, max_iter: int = 100, progress: bool = True) -> Result:
    """Minimise f(x) -> (cost, gradient) from x0 by limited-memory BFGS. There is no rate."""
    return Run(lbfgs_moves, f, x0, max_iter).finish(progress)
