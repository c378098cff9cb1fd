"""Read integrals, derivatives, evaluation bars, limits and extremes."""

from functools import reduce
from itertools import pairwise
from typing import TYPE_CHECKING

from driftguard.steps import conditions, dots, series
from driftguard.steps.cursor import Cursor, Name, lone_name, starts_name
from driftguard.steps.derivatives import derivative
from driftguard.steps.names import INDICES, Scope, separate
from driftguard.steps.tokens import DOTS, Tokens, Unreadable, between, flatten, spell
from driftguard.steps.tree import ONE, RANDOM, TWO, ZERO, Node, bound_name, let, number
from driftguard.steps.undeclared import needs

if TYPE_CHECKING:
    from driftguard.steps.reader import Reader


def integral(reader: "Reader") -> Node:
    scope = reader.scope
    below, above = reader.limits()
    reader.open_integrals += 1
    body = reader.sum() if reader.at_factor() or reader.peek().text == "-" else ONE
    reader.open_integrals -= 1
    if not reader.take("d"):
        raise Unreadable("an integral must end with its differential, such as dx")
    name, power = (None, None) if reader.peek().is_bracket else reader.name()
    if name is None or power:
        raise Unreadable("after d(...) or dx^2, the limits have two readings; name the variable")
    key = _variable(name, scope)
    if above:
        low, high = (scope.read(_value_in(limit, key)) for limit in (below, above))
        return Node("integral", body, low, high, data=(key,))
    if below:
        region = between(below, r"\in")[-1]
        ends = conditions.span(region, scope, "interval")
    else:
        ends = conditions.declared_span(key, scope, "interval")
    if ends.kind != "interval":
        raise Unreadable(f"{key} has neither limits nor a declared interval")
    return Node("integral", body, ends.low, ends.high, data=(key,))


def _variable(name: Name, scope: Scope) -> str:
    """The key to bind. Binding that of x_1 or x_i would move no member of a family, or all."""
    declaration = scope.table.get(name.key)
    if scope.member(name) or (declaration and declaration.indices):
        raise Unreadable(f"{name.key} belongs to a family; use a plain letter here")
    return name.key


def _value_in(limit: Tokens, key: str) -> Tokens:
    """The 0 of a limit that is written x=0."""
    left, *right = between(limit, "=")
    name = lone_name(left)
    return right[0] if len(right) == 1 and name and name.key == key else limit


def integrated(formula: Tokens) -> frozenset[str]:
    """The variables of a formula's differentials, if it has an integral."""
    tokens = list(flatten(formula))
    if all(token.text != r"\int" for token in tokens):
        return frozenset()
    return frozenset(after.text for token, after in pairwise(tokens) if token.text == "d")


def evaluated(reader: "Reader", body: Node) -> Node:
    """The value of [F]_a^b, or of F|_{x=a}."""
    below, above = reader.limits()
    left, *right = between(below, "=")
    name = lone_name(left) if right else None
    if not above and name is None:
        raise Unreadable("write an evaluation with both ends, or as in |_{x=0}")
    key = _variable(name, reader.scope) if name else _evaluated_variable(body, reader.scope)

    def at(limit: Tokens) -> Node:
        place = reader.scope.read(_value_in(limit, key))
        if any(token.text == r"\infty" for token in limit):
            return Node("limit", body, place, ZERO, data=(key,))
        return let(body, {key: place})

    return at(above) - at(below) if above else at(below)


def _evaluated_variable(body: Node, scope: Scope) -> str:
    names = body.free - {"e", RANDOM, *INDICES}
    candidates = names & scope.integrated or names
    if len(candidates) > 1 and not scope.integrated:
        candidates = names & {need.key for need in needs(body)}
    if len(candidates) != 1:
        raise Unreadable("it is unclear which variable the limits are for; write them as _{x=0}^1")
    return next(iter(candidates))


def limit(reader: "Reader") -> Node:
    below, above = reader.limits()
    left, *right = between(below, r"\to")
    name = lone_name(left)
    if above or name is None or len(right) != 1:
        raise Unreadable(r"write a limit as in \lim_{n \to \infty}")
    target = right[0]
    side = {"^+": ONE, "^-": number(-1.0)}.get(spell(target[-2:], as_key=True), ZERO)
    place = reader.scope.read(target if side is ZERO else target[:-2])
    return Node("limit", reader.product(), place, side, data=(_variable(name, reader.scope),))


