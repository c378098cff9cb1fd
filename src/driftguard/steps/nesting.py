"""Pair the brackets of a formula, and take away what is only layout or decoration."""

import re
from itertools import pairwise

from driftguard.steps.scanner import scan
from driftguard.steps.tokens import (
    RELATIONS,
    ROW_BREAK,
    Token,
    Tokens,
    Unreadable,
    commands,
    has_relation,
    split,
    unbrace,
)

CASES = r"\begin{cases}"
_CLOSERS = {"(": (")", "]"), "[": (")", "]"), r"\{": (r"\}",)} | {
    rf"\l{name}": (rf"\r{name}",) for name in ("vert", "floor", "ceil")
}
_LAYOUTS = re.compile(r"\\begin\{(aligned|gathered|multline\*)\}")
_INFIXES = {r"\choose": r"\binom", r"\over": r"\frac"}
# Commands that decorate an argument: the last of this many.
_DECORATIONS = {
    **dict.fromkeys(commands("boxed color underbrace overbrace mathrel mathbin mathop"), 1),
    **dict.fromkeys(commands("overset underset stackrel"), 2),
}
_TAKE_LIMITS = commands("lim max min argmax argmin")


def tokenize(latex: str) -> list[Token]:
    """Read TeX as `rewrite` leaves it. A bracket with no partner stays as a plain token."""
    stack: list[tuple[Token, list[Token]]] = [(Token(""), [])]

    def abandon_bracket() -> None:
        opener, items = stack.pop()
        stack[-1][1].extend([opener, *items])

    for token in scan(latex):
        ends_group = token.text == "}" or token.text.startswith("\\end{")
        while ends_group and stack[-1][0].text in _CLOSERS:
            abandon_bracket()
        if token.text in _CLOSERS or token.text == "{" or token.text.startswith("\\begin{"):
            stack.append((token, []))
            if len(stack) > 40:
                raise Unreadable("brackets are nested too deeply")
        elif (ends_group and len(stack) > 1) or token.text in _CLOSERS.get(stack[-1][0].text, ()):
            opener, items = stack.pop()
            stack[-1][1].append(_group(opener, items, token.text))
        else:
            stack[-1][1].append(token)
    while len(stack) > 1:
        abandon_bracket()
    return _undecorate(stack[0][1])


def _group(opener: Token, items: list[Token], close: str) -> Token:
    if opener.text in _CLOSERS:  # a bracket may run on over a line break
        gaps = () if has_relation(items) else (r"\quad",)  # a gap may part two statements
        items = [item for item in items if item.text not in ("&", ROW_BREAK, *gaps)]
    elif opener.text == r"\begin{multline*}":  # one row, folded
        items = [item for item in items if item.text != ROW_BREAK]
    elif opener.text.endswith("array}"):
        items = _without_columns(items)
    elif opener.text == r"\begin{dcases}":
        opener = opener._replace(text=CASES)
    return opener._replace(items=tuple(_undecorate(items)), close=close)


def _without_columns(items: list[Token]) -> list[Token]:
    """An array's cells without its {rcl}, and with a &=& b made a &= b."""
    return [
        token
        for previous, token in pairwise(items)
        if not (token.text == "&" and previous.text in RELATIONS)
    ]


def _undecorate(items: list[Token]) -> list[Token]:
    """Keep what boxes, labelled braces and layouts hold, as if they were not there."""
    kept: list[Token] = []
    rest = _as_prefix(items)[::-1]
    while rest:
        token = rest.pop()
        count = _DECORATIONS.get(token.text, 0)
        if 0 < count <= len(rest):
            arguments = [rest.pop() for _ in range(count)]
            kept += _decorated(token, arguments)
            label = {r"\underbrace": "_", r"\overbrace": "^"}.get(token.text)
            if rest and rest[-1].text == label:
                del rest[-2:]
        elif token.text == r"\{" and not token.close and rest and _is_environment(rest[-1]):
            if not _LAYOUTS.match(rest[-1].text):  # \left\{ before an array is `cases` by hand
                rest[-1] = rest[-1]._replace(text=CASES, close=r"\end{cases}")
        elif _is_transparent(token, kept[-1].text if kept else "", items):
            kept += token.items
        else:
            kept.append(token)
    return kept


def _decorated(command: Token, arguments: list[Token]) -> Tokens:
    content = unbrace(arguments[-1])
    if command.text == r"\underset" and len(content) == 1:
        operator = content[0].text.replace(r"\text{", "\\").replace(" ", "").rstrip("}")
        if operator in _TAKE_LIMITS:  # \underset{x}{\max} is \max_x
            return [command._replace(text=operator), command._replace(text="_"), arguments[0]]
    return content


def _as_prefix(items: list[Token]) -> list[Token]:
    r"""n \choose k as \binom{n}{k}, and a \over b as \frac{a}{b}."""
    parts, infixes = split(items, _INFIXES)
    if len(infixes) != 1 or has_relation(items):
        return items
    command = infixes[0]._replace(text=_INFIXES[infixes[0].text])
    return [command, *(Token("{", command.line, tuple(_undecorate(part)), "}") for part in parts)]


def _is_environment(token: Token) -> bool:
    return token.text.startswith("\\begin{")


def _is_transparent(token: Token, previous: str, neighbours: Tokens) -> bool:
    """Whether to open a group, so that no relation goes unseen inside it."""
    if _is_environment(token):  # `cases` beside a relation is one side of it
        holds_statements = has_relation(token.items) and not has_relation(neighbours)
        return holds_statements or bool(_LAYOUTS.match(token.text))
    if token.text != "{" or previous in ("_", "^"):
        return False
    return has_relation(token.items) or not (token.items or previous in ("{", r"\frac", r"\sqrt"))
