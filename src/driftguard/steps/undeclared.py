"""Find the names that a formula lacks, and write the line that would declare them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from driftguard.steps.cursor import Name, is_letter
from driftguard.steps.tree import AVERAGES, BINDERS, Node

REAL, DEFINED, WHOLE, DISTRIBUTED = ": (low, high)", " := ...", ": low..high", " ~ distribution"
_LEAST_TO_MOST_TELLING = [REAL, DEFINED, WHOLE, DISTRIBUTED]


class Need(NamedTuple):
    """A declaration to suggest: `key` and then `form`."""

    key: str
    form: str
    name: Name = Name("")  # of a variable
    function: str = ""  # the same for f(x) and f(y), which one declaration serves
    note: str = ""

    @property
    def looks_random(self) -> bool:
        """X, X_1 and Y_i do; S_{xx} and x do not."""
        stem, subscript = self.name
        is_label = len(subscript) > 1 and self.name.label != "ij"
        return len(stem) == 1 and stem.isupper() and not is_label


def undeclared(need: Need, *arguments: Node) -> Node:
    return Node("undeclared", *arguments, data=need)


def needs(node: Node, bound: frozenset[str] = frozenset(), form: str = REAL) -> Iterator[Need]:
    """What the node lacks. `form` is what its place suggests, as a sum's limit is whole."""
    if not node.has_undeclared or (node.op == "name" and node.data in bound):
        return
    if node.op == "undeclared":
        yield _in_context(node.data, bound, form)
    for position, arg in enumerate(node.args):
        if node.op in BINDERS and position == 0:
            yield from needs(arg, bound | set(node.data), form)
        elif node.op in ("sum", "product", "binom"):
            yield from needs(arg, bound, DISTRIBUTED if form == DISTRIBUTED else WHOLE)
        else:
            yield from needs(arg, bound, DISTRIBUTED if node.op in AVERAGES else form)


def _in_context(need: Need, bound: frozenset[str], form: str) -> Need:
    is_variable = bool(need.name.stem) or need.form == REAL
    if (form == WHOLE and is_variable) or (form == DISTRIBUTED and need.looks_random):
        need = need._replace(form=form)
    parts = [token for token in need.name.subscript if token.text != ","]
    has_index = any(token.text in {"i", "j", *bound} for token in parts)
    if has_index and all(is_letter(token) or token.is_number for token in parts):
        return need._replace(key=f"{need.name.stem}_{{{'ijk'[: len(parts)]}}}")
    if has_index and any(token.text in ("+", "-") for token in parts):
        return need._replace(key=f"{need.name.stem}_{{i}}")
    return need


def advice(wanted: Iterable[Need]) -> str:
    best: dict[str, Need] = {}
    rank = _LEAST_TO_MOST_TELLING.index
    for need in wanted:
        rival = best.setdefault(need.function or need.key, need)
        if rank(need.form) > rank(rival.form):
            best[need.function or need.key] = need
    listed = [need for need in best.values() if not _is_member(need, best)]
    *others, last = (need.key for need in listed)
    names = f"{', '.join(others)} and {last} are" if others else f"{last} is"
    notes = "".join(f" {need.note}" for need in listed if need.note)
    line = "; ".join(need.key + need.form for need in listed)
    return (
        f"{names} not declared.{notes} Fill in this line and add it to the formula, or give each "
        f"step a mark, such as '% definition' or '% cited: source':\n    % given: {line}"
    )


def _is_member(need: Need, others: dict[str, Need]) -> bool:
    """x_1 and x_n need no declaration beside that of x_i."""
    family = f"{need.name.stem}_{{i}}"
    is_numbered = need.name.label.isdigit() or need.name.label == "n"
    return is_numbered and family in others
