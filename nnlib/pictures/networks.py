"""Diagrams of layered networks."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence

import numpy as np
import svg
from numpy.typing import ArrayLike
from PIL import Image

from ..edge import Array
from .drawing import (
    XY,
    Diagram,
    Shapes,
    along,
    diagram,
    glow,
    label,
    node,
    path,
    segment,
    text,
    thickness,
    wire,
)
from .panels import data_uri
from .text import Text, bold, table
from .theme import FAINT, GREY, INK, PAPER, num, shades, sub, sup, unit_fill

Unit = tuple[int, int]  # (layer, unit), both from 1; unit 0 is the bias unit
Edge = tuple[int, int, int]  # Θ⁽ˡ⁾ᵢⱼ as (l, i, j): into unit i of layer l + 1, from unit j
MAX_UNITS, MAX_LAYERS = 10, 6


def unit_name(layer: int, unit: int, layers: int) -> str:
    if layer == 1:
        return f"x{sub(unit)}"
    return "h" if layer == layers else f"a{sub(unit)}{sup(layer)}"


def network(
    thetas: Sequence[ArrayLike],
    values: Mapping[Unit, float] | None = None,
    names: Sequence[str] = (),
    lit_units: Collection[Unit] = (),
    lit_edges: Collection[Edge] = (),
    notes: Mapping[Unit, str] | None = None,
    weights: bool = True,
    size: tuple[int, int] = (480, 320),
    numbers: bool = False,
) -> Diagram:
    """A network with its bias units. A unit shows its value if it has one, or else its name.

    Lit edges show their weights and fade the rest. `names` label the inputs, `notes` stand
    beside units, `weights=False` draws every edge alike, and `numbers=True` shows every weight.
    """
    matrices = [np.asarray(theta) for theta in thetas]
    sizes = [matrices[0].shape[1] - 1, *map(len, matrices)]
    if max(sizes) > MAX_UNITS or len(sizes) > MAX_LAYERS:
        raise ValueError(f"Cannot draw {sizes}: {MAX_LAYERS} layers of {MAX_UNITS} is the limit.")
    (width, height), layers, values = size, len(sizes), values or {}
    pitch = min(82, (height - 28) / (max(sizes) + 1))
    left, radius = (125 if names else 42), min(24, pitch * 0.42)
    columns = np.linspace(left, width - 48, layers)
    at: dict[Unit, XY] = {}
    for layer, count in enumerate(sizes, start=1):
        first = int(layer == layers)  # the output layer has no bias unit
        for unit in range(first, count + 1):
            y = (height + 24) / 2 + pitch * (unit - (first + count) / 2)
            at[layer, unit] = (float(columns[layer - 1]), y)

    edges: Shapes = []
    lit: Shapes = []
    labels: Shapes = []
    for layer, theta in enumerate(matrices, start=1):
        for (row, j), weight in np.ndenumerate(theta):
            start, end = at[layer, j], at[layer + 1, row + 1]
            d = segment(start, end)
            if (layer, row + 1, j) in lit_edges:
                lit += [glow(d), wire(d, weight) if weights else path(d, INK, 2)]
                if weights:
                    labels.append(label(along(start, end, 0.36), num(weight, 1), bold=True))
            else:
                if numbers:  # further along for each row, so that neighbours do not overlap
                    labels.append(label(along(start, end, 0.27 + 0.03 * row), num(weight, None)))
                edges.append(wire(d, weight, bool(lit_edges)) if weights else path(d, GREY, 1))
    shapes = edges + lit + labels
    for key, (x, y) in at.items():
        words, fill = unit_name(*key, layers), PAPER
        if key[1] == 0:
            words, fill = "+1", FAINT
        elif key in values:
            words, fill = num(values[key]), PAPER if key[0] == 1 else unit_fill(values[key])
        elif key[0] == layers and sizes[-1] > 1:
            words += sub(key[1])
        shapes += node((x, y), words, fill, radius, key in lit_units)
        if notes and key in notes:
            shapes.append(label((x, y + radius + 12), notes[key], 13, bold=True))
    for unit, name in enumerate(names, start=1):
        parts = name.split(" ", 1)
        for k, part in enumerate(parts):
            y = at[1, unit][1] + 16 * (k - (len(parts) - 1) / 2)
            shapes.append(text((48, y), part, 13, GREY))
    for layer, x in enumerate(columns.tolist(), start=1):
        role = "input" if layer == 1 else "output" if layer == layers else "hidden"
        shapes.append(text((x, 11), f"{layer}: {role}", 14, GREY))
    alt = f"A {'-'.join(map(str, sizes))} network with its bias units and connections."
    return diagram(alt, width, height, shapes)


def matrix(
    thetas: Sequence[Array],
    layer: int,
    lit_edges: Collection[Edge] = (),
    name: str = "Θ",
    show: Callable[[int, float], str] = lambda unit, weight: num(weight, 1),
    size: int = 15,
) -> Text:
    """One layer's matrix as a table, with a row for each unit that it feeds."""
    theta, layers = thetas[layer - 1], len(thetas) + 1
    feeds = [unit_name(layer, j, layers) for j in range(1, theta.shape[1])]
    rows = [
        [bold(unit_name(layer + 1, i, layers)), *(show(i, weight) for weight in row)]
        for i, row in enumerate(theta, start=1)
    ]
    lit = {(i - 1, j + 1) for k, i, j in lit_edges if k == layer}
    return table([f"{name}{sup(layer)}", "bias", *feeds], rows, lit, size)


