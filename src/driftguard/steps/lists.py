r"""Lists with dots in them: i = 1, \dots, n and X_1, \dots, X_n."""

from typing import NamedTuple

from driftguard.steps.cursor import lone_name
from driftguard.steps.tokens import DOTS, RELATIONS, Token, Tokens, between, spell, split


class Run(NamedTuple):
    """Consecutive integers. An endless run has no `last`."""

    first: Tokens
    last: Tokens


class IndexRange(NamedTuple):
    names: Tokens
    run: Run | None  # None for a list such as 2, 4, \dots, 2n


def index_range(statement: Tokens) -> IndexRange | None:
    r"""The range in i = 1, \dots, n or in i \in \{1, \dots, n\}, if the statement is one."""
    sides, signs = split(statement, RELATIONS)
    if len(signs) != 1 or not is_list_of_names(sides[0], plain=True):
        return None
    members: Tokens = sides[1]
    if signs[0].text == r"\in" and len(members) == 1 and members[0].text == r"\{":
        members = members[0].items
    elif signs[0].text != "=":
        return None
    if DOTS not in [spell(item) for item in between(members, ",")][1:]:
        return None
    return IndexRange(sides[0], run(members))


def run(members: Tokens) -> Run | None:
    r"""The run in 1, \dots, n or 0, 1, 2, \dots or a, a+1, \dots, b."""
    items = between(members, ",")
    spelled = [spell(item) for item in items]
    if spelled.count(DOTS) != 1 or spelled[0] == DOTS or not all(items):
        return None
    leading = spelled[: spelled.index(DOTS)]
    if leading[0].isdigit():
        expected = [str(int(leading[0]) + step) for step in range(len(leading))]
    else:
        expected = [leading[0], *(f"{leading[0]}+{step}" for step in range(1, len(leading)))]
    if leading != expected:
        return None
    return Run(items[0], [] if spelled[-1] == DOTS else items[-1])


def is_list_of_names(tokens: Tokens, *, plain: bool = False) -> bool:
    """With `plain`, no name may be that of a statistic."""
    items: list[list[Token]] = [item for item in between(tokens, ",") if spell(item) != DOTS]
    names = [lone_name(item) for item in items]
    return bool(names) and all(name and not (plain and name.is_statistic) for name in names)
