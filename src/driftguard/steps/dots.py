r"""Read x_1 + \dots + x_n, by finding the one thing that differs on the two sides of the dots."""

from typing import NamedTuple

from driftguard.steps.names import Scope
from driftguard.steps.tokens import DOTS, Token, Tokens, Unreadable, flatten, spell, unbrace
from driftguard.steps.tree import INFINITY, ZERO, Node, bound_name, let, number

COUNT = "count of terms"  # runs from 0
_BLANK = Token("ⅈ")  # a letter that no author uses, for the part of a term that changes
UNCLEAR = r"the dots have more than one reading; show another term, or write \sum or \prod"


class Term(NamedTuple):
    """A term of a sum or a factor of a product, with the sign or operation before it."""

    sign: str
    tokens: Tokens
    node: Node


class _Difference(NamedTuple):
    first: Tokens
    last: Tokens
    in_subscript: bool


class _Pattern(NamedTuple):
    """Two terms are `template`, with `first` and with `last` in its blanks."""

    template: Tokens
    first: Tokens
    last: Tokens
    in_subscripts: bool

    @property
    def shape(self) -> str:
        return spell(self.template, as_key=True).replace(f"({_BLANK.text})", _BLANK.text)


def fill(before: list[Term], sign: str, last: Term | None, scope: Scope) -> list[Term]:
    """The terms `before` some dots, with those that start the run replaced by the whole run."""
    if sign not in ("+", "-", "*") or before[-1].sign != sign or (last and last.sign != sign):
        raise Unreadable(UNCLEAR)
    leading = list(before)
    while any(term.sign != sign for term in leading):
        del leading[0]
    body, count, used = _run([term.tokens for term in leading], last and last.tokens, scope)
    run = Node("product" if sign == "*" else "sum", body, ZERO, count, data=(COUNT,))
    return [*before[:-used], Term(sign, [Token(DOTS)], run)]


def listed(members: list[list[Token]], scope: Scope) -> tuple[Node, Node]:
    r"""The member of x_1, \dots, x_n that COUNT picks, and the last value of COUNT."""
    *leading, dots, last = members
    if not leading or spell(dots) != DOTS:
        raise Unreadable(UNCLEAR)
    body, count, used = _run(list(leading), last, scope)
    if used < len(leading):
        raise Unreadable(UNCLEAR)
    return body, count


def _run(leading: list[Tokens], last: Tokens | None, scope: Scope) -> tuple[Node, Node, int]:
    """The general term, the last value of COUNT, and how many leading terms the run takes in."""
    if last is None and len(leading) < 2:
        raise Unreadable(UNCLEAR)
    pattern = _pattern(leading[-1], last) if last else _pattern(*leading[-2:])
    term, start, end = map(scope.read, (pattern.template, pattern.first, pattern.last))
    if last is None:
        step, used = _constant(end - start), 2
        if step != 1:  # 1/2 + 1/4 + \dots might go on with 1/6 or with 1/8
            raise Unreadable(UNCLEAR)
    else:
        step, start, used = _step_shown(leading, last, pattern, scope)
    if step is None:
        step = _step_assumed(start, end, pattern, is_alone=len(leading) == 1)
    if not pattern.in_subscripts and _linear(end) is None:  # as in 2 + 4 + \dots + 2^n
        raise Unreadable(UNCLEAR)
    count = (end - start) / number(step) if last else INFINITY
    is_guess = used == 1 or last is None
    if is_guess and not pattern.in_subscripts and len(leading) > used:
        # The 1 of 1 + x + \dots + x^n looks unlike the rest, but its value must fit.
        expected = let(term, {_BLANK.text: start - number(step)})
        count = Node("if equal", count, scope.read(leading[-used - 1]), expected, data=UNCLEAR)
    return let(term, {_BLANK.text: start + number(step) * bound_name(COUNT)}), count, used