def network_of_maps(
    thetas: Sequence[Array], maps: Sequence[Array], names: Sequence[str], size: tuple[int, int]
) -> Diagram:
    """Each unit as a small map of its output over the plane, joined by edges drawn by weight.

    `maps` holds a (side, side, units) array for each layer, from -1 (low) to 1 (high).
    """
    (width, height), side = size, len(maps[0])
    pitch = side + 6
    columns = np.linspace(58 + side / 2, width - side / 2 - 10, len(maps)).round()
    at = [
        [(x, (height + pitch * (2 * k + 1 - grid.shape[2])) // 2) for k in range(grid.shape[2])]
        for x, grid in zip(columns.tolist(), maps, strict=True)
    ]
    # Edges that look alike share one path, and all the maps share one image, to keep frames small.
    alike: dict[tuple[bool, float], list[tuple[float, str]]] = defaultdict(list)
    for theta, starts, ends in zip(thetas, at, at[1:], strict=False):
        for (x1, y1), row in zip(ends, theta[:, 1:].tolist(), strict=True):
            for (x0, y0), weight in zip(starts, row, strict=True):
                d = segment((x0 + side / 2, y0), (x1 - side / 2, y1))
                alike[weight < 0, thickness(weight)].append((weight, d))
    scale = side / 80  # small maps mean many units, whose edges would merge
    shapes: Shapes = [
        wire("".join(d for _, d in group), group[0][0], scale=scale) for group in alike.values()
    ]

    sheet, frames = np.zeros((height, width), np.uint8), ""
    for grid, places in zip(maps, at, strict=True):
        levels = (np.clip(grid[::-1], -1, 1) * 7 + 8.5).astype(np.uint8)  # 1 to 15; 0 is clear
        for k, (x, y) in enumerate(places):
            left, top = int(x - side / 2), int(y - side / 2)
            sheet[top : top + side, left : left + side] = levels[:, :, k]
            frames += f"M{left} {top}h{side}v{side}h-{side}z"
    image = Image.fromarray(sheet)
    image.putpalette(shades(np.arange(-8, 8) / 7, strength=0.85).tobytes())
    image.info["transparency"] = 0
    href = data_uri(image, effort=1)
    shapes += [svg.Image(href=href, width=width, height=height), path(frames, INK, 1)]
    shapes += [text((29, y), name, 13) for name, (_, y) in zip(names, at[0], strict=True)]
    return diagram("The network, with a map of what each unit sees.", width, height, shapes)
