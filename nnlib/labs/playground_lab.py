"""Lesson 07: build a network, and watch it learn to part two kinds of point."""

from dataclasses import replace
from typing import Any

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from .. import datasets
from ..activations import ACTIVATIONS, RELU, SIGMOID
from ..edge import Array
from ..fitting.model import Model
from ..network import propagate
from ..pictures import text
from ..pictures.charts import class_dots, error_curves, round_up
from ..pictures.networks import network_of_maps
from ..pictures.plots import Axis, Plot, dots, surface, xy
from ..pictures.theme import CLASSES, PAPER, Style, num
from . import controls
from .controls import QUARTER, choice
from .cost_lab import COSTS
from .plane import FEATURES, MAX_STEPS, Experiment, Recipe, expand
from .player import Player
from .session import verdict
from .slots import Layout

EDGE, POINTS, MAX_ADDED = 1.2, 400, 200
PLAIN: dict[str, Any] = {
    "data": "circles", "noise": 0.05, "test": 0.3, "seed": 0, "activation": "tanh",
    "optimiser": "gradient descent", "cost": "cross-entropy", "rate": 0.1, "batch": 30, "lam": 0,
    "layers": [4, 2], "features": ["x₁", "x₂"],
}  # fmt: skip
PRESETS: dict[str, dict[str, Any]] = {
    "first steps": {},
    "one neuron": {"data": "XOR", "layers": []},
    "spiral": {"data": "spirals", "noise": 0.01, "optimiser": "L-BFGS", "lam": 0.03,
               "layers": [8, 8, 8], "seed": 3},
    "deep sigmoid": {"activation": "sigmoid", "layers": [4] * 6},
    "too clever": {"noise": 0.2, "test": 0.7, "optimiser": "L-BFGS", "layers": [8, 8]},
}  # fmt: skip


def grid(side: int) -> Array:
    centres = ((np.arange(side) + 0.5) / side * 2 - 1) * EDGE
    return np.stack(np.meshgrid(centres, centres), axis=-1).reshape(-1, 2)


