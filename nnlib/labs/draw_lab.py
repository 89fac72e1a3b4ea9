"""Lesson 08: draw a digit, and watch the ten outputs."""

from typing import Any

import numpy as np
from PIL import ImageOps

from ..fitting.model import Model
from ..fitting.training import train
from ..pictures import text
from ..pictures.images import digit_grid, output_bars
from ..pictures.panels import Bitmap
from . import controls, ink
from .base import Lab
from .digits_lab import handwriting
from .receipts import Receipts
from .slots import Layout

PAD = 300
EXAMPLE: ink.Stroke = [(50, 45), (85, 40), (130, 40), (110, 80), (92, 120), (80, 165)]


class DrawLab(Lab):
    """Draw with the mouse. Give a `model` trained on the digits, or one is trained for you."""

    def __init__(self, model: Model | None = None) -> None:
        super().__init__()
        if model is None:
            data = handwriting()[0]
            model = train(data.X, data.y, 100, 0.3, 60, standardize=False, progress=False)
        if (model.sizes[0], model.sizes[-1]) != (ink.SIDE**2, 10):
            raise ValueError(f"This lab needs 784 inputs and 10 outputs, but it got {model}.")
        self.model, self.strokes, self.pen_down = model, [EXAMPLE], False
        self.clear = controls.button("Clear")
        self.tidy = controls.tick("centre and scale, as MNIST does", True, controls.HALF)
        self.when(lambda: setattr(self, "strokes", []), self.clear)
        self.receipts, self.unsent = Receipts(), False
        self.unseen += self.receipts.widgets
        self.when(self.catch_up, self.receipts.seen)

    def build(self) -> None:
        super().build()
        self.wire(self.receipts.seen)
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
        """Whether to show the new ink now. If the browser is behind, its next receipt will ask."""
        if not self.unsent or (self.receipts.behind and not always):
            return False
        self.unsent = False
        self.receipts.ask()
        return True

    def draw(self) -> Layout:
        pixels = (
            ink.like_mnist(self.strokes) if self.tidy.value else ink.as_drawn(self.strokes, PAD)
        )
        row, h, answer = (
            pixels.reshape(1, -1),
            np.zeros(10),
            text.join("Draw a digit in the square."),
        )
        if self.strokes:
            h = self.model.outputs(row)[0]
            answer = text.join("The network reads ", text.lit(self.model.predict(row)[0]), ".")
        if self.strokes == [EXAMPLE]:
            answer += " Draw your own digit in the square."
        paper = ImageOps.invert(ink.paint(self.strokes, PAD, 12))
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
