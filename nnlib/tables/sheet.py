"""Find the table in a grid: its title, its names, and its rows of data."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from os import PathLike
from pathlib import Path

import numpy as np

from ..edge import Array
from .cells import is_missing, is_number, key, name_rows, quote
from .fields import Field, is_id_name, read_fields
from .grid import read_grid

TOP = 50  # rows in which to look for the names
TOTALS = {"total", "totals", "total:", "grand total", "sum", "average", "mean", "soma", "média"}


@dataclass(frozen=True, repr=False, eq=False)
class Sheet:
    """A table as text, before any column is chosen."""

    written: list[str]  # the names as in the file; empty where there is none
    cells: Array  # (rows, columns) of str
    rows: Array  # each row's number in the file, from 1
    notes: list[str]
    separator: str
    decimal: str | None

    @cached_property
    def names(self) -> list[str]:
        """A name of its own for each column."""
        names, seen = [], set()
        for position, written in enumerate(self.written):
            name = first = " ".join(written.split()) or f"column {position}"
            copies = 1
            while key(name) in seen:
                copies += 1
                name = f"{first} ({copies})"
            seen.add(key(name))
            names.append(name)
        return names

    @property
    def labels(self) -> list[str | int]:
        """How to ask for each column: by its name where that is clear, or else by position."""
        counts = Counter(map(key, self.written))
        return [w if w and counts[key(w)] == 1 else k for k, w in enumerate(self.written)]

    @cached_property
    def fields(self) -> list[Field]:
        return read_fields(self.names, self.cells, self.rows, self.separator, self.decimal)

    def find(self, column: str | int) -> int:
        """The position of a column given by its name, in any letter case, or by its position."""
        if isinstance(column, Integral) and 0 <= int(column) < len(self.names):
            return int(column)
        if isinstance(column, str) and column.strip():
            matches = [k for k, name in enumerate(self.written) if name == column]
            for names in (self.written, self.names):
                matches = matches or [k for k, name in enumerate(names) if key(name) == key(column)]
            if len(matches) > 1:
                raise ValueError(
                    f"The columns at positions {matches} are all named {quote(column)}. "
                    "Give the position of the one you mean."
                )
            if matches:
                return matches[0]
        known = ", ".join(map(quote, self.names[:40])) if any(self.written) else "unnamed"
        raise ValueError(
            f"There is no column {column!r}. The columns are {known}, at positions 0 to "
            f"{len(self.names) - 1}. If that looks wrong, give separator= or header=."
        )


def read_sheet(
    path: str | PathLike[str],
    content: bytes | None = None,
    expect: Sequence[str] = (),
    *,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Sheet:
    """Read the file at `path`, or its `content`. `expect` holds names that the header may have."""
    if decimal not in (None, ".", ",") or (separator is not None and len(separator) != 1):
        raise ValueError('decimal must be "." or ",", and separator must be one character.')
    cells, separator, notes = read_grid(
        Path(path).expanduser(), content, separator, encoding, sheet
    )
    filled = cells != ""
    rows = np.flatnonzero(filled.any(axis=1)) + 1
    if not len(rows):
        raise ValueError("This file is empty.")
    if len(blank := np.setdiff1d(np.arange(rows[0], rows[-1]), rows, assume_unique=True)):
        notes.append(f"Skipped empty {name_rows(blank)}.")
    cells, filled = cells[rows - 1], filled[rows - 1]

    first, named = _find_top(cells, filled, {key(name) for name in expect}, header)
    if first:
        notes.append(f"Skipped {name_rows(rows[:first])} above the table: {_glimpse(cells[0])}.")
    notes.append(
        f"Took the column names from row {rows[first]}."
        if named
        else "Found no row of names, so columns go by position, from 0."
    )
    used = filled[first:].any(axis=0)
    if empty := int((~used[: np.flatnonzero(used)[-1]]).sum()):
        notes.append(f"Empty columns skipped: {empty}. Positions do not count them.")
    names = cells[first, used].tolist() if named else [""] * int(used.sum())
    cells, rows = cells[first + named :, used], rows[first + named :]
    if not len(rows):
        raise ValueError("This file has a row of names but no rows of data.")

    names, width, strays = _find_sides(names, cells, rows, notes)
    notes += [note.format(rows=name_rows(rows[bad])) for note, bad in strays if bad.any()]
    keep = ~np.any([bad for _, bad in strays], axis=0)
    return Sheet(names[:width], cells[keep, :width], rows[keep], notes, separator, decimal)


def _glimpse(row: Array) -> str:
    return quote(" ".join(filter(None, row)))


def _find_top(
    cells: Array, filled: Array, expect: set[str], header: bool | None
) -> tuple[int, bool]:
    """The index of the table's first row, and whether that row holds names."""
    body = cells[len(cells) // 2 :][:200]
    columns = np.flatnonzero((body != "").any(axis=0))
    numeric = [
        k for k in columns if 2 * sum(map(is_number, body[:, k])) > sum(map(_present, body[:, k]))
    ]
    counts = filled[:TOP][:, columns].sum(axis=1)
    usual = np.median((body != "").sum(axis=1))
    wide = [i for i, count in enumerate(counts) if count > usual / 2]

    def is_data(i: int) -> bool:
        numbers = sum(map(is_number, cells[i, numeric]))
        return not numeric or 2 * numbers > sum(map(_present, cells[i, numeric]))

    def recurs(i: int, k: int) -> bool:
        below = cells[i + 1 : i + 1000]
        below = below[(below != cells[i]).any(axis=1), k]  # a repeated header does not count
        return key(cells[i, k]) in map(key, below)

    data = next((i for i in wide if is_data(i)), len(counts))
    above = [i for i in wide if i < data]
    if header is False:
        return (above or wide or [0])[0], False
    for i in [*reversed(above), *([data] if data in wide else [])]:
        if any(key(cell) in expect and not recurs(i, k) for k, cell in enumerate(cells[i])):
            return i, True
    if above:
        fullest = [i for i in above if counts[i] >= counts[above].max() - 1]
        # Of several rows of words, a title is the shorter and a row of units has brackets.
        names = [i for i in fullest if not any(c[:1] in ("(", "[") for c in cells[i])] or fullest
        return max(reversed(names), key=lambda i: counts[i]), True
    if data == len(counts):
        return 0, bool(header)
    if header or not numeric:
        return data, bool(header) or not any(recurs(data, k) for k in columns.tolist())
    return data, _counts_up(cells[data, columns], body[:, columns])


def _present(cell: str) -> bool:
    return not is_missing(cell)


def _counts_up(row: Array, body: Array) -> bool:
    """Are these names that happen to be numbers: years in a run, or pandas' 0, 1, 2?"""
    numbers = [int(cell) for cell in row if cell.isdecimal()]
    if len(numbers) < max(3, sum(map(is_number, row))) or set(np.diff(numbers)) != {1}:
        return False
    whole = all(cell.isdecimal() for cell in body.ravel())
    return 1900 <= numbers[0] <= 2100 or (numbers[0] == 0 and not whole)


def _find_sides(
    names: list[str], cells: Array, rows: Array, notes: list[str]
) -> tuple[list[str], int, list[tuple[str, Array]]]:
    """The names, the table's width, and the rows that are not data, each kind with its note."""
    filled = cells != ""
    common = np.flatnonzero(filled.mean(axis=0) > 0.5)
    width = max([k + 1 for k, name in enumerate(names) if name] + [0])
    if width and len(common) and common[-1] >= width:
        labelled = len(set(cells[:, 0])) == len(cells) and names[0] and not is_id_name(names[0])
        text_or_count = not is_number(cells[0, 0]) or cells[0, 0] in ("0", "1")
        if common[-1] > width or not (labelled and text_or_count):
            row = int(filled[:, common[-1]].argmax())
            raise ValueError(
                f"The names cover {width} columns, but row {rows[row]} has {common[-1] + 1}. Name "
                "every column, and put quotes round any cell that contains the separator."
            )
        notes.append("The names start over the second column, as R writes them.")
        names, width = ["", *names], width + 1
    width = width or (common[-1] + 1 if len(common) else len(names))
    total = np.zeros(len(cells), dtype=bool)
    start = filled[-1].argmax()
    if key(cells[-1, start]) in TOTALS:
        total[-1] = cells[-1, start] not in cells[:-1, start]
    too_wide = filled[:, width:].any(axis=1)
    repeated = (cells[:, :width] == np.array(names[:width], dtype=object)).all(axis=1)
    strays = [
        ("Left out {rows}: more cells than the table has columns.", too_wide),
        ("Left out {rows}: the names again.", repeated),
        ("Left out {rows}: a total, not an example.", total),
    ]
    return names, int(width), strays
