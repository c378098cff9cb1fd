"""The layout of a CSV file: its separator, its header and its rows."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from coursestats.study.errors import StudyError, file_error
from coursestats.study.files import read_text
from coursestats.study.spreadsheets.entries import tidy

SEPARATORS = "\t;,|"  # in order of preference: a heading is likelier to hold a comma than a tab
HEADER_WITHIN = 50
# Excel takes a first line of sep=; as naming the separator, and shows no row for it.
SEPARATOR_LINE = re.compile(rf'"?sep=([{SEPARATORS}])"?[{SEPARATORS} ]*(\r\n?|\n)', re.IGNORECASE)


class Row(NamedTuple):
    """One row of cells, and its place as a message gives it."""

    place: str
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    """A file split at its header, without its empty rows. `positions` locates each column."""

    separator: str
    above: list[Row]
    header: Row
    body: list[Row]
    positions: dict[str, int]


def heading_key(heading: str) -> str:
    """What is left to compare when case, spacing and punctuation are set aside."""
    return re.sub(r"[\s_\-.?:\"']", "", tidy(heading).casefold())


def read_sheet(path: Path, names: Collection[str], max_rows: int) -> Sheet:
    """Read a file whose header has each of `names` once, above at most `max_rows` rows."""
    text = read_text(path)
    keys = {heading_key(name) for name in names}
    separator = _separator(path, text, keys)
    rows = _rows(path, text, separator)
    top = list(islice(rows, HEADER_WITHIN))
    if not top:
        raise file_error(path, [("", "the file is empty")])

    start = _header_index(top, keys)
    if not _wanted(top[start], keys):
        cause = f"no header row has a column named {' or '.join(names)}. Add or rename the headings"
        raise file_error(path, [(top[start].place, cause)])
    positions = _positions(path, top[start], names)

    body = [*top[start + 1 :], *islice(rows, max_rows + 1)]
    if len(body) > max_rows:
        cause = f"the file is over the limit of {max_rows:,} rows. Use a random sample of them"
        raise file_error(path, [(body[max_rows].place, cause)])
    if not body:
        raise file_error(path, [(top[start].place, "there are no rows below the header")])
    return Sheet(separator, top[:start], top[start], body, positions)


def _wanted(row: Row, keys: set[str]) -> int:
    return len(keys.intersection(map(heading_key, row.cells)))


def _header_index(top: list[Row], keys: set[str]) -> int:
    """The first row with most of the wanted headings. A lone cell may be a title, so it yields."""
    ranks = [(_wanted(row, keys), sum(map(bool, row.cells)) > 1) for row in top]
    return ranks.index(max(ranks))


def _separator(path: Path, text: str, keys: set[str]) -> str:
    """The one that best yields the wanted headings. Titles and decimal commas mislead a count."""
    declared = SEPARATOR_LINE.match(text)

    def merit(separator: str) -> tuple[int, ...]:
        top: list[Row] = []
        with suppress(StudyError):  # quotes seem broken under the wrong separator
            top.extend(islice(_rows(path, text, separator), HEADER_WITHIN))
        if not top:
            return ()
        header, *below = top[_header_index(top, keys) :]
        is_declared = declared is not None and declared[1] == separator
        fitting = sum(len(row.cells) == len(header.cells) for row in below)
        # A single column splits under none, and a tab then keeps 49,4 as one cell.
        return _wanted(header, keys), is_declared, len(header.cells) > 1, fitting

    return max(SEPARATORS, key=merit)


def _rows(path: Path, text: str, separator: str) -> Iterator[Row]:
    declared = SEPARATOR_LINE.match(text)
    lines = io.StringIO(text, newline="")
    if declared:
        lines.readline()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    first_line = 2 if declared else 1
    number, line = 1, first_line

    def place() -> str:
        # A line break inside a cell puts a spreadsheet's count behind a text editor's.
        return f"row {number}" if number == line else f"row {number} (line {line})"

    try:
        for cells in reader:
            if "".join(cells).strip().strip(SEPARATORS + " "):
                yield Row(place(), cells)
            number, line = number + 1, first_line + reader.line_num
    except csv.Error:
        cause = 'a quotation mark (") is not closed, or text follows the closing one'
        raise file_error(path, [(place(), cause)]) from None


def _positions(path: Path, header: Row, names: Collection[str]) -> dict[str, int]:
    found = {
        name: [i for i, cell in enumerate(header.cells) if heading_key(cell) == heading_key(name)]
        for name in names
    }
    causes = [
        f"the header has {len(places)} columns named {name}. Keep one"
        if places
        else f"the header has no column named {name}. Add it, or rename its heading"
        for name, places in found.items()
        if len(places) != 1
    ]
    if causes:
        raise file_error(path, [(header.place, cause) for cause in causes])
    return {name: places[0] for name, places in found.items()}
