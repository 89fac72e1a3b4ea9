"""Know when the browser has caught up, so that frames do not pile up on a slow connection."""

import asyncio
import time

import ipywidgets as widgets

IN_FLIGHT = 2  # frames that may be on their way at once
PATIENCE = 2.0  # seconds; no word may ever come, as when the page has been closed


class Pacer:
    """Two hidden counters of frames. The browser copies `sent` to `arrived` as it gets each."""

    def __init__(self) -> None:
        self.sent, self.arrived = widgets.IntText(1), widgets.IntText(0)
        link = widgets.jsdlink((self.sent, "value"), (self.arrived, "value"))
        self.widgets = [link, self.sent, self.arrived]

    @property
    def behind(self) -> bool:
        # With no browser at all, as in a script, nothing ever arrives and nothing is waited for.
        return bool(self.arrived.value and self.sent.value - self.arrived.value >= IN_FLIGHT)

    def count_frame(self) -> None:
        """Call once for each frame sent."""
        self.sent.value += 1

    async def room(self) -> None:
        """Wait until another frame may be sent."""
        deadline = time.monotonic() + PATIENCE
        while self.behind and time.monotonic() < deadline:
            await asyncio.sleep(0.01)
