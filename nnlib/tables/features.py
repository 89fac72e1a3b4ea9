"""Choose a target and features from a sheet, and report every decision."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from typing import Any, Self

import numpy as np
import pandas as pd

from ..datasets import Dataset
from ..edge import Array
from ..fitting.columns import Column
from ..fitting.labels import MAX_CLASSES
from ..fitting.model import Model
from .cells import key, name_rows, quote
from .fields import Field, is_id_name
from .grid import MAX_CELLS
from .sheet import Sheet, read_sheet

MAX_CATEGORIES = 100
INDEX_NAME = re.compile(r"|index|unnamed: \d+|#|row|rownames|\.\.\.1")
# What to say of a row with a gap, and of a row with a slip.
IN_TRAINING = (
    "Left out {rows}: no value for {column}.",
    "Left out {rows}: not a number in column {column} ({examples}).",
)
IN_PREDICTION = (
    "No answer for {rows}: no value for {column}.",
    "No answer for {rows}: not a number in column {column} ({examples}).",
)
Columns = str | int | Sequence[str | int]


@dataclass(frozen=True, repr=False, eq=False)
class Table(Dataset):
    notes: list[str]
    columns: tuple[Column, ...]  # give these to `train`, so that the model can read other files
    rows: Array  # each example's row in the file, from 1

    def take(self, which: Array) -> Self:
        return replace(super().take(which), rows=self.rows[which])


@dataclass(frozen=True)
class Predictions:
    rows: list[int]  # every row of data in the file, from 1
    predicted: list[Any]  # an answer for each, or None where the notes say why there is none
    notes: list[str]


def read_table(
    path: str | PathLike[str], target: str | int, drop: Columns = (), **options: Any
) -> Table:
    """Read delimited text or .xlsx. A column is a name, or a position from 0.

    `header`, `separator`, `decimal`, `encoding` and `sheet` override what would be detected.
    """
    expect = [column for column in (target, *_several(drop)) if isinstance(column, str)]
    return select(read_sheet(path, expect=expect, **options), target, drop)


def _several(columns: Columns) -> Sequence[str | int]:
    return [columns] if isinstance(columns, str | int) else list(columns)


def select(sheet: Sheet, target: str | int, drop: Columns = ()) -> Table:
    """The arrays for one choice of target and features."""
    aim, dropped = sheet.find(target), {sheet.find(column) for column in _several(drop)}
    if aim in dropped:
        raise ValueError(f"The target, {quote(sheet.names[aim])}, is also among those to drop.")
    notes, chosen = list(sheet.notes), []
    for k, field in enumerate(sheet.fields):
        if sheet.written[k] and key(sheet.written[k]) != key(field.name):
            notes.append(
                f"The name {quote(sheet.written[k])} is taken, "
                f"so position {k} is {quote(field.name)}."
            )
        if k != aim:
            if k in dropped:
                notes.append(f"Left out column {quote(field.name)}: as you asked.")
            elif why := why_unfit(sheet, k):
                notes.append(why)
            else:
                chosen.append(field)
    if not chosen:
        raise ValueError(f"No column is left to learn from. {' '.join(notes)}")
    answer = sheet.fields[aim]
    fields = [answer, *chosen]
    if any(field.numeric and "," in field.marks for field in fields):
        notes.append("Read commas in numbers as decimal marks.")
    values = [field.numbers(notes) if field.numeric else field.words(notes) for field in fields]
    keep = _complete(fields, [field.numeric for field in fields], notes, IN_TRAINING)
    if keep.sum() < 2:
        raise ValueError(f"Fewer than two rows are complete. {' '.join(notes)}")
    y, *features = (column[keep] for column in values)
    columns = tuple(_describe(field, x, notes) for field, x in zip(chosen, features, strict=True))
    for field, words in zip(fields, (y, *features), strict=True):
        if not field.numeric and (alone := ~pd.Index(words).duplicated(keep=False)).any():
            notes.append(
                f"Column {quote(field.name)}: no other row has the same word as "
                f"{name_rows(sheet.rows[keep][alone])}, such as {quote(words[alone][0])}. "
                "Is it a typing slip?"
            )
    X, y = _matrix(columns, features), _target(answer.name, y)
    notes.append(f"Kept {len(y)} rows and {X.shape[1]} features, to predict {quote(answer.name)}.")
    names = [name for column in columns for name in column.feature_names]
    return Table(X, y, names, notes, columns, sheet.rows[keep])


def why_unfit(sheet: Sheet, k: int) -> str:
    """A note on why column k cannot be a feature, or "" if it can."""
    field, rows, column = sheet.fields[k], len(sheet.rows), quote(sheet.names[k])
    different, absent = int((~field.missing).sum()), int(field.counts[field.missing].sum())
    if is_id_name(sheet.written[k]):
        return f"Left out column {column}: its name says that it is an id."
    if absent == rows:
        return f"Left out column {column}: it is empty."
    if absent > rows / 2:
        return f"Left out column {column}: {absent} of its {rows} cells are missing."
    if different >= rows - absent and (not field.numeric or not (field.point % 1 > 0).any()):
        if not any(sheet.written):  # with no names, only a plain count gives an index away
            is_index = (
                k == 0 and rows > 9 and field.point[0] < 2 and set(np.diff(field.point)) == {1}
            )
        else:
            name = key(sheet.written[k])
            is_index = bool(INDEX_NAME.fullmatch(name)) and (k == 0 or bool(name))
        if is_index:
            return f"Left out column {column}: it is a row index."
    if not field.numeric and different > max(20, rows / 2):
        return (
            f"Left out column {column}: with {different} different texts in {rows} rows, "
            "it looks like an identifier."
        )
    return ""


def _complete(
    fields: list[Field], numeric: list[bool], notes: list[str], templates: tuple[str, str]
) -> Array:
    """Which rows have a usable cell in every field. The others are noted."""
    keep = np.ones(len(fields[0].rows), dtype=bool)
    for field, is_numeric in zip(fields, numeric, strict=True):
        (gap, slip), column = templates, quote(field.name)
        if (absent := field.missing[field.codes]).any():
            notes.append(gap.format(rows=name_rows(field.rows[absent]), column=column))
        if is_numeric and len(bad := field.slips()):
            examples = ", ".join(map(quote, field.cells[pd.unique(field.codes[bad])[:5]]))
            rows = name_rows(field.rows[bad])
            notes.append(slip.format(rows=rows, column=column, examples=examples))
        keep &= field.is_number[field.codes] if is_numeric else ~absent
    return keep


def _describe(field: Field, values: Array, notes: list[str]) -> Column:
    name, different = quote(field.name), pd.unique(values)
    whole = not field.numeric or not (values % 1).any()
    if whole and len(values) >= 10 and len(different) >= 0.98 * len(values):
        notes.append(
            f"Column {name} hardly ever repeats, like an identifier. If it is one, drop it."
        )
    if field.numeric:
        return Column(field.name)
    if len(different) > MAX_CATEGORIES:
        raise ValueError(
            f"Column {name} has {len(different)} categories, and the limit is {MAX_CATEGORIES}. "
            "Drop it, or group its values."
        )
    mixed = " It mixes numbers with words." if field.is_number.any() else ""
    notes.append(f"Column {name} is text, so it became {len(different)} columns of 0 and 1.{mixed}")
    return Column(field.name, tuple(sorted(different, key=key)))


def _matrix(columns: Sequence[Column], values: list[Array]) -> Array:
    if (size := len(values[0]) * sum(len(c.feature_names) for c in columns)) > MAX_CELLS:
        raise ValueError(f"The features need {size:,} cells, and the limit is {MAX_CELLS:,}.")
    blocks = [
        pd.Index(column.categories).get_indexer(pd.Index(x))[:, None]
        == np.arange(len(column.categories))
        if column.categories
        else x
        for column, x in zip(columns, values, strict=True)
    ]
    return np.column_stack(blocks).astype(float, copy=False)


def _target(name: str, y: Array) -> Array:
    classes = pd.unique(y)
    if len(classes) == 1:
        raise ValueError(
            f"The target {quote(name)} is {classes[0]} in every row: nothing to learn."
        )
    if y.dtype != object:
        return y.astype(int) if not (y % 1).any() and np.abs(y).max() < 2**53 else y
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"The target {quote(name)} has {len(classes)} different texts, such as "
            f"{quote(classes[0])}, and the limit is {MAX_CLASSES} classes."
        )
    if (longest := max(map(len, classes))) > 200:
        raise ValueError(f"The target has a label of {longest} characters; the limit is 200.")
    return y.astype(str)


def predict_file(
    model: Model, path: str | PathLike[str], drop: Columns = (), **options: Any
) -> Predictions:
    """Predict each row of a file. Columns are matched by name, and it needs no target."""
    if not model.columns:
        raise ValueError("This model does not know its columns. Train with columns=table.columns.")
    sheet = read_sheet(path, expect=[column.name for column in model.columns], **options)
    notes, fields = list(sheet.notes), _match(model, sheet, drop)
    if unused := [quote(field.name) for field in sheet.fields if field not in fields]:
        notes.append(f"The model does not use {', '.join(unused)}.")
    keep = _complete(fields, [not c.categories for c in model.columns], notes, IN_PREDICTION)
    values = []
    for column, field in zip(model.columns, fields, strict=True):
        if not column.categories:
            values.append(field.numbers(notes))
            continue
        known = {key(category): category for category in column.categories}
        words = np.array([known.get(key(cell), "") for cell in field.cells], dtype=object)
        if (new := ((words == "") & ~field.missing)).any():
            notes.append(
                f"No answer for {name_rows(sheet.rows[new[field.codes]])}: the model has never "
                f"seen a {quote(column.name)} such as {field.first(new)}."
            )
        values.append(words[field.codes])
        keep &= values[-1] != ""
    if not keep.any():
        raise ValueError(f"No row can be predicted. {' '.join(notes)}")
    predicted = np.full(len(keep), None)
    predicted[keep] = model.predict(_matrix(model.columns, [x[keep] for x in values])).tolist()
    return Predictions(sheet.rows.tolist(), predicted.tolist(), notes)


def _match(model: Model, sheet: Sheet, drop: Columns) -> list[Field]:
    dropped = {sheet.find(column) for column in _several(drop)}
    fields = [field for k, field in enumerate(sheet.fields) if k not in dropped]
    names = [column.name for column in model.columns]
    if not any(sheet.written) and all(re.fullmatch(r"column \d+", name) for name in names):
        if len(fields) != len(names):
            raise ValueError(
                f"This file has no names, so it must hold just the model's {len(names)} columns, "
                f"in order, but it has {len(fields)}. Leave out any others with drop=."
            )
        return fields
    by_name = {key(field.name): field for field in fields}
    if absent := [quote(name) for name in names if key(name) not in by_name]:
        raise ValueError(
            f"The model needs the columns {', '.join(absent)}, but this file has "
            f"{', '.join(quote(field.name) for field in fields[:40])}."
        )
    for name in names:
        if f"{key(name)} (2)" in by_name and f"{key(name)} (2)" not in map(key, names):
            raise ValueError(f"Two columns are named {quote(name)}. Drop one by its position.")
    return [by_name[key(name)] for name in names]
