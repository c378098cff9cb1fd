"""What a name, or a name with arguments, stands for under a table of declarations."""

import math
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from driftguard.steps.cursor import Cursor, Name, is_letter
from driftguard.steps.tokens import RELATIONS, Token, Tokens, Unreadable, between, spell, split
from driftguard.steps.tree import ONE, TWO, Node, let, missing, number
from driftguard.steps.undeclared import DEFINED, REAL, Need, undeclared

MOMENTS = {"E": "E"} | {
    rf"\text{{{spelling}}}": op
    for op in ("Var", "SD", "Cov", "Corr")
    for spelling in (op, op.lower())
}
INDICES = {"i": ONE, "j": TWO}  # with the member that each picks when nothing binds it
_SEPARATORS = RELATIONS | {",", ";", r"\mid", r"\|"}


class Declaration(NamedTuple):
    name: Name
    arguments: tuple[Token, ...] | None
    kind: str  # "definition", "interval", "integers", or the name of a distribution
    parts: tuple[Tokens, ...]
    squared: bool  # the declaration is of the name's square, as in s^2 := ...

    @property
    def is_random(self) -> bool:
        return self.kind not in ("definition", "interval", "integers")

    @property
    def indices(self) -> tuple[str, ...]:
        """The i of a family x_i, or the i and j of y_{ij}."""
        is_family = re.fullmatch("i|j|i,?j(,?k)?", self.name.label)
        return tuple(self.name.label.replace(",", "")) if is_family else ()


class Parameter(NamedTuple):
    key: str
    squared: bool  # as the last of N(x; \mu, \sigma^2) is


class Member(NamedTuple):
    family: str
    subscripts: dict[str, Tokens]  # for each of the family's indices


def call_key(name: Name, arguments: Tokens | None) -> str:
    return name.key if arguments is None else f"{name.key}({spell(arguments, as_key=True)})"


def split_arguments(arguments: Tokens) -> tuple[list[list[Token]], list[Token]]:
    """The arguments, and the separators between them. Paired bars are absolute values."""
    bars = [place for place, token in enumerate(arguments) if token.text == "|"]
    is_double = len(bars) == 2 and bars[1] == bars[0] + 1  # as in KL[P||Q]
    bar_separates = is_double or len(bars) % 2 == 1
    return split(arguments, _SEPARATORS | {"|"} if bar_separates else _SEPARATORS)


def separate(arguments: Tokens) -> tuple[list[list[Token]], str]:
    """The arguments, and their separators as one string, by which functions are told apart."""
    pieces, marks = split_arguments(arguments)
    return pieces, spell(marks, as_key=True)


def parameter(slot: Tokens) -> Parameter | None:
    r"""The name in an argument slot. A label, such as \text{data} or the X of P(X=k), has none."""
    if not slot or slot[0].is_word or slot[0].text.isupper():
        return None
    cursor = Cursor(slot)
    try:
        name, power = cursor.name()
    except Unreadable:
        return None
    if cursor.rest or (power and spell(power) != "2"):
        return None
    return Parameter(name.key, bool(power))


def names_its_subject(name: Name) -> bool:
    r"""Whether the argument says which function is meant, as in p(k) and p(\pi)."""
    return name.stem in ("p", "P", *MOMENTS)


