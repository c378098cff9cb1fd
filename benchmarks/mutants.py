"""The slips that an author might make, as edits to the real book's files."""

import ast
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from driftguard.checks.typed_code import called, parse
from driftguard.reading.page import Display
from driftguard.run.records import Review

_ARITHMETIC = {ast.Add: "-", ast.Sub: "+", ast.Mult: "/", ast.Div: "*"}
_OPPOSITE = {ast.Lt: ">", ast.LtE: ">", ast.Gt: "<", ast.GtE: "<", ast.Eq: "!=", ast.NotEq: "=="}
_TEX_SLIPS = {"+": "-", "-": "+", "^2": "^3"}


@dataclass(frozen=True)
class Mutant:
    file: Path
    line: int
    old: str
    new: str

    def applied_to(self, source: str) -> str:
        lines = source.split("\n")
        lines[self.line - 1] = lines[self.line - 1].replace(self.old, self.new, 1)
        return "\n".join(lines)


def inputs(review: Review) -> Iterator[Mutant]:
    for cell in (cell for cell in review.page.cells if not cell.hidden):
        for node, old in _nodes(cell.source):
            if isinstance(node, ast.Assign) and (new := _nudged(old)) != old:
                yield Mutant(review.page.path, cell.line + node.lineno - 1, old, new)
    for file in _dependencies(review, r"study\.toml|visits\.csv"):
        for line, old in enumerate(file.read_text("utf-8").split("\n")[:30], start=1):
            if not old.startswith("#") and (new := _nudged(old)) != old:
                yield Mutant(file, line, old, new)


def cell_formulas(review: Review) -> Iterator[Mutant]:
    for cell in review.page.cells:
        yield from _arithmetic(review.page.path, cell.source, cell.line)


def derivations(review: Review) -> Iterator[Mutant]:
    rows = [
        (item.line + offset, row.split("%")[0], "")
        for item in review.page.items
        if isinstance(item, Display)
        for offset, row in enumerate(item.latex.split("\n"))
    ]
    spans = [span for passage in review.page.passages for span in passage.spans]
    rows += [(span.line, span.text, "$") for span in spans if span.kind == "math"]
    for line, row, fence in rows:
        for found in re.finditer(r"[-+]|\^2", row):
            new = row[: found.start()] + _TEX_SLIPS[found[0]] + row[found.end() :]
            yield Mutant(review.page.path, line, fence + row + fence, fence + new + fence)


def plots(review: Review) -> Iterator[Mutant]:
    for file in _dependencies(review, r"figures_src.(?!style)\w+\.py"):
        source = file.read_text("utf-8")
        yield from _arithmetic(file, source, 1)
        for node, old in _nodes(source):
            if isinstance(node, ast.keyword) and node.arg in {"label", "xlabel", "ylabel", "title"}:
                yield Mutant(file, node.lineno, old, f"{node.arg}='Something else'")


def conditions(review: Review) -> Iterator[Mutant]:
    code = [(cell.line, cell.source) for cell in review.page.cells if cell.hidden]
    code += [(span.line, span.text) for passage in review.page.passages for span in passage.values]
    for line, source in code:
        for node, old in _nodes(source):
            if isinstance(node, ast.Compare) and type(node.ops[0]) in _OPPOSITE:
                left, right = ast.unparse(node.left), ast.unparse(node.comparators[0])
                new = f"({left}) {_OPPOSITE[type(node.ops[0])]} ({right})"
            elif isinstance(node, ast.Call) and called(node) == "compare":
                node.args[:2] = node.args[1::-1]
                new = ast.unparse(node)
            else:
                continue
            yield Mutant(review.page.path, line + node.lineno - 1, old, new)


def typed_numbers(review: Review) -> Iterator[Mutant]:
    for span in (span for passage in review.page.passages for span in passage.values):
        if re.search(r"\d", shown := str(review.run.values[span.text])):
            yield Mutant(review.page.path, span.line, f"{{eval}}`{span.text}`", shown)


KINDS: dict[str, Callable[[Review], Iterator[Mutant]]] = {
    "An input": inputs,
    "A formula in a cell": cell_formulas,
    "A sign or exponent in a derivation": derivations,
    "A plotted curve or label": plots,
    "A claim's condition": conditions,
    "A value replaced by its number": typed_numbers,
}


def _nodes(source: str) -> Iterator[tuple[ast.AST, str]]:
    """Give each piece of code that stands on one line, with its text."""
    lines = source.encode().split(b"\n")
    for node in ast.walk(parse(source)):
        if isinstance(node, ast.expr | ast.stmt | ast.keyword) and node.lineno == node.end_lineno:
            yield node, lines[node.lineno - 1][node.col_offset : node.end_col_offset].decode()


def _arithmetic(file: Path, source: str, first_line: int) -> Iterator[Mutant]:
    for node, old in _nodes(source):
        if isinstance(node, ast.BinOp) and type(node.op) in _ARITHMETIC:
            left, right = ast.unparse(node.left), ast.unparse(node.right)
            new = f"(({left}) {_ARITHMETIC[type(node.op)]} ({right}))"
            yield Mutant(file, first_line + node.lineno - 1, old, new)


def _nudged(code: str) -> str:
    """Raise the last digit of the first number."""
    last_digit = r"((?<![\w.])[\d_.]*)(\d)(?![\w.])"
    return re.sub(last_digit, lambda n: f"{n[1]}{(int(n[2]) + 1) % 10}", code, count=1)


def _dependencies(review: Review, pattern: str) -> list[Path]:
    return [Path(file) for file in review.dependencies if re.search(f"({pattern})$", file)]
