"""Lesson 05: train the 3-3-1 tumour network live."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ..activations import IDENTITY, SIGMOID
from ..edge import Array
from ..fitting.checked import cost_and_gradient as backpropagation
from ..optimize import descent_moves, fmincg_moves, lbfgs_moves
from ..pictures import text
from ..pictures.charts import cost_curves, round_up
from ..pictures.networks import network
from ..runs import Method
from . import controls, specimen
from .session import Session, Trainer, tally
from .slots import Layout
from .yours import LearnerCode

ITERATIONS = 100
METHODS: dict[str, Method] = {
    "fmincg": fmincg_moves,
    "L-BFGS": lbfgs_moves,
    "gradient descent": partial(descent_moves, rate=1.0),
}


def sign_flipped(*arguments: Any) -> tuple[float, list[Array]]:
    J, gradients = backpropagation(*arguments)
    return J, [-gradient for gradient in gradients]


GRADIENTS: dict[str, Callable[..., Any] | None] = {
    "correct": None,
    "sign flipped": sign_flipped,
    "g′ left out": partial(backpropagation, activation=replace(SIGMOID, slope=IDENTITY.slope)),
}


class TrainingLab(Trainer):
    """Press Play to train. Pass your own `cost_and_gradient` to train with it instead."""

    pace = 0.07

    def __init__(self, cost_and_gradient: Callable[..., Any] | None = None) -> None:
        super().__init__()
        self.data, self.held = specimen.tumours()[0].split()
        self.code = LearnerCode("cost_and_gradient", cost_and_gradient)
        self.gradients = ({"yours": self.code.function} if self.code.function else {}) | GRADIENTS
        self.optimiser = controls.choice("optimiser", METHODS)
        self.lam = controls.ladder("λ", (0, 0.01, 0.1, 1, 10, 100), 0.1)
        self.seed = controls.slider("seed", 0, 9, 1, 0)
        self.gradient = controls.choice("gradient", self.gradients)
        self.scale = controls.tick("scale the inputs", True, 250)
        self.when(self.restart, self.optimiser, self.lam, self.seed, self.gradient, self.scale)
        self.restart()

    def restart(self) -> None:
        begin = partial(
            Session,
            self.data,
            METHODS[self.optimiser.value],
            ITERATIONS,
            hidden=(3,),
            lam=self.lam.value,
            seed=self.seed.value,
        )
        gradient = self.gradients[self.gradient.value]
        begin_with = partial(begin, standardize=self.scale.value)
        self.session, self.whose = self.code.run(
            gradient, lambda function: begin_with(cost_and_gradient=function)
        )
        # Anything out of the ordinary is drawn beside the ordinary run.
        unusual = gradient or not self.scale.value
        self.reference = begin().run.finish(progress=False).costs if unusual else []

    def draw(self) -> Layout:
        model, costs = self.model, self.session.run.costs
        curves = {"training": costs}
        if self.reference:
            curves = {
                "correct": self.reference,
                self.gradient.value if self.scale.value else "unscaled": costs,
            }
        limits = 0.05, round_up(np.nan_to_num(costs[0], posinf=1), 1)
        chart = cost_curves(curves, None, ITERATIONS + 1, limits, (370, 300))
        news = text.lines(
            self.session.progress(),
            text.join(
                f"Right on the training tumours: {tally(model, self.data)}. Held out: ",
                text.lit(tally(model, self.held)),
            ),
            self.session.status(),
            self.whose,
        )
        return [
            [self.optimiser, self.lam, self.seed],
            [*self.buttons, self.gradient, self.scale],
            [network(model.thetas, names=self.data.feature_names, size=(425, 300)), chart],
            [news.sized(800, 128)],
        ]
