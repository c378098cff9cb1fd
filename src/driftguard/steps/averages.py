"""Read moments and probabilities of declared random variables, with any condition."""

from driftguard.steps import conditions
from driftguard.steps.cursor import lone_name
from driftguard.steps.names import MOMENTS, Scope
from driftguard.steps.tokens import Token, Tokens, Unreadable, between, has_relation
from driftguard.steps.tree import ONE, RANDOM, Node, let, number
from driftguard.steps.undeclared import needs


def read(symbol: str, arguments: Tokens, scope: Scope) -> Node | None:
    """The node for P(...), E[...] and the like. None if only a declaration can give it meaning."""
    op = MOMENTS.get(symbol, "P")
    subject, *given = _at_given(arguments)
    if op == "P":
        try:
            values = [conditions.event(subject, scope)]
        except Unreadable:  # an event with a name, as in P(A \cap B)
            return None
    elif has_relation(subject):
        return None
    else:
        values = [scope.read(part) for part in between(subject, ",")]
    if len(given) > 1 or len(values) != (2 if op in ("Cov", "Corr") else 1):
        return None
    if not any(map(_is_random, values)):
        return None
    return _conditional(op, values, given[0], scope) if given else _average(op, values, (), None)


def _at_given(arguments: Tokens) -> list[list[Token]]:
    r"""Split at "given": a \mid, or else a bar that is alone."""
    parts = between(arguments, r"\mid")
    bars = sum(token.text == "|" for token in arguments)
    if len(parts) > 1 or bars % 2 == 0:
        return parts
    if bars > 1:
        raise Unreadable(r"it is unclear which | means given; write \mid for it")
    return between(arguments, "|")


def _is_random(node: Node) -> bool:
    """An undeclared capital counts, so that the advice is to give it a distribution."""
    return RANDOM in node.free or any(need.looks_random for need in needs(node))


def _conditional(op: str, values: list[Node], given: Tokens, scope: Scope) -> Node | None:
    fixed: dict[str, Node] = {}  # parameters by their names; random variables as "~X"
    event = None
    for condition in between(given, ","):
        left, *right = between(condition, "=")
        name = lone_name(left) if len(right) <= 1 else None
        declaration = scope.table.get(name.key) if name else None
        is_parameter = name and any(name.key in value.free for value in values)
        try:
            if name and declaration and declaration.is_random and not declaration.indices:
                fixed[RANDOM + name.key] = scope.read(right[0] if right else left)
            elif name and is_parameter and not _is_random(scope.read(left)):
                fixed[name.key] = scope.read(right[0] if right else left)
            else:
                holds = conditions.event(condition, scope)
                if not _is_random(holds):
                    return None
                event = event * holds if event else holds
        except Unreadable:
            return None
    held = tuple(key for key in fixed if key.startswith(RANDOM))
    return let(_average(op, values, held, event), fixed)


def _average(op: str, values: list[Node], held: tuple[str, ...], event: Node | None) -> Node:
    if op == "Corr":
        first, second = (_average("SD", [value], held, event) for value in values)
        return _average("Cov", values, held, event) / (first * second)
    if event is None:
        return Node(op, *values, data=held)

    def mean(value: Node) -> Node:
        total = Node("P" if op == "P" else "E", value * event, data=held)
        return total / Node("P", event, data=held)

    if op in ("E", "P"):
        return mean(values[0])
    covariance = mean(values[0] * values[-1]) - mean(values[0]) * mean(values[-1])
    return covariance ** (number(0.5) if op == "SD" else ONE)
