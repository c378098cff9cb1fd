"""Refuses numbers typed into a page's sentences and formulas."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from driftguard.checks import numerals
from driftguard.reading.page import Display, Page, Passage, Span
from driftguard.run.records import Fault

_MARK = re.compile(r"<!--\s*constant:\s*\S.*-->")


def check(page: Page, names: Sequence[str]) -> Iterator[Fault]:
    for item in page.items:
        if isinstance(item, Display):
            for offset, number in numerals.in_tex(item.latex, names):
                yield Fault(item.line + offset, in_formula(number))
        elif isinstance(item, Passage):
            for line, spans in groupby(item.spans, key=lambda span: span.line):
                yield from (Fault(line, message) for message in _line(list(spans), names))


def in_formula(number: str) -> str:
    return (
        f"{number} is typed into a formula. Compute it in a cell and write it as @name in show() "
        "or tex(); if it can never change, end the line with `% constant: why`"
    )


def _line(spans: list[Span], names: Sequence[str]) -> Iterator[str]:
    words, marked_ends = "", set()
    for index, span in enumerate(spans):
        marked = any(s.kind == "html" and _MARK.match(s.text) for s in spans[index + 1 : index + 2])
        if span.kind == "text" or (span.kind == "code" and not re.search("[A-Za-z]", span.text)):
            words += span.text
        elif span.kind == "math":
            words += "x"
            if not marked:
                yield from (in_formula(n) for _, n in numerals.in_tex(span.text, names))
        elif span.kind in {"code", "{eval}", "{numref}", "{eq}", "{kbd}"}:
            words += "\0"
        elif span.kind not in {"html", "link"}:
            words += span.text
        if marked:
            marked_ends.add(len(words.rstrip()))
    for number in numerals.in_words(words, names):
        if number.end() not in marked_ends:
            yield (
                f"{number[0]} is typed into the text. Compute it in a cell and write "
                "{eval}`name`; if it can never change, follow it with <!-- constant: why -->"
            )