def leibniz(reader: "Reader", top: Tokens, bottom: Tokens) -> Node | None:
    r"""The derivative that \frac{top}{bottom} stands for, if it is one."""
    if not (top and bottom[1:] and top[0].text == bottom[0].text in ("d", r"\partial")):
        return None
    scope, above, below = reader.scope, Cursor(top[1:]), Cursor(bottom[1:])
    if not starts_name(below.peek()):
        return None
    order = spell(above.argument()) if above.take("^") else "1"
    name, power = below.name()
    powers = (order, spell(power) if power else "1")
    if below.rest or powers not in (("1", "1"), ("2", "2"), ("3", "3"), ("1", "2")):
        raise Unreadable("only derivatives up to the third, in one variable, are read")
    if not above.rest and reader.peek().is_bracket and reader.at_limits(1):
        raise Unreadable(
            r"it is unclear whether to evaluate first; put \left. before the derivative"
        )
    node = operand = scope.read(above.rest) if above.rest else reader.product()
    if _is_value_elsewhere(above.rest, operand, name, scope):
        raise Unreadable(
            f"this is 0 as written, since it holds no {name.key}; "
            rf"for a slope at a point, write a prime or \left. ... \right|_{{{name.key}=...}}"
        )
    for _ in range(int(order)):
        node = _by_name(node, name, scope)
    if powers == ("1", "2"):  # with respect to a square, such as a variance
        node /= TWO * scope.variable(name)
    return node + ZERO * operand  # so that an undeclared name in the operand is still found


def _is_value_elsewhere(tokens: Tokens, operand: Node, variable: Name, scope: Scope) -> bool:
    r"""Whether this is the L(\hat\mu) of dL(\hat\mu)/d\mu, which is meant as a slope there."""
    is_call = len(tokens) > 1 and tokens[-1].is_bracket and lone_name(tokens[:-1]) is not None
    member = scope.member(variable)
    key = member.family if member else variable.key
    if not is_call or any(needs(operand)) or key in operand.free:
        return False
    arguments = [Cursor(argument) for argument in separate(tokens[-1].items)[0]]
    return not any(starts_name(one.peek()) and one.name()[0].key == key for one in arguments)


def _by_name(node: Node, name: Name, scope: Scope) -> Node:
    """The derivative by a variable, or by one member of a family."""
    member = scope.member(name)
    family = member.family if member else name.key
    indices = scope.table[family].indices if family in scope.table else ()
    if not indices:
        return derivative(node, name.key)
    # The member is fixed out here, since a sum inside may bind the same index.
    chosen, is_chosen = {}, ONE
    for index in indices:
        key = f"{index} of {name.key}"
        chosen[key] = scope.read(member.subscripts[index]) if member else scope.declared(index)
        is_chosen *= Node("equal", scope.declared(index), bound_name(key))
    return let(derivative(node, family, own_slope=is_chosen), chosen)


def extreme(reader: "Reader", command: str) -> Node:
    r"""Read what follows \min, \max, \argmin or \argmax."""
    scope, op = reader.scope, command.removeprefix("arg")
    below, above = reader.limits()
    if not below and command == op and reader.peek().is_bracket:
        return _extreme_of_list(op, reader.advance().items, scope)
    if not below or above:
        raise Unreadable(rf"write \{op}(a, b), or name the variable, as in \{op}_x")
    body = reader.product()
    left, *region = between(below, r"\in")
    name = lone_name(left)
    if name and name.key not in INDICES:
        key = _variable(name, scope)
        kind, low, high, _ = (
            conditions.span(region[0], scope, "interval")
            if region
            else conditions.declared_span(key, scope, "interval")
        )
    else:
        (key, low, high), *others = series.indices(below, (), scope)
        kind = "integers"
        if others:
            raise Unreadable(rf"\{op} is read in one variable only")
    height = body if op == "max" else ZERO - body
    must_be_unique = ONE if command != op else ZERO
    search = "peak" if kind == "interval" else "best integer"
    slope = derivative(height, key) if kind == "interval" else ZERO
    searched = Node("height and slope", height, slope)
    place = Node(search, searched, low, high, must_be_unique, data=(key,))
    return place if command != op else let(body, {key: place})


def _extreme_of_list(op: str, items: Tokens, scope: Scope) -> Node:
    members = between(items, ",")
    if len(members) == 1 and lone_name(items):  # of a declared set
        ends = conditions.span(items, scope, "interval")
        return ends.high if op == "max" else ends.low
    if len(members) == 1:
        raise Unreadable(rf"it is unclear what \{op} is taken over; write \{op}_x")
    if DOTS in map(spell, members):
        body, last = dots.listed(members, scope)
        searched = Node("height and slope", body if op == "max" else ZERO - body, ZERO)
        place = Node("best integer", searched, ZERO, last, ZERO, data=(dots.COUNT,))
        return let(body, {dots.COUNT: place})
    return reduce(lambda a, b: Node(op, a, b), map(scope.read, members))
