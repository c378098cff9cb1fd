"""Draws the mutants that count: those that a reader would see, on a page that still runs."""

from collections import Counter
from dataclasses import dataclass, field

from benchmarks.mutation.book import Book
from benchmarks.mutation.mutants import Mutant
from benchmarks.mutation.view import View, look


@dataclass(frozen=True)
class Slip:
    kind: str
    mutant: Mutant
    views: dict[str, tuple[View, View]]  # each page that differs, before and after


@dataclass
class Draw:
    slips: list[Slip] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)


def unchanged_views(book: Book, pages: list[str]) -> dict[str, View]:
    views, again = look(book.root, pages), look(book.root, pages)
    # On a page that differs from run to run, every mutant would seem to be visible.
    if bad := [page for page in pages if views[page].crashed or views[page] != again[page]]:
        raise RuntimeError(f"With no mutant, these crash or differ between two runs: {bad}")
    return views


def draw(book: Book, before: dict[str, View], kind: str, mutants: list[Mutant], size: int) -> Draw:
    """Take mutants in the order given, until there are enough."""
    drawn = Draw()
    for mutant in mutants:
        if len(drawn.slips) == size:
            break
        after = look(book.root, book.readers[mutant.line.file], mutant)
        views = {p: (before[p], view) for p, view in after.items() if view.seen != before[p].seen}
        if any(view.crashed for view in after.values()):
            drawn.left_out["crashed"] += 1
        elif views:
            drawn.slips.append(Slip(kind, mutant, views))
        else:
            drawn.left_out["unseen"] += 1
    return drawn
