"""A problem as two printable pages: one with blanks, and one with the working."""

from collections.abc import Callable, Sequence

import numpy as np

from .. import datasets
from ..activations import sigmoid
from ..edge import Array, validation
from ..pictures import charts, text
from ..pictures.networks import matrix, network
from ..pictures.panels import Picture, data_uri
from ..pictures.theme import num
from . import problems
from .problems import Line

PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{title}</title>
<style>
@page {{ margin: 14mm; }}
body {{ font: 13px/1.4 "DejaVu Sans", Verdana, sans-serif; max-width: 680px; margin: auto; }}
h1 {{ font-size: 19px; margin: 0 0 6px; }} p {{ margin: 7px 0; }}
.row {{ display: flex; gap: 22px; align-items: center; }}
.grid table {{ width: 100%; }}
.grid td, .grid th {{ border: 1px solid #888; height: 23px; text-align: center !important; }}
.steps td {{ text-align: left !important; }} .steps td:nth-child(2) {{ width: 62%; }}
</style>
<h1>{title}</h1>
{body}
</html>
"""
ROUNDING = "Round a final 5 away from zero, and carry the rounded number on."


def pages(topic: str, seed: int) -> tuple[str, str]:
    """The worksheet and its key, as HTML."""
    title, build = TOPICS[topic]
    seed = validation.whole(seed, "The seed", 0)
    name = paragraph("Name: " + "_" * 45)
    sheet, key = (build(np.random.default_rng(seed), solved) for solved in (False, True))
    return (
        PAGE.format(title=f"{title} · sheet {seed}", body=name + sheet),
        PAGE.format(title=f"{title} · key to sheet {seed}", body=key),
    )


def paragraph(words: str) -> str:
    return f"<p>{words}</p>"


def block(kind: str, *parts: object) -> str:
    return f'<div class="{kind}">{"".join(map(str, parts))}</div>'


def image(picture: Picture) -> str:
    return f'<img alt="{picture.alt}" width="{picture.width}" src="{data_uri(picture.image())}">'


def steps(lines: Sequence[Line], solved: bool) -> str:
    rows = [
        [line.name, *((line.working, text.bold(num(line.answer, None))) if solved else ("", ""))]
        for line in lines
    ]
    return block("grid steps", text.table(["find", "working", "answer"], rows, size=13).body)


def given(thetas: list[Array], values: dict[tuple[int, int], float]) -> str:
    diagram = network(thetas, values, weights=False, size=(290, 200))
    return block("row", diagram.svg, *(matrix(thetas, layer, size=13).body for layer in (1, 2)))


def perceptron(rng: np.random.Generator, solved: bool) -> str:
    gate, threshold, rate, start, rows = problems.perceptron(rng)
    header = ["epoch", "x₁", "x₂", "y", "sum", "output", "error", "new w₁", "new w₂"]
    cells = [
        [k // 4 + 1, *(num(v, None) if solved or j < 3 else "" for j, v in enumerate(row))]
        for k, row in enumerate(rows)
    ]
    data, size = datasets.gate(gate), (300, 270)
    chart = charts.gate_chart(
        data.X, data.y, rows[-1][-2:] if solved else None, -threshold, size=size
    )
    updates, old = [], start
    for k, (x1, x2, _, _, _, error, *new) in enumerate(rows):
        for j, x in enumerate((x1, x2)):
            if solved and error and x:
                updates.append(
                    f"Epoch {k // 4 + 1}, row ({x1}, {x2}): w{'₁₂'[j]} ← {num(old[j], None)} + "
                    f"{problems.product(rate, x, error)} = {num(new[j], None)}"
                )
        old = np.array(new)
    return (
        paragraph(
            f"Teach a perceptron <b>{gate}</b>. It fires when x₁ × w₁ + x₂ × w₂ is at least "
            f"<b>{threshold:g}</b>. Start from <b>w₁ = {num(start[0], None)}</b> and "
            f"<b>w₂ = {num(start[1], None)}</b>, with a rate of <b>{rate:g}</b>."
        )
        + paragraph("After each row: error = y − output, and w ← w + rate × input × error.")
        + block("grid", text.table(header, cells, size=13).body)
        + paragraph("Draw the decision line of your final weights, and shade where it fires.")
        + block("row", image(chart), paragraph("<br>".join(updates)))
    )


def forward(rng: np.random.Generator, solved: bool) -> str:
    thetas, X = problems.small_network(rng)
    tenths = np.arange(round(10 * problems.REACH) + 1).reshape(-1, 10) / 10
    lookup = [[text.bold(f"{row[0]:.0f}"), *map(num, sigmoid(row))] for row in tenths]
    body = given(thetas, {}) + paragraph(
        "Find each sum z to one decimal place, and read a = g(z) from the table at the foot of the "
        f"page. {ROUNDING} The class is 1 if h is 0.5 or more."
    )
    for x in X:
        lines = problems.forward_pass(thetas, x)
        answer = f"<b>{int(lines[-1].answer >= 0.5)}</b>" if solved else "____"
        body += paragraph(f"<b>x₁ = {num(x[0], None)}, x₂ = {num(x[1], None)}.</b> Class: {answer}")
        body += steps(lines, solved)
    return (
        body
        + paragraph("The sigmoid. For a negative sum, g(−z) = 1 − g(z).")
        + str(text.table(["z", *(f".{k}" for k in range(10))], lookup, size=12).body)
    )


def backprop(rng: np.random.Generator, solved: bool) -> str:
    thetas, (x, _) = problems.small_network(rng)
    a1, a2, h = (line.answer for line in problems.forward_pass(thetas, x)[1::2])
    y = int(h < 0.5)  # a wrong answer has more to teach
    values = {(1, 1): x[0], (1, 2): x[1], (2, 1): a1, (2, 2): a2, (3, 1): h}
    return (
        given(thetas, values)
        + paragraph(
            f"The forward pass gave the values in the diagram, and the correct answer is "
            f"<b>y = {y}</b>. Every unit is a sigmoid, and the cost is cross-entropy. Find each δ "
            f"and each slope, then take one step of gradient descent on Θ⁽²⁾₁₁ with a rate of "
            f"{problems.RATE}. Work to three decimal places. {ROUNDING}"
        )
        + paragraph(
            "At the output, δ = h − y.<br>At a hidden unit, δ = its outgoing weight × the output's "
            "δ × a × (1 − a).<br>∂J/∂Θᵢⱼ = δ of the unit i that it feeds × the value j that it "
            "carries (1 for a bias, j = 0)."
        )
        + steps(problems.backward_pass(thetas, x, np.array([a1, a2]), h, y), solved)
    )


TOPICS: dict[str, tuple[str, Callable[[np.random.Generator, bool], str]]] = {
    "perceptron": ("The perceptron's learning rule", perceptron),
    "forward": ("Forward propagation", forward),
    "backprop": ("Backpropagation", backprop),
}
