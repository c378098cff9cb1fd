"""What the text in a cell means. No message here repeats the text, which may be private."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal


@dataclass(frozen=True)
class Number:
    """A column of numbers from `least` to `most`, ends included: `Number(0, 100)`."""

    least: float = -math.inf
    most: float = math.inf


Kind = Literal["yes/no", "number", "label"] | Number | tuple[str, ...]
Value = bool | float | str

# How R, spreadsheets and Blackboard write an answer that was not given.
BLANKS = {"", "na", "n/a", "#n/a", "<unanswered>"}
YES = ("yes", "y", "true", "t", "1", "1.0")
NO = ("no", "n", "false", "f", "0", "0.0")

WHOLE = re.compile(r"[+−-]?\d+")
NUMBER = re.compile(r"[+−-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?", re.ASCII | re.IGNORECASE)
MAYBE_THOUSANDS = re.compile(r"[+−-]?[1-9]\d{0,2}[.,]\d{3}")
GROUPED = re.compile(r"[+−-]?\d{1,3}([., '’]\d{3})+([.,]\d+)?")
FORMULA_ERROR = re.compile(r"#[A-Z/0]+[!?]")
MARK_NAMES = {".": "point", ",": "comma"}


def tidy(text: str) -> str:
    """Text with single plain spaces, and none at the ends."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("\u200b", "").split())


def is_blank(text: str) -> bool:
    return text.casefold() in BLANKS


def to_float(text: str) -> float:
    """The value of a cell that matches `NUMBER`, taking either mark as decimal."""
    return float(text.replace(",", ".").replace("−", "-"))


def column_parser(kind: Kind, cells: Sequence[str], separator: str) -> Callable[[str], Value]:
    """A function that reads one tidy cell of this column, or raises ValueError with the cause."""
    match kind:
        case "yes/no":
            return _yes_or_no
        case "label":
            # "Control" and "control" are one group, spelt as it first appears.
            spellings = {cell.casefold(): cell for cell in reversed(cells)}
            return lambda text: spellings.get(text.casefold(), text)
        case "number":
            return column_parser(Number(), cells, separator)
        case Number():
            return partial(_number, limits=kind, mark=_decimal_mark(cells, separator))
        case tuple():
            return partial(_one_of, labels=kind)
    raise ValueError(
        f'a column\'s kind is "yes/no", "number", "label" or a tuple of labels, not {kind!r}'
    )


def _yes_or_no(text: str) -> bool:
    if text in ("2", "2.0"):
        raise ValueError(
            "is not yes or no. Numeric exports from Qualtrics and SPSS often code Yes as 1 and "
            "No as 2. Export the answers as text, or check the codes and replace both"
        )
    if text.casefold() not in YES + NO:
        raise ValueError("is not yes or no. Write yes, no, Y, N, TRUE, FALSE, 1, 0 or nothing")
    return text.casefold() in YES


def _one_of(text: str, labels: tuple[str, ...]) -> str:
    for label in labels:
        if text.casefold() == label.casefold():
            return label
    raise ValueError(f"is not {' or '.join(labels)}")


def _decimal_mark(cells: Sequence[str], separator: str) -> str | None:
    """The mark that the column's unmistakable numbers use, or None if there is no telling."""
    marks = Counter(
        mark
        for cell in cells
        if NUMBER.fullmatch(cell) and not MAYBE_THOUSANDS.fullmatch(cell)
        for mark in MARK_NAMES
        if mark in cell
    )
    if marks:
        return marks.most_common(1)[0][0]
    # Semicolons come from countries where 1.234 is over a thousand.
    return None if separator == ";" or _looks_grouped(cells) else "."


def _looks_grouped(cells: Sequence[str]) -> bool:
    """Whether the likes of 1.200 stand among whole numbers, as they would if they were 1200."""
    pointed = [cell for cell in cells if "." in cell and MAYBE_THOUSANDS.fullmatch(cell)]
    whole = sum(1 for cell in cells if WHOLE.fullmatch(cell))
    # A format that writes 1.2 as 1.200 would write 45 as 45.000.
    padded = any(cell.endswith("0") for cell in pointed)
    return whole > (0 if padded else len(pointed))


def _number(text: str, limits: Number, mark: str | None) -> float:
    if not NUMBER.fullmatch(text):
        if GROUPED.fullmatch(text):
            raise ValueError("has a thousands separator. Remove it")
        if FORMULA_ERROR.fullmatch(text):
            raise ValueError("is the error of a formula. Mend the formula, or leave the cell blank")
        raise ValueError("is not a number. Write digits only, with no unit, or leave it blank")
    used = next((sign for sign in MARK_NAMES if sign in text), None)
    if used is not None and used != mark:
        if MAYBE_THOUSANDS.fullmatch(text):
            raise ValueError(
                f"is ambiguous: its {MARK_NAMES[used]} could mark thousands or decimals. "
                f"Remove the {MARK_NAMES[used]}, or give a fourth decimal place"
            )
        raise ValueError(f"has a decimal {MARK_NAMES[used]}, unlike the rest of the column")
    number = to_float(text)
    if not math.isfinite(number):
        raise ValueError("is too large a number")
    if not limits.least <= number <= limits.most:
        raise ValueError(f"is outside the range {limits.least:g} to {limits.most:g}")
    return number
