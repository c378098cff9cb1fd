"""Whether a relation holds between two expressions."""

import random
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import mpmath
import numpy as np

from driftguard.steps.arithmetic import Bindings, Value, apply
from driftguard.steps.edges import is_at_edge
from driftguard.steps.evaluate import Budget, Point
from driftguard.steps.sampling import POINTS
from driftguard.steps.symbols import Symbols
from driftguard.steps.tokens import Unreadable
from driftguard.steps.tree import ONE, PLUS_MINUS, SIGN, TWO, ZERO, Node, number, printed_parts

TOLERANCE = 1e-9


class _Refuted(Exception):
    """The relation is false at a point. The message gives both values."""


class Claim(NamedTuple):
    left: Node
    relation: str
    right: Node
    condition: Node = ONE  # the claim is made only where this is 1


def counterexample(claim: Claim, symbols: Symbols, budget: Budget) -> str:
    """A point where the claim is false, with both values; "" if there is none."""
    left, relation, right, condition = claim
    if (SIGN in left.free) != (SIGN in right.free) and relation in ("=", r"\approx"):
        raise Unreadable("one side has two values and the other has one")
    enough = POINTS if relation in ("=", r"\approx", r"\propto") else 4 * POINTS
    unmet_cases = _printed_cases(left) | _printed_cases(right)
    tried, undefined = 0, ""
    decided: list[bool] = []
    for index in range(8 * POINTS):
        point = Point(index, budget)
        try:
            with np.errstate(all="ignore"):
                if point.value(condition, {}) == 1:
                    decided += _decide(claim, point, symbols)
                    tried += 1
        except _Refuted as refuted:
            return _place(point) + str(refuted)
        except Unreadable as error:
            undefined = f"{error}{_place(point, ' (at {})')}"
            if budget.left < 0 or not is_at_edge(point, symbols.scope):
                raise Unreadable(undefined) from None
            continue  # another point takes its place
        unmet_cases -= point.met
        if not point.drawn or (tried >= enough and not unmet_cases):
            break
    if undefined and tried < POINTS:
        raise Unreadable(undefined)
    if tried < (4 if point.drawn else 1):
        raise Unreadable("the condition is seldom or never met; declare values that meet it")
    if unmet_cases:
        raise Unreadable("one of the cases is never met; declare a range that reaches each")
    if 2 * sum(decided) <= len(decided):
        raise Unreadable("too many digits cancel to tell whether this holds")
    return ""


def _printed_cases(side: Node) -> set[Node]:
    lists = (node for node in printed_parts(side) if node.op == "cases" and node.data == "printed")
    return {condition for node in lists for condition in node.args[::2]}


def _decide(claim: Claim, point: Point, symbols: Symbols) -> Iterator[bool]:
    """Raises if the claim is false here; says, of each part, whether the digits suffice."""
    for pair in _components(claim.left, claim.relation, claim.right):
        if claim.relation == r"\propto":
            yield _proportional(*pair, point, symbols)
        elif claim.relation == r"\approx":
            yield _approximate(*pair, point, carried=claim.left)
        else:
            yield _ordered(*pair, point, claim.relation)


def _components(left: Node, relation: str, right: Node) -> list[tuple[Node, Node]]:
    if SIGN not in left.free | right.free:
        return [(left, right)]

    def ends(side: Node) -> list[Node]:
        if side.op == "pair":
            return list(side.args)
        return [Node("let", side, sign, data=(SIGN,)) for sign in (number(-1.0), ONE)]

    low, high = ends(left)
    if relation == r"\approx" and right.op == "+" and SIGN not in right.args[0].free:
        centre, margin = right.args  # each was rounded by itself
        if margin.op == "*" and margin.args[0] is PLUS_MINUS:
            return [((low + high) / TWO, centre), ((high - low) / TWO, margin.args[1])]
    return list(zip((low, high), ends(right), strict=True))


def _values(left: Node, right: Node, point: Point, bindings: Bindings) -> tuple[Value, Value]:
    a, b = point.value(left, bindings), point.value(right, bindings)
    if not (abs(a) < np.inf and abs(b) < np.inf):
        raise Unreadable(f"a side is undefined or too large: {_both(a, b)}")
    return (mpmath.mpf(a), mpmath.mpf(b)) if mpmath.mpf in (type(a), type(b)) else (a, b)


def _noise(side: Node, value: Value, point: Point) -> Value:
    """A bound on rounding error, from how far the value moves when each operation is disturbed."""
    trials = (replace(point, jitter=random.Random(seed), memo={}) for seed in range(4))
    return 10 * max(abs(apply("-", trial.value(side, {}), value)) for trial in trials)


