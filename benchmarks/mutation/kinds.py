"""The kinds of slip that authors make, whether or not the guard can catch them."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from benchmarks.mutation.book import Book, Piece
from benchmarks.mutation.mutants import Line, Mutant
from driftguard.checks.typed_code import called, parse
from driftguard.reading.page import ROLE
from driftguard.templates import SLOT

FORMULA_SHEET = "content/reference/formulas.md"


def _both_ways(pairs: str) -> dict[str, str]:
    one_way = dict(pair.split(":") for pair in pairs.split())
    return one_way | {second: first for first, second in one_way.items()}


_ARITHMETIC = _both_ways("+:- *:/")
_COMPARISONS = _both_ways("<:> <=:>= ==:!=")
_FUNCTIONS = _both_ways("cdf:sf ppf:isf std:var min:max argmin:argmax floor:ceil sum:mean")
_TEX = _both_ways(r"+:- <:> \le:\ge") | {"^2": " ", r"\sqrt": " "}
_WORDS = _both_ways(
    "larger:smaller largest:smallest wider:narrower higher:lower above:below more:less "
    "rises:falls grows:shrinks increases:decreases positive:negative always:never"
)
_NOT_WORDS = r"`[^`]*`|\$[^$]*\$|\]\([^)]*\)|<!--.*?-->"
_NOT_ALGEBRA = rf"(?<!\\)%.*|\\text\{{[^}}]*\}}|{SLOT.pattern}"


def inputs(book: Book) -> Iterator[Mutant]:
    pieces = book.cell_code(hidden=False)
    lines = [p.line for p in pieces if isinstance(p.node, ast.Assign) and _is_typed(p.node.value)]
    for file in book.readers:
        if file.endswith("study.toml"):
            lines += book.lines(file).values()
        elif re.fullmatch(r"content/data/\w+\.csv", file):
            lines.append(book.lines(file)[2])  # one row stands for them all
    for line in lines:
        if number := re.search(r"(?<![\w.])\d[\d_.]*", _blank(r'#.*|"[^"]*"', line.text)):
            yield line.edit(*number.span(), _nudged(number[0]))


def cell_operators(book: Book) -> Iterator[Mutant]:
    return _operators(book.cell_code())


def cell_functions(book: Book) -> Iterator[Mutant]:
    for piece in book.cell_code():
        node = piece.node
        if isinstance(node, ast.Call) and (name := called(node)) in _FUNCTIONS:
            end = piece.span(node.func)[1]
            yield piece.line.edit(end - len(name), end, _FUNCTIONS[name])
        elif isinstance(node, ast.Call) and called(node) == "sqrt":
            yield piece.replace(node.func, "")
        elif isinstance(node, ast.keyword) and node.arg == "ddof":
            yield piece.replace(node.value, "1" if piece.text(node.value) == "0" else "0")


def derivations(book: Book) -> Iterator[Mutant]:
    for page in book.reviews.keys() - {FORMULA_SHEET}:
        for line in book.displays(page):
            yield from _algebra(line)


def formula_sheet(book: Book) -> Iterator[Mutant]:
    for line in book.displays(FORMULA_SHEET):
        yield from _algebra(line)


def worked_arithmetic(book: Book) -> Iterator[Mutant]:
    for page, review in book.reviews.items():
        lines = book.lines(page)
        for cell in review.page.cells:
            for node in ast.walk(parse(cell.source)):
                if isinstance(node, ast.Call) and called(node) == "show":
                    for row in range(node.lineno - 1, node.end_lineno or 0):
                        yield from _algebra(lines[cell.line + row])


def sentence_algebra(book: Book) -> Iterator[Mutant]:
    for line in _sentences(book):
        for formula in re.finditer(r"(?<!\\)\$[^$]+\$", _blank(r"`[^`]*`", line.text)):
            yield from _algebra(line, *formula.span())


def curves(book: Book) -> Iterator[Mutant]:
    return _operators(book.drawing_code())


def figure_labels(book: Book) -> Iterator[Mutant]:
    """Leave in the label that was copied from the one before it."""
    labels = [
        (piece, piece.node.value)
        for piece in book.drawing_code()
        if isinstance(piece.node, ast.keyword)
        and piece.node.arg in {"label", "xlabel", "ylabel", "title"}
        and isinstance(piece.node.value, ast.Constant)
    ]
    for (earlier, copied), (piece, label) in pairwise(labels):
        if earlier.line.file == piece.line.file and copied.value != label.value:
            yield piece.replace(label, earlier.text(copied))


def conditions(book: Book) -> Iterator[Mutant]:
    for piece in [*book.cell_code(hidden=True), *book.role_code()]:
        node = piece.node
        if isinstance(node, ast.Compare):
            yield from _operator(piece, node.left, node.comparators[0], _COMPARISONS)
        elif isinstance(node, ast.Call) and called(node) == "compare" and len(node.args) > 1:
            yield _swapped(piece.line, piece.span(node.args[0]), piece.span(node.args[1]))


def stale_numbers(book: Book) -> Iterator[Mutant]:
    for page in book.reviews:
        for line, role, shown in _numbers(book, page):
            yield line.edit(*role.span(), _nudged(shown))


def wrong_variables(book: Book) -> Iterator[Mutant]:
    """Leave in the value that was copied from the one before it."""
    for page in book.reviews:
        for (_, copied, other), (line, role, shown) in pairwise(_numbers(book, page)):
            if other != shown:
                yield line.edit(*role.span(), copied[0])


def swapped_pairs(book: Book) -> Iterator[Mutant]:
    """Swap the values of "between A and B", "from A to B" and the like."""
    for page in book.reviews:
        for (line, first, _), (other, second, _) in pairwise(_numbers(book, page)):
            if line == other and line.text[first.end() : second.start()] in {" and ", " to "}:
                yield _swapped(line, first.span(), second.span())


def wrong_weeks(book: Book) -> Iterator[Mutant]:
    for line in _sentences(book):
        for week in re.finditer(r"\bWeeks? (\d+)", _blank(_NOT_WORDS, line.text)):
            yield line.edit(*week.span(1), str(int(week[1]) - 1 or 2))


def opposite_words(book: Book) -> Iterator[Mutant]:
    for line in _sentences(book):
        for word in re.finditer(r"\w+", _blank(_NOT_WORDS, line.text)):
            if word[0] in _WORDS:
                yield line.edit(*word.span(), _WORDS[word[0]])


KINDS: dict[str, Callable[[Book], Iterator[Mutant]]] = {
    "An input, a setting or a datum": inputs,
    "An operator in a cell": cell_operators,
    "A function in a cell": cell_functions,
    "Algebra in a display": derivations,
    "Algebra on the formula sheet": formula_sheet,
    "Algebra in a sentence": sentence_algebra,
    "Worked arithmetic": worked_arithmetic,
    "An operator in drawing code": curves,
    "A figure's label": figure_labels,
    "A claim's condition": conditions,
    "A stale typed number": stale_numbers,
    "A value from the wrong variable": wrong_variables,
    "Two values swapped": swapped_pairs,
    "The wrong week": wrong_weeks,
    "A word for its opposite": opposite_words,
}
# A slip of any other kind may leave the page true, and so needs a label.
ALWAYS_WRONG = {"A stale typed number", "The wrong week"}


def _sentences(book: Book) -> list[Line]:
    return [line for page in book.reviews for line in book.prose(page)]


def _numbers(book: Book, page: str) -> Iterator[tuple[Line, re.Match[str], str]]:
    """Give each role that shows a number or an interval, with what it shows."""
    for line in book.prose(page):
        for role in ROLE.finditer(line.text):
            shown = str(book.reviews[page].run.values.get(role[1]))
            if re.fullmatch(r"[(−]*\d[\d\s.,%)−]*", shown):
                yield line, role, shown


def _algebra(line: Line, start: int = 0, end: int | None = None) -> Iterator[Mutant]:
    """Reverse a sign or an inequality, or drop a square or a root."""
    for token in re.finditer(r"\\[a-z]+|\^2|.", _blank(_NOT_ALGEBRA, line.text[start:end])):
        if token[0] in _TEX:
            yield line.edit(start + token.start(), start + token.end(), _TEX[token[0]])


def _operators(pieces: Iterable[Piece]) -> Iterator[Mutant]:
    for piece in pieces:
        if isinstance(piece.node, ast.BinOp):
            yield from _operator(piece, piece.node.left, piece.node.right, _ARITHMETIC)


def _operator(
    piece: Piece, left: ast.expr, right: ast.expr, slips: dict[str, str]
) -> Iterator[Mutant]:
    start, end = piece.span(left)[1], piece.span(right)[0]
    between = piece.line.text[start:end]
    if (operator := between.strip("() ")) in slips:
        yield piece.line.edit(start, end, between.replace(operator, slips[operator]))


def _swapped(line: Line, first: tuple[int, int], second: tuple[int, int]) -> Mutant:
    (a, b), (c, d) = first, second
    return line.edit(a, d, line.text[c:d] + line.text[b:c] + line.text[a:b])


def _is_typed(value: ast.expr) -> bool:
    """Say whether this is numbers alone, or a call on numbers alone, such as ``Beta(3, 7)``."""
    parts = value.args if isinstance(value, ast.Call) else [value]
    return not any(isinstance(node, ast.Name) for part in parts for node in ast.walk(part))


def _nudged(number: str) -> str:
    """Move the last digit by one."""
    return re.sub(r"\d(?=\D*$)", lambda d: "8" if d[0] == "9" else str(int(d[0]) + 1), number)


def _blank(pattern: str, text: str) -> str:
    """Put spaces over what matches, so that the rest keeps its place."""
    return re.sub(pattern, lambda found: " " * len(found[0]), text)
