"""Read a name and the bracket after it: a function's value, or else a product."""

from contextlib import suppress
from typing import TYPE_CHECKING

from driftguard.steps import averages, conditions
from driftguard.steps.cursor import Name, lone_name
from driftguard.steps.derivatives import derivative
from driftguard.steps.names import (
    MOMENTS,
    Scope,
    call_key,
    names_its_subject,
    parameter,
    separate,
    split_arguments,
)
from driftguard.steps.tokens import Token, Tokens, Unreadable, flatten, has_relation, spell
from driftguard.steps.tree import ZERO, Node, let, number
from driftguard.steps.undeclared import DEFINED, Need, undeclared

if TYPE_CHECKING:
    from driftguard.steps.reader import Reader

INVERSE = "^{-1}"  # ends the stem of a function's inverse
_BUILT_IN = {
    (r"\Gamma", ""): "Gamma",
    ("B", ","): "B",
    (r"\Phi", ""): "Phi",
    (r"\Phi" + INVERSE, ""): "Phi^-1",
    (r"\text{erf}", ""): "erf",
    (r"\text{erf}" + INVERSE, ""): "erf^-1",
}
_USUAL_FUNCTIONS = {*"fghFGHLMQ", r"\ell", r"\psi", r"\phi", r"\varphi", r"\Phi"}


def named(reader: "Reader") -> Node:
    scope = reader.scope
    name, power = reader.name()
    group = reader.peek()
    if power and spell(power) == "-1" and group.is_bracket and _is_function(name, group, scope):
        name, power = name._replace(stem=name.stem + INVERSE), None
    if group.is_bracket and (node := _call(name, group.items, scope)):
        reader.advance()
        if power and not spell(power).isdigit():
            raise Unreadable(f"{name.key}^{{{spell(power)}}} is not declared as a function")
        return reader.suffixes(node ** scope.read(power) if power else node)
    node = scope.variable(name)
    if scope.knows(name) or not group.is_bracket:
        return reader.suffixes(node ** scope.read(power) if power else node)
    if not power and node.has_undeclared and _is_function(name, group, scope):
        # Still a product, since a sum or a function may yet bind the name. Only the advice changes.
        node = Node("name", undeclared(_need(name, group.items)), data=name.key)
    # One factor, lest an undeclared f in a/f(x) be misreported.
    return (node ** scope.read(power) if power else node) * reader.factor()


def _call(name: Name, arguments: Tokens, scope: Scope) -> Node | None:
    """The value of `name(arguments)`, or None where that is a product."""
    key = call_key(name, arguments)
    if key in scope.table:
        return scope.declared(key)
    values, separators = separate(arguments)
    if not separators and scope.knows(name) and _is_product(name, arguments, scope):
        return None
    if node := _declared_function(name, arguments, scope):
        return node
    if op := _BUILT_IN.get((name.key, separators)):
        return Node(op, *map(scope.read, values))
    if name.key == "I" and has_relation(arguments):
        return conditions.event(arguments, scope)
    if name.key in ("P", *MOMENTS):
        note = "" if separators or name.key == "P" else f"{key} holds no declared random variable."
        return averages.read(name.key, arguments, scope) or undeclared(
            Need(key, DEFINED, note=note)
        )
    is_of_capital = len(arguments) == 1 and arguments[0].text.isupper()  # as H(X) is
    cannot_be_product = name.stem in ("P", *MOMENTS) or name.stem.endswith(INVERSE)
    if separators or name.key in scope.functions or cannot_be_product or is_of_capital:
        return undeclared(_need(name, arguments), *_readable(values, scope))
    return None


def _is_product(name: Name, arguments: Tokens, scope: Scope) -> bool:
    """With both p and p(x) declared, p(1-p) is a product, p(x_0) a value, and p(1-x) unclear."""
    if not scope.function(name, arguments):
        return True
    inner = scope.read(arguments)
    if inner.op != "name" and name.key not in inner.free:
        key = call_key(name, arguments)
        raise Unreadable(rf"{key} could be a function or a product; use \times for one")
    return inner.op != "name"


def _declared_function(name: Name, arguments: Tokens, scope: Scope) -> Node | None:
    """Primes are part of a name if it was declared with them, and otherwise derivatives."""
    plain = _without_primes(name)
    found, primes = scope.function(name, arguments), 0
    if not found:
        found, primes = scope.function(plain, arguments), len(name.stem) - len(plain.stem)
    if not found:
        return None
    body, parameters = found
    for _ in range(primes):
        if not parameters[0] or parameters[0].squared:
            return None
        body = derivative(body, parameters[0].key) + ZERO * body  # undefined where the body is
    values = {}
    for slot, argument in zip(parameters, separate(arguments)[0], strict=True):
        if slot:
            value = scope.read(argument)
            values[slot.key] = value ** number(0.5) if slot.squared else value
    return let(body, values)


def _without_primes(name: Name) -> Name:
    return name._replace(stem=name.stem.rstrip("'"))


def _is_function(name: Name, group: Token, scope: Scope) -> bool:
    """Whether a name before a bracket is declared as a function, or is written like one."""
    if scope.knows(name) or name.key in scope.functions:
        return name.key in scope.functions
    stem, inside = _without_primes(name).stem, {token.text for token in flatten(group.items)}
    if stem.startswith((r"\text", r"\mathcal")):
        return True
    if stem in inside or stem == "e":
        return False
    if stem in _USUAL_FUNCTIONS:
        return True
    return (
        len(group.items) == 1 or bool(lone_name(group.items)) or len(separate(group.items)[0]) > 1
    )


def _need(name: Name, arguments: Tokens) -> Need:
    """How to declare a function that was used with these arguments."""
    slots, separators = separate(arguments)
    has_labels = any(map(_is_label, slots))
    if names_its_subject(name) or has_labels or has_relation(arguments) or len(slots) > 6:
        return Need(call_key(name, arguments), DEFINED)
    if not all(map(parameter, slots)):
        slots = [[Token(letter)] for letter in "uvwrst"[: len(slots)]]
    name, heading = _without_primes(name), slots[0]
    for mark, slot in zip(split_arguments(arguments)[1], slots[1:], strict=True):
        heading = [*heading, mark, *slot]
    return Need(call_key(name, heading), DEFINED, function=f"{name.key}({separators})")


def _is_label(slot: Tokens) -> bool:
    r"""Whether an argument says which function is meant, as \text{data} and X do."""
    return not slot or (lone_name(slot) is not None and parameter(slot) is None)


def _readable(arguments: list[list[Token]], scope: Scope) -> list[Node]:
    """The arguments that are values, so that the names they lack are listed at the same time."""
    nodes = []
    for argument in arguments:
        if not _is_label(argument):
            with suppress(Unreadable):
                nodes.append(scope.read(argument))
    return nodes
