"""Tables and worked formulas, as HTML. Plain strings are always escaped; only Markup is not."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup, escape
from numpy.typing import ArrayLike

from ..metrics import confusion_matrix
from .theme import FAINT, FOCUS_TINT, GREY, INK, PAPER, WRONG

MAX_CLASSES_SHOWN = 20
GAP = Markup("&nbsp;")  # an empty line


@dataclass(frozen=True, repr=False)
class Text:
    body: Markup
    width: int = 0  # in a lab, the room kept for it
    height: int = 0

    def _repr_html_(self) -> str:
        # A dollar sign alone in its element cannot open a formula, so users' names stay text.
        body = str(self.body).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")
        style = f"background:{PAPER};color:{INK};font-size:15px;line-height:1.4;padding:2px 6px"
        return f'<div style="{style};max-width:fit-content">{body}</div>'

    def sized(self, width: int, height: int) -> "Text":
        return Text(self.body, width, height)

    def __repr__(self) -> str:
        return "<table or text>"


def join(*parts: object) -> Markup:
    return Markup("").join(part.body if isinstance(part, Text) else escape(part) for part in parts)


def lines(*paragraphs: object, size: int = 15) -> Text:
    template = Markup('<div style="margin:3px 0;font-size:{}px">{}</div>')
    return Text(join(*(template.format(size, join(p)) for p in paragraphs if p)))


def bold(words: object) -> Markup:
    return Markup("<b>{}</b>").format(words)


def lit(words: object) -> Markup:
    return Markup('<b style="background:{};padding:1px 3px">{}</b>').format(FOCUS_TINT, words)


def bad(words: object) -> Markup:
    return Markup('<b style="color:{}">{}</b>').format(WRONG, words)


def muted(words: object) -> Markup:
    return Markup('<span style="color:{}">{}</span>').format(GREY, words)


def code(words: str) -> Text:
    style = (
        f"font-size:11.5px;line-height:1.35;margin:0;color:{INK};background:{PAPER};white-space:pre"
    )
    return Text(Markup('<pre style="{}">{}</pre>').format(style, words))


def table(
    header: Sequence[object],
    rows: Iterable[Iterable[object]],
    lit_cells: Collection[tuple[int, int]] = (),
    size: int = 15,
) -> Text:
    """A table. `lit_cells` holds the (row, column) of each cell to highlight."""
    cell = "padding:2px 7px"
    head = "".join(f'<th style="{cell};text-align:right">{escape(name)}</th>' for name in header)
    body = f'<tr style="border-bottom:2px solid {FAINT};background:{PAPER}">{head}</tr>'
    for i, row in enumerate(rows):
        body += f'<tr style="background:{PAPER}">'
        for j, value in enumerate(row):
            tint = f";background:{FOCUS_TINT}" if (i, j) in lit_cells else ""
            body += f'<td style="{cell}{tint}">{escape(value)}</td>'
        body += "</tr>"
    style = f"border-collapse:collapse;font-size:{size}px;color:{INK};margin:0;table-layout:auto"
    return Text(Markup(f'<table style="{style};text-align:right;white-space:pre">{body}</table>'))


def confusion_table(
    y: ArrayLike, predicted: ArrayLike, classes: Any, names: Sequence[object] = (), size: int = 15
) -> Text:
    """The confusion matrix: true classes down the side, answers along the top."""
    counts, names = confusion_matrix(y, predicted, classes), names or list(classes)
    shown = range(min(len(names), MAX_CLASSES_SHOWN))
    zero = muted(0) if len(names) <= 12 else 0  # the greys would double a large table's size
    rows = [[bold(names[i]), *(n or zero for n in counts[i, : len(shown)])] for i in shown]
    header = [muted("true ↓ said →"), *names[: len(shown)]]
    matrix = table(header, rows, {(i, i + 1) for i in shown}, size)
    if len(shown) < len(names):
        return lines(matrix, muted(f"The first {len(shown)} of {len(names)} classes."))
    return matrix
