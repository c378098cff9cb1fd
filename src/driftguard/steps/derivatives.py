"""Exact derivatives of expression trees."""

import math

from driftguard.steps.tree import ONE, TWO, ZERO, Node, missing, number


def derivative(
    node: Node, name: str, bound: frozenset[str] = frozenset(), own_slope: Node = ONE
) -> Node:
    """Differentiate by `name`, through definitions. The `bound` names are held constant.

    `own_slope` is the derivative of the name itself: in a family, it is 1 for one member only.
    """
    if name not in node.free:
        return ZERO

    def d(part: Node) -> Node:
        return derivative(part, name, bound, own_slope)

    op, u, v = node.op, node.args[0], node.args[-1]
    match op:
        case "name":
            return own_slope if node.data == name else ZERO if node.data in bound else d(u)
        case "draw":
            return ZERO
        case "+" | "-":
            return Node(op, d(u), d(v))
        case "*":
            return _times(d(u), v) + _times(d(v), u)
        case "/":
            return (d(u) - _times(d(v), node)) / v
        case "^":
            return _times(d(u), v * u ** (v - ONE)) + _times(d(v), node * Node("log", u))
        case "B":
            both = Node("digamma", u + v)
            by_u, by_v = Node("digamma", u) - both, Node("digamma", v) - both
            return node * (_times(d(u), by_u) + _times(d(v), by_v))
        case "E":
            return Node(op, d(u), data=node.data)
        case "cases":
            parts = list(node.args)
            parts[1::2] = map(d, parts[1::2])
            return Node(op, *parts)
        case "let" | "sum" | "product" | "integral":
            names, rest = node.data, node.args[1:]
            within = bound | set(names)
            inner = ZERO if name in names else derivative(u, name, within, own_slope)
            if op == "let":
                total = Node(op, inner, *rest, data=names)
                for parameter, value in zip(names, rest, strict=True):
                    partial = derivative(u, parameter, within)
                    total += _times(d(value), Node(op, partial, *rest, data=names))
                return total
            if all(name not in limit.free for limit in rest):
                if op == "product":
                    return node * Node("sum", inner / u, *rest, data=names)
                return ZERO if inner is ZERO else Node(op, inner, *rest, data=names)
        case _:
            if slope := _slope(node):
                return d(u) * slope
    return missing(f"cannot differentiate '{op}' with respect to {name}")


def _slope(call: Node) -> Node | None:
    """The derivative of a function of one argument, at that argument."""
    u = call.args[0]
    match call.op:
        case "log":
            return ONE / u
        case "exp":
            return call
        case "abs":
            return u / call
        case "sin":
            return Node("cos", u)
        case "cos":
            return ZERO - Node("sin", u)
        case "Gamma":
            return call * Node("digamma", u)
        case "Phi":
            return Node("phi", u)
        case "phi":
            return ZERO - u * call
        case "erf":
            return number(2 / math.sqrt(math.pi)) * Node("exp", ZERO - u**TWO)
    return None


def _times(slope: Node, factor: Node) -> Node:
    return ZERO if slope is ZERO else slope * factor  # the factor may be undefined
