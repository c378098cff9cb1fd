"""Parse one side of a relation. Whatever has two readings is refused."""

import math
import re
from functools import reduce

from driftguard.steps import calculus, calls, conditions, dots, series
from driftguard.steps.cursor import Cursor, starts_name
from driftguard.steps.dots import Term
from driftguard.steps.names import Scope
from driftguard.steps.nesting import CASES
from driftguard.steps.scanner import INDICATOR
from driftguard.steps.tokens import DOTS, Token, Tokens, Unreadable, between, commands, spell
from driftguard.steps.tree import ONE, PLUS_MINUS, TWO, ZERO, Node, number

_SIGNS = ("+", "-", r"\pm", r"\mp")
_FENCES = {r"\lvert": "abs", r"\lfloor": "floor", r"\lceil": "ceil"}
_OPERATORS = commands("log exp sin cos tan")


def read(tokens: Tokens, scope: Scope) -> Node:
    reader = Reader(tokens, scope)
    node = reader.sum()
    if reader.rest:
        raise reader.refusal()
    return node


class Reader(Cursor):
    def __init__(self, tokens: Tokens, scope: Scope) -> None:
        super().__init__(tokens)
        self.scope = scope
        self.open_bars = self.open_integrals = 0

    def sum(self) -> Node:
        self.open_lone_braces()
        first_sign = self.take(*_SIGNS)
        terms = [self.term(first_sign.text if first_sign else "+")]
        if self.at_evaluation_bar():
            self.advance()
            terms = [terms[0]._replace(node=calculus.evaluated(self, terms[0].node))]
        while sign := self.take(*_SIGNS):
            if self.take(DOTS):
                closing = self.take(*_SIGNS)
                last = self.term(closing.text) if closing else None
                terms = dots.fill(terms, sign.text, last, self.scope)
            else:
                terms.append(self.term(sign.text))
        if self.at_evaluation_bar():
            raise Unreadable(r"it is unclear what the bar covers; write \left. ... \right|")
        if first_sign:
            return reduce(_add, terms, ZERO)
        return reduce(_add, terms[1:], terms[0].node)

    def term(self, sign: str) -> Term:
        self.open_lone_braces()
        start = self.position
        node = self.product()
        return Term(sign, self.tokens[start : self.position], node)

    def open_lone_braces(self) -> None:
        r"""Read a - {\color{red} b + c} as it is printed, without the braces."""
        while self.peek().text == "{" and self.peek().close and self.peek(1).text in ("", *_SIGNS):
            self.replace_next(self.peek().items)

    def at_evaluation_bar(self) -> bool:
        return self.peek().text in ("|", r"\rvert") and not self.open_bars and self.at_limits(1)

    def at_factor(self) -> bool:
        text = self.peek().text
        if text == "d" and self.open_integrals:
            return not (starts_name(self.peek(1)) or self.peek(1).is_bracket)
        if self.at_evaluation_bar() or (text == "|" and self.open_bars):
            return False
        return text not in ("", r"\times", "/", *_SIGNS)

    def product(self) -> Node:
        factors = [self.factor_after("*")]
        while True:
            times = self.take(r"\times")
            if self.take(DOTS):
                self.take(r"\times")
                last = self.factor_after("*") if self.at_factor() else None
                factors = dots.fill(factors, "*", last, self.scope)
            elif times:
                factors.append(self.factor_after("*"))
            elif self.take("/"):
                factors.append(self.factor_after("/"))
                if self.at_factor():
                    raise Unreadable(r"a/bc has two readings; use brackets or \frac")
            elif self.at_factor():
                factors.append(self.factor_after("*"))
                _refuse_adjacent_numbers(*factors[-2:])
            else:
                node = factors[0].node
                for factor in factors[1:]:
                    node = Node(factor.sign, node, factor.node)
                return node

    def factor_after(self, sign: str) -> Term:
        start = self.position
        node = self.factor()
        return Term(sign, self.tokens[start : self.position], node)

    def factor(self) -> Node:
        if self.take("-"):
            return ZERO - self.factor()
        if starts_name(self.peek()):
            return calls.named(self)
        return self.suffixes(self.atom())

    def suffixes(self, node: Node) -> Node:
        if self.take("!"):
            node = Node("Gamma", node + ONE)
        return node ** self.scope.read(self.argument()) if self.take("^") else node

    def atom(self) -> Node:
        token = self.peek()
        if token.is_number:
            return self.number()
        if token.is_bracket and self.at_limits(1):
            return calculus.evaluated(self, self.bracket(self.advance()))
        if token.is_bracket or (token.close and token.text in ("{", *_FENCES)):
            return self.bracket(self.advance())
        if self.take("|"):
            return self.absolute_value()
        if self.take(r"\frac", r"\binom"):
            return self.fraction(token.text)
        if self.take(r"\sqrt"):
            root = self.take("[")
            degree = self.scope.read(root.items) if root else TWO
            return self.scope.read(self.argument()) ** (ONE / degree)
        if self.take(*_OPERATORS):
            return self.operator(token.text.removeprefix("\\"))
        if self.take(r"\min", r"\max", r"\argmin", r"\argmax"):
            return calculus.extreme(self, token.text.removeprefix("\\"))
        if self.take(r"\sum", r"\prod"):
            return series.read(self, "sum" if token.text == r"\sum" else "product")
        if self.take(r"\int"):
            return calculus.integral(self)
        if self.take(r"\lim"):
            return calculus.limit(self)
        if self.take(CASES):
            return conditions.cases(token.items, self.scope)
        if self.take(INDICATOR):
            event = self.argument() if self.take("_") else [self.advance()]
            return conditions.event(event, self.scope)
        if self.take(r"\infty"):
            return number(math.inf)
        raise self.refusal()

    def number(self) -> Node:
        digits = self.advance().text.replace("{,}", "")
        if re.match("0[0-9]|.*[eE]", digits):
            raise Unreadable(rf"cannot read {digits}; write 1{{,}}000 or 2 \times 10^{{-5}}")
        shift = 2 if self.take(r"\%") else 0
        places = len(digits.partition(".")[2]) + shift
        return number(float(f"{digits}e-{shift}"), 0.5 * 10.0**-places)

    def bracket(self, group: Token) -> Node:
        parts = [self.scope.read(part) for part in between(group.items, ",")]
        if len(parts) == 2 and group.text in ("(", "["):
            return Node("pair", *parts)
        # Braces are invisible, so {a+b}c and {ab}^2 do not show what they group.
        hidden = ("+", "-", "*", "/") if self.peek().text in ("^", "!") else ("+", "-")
        bare = group.text == "{" and not (len(group.items) == 1 and group.items[0].close)
        if len(parts) > 1 or (bare and parts[0].op in hidden):
            raise Unreadable(f"cannot read '{spell([group])[:40]}'")
        return Node(_FENCES[group.text], parts[0]) if group.text in _FENCES else parts[0]

    def absolute_value(self) -> Node:
        self.open_bars += 1
        inner = self.sum()
        self.open_bars -= 1
        if not self.take("|"):
            raise Unreadable(r"a | has no partner; write \lvert and \rvert")
        return Node("abs", inner)

    def fraction(self, command: str) -> Node:
        if re.fullmatch("[0-9]{2}", self.peek().text):  # \frac12
            self.replace_next([Token(digit) for digit in self.peek().text])
        top, bottom = self.argument(), self.argument()
        if command == r"\frac" and (slope := calculus.leibniz(self, top, bottom)):
            return slope
        op = "/" if command == r"\frac" else "binom"
        return Node(op, self.scope.read(top), self.scope.read(bottom))

    def operator(self, op: str) -> Node:
        base = self.scope.read(self.argument()) if op == "log" and self.take("_") else None
        if self.peek().is_bracket:
            operand = self.bracket(self.advance())
            ambiguous = self.peek().text in ("^", "!", "_")
        else:
            operand = self.factor()
            divided = self.peek().text == "/"
            following = self.peek(1) if divided else self.peek()
            ambiguous = (divided or self.at_factor()) and following.text not in _OPERATORS
        if ambiguous:
            raise Unreadable(rf"it is unclear where the argument of \{op} ends; add brackets")
        return Node(op, operand) / Node("log", base) if base else Node(op, operand)


def _add(total: Node, term: Term) -> Node:
    node = PLUS_MINUS * term.node if term.sign in (r"\pm", r"\mp") else term.node
    return total + node if term.sign in ("+", r"\pm") else total - node


def _refuse_adjacent_numbers(previous: Term, factor: Term) -> None:
    start, node = factor.tokens[0], factor.node
    is_mixed_number = start.text == r"\frac" and all(arg.op == "number" for arg in node.args)
    if node.op == "pair" or (previous.node.op == "number" and (start.is_number or is_mixed_number)):
        raise Unreadable(r"numbers stand side by side; put \times between factors")
