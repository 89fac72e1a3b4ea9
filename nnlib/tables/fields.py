"""Read each column of text as numbers or as categories."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ..edge import Array
from .cells import OWED, SIGNS, key, quote, read_many

ID_NAME = re.compile(r"(?i:(.*[\W_])?(id|uuid)|id[\W_].*)|.*[a-z]I[dD]")


def is_id_name(name: str) -> bool:
    return bool(ID_NAME.fullmatch(name))


@dataclass(frozen=True, eq=False)
class Field:
    """One column. Work is done once for each different cell, and `codes` spreads it over rows."""

    name: str
    rows: Array
    codes: Array
    cells: Array  # the different cells
    missing: Array  # for each different cell
    point: Array  # its value if the decimal mark is a point, or NaN
    comma: Array  # and if it is a comma
    dressed: Array  # a number with more than digits and marks, such as $5
    file_mark: str | None = None  # the decimal mark to assume when the column does not show one
    forced: bool = False

    @cached_property
    def counts(self) -> Array:
        return np.bincount(self.codes, minlength=len(self.cells))

    @cached_property
    def is_number(self) -> Array:
        return ~(np.isnan(self.point) & np.isnan(self.comma))

    @cached_property
    def numeric(self) -> bool:
        """Numbers, apart from a few slips. A handful of codes such as 1, 2, 3+ are categories."""
        numbers, words = self.counts[self.is_number], self.counts[~self.is_number & ~self.missing]
        few = words.sum() <= max(1, 0.05 * numbers.sum()) or len(numbers) > 10
        return bool(numbers.sum() >= max(words.sum(), 1) and few)

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks that some cell of this column proves."""
        proofs = {".": np.isnan(self.comma), ",": np.isnan(self.point)}
        return {mark for mark, only in proofs.items() if (only & self.is_number).any()}

    def first(self, which: Array) -> str:
        row = which[self.codes].argmax()
        return f"{quote(self.cells[self.codes[row]])} in row {self.rows[row]}"

    def numbers(self, notes: list[str]) -> Array:
        """A float for each row, with NaN where there is none."""
        column = quote(self.name)
        shown = next(iter(self.marks)) if len(self.marks) == 1 else None
        mark = self.file_mark if self.forced or not self.marks else shown
        if (two_ways := np.abs(self.point - self.comma) > 0).any():
            if mark is None:
                raise ValueError(
                    f"Column {column} has {self.first(two_ways)}, where the mark could be a "
                    "decimal mark or stand for thousands. Say which decimal mark the file uses: "
                    'decimal="." or ",".'
                )
            two_ways[two_ways] = [mark not in cell for cell in self.cells[two_ways]]
            if two_ways.any():
                notes.append(
                    f"Column {column}: the mark in {self.first(two_ways)} stands for thousands."
                )
        if len(self.marks) == 2:
            notes.append(
                f"Column {column} mixes decimal points and decimal commas; both were read."
            )
        blob = "\n".join(self.cells[self.dressed])
        if owed := OWED.search(blob):
            notes.append(f"Column {column}: read numbers such as {quote(owed[0])} as negative.")
        if signs := set(SIGNS.findall(blob)):
            percent = np.array(["%" in cell for cell in self.cells])
            bare = self.is_number & ~percent & (self.point != 0)
            if len(signs) > 1:
                units = ", ".join(sorted(signs))
                raise ValueError(f"Column {column} mixes units ({units}). Use one.")
            if "%" in signs and bare.any():
                odd = self.first(bare)
                raise ValueError(f"Column {column} mixes units (%), such as {odd}. Use one.")
            notes.append(f"Column {column}: read the numbers without their {signs.pop()} sign.")
        best, other = (self.comma, self.point) if mark == "," else (self.point, self.comma)
        return np.where(np.isnan(best), other, best)[self.codes]

    def slips(self) -> Array:
        """Where a numeric column has cells that are neither numbers nor missing."""
        return np.flatnonzero((~self.is_number & ~self.missing)[self.codes])

    def words(self, notes: list[str]) -> Array:
        """A word for each row, in its commonest spelling, with "" where there is none."""
        spelling: dict[str, str] = {}
        for k in np.argsort(-self.counts, kind="stable"):
            spelling.setdefault(key(self.cells[k]), " ".join(self.cells[k].split()))
        words = np.array([spelling[key(cell)] for cell in self.cells], dtype=object)
        words[self.missing] = ""
        if (changed := (words != self.cells) & ~self.missing).any():
            pairs = zip(self.cells[changed][:10], words[changed], strict=False)
            merged = ", ".join(f"{quote(old)} as {quote(new)}" for old, new in pairs)
            notes.append(f"Column {quote(self.name)}: read {merged}.")
        return words[self.codes]


def _read(name: str, column: Array, rows: Array) -> Field:
    codes, cells = pd.factorize(column)
    return Field(name, rows, codes, cells, *read_many(cells))


def read_fields(
    names: list[str], cells: Array, rows: Array, separator: str, decimal: str | None
) -> list[Field]:
    """All the columns. One that shows no decimal mark of its own takes the rest of the file's."""
    fields = [_read(name, cells[:, k], rows) for k, name in enumerate(names)]
    marks = {mark for field in fields if field.numeric for mark in field.marks}
    if not marks and separator != ";":  # semicolons come from places where 1.234 is a thousand
        commas = any("," in cell for f in fields if f.numeric for cell in f.cells[f.is_number])
        marks = set() if commas else {"."}
    mark = decimal or (marks.pop() if len(marks) == 1 else None)
    return [replace(field, file_mark=mark, forced=bool(decimal)) for field in fields]
