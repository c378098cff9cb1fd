"""Expression trees."""

import math
from collections.abc import Iterator
from typing import Any

from driftguard.steps.tokens import Unreadable

SIGN = "±"  # bound to -1 and to 1 in turn, for the two values of a ± or a pair
RANDOM = "~"  # among a node's free names when it holds a random variable
# Each of these binds the names in its `data`, within its first argument.
BINDERS = {"let", "sum", "product", "integral", "limit", "peak", "best integer"}
AVERAGES = {"P", "E", "Var", "SD", "Cov"}
COMPARISONS = {"less", "at most", "equal"}  # worth 1 where they hold, and 0 elsewhere


class Node:
    """An operation on `args`. `free` holds every name whose binding could change its value."""

    __slots__ = ("args", "data", "free", "has_undeclared", "op", "size")

    def __init__(self, op: str, *args: "Node", data: Any = None) -> None:
        self.op, self.args, self.data = op, args, data
        self.size: int = 1 + sum(arg.size for arg in args)
        if self.size > 20_000:
            raise Unreadable("the expression is too large once its definitions are written out")
        self.has_undeclared: bool = op == "undeclared" or any(arg.has_undeclared for arg in args)
        free = [arg.free for arg in args]
        if op in BINDERS:
            free[0] -= set(data)
        elif op == "name":
            free.append(frozenset([data]))
        elif op == "random":
            free.append(frozenset([RANDOM]))
        elif op in ("sign", "pair"):
            free.append(frozenset([SIGN]))
        self.free: frozenset[str] = frozenset().union(*free)

    def __add__(self, other: "Node") -> "Node":
        return Node("+", self, other)

    def __sub__(self, other: "Node") -> "Node":
        return Node("-", self, other)

    def __mul__(self, other: "Node") -> "Node":
        return Node("*", self, other)

    def __truediv__(self, other: "Node") -> "Node":
        return Node("/", self, other)

    def __pow__(self, other: "Node") -> "Node":
        return Node("^", self, other)


def number(value: float, half_unit: float = 0.0) -> Node:
    """A number; a printed one carries half a unit of its last place."""
    return Node("number", data=(value, half_unit))


def missing(message: str) -> Node:
    """A fault that counts only if evaluated: a sum or an integral may yet bind the name."""
    return Node("missing", data=message)


def let(body: Node, values: dict[str, Node]) -> Node:
    return Node("let", body, *values.values(), data=tuple(values))


def bound_name(key: str) -> Node:
    """A name of the checker's own, which the caller goes on to bind."""
    return Node("name", missing(f"{key} is not bound"), data=key)


def printed_parts(node: Node) -> Iterator[Node]:
    """A node and those below it, leaving out what the definitions of names hold."""
    yield node
    if node.op != "name":
        for arg in node.args:
            yield from printed_parts(arg)


ZERO, ONE, TWO, INFINITY = number(0.0), number(1.0), number(2.0), number(math.inf)
PLUS_MINUS = Node("sign")
