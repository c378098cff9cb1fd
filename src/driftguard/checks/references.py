"""Refuses a "Week N", or a link's words, that name another page than the one that is meant."""

import re
from collections.abc import Iterator
from itertools import groupby, islice, pairwise
from pathlib import Path
from urllib.parse import unquote

from driftguard.checks.prose import Prose
from driftguard.reading.page import Page
from driftguard.reading.weeks import Week, headings, week_of, weeks
from driftguard.run.records import Fault

_NUMBER = r"\d{1,2}(?![\d%]|[.,]\d)"
_WEEKS = re.compile(
    rf"\bWeek {_NUMBER}"
    rf"|\bWeeks {_NUMBER}(?:(?:, (?=\d+,? (?:and|or|\d))|,? (?:and|or|to) |[-–]){_NUMBER})*"
)
_LOOKS_BACK = re.compile(
    r"(?i)\b(we (saw|met|found|showed|proved|derived)( \w+)? in|recall from) $"
)
_LOOKS_AHEAD = re.compile(r"(?i)\bwe(['’]ll| will| shall) (see|meet|show|prove)( \w+)? in $")
_MARK = "If it is no page of this book, follow it with <!-- unchecked: why -->"


def check(page: Page, passages: list[Prose], root: Path) -> Iterator[Fault]:
    is_linked = any(span.target for prose in passages for span in prose.spans)
    if not (is_linked or any("Week" in prose.text for prose in passages)):
        return
    own = week_of(page.path)
    book = weeks(root) | ({page.path.resolve(): own} if own else {})
    if not book:
        return
    if own:
        yield from _title(page, own, book)
    # A link to a week that is not in the contents is refused as a link, and once is enough.
    for address in {span.text for prose in passages for span in prose.spans if span.kind == "link"}:
        file = target(address, page)[0]
        if file not in book and file.suffix in {".md", ".ipynb"} and (week := week_of(file)):
            book[file] = week
    for prose in passages:
        for found in _WEEKS.finditer(prose.text):
            said = _reference(found, prose, page, book)
            if said and not prose.is_excused(found.end()):
                yield Fault(prose.span_at(found.start()).line, said)
        yield from _links(prose, page, book)
    for label, beside in pairwise(passages):  # the cells of a schedule's row
        if re.fullmatch(r"Week \d+", label.text) and beside.spans[:1] and not label.spans[0].target:
            line, file = label.spans[0].line, target(beside.spans[-1].target, page)[0]
            meant = book.get(file) if beside.spans[0].line == line else None
            is_topic = meant and _plain(meant.topic) == _plain(beside.text)
            if meant and is_topic and label.text != f"Week {meant.number}":
                yield Fault(line, f"{beside.text!r} is Week {meant.number}, not {label.text}")


def target(address: str, page: Page) -> tuple[Path, str]:
    """Give the file that a link leads to, and its fragment."""
    if not address or ":" in address:  # no link, or one that leaves the book
        return Path(), ""
    name, _, fragment = unquote(address).partition("#")
    file = (page.path.parent / name).resolve()
    pages = (
        file.with_name(file.name + end) for end in (".md", ".ipynb") if name and not file.suffix
    )
    return next((page for page in pages if page.is_file()), file), fragment


def _title(page: Page, own: Week, book: dict[Path, Week]) -> Iterator[Fault]:
    def agrees(file: Path, week: Week) -> bool | None:
        digits = re.search(r"(?i)week[-_ ]?(\d+)", file.stem) or re.match(
            r"(\d\d?)(?!\d)", file.stem
        )
        return int(digits[1]) == week.number if digits else None

    # A book may number its files in some other way, as by lecture.
    others = [agrees(*pair) for pair in book.items() if pair[0] != page.path.resolve()]
    if agrees(page.path, own) is False and others.count(True) >= others.count(False):
        line = next((passage.line for passage in page.passages if "Week" in passage.source), 1)
        yield Fault(line, f"the title says Week {own.number}, but the file is {page.path.name}")


def _reference(found: re.Match[str], prose: Prose, page: Page, book: dict[Path, Week]) -> str:
    places = {found.start() + n.start(): int(n[0]) for n in re.finditer(r"\d+", found[0])}
    numbers = list(places.values())
    for address, linked in groupby(places, key=lambda place: prose.span_at(place).target):
        named = [places[place] for place in linked]
        meant = book.get(target(address, page)[0])
        if meant and meant.number not in named:
            return f"this says Week {named[0]}, but links to Week {meant.number}: {meant.topic}"
    if "://" in prose.span_at(found.start()).target:
        return ""
    if absent := set(numbers) - {week.number for week in book.values()}:
        return f"the book has no Week {min(absent)}. {_MARK}"
    if len(set(numbers)) < len(numbers) or (
        re.search("to|[-–]", found[0]) and numbers != sorted(numbers)
    ):
        return f"{found[0]!r} repeats a week, or runs backwards"
    before, after = prose.around(*found.span())
    # "Week 5: Likelihood", "Week 5 (Likelihood)"
    if topic := re.fullmatch(r"(?:: |, | [-–—] | \()([A-Z][^()]*?)(?:\).*|\.?)", after):
        meant_numbers = {week.number for week in book.values() if week.topic == topic[1]}
        if meant_numbers and meant_numbers.isdisjoint(numbers):
            return f"{topic[1]!r} is Week {min(meant_numbers)}, not {found[0]}"
    own = book.get(page.path.resolve())
    if own and _LOOKS_BACK.search(before) and numbers[0] > own.number:
        return f"this looks back to {found[0]}, which comes after this page"
    if own and _LOOKS_AHEAD.search(before) and numbers[0] < own.number:
        return f"this looks ahead to {found[0]}, which comes before this page"
    return ""


def _links(prose: Prose, page: Page, book: dict[Path, Week]) -> Iterator[Fault]:
    """Find a link whose words are the very title of one week or section, and lead to another."""
    for address, group in groupby(prose.spans, key=lambda span: span.target):
        spans = list(group)
        file, fragment = target(address, page)
        if file not in book:
            continue
        words = "".join(span.text for span in spans)
        if fragment and " " in words and not _WEEKS.fullmatch(words):
            sections = set(map(_plain, islice(headings(file), 1, None))) - {_plain(fragment)}
            if _plain(words) in sections and _plain(words) not in _plain(fragment):
                yield Fault(spans[0].line, f"{words!r} is another section than #{fragment}")
        elif not fragment and words != book[file].topic:
            for week in (week for week in book.values() if week.topic == words):
                said = f"{words!r} is Week {week.number}, but this links to {file.name}"
                yield Fault(spans[0].line, said)


def _plain(words: str) -> str:
    return re.sub(r"[\W_]", "", words.casefold())