def _step_shown(
    leading: list[Tokens], last: Tokens, pattern: _Pattern, scope: Scope
) -> tuple[float | None, Node, int]:
    """The step between the leading terms that fit, where they start, and how many they are."""
    step, start, used = None, scope.read(pattern.first), 1
    for tokens in reversed(leading[:-1]):
        try:
            earlier = _pattern(tokens, last)
            place = scope.read(earlier.first)
        except Unreadable:
            break
        gap = _constant(start - place) if earlier.shape == pattern.shape else None
        if gap is None:
            break
        if gap == 0 or step not in (None, gap):
            raise Unreadable(UNCLEAR)
        step, start, used = gap, place, used + 1
    return step, start, used


def _step_assumed(start: Node, end: Node, pattern: _Pattern, *, is_alone: bool) -> float:
    r"""One term shows no step, and 2 + \dots + 2n might go by ones or by twos."""
    first, last = _constant(start), _constant(end)
    if not pattern.in_subscripts:
        multiples = {abs(size) for name, size in (_linear(end) or {}).items() if name}
        if multiples - {1} or (is_alone and first is None and last is None):
            raise Unreadable(UNCLEAR)
    counts_down = last is not None and (first is None or first > last)
    return -1.0 if counts_down else 1.0


def _pattern(first: Tokens, last: Tokens) -> _Pattern:
    if any(token.text == DOTS for token in flatten([*first, *last])):
        raise Unreadable(UNCLEAR)
    if len(last) == len(first) + 2 and last[-2].text == "^":  # x is x^1
        first = [*first, Token("^"), Token("1")]
    template, differences = _merge(first, last, in_subscript=False)
    if not differences:
        raise Unreadable(UNCLEAR)
    in_subscripts = all(difference.in_subscript for difference in differences)
    return _Pattern(template, differences[0].first, differences[0].last, in_subscripts)


def _merge(first: Tokens, last: Tokens, in_subscript: bool) -> tuple[Tokens, list[_Difference]]:
    """A template for both, with blanks as small as can be while they all hold the same."""
    if spell(first, as_key=True) == spell(last, as_key=True):
        return first, []
    whole = [_BLANK], [_Difference(first, last, in_subscript)]
    if len(first) != len(last):
        return whole
    template: list[Token] = []
    differences: list[_Difference] = []
    for ours, theirs in zip(first, last, strict=True):
        below = in_subscript or (bool(template) and template[-1].text == "_")
        if "{" in (ours.text, theirs.text):
            items, found = _merge(unbrace(ours), unbrace(theirs), below)
            template.append(Token("{", items=tuple(items), close="}"))
        elif ours.close and (ours.text, ours.close) == (theirs.text, theirs.close):
            items, found = _merge(ours.items, theirs.items, below)
            template.append(ours._replace(items=tuple(items)))
        elif ours.text == theirs.text:
            template.append(ours)
            found = []
        else:
            template.append(_BLANK)
            found = [_Difference([ours], [theirs], below)]
        differences += found
    kinds = {(spell(one.first), spell(one.last)) for one in differences}
    return (template, differences) if len(kinds) == 1 else whole


def _constant(node: Node) -> float | None:
    sizes = _linear(node)
    if sizes is None or any(size for name, size in sizes.items() if name):
        return None
    return sizes.get("", 0.0)


def _linear(node: Node) -> dict[str, float] | None:
    """The multiple of each name in a linear expression, with its constant under ""."""
    if node.op == "number":
        return {"": node.data[0]}
    if node.op == "name":
        return {node.data: 1.0}
    if node.op not in ("+", "-", "*"):
        return None
    left, right = map(_linear, node.args)
    if left is None or right is None:
        return None
    if node.op == "*":
        return {name: left[""] * size for name, size in right.items()} if {*left} == {""} else None
    total = dict(left)
    for name, size in right.items():
        total[name] = total.get(name, 0.0) + (size if node.op == "+" else -size)
    return total
