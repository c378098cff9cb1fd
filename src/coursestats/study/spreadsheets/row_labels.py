"""Whether a cell's words name a statistic, as the label of a summary row does."""

import re
from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

MAX_LENGTH = 60
SPELLINGS = {
    "sum": "total, totals, subtotal, subtotals, sub total, sum",
    "count": "count, n, sample size, number of",
    "mean": "mean, average, avg, ave",
    "median": "median",
    "mode": "mode",
    "min": "min, minimum, lowest",
    "max": "max, maximum, highest",
    "range": "range",
    "sd": "sd, s d, std, stdev, stdev s, stdev p, stddev, st dev, std dev, std deviation, "
    "standard dev, standard deviation",
    "se": "se, sem, std err, std error, standard error",
    "variance": "variance, var, var s, var p",
    "quartile": "q1, q3, quartile",
    "iqr": "iqr",
    "other": "points possible, summary, overall, percent, percentage, proportion, percentile, "
    "skewness, margin of error",
}
STATISTICS = {spelling: name for name, text in SPELLINGS.items() for spelling in text.split(", ")}
FIRST_WORDS = {spelling.split()[0] for spelling in STATISTICS}
STATISTIC = re.compile(rf"\b(?:{'|'.join(sorted(STATISTICS, key=len, reverse=True))})\b")

# Names, initials and codes. A longer text with one of these, such as Max Weber, is no label.
NAMES = {"max", "min", "n", "sd", "s d", "se", "sem", "std", "var", "ave", "q1", "q3"}
ANSWERS = {"average", "avg", "minimum", "maximum", "lowest", "highest"}
FILLERS = {"class", "course", "grand", "sample", "group", "section", "all", "of", "for", "students"}
HEDGES = {"about", "around", "above", "below", "than", "near", "just", "pretty", "very", "not"}

ASIDE = re.compile(r"(?<=\w)[ .]*(\(.*\)|[=:] *[\d.,]+$)")  # Mean (n = 3), N = 3
WORD = re.compile(r"[^\W_]+")


class Wording(Enum):
    """What else a label could be."""

    PLAIN = auto()  # little else: Total, Std Dev, Class average, Max:
    ANSWER = auto()  # a rating: Average
    PHRASE = auto()  # a comment or a title: Monday total, Total Recall
    NAME = auto()  # a person or a code: Max, N


class Label(NamedTuple):
    """The keys of `SPELLINGS` that a cell names, and its other words."""

    statistics: frozenset[str]
    wording: Wording
    other_words: str


def words(text: str) -> list[str]:
    return WORD.findall(text.casefold())


def read_label(cell: str, measured: Collection[str]) -> Label | None:
    """The cell as a label, if it can be one. `measured` has the words of the used headings."""
    if len(cell) > MAX_LENGTH or "@" in cell or FIRST_WORDS.isdisjoint(words(cell)):
        return None
    text = " ".join(words(ASIDE.sub("", cell)))
    spellings = set(STATISTIC.findall(text))
    if not spellings or HEDGES.intersection(text.split()):
        return None
    rest = STATISTIC.sub("", text).split()
    other_words = " ".join(word for word in rest if word not in FILLERS and word not in measured)
    alone = not rest and not re.search("[:=]", cell)
    if other_words and spellings <= NAMES:
        return None
    if other_words:
        wording = Wording.PHRASE
    elif alone and spellings <= NAMES:
        wording = Wording.NAME
    elif alone and spellings <= ANSWERS:
        wording = Wording.ANSWER
    else:
        wording = Wording.PLAIN
    return Label(frozenset(STATISTICS[spelling] for spelling in spellings), wording, other_words)
