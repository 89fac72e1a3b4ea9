"""Model-written wrong answers in the manner of beginners. Each is one or more notebook cells.

`#!` marks each line at which a tutor could point. An answer without one has no such line.
"""

import re
from pathlib import Path
from typing import NamedTuple

from nnlib.exercises import Report, check

from .cells import cell

FOLDER = Path(__file__).parent / "data" / "practice"


class Answer(NamedTuple):
    exercise: str
    source: str

    def check(self) -> Report:
        return check(self.exercise, cell(self.source.replace("#!", ""))[self.exercise])

    def is_mispinned(self, report: Report) -> bool:
        marked = {line.split("#!")[0].strip() for line in self.source.split("\n") if "#!" in line}
        return any(place.text.strip() not in marked for place in report.places)


def answers(path: Path) -> list[Answer]:
    """Lines of dashes part a file's answers. In each, the last `def` is the one checked."""
    sources = re.split(r"^---+\n", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return [Answer(re.findall(r"^def (\w+)", text, re.MULTILINE)[-1], text) for text in sources]
