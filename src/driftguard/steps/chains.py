"""Find each relation in a formula, with its two sides and any condition that is put on it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from driftguard.steps.lists import IndexRange, index_range, is_list_of_names
from driftguard.steps.tokens import (
    DOTS,
    RELATIONS,
    ROW_BREAK,
    Token,
    Tokens,
    between,
    commands,
    has_relation,
    spell,
    split,
    trim,
)

_JOINS = RELATIONS | commands("times pm mp") | {"+", "-", "/"}
_PROSE = re.compile(
    r"\\iff$|\\forall$|\\text\{(?:[(\[,;]|.*:\}|(?:and|or|so|but|where|when|whenever|while|with|for"
    r"|if|then|since|because|as|by|from|using|hence|thus|therefore|gives|giving|which|that|at|under"
    r"|provided|vs|versus|against|i\.e)\b)"
)
IF = re.compile(
    r"\\forall|\\text\{[,;]? ?(?:if|when|whenever|provided(?: that)?"
    r"|for(?: all| any| each| every)?)\}"
)
_HENCE = re.compile(r"\\iff|\\text\{.*\b(?:so|then|hence|thus|therefore|gives|giving)\b")
_HYPOTHESIS = re.compile(r"H_(?:\w|\{\w\}|\{?\\text\{\w+\}\}?):")


class Relation(NamedTuple):
    left: list[Token]
    sign: Token
    right: list[Token]
    conditions: tuple[Tokens, ...] = ()  # the x > 0 of "... \text{ if } x > 0"
    is_hypothesis: bool = False  # it follows "H_0:"
    stands_alone: bool = True  # it is no link in a chain, and no "hence" leads to it


@dataclass
class _Chain:
    tokens: list[Token]
    is_conclusion: bool
    conditions: list[Tokens] = field(default_factory=list)

    def relations(self) -> Iterator[Relation]:
        is_hypothesis = bool(_HYPOTHESIS.match(spell(self.tokens[:4])))
        sides, signs = split(self.tokens, RELATIONS)
        stands_alone = len(signs) == 1 and not self.is_conclusion
        are_distributions = False
        for left, sign, right in zip(sides, signs, sides[1:], strict=False):
            pairs = _parameters(left, right) if are_distributions and sign.text == "=" else []
            for one, other in pairs or [(left, right)]:
                yield Relation(
                    one, sign, other, tuple(self.conditions), is_hypothesis, stands_alone
                )
            are_distributions = sign.text == r"\sim" or bool(pairs)


class Outline:
    """What a formula says: its `relations`, and the `ranges` that it gives its indices."""

    def __init__(self, tokens: Tokens) -> None:
        self.ranges: list[IndexRange] = []
        self.lines: set[int] = set()  # those with a relation, be it a step or not
        self._chains: list[_Chain] = []
        self._add_rows(tokens)
        found = [relation for chain in self._chains for relation in chain.relations()]
        self.relations = sorted(found, key=lambda relation: relation.sign.line)

    def _add_rows(self, tokens: Tokens) -> None:
        # Each pair of `aligned` columns has its own chain, so a reason after && interrupts nothing.
        open_chains: dict[int, _Chain] = {}
        for row in between(tokens, ROW_BREAK):
            cells = between(row, "&")
            to_the_left = None
            for column in range(0, len(cells), 2):
                items = [token for cell in cells[column : column + 2] for token in cell]
                runs_on = items and items[0].text in _JOINS and column not in open_chains
                indented = not cells[column] or cells[column][0].text == r"\quad"
                place = 0 if runs_on else column
                if chain := self._add_cells(items, open_chains.get(place), to_the_left, indented):
                    open_chains[place] = to_the_left = chain

    def _add_cells(
        self, items: list[Token], above: _Chain | None, to_the_left: _Chain | None, indented: bool
    ) -> _Chain | None:
        """Add the statements in a pair of columns, and return the chain that they leave open."""
        chain = None
        for position, (opening, statement) in enumerate(_statements(items)):
            self.lines |= {token.line for token in statement if token.text in RELATIONS}
            subject = chain or to_the_left
            if not statement:
                continue
            if position == 0 and above and _continues(above.tokens, statement, indented):
                chain = above
                chain.tokens += statement
            elif listed := index_range(statement):
                self.ranges.append(listed)
            elif subject and has_relation(subject.tokens) and _is_condition(opening, statement):
                subject.conditions.append(statement)
            elif _is_bracketed_statement(statement):
                self._add_rows(statement[0].items)
            elif position == 0 or has_relation(statement) or not (chain or above):
                chain = _Chain(statement, is_conclusion=bool(_HENCE.match(opening)))
                self._chains.append(chain)
        return chain


def _is_condition(opening: str, statement: Tokens) -> bool:
    sides, signs = split(statement, RELATIONS)
    is_domain = spell(signs) == r"\in" and is_list_of_names(sides[0], plain=True)
    return is_domain or bool(signs and IF.fullmatch(opening))


def _is_bracketed_statement(statement: Tokens) -> bool:
    if len(statement) != 1 or not statement[0].is_bracket:
        return False
    return has_relation(statement[0].items) or _is_bracketed_statement(statement[0].items)


def _parameters(left: Tokens, right: Tokens) -> list[tuple[list[Token], list[Token]]]:
    """N(a, b) = N(c, d) says that a = c and b = d."""
    if not (left and right and left[-1].is_bracket and right[-1].is_bracket):
        return []
    ours, theirs = between(left[-1].items, ","), between(right[-1].items, ",")
    same_family = spell(left[:-1]) == spell(right[:-1]) and len(ours) == len(theirs)
    return list(zip(ours, theirs, strict=True)) if same_family else []


def _continues(chain: list[Token], row: list[Token], indented: bool) -> bool:
    if chain[-1].text in _JOINS:
        return True
    if row[0].text == "-":  # either a subtraction, or the sign of a new left side
        return indented or not has_relation(row)
    return row[0].text in _JOINS or (indented and not has_relation(row))


def _statements(row: list[Token]) -> Iterator[tuple[str, list[Token]]]:
    """The statements of a row, each with the connective that opens it, or with ""."""
    clauses, connectives = split(row, {token.text for token in row if _PROSE.match(token.text)})
    for opening, clause in zip(["", *(token.text for token in connectives)], clauses, strict=True):
        first, *others = _split_at_gaps(clause)
        yield opening, first
        yield from (("", statement) for statement in others)


def _split_at_gaps(clause: list[Token]) -> Iterator[list[Token]]:
    """Split at any gap or comma that a statement or a reason follows."""
    pieces, gaps = split(trim(clause), {",", ";", r"\quad"})
    statement = pieces[0]
    for index, (gap, piece) in enumerate(zip(gaps, pieces[1:], strict=True), start=1):
        spaced = gap.text == r"\quad"
        if not piece:
            continue
        joined = statement[-1].text in _JOINS or piece[0].text in _JOINS - {"-"}
        if spaced:
            apart = has_relation(piece) or _is_reason(piece) or _opens_list(pieces[index:])
        else:  # the comma of "1 = 1,234 = 234" separates nothing
            in_number = statement[-1].is_number and piece[0].is_number
            apart = has_relation(statement) and has_relation(piece) and not in_number
        if apart and not joined:
            yield trim(statement)
            statement = piece
        else:
            statement += piece if spaced else [gap, *piece]
    yield trim(statement)


def _opens_list(pieces: list[list[Token]]) -> bool:
    r"""Whether these start as "X_1, \dots, X_n \sim" does."""
    return len(pieces) > 2 and spell(pieces[1]) == DOTS and has_relation(pieces[2])


def _is_reason(piece: list[Token]) -> bool:
    if len(piece) == 1 and piece[0].text == "(":
        return has_relation(piece[0].items) or all(token.is_word for token in piece[0].items[:1])
    return all(token.is_word for token in piece)
