"""The study's three samples, and the files that they come from."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coursestats.counts import Counts
from coursestats.study.errors import StudyError
from coursestats.study.spreadsheets.entries import Kind, Number
from coursestats.study.spreadsheets.table import read_columns, read_only, read_rows

SURVEY_FILE, VISITS_FILE, WORKSHOP_FILE = "survey.csv", "visits.csv", "workshop.csv"
MAX_ROWS = {SURVEY_FILE: 50_000, VISITS_FILE: 5_000, WORKSHOP_FILE: 2_500}

GROUPS = ("workshop", "control")
MINUTES = Number(0, 7 * 24 * 60)  # refuses codes for "missing" such as -99 and 99999
COLUMNS: dict[str, dict[str, Kind]] = {
    SURVEY_FILE: {"first_year": "yes/no", "used_mac": "yes/no"},
    VISITS_FILE: {"minutes": MINUTES},
    WORKSHOP_FILE: {"group": GROUPS, "minutes": MINUTES},
}


@dataclass(frozen=True, eq=False)
class _Sample:
    """Rows in a fixed shuffle, which has nothing to do with their order in the file."""

    synthetic: bool = field(default=False, kw_only=True)

    def __eq__(self, other: object) -> bool:
        """Compare by value, which a dataclass's own comparison cannot do for arrays."""
        return type(other) is type(self) and all(
            np.array_equal(getattr(self, part.name), getattr(other, part.name))
            for part in fields(self)
        )


@dataclass(frozen=True, eq=False)
class Survey(_Sample):
    """Who used the MAC. `blank` students did not say, and are left out.

    `year` holds "first", "other" or "" (not given) for each entry of `used`.
    """

    used: NDArray[np.bool_]
    year: NDArray[np.str_]
    blank: int

    @property
    def k(self) -> int:
        """The number who used the MAC."""
        return int(self.used.sum())

    @property
    def n(self) -> int:
        """The number who answered."""
        return len(self.used)

    @property
    def share(self) -> float:
        """k/n."""
        return self.k / self.n

    @property
    def first_years(self) -> Counts:
        """Users among the first-year students."""
        return self._counts("first")

    @property
    def others(self) -> Counts:
        """Users among those who said that they are not in their first year."""
        return self._counts("other")

    def _counts(self, year: str) -> Counts:
        used = self.used[self.year == year]
        return Counts(int(used.sum()), len(used))


@dataclass(frozen=True, eq=False)
class Visits(_Sample):
    """The lengths of visits. `blank` rows had none, and are left out."""

    minutes: NDArray[np.float64]
    blank: int

    @property
    def n(self) -> int:
        """The number of visits with a length."""
        return len(self.minutes)

    @property
    def mean(self) -> float:
        """The sample mean."""
        return float(self.minutes.mean())

    @property
    def sd(self) -> float:
        """The sample SD, with divisor n - 1."""
        return float(self.minutes.std(ddof=1))


@dataclass(frozen=True, eq=False)
class Workshop(_Sample):
    """Minutes in each arm of the trial. `blank` rows lacked a group or a time, and are left out."""

    workshop: NDArray[np.float64]
    control: NDArray[np.float64]
    blank: int


YEARS = {True: "first", False: "other", None: ""}


def read_survey(path: Path) -> Survey:
    rows = read_rows(path, COLUMNS[SURVEY_FILE], MAX_ROWS[SURVEY_FILE])
    answers = _shuffled((YEARS[first_year], used) for first_year, used in rows if used is not None)
    if not answers:
        raise StudyError(f"{path}: every row has a blank in used_mac")
    survey = Survey(
        used=read_only([used for _, used in answers], bool),
        year=read_only([year for year, _ in answers], str),
        blank=len(rows) - len(answers),
    )
    if not (survey.first_years.n and survey.others.n):
        raise StudyError(
            f"{path}: the course compares first-years with others, so it needs at least 1 answer "
            f"from each, not {survey.first_years.n} and {survey.others.n}"
        )
    return survey


def read_visits(path: Path) -> Visits:
    table = read_columns(path, COLUMNS[VISITS_FILE], max_rows=MAX_ROWS[VISITS_FILE])
    if len(set(table["minutes"])) < 2:
        raise StudyError(f"{path}: a standard error needs at least 2 visits of different lengths")
    return Visits(_lengths(_shuffled(table["minutes"].tolist())), table.blank)


def read_workshop(path: Path) -> Workshop:
    table = read_columns(path, COLUMNS[WORKSHOP_FILE], max_rows=MAX_ROWS[WORKSHOP_FILE])
    rows = _shuffled(zip(table["group"].tolist(), table["minutes"].tolist(), strict=True))
    workshop, control = (_lengths([m for arm, m in rows if arm == group]) for group in GROUPS)
    if min(len(workshop), len(control)) < 2:
        raise StudyError(
            f"{path}: each group needs at least 2 rows, "
            f"but workshop has {len(workshop)} and control has {len(control)}"
        )
    if len(set(workshop)) == len(set(control)) == 1:
        raise StudyError(f"{path}: a standard error needs minutes that vary within a group")
    return Workshop(workshop, control, table.blank)


def _lengths(minutes: list[float]) -> NDArray[np.float64]:
    return read_only(np.abs(minutes))  # -0 sorts as 0, and must print as it too


def _shuffled(rows: Iterable[Any]) -> list[Any]:
    """Put rows in an order that their values alone decide.

    A file's order may be alphabetical by name, and seeded resampling would depend on it. Sorting
    is not enough, since the first few rows should still be a fair sample.
    """
    ordered = sorted(rows)
    # Unlike default_rng, RandomState promises the same stream in every version of NumPy.
    return [ordered[place] for place in np.random.RandomState(0).permutation(len(ordered))]
