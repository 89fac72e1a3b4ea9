"""The widgets that hold a lab's pictures, and the still that stands in for them."""

from collections.abc import Iterator
from html import escape
from typing import Any

import ipywidgets as widgets

from ..pictures.drawing import Diagram
from ..pictures.panels import Picture, data_uri, join
from ..pictures.plots import Canvas, Plot
from ..pictures.text import Text

Panel = Picture | Text
# A layout is a list of rows. A row lists panels, controls, or columns, which are lists again.
Layout = list[Any]


class Slot:
    """A fixed-size place for one panel. It sends nothing when the panel has not changed."""

    def __init__(self) -> None:
        self.panel: Panel | None = None
        self.html, self.image = widgets.HTML(), widgets.Image(format="url")
        self.box = widgets.Box([self.html, self.image]).add_class("nn-slot")
        self._canvas: Canvas | None = None

    def show(self, panel: Panel) -> None:
        old, self.panel = self.panel, panel
        if panel is old:
            return
        if old is None or (type(old), old.width, old.height) != (
            type(panel),
            panel.width,
            panel.height,
        ):
            self.image.layout.display = "none" if isinstance(panel, Text | Diagram) else None
            self.box.layout.width = self.image.layout.width = f"{panel.width}px"
            self.box.layout.height = self.image.layout.height = f"{panel.height}px"
            self.box.layout.overflow = "auto" if isinstance(panel, Text) else "hidden"
        if isinstance(panel, Text):
            self.html.value = panel._repr_html_()
        elif isinstance(panel, Diagram):
            self.html.value = panel.svg
        else:
            # An Image widget has no alt text, so an empty element beside it speaks for it.
            self.html.value = f'<span role="img" aria-label="{escape(panel.alt)}"></span>'
            if isinstance(panel, Plot):
                self._canvas = self._canvas or Canvas()
                pixels = self._canvas.draw(panel)
            else:
                pixels = panel.image()
            # Sent as bytes, the browser would first make a blob of it, which takes 10 ms longer.
            self.image.value = data_uri(pixels).encode()


def leaves(layout: Layout) -> Iterator[Any]:
    for item in layout:
        yield from leaves(item) if isinstance(item, list) else [item]


def arrange(layout: Layout, slots: list[Slot], across: bool = False) -> widgets.Box:
    """Boxes in the shape of the layout, with a new slot added to `slots` for each panel."""
    children = []
    for item in layout:
        if isinstance(item, list):
            children.append(arrange(item, slots, not across))
        elif isinstance(item, widgets.Widget):
            children.append(item)
        else:
            slots.append(Slot())
            children.append(slots[-1].box)
    return (widgets.HBox if across else widgets.VBox)(children)


def still(layout: Layout, across: bool = False) -> Picture | None:
    """All the pictures of a layout as one."""
    parts = [still(item, not across) if isinstance(item, list) else item for item in layout]
    pictures = [part for part in parts if isinstance(part, Picture)]
    return join(pictures, across) if pictures else None


def close_all(widget: widgets.Widget) -> None:
    """Close a widget and everything it owns, since ipywidgets keeps each until it is closed."""
    owned = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*getattr(widget, "children", ()), *owned]:
        if isinstance(part, widgets.Widget):
            close_all(part)
    widget.unobserve_all()
    widget.close()
