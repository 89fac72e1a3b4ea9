"""Run code as a notebook does, with its lines kept for tracebacks."""

import linecache
import math
from typing import Any

import numpy as np

import nnlib
from nnlib.exercises import check, my

HELPERS = """
def g(z):
    return 1 / (1 + np.exp(-z))

def slope(z):
    return 1 / (2 + 2 * np.cosh(z))
"""


def cell(source: str, names: dict[str, Any] | None = None) -> dict[str, Any]:
    """The notebook's variables afterwards. Give `names` to go on in the same notebook."""
    if names is None:
        names = cell(
            HELPERS,
            {
                "__name__": "__main__",
                "np": np,
                "math": math,
                "nnlib": nnlib,
                "check": check,
                "my": my,
            },
        )
    file = f"<cell {hash(source)}>"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec"), names)
    return names
