"""A file to a grid of text cells, with a row for each row that a spreadsheet would show."""

import csv
import io
import re
import zipfile
from pathlib import Path
from typing import Any

import charset_normalizer
import numpy as np
import pandas as pd

from ..edge import Array
from .cells import readings

MAX_BYTES = 100_000_000  # for .xlsx, once unpacked
MAX_COLUMNS = 2_000
MAX_CELLS = 50_000_000
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
SEPARATORS = {
    "\t": "Read as text separated by tabs.",
    ";": "Read as text separated by semicolons.",
    "|": "Read as text separated by bars.",
    ",": "Read as text separated by commas.",
    " ": "Read as text separated by spaces.",
}
# What to say when a table is over a limit.
BYTES = "This table has {count:,} bytes, and the limit is {limit:,}."
UNPACKED = "This table has {count:,} bytes once unpacked, and the limit is {limit:,}."
COLUMNS = "This table has {count:,} columns, and the limit is {limit:,}."
CELLS = "This table has {count:,} cells, and the limit is {limit:,}."
OTHER_FORMATS = {".xls", ".ods", ".numbers", ".pdf", ".json", ".zip", ".gz", ".docx", ".html"}


def read_grid(
    path: Path,
    content: bytes | None,
    separator: str | None,
    encoding: str | None,
    sheet: str | None,
) -> tuple[Array, str, list[str]]:
    """The cells as a 2-D array of stripped strings, the separator, and notes on what was done."""
    if path.suffix.lower() in OTHER_FORMATS:
        raise ValueError(f"{path.suffix} files cannot be read. Save the table as .csv or .xlsx.")
    if content is None:
        if not path.is_file():
            raise FileNotFoundError(f"There is no file at {path}. Check the name and the folder.")
        _limit(path.stat().st_size, MAX_BYTES, BYTES)
        content = path.read_bytes()
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        frame, notes = _workbook(content, sheet)
        separator = ""
    else:
        text = _decode(content, encoding)
        separator = separator or _sniff(text)
        frame = _delimited(text, separator)
        notes = [SEPARATORS.get(separator, f"Read as text separated by {separator!r}.")]
    return np.frompyfunc(str.strip, 1, 1)(frame.to_numpy(dtype=object)), separator, notes


def _limit(count: int, limit: int, template: str) -> None:
    if count > limit:
        raise ValueError(template.format(count=count, limit=limit))


def _decode(content: bytes, encoding: str | None) -> str:
    match = charset_normalizer.from_bytes(
        content, cp_isolation=[encoding] if encoding else ENCODINGS, threshold=1.0
    ).best()
    advice = 'Save it as "CSV UTF-8" or .xlsx, or give encoding=.'
    if match is None:
        if encoding:
            raise ValueError(f"This file is not text in {encoding}. {advice}")
        raise ValueError(f"This file is not text in UTF-8, UTF-16 or Windows-1252. {advice}")
    text = io.StringIO(str(match).lstrip("\ufeff"), newline=None).read()
    if "\0" in text:
        row = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f"Row {row} holds a NUL character, so this is not plain text. {advice}")
    return text


def _sniff(text: str) -> str:
    # The sniffer counts characters, so it is shown only plain rows: no title or footer, no
    # quoted text, no padding, and no decimal comma in a number that stands between spaces.
    rows = re.sub(r'"[^"]*"|\'', "x", text[:300_000]).split("\n")
    rows = [re.sub(" +", " ", row.strip(" ")) for row in rows if row.strip()][:200]
    rows = rows[len(rows) // 2 : len(rows) - len(rows) // 6]
    rows = [re.sub(r"(?<!\S)-?\d+,\d+(?!\S)", "0", row) if " " in row else row for row in rows]
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    try:
        return sniffer.sniff("\n".join(rows), "".join(SEPARATORS)).delimiter
    except csv.Error:  # one column, or rows of uneven length: the rest of the reader says which
        return ","


def _delimited(text: str, separator: str) -> pd.DataFrame:
    if not text.strip():
        raise ValueError("This file is empty.")
    rows = text.split("\n")
    spaces = separator == " "
    width = 1 + max(len(row.split()) if spaces else row.count(separator) for row in rows)
    _limit(width - spaces, MAX_COLUMNS, COLUMNS)
    _limit(width * len(rows), MAX_CELLS, CELLS)
    del rows
    try:
        return pd.read_csv(
            io.BytesIO(text.encode()),
            sep=r"\s+" if spaces else separator,
            names=range(width),
            index_col=False,
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        if opened := re.search(r"inside string starting at row (\d+)", str(error)):
            raise ValueError(
                f'Row {int(opened[1]) + 1} opens a quote (") that never closes.'
            ) from None
        raise ValueError(f"The rows of this file do not line up: {error}") from None


def _workbook(content: bytes, sheet: str | None) -> tuple[pd.DataFrame, list[str]]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            size = sum(entry.file_size for entry in archive.infolist())
        book = pd.ExcelFile(io.BytesIO(content), engine="openpyxl") if size <= MAX_BYTES else None
    except Exception as error:  # damaged bytes surface as many kinds of error
        raise ValueError(f"This is not a readable .xlsx file: {error}") from None
    _limit(size, MAX_BYTES, UNPACKED)
    assert book is not None
    with book:
        names = [str(name) for name in book.sheet_names]
        if sheet is not None and sheet not in names:
            raise ValueError(f"There is no sheet {sheet!r}. The sheets are {names}.")
        for name in [sheet] if sheet else names:
            page = book.book[name]
            _limit(page.max_column or 0, MAX_COLUMNS, COLUMNS)
            _limit((page.max_column or 0) * (page.max_row or 0), MAX_CELLS, CELLS)
            frame = pd.read_excel(book, name, header=None, dtype=object, na_filter=False)
            if frame.size:
                note = f"Read the sheet {name!r}."
                if len(names) > 1:
                    note = f"Read the sheet {name!r} of {names}; sheet= picks another."
                return frame.map(_as_text), [note]
    raise ValueError("This file is empty.")


def _as_text(value: Any) -> str:
    text = "" if pd.isna(value) else str(value)
    # A true number must never pass for one with a thousands mark, so 1.234 is written 1.2340.
    return text + "0" if isinstance(value, float) and None not in readings(text) else text
