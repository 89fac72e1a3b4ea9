"""The playground's two pictures of the plane: the network's answer, and what each unit sees."""

import numpy as np

from ....activations import RELU, SIGMOID
from ....datasets import Dataset
from ....edge import Array
from ....fitting.model import Model
from ....network import propagate
from ....pictures.charts import class_dots
from ....pictures.drawing import Diagram
from ....pictures.networks import network_of_maps
from ....pictures.plots import Axis, Plot, dots, surface, xy
from ....pictures.theme import CLASSES, PAPER, Style
from .settings import expand

EDGE = 1.2  # the map runs this far either side of 0


def grid(side: int) -> Array:
    centres = ((np.arange(side) + 0.5) / side * 2 - 1) * EDGE
    return np.stack(np.meshgrid(centres, centres), axis=-1).reshape(-1, 2)


def decision_map(model: Model, training: Dataset, test: Dataset) -> Plot:
    outputs = model.outputs(expand(grid(60), model.feature_names)).reshape(60, 60)
    marks = [
        surface(np.nan_to_num(outputs)),
        *class_dots(training.X, training.y, ("0", "1"), 7),
    ]
    for k, style in enumerate(CLASSES):
        hollow: Style = style | {"markerfacecolor": PAPER, "markeredgecolor": style["color"]}
        marks.append(dots(*xy(test.X[test.y == k]), f"test {k}", markersize=5, **hollow))
    x1, x2 = (Axis(name, -EDGE, EDGE, ticks=(-1, 0, 1)) for name in ("x₁", "x₂"))
    return Plot("The points, over the network's decision surface.", 340, 312, x1, x2, marks)


def unit_maps(model: Model) -> Diagram:
    names, (width, height) = model.feature_names, (450, 256)
    side = min(56, height // max(model.sizes) - 6, width // (2 * len(model.sizes)))
    _, a = propagate(model.thetas, expand(grid(side), names), model.activation.g)
    maps = []
    for layer, values in enumerate(a):
        if layer == len(a) - 1 or (layer > 0 and model.activation is SIGMOID):
            values = 2 * values - 1
        elif layer > 0 and model.activation is RELU:  # no ceiling, so use each unit's own
            values = 2 * values / values.max(axis=0).clip(1e-9) - 1
        maps.append(np.nan_to_num(values).reshape(side, side, -1))
    return network_of_maps(model.thetas, maps, names, (width, height))
