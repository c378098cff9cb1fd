"""Typed columns from a CSV file. Other columns reach neither the result nor a message."""

import os
import re
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from coursestats.study.errors import file_error
from coursestats.study.spreadsheets.entries import (
    NUMBER,
    Kind,
    Value,
    column_parser,
    is_blank,
    tidy,
)
from coursestats.study.spreadsheets.platforms import rows_added_by_platform, without_subheadings
from coursestats.study.spreadsheets.sheet import Row, Sheet, heading_key, read_sheet
from coursestats.study.spreadsheets.totals import summary_rows

MAX_ROWS = 100_000
# One word or a short number: too little to be a run of unsplit cells, or an ID.
QUOTABLE = re.compile(r"[^\W\d]{1,20}|[-+\d.,]{1,7}")

Parser = Callable[[str], Value | None]
Parsers = Mapping[str, Parser]


@dataclass(frozen=True, eq=False)
class Table:
    """Read-only columns of equal length, as `table["name"]`. `blank` rows were left out."""

    columns: dict[str, NDArray[Any]]
    blank: int

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self.columns[name]

    @property
    def n(self) -> int:
        """The number of rows kept."""
        return len(next(iter(self.columns.values())))


def read_columns(
    path: str | os.PathLike[str], columns: Mapping[str, Kind], *, max_rows: int = MAX_ROWS
) -> Table:
    """Read the named columns of a CSV file, as a spreadsheet or a survey tool saves it.

    A column's kind is "yes/no" (giving bools), "number" or `Number(least, most)` (floats),
    "label" (text), or a tuple of the labels allowed. A row with a blank in any named column is
    left out and counted. Any other fault raises `StudyError`.

        table = read_columns("sleep.csv", {"hours": "number", "coffee": "yes/no"})
        table["hours"][table["coffee"]].mean()
    """
    rows = read_rows(Path(path), columns, max_rows)
    complete = [row for row in rows if None not in row]
    if not complete:
        raise file_error(Path(path), [("", f"every row has a blank in {' or '.join(columns)}")])
    arrays = map(read_only, zip(*complete, strict=True))
    return Table(dict(zip(columns, arrays, strict=True)), blank=len(rows) - len(complete))


def read_rows(path: Path, columns: Mapping[str, Kind], max_rows: int) -> list[list[Any]]:
    """Each row's values in the order of `columns`, with None for a blank."""
    if not columns:
        raise ValueError("name at least one column to read")
    exported = read_sheet(path, columns, max_rows)
    sheet = without_subheadings(exported)
    if not sheet.body:
        raise file_error(path, [(sheet.header.place, "there are no rows below the header")])
    refused = _misfits(sheet)
    refused |= rows_added_by_platform(_without(exported, refused))
    refused |= summary_rows(_without(sheet, refused), columns)
    body = _without(sheet, refused).body
    parsers = {name: _parser(sheet, body, name, kind) for name, kind in columns.items()}

    problems: list[tuple[str, str]] = []
    if any(kind != "label" for kind in columns.values()):  # any title would pass for a label
        problems += _data_above_header(sheet, parsers)
    rows = []
    for row in sheet.body:
        if row.place in refused:
            problems.append((row.place, refused[row.place]))
            continue
        values, causes = _parse(sheet, row, parsers)
        rows.append(values)
        if row is sheet.body[0] and causes and _may_be_headings(sheet, row, values):
            causes[-1] += ". If this row holds more headings or units, delete it"
        problems += [(row.place, cause) for cause in causes]
    if problems:
        raise file_error(path, problems)
    return rows


def read_only(values: ArrayLike, dtype: DTypeLike | None = None) -> NDArray[Any]:
    """A copy that a page cannot sort or shuffle in place by accident."""
    array = np.array(values, dtype=dtype)
    array.flags.writeable = False
    return array


def _without(sheet: Sheet, places: Container[str]) -> Sheet:
    return replace(sheet, body=[row for row in sheet.body if row.place not in places])


def _parser(sheet: Sheet, body: list[Row], name: str, kind: Kind) -> Parser:
    """A function that reads one cell of the column as it was saved, giving None for a blank."""
    cells = [tidy(row.cells[sheet.positions[name]]) for row in body]
    parse = column_parser(kind, cells, sheet.separator)

    @cache  # a long column has few distinct cells
    def parse_saved(cell: str) -> Value | None:
        text = tidy(cell)
        return None if is_blank(text) else parse(text)

    return parse_saved


def _parse(sheet: Sheet, row: Row, parsers: Parsers) -> tuple[list[Value | None], list[str]]:
    values, causes = [], []
    for name, parse in parsers.items():
        cell = row.cells[sheet.positions[name]]
        try:
            values.append(parse(cell))
        except ValueError as error:
            text = tidy(cell)
            # In a shifted row this cell may belong to another column, and hold a name.
            quotable = len(row.cells) == len(parsers) and QUOTABLE.fullmatch(text)
            causes.append(f"{repr(text) if quotable else 'the value'} under {name} {error}")
    return values, causes


def _may_be_headings(sheet: Sheet, row: Row, values: list[Value | None]) -> bool:
    """Whether nothing in the used columns was read, or even starts as a number does."""
    numeric = any(NUMBER.match(tidy(row.cells[i])) for i in sheet.positions.values())
    return not numeric and all(value is None for value in values)


def _misfits(sheet: Sheet) -> dict[str, str]:
    """The rows that do not fit under the header, as place -> cause."""
    header = sheet.header.cells
    key = cache(heading_key)
    wanted = [(position, key(name)) for name, position in sheet.positions.items()]
    # A separator that ends every row, or only the header, shifts nothing.
    even = len({len(row.cells) for row in sheet.body}) == 1
    misfits = {}
    for row in sheet.body:
        unmatched = row.cells[len(header) :] + header[len(row.cells) :]
        if unmatched and (not even or any(map(tidy, unmatched))):
            misfits[row.place] = (
                f"the header has {len(header)} cells and this row has {len(row.cells)}. "
                "Look for a missing or extra separator, or delete the row if it is a note"
            )
        elif all(key(row.cells[position]) == heading for position, heading in wanted):
            misfits[row.place] = "the header is repeated here. Delete this row"
    return misfits


def _data_above_header(sheet: Sheet, parsers: Parsers) -> Iterator[tuple[str, str]]:
    """Sorting a whole sheet moves its header down, and rows above it would pass for a title."""
    for row in sheet.above:
        if len(row.cells) == len(sheet.header.cells):
            values, causes = _parse(sheet, row, parsers)
            if not causes and None not in values:
                yield (
                    row.place,
                    f"data stand above the header. Move {sheet.header.place} to the top",
                )
                return
