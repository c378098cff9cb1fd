r"""Read \sum and \prod, with the many ways to write their limits."""

from typing import TYPE_CHECKING, NamedTuple

from driftguard.steps import conditions
from driftguard.steps.cursor import lone_name
from driftguard.steps.names import INDICES, Scope
from driftguard.steps.tokens import (
    RELATIONS,
    ROW_BREAK,
    Token,
    Tokens,
    Unreadable,
    between,
    flatten,
    spell,
    split,
)
from driftguard.steps.tree import INFINITY, ONE, ZERO, Node, let

if TYPE_CHECKING:
    from driftguard.steps.reader import Reader

_USUAL_FORM = r"write the limits as in \sum_{i=1}^n"


class Index(NamedTuple):
    key: str
    first: Node
    last: Node


def read(reader: "Reader", op: str) -> Node:
    scope = reader.scope
    below, above = reader.limits()
    start = reader.position
    body = reader.product()
    if not below:
        below = _implied_index(reader.tokens[start : reader.position], body)
    heading, *provisos = between(below, ROW_BREAK)  # the rows of a \substack
    for proviso in provisos:
        nothing = ZERO if op == "sum" else ONE
        body = conditions.only_where(conditions.event(proviso, scope), body, nothing)
    left, *right = between(heading, r"\in")
    if len(right) == 1 and not above and (members := conditions.listed(right[0], scope)):
        first, *others = (let(body, {_key(left): member}) for member in members)
        for term in others:
            first = first + term if op == "sum" else first * term
        return first
    for index in reversed(indices(heading, above, scope)):
        body = Node(op, body, index.first, index.last, data=(index.key,))
    return body


def indices(below: Tokens, above: Tokens, scope: Scope) -> list[Index]:
    """The indices that limits give, the outermost first."""
    sides, signs = split(below, RELATIONS)
    form = spell(signs)
    if len(signs) > 1 and not above and {sign.text for sign in signs} <= {"<", r"\le"}:
        return _ordered(sides, [sign.text == "<" for sign in signs], scope)
    keys = [_key(name) for name in between(sides[0], ",")]
    if form == "=":
        first = scope.read(sides[1])
        return [
            Index(key, first, scope.read(above) if above else _usual(key, scope).last)
            for key in keys
        ]
    if form == "":
        usual = [_usual(key, scope) for key in keys]
        return [index._replace(last=scope.read(above)) for index in usual] if above else usual
    if form == r"\in" and not above:
        ends = conditions.span(sides[1], scope, "integers")
        return [_index(key, ends) for key in keys]
    if form in (r"\ge", ">") and not above and spell(sides[1]).isdigit():
        first = scope.read(sides[1]) + (ONE if form == ">" else ZERO)
        return [Index(key, first, INFINITY) for key in keys]
    raise Unreadable(f"it is unclear what '{spell(below)[:40]}' runs over; {_USUAL_FORM}")


def _ordered(sides: list[list[Token]], strict: list[bool], scope: Scope) -> list[Index]:
    r"""The indices of 1 \le i < j \le n: j runs to the bound, and i up to j."""
    first, last = scope.read(sides[0]), scope.read(sides[-1])
    firsts = []
    for is_strict in strict[:-1]:
        first = first + ONE if is_strict else first
        firsts.append(first)
    found = []
    for name, first, is_strict in reversed(list(zip(sides[1:-1], firsts, strict[1:], strict=True))):
        found.append(Index(_key(name), first, last - ONE if is_strict else last))
        last = scope.read(name)
    return found


def _key(tokens: Tokens) -> str:
    name = lone_name(tokens)
    if name is None or name.subscript:
        raise Unreadable(_USUAL_FORM)
    return name.key


def _usual(key: str, scope: Scope) -> Index:
    """An index over its declared range. Without one, i and j run from 1 to n."""
    declaration = scope.table.get(key)
    if key in INDICES and not (declaration and declaration.kind == "integers"):
        return Index(key, ONE, scope.declared("n"))
    return _index(key, conditions.declared_span(key, scope, "integers"))


def _index(key: str, ends: conditions.Span) -> Index:
    if ends.kind != "integers":
        raise Unreadable(f"{key} has neither limits nor a declared range of integers")
    return Index(key, ends.low, ends.high)


def _implied_index(tokens: Tokens, body: Node) -> tuple[Token, ...]:
    r"""The index of a bare \sum: the one of i and j that its term depends on."""
    printed = {token.text for token in flatten(tokens)}
    # `free` leaves out an index that an inner sum binds, but knows nothing of an undeclared x_i.
    used = [key for key in INDICES if key in body.free or (key in printed and body.has_undeclared)]
    if len(used) != 1:
        raise Unreadable(f"it is unclear which index is meant; {_USUAL_FORM}")
    return (Token(used[0]),)
