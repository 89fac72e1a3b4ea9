"""What a cell of text means: a number, a word, or nothing."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from ..edge import Array

MISSING = {"", "?", "na", "n/a", "nan", "null", "#n/a", "<na>"}
SIGNS = re.compile(r"R\$|US\$|[$€£¥%]")
OWED = re.compile(r"^\((\d.*)\)$|^(\d.*)-$", re.MULTILINE)  # how accountants write a minus
FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
PLAIN = FULL_WIDTH | str.maketrans("−–\xa0\u202f’", "--  '")


def _pattern(decimal: str, group: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+)"
    return re.compile(rf"[+-]?(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?")


POINT, COMMA = _pattern(".", ","), _pattern(",", ".")
AS_POINT, AS_COMMA = str.maketrans("", "", ", '"), str.maketrans(",", ".", ". '")
SHAPE = str.maketrans("23456789", "11111111")


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def readings(cell: str) -> tuple[float | None, float | None]:
    """The cell's number if the decimal mark is a point, and if it is a comma. 1,234 has both."""
    if not cell[-1:].isdigit() or not cell.isascii() or "$" in cell:
        cell = SIGNS.sub("", cell, count=1).translate(PLAIN).strip().replace("- ", "-")
        cell = OWED.sub(r"-\1\2", cell)
    point = float(cell.translate(AS_POINT)) if POINT.fullmatch(cell) else math.inf
    comma = float(cell.translate(AS_COMMA)) if COMMA.fullmatch(cell) else math.inf
    return (point if math.isfinite(point) else None), (comma if math.isfinite(comma) else None)


def read_many(cells: Array) -> tuple[Array, Array, Array, Array]:
    """For each cell: `is_missing`, both `readings` (NaN for None), and whether it is dressed up.

    Cells of one shape, such as 3.14 and 2.72, are numbers in the same ways, so only each shape
    has to be examined.
    """
    codes, shapes = pd.factorize(_translated(cells, SHAPE))
    missing = np.array([is_missing(shape) for shape in shapes], dtype=bool)[codes]
    bare = np.array(
        [not shape.strip("01+-.,eE") and not OWED.match(shape) for shape in shapes], dtype=bool
    )[codes]
    valid = ~np.isnan(_each_reading(shapes))[codes]
    values = np.full(valid.shape, np.nan)
    for k, marks in enumerate((AS_POINT, AS_COMMA)):
        chosen = bare & valid[:, k]
        values[chosen, k] = _translated(cells[chosen], marks)
    dressed = ~bare & valid.any(axis=1)  # such as $5 or (5)
    values[dressed] = _each_reading(cells[dressed])
    values[np.isinf(values)] = np.nan
    return missing, values[:, 0], values[:, 1], dressed


def _each_reading(cells: Array) -> Array:
    return np.array([readings(cell) for cell in cells], dtype=float).reshape(-1, 2)


def _translated(cells: Array, table: Mapping[int, int | None]) -> Array:
    return np.array("\0".join(cells).translate(table).split("\0")[: len(cells)], dtype=object)


def is_number(cell: str) -> bool:
    return readings(cell) != (None, None)


def key(cell: str) -> str:
    """What two spellings of one word share: all but letter case, spacing and a full stop."""
    words = " ".join(unicodedata.normalize("NFKC", cell).casefold().split())
    return words.removesuffix(".") or words


def quote(cell: str) -> str:
    return f"“{cell if len(cell) <= 60 else cell[:60] + '…'}”"


def name_rows(rows: Iterable[int]) -> str:
    """Such as "row 3" or "rows 3, 7–9"."""
    numbers = np.fromiter(rows, int)
    runs = np.split(numbers, np.flatnonzero(np.diff(numbers) != 1) + 1)
    parts = (f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return ("rows {}" if len(numbers) > 1 else "row {}").format(", ".join(parts))