class Scope:
    """Resolves names on demand, so that only the declarations in use are ever read."""

    def __init__(
        self,
        table: Mapping[str, Declaration],
        read: Callable[[Tokens, "Scope"], Node],
        integrated: frozenset[str] = frozenset(),
    ) -> None:
        self.table, self._read = table, read
        self.integrated = integrated  # the variables of the formula's integrals
        self._meanings: dict[str, Node] = {}
        self._open: list[str] = []
        self.functions: dict[str, list[str]] = {}
        self._families: dict[tuple[str, int], str] = {}
        for key, declaration in table.items():
            if declaration.arguments is not None:
                self.functions.setdefault(declaration.name.key, []).append(key)
            elif declaration.indices:
                self._families.setdefault((declaration.name.stem, len(declaration.indices)), key)

    def integrating(self, variables: frozenset[str]) -> "Scope":
        return Scope(self.table, self._read, variables) if variables else self

    def read(self, tokens: Tokens) -> Node:
        return self._read(tokens, self)

    def declared(self, key: str) -> Node:
        return Node("name", self._meaning(key), data=key)

    def knows(self, name: Name) -> bool:
        """Whether the name is a declared variable, or a member of a declared family."""
        return name.key in self.table or self.member(name) is not None

    def variable(self, name: Name) -> Node:
        if member := self.member(name):
            indices = {index: self.read(value) for index, value in member.subscripts.items()}
            return let(self.declared(member.family), indices)
        if name.key in self.table or name.key in ("e", *INDICES):
            return self.declared(name.key)
        functions = self.functions.get(name.key, [])
        if len(functions) == 1 and not names_its_subject(name):
            return self.declared(functions[0])  # \ell for \ell(\pi)
        is_capital = name.stem.isupper() and name.label not in ("i", "j", "ij")
        seems_computed = name.is_statistic or is_capital or name.stem.startswith(r"\text")
        need = Need(name.key, DEFINED if seems_computed else REAL, name)
        return Node("name", undeclared(need), data=name.key)

    def member(self, name: Name) -> Member | None:
        """The place of x_1 or y_{2j} in a declared family."""
        if name.key in self.table or not name.subscript:
            return None
        if name.subscript[0].is_word or name.label in (r"\min", r"\max"):
            return None
        parts = _indices_in(name.subscript)
        if (name.stem, len(parts)) not in self._families:
            if len(parts) > 1 and not any(part[0].is_number for part in parts):
                return None  # s_{xy} is not the member of s_i at x times y
            parts = [list(name.subscript)]
        family = self._families.get((name.stem, len(parts)))
        if family is None:
            return None
        return Member(family, dict(zip(self.table[family].indices, parts, strict=True)))

    def function(self, name: Name, arguments: Tokens) -> tuple[Node, list[Parameter | None]] | None:
        """The declared function that these arguments fit best, and its parameters."""
        values, separators = separate(arguments)
        fits: dict[int, list[tuple[str, list[Parameter | None]]]] = {}
        for key in self.functions.get(name.key, []):
            declaration = self.table[key]
            slots, pattern = separate(declaration.arguments or ())
            if pattern != separators:
                continue
            changed = [
                (slot, value)
                for slot, value in zip(slots, values, strict=True)
                if spell(slot, as_key=True) != spell(value, as_key=True)
            ]
            if all(self._takes(declaration, *change) for change in changed):
                fits.setdefault(len(changed), []).append((key, list(map(parameter, slots))))
        if not fits:
            return None
        (key, parameters), *rivals = fits[min(fits)]
        if rivals:
            raise Unreadable(f"{call_key(name, arguments)} could be {key} or {rivals[0][0]}")
        return self.declared(key), parameters

    def _takes(self, declaration: Declaration, slot: list[Token], value: list[Token]) -> bool:
        name = declaration.name
        if declaration.kind != "definition" or name.stem in MOMENTS or not parameter(slot):
            return False
        if name.stem == "p":  # p(k) is not p(\pi) at k, but p(\pi_0) and p(0.3) are values of it
            letters = {token.text for item in value for token in (item, *item.items)}
            return slot[0].text in letters or letters.isdisjoint(self.table)
        return True

    def _meaning(self, key: str) -> Node:
        if key in self._open:
            return missing(f"{key} is defined in terms of itself")
        if key not in self.table:
            known = {"e": number(math.e), **INDICES}
            return known.get(key) or undeclared(Need(key, REAL))
        if key not in self._meanings:
            self._open.append(key)
            try:
                self._meanings[key] = self.build(key, self.table[key])
            except Unreadable as error:
                self._meanings[key] = missing(f"in the declaration of {key}: {error}")
            finally:
                self._open.pop()
        return self._meanings[key]

    def build(self, key: str, declaration: Declaration) -> Node:
        parts = [self.read(part) for part in declaration.parts]
        node = parts[0]
        if declaration.kind != "definition":
            # Any subscript that a sum binds, as the r of t_r, picks another member for each term.
            unbound = Node("name", ONE, data=declaration.name.label)
            indices = [self.declared(index) for index in declaration.indices] or [unbound]
            op = "random" if declaration.is_random else "draw"
            node = Node(op, Node("indices", *indices), *parts, data=(key, declaration.kind))
        return node ** number(0.5) if declaration.squared else node


def _indices_in(subscript: Tokens) -> list[list[Token]]:
    """The subscript of y_{i,j+1}, y_{ij} or y_{12} as two indices; that of x_{n-1} as one."""
    if any(token.text == "," for token in subscript):
        return [part or [Token(",")] for part in between(subscript, ",")]
    if not all(is_letter(token) or token.text.isdigit() for token in subscript):
        return [list(subscript)]
    symbols = (list(token.text) if token.is_number else [token.text] for token in subscript)
    return [[Token(text)] for texts in symbols for text in texts]
