"""Words that depend on the data."""

import math

import numpy as np

from driftguard.rounding import text

# A false claim raises nothing, because students are meant to change the inputs.
# It carries this flag instead, and the build refuses any page that shows the flag.
FLAG = "[⚠ not true of these numbers]"


def claim(words: str, holds: bool | np.bool_, *, otherwise: str | None = None) -> str:
    """Give ``words`` if the condition holds, and the other wording or a flag if not.

    >>> claim("excludes", 0.5 > 0.46, otherwise="includes")
    'excludes'
    """
    if not isinstance(holds, bool | np.bool_):
        raise TypeError(f"a claim's condition is True or False, not a {type(holds).__name__}")
    if holds:
        return words
    return f"{words} {FLAG}" if otherwise is None else otherwise


def compare(
    first: float, second: float, more: str = "above", less: str = "below", same: str = "equal to"
) -> str:
    """Give the words for how ``first`` stands to ``second``.

    >>> compare(2, 3, "wider than", "narrower than", "as wide as")
    'narrower than'
    """
    if math.isnan(first - second):
        raise ValueError(f"{first} and {second} cannot be compared")
    if math.isclose(first, second, rel_tol=1e-9):
        return same
    return more if first > second else less


def counted(count: float, singular: str, plural: str | None = None) -> str:
    """Give a number with the form of its noun that agrees with it.

    >>> counted(1, "user"), counted(12, "person", "people")
    ('1 user', '12 people')
    """
    number = text(count)
    return f"{number} {singular if number == '1' else plural or singular + 's'}"
