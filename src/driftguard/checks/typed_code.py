"""Refuses numbers that reach the reader as literals in code, and inputs typed twice."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager

from driftguard.checks import numerals
from driftguard.checks.typed_text import are_typed, in_formula
from driftguard.reading.page import Code, Page
from driftguard.run.records import Fault
from driftguard.templates import SLOT

_FORMATTERS = {"num", "sig", "pct", "round", "text", "str", "apart", "places_for"}
_TEMPLATES = {"show", "tex"}
# What these take says how to show or compare a result, and is no input or result itself.
_SETTINGS = {"places", "digits", "rtol", "atol", "rel_tol", "abs_tol", "Slider"}
_SETTINGS |= {
    *("figure", "subplots", "subplot", "add_subplot", "subplots_adjust", "tight_layout", "legend"),
    *("grid", "margins", "tick_params", "xlim", "ylim", "set_xlim", "set_ylim", "xticks", "yticks"),
    *("set_xticks", "set_yticks", "figsize", "dpi", "bins", "gridsize", "cmap", "color", "zorder"),
    *("lw", "linewidth", "linewidths", "ms", "markersize", "fontsize", "rotation", "capsize"),
    *("xytext", "rwidth", "aspect", "set_printoptions", "set_option", "head", "tail"),
}
# These keywords are looks in a call that draws, and could be a test's size or an SD in another.
_LOOKS = {"alpha", "s", "width", "height"}
_DRAWING = re.compile(
    r"\w*plot|scatter|hist|barh?|fill\w*|ax[hv]\w+|[hv]lines|step|stem|errorbar|canvas"
)


def check(page: Page, shown: str, names: Sequence[str]) -> Iterator[Fault]:
    """Check a page's code. ``shown`` is all the text that its cells put before the reader."""
    for span in (span for passage in page.passages for span in passage.values):
        yield from (Fault(span.line, message) for message in _expression(span.text, names))
    defined: dict[str, int] = {}
    for cell in page.cells:
        tree = parse(cell.source)
        found = [*_typed_results(tree, shown, names), *_templates(tree, names)]
        found += _redefined(tree, cell, defined)
        if cell.hidden:
            by_line = groupby(_number_literals(tree), key=lambda literal: literal.lineno)
            found += [(line, _hidden([n.value for n in literals])) for line, literals in by_line]
        yield from _unmarked(found, cell.source, cell.line)


def check_module(path: Path, shown: str, names: Sequence[str]) -> Iterator[Fault]:
    """Check a module that draws for a page, whose labels and alt text are strings in it."""
    source = path.read_text("utf-8-sig")
    if re.search(r"\b(matplotlib|bookwidgets|driftguard)\b", source):
        yield from _unmarked(
            list(_typed_results(parse(source), shown, names)), source, 1, str(path)
        )


@cache
def parse(source: str) -> ast.Module:
    """Parse a cell, into a tree that callers share. A syntax error is reported when it is run."""
    with suppress(SyntaxError):
        return ast.parse(source)
    with suppress(SyntaxError):
        return ast.parse(TransformerManager().transform_cell(source))
    return ast.Module([], [])


def called(node: ast.AST) -> str:
    """Give the name that a node calls, if it is a call."""
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "id", "") or getattr(function, "attr", "")


def _unmarked(
    found: list[tuple[int, str]], source: str, first_line: int, file: str = ""
) -> Iterator[Fault]:
    lines = source.split("\n")
    for line, message in found:
        if not re.search(r"# constant: *\S", "".join(lines[line - 1 : line])):
            yield Fault(first_line + line - 1, message, file)


def _hidden(numbers: list[object]) -> str:
    return (
        f"{are_typed(numbers)} into a folded cell. Define each input once, in a visible cell, and "
        "use its name; if it can never change, end the line with `# constant: why`"
    )


def _is_literal(node: ast.AST) -> bool:
    return not any(isinstance(part, ast.Name) for part in ast.walk(node))


def _is_per_cent(product: ast.BinOp) -> bool:
    hundredfold = isinstance(product.op, ast.Mult) and ast.unparse(product.left) == "100"
    return hundredfold and not _is_literal(product.right)


