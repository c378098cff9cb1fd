"""Finding the rows that summarise others: totals, means, counts and the like.

A label is seldom proof, since Max is a name and Average a rating. So it is weighed with its
column, the rest of its row, and whether the row's number is the statistic that it names.
"""

import math
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coursestats.study.spreadsheets.entries import BLANKS, NUMBER, Kind, Number, to_float
from coursestats.study.spreadsheets.row_labels import Label, Wording, read_label, words
from coursestats.study.spreadsheets.sheet import Sheet

LABELLED = (
    "this row is a total or another summary. Delete it, or if it is an observation, "
    "reword the cell that reads as the name of a statistic"
)
UNLABELLED = (
    "this row is a total or a mean of the rows above it. Delete it, or if it is an observation, "
    "move it to the top"
)

# The heading of a column that says who or when, where a statistic's name is no answer.
IDENTIFYING = re.compile(
    r"(\w+ ){0,2}((first|last|full|sur|user)?name|students?|(student|user|response)?id"
    r"|e ?mail( address)?|(start|end)?date|timestamp|who|person|participant|respondent)"
)
# A column with one of these holds answers, of which Average or N may be another.
SCALE = {"y", "yes", "good", "poor", "fair", "bad", "great", "excellent", "high", "low"}
SCALE |= {"above average", "below average", "very good", "very poor", "easy", "hard", "ok"}
UNFILLED = BLANKS | {"-", "--", "–", "—"}
USUALLY_FILLED = 0.9
# With fewer rows above it, an observation equals their sum too often by chance.
BEYOND_CHANCE = 5
UNLABELLED_WITHIN = 3

Mask = NDArray[np.bool_]
Floats = NDArray[np.float64]

# Each statistic, by every formula in common use.
FORMULAS: dict[str, Callable[[Floats], Any]] = {
    "sum": np.sum,
    "mean": np.mean,
    "median": np.median,
    "mode": lambda values: Counter(values.tolist()).most_common(1)[0][0],
    "min": np.min,
    "max": np.max,
    "range": np.ptp,
    "sd": lambda values: [values.std(ddof=1), values.std()],
    "variance": lambda values: [values.var(ddof=1), values.var()],
    "se": lambda values: values.std(ddof=1) / math.sqrt(len(values)),
    "quartile": lambda values: np.percentile(values, [25, 75]),
    "iqr": lambda values: np.ptp(np.percentile(values, [25, 75])),
}
EXTREMES = {"min", "max"}


def summary_rows(sheet: Sheet, kinds: Mapping[str, Kind]) -> dict[str, str]:
    """The summaries in a sheet whose rows are of one length, as place -> cause."""
    if not sheet.body:
        return {}
    grid = _Grid(sheet, kinds)
    measured = {word for name in kinds for word in words(name) if len(word) > 2}
    labelled = [
        _Labels(grid, column, labels)
        for column in grid.columns
        if (labels := column.labels(measured))
    ]
    with np.errstate(all="ignore"):  # a sum that overflows matches nothing
        # The evident summaries go first, as they would spoil the arithmetic for the others.
        for find in (_Labels.evident, _Labels.confirmed):
            grid.kept[[row for labels in labelled for row in find(labels)]] = False
        causes = dict.fromkeys(np.flatnonzero(~grid.kept).tolist(), LABELLED)
        causes |= dict.fromkeys(_unlabelled(grid), UNLABELLED)
    return {sheet.body[row].place: cause for row, cause in causes.items()}


class _Column:
    """One column's cells. `kind` is None if it is not used."""

    def __init__(self, heading: str, cells: list[str], kind: Kind | None) -> None:
        self.cells, self.kind = cells, kind
        self.counts = Counter(cells)
        title = " ".join(words(heading))
        self.identifies = kind is None and (not title or bool(IDENTIFYING.fullmatch(title)))

    @cached_property
    def filled(self) -> Mask:
        blanks = {cell for cell in self.counts if cell.casefold() in UNFILLED}
        return np.array([cell not in blanks for cell in self.cells])

    @cached_property
    def numbers(self) -> Floats:
        """Each cell's number, or NaN."""
        known = {cell: to_float(cell) for cell in self.counts if NUMBER.fullmatch(cell)}
        return np.array([known.get(cell, math.nan) for cell in self.cells])

    @cached_property
    def folded(self) -> NDArray[np.object_]:
        return np.array([cell.casefold() for cell in self.cells], dtype=object)

    @cached_property
    def holds_answers(self) -> bool:
        return not self.identifies and not SCALE.isdisjoint(map(str.casefold, self.counts))

    def labels(self, measured: set[str]) -> dict[int, Label]:
        """The cells that name a statistic, by row."""
        if self.kind not in (None, "label"):
            return {}  # its parser refuses a label
        known = {cell: label for cell in self.counts if (label := read_label(cell, measured))}
        return {row: known[cell] for row, cell in enumerate(self.cells) if cell in known}

    def values(self, rows: Mask) -> Floats:
        return self.numbers[rows & ~np.isnan(self.numbers)]

    def shows(self, row: int, statistic: str, rows: Mask) -> bool:
        """Whether the number in `row` is this statistic of `rows`, to the places shown."""
        if statistic == "count":
            return self.numbers[row] in (rows.sum(), (rows & self.filled).sum())
        values = self.values(rows)
        if statistic not in FORMULAS or len(values) < 2:
            return False
        if statistic in EXTREMES and set(values.tolist()) <= {0, 1}:
            return False  # half of all observations would match
        error = np.abs(np.array(FORMULAS[statistic](values)) - self.numbers[row]).min()
        return bool(error <= 0.5001 * 10.0 ** -_places(self.cells[row]))


