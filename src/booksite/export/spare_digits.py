"""Stands in for the step checker in a download, where it is ``driftguard.steps``.

``show`` and ``tex`` ask the checker how few digits will make their printed arithmetic come
out. This one cannot calculate, so it asks for digits to spare in every operand.
"""

import re
from typing import NamedTuple

from driftguard.templates import without_comments

LEAST_DIGITS = 6


class Symbols:
    """Worked arithmetic has none."""


class Step(NamedTuple):
    verdict: str


def judge(latex: str, symbols: Symbols, inline: bool) -> list[Step]:
    """Fail once for each decimal that is too short for the results that follow it."""
    sides = without_comments(latex).split(r"\approx")[:-1]
    return [
        Step("failed")
        for distance, side in enumerate(reversed(sides))
        for decimal in re.findall(r"\d+\.\d+", side)
        if len(decimal.replace(".", "").lstrip("0")) < LEAST_DIGITS + 2 * distance
    ]
