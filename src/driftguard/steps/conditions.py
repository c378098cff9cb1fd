"""Read sets, events and `cases`. An event is worth 1 where it holds, and 0 elsewhere."""

from functools import reduce
from operator import mul
from typing import NamedTuple

from driftguard.steps import lists
from driftguard.steps.chains import IF
from driftguard.steps.cursor import lone_name
from driftguard.steps.names import Scope
from driftguard.steps.tokens import (
    DOTS,
    RELATIONS,
    ROW_BREAK,
    Token,
    Tokens,
    Unreadable,
    between,
    has_relation,
    spell,
    split,
    trim,
)
from driftguard.steps.tree import INFINITY, ONE, ZERO, Node
from driftguard.steps.undeclared import REAL, WHOLE, Need, undeclared

_AND, _OR = (",", r"\cap", r"\text{and}"), (r"\cup", r"\text{or}")
_OTHERWISE = (r"\text{otherwise}", r"\text{else}", r"\text{elsewhere}")


class Span(NamedTuple):
    """The reals, or the integers, between two ends."""

    kind: str  # "interval" or "integers"
    low: Node
    high: Node
    brackets: str = "[]"


_NUMBER_SETS = {
    r"\mathbb{R}": Span("interval", ZERO - INFINITY, INFINITY),
    r"\mathbb{R}^+": Span("interval", ZERO, INFINITY, "()"),
    r"\mathbb{R}_+": Span("interval", ZERO, INFINITY, "()"),
    r"\mathbb{R}_{>0}": Span("interval", ZERO, INFINITY, "()"),
    r"\mathbb{Z}": Span("integers", ZERO - INFINITY, INFINITY),
    r"\mathbb{N}_0": Span("integers", ZERO, INFINITY),
    r"\mathbb{N}^+": Span("integers", ONE, INFINITY),
}


def declared_span(key: str, scope: Scope, likely_kind: str) -> Span:
    """The range of a declared variable or set."""
    declaration = scope.table.get(key)
    if declaration is None:
        lacking = undeclared(Need(key, WHOLE if likely_kind == "integers" else REAL))
        return Span(likely_kind, lacking, lacking)
    if declaration.kind not in ("interval", "integers") or declaration.squared:
        raise Unreadable(f"{key} has neither limits nor a declared range")
    low, high = map(scope.read, declaration.parts)
    return Span(declaration.kind, low, high)


def span(tokens: Tokens, scope: Scope, likely_kind: str) -> Span:
    spelled = spell(tokens, as_key=True)
    if spelled in _NUMBER_SETS:
        return _NUMBER_SETS[spelled]
    if spelled == r"\mathbb{N}":
        raise Unreadable(r"\mathbb{N} may start at 0 or at 1; write \mathbb{N}_0 or \mathbb{N}^+")
    if name := lone_name(tokens):
        return declared_span(name.key, scope, likely_kind)
    if len(tokens) == 1 and tokens[0].is_bracket:
        group, ends = tokens[0], between(tokens[0].items, ",")
        if group.text != r"\{" and len(ends) == 2:
            low, high = map(scope.read, ends)
            return Span("interval", low, high, group.text + group.close)
        if group.text == r"\{" and (run := lists.run(group.items)):
            return _integers(run, scope)
    raise Unreadable(f"cannot read the set '{spell(tokens)[:40]}'")


def listed(tokens: Tokens, scope: Scope) -> list[Node] | None:
    r"""The members of a set that is written out, as \{0, 1\} is."""
    if len(tokens) != 1 or tokens[0].text != r"\{" or has_relation(tokens[0].items):
        return None
    members = between(tokens[0].items, ",")
    return None if DOTS in map(spell, members) else list(map(scope.read, members))


def _integers(run: lists.Run, scope: Scope) -> Span:
    return Span("integers", scope.read(run.first), scope.read(run.last) if run.last else INFINITY)


def event(tokens: Tokens, scope: Scope) -> Node:
    tokens = trim(tokens)
    if len(tokens) == 1 and tokens[0].is_bracket:
        return event(tokens[0].items, scope)
    if (ranged := lists.index_range(tokens)) and ranged.run:
        return _within(scope.read(ranged.names), _integers(ranged.run, scope))
    alternatives, requirements = between(tokens, *_OR), between(tokens, *_AND)
    if len(alternatives) > 1 and len(requirements) > 1:
        raise Unreadable("'and' beside 'or' has two readings; add brackets")
    if len(alternatives) > 1:
        return _any([event(part, scope) for part in alternatives])
    if len(requirements) > 1:
        return reduce(mul, (event(part, scope) for part in _spelled_out(tokens, requirements)))
    sides, signs = split(tokens, RELATIONS)
    if not signs:
        raise Unreadable(f"cannot read '{spell(tokens)[:40]}' as a condition")
    links = zip(sides, signs, sides[1:], strict=False)
    return reduce(mul, (_relation(*link, scope) for link in links))


def _spelled_out(tokens: Tokens, requirements: list[list[Token]]) -> list[list[Token]]:
    """a, b > 0 as a > 0 and b > 0."""
    sides, signs = split(tokens, RELATIONS)
    if len(signs) == 1 and lists.is_list_of_names(sides[0]) and not sides[0][0].text.isupper():
        return [[*name, signs[0], *sides[1]] for name in between(sides[0], ",")]
    return requirements


def _relation(left: Tokens, sign: Token, right: Tokens, scope: Scope) -> Node:
    a = scope.read(left)
    if sign.text in (r"\in", r"\notin"):
        if members := listed(right, scope):
            inside = _any([Node("equal", a, member) for member in members])
        elif spell(right) == r"\mathbb{N}":  # 0 is kept, so that a claim must hold either way
            inside = _within(a, _NUMBER_SETS[r"\mathbb{N}_0"])
        else:
            inside = _within(a, span(right, scope, "interval"))
        return inside if sign.text == r"\in" else ONE - inside
    b = scope.read(right)
    match sign.text:
        case "=":
            return Node("equal", a, b)
        case r"\ne":
            return ONE - Node("equal", a, b)
        case "<" | r"\le":
            return Node("less" if sign.text == "<" else "at most", a, b)
        case ">" | r"\ge":
            return Node("less" if sign.text == ">" else "at most", b, a)
    raise Unreadable(f"cannot read {sign.text} in a condition")


def _within(value: Node, ends: Span) -> Node:
    above = Node("less" if ends.brackets[0] == "(" else "at most", ends.low, value)
    below = Node("less" if ends.brackets[1] == ")" else "at most", value, ends.high)
    is_whole = Node("equal", value, Node("floor", value)) if ends.kind == "integers" else ONE
    return above * below * is_whole


def _any(events: list[Node]) -> Node:
    return ONE - reduce(mul, (ONE - one for one in events), ONE)


def cases(items: Tokens, scope: Scope) -> Node:
    """A node whose arguments are a condition, its value, the next condition, and so on."""
    parts: list[Node] = []
    for row in filter(trim, between(items, ROW_BREAK)):
        value, *cells = between(row, "&")
        words = [token for cell in cells for token in cell if not IF.fullmatch(token.text)]
        is_last_resort = spell(trim(words)).replace(".}", "}") in _OTHERWISE
        holds = ONE - _any(parts[::2]) if is_last_resort else event(words, scope)
        parts += [holds, scope.read(trim(value))]
    if not parts:
        raise Unreadable("an operand is missing")
    return Node("cases", *parts, data="printed")


def only_where(holds: Node, value: Node, otherwise: Node) -> Node:
    return Node("cases", holds, value, ONE - holds, otherwise)