def _places(number: str) -> int:
    """The decimal places in a cell that matches `NUMBER`."""
    digits, _, exponent = number.lower().replace(",", ".").partition("e")
    return sys.float_info.dig if exponent else len(digits.partition(".")[2])


class _Grid:
    """A sheet by columns. `kept` marks the rows that are not yet known to be summaries."""

    def __init__(self, sheet: Sheet, kinds: Mapping[str, Kind]) -> None:
        used = {sheet.positions[name]: kind for name, kind in kinds.items()}
        width = min(len(sheet.header.cells), len(sheet.body[0].cells))
        self.columns = [
            _Column(heading, [row.cells[i].strip() for row in sheet.body], used.get(i))
            for i, heading in enumerate(sheet.header.cells[:width])
        ]
        self.kept = np.ones(len(sheet.body), dtype=bool)
        # Unlike a note at the foot, these rows have a value to read.
        self.valued: Mask = np.any([c.filled for c in self.columns if c.kind is not None], axis=0)

    @property
    def data(self) -> Mask:
        return self.kept & self.valued


class _Labels:
    """The cells of one column that name a statistic, and the evidence on their rows."""

    def __init__(self, grid: _Grid, column: _Column, labels: dict[int, Label]) -> None:
        self.grid, self.column, self.labels = grid, column, labels
        self.others = [other for other in grid.columns if other is not column]
        self.ordinary = grid.valued.copy()
        self.ordinary[list(labels)] = False

        # By row: whether it lacks what ordinary rows have, and whether it says who or when.
        self.has_gap, self.is_identified = np.zeros((2, len(self.ordinary)), dtype=bool)
        for other in self.others:
            if other.filled[self.ordinary].sum() > USUALLY_FILLED * self.ordinary.sum():
                self.has_gap |= ~other.filled
            if other.identifies:
                self.is_identified |= other.filled

    def evident(self) -> Iterator[int]:
        """The rows whose label could be no name or answer where it stands."""
        for row, label in self.labels.items():
            if self.column.kind is None and self._is_evident(row, label):
                yield row

    def confirmed(self) -> Iterator[int]:
        """The rows whose label is in doubt, but whose number is the statistic that it names."""
        alike = defaultdict(list)
        for row, label in self.labels.items():
            if self.grid.kept[row] and self._could_be_summary(row, label):
                statistics = label.statistics - EXTREMES  # Min and Max stand or fall together
                alike[statistics, label.wording, self.has_gap[row]].append(row)
        # Among many rows with one label some match by chance, so all must.
        for rows in alike.values():
            if all(map(self._matches, rows)):
                yield from filter(self._is_more_than_a_tie, rows)

    def _has_text(self, row: int) -> bool:
        return any(
            other.kind is None and other.filled[row] and not NUMBER.fullmatch(other.cells[row])
            for other in self.others
        )

    def _is_evident(self, row: int, label: Label) -> bool:
        if label.wording is Wording.NAME:
            return False
        if label.wording is Wording.PHRASE:
            return self.column.identifies and self.has_gap[row] and not self.is_identified[row]
        if self.column.identifies:
            return self.has_gap[row] or not self.is_identified[row]
        if label.wording is Wording.ANSWER:
            odd = self.has_gap[row] and self.grid.valued[row] and not self.column.holds_answers
        else:
            odd = self.has_gap[row] or self.column.counts[self.column.cells[row]] == 1
        return odd and not self.is_identified[row] and not self._has_text(row)

    def _could_be_summary(self, row: int, label: Label) -> bool:
        if label.wording is Wording.PLAIN:
            return True
        if self.is_identified[row] and not self.column.identifies:
            return False
        is_answer = self.column.holds_answers and label.wording is not Wording.PHRASE
        if is_answer and not self.has_gap[row]:
            return False
        return not (label.wording is Wording.NAME and self._has_text(row))

    def _matches(self, row: int) -> bool:
        label = self.labels[row]
        numeric = [other for other in self.others if not np.isnan(other.numbers[row])]
        # A student's ID or age would not also be the statistic of its column.
        enough = all if label.wording is Wording.NAME else any
        return bool(numeric) and any(
            enough(other.shows(row, statistic, rows) for other in numeric)
            for rows in self._summarised(row)
            for statistic in label.statistics
        )

    def _summarised(self, row: int) -> Iterator[Mask]:
        """Each set of rows that a summary in `row` might describe."""
        label, data = self.labels[row], self.grid.data
        index = np.arange(len(data))
        ordinary = self.ordinary & data
        before, after = index[ordinary & (index < row)], index[ordinary & (index > row)]
        previous, following = before.max(initial=-1), after.min(initial=len(data))
        outside = (index <= previous) | (index >= following)
        yield data & (index != row)
        yield data & outside  # without the summaries beside this one
        yield self.grid.kept & (outside | ~data)  # a count may take in the blanks
        if label.wording is Wording.NAME and not self.has_gap[row]:
            return  # each further set is another chance of a match by luck
        yield ordinary
        labelled = np.array(list(self.labels))
        start = labelled[labelled < previous].max(initial=-1)
        end = labelled[labelled > following].min(initial=len(data))
        yield ordinary & (start < index) & (index < row)  # a subtotal under its rows
        yield ordinary & (row < index) & (index < end)  # or above them
        for column in self.grid.columns:  # or of a group that the row or its label names
            for group in {column.cells[row].casefold(), label.other_words} - {""}:
                if np.isnan(column.numbers[row]):
                    yield ordinary & (column.folded == group)

    def _is_more_than_a_tie(self, row: int) -> bool:
        """Rounded values often tie, so Max must also stand apart from the ordinary rows."""
        label = self.labels[row]
        if label.wording is not Wording.NAME or label.statistics - EXTREMES or self.has_gap[row]:
            return True
        ordinary = self.ordinary & self.grid.kept
        if not self.column.filled[ordinary].any():
            return True  # its column holds no names
        beside_a_label = row - 1 in self.labels or row + 1 in self.labels
        return beside_a_label or not (ordinary[:row].any() and ordinary[row:].any())


