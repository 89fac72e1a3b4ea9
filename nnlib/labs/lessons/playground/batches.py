"""Gradient descent in batches, as a method that a Run can follow."""

from collections.abc import Iterator

import numpy as np

from ....fitting.problem import Problem
from ....line_search import Function, Point, Search, facing, visit
from ....optimize import descent_step


def epochs(
    f: Function, point: Point, problem: Problem, rate: float, batch: int, rng: np.random.Generator
) -> Iterator[Search]:
    """One move is a whole pass through the shuffled points."""
    while True:
        x, order = point.x, rng.permutation(len(problem.X))
        for first in range(0, len(order), batch):
            _, gradient = problem.objective(order[first : first + batch])(x)
            x = descent_step(x, gradient, rate)
        start = facing(point, x - point.x)
        point = visit(f, x, x - start.x, 1)
        yield Search(start, x - start.x, [point], point, success=True)
