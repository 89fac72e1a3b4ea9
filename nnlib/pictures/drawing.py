"""Diagrams are SVG, built from these few shapes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

import svg
from PIL import Image

from .panels import Picture
from .rasters import rasterise
from .theme import FOCUS, FONT, GREY, INK, NEGATIVE, PAPER, POSITIVE

XY = tuple[float, float]
Shapes = list[svg.Element]


@dataclass(frozen=True, repr=False, eq=False)
class Diagram(Picture):
    svg: str
    shapes: Shapes

    def image(self) -> Image.Image:
        return rasterise(self.shapes, self.width, self.height)


def diagram(alt: str, width: int, height: int, shapes: Sequence[svg.Element]) -> Diagram:
    about = {"role": "img", "aria-label": escape(alt), "font-family": FONT, "text-anchor": "middle"}
    root = svg.SVG(width=width, height=height, elements=list(shapes), extra=about)
    return Diagram(alt, width, height, str(root), list(shapes))


def text(at: XY, words: str, size: int = 14, colour: str = INK, bold: bool = False) -> svg.Text:
    """Words centred on a point."""
    return svg.Text(
        x=round(at[0], 1),
        y=round(at[1] + 0.36 * size, 1),
        text=escape(words),
        font_size=size,
        fill=colour,
        font_weight="bold" if bold else None,
    )


def label(at: XY, words: str, size: int = 14, bold: bool = False) -> svg.G:
    """Words on a patch of paper, which keeps them readable on top of lines."""
    width = round(size * (0.6 if bold else 0.56) * len(words)) + 6
    return svg.G(
        elements=[card(at, width, size + 4, edge="none"), text(at, words, size, INK, bold)]
    )


def path(
    d: str, colour: str = GREY, width: float = 2, fill: str = "none", dash: str = ""
) -> svg.Path:
    style = {"d": d} | ({"stroke-dasharray": dash} if dash else {"stroke-linecap": "round"})
    return svg.Path(stroke=colour, stroke_width=round(width, 1), fill=fill, extra=style)


def segment(start: XY, end: XY) -> str:
    return f"M{start[0]:.0f} {start[1]:.0f}L{end[0]:.0f} {end[1]:.0f}"


def along(start: XY, end: XY, share: float) -> XY:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def arrow(start: XY, end: XY, colour: str = GREY, width: float = 2) -> svg.Path:
    angle = math.atan2(start[1] - end[1], start[0] - end[0])
    barbs = [
        segment(end, (end[0] + 10 * math.cos(angle + turn), end[1] + 10 * math.sin(angle + turn)))
        for turn in (-0.45, 0.45)
    ]
    return path(segment(start, end) + "".join(barbs), colour, width)


def thickness(weight: float) -> float:
    """From 0.75 for a zero weight towards 7, in steps that an eye can tell apart."""
    return round(1.5 + 12.5 * abs(weight) / (abs(weight) + 3)) / 2 if weight else 0.75


def wire(d: str, weight: float, faded: bool = False, scale: float = 1) -> svg.Path:
    """A connection: thicker when stronger, solid green if positive, dashed purple if negative."""
    colour = POSITIVE if weight > 0 else NEGATIVE if weight < 0 else GREY
    shape = path(d, colour, scale * thickness(weight), dash="7 4" if weight < 0 else "")
    shape.opacity = 0.22 if faded else None
    return shape


def glow(d: str) -> svg.Path:
    return path(d, FOCUS, 11)


def node(at: XY, words: str, fill: str = PAPER, radius: float = 24, lit: bool = False) -> Shapes:
    x, y = round(at[0], 1), round(at[1], 1)
    halo: Shapes = [svg.Circle(cx=x, cy=y, r=radius + 5, fill=FOCUS)] if lit else []
    disc = svg.Circle(cx=x, cy=y, r=radius, fill=fill, stroke=INK, stroke_width=1.5)
    return [*halo, disc, text(at, words, 14 if len(words) < 6 else 12)]


def card(at: XY, width: float, height: float, fill: str = PAPER, edge: str = INK) -> svg.Rect:
    x, y = round(at[0] - width / 2, 1), round(at[1] - height / 2, 1)
    return svg.Rect(x=x, y=y, width=width, height=height, rx=6, fill=fill, stroke=edge)
