"""Works out printed arithmetic as a reader would, to see whether its digits are enough.

It reads numbers only. The step checker then confirms the result by a route of its own.
"""

import math
import re
from collections.abc import Callable
from statistics import NormalDist

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_LAYOUT = re.compile(
    r"\\(?:begin|end)\{\w+\}|\\\\(?:\[\w+\])?|\\(?:left|right|[bB]igg?[lr]?|q?quad)\b"
    r"|\\[,;! ]|[&\s]"
)
_LITERAL = re.compile(r"-?\s*[\d.]+\s*(?:\\%|\\times\s*10\^\{-?\d+\})?")
_TOKEN = re.compile(rf"{_NUMBER.pattern}|\\Phi\^\{{-1\}}|\\[A-Za-z]+|\\?\S")
_CLOSERS = {"(": ")", "[": "]", "{": "}", "|": "|", r"\lvert": r"\rvert"}
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    r"\sqrt": math.sqrt,
    r"\log": math.log,
    r"\ln": math.log,
    r"\exp": math.exp,
    r"\Gamma": math.gamma,
    r"\Phi": lambda z: math.erfc(-z / math.sqrt(2)) / 2,
    r"\Phi^{-1}": NormalDist().inv_cdf,
}


class _NotArithmetic(Exception):
    pass


def follows(left: str, right: str) -> bool:
    """Say whether the right side is the left one, rounded. With symbols there is no telling.

    >>> follows("0.708 + 0.178", "0.887"), follows("0.7083 + 0.1782", "0.887")
    (False, True)
    """
    left, right = (_LAYOUT.sub(" ", s.replace("{,}", "")).strip(" .,;") for s in (left, right))
    try:
        exact, printed = _values(left), _parts(right)
        if r"\pm" in right and len(exact) == 2:  # a centre and a margin, each rounded by itself
            exact = [(exact[0] + exact[1]) / 2, (exact[1] - exact[0]) / 2]
        if len(exact) != len(printed):
            return True
        return all(_rounds_to(*pair, left) for pair in zip(exact, printed, strict=True))
    except _NotArithmetic:
        return True
    except (ArithmeticError, ValueError):  # as when rounding leaves a divisor of 0
        return False


def _parts(side: str) -> list[str]:
    """Split an interval, or a centre and its margin."""
    if r"\pm" in side:
        return side.split(r"\pm", 1)
    return side[1:-1].split(",") if re.fullmatch(r"[(\[].*,.*[)\]]", side) else [side]


def _values(side: str) -> list[float]:
    if r"\pm" in side:
        return [_value(side.replace(r"\pm", sign)) for sign in "-+"]
    return [_value(part) for part in _parts(side)]


def _rounds_to(exact: float, printed: str, left: str) -> bool:
    """Allow what the printed side could move if each of its new decimals were rounded otherwise."""
    shown, is_literal = _value(printed), _LITERAL.fullmatch(printed.strip())
    slack = 0.0
    for number in _NUMBER.finditer(printed):
        before, after = printed[: number.start()], printed[number.end() :]
        places = len(number[0].partition(".")[2])
        is_new = places and number[0] not in _NUMBER.findall(left)
        if (is_new and not before.rstrip("{-").endswith("^")) or (is_literal and not slack):
            steps = (-0.5 * 10**-places, 0.5 * 10**-places)
            moved = [f"{before}({float(number[0]) + step:.{places + 1}f}){after}" for step in steps]
            slack += max(abs(_value(side) - shown) for side in moved)
    if is_literal and math.isclose(abs(exact) - abs(shown), slack, rel_tol=1e-6):
        return False  # a half rounds away from zero
    return abs(exact - shown) <= slack * (1 + 1e-6) or math.isclose(exact, shown, rel_tol=1e-12)


def _value(latex: str) -> float:
    reader = _Reader(latex)
    value = reader.sum()
    if reader.tokens:
        raise _NotArithmetic
    return value


class _Reader:
    def __init__(self, latex: str) -> None:
        self.tokens = _TOKEN.findall(latex)
        self.closers: list[str] = []

    def take(self, *wanted: str) -> str:
        return self.tokens.pop(0) if self.tokens and self.tokens[0] in wanted else ""

    def sum(self) -> float:
        total = self.product()
        while sign := self.take("+", "-"):
            total += self.product() if sign == "+" else -self.product()
        return total

    def product(self) -> float:
        if sign := self.take("+", "-"):
            return self.product() if sign == "+" else -self.product()
        value = self.power()
        while self.tokens and self.tokens[0] not in {"+", "-", *self.closers[-1:]}:
            divides = self.take(r"\times", r"\cdot", "/", r"\div") in {"/", r"\div"}
            value = value / self.power() if divides else value * self.power()
        return value

    def power(self) -> float:
        value = self.atom()
        if self.take(r"\%"):
            value /= 100
        if self.take("!"):
            value = math.gamma(value + 1)
        return math.pow(value, self.atom()) if self.take("^") else value

    def atom(self) -> float:
        token = self.tokens.pop(0) if self.tokens else ""
        if token in _CLOSERS:
            self.closers.append(_CLOSERS[token])
            value = self.sum()
            if not self.take(self.closers.pop()):
                raise _NotArithmetic
            return abs(value) if token in {"|", r"\lvert"} else value
        if token in {r"\frac", r"\tfrac", r"\dfrac"}:
            return self.atom() / self.atom()
        if token == r"\binom":
            return math.comb(int(self.atom()), int(self.atom()))
        if token in _FUNCTIONS:
            return _FUNCTIONS[token](self.atom())
        if token == "e":
            return math.e
        if not _NUMBER.fullmatch(token):
            raise _NotArithmetic
        return float(token)
