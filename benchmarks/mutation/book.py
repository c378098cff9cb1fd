"""The unchanged book, as the lines and pieces of code in which a slip can be made."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.mutation.mutants import Line, Mutant, read_lines
from driftguard.checks.typed_code import parse
from driftguard.reading.page import ROLE, Display
from driftguard.run.records import Review


@dataclass(frozen=True)
class Piece:
    """A piece of Python that stands on one line."""

    node: ast.AST
    line: Line
    indent: int = 0  # where on the line its code begins, if that is inside a role

    def span(self, part: ast.expr) -> tuple[int, int]:
        """Give where a part of it starts and ends. Python counts in bytes."""
        code = self.line.text[self.indent :].encode()
        start, end = (len(code[:at].decode()) for at in (part.col_offset, part.end_col_offset))
        return self.indent + start, self.indent + end

    def text(self, part: ast.expr) -> str:
        return self.line.text[slice(*self.span(part))]

    def replace(self, part: ast.expr, new: str) -> Mutant:
        return self.line.edit(*self.span(part), new)


class Book:
    def __init__(self, root: Path, reviews: list[Review]) -> None:
        self.root = root
        self.reviews = {self._name(review.page.path): review for review in reviews}
        # A file of the book -> the pages that a change to it can reach.
        self.readers = {page: [page] for page in self.reviews}
        for page, review in self.reviews.items():
            for file in map(Path, review.dependencies):
                if root in file.parents and file.is_file() and self._name(file) != page:
                    self.readers.setdefault(self._name(file), []).append(page)

    def lines(self, file: str) -> dict[int, Line]:
        return read_lines(self.root, self.root / file)

    def notebooks(self, pages: list[str]) -> list[str]:
        return [page for page in pages if self.reviews[page].page.is_notebook]

    def prose(self, page: str) -> list[Line]:
        numbers = {
            passage.line + offset
            for passage in self.reviews[page].page.passages
            for offset in range(passage.source.count("\n") + 1)
        }
        return [line for line in self.lines(page).values() if line.number in numbers]

    def displays(self, page: str) -> list[Line]:
        lines = self.lines(page)
        return [
            lines[item.line + offset]
            for item in self.reviews[page].page.items
            if isinstance(item, Display)
            for offset in range(item.latex.rstrip().count("\n") + 1)
        ]

    def cell_code(self, *, hidden: bool | None = None) -> Iterator[Piece]:
        for page, review in self.reviews.items():
            lines = self.lines(page)
            for cell in review.page.cells:
                if hidden in (None, cell.hidden):
                    yield from _pieces(parse(cell.source), lines, cell.line)

    def role_code(self) -> Iterator[Piece]:
        for line in (line for page in self.reviews for line in self.prose(page)):
            for role in ROLE.finditer(line.text):
                yield from _pieces(parse(role[1]), {1: line}, 1, role.start(1))

    def drawing_code(self) -> Iterator[Piece]:
        for file in self.readers:
            if file.startswith("figures_src/") and file != "figures_src/style.py":
                tree = ast.parse((self.root / file).read_text("utf-8"))
                yield from _pieces(tree, self.lines(file), 1)

    def _name(self, file: Path) -> str:
        return file.relative_to(self.root).as_posix()


def _pieces(node: ast.AST, lines: dict[int, Line], first: int, indent: int = 0) -> Iterator[Piece]:
    # An assert is one of the checks being measured: breaking it would be a catch for nothing.
    if isinstance(node, ast.Assert):
        return
    if isinstance(node, ast.expr | ast.stmt | ast.keyword) and node.lineno == node.end_lineno:
        yield Piece(node, lines[first + node.lineno - 1], indent)
    for child in ast.iter_child_nodes(node):
        yield from _pieces(child, lines, first, indent)
