"""What running and checking a page finds. These travel from a page's process to the build."""

import ctypes
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from driftguard.reading.page import Page
from driftguard.templates import Formula

Output = dict[str, Any]  # as in the notebook format


@dataclass(frozen=True)
class Job:
    page: Path
    root: Path
    memory: Path | None = None  # the folder in which reviews leave what need not be done again
    defers: bool = False  # leave its sources unread, for a later job to hold it to
    changed: frozenset[Path] = frozenset()  # if any, only hold the page to these of its sources


@dataclass(frozen=True)
class Fault:
    line: int
    message: str
    file: str = ""  # when it is not in the page itself


class Progress(ctypes.Structure):
    """The line that a page has reached, since when, and the seconds that it may take, if limited.

    It lies in shared memory, since a message for each cell would interrupt the build each time.
    """

    _fields_ = (("line", ctypes.c_int64), ("since", ctypes.c_double), ("limit", ctypes.c_double))

    def reach(self, line: int, limit: float | None) -> None:
        self.since, self.line, self.limit = time.monotonic(), line, limit or 0


@dataclass
class Run:
    """What a page computed: each cell's outputs, and what each inline expression shows."""

    outputs: list[list[Output]] = field(default_factory=list)
    values: dict[str, Formula | str] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    # The lines of cells for which a kernel sends more than the page shows, as by clear_output.
    unrepeatable: set[int] = field(default_factory=set)


@dataclass
class Tally:
    """How much of a page is checked, and what is only marked."""

    values: int = 0
    claims: int = 0
    checked_steps: int = 0
    marked_steps: Sequence[tuple[str, str, str]] = ()  # step, mark, reason
    constants: Sequence[str] = ()  # the reason given for each
    allows_typed_numbers: bool = False


@dataclass(repr=False)  # Sphinx takes the repr of whatever an event carries
class Review:
    page: Page
    run: Run = field(default_factory=Run)
    faults: list[Fault] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)
    dependencies: dict[str, str] = field(default_factory=dict)  # path -> digest
    # Likewise, the pages that it is only checked against, as a glossary is against the chapters.
    sources: dict[str, str] = field(default_factory=dict)
    checking_seconds: float = 0.0
