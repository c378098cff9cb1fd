"""Formulas with values in them: ordinary TeX, with ``@name`` or ``@{expression}`` slots."""

import re
import sys
from dataclasses import dataclass
from itertools import pairwise
from types import FrameType
from typing import Any

from driftguard.calculator import follows
from driftguard.rounding import DIGITS, text

SLOT = re.compile(r"@(?:\{([^{}]+)\}|([A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*))")
_MOST_GUARD_DIGITS = 8
_TOKEN = re.compile(
    rf"(?P<slot>{SLOT.pattern})|(?P<comment>%.*)"
    r"|(?P<gap>(?<!&)(?<!& )\\qquad|,\s*\\quad|\\\\(?!\s*(?:%.*\s*)?&))|\\[A-Za-z]+|\\.|[\s\S]"
)
_RELATIONS = {"=", r"\approx", "<", ">", r"\le", r"\ge", r"\leq", r"\geq", r"\ne", r"\propto"}


def without_comments(latex: str) -> str:
    r"""Drop TeX's comments, which hold marks and declarations, and keep ``\%``."""
    return re.sub(r"(\\.)|%.*", r"\1", latex)


@dataclass(frozen=True)
class Formula:
    """Filled-in TeX. ``exact`` is the same formula before any value was rounded."""

    latex: str
    exact: str
    inline: bool

    def __str__(self) -> str:
        return f"${self.latex}$" if self.inline else f"$$\n{self.latex}\n$$"

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        shown = without_comments(str(self))
        facts = {"latex": self.latex, "exact": self.exact}
        return {"text/plain": shown, "text/latex": shown}, {"driftguard": facts}


def show(template: str) -> Formula:
    r"""Display worked arithmetic, as in ``show(r"\frac{@k}{@n} = @share")``.

    An ``=`` next to a rounded value becomes ``\approx``. Operands get guard digits until
    the printed arithmetic comes out on a calculator; ``@{num(x, 2)}`` fixes the digits.
    """
    return _fill(template.strip(), sys._getframe(1), inline=False)


def tex(template: str) -> Formula:
    """Write a short formula with values into a sentence or a table, as in ``tex("n = @n")``."""
    if re.search(r"\\([dt]?frac|sqrt|binom)", template):
        raise ValueError(
            "JupyterLab drops fraction and root bars from inline values: write a/b, or use show()"
        )
    return _fill(template, sys._getframe(1), inline=True)


@dataclass
class _Side:
    """What stands between two relations, and the relation or gap that follows it."""

    pieces: list[str | tuple[Any]]  # TeX, and values boxed to tell them from it
    end: str = ""
    digits: int = DIGITS

    def rounded(self) -> bool:
        return any(text(p[0], self.digits).rounded for p in self.pieces if isinstance(p, tuple))

    def write(self, exact: bool) -> str:
        latex = ""
        for piece, following in pairwise([*self.pieces, ""]):
            if isinstance(piece, tuple):
                printed = text(piece[0], self.digits)
                piece = printed.exact_tex if exact else printed.tex
                signed, scaled = piece.startswith("-"), r"\times" in piece
                after_operator = re.search(r"([-+/]|\\times|\\cdot|\\pm)\s*$", latex)
                if (signed or scaled) and (following == "^" or after_operator):
                    piece = f"({piece})"
            latex += piece
        return latex


def _fill(template: str, frame: FrameType, inline: bool) -> Formula:
    sides = _split(template, {**frame.f_globals, **frame.f_locals})
    _add_guard_digits(sides)
    return Formula(_write(sides), _write(sides, exact=True), inline)


def _split(template: str, names: dict[str, Any]) -> list[_Side]:
    def value(slot: str) -> Any:
        return eval(slot[1:].strip("{}"), names)

    sides, depth = [_Side([])], 0
    for match in _TOKEN.finditer(template):
        token = match[0]
        depth += (token in {"{", "(", "[", r"\{"}) - (token in {"}", ")", "]", r"\}"})
        if match["slot"]:
            sides[-1].pieces.append((value(token),))
        elif match["comment"]:
            sides[-1].pieces.append(SLOT.sub(lambda slot: text(value(slot[0])).exact_tex, token))
        elif depth == 0 and (match["gap"] or token in _RELATIONS):
            sides[-1].end = token
            sides.append(_Side([]))
        else:
            sides[-1].pieces.append(token)
    return sides


def _write(sides: list[_Side], exact: bool = False) -> str:
    latex = ""
    for side, following in pairwise([*sides, _Side([])]):
        inexact = side.end == "=" and not exact and (side.rounded() or following.rounded())
        latex += side.write(exact) + (r"\approx " if inexact else side.end)
    return latex


def _add_guard_digits(sides: list[_Side]) -> None:
    """Give each side the fewest digits with which the next side follows from it."""
    rounded = [side for side in sides if side.rounded()]
    if not _steps_that_fail(sides):
        return
    most = DIGITS + _MOST_GUARD_DIGITS
    for side in rounded:
        side.digits = most
    for side in reversed(rounded):
        failures = {}
        for digits in range(DIGITS, most + 1):
            side.digits = digits
            failures[digits] = _steps_that_fail(sides)
            if not failures[digits]:
                break
        side.digits = min(failures, key=failures.__getitem__)


def _steps_that_fail(sides: list[_Side]) -> int:
    return sum(
        not follows(*(without_comments(side.write(exact=False)) for side in (left, right)))
        for left, right in pairwise(sides)
        if left.end in {"=", r"\approx"} and (left.rounded() or right.rounded())
    )
