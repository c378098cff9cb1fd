"""Tell from its form whether a relation claims to hold always, and try one that does."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

import numpy as np

from driftguard.steps import tex
from driftguard.steps.chains import Outline, Relation
from driftguard.steps.compare import Claim, counterexample
from driftguard.steps.evaluate import Budget, Point
from driftguard.steps.names import Scope
from driftguard.steps.nesting import tokenize
from driftguard.steps.symbols import DeclarationError, Symbols
from driftguard.steps.tokens import Tokens, Unreadable, spell
from driftguard.steps.tree import AVERAGES, BINDERS, Node
from driftguard.steps.undeclared import needs

_OPPOSITES = {"<": r"\ge", r"\le": r"\ge", ">": r"\le", r"\ge": r"\le"}
# A capital may be a matrix or an event, an accent a statistic, and d a differential.
_PLAIN_NUMBER = re.compile(r"(?:[a-ce-z]|\\[a-z]+)(?:_\{\w\})?")


@lru_cache(maxsize=4096)
def relations_in(latex: str) -> list[Relation]:
    """The relations of a formula, or none if it cannot be read."""
    try:
        return Outline(tokens_of(latex)).relations
    except Unreadable:
        return []


def tokens_of(latex: str) -> Tokens:
    try:
        return tokenize(tex.rewrite(latex).tex)
    except Unreadable:
        return []


def with_own_declarations(latex: str, symbols: Symbols) -> Symbols:
    for declarations in re.findall(r"%\s*given:((?:\\.|[^\\%\n])*)", latex):
        with suppress(DeclarationError):  # reported where the formula is judged
            symbols = symbols.declare(declarations)
    return symbols


def with_plain_numbers(relation: Relation, symbols: Symbols) -> Symbols:
    """Declare each new small letter as a number, unless it could be a function."""
    try:
        sides = [symbols.scope.read(side) for side in (relation.left, relation.right)]
    except (Unreadable, RecursionError):
        return symbols
    written = spell([*relation.left, relation.sign, *relation.right], as_key=True)
    uses = re.findall(r"(\\[A-Za-z]+|[a-z])(?:_\w)?(\(?)", written)
    standing_alone = {letter for letter, bracket in uses if not bracket}
    new = {
        need.key
        for side in sides
        for need in needs(side)
        if _PLAIN_NUMBER.fullmatch(need.key) and need.name.stem in standing_alone
    }
    # An equation that holds over an interval holds everywhere; an inequality need not.
    domain = "(0.05,0.95)" if relation.sign.text == "=" else r"(0,\infty)"
    return symbols.declare(";".join(f"{key}: {domain}" for key in sorted(new))) if new else symbols


def refutation(relation: Relation, symbols: Symbols) -> str | None:
    """A point where the relation is false, "" if it holds, and None if it cannot be read."""
    sign = relation.sign.text.replace(":=", "=")
    try:
        left, right = symbols.scope.read(relation.left), symbols.scope.read(relation.right)
        if any(needs(left)) or any(needs(right)):
            return None
        return counterexample(Claim(left, sign, right), symbols, Budget())
    except (Unreadable, RecursionError):
        return None


def never_holds(relation: Relation, symbols: Symbols) -> bool:
    """Whether an inequality is the wrong way round, so that it cannot even be a condition."""
    opposite = relation.sign._replace(text=_OPPOSITES[relation.sign.text])
    return refutation(relation._replace(sign=opposite), symbols) == ""


def has_meaning(side: Tokens, scope: Scope) -> bool:
    """Whether this is one name that a declaration defines, or one moment."""
    try:
        node = scope.read(side)
    except (Unreadable, RecursionError):
        return False
    if node.op == "^":  # as s^2 is
        node = node.args[0]
    while node.op in ("let", "if equal"):
        node = node.args[0]
    declaration = scope.table.get(node.data) if node.op == "name" else None
    return node.op in AVERAGES or bool(declaration and declaration.kind == "definition")


def is_identity(relation: Relation, symbols: Symbols) -> bool:
    """Whether the two sides vary with the same variables, unlike those of a + b = n."""
    sign = relation.sign.text
    if relation.conditions or relation.is_hypothesis or sign not in ("=", *_OPPOSITES):
        return False
    scope = symbols.scope
    try:
        sides = [scope.read(relation.left), scope.read(relation.right)]
        if any(needs(sides[0])) or any(needs(sides[1])):
            return False
        fewer, more = sorted(sides, key=lambda side: len(set(_variables(side))))
        shared, every = set(_variables(fewer)), set(_variables(more))
        if shared == every:  # but x = 1 - x is an equation for x
            is_solved = sign == "=" and any(map(_is_variable, sides))
            has_moment = any(side.op in AVERAGES for side in sides)
            return bool(shared) and (has_moment or not is_solved)
        return sign == "=" and shared < every and _is_fixed_by(more, shared)
    except (Unreadable, RecursionError):
        return False


def restricts(premise: Relation, relation: Relation, symbols: Symbols) -> bool:
    """Whether one relation ties down a variable of another, as b = 0 does and x > 0 does not."""
    symbols = with_plain_numbers(premise, symbols)
    try:
        tied, used = (
            {
                name
                for side in (one.left, one.right)
                for name in _variables(symbols.scope.read(side))
            }
            for one in (premise, relation)
        )
    except (Unreadable, RecursionError):
        return False
    if not tied & used or is_identity(premise, symbols):
        return False
    return bool(refutation(premise, symbols))


def _is_variable(node: Node) -> bool:
    while node.op == "let":
        node = node.args[0]
    return node.op == "name" and node.args[0].op in ("draw", "random")


def _variables(node: Node) -> Iterator[str]:
    """What a value rests on, through every definition."""
    if node.op == "draw":
        yield node.data[0]
        return
    if node.op == "random":
        yield node.data[0]
    for position, arg in enumerate(node.args):
        bound = node.data if node.op in BINDERS and position == 0 else ()
        yield from (name for name in _variables(arg) if name not in bound)


def _is_fixed_by(node: Node, names: set[str]) -> bool:
    """Whether the other variables cancel, as n does from the mean of a sample mean."""
    families = tuple(name.removesuffix("i}") for name in names if name.endswith("_{i}"))
    compared = 0
    for index in range(8):
        here = Point(index, Budget())
        with np.errstate(all="ignore"), suppress(Unreadable):
            value = here.value(node, {})
            kept = {k: v for k, v in here.drawn.items() if k in names or k.startswith(families)}
            other = Point(index + 21, Budget(), kept).value(node, {})
            if abs(value - other) > 1e-9 * max(1, abs(value)):
                return False
            compared += bool(abs(value - other) < np.inf)
    return compared > 3