class PlaygroundLab(Player):
    """Choose data, a network and an optimiser, and press Play. `.model` is the result."""

    pace, stride = 0.07, 12

    def __init__(self, preset: str = "first steps") -> None:
        super().__init__()
        self.preset = choice("preset", PRESETS, preset, QUARTER)
        self.data = choice("data", datasets.TOYS, width=QUARTER)
        self.noise = controls.slider("noise", 0, 0.5, 0.01, 0, QUARTER)
        self.test = controls.slider("test", 0.1, 0.9, 0.1, 0.3, QUARTER)
        self.activation = choice("activation", ["sigmoid", "tanh", "ReLU"], width=170)
        self.optimiser = choice("optimiser", ["gradient descent", "fmincg", "L-BFGS"], width=248)
        self.rate = controls.ladder("rate", (0.001, 0.01, 0.03, 0.1, 0.3, 1, 3, 10), 0.1, QUARTER)
        self.batch = choice(
            "batch", [(n, n) for n in (1, 10, 30, 100)] + [("all", 10**6)], width=170
        )
        self.cost = choice("cost", COSTS, width=QUARTER)
        self.lam = controls.ladder("λ", (0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3), 0, QUARTER)
        self.seed = controls.slider("seed", 0, 19, 1, 0, QUARTER)
        self.brush = choice("click adds", [("● class 0", 0), ("▲ class 1", 1)], width=QUARTER)
        sizes = [(str(n or "–"), n) for n in range(9)]
        self.layers = [
            choice("" if k else "layers", sizes, width=46 if k else 100) for k in range(6)
        ]
        self.inputs = [
            widgets.ToggleButton(description=n, layout={"width": "59px"}) for n in FEATURES
        ]
        self.rewind = controls.slider("rewind", 0, 0, 1, 0, 420)
        self.erase = controls.button("Erase points", 104)
        self.added: list[tuple[float, float, int]] = []
        self.when(self.load, self.preset)
        self.when(self.new_data, self.data)
        self.when(self.restart, self.noise, self.test, self.seed, self.activation, self.lam)
        self.when(self.restart, *self.layers, *self.inputs)
        self.when(self.resume, self.optimiser, self.rate, self.batch, self.cost)
        self.when(self.pause, self.rewind)
        self.when(lambda: self.set_points([]), self.erase)
        self.load()

    def build(self) -> None:
        super().build()
        self.on_mouse(self.slots[2], ["click"], self.click)

    @property
    def model(self) -> Model:
        """The network on screen. Its inputs are `features(points)`."""
        return self.experiment.model(self.experiment.history[self.rewind.value].x)

    def features(self, points: ArrayLike) -> Array:
        """The chosen input features of (m, 2) points."""
        return expand(points, self.experiment.features)

    def load(self) -> None:
        settings = PLAIN | PRESETS[self.preset.value]
        sizes, names = settings.pop("layers") + [0] * 6, settings.pop("features")
        for menu, size in zip(self.layers, sizes, strict=False):
            menu.value = size
        for switch in self.inputs:
            switch.value = switch.description in names
        for name, value in settings.items():
            getattr(self, name).value = value
        self.pause()
        self.new_data()

    def new_data(self) -> None:
        self.added = []
        self.restart()

    def restart(self) -> None:
        if not any(switch.value for switch in self.inputs):  # a network needs an input
            self.inputs[0].value = True
        self.experiment = Experiment(
            [switch.description for switch in self.inputs if switch.value],
            [menu.value for menu in self.layers if menu.value],
            ACTIVATIONS[self.activation.value],
            self.seed.value,
        )
        self.rewind.value = 0
        self.resume()

    def resume(self) -> None:
        toy = datasets.toy(self.data.value, POINTS, self.noise.value, self.seed.value)
        toy = replace(toy, X=toy.X.clip(0.03 - EDGE, EDGE - 0.03))  # every point stays on the map
        training, test = toy.split(self.test.value, self.seed.value)
        added = np.reshape(self.added, (-1, 3))
        X, y = np.vstack([training.X, added[:, :2]]), np.append(training.y, added[:, 2]).astype(int)
        recipe = Recipe(
            self.optimiser.value,
            COSTS[self.cost.value],
            self.lam.value,
            self.rate.value,
            self.batch.value,
        )
        self.experiment.resume(self.rewind.value, datasets.Dataset(X, y, []), test, recipe)
        self.rewind.max = self.rewind.value
        self.rate.disabled = self.batch.disabled = self.optimiser.value != "gradient descent"

    def click(self, _: object, left: float, top: float) -> None:
        if place := self.map.locate(left, top):
            if len(self.added) == MAX_ADDED:
                raise ValueError(f"The limit is {MAX_ADDED} points of your own. Erase them first.")
            self.set_points([*self.added, (*place, self.brush.value)])

    def set_points(self, points: list[tuple[float, float, int]]) -> None:
        self.added = points
        self.resume()

    def advance(self) -> None:
        if self.rewind.value < len(self.experiment.history) - 1:
            self.resume()
        self.experiment.advance()
        self.rewind.max = len(self.experiment.history) - 1
        self.rewind.value = self.rewind.max

    @property
    def finished(self) -> bool:
        return bool(self.experiment.run.stop) and self.rewind.value == self.rewind.max

    def draw(self) -> Layout:
        experiment, model, step = self.experiment, self.model, self.rewind.value
        with np.errstate(all="ignore"):  # a diverging run may overflow
            self.map, diagram = self.decision_map(model), self.unit_maps(model)
            right = [
                model.score(experiment.X, experiment.training.y),
                model.score(experiment.test_X, experiment.test.y),
            ]
        past = experiment.history[: step + 1]
        curves = {
            "training": [m.training_error for m in past],
            "test": [m.test_error for m in past],
        }
        until = next(n for n in (100, 500, MAX_STEPS) if n >= self.rewind.max)
        top = round_up(np.nan_to_num(list(curves.values())).max(), 0.2)
        news = text.lines(
            text.join(
                f"Step {step}. Right: training {right[0]:.0%}, ", text.lit(f"test {right[1]:.0%}")
            ),
            f"Error: training {num(curves['training'][-1], 3)}, test {num(curves['test'][-1], 3)}",
            verdict(experiment.run.stop) if self.finished else "",
            size=13,
        )
        return [
            [self.preset, self.data, self.noise, self.test],
            [self.activation, self.optimiser, self.rate, self.batch],
            [self.cost, self.lam, self.seed, self.brush],
            [*self.layers, *self.inputs],
            [*self.buttons, self.rewind, self.erase],
            [
                [diagram, error_curves(curves, "error", top, until * 1.02, (450, 140), "step")],
                [self.map, news.sized(350, 84)],
            ],
        ]

    def decision_map(self, model: Model) -> Plot:
        training, test = self.experiment.training, self.experiment.test
        outputs = model.outputs(self.features(grid(60))).reshape(60, 60)
        marks = [
            surface(np.nan_to_num(outputs)),
            *class_dots(training.X, training.y, ("0", "1"), 7),
        ]
        for k, style in enumerate(CLASSES):
            hollow: Style = style | {"markerfacecolor": PAPER, "markeredgecolor": style["color"]}
            marks.append(dots(*xy(test.X[test.y == k]), f"test {k}", markersize=5, **hollow))
        x1, x2 = (Axis(name, -EDGE, EDGE, ticks=(-1, 0, 1)) for name in ("x₁", "x₂"))
        return Plot("The points, over the network's decision surface.", 340, 312, x1, x2, marks)

    def unit_maps(self, model: Model) -> Any:
        names, (width, height) = self.experiment.features, (450, 256)
        side = min(56, height // max(model.sizes) - 6, width // (2 * len(model.sizes)))
        _, a = propagate(model.thetas, self.features(grid(side)), model.activation.g)
        maps = []
        for layer, values in enumerate(a, start=1):
            if layer == len(a) or (layer > 1 and model.activation is SIGMOID):
                values = 2 * values - 1
            elif layer > 1 and model.activation is RELU:  # no ceiling, so use each unit's own
                values = 2 * values / values.max(axis=0).clip(1e-9) - 1
            maps.append(np.nan_to_num(values).reshape(side, side, -1))
        return network_of_maps(model.thetas, maps, names, (width, height))
