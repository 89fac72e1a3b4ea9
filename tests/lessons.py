"""The committed notebooks, and the exercises in them."""

import re
from dataclasses import dataclass
from pathlib import Path

import nbformat

PATHS = sorted((Path(__file__).parents[1] / "notebooks").glob("[0-9][0-9]_*.ipynb"))


@dataclass
class Task:
    lesson: str
    index: int  # of the stub's cell
    stub: str
    check: str
    help: str

    @property
    def name(self):
        return re.fullmatch(r'check\("(\w+)", \w+\)', self.check)[1]

    @property
    def solution(self):
        return re.search(r"Worked solution.*?```python\n(.*?)```", self.help, re.DOTALL)[1]


def read(path):
    return nbformat.read(path, as_version=4)


def tasks(path):
    cells = read(path).cells
    return [
        Task(path.stem, k, *(cell.source for cell in cells[k : k + 3]))
        for k in range(len(cells))
        if "exercise" in cells[k].metadata.get("tags", [])
    ]


TASKS = [task for path in PATHS for task in tasks(path)]