def _number_literals(node: ast.AST) -> Iterator[ast.Constant]:
    """Find literals other than 0, 1 and 2, thresholds, indices and display settings."""
    if isinstance(node, ast.Constant):
        if isinstance(node.value, float) or (isinstance(node.value, int) and node.value > 2):
            yield node
        return
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Compare) or (getattr(node, "arg", "") or called(node)) in _SETTINGS:
        children = []
    elif isinstance(node, ast.Subscript):
        children = [node.value]
    elif isinstance(node, ast.Call) and called(node) in _FORMATTERS:
        children = [*node.args[:1]]
    elif isinstance(node, ast.Call) and _DRAWING.fullmatch(called(node)):
        children = [child for child in children if getattr(child, "arg", "") not in _LOOKS]
    elif isinstance(node, ast.Call) and called(node) == "linspace":
        children = [*node.args[:2]]  # the number of points only makes a curve smooth
    elif isinstance(node, ast.BinOp) and _is_per_cent(node):
        children = [node.right]
    for child in children:
        yield from _number_literals(child)


def _expression(source: str, names: Sequence[str]) -> Iterator[str]:
    """Check what is inside a role or a template's slot."""
    if all(map(str.isidentifier, source.split("."))):
        return
    tree = parse(source.strip())
    mend = "Give it a name in a cell, and use the name"
    literals = [str(node.value) for node in _number_literals(tree)]
    if not literals and tree.body and _is_literal(tree):
        literals = [source]
    yield from (f"{literal} is a literal in `{source}`. {mend}" for literal in literals)
    if not literals:
        yield from (message for _, message in _typed_results(tree, None, names))
    yield from (message for _, message in _templates(tree, names))


def _templates(tree: ast.AST, names: Sequence[str]) -> Iterator[tuple[int, str]]:
    for node in ast.walk(tree):
        if not (isinstance(node, ast.Call) and called(node) in _TEMPLATES and node.args):
            continue
        template = node.args[0]
        if not (isinstance(template, ast.Constant) and isinstance(template.value, str)):
            yield node.lineno, "a template is one plain string: put values in it as @name"
            continue
        for row, message in in_formula(template.value, names):
            yield template.lineno + row, message
        for slot in SLOT.finditer(template.value):
            line = template.lineno + template.value.count("\n", 0, slot.start())
            yield from ((line, message) for message in _expression(slot[1] or slot[2], names))


def _typed_results(
    tree: ast.AST, shown: str | None, names: Sequence[str]
) -> Iterator[tuple[int, str]]:
    """Find formatted literals, fixed claims, and shown strings (all, if None) with numbers."""
    skipped: set[ast.AST | None] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.FormattedValue):
            skipped.update(ast.walk(node.format_spec) if node.format_spec else [])
            # A literal with no digit is only words, such as a column's heading.
            if _is_literal(node.value) and re.search(r"\d", ast.unparse(node.value)):
                yield node.lineno, f"{ast.unparse(node.value)} is typed, not computed"
        elif isinstance(node, ast.Call) and node.args:
            name, first = called(node), node.args[0]
            if name in _TEMPLATES:
                skipped.add(first)
            elif name in {"num", "sig", "pct", "pval"} and _is_literal(first):
                yield node.lineno, f"{ast.unparse(first)} is typed, not computed"
            elif name == "claim" and any(map(_is_literal, node.args[1:2])):
                yield node.lineno, "this claim's condition is fixed: compute it from the data"
        elif isinstance(node, ast.Constant) and isinstance(words := node.value, str):
            seen = node not in skipped and (shown is None or words in shown)
            for number in numerals.in_label(words, names) if seen else []:
                mend = "Compute it, and put it in with an f-string and num()"
                yield node.lineno, f"{number} is typed into {words!r}. {mend}"


def _redefined(tree: ast.Module, cell: Code, defined: dict[str, int]) -> Iterator[tuple[int, str]]:
    for statement in tree.body:
        if not isinstance(statement, ast.Assign):
            continue
        typed = _is_literal(statement.value) or any(_number_literals(statement.value))
        for node in (node for target in statement.targets for node in ast.walk(target)):
            if not (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)):
                continue
            first = defined.setdefault(node.id, cell.line + statement.lineno - 1)
            if typed and first < cell.line and "rng" not in node.id:
                mend = "Define each input once, and give a second example names of its own"
                yield statement.lineno, f"`{node.id}` is already defined on line {first}. {mend}"
