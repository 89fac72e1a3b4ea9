"""Lesson 04: gradient descent on a contour map."""

from functools import partial

import numpy as np

from ...optimize import descent_moves
from ...pictures import text
from ...pictures.charts import curve
from ...pictures.plots import Axis, Plot
from ...pictures.theme import Series, factor, num
from ...stopping import Stop
from .. import controls
from ..layout import Layout
from ..player import Tape
from .shared.valleys import VALLEYS

STEPS = 20


class DescentLab(Tape):
    """Choose a rate, and see the path crawl, zigzag or fly off."""

    pace = 0.2

    def __init__(self) -> None:
        super().__init__("steps taken", last=STEPS, first=1)
        self.position.value = STEPS
        self.rate = controls.slider("rate", 0.005, 0.12, 0.005, 0.09, controls.HALF)
        self.valley = controls.choice("landscape", VALLEYS)

    def draw(self) -> Layout:
        valley, rate = VALLEYS[self.valley.value], controls.exact(self.rate)
        run, moves = valley.explore(partial(descent_moves, rate=rate), self.position.value)
        before, after = moves[-1].start, moves[-1].end
        axes = Axis("step", 0, STEPS + 1), Axis("cost J", 1e-4, 1e3, log=True)
        costs = curve(range(len(run.costs)), np.clip(run.costs, 1e-9, 1e9), Series.DESCENT)
        updates = [
            f"{name} ← {num(old, 3)} − {rate:g} × {factor(slope, 3)} ≈ {num(new, 3)}"
            for name, old, slope, new in zip(
                ("w₁", "w₂"), before.x, before.gradient, after.x, strict=True
            )
        ]
        change = text.say(
            "Step {step}: the cost goes from {before} to {after}.",
            step=len(moves),
            before=num(before.cost, 4),
            after=text.lit(num(after.cost, 4)),
        )
        warning = text.bad("It is above where it began.") if after.cost > run.costs[0] else ""
        if len(moves) < self.position.value and run.stop is Stop.DIVERGED:
            warning = text.bad("The next cost is too large for the computer, so it stops here.")
        working = text.lines(text.join(change, " ", warning), *updates)
        return [
            [self.rate, self.valley],
            [*self.buttons, self.position],
            [
                valley.map(moves, Series.DESCENT, []),
                Plot("The cost after each step.", 370, 330, *axes, [costs]),
            ],
            [working.sized(800, 84)],
        ]
