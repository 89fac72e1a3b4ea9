"""Read a lab as a learner does: from the HTML and SVG that its widgets hold."""

import base64
import io
import re

from bs4 import BeautifulSoup
from PIL import Image

from nnlib import labs

LABS = labs.NAMES


def page(lab):
    return BeautifulSoup("".join(slot.html.value for slot in lab.slots), "html.parser")


def words(lab):
    return " ".join(page(lab).get_text(" ").replace("−", "-").split())


def number(lab, before):
    """The number that follows these words."""
    return float(re.search(re.escape(before) + r" ?(-?\d+\.?\d*)", words(lab))[1])


def table(lab, index=0):
    rows = page(lab)("table")[index]("tr")[1:]
    return [[cell.text.replace("−", "-") for cell in row("td")] for row in rows]


def lit(lab):
    return [tag.text.replace("−", "-") for tag in page(lab).select("b[style*=background]")]


def pictures(lab):
    return [(slot.html.value, bytes(slot.image.value)) for slot in lab.slots]


def image(slot):
    return Image.open(io.BytesIO(base64.b64decode(bytes(slot.image.value).split(b",")[1])))


def press(lab, label):
    (button,) = (c for c in lab.controls if c.description == label)
    button.click()
    if lab.error:
        raise lab.error


def advance(lab, steps):
    lab.act(lambda: lab._hurry(steps, 600))


def charts(lab):
    return [slot.panel for slot in lab.slots if hasattr(slot.panel, "marks")]


def marks(chart):
    """A chart's marks, by the labels in its legend."""
    return {mark.label: mark for mark in chart.marks}
