"""Pencil problems with friendly numbers.

The library works out each step from the rounded results before it, just as a pencil would.
"""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

import numpy as np
from numpy.typing import ArrayLike

from .. import datasets, network
from ..activations import sigmoid
from ..costs import output_delta
from ..edge import Array
from ..edge.guards import as_decimals
from ..optimize import descent_step
from ..perceptron import perceptron_output, perceptron_update, weighted_sum
from ..pictures.theme import factor, num, sub, sup

HALVES = [-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2]
REACH = 3.9  # the largest sum in the printed table of the sigmoid
EPOCHS, RATE = 3, 0.5


@dataclass(frozen=True)
class Line:
    """One step: what is asked for, the arithmetic, and its result."""

    name: str
    working: str
    answer: float


def rounded(value: ArrayLike, places: int) -> float:
    """Rounded as at school, where a final 5 goes away from zero."""
    return float(
        as_decimals(np.asarray(value).item()).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    )


def product(*numbers: float) -> str:
    return " × ".join(factor(number, None) for number in numbers)


def perceptron(rng: np.random.Generator) -> tuple[str, float, float, Array, list[list[float]]]:
    """A gate, threshold, rate and start, and the rows of three epochs, of which the last is clean.

    A row is x₁, x₂, y, the sum, the output, the error and the two new weights.
    """
    while True:
        gate, threshold = str(rng.choice(["AND", "OR"])), float(rng.choice([0.5, 1, 1.5, 2]))
        rate, start = float(rng.choice([0.1, 0.2, 0.3, 0.5])), rng.integers(-3, 21, 2) / 10
        data, weights, rows = datasets.gate(gate), start, []
        for x, y in list(zip(data.X, data.y, strict=True)) * EPOCHS:
            total, output = weighted_sum(x, weights), perceptron_output(x, weights, threshold)
            weights = perceptron_update(weights, x, int(y), output, rate)
            rows.append([*x, y, total, output, y - output, *weights])
        mistakes = np.abs(np.array(rows)[:, 5]).reshape(EPOCHS, -1).sum(axis=1)
        if mistakes[-2] and not mistakes[-1] and mistakes.sum() >= 3:
            return gate, threshold, rate, start, rows


def forward_pass(thetas: list[Array], x: Array) -> list[Line]:
    """z and a for each unit in turn, with sums to one decimal place and activations to two."""
    lines, a = [], x
    for layer, theta in enumerate(thetas, start=2):
        sums = [rounded(z, 1) for z in network.layer_sums(theta, a[None])[0].round(9)]
        outputs = [rounded(sigmoid(z), 2) for z in sums]
        for i, (row, z, output) in enumerate(zip(theta, sums, outputs, strict=True), start=1):
            terms = [num(row[0], None), *map(product, row[1:], a)]
            name = "h" if theta is thetas[-1] else f"a{sub(i)}{sup(layer)}"
            lines.append(Line(f"z{sub(i)}{sup(layer)}", " + ".join(terms), z))
            lines.append(Line(name, f"g({num(z, None)})", output))
        a = np.array(outputs)
    return lines


def small_network(rng: np.random.Generator) -> tuple[list[Array], Array]:
    """A 2-2-1 network and two examples that it answers differently, with no unit saturated."""
    while True:
        thetas = [rng.choice(HALVES, (2, 3)), rng.choice(HALVES, (1, 3))]
        X = rng.choice([-2.0, -1.0, 1.0, 2.0], (2, 2))
        z, _ = network.propagate(thetas, X)
        first, second = z[2][:, 0]
        mild = np.abs(z[1]).max() <= 2.5 and 0.2 < np.abs(z[2]).min() < np.abs(z[2]).max() < 2
        telling = X[0, 0] != X[0, 1] and 1 not in X[0]  # or leaving out an input would not show
        if mild and telling and first * second < 0 and z[1].all():
            return thetas, X


def descent(rng: np.random.Generator) -> tuple[Array, list[tuple[float, int]], list[Line]]:
    """One neuron, an example of each class, and every line of one step downhill."""
    theta = rng.choice([-1, -0.5, 0.5, 1], 2)
    x, y = rng.choice([-2.0, -1.0, 2.0], 2, replace=False), [1, 0]
    lines, deltas = [], []
    for k in range(2):
        z, h = forward_pass([theta[None]], x[[k]])
        deltas.append(rounded(output_delta(np.array(h.answer), np.array(y[k])).round(9), 2))
        lines += [
            Line(f"z{sub(k + 1)}", z.working, z.answer),
            Line(f"h{sub(k + 1)}", h.working, h.answer),
            Line(f"δ{sub(k + 1)}", f"{num(h.answer, None)} − {y[k]}", deltas[-1]),
        ]
    (slopes,) = network.layer_gradient(theta[None], np.array(deltas)[:, None], x[:, None]).round(9)
    for name, inputs, slope in zip("bw", (np.ones(2), x), slopes, strict=True):
        working = f"({' + '.join(map(product, deltas, inputs))}) / 2"
        lines.append(Line(f"∂J/∂{name}", working, rounded(slope, 3)))
    for name, old, line in zip("bw", theta, lines[-2:], strict=True):
        new = rounded(descent_step(old, np.array(line.answer), RATE).round(9), 3)
        lines.append(Line(f"new {name}", f"{num(old, None)} − {product(RATE, line.answer)}", new))
    return theta, list(zip(x.tolist(), y, strict=True)), lines


def backward_pass(thetas: list[Array], x: Array, hidden: Array, h: float, y: int) -> list[Line]:
    """Each δ, each slope and one step downhill, to three decimal places."""
    last = rounded(output_delta(np.array(h), np.array(y)), 3)
    lines = [Line("δ₁⁽³⁾", f"{num(h, None)} − {y}", last)]
    unused_z = np.zeros((1, 2))  # the sigmoid's slope comes from a
    exact = network.hidden_delta(thetas[1], np.array([[last]]), unused_z, hidden[None])[0]
    deltas = [rounded(delta, 3) for delta in exact.round(12)]
    for i, (weight, a, delta) in enumerate(zip(thetas[1][0, 1:], hidden, deltas, strict=True)):
        working = f"{product(last, weight, a)} × (1 − {num(a, None)})"
        lines.append(Line(f"δ{sub(i + 1)}⁽²⁾", working, delta))
    for layer, delta_row, feed in ((2, [last], hidden), (1, deltas, x)):
        gradient = network.layer_gradient(thetas[layer - 1], np.array([delta_row]), feed[None])
        for (i, j), slope in np.ndenumerate(gradient):
            working = product(delta_row[i], np.append(1, feed)[j])
            lines.append(Line(f"∂J/∂Θ{sup(layer)}{sub(i + 1, j)}", working, rounded(slope, 3)))
    weight, slope = thetas[1][0, 1], next(s.answer for s in lines if s.name == "∂J/∂Θ⁽²⁾₁₁")
    new = rounded(descent_step(weight, np.array(slope), RATE), 3)
    return [*lines, Line("new Θ⁽²⁾₁₁", f"{num(weight, None)} − {product(RATE, slope)}", new)]
