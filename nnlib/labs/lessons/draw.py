"""Lesson 09: draw a digit, and watch the ten outputs."""

from typing import Any

import numpy as np
from PIL import ImageOps

from ...fitting.model import Model
from ...fitting.training import train
from ...pictures import text
from ...pictures.images import digit_grid, output_bars
from ...pictures.panels import Bitmap
from .. import controls
from ..base import Lab
from ..layout import Layout
from ..pacing import Pacer
from .shared import handwriting

PAD = 300
EXAMPLE: handwriting.Stroke = [(50, 45), (85, 40), (130, 40), (110, 80), (92, 120), (80, 165)]


class DrawLab(Lab):
    """Draw with the mouse. Give a `model` trained on the digits, or one is trained for you."""

    def __init__(self, model: Model | None = None) -> None:
        super().__init__()
        if model is None:
            data = handwriting.split_digits()[0]
            model = train(data.X, data.y, 100, 0.3, 60, standardize=False, progress=False)
        if (model.sizes[0], model.sizes[-1]) != (handwriting.SIDE**2, 10):
            raise ValueError(f"This lab needs 784 inputs and 10 outputs, but it got {model}.")
        self.model, self.strokes, self.pen_down = model, [EXAMPLE], False
        self.clear = controls.button("Clear")
        self.tidy = controls.tick("centre and scale, as MNIST does", True, controls.HALF)
        self.when(lambda: setattr(self, "strokes", []), self.clear)
        self.pacer, self.unsent = Pacer(), False
        self.unseen += self.pacer.widgets
        self.when(self.catch_up, self.pacer.arrived)

    def build(self) -> None:
        super().build()
        self.wire(self.pacer.arrived)
        self.on_mouse(self.slots[0], ["mousedown", "mousemove", "mouseleave"], self.mouse)

    def mouse(self, event: dict[str, Any], x: float, y: float) -> bool:
        if event["type"] == "mouseleave" or event["buttons"] != 1:
            self.pen_down = False
            return False
        if event["type"] == "mousedown" or not (self.pen_down and self.strokes):
            self.strokes = [stroke for stroke in self.strokes if stroke is not EXAMPLE] + [[]]
        self.pen_down = self.unsent = True
        self.strokes[-1].append((x, y))
        return self.catch_up(event["type"] == "mousedown")

    def catch_up(self, always: bool = False) -> bool:
        """Whether to show the new ink now. If the browser is behind, it waits for the browser."""
        if not self.unsent or (self.pacer.behind and not always):
            return False
        self.unsent = False
        self.pacer.count_frame()
        return True

    def draw(self) -> Layout:
        pixels = (
            handwriting.like_mnist(self.strokes)
            if self.tidy.value
            else handwriting.as_drawn(self.strokes, PAD)
        )
        row, h, answer = (
            pixels.reshape(1, -1),
            np.zeros(10),
            text.join("Draw a digit in the square."),
        )
        if self.strokes:
            h = self.model.outputs(row)[0]
            answer = text.say("The network reads {n}.", n=text.lit(self.model.predict(row)[0]))
        if self.strokes == [EXAMPLE]:
            answer += " Draw your own digit in the square."
        paper = ImageOps.invert(handwriting.paint(self.strokes, PAD, 12))
        paper = ImageOps.expand(ImageOps.crop(paper, 2), 2, fill=110)
        return [
            [self.clear, self.tidy],
            [
                Bitmap("A square to draw a digit in.", PAD, PAD, paper),
                digit_grid(row, ["what the network gets"], tile=190),
                output_bars(h, (305, PAD)),
            ],
            [text.lines(answer, size=18).sized(800, 40)],
        ]
