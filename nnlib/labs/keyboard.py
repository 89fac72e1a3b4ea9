"""Keys stay in their lab (to the notebook, X means "cut this cell"). Typed numbers are read."""

from pathlib import Path

from anywidget import AnyWidget


class Keyboard(AnyWidget):
    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
