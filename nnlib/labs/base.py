"""What every lab shares: wiring, errors in sight, a still, and tidying up after itself."""

import functools
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ParamSpec, TypeVar

import ipywidgets as widgets
from ipyevents import Event
from IPython.core.getipython import get_ipython
from IPython.display import display

from ..pictures import text
from ..pictures.theme import FAINT, GREY, INK, PAPER, WRONG
from .cells import cells_of
from .controls import WIDTH
from .keyboard import Keyboard
from .layout import Layout, Panel, Slot, arrange, close_all, leaves, still

CSS = f"""
.nn-lab {{ width: {WIDTH + 14}px; min-width: {WIDTH + 14}px; padding: 4px 6px; position: relative;
  background: {PAPER}; border: 1px solid {FAINT}; border-radius: 6px; color-scheme: light;
  --jp-widgets-font-size: 14px; --jp-widgets-color: {INK}; --jp-widgets-label-color: {INK};
  --jp-widgets-readout-color: {INK}; --jp-widgets-input-color: {INK};
  --jp-widgets-input-background-color: {PAPER}; --jp-widgets-input-border-color: {GREY};
  --jp-widgets-slider-handle-background-color: {PAPER};
  --jp-ui-font-color1: {INK};
  --jp-layout-color1: {PAPER}; --jp-layout-color2: #e9ecf0; --jp-layout-color3: #b4bcc6; }}
.nn-lab .widget-hbox, .nn-lab .widget-vbox {{ overflow: visible; flex-shrink: 0; }}
.nn-lab .widget-readout {{ min-width: 46px; max-width: 60px; box-shadow: none; }}
.nn-lab .nn-ladder .widget-readout {{ pointer-events: none; -webkit-user-modify: read-only; }}
.nn-lab .widget-slider .noUi-handle {{ border: 1.5px solid {INK}; }}
.nn-lab .widget-slider {{ margin: 2px; }}
.nn-lab .widget-label {{ margin: 0 6px 0 4px; flex-shrink: 0; }}
.nn-lab .widget-dropdown select, .nn-lab .slider-container {{ min-width: 0; }}
.nn-lab .widget-button, .nn-lab .widget-toggle-button {{ padding: 0 2px; }}
.nn-lab .widget-toggle-button.mod-active {{ background: {INK}; color: {PAPER}; }}
.nn-lab .nn-slot, .nn-lab .nn-slot > * {{ margin: 0; flex: none; max-width: 100%; }}
.nn-lab .nn-slot {{ contain: strict; }}
.nn-lab .nn-slot svg {{ display: block; }}
.nn-lab .nn-pointer {{ cursor: crosshair; }}
.nn-lab .nn-error {{ position: absolute; left: 6px; right: 6px; bottom: 4px; z-index: 2; }}
"""
# Each lab is followed by two outputs that stand in for it where widgets cannot run.
HIDE_STILL = """
.jp-OutputArea-child:has(.{0}) + *, .jp-OutputArea-child:has(.{0}) + * + * {{ display: none; }}
"""
SAVED = "This is a saved picture of the lab. To bring it to life, run its cell in JupyterLab."
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class Lab:
    """Controls wired to pictures.

    A lab makes its controls, says with `when` what they do besides redrawing, and returns its
    panels and controls from `draw`, always in the same arrangement.
    """

    pose: dict[str, Any] = {}  # the controls that `posing` moves, by name, with their values

    def __init__(self) -> None:
        self.poster: Layout | None = None  # the still for its first showing
        self.error: Exception | None = None
        self.slots: list[Slot] = []
        self.controls: list[Any] = []
        self._actions: dict[int, Callable[[], object]] = {}
        self.unseen: list[widgets.Widget] = []  # outside the layout, but closed with it
        self._busy = self.closed = False
        # ipykernel 7 runs the controls in one thread and the cells in another. They take turns.
        self._turn = threading.RLock()

    def draw(self) -> Layout:
        raise NotImplementedError

    @contextmanager
    def posing(self) -> Iterator[None]:
        """For a moment, the state that tells the most. The lab's still is a picture of it."""
        opening = {name: getattr(self, name).value for name in self.pose}
        for name, value in self.pose.items():
            getattr(self, name).value = value
        yield
        for name, value in opening.items():
            getattr(self, name).value = value

    def when(self, action: Callable[[], object], *controls: widgets.Widget) -> None:
        self._actions |= {id(control): action for control in controls}

    def build(self) -> None:
        """Make the widgets and draw the opening state."""
        layout, name = self.draw(), f"nn-{uuid.uuid4().hex[:8]}"
        style = widgets.HTML(f"<style>{CSS}{HIDE_STILL.format(name)}</style>")
        style.layout.display = "none"
        keyboard = Keyboard(layout={"display": "none"})
        self.alert = widgets.HTML().add_class("nn-error")
        self.widget = widgets.VBox([style, arrange(layout, self.slots), self.alert, keyboard])
        self.widget.add_class("nn-lab").add_class(name)
        self.controls = [item for item in leaves(layout) if isinstance(item, widgets.Widget)]
        for control in self.controls:
            self.wire(control)
        self._show(layout)

    def wire(self, control: Any) -> None:
        def respond(_: object) -> None:
            self.act(self._actions.get(id(control)))

        def moved(change: Any) -> None:
            # On being shown 0.3, the browser's slider reports 0.30000000000000004. That is no move.
            if not (
                isinstance(control, widgets.FloatSlider) and abs(change.new - change.old) < 1e-9
            ):
                respond(change)

        if isinstance(control, widgets.Button):
            control.on_click(respond)
        else:
            control.observe(moved, "value")

    def listen(
        self, source: widgets.Widget, events: list[str], action: Callable[..., object]
    ) -> Event:
        """Call action(event) for these browser events. If it returns False, nothing is redrawn."""
        # Not throttled: ipyevents would then deliver a late move after the next press.
        listener = Event(source=source, watched_events=events)
        listener.on_dom_event(lambda event: self.act(lambda: action(event)))
        self.unseen.append(listener)
        return listener

    def on_mouse(self, slot: Slot, events: list[str], action: Callable[..., object]) -> None:
        """Call action(event, x, y) for the mouse over a picture, in the picture's own pixels."""
        width = slot.panel.width if slot.panel else 0

        def respond(event: dict[str, Any]) -> object:
            zoom = width / event["boundingRectWidth"]
            return action(event, zoom * event["relativeX"], zoom * event["relativeY"])

        self.listen(slot.image, events, respond).prevent_default_action = True
        slot.image.add_class("nn-pointer")

    def act(self, action: Callable[[], object] | None = None) -> None:
        """Do something and redraw. An error is shown in the lab, and raised for tests and logs."""
        with self._turn:
            if self._busy or self.closed:  # a control that an action moves starts no second one
                return
            self._busy = True
            try:
                if action is None or action() is not False:
                    self._show(self.draw())
                    self.error, self.alert.value = None, ""
            except Exception as error:
                self.error = error
                words = text.lines(text.bad(f"{type(error).__name__}: {error}"))._repr_html_()
                style = f"background:{PAPER};border:2px solid {WRONG}"
                self.alert.value = f'<div role="alert" style="{style}">{words}</div>'
                raise
            finally:
                self._busy = False

    def _show(self, layout: Layout) -> None:
        panels = [item for item in leaves(layout) if isinstance(item, Panel)]
        # Text and diagrams go first, so the browser can lay them out while the charts are drawn.
        for slot, panel in sorted(
            zip(self.slots, panels, strict=True), key=lambda pair: hasattr(pair[1], "marks")
        ):
            slot.show(panel)

    def _ipython_display_(self) -> None:
        shell = get_ipython()
        # Making a lab shows it, so as the value of that same cell it has nothing to add.
        if shell is None or self.closed or self in cells_of(shell).shown:
            return
        cells_of(shell).shown.append(self)
        layout, self.poster = self.poster or self.draw(), None
        view = {"model_id": self.widget.model_id, "version_major": 2, "version_minor": 0}
        display({WIDGET_VIEW: view}, raw=True)
        display(still(layout))
        words = (item for item in leaves(layout) if isinstance(item, text.Text))
        display(text.lines(text.muted(SAVED), *words))

    def close(self) -> None:
        """Stop the lab and free its widgets and pictures. Its results stay readable."""
        if not self.closed:
            self.closed = True
            for widget in [*self.unseen, self.widget]:
                close_all(widget)
            self.slots, self.controls, self.unseen, self._actions = [], [], [], {}


Options = ParamSpec("Options")
AnyLab = TypeVar("AnyLab", bound=Lab)


def launcher(kind: Callable[Options, AnyLab]) -> Callable[Options, AnyLab]:
    """A function that makes a lab and shows it. Running its cell again closes it."""

    @functools.wraps(kind, updated=())
    def launch(*args: Options.args, **kwargs: Options.kwargs) -> AnyLab:
        lab = kind(*args, **kwargs)
        if shell := get_ipython():
            with lab.posing():  # before `build`, so that no control is listening yet
                lab.poster = lab.draw()
        lab.build()
        if shell:
            cells_of(shell).made.append(lab)
            lab._ipython_display_()
        return lab

    return launch