def _unlabelled(grid: _Grid) -> Iterator[int]:
    """Those of the last rows that hold a sum or a mean of the rows above, beyond chance."""
    last = np.flatnonzero(grid.data)[-UNLABELLED_WITHIN:].tolist()
    for column in grid.columns:
        if column.kind == "number" or isinstance(column.kind, Number):
            above = grid.data
            above[last] = False
            for row in last:
                if _sums_up(grid, column, row, above) and not _is_clean_copy(grid, column):
                    yield row
                else:
                    above[row] = True


def _sums_up(grid: _Grid, column: _Column, row: int, above: Mask) -> bool:
    number, values = column.numbers[row], column.values(above)
    if np.isnan(number) or len(values) < 2:
        return False
    many = np.count_nonzero(values) >= BEYOND_CHANCE
    if math.isclose(number, values.sum()) and number > values.max():
        unnamed = any(c.filled[above].all() and not c.filled[row] for c in grid.columns)
        return unnamed or bool(many and number > 2 * np.abs(values).max())
    if not (many and column.shows(row, "mean", above)):
        return False
    # Many an observation is near the mean, but none has more decimal places than the rest.
    cells = {column.cells[i] for i in np.flatnonzero(above & ~np.isnan(column.numbers))}
    return _places(column.cells[row]) > max(1, *map(_places, cells))


def _is_clean_copy(grid: _Grid, column: _Column) -> bool:
    """Whether the sheet is as this package writes one: used columns only, sorted, as by repr.

    Such a file must read back, even if its largest value happens to be the sum of the rest.
    """
    groups = defaultdict(list)
    for row in np.flatnonzero(~np.isnan(column.numbers)):
        group = tuple(other.cells[row] for other in grid.columns if other is not column)
        groups[group].append(column.cells[row])
    return all(other.kind is not None for other in grid.columns) and all(
        cells == [repr(number) for number in sorted(map(to_float, cells))]
        for cells in groups.values()
    )
