"""A chart is a Plot: plain numbers. A Canvas draws Plots on one persistent matplotlib figure.

Text is what makes matplotlib slow. So the axes, legend and fixed marks are drawn once, and each
frame only restores that background and draws the moving marks over it.
"""

from dataclasses import dataclass
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator
from numpy.typing import ArrayLike
from PIL import Image

from ..edge import Array
from .panels import DENSITY, Picture
from .theme import FAINT, GREY, INK, PAPER, Style, num, shades

LEFT, RIGHT, TOP, BOTTOM = 62, 16, 28, 44  # margins round the axes, in CSS pixels
# A palette that cuts the 256 levels of an output into ten bands.
BANDS = shades(np.linspace(-1, 1, 10), strength=0.42)[np.arange(256) * 10 // 256].tobytes()
RC = {
    "font.size": 13,  # the figure has 72 dots per inch, so a point is a CSS pixel
    "text.color": INK,
    "text.parse_math": False,
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.labelsize": 12,
    "ytick.labelsize": 12,
    "grid.color": FAINT,
    "grid.linewidth": 0.6,
}


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    log: bool = False
    ticks: tuple[float, ...] = ()
    whole: bool = False


@dataclass(frozen=True, eq=False)
class Mark:
    kind: str  # "line", "area" or "surface"
    data: Array  # (points, 2); for a surface, a grid of outputs that fills the axes
    style: Style
    label: str = ""
    fixed: bool = False  # part of the background

    @property
    def look(self) -> tuple[Any, ...]:
        return (self.kind, self.label, repr(self.style))


def xy(points: ArrayLike) -> tuple[Array, Array]:
    """One point or many, as their x and their y."""
    x, y = np.reshape(points, (-1, 2)).T
    return x, y


def line(x: ArrayLike, y: ArrayLike, label: str = "", fixed: bool = False, **style: Any) -> Mark:
    points = np.column_stack([np.ravel(x), np.ravel(y)]).astype(float)
    return Mark("line", points, {"color": INK, "linewidth": 2.2} | style, label, fixed)


def dots(x: ArrayLike, y: ArrayLike, label: str = "", fixed: bool = False, **style: Any) -> Mark:
    plain: Style = {"linestyle": "none", "marker": "o", "markersize": 9, "markeredgecolor": PAPER}
    return line(x, y, label, fixed, **(plain | style))


def area(corners: ArrayLike, colour: str, label: str = "", fixed: bool = False) -> Mark:
    style = {"facecolor": colour, "linewidth": 0}
    return Mark("area", np.reshape(corners, (-1, 2)), style, label, fixed)


def surface(outputs: Array) -> Mark:
    return Mark("surface", outputs, {})


@dataclass(frozen=True, repr=False, eq=False)
class Plot(Picture):
    x: Axis
    y: Axis
    marks: list[Mark]
    title: str = ""  # takes the legend's place

    def image(self) -> Image.Image:
        return Canvas().draw(self)

    def locate(self, left: float, top: float) -> tuple[float, float] | None:
        """The point under a pixel of a chart with linear axes, or None outside the axes."""
        across = (left - LEFT) / (self.width - LEFT - RIGHT)
        up = 1 - (top - TOP) / (self.height - TOP - BOTTOM)
        if not (0 <= across <= 1 and 0 <= up <= 1):
            return None
        x, y = self.x, self.y
        return x.low + across * (x.high - x.low), y.low + up * (y.high - y.low)


class Surface(Artist):
    """Outputs from 0 to 1 as bands of colour that fill the axes. `imshow` is five times slower."""

    def set_data(self, outputs: Array) -> None:
        self._grid = Image.fromarray((outputs.clip(0, 1) * 255).round().astype(np.uint8))

    def draw(self, renderer: Any) -> None:
        left, bottom, width, height = map(round, self.get_clip_box().bounds)  # type: ignore[union-attr]
        levels = self._grid.resize((width, height), Image.Resampling.BILINEAR)
        levels.putpalette(BANDS)
        renderer.draw_image(renderer.new_gc(), left, bottom, np.array(levels.convert("RGBA")))


class Canvas:
    def __init__(self) -> None:
        self._key: tuple[Any, ...] = ()
        self._artists: dict[tuple[Any, ...], Artist] = {}
        with matplotlib.style.context(["default", RC]):
            self.figure = Figure(dpi=72 * DENSITY, facecolor=PAPER)
            self._agg = FigureCanvasAgg(self.figure)
            self._axes = self.figure.add_axes((0, 0, 1, 1))

    def draw(self, plot: Plot) -> Image.Image:
        fixed = [(m.look, m.data.tobytes()) for m in plot.marks if m.fixed]
        legend = [m.look for m in plot.marks if m.label]
        key = (plot.width, plot.height, plot.x, plot.y, plot.title, fixed, legend)
        if key != self._key:
            with matplotlib.style.context(["default", RC]):
                self._draw_background(plot)
            self._key = key
        self._agg.restore_region(self._background)
        for mark in plot.marks:
            if not mark.fixed and mark.data.size:
                if mark.look not in self._artists:
                    self._artists[mark.look] = self._add(mark, plot, animated=True)
                self._axes.draw_artist(_filled(self._artists[mark.look], mark))
        pixels = self._agg.buffer_rgba()
        return Image.frombytes("RGB", self._agg.get_width_height(), pixels, "raw", "RGBX")

    def _add(self, mark: Mark, plot: Plot, animated: bool) -> Artist:
        artist: Artist
        if mark.kind == "surface":
            artist = Surface()
        elif mark.kind == "area":
            artist = Polygon(np.zeros((3, 2)), **mark.style)
        else:
            artist = Line2D([], [], **mark.style)
        artist.set_animated(animated)
        return self._axes.add_artist(artist)

    def _draw_background(self, plot: Plot) -> None:
        axes, width, height = self._axes, plot.width, plot.height
        for old in [*axes.lines, *axes.patches, *axes.artists, *self.figure.legends]:
            old.remove()
        self._artists.clear()
        self.figure.set_size_inches(width / 72, height / 72)
        across, up = width - LEFT - RIGHT, height - TOP - BOTTOM
        axes.set_position((LEFT / width, BOTTOM / height, across / width, up / height))
        for name, axis, room in (("x", plot.x, across // 55), ("y", plot.y, up // 36)):
            axes.set(**{f"{name}scale": "log" if axis.log else "linear"})
            axes.set(**{f"{name}lim": (axis.low, axis.high), f"{name}label": axis.label})
            ruler, count = getattr(axes, f"{name}axis"), max(room, 2)
            steps = MaxNLocator(count, steps=[1, 2, 5, 10], integer=axis.whole)
            ruler.set_major_locator(LogLocator(numticks=count + 2) if axis.log else steps)
            ruler.set_minor_locator(NullLocator())
            ruler.set_major_formatter(FuncFormatter(lambda value, _: num(value, None)))
            if axis.ticks:
                ruler.set_ticks(axis.ticks)
        axes.xaxis.set_label_coords(0.5, -25 / up)
        axes.yaxis.set_label_coords(-(LEFT - 17) / across, 0.5)
        axes.set_title(plot.title, fontsize=13, y=1)
        axes.grid(True)
        axes.set_axisbelow(True)
        for mark in plot.marks:
            if mark.fixed and mark.data.size:
                _filled(self._add(mark, plot, animated=False), mark)
        if named := [mark for mark in plot.marks if mark.label]:
            self.figure.legend(
                [self._add(mark, plot, animated=True) for mark in named],
                [mark.label for mark in named],
                loc="upper right",
                ncols=len(named),
                frameon=False,
                fontsize=12,
                handlelength=1.7,
                handletextpad=0.3,
                columnspacing=0.8,
                borderaxespad=0.15,
            )
            for legend in self.figure.legends:
                for handle in legend.legend_handles:
                    handle.set_animated(False)  # type: ignore[union-attr]
        self._agg.draw()
        self._background = self._agg.copy_from_bbox(self.figure.bbox)


def _filled(artist: Any, mark: Mark) -> Artist:
    if mark.kind == "area":
        artist.set_xy(mark.data)
    else:
        artist.set_data(mark.data if mark.kind == "surface" else mark.data.T)
    return artist