def _ordered(left: Node, right: Node, point: Point, relation: str) -> bool:
    """Raises if the relation is false here; returns whether the digits suffice to say it holds."""
    a, b = _values(left, right, point, {})
    gap, size = abs(a - b), max(abs(a), abs(b))
    allows_equal = relation in ("=", r"\le", r"\ge")
    in_order = {"<": a < b, r"\le": a < b, ">": a > b, r"\ge": a > b, r"\ne": a != b}.get(relation)
    slack = TOLERANCE * size
    whole = [1 < size < 1e13 and float(value).is_integer() for value in (a, b)]
    if any(whole):
        slack = min(slack, 0.5)  # a count that is out by one is wrong, however large
    if allows_equal and (in_order or gap <= slack):
        return True
    noise_a, noise_b = _noise(left, a, point), _noise(right, b, point)
    if gap > noise_a + noise_b or not noise_a + noise_b < np.inf:
        if in_order:
            return True
    elif allows_equal and not all(whole):
        return bool(noise_a + noise_b <= 1e-5 * size or (abs(a) <= noise_a and abs(b) <= noise_b))
    raise _Refuted(_both(a, b))


def _proportional(left: Node, right: Node, point: Point, symbols: Symbols) -> bool:
    names, scope = symbols.wrt, symbols.scope
    if not set(names) & (left.free | right.free):
        raise Unreadable(r"name the variable of this \propto, as in '% given: wrt x'")
    domains = {name: scope.declared(name).args[0] for name in names}
    if any(domain.op != "draw" for domain in domains.values()):
        raise Unreadable(f"wrt {', '.join(names)} needs a declared range to vary over")
    elsewhere = {name: point.sample(node, name, point.index + 5) for name, node in domains.items()}
    (a, b), (c, d) = _values(left, right, point, {}), _values(left, right, point, elsewhere)
    if a == 0 == b or c == 0 == d:
        return False
    if a == 0 == c or b == 0 == d:
        raise Unreadable(f"one side is 0 throughout: {_both(a, b)}")
    here, there = apply("/", a, b), apply("/", c, d)
    if not (here > 0 and abs(apply("/", here, there) - 1) <= TOLERANCE):
        moved = ", ".join(f"{name} = {_show(value)}" for name, value in elsewhere.items())
        raise _Refuted(
            f"{_both(a, b)}: their ratio is {_show(here)}, and {_show(there)} at {moved}"
        )
    return True


def _approximate(left: Node, right: Node, point: Point, *, carried: Node) -> bool:
    a, b = _values(left, right, point, {})
    half_unit = _half_unit(right, point)
    if half_unit is not None:
        rounds = _rounds(a, b, half_unit)
        hint = ""
    elif decimals := _new_decimals(right, carried):
        reach = 0.0
        for node in decimals:
            value, half = node.data
            trials = (replace(point, moved={node: value + by}, memo={}) for by in (-half, half))
            reach += max(abs(apply("-", trial.value(right, {}), b)) for trial in trials)
        rounds = abs(a - b) <= reach * (1 + 1e-6) < np.inf
        hint = f"; rounding on the right explains a difference of only {_show(reach)}"
    else:
        half_unit = _half_unit(left, point) if any(_decimals(left)) else None
        rounds = half_unit is not None and _rounds(b, a, half_unit)
        hint = "; if this is no rounding, mark it '% approximation: reason'"
    if not (rounds or abs(a - b) <= 1e-12 * abs(b)):
        raise _Refuted(_both(a, b) + hint)
    return True


def _rounds(exact: Value, printed: Value, half_unit: Value) -> bool:
    """Halves round away from zero, though floats may leave one a hair short."""
    excess = (exact - printed) * (-1 if (printed or exact) < 0 else 1)
    return bool(-half_unit <= excess + min(1e-6 * half_unit, 1e-9 * abs(exact)) < half_unit)


def _half_unit(node: Node, point: Point) -> Value | None:
    """Half a unit in the last place of a literal, which may have a sign and a power of ten."""
    if node.op == "number":
        return node.data[1] or None
    if node.op in ("+", "-") and node.args[0] is ZERO:
        return _half_unit(node.args[1], point)
    if node.op == "*" and (half := _half_unit(node.args[0], point)):
        power = node.args[1]
        if power.op == "^" and power.args[0].data == (10, 0.5) and not any(_decimals(power)):
            return None if power.free else apply("*", np.float64(half), point.value(power, {}))
    return None


def _decimals(node: Node) -> Iterator[Node]:
    """The decimals printed in an expression, leaving out those in definitions and exponents."""
    if node.op == "number" and 0 < node.data[1] < 0.5:
        yield node
    elif node.op != "name":
        for arg in node.args[:1] if node.op == "^" and node.args[1].op == "number" else node.args:
            yield from _decimals(arg)


def _new_decimals(right: Node, left: Node) -> list[Node]:
    copied = {node.data for node in _decimals(left)}
    return [node for node in dict.fromkeys(_decimals(right)) if node.data not in copied]


def _show(value: Value) -> str:
    return str(mpmath.nstr(mpmath.mpf(value), 12)).removesuffix(".0")


def _both(a: Value, b: Value) -> str:
    return f"the left side is {_show(a)} and the right side is {_show(b)}"


def _place(point: Point, form: str = "at {}, ") -> str:
    values = [f"{name} = {float(value):.6g}" for name, value in point.drawn.items()]
    return form.format(", ".join(values[:12] + ["…"] * (len(values) > 12))) if values else ""
