"""A slip as an edit to one line of a file, and the order in which slips are drawn."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Line:
    file: str  # from the book's root
    number: int
    text: str
    repeat: int  # how many lines above it read the same

    def edit(self, start: int, end: int, new: str) -> "Mutant":
        return Mutant(self, self.text[:start] + new + self.text[end:])


@dataclass(frozen=True)
class Mutant:
    line: Line
    new: str

    @property
    def key(self) -> str:
        """Name the edit by its text, so that a label outlives changes elsewhere in the file."""
        line = self.line
        return f"{Path(line.file).stem}-{_hash(line.file, line.text, line.repeat, self.new)[:8]}"

    def apply(self, book: Path) -> None:
        file = book / self.line.file
        lines = file.read_text("utf-8").split("\n")
        # Found by its text, because a build may have sorted the rows of a data file.
        places = [place for place, text in enumerate(lines) if text == self.line.text]
        lines[places[self.line.repeat]] = self.new
        file.write_text("\n".join(lines), "utf-8")

    def __str__(self) -> str:
        place = f"{self.line.file}:{self.line.number}"
        return f"{self.key}, at {place}\n  was: {self.line.text.strip()}\n  now: {self.new.strip()}"


def read_lines(book: Path, file: Path) -> dict[int, Line]:
    """Give a file's lines by their numbers."""
    name, texts = file.relative_to(book).as_posix(), file.read_text("utf-8").split("\n")
    return {
        number: Line(name, number, text, texts[: number - 1].count(text))
        for number, text in enumerate(texts, start=1)
    }


def in_drawing_order(mutants: Iterable[Mutant], seed: int) -> list[Mutant]:
    """Shuffle, in such a way that adding or removing a mutant moves none of the others."""
    return sorted(set(mutants), key=lambda mutant: _hash(seed, mutant.key))


def _hash(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()
