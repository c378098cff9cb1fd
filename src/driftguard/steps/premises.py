"""Statements that set a scene and claim nothing, so that they need no mark."""

from driftguard.steps.chains import Relation
from driftguard.steps.cursor import GREEK, Cursor, Name, lone_name, starts_name
from driftguard.steps.distributions import KNOWN_BY_MOMENTS
from driftguard.steps.lists import IndexRange, is_list_of_names
from driftguard.steps.names import Declaration, Scope, call_key
from driftguard.steps.symbols import DeclarationError, Symbols, named_distribution
from driftguard.steps.tokens import DOTS, Tokens, Unreadable, between, spell
from driftguard.steps.undeclared import needs

_TRIED_OF_ENDLESS_RANGE = 12


def with_ranges(symbols: Symbols, ranges: list[IndexRange]) -> Symbols:
    r"""Let i = 1, \dots, n declare i, so that a claim is tried over the range that it states."""
    for index, run in ranges:
        for name in map(lone_name, between(index, ",")):
            declaration = symbols.scope.table.get(name.key) if name else None
            if run and name and (declaration is None or declaration.kind == "integers"):
                first = spell(run.first)
                last = spell(run.last) or f"{first} + {_TRIED_OF_ENDLESS_RANGE}"
                try:
                    symbols = symbols.declare(f"{name.key}: {first} .. {last}")
                except DeclarationError:
                    raise Unreadable(f"cannot read the range of {name.key}") from None
    return symbols


def premise(relation: Relation, others: list[Relation], scope: Scope) -> str:
    """What kind of premise this is, or "" for a claim."""
    if relation.is_hypothesis:
        return "a hypothesis"
    if _is_model(relation, scope):
        return "a model"
    if relation.sign.text == ":=" and _is_new_name(relation.left, scope):
        return "a new name"
    if relation.sign.text == "=" and _is_model_equation(relation, others, scope):
        return "a model"
    return ""


def _is_model(relation: Relation, scope: Scope) -> bool:
    r"""X \sim N(0, 1) is one. The distribution of \bar X, or of a defined name, is a result."""
    if relation.sign.text != r"\sim" or not relation.stands_alone:
        return False
    subjects = _subjects(relation)
    if not subjects or not _is_distribution(relation.right):
        return False
    is_conditional = any(token.text in (r"\mid", "|") for token in relation.left)
    for name in subjects:
        member = scope.member(name)
        declared = scope.table.get(member.family if member else name.key)
        is_parameter = name.stem in GREEK or name.stem == "p"
        if is_conditional and is_parameter:  # a posterior
            return False
        if declared and not _agrees(declared, relation.right):
            return False
    return True


def _agrees(declared: Declaration, distribution: Tokens) -> bool:
    """Whether a declaration leaves room for this distribution."""
    if not declared.is_random or declared.kind in KNOWN_BY_MOMENTS:
        return declared.kind != "definition"
    try:
        kind, parameters = named_distribution(distribution)
    except Unreadable:
        return False
    ours, theirs = (
        [spell(part, as_key=True) for part in parts] for parts in (parameters, declared.parts)
    )
    return (kind, ours) == (declared.kind, theirs)


def _subjects(relation: Relation) -> list[Name]:
    r"""The X_1 and X_n of X_1, \dots, X_n \mid \theta."""
    names = between(relation.left, r"\mid", "|")[0]
    if not is_list_of_names(names, plain=True):
        return []
    return [
        name for part in between(names, ",") if spell(part) != DOTS and (name := lone_name(part))
    ]


def _is_distribution(tokens: Tokens) -> bool:
    r"""A name with parameters, such as N(0, 1) or \chi^2_k, unlike the n^2/2 of an asymptote."""
    cursor = Cursor(tokens)
    cursor.take(r"\log", r"\text{iid}", r"\text{i.i.d.}")
    if not starts_name(cursor.peek()):
        return False
    try:
        name, power = cursor.name()
    except Unreadable:
        return False
    cursor.take("(", "[", r"\{")
    return not cursor.rest and (not power or name.stem == r"\chi")


def _is_new_name(tokens: Tokens, scope: Scope) -> bool:
    cursor = Cursor(tokens)
    try:
        name, _ = cursor.name()
    except Unreadable:
        return False
    group = cursor.take("(", "[", r"\{")
    key = call_key(name, group.items if group else None)
    return not cursor.rest and key not in scope.table and not scope.knows(name)


def _is_model_equation(relation: Relation, others: list[Relation], scope: Scope) -> bool:
    r"""Y = a + b x + \varepsilon, beside \varepsilon \sim N(0, 1), with Y and the error both new.

    No declared name can depend on an undeclared error, so Y cannot be a slip for one.
    """
    name = lone_name(relation.left)
    if name is None or name.is_statistic or scope.knows(name):
        return False
    errors = {one.stem for other in others if _is_model(other, scope) for one in _subjects(other)}
    if not errors or not relation.stands_alone:
        return False
    try:
        lacking = {need.name for need in needs(scope.read(relation.right))}
    except Unreadable:
        return False
    return any(one.stem in errors for one in lacking) and name not in lacking
