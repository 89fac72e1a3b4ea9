"""Feel the ground round a point: how noisy is the cost, and does it agree with its gradient?"""

import math
from dataclasses import dataclass

import numpy as np

from ..line_search import Function, Point, facing, visit


@dataclass(frozen=True)
class Probe:
    noise: float  # a change in the cost smaller than this may be rounding
    disputed: bool  # the cost does not change as the gradient says
    rises: bool  # the cost went up on leaving the point


def probe(f: Function, point: Point) -> Probe:
    """A quick gradient check, along one random direction, with ever larger nudges.

    The first changes in the cost show how large its rounding is. Once they are far above that,
    each must lie between what the slopes at the two ends of its stretch promise.
    """
    direction = np.random.default_rng(0).standard_normal(len(point.x)).astype(point.x.dtype)
    eps, reach = float(np.finfo(point.x.dtype).eps), max(float(np.abs(point.x).max()), 1)
    here, step = facing(point, direction), eps * reach
    noise, changes, disputes = eps * (1 + 100 * abs(point.cost)), 0, 0
    while step < reach / 10 and disputes < 3:
        last, here = here, visit(f, point.x + step * direction, direction, step)
        rise, step = here.cost - last.cost, 3 * step
        low, high = sorted(slope * (here.step - last.step) for slope in (last.slope, here.slope))
        size = max(abs(rise), -low, high)
        if not math.isfinite(rise):
            break
        if changes < 3:
            noise, changes = max(noise, 100 * abs(rise)), changes + (rise != 0)
        elif size > noise:
            if low - size / 10 <= rise <= high + size / 10:
                break
            disputes += 1
    unmoved = not changes and here.cost == point.cost and size > 100 * noise
    return Probe(noise, disputes == 3 or unmoved, rises=here.cost > point.cost)
