"""Lesson 07: where to draw the line between benign and malignant."""

import numpy as np

from ... import datasets, metrics
from ...fitting.model import Model
from ...fitting.training import train
from ...pictures import text
from ...pictures.charts import class_dots, ring, spot
from ...pictures.plots import Axis, Plot, area, line
from ...pictures.theme import GREY, unit_fill
from .. import controls
from ..base import Lab
from ..layout import Layout
from .shared.tumour_network import DIAGNOSES, study


class ThresholdLab(Lab):
    """Trade missed cancers for false alarms. Give a `model` with its `data`, or neither."""

    def __init__(self, model: Model | None = None, data: datasets.Dataset | None = None) -> None:
        super().__init__()
        if model is None and data is None:
            training, data = study()
            model = train(training.X, training.y, hidden=(10,), lam=1)
        if model is None or data is None:
            raise ValueError("Give both a model and the data to score it on, or neither.")
        self.y, self.h = data.y, model.predict_proba(data.X)[:, 1]
        self.roc = metrics.roc_curve(self.y, self.h)
        self.threshold = controls.slider("threshold", 0, 1, 0.01, 0.5, 600)

    def draw(self) -> Layout:
        threshold = controls.exact(self.threshold)
        said = (self.h >= threshold).astype(int)
        (cleared, alarms), (missed, found) = metrics.confusion_matrix(self.y, said)
        spread = self.y + np.random.default_rng(0).uniform(-0.35, 0.35, len(self.y))
        points = class_dots(np.column_stack([self.h, spread]), self.y, DIAGNOSES, 8)
        points.append(ring(self.h[said != self.y], spread[said != self.y], size=16))
        flagged = np.array([[threshold, -1], [2, -1], [2, 2], [threshold, 2]])
        marks = [area(flagged, unit_fill(0.7), "flagged"), *points, line([threshold] * 2, [-1, 2])]
        axes = Axis("output h", -0.04, 1.04), Axis("true class y", -0.5, 1.5, ticks=(0, 1))
        strip = Plot("Each tumour's output, and the threshold.", 450, 300, *axes, marks)
        false_share, found_share = alarms / (alarms + cleared), metrics.sensitivity(self.y, said)
        marks = [
            line([0, 1], [0, 1], "guessing", True, color=GREY, linestyle=":"),
            line(self.roc[0], self.roc[1], "ROC curve", True),
            spot(false_share, found_share),
        ]
        axes = (
            Axis("share of benign flagged", -0.05, 1.05),
            Axis("share of cancers found", -0.05, 1.05),
        )
        roc = Plot("The ROC curve, with a dot at this threshold.", 330, 300, *axes, marks)
        news = text.lines(
            text.say("Missed cancers: {n} of {all}", n=text.bad(missed), all=missed + found),
            text.say("False alarms: {n} of {all}", n=text.bad(alarms), all=alarms + cleared),
            f"Sensitivity {found_share:.1%}, specificity {1 - false_share:.1%}",
            f"Accuracy {metrics.accuracy(self.y, said):.1%}",
            size=16,
        )
        table = text.confusion_table(self.y, said, (0, 1), DIAGNOSES, size=16)
        return [[self.threshold], [strip, roc], [table.sized(430, 112), news.sized(365, 112)]]
