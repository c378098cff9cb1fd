"""How a value is written for a reader. This is the only place where numbers are rounded."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal
from numbers import Integral, Real
from typing import Any, Self

DIGITS = 3
# Digits beyond these are floating-point noise: 2.675 is stored just below its tie.
TRUSTED_DIGITS = 13
SMALLEST = 1e-300
_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_TEX_SPECIAL = {"\\": r"\textbackslash{}", "^": "ˆ", "~": "˜"} | {c: "\\" + c for c in "{}$&#%_"}
_HALF_UP = Context(prec=400, rounding=ROUND_HALF_UP)


class Printed(str):
    """A value as it reads in a sentence, with its TeX, and its TeX before rounding."""

    tex: str
    exact_tex: str
    rounded: bool

    def __new__(cls, words: str, tex: str = "", exact_tex: str = "", rounded: bool = False) -> Self:
        self = super().__new__(cls, words)
        self.tex, self.exact_tex, self.rounded = tex, exact_tex or tex, rounded
        return self


def num(value: Any, places: int | None = None) -> Printed:
    """Write a number, or an interval, to fixed decimal places. Ties round away from zero.

    A value that is not 0 never prints as 0, nor one just below 1 as 1, nor an interval as a
    single point: it gets more digits.

    >>> num(0.125, 2), num(0.00004, 3)
    ('0.13', '4 × 10⁻⁵')
    """
    if places is None:
        return sig(value, DIGITS, pad=False)
    if isinstance(value, tuple):
        return _interval(value, places)
    return _write(value, places)


def sig(value: Any, digits: int, *, pad: bool = True) -> Printed:
    """Write a number, or an interval, to significant digits, keeping its whole part.

    Without ``pad``, a value that is exact in fewer digits gets no trailing zeros, and one
    that is not whole keeps a decimal place.
    """
    if isinstance(value, tuple):
        ends = [_decimal(end) for end in value]
        return num(value, _places(ends, digits, pad))
    return _write(value, _places([_decimal(value)], digits, pad), digits)


def pct(share: Any, places: int | None = None) -> Printed:
    """Write a share as a percentage: whole if it is whole, and otherwise to one place.

    >>> pct(0.95), pct(0.95061)
    ('95%', '95.1%')
    """
    if isinstance(share, tuple):
        _check_order(share)
        return _join([pct(end, places) for end in share], "(", ")")
    if places is None:
        places = 0 if _decimal(share).scaleb(2) % 1 == 0 else 1
    return _write(share, places, percent=True)


def pval(probability: float) -> Printed:
    """Write a p-value or other tail probability, which is never 0 but may underflow to it."""
    if probability < SMALLEST:
        return Printed("below 10⁻³⁰⁰", r"\text{below } 10^{-300}")
    return num(probability)


def text(value: Any, digits: int = DIGITS) -> Printed:
    """Write any value for a sentence: a tuple as an interval, a list as "a, b and c"."""
    if isinstance(value, Printed):
        return value
    if getattr(value, "ndim", None) == 0:
        value = value.item()
    if isinstance(value, bool):
        raise TypeError(f"{value} is not for readers: tie words to it with claim(...)")
    if isinstance(value, Real | tuple):
        return sig(value, digits, pad=False)
    if isinstance(value, list) or getattr(value, "ndim", None) == 1:
        return _join([text(item, digits) for item in value], last=" and ")
    if hasattr(value, "ndim") or not any("__str__" in vars(k) for k in type(value).__mro__[:-1]):
        raise TypeError(f"a {type(value).__name__} cannot be written in a sentence")
    words = str(value)
    return Printed(words, r"\text{" + "".join(_TEX_SPECIAL.get(c, c) for c in words) + "}")


def rounded(value: float, places: int) -> float:
    """Give a number as it is printed to these places, for code that chooses how many to show.

    >>> rounded(2.675, 2)
    2.68
    """
    return float(_HALF_UP.quantize(_decimal(value), Decimal(1).scaleb(-places)))


def _decimal(value: Any) -> Decimal:
    if isinstance(value, Integral):
        return Decimal(int(value))
    if not math.isfinite(value):
        raise ValueError(f"the value is {value}, which is no result to print")
    return Decimal(f"{float(value):.{TRUSTED_DIGITS}g}")


def _check_order(ends: tuple[Any, ...]) -> None:
    if len(ends) == 2 and _decimal(ends[0]) > _decimal(ends[1]):
        raise ValueError(
            f"a tuple is shown as an interval, and ({ends[0]:.6g}, {ends[1]:.6g}) has its upper "
            "end first. Swap the ends or, if this is no interval, show each value by itself"
        )


def _interval(ends: tuple[Any, ...], places: int) -> Printed:
    _check_order(ends)
    apart = len(set(map(_decimal, ends))) > 1
    while apart and len({num(end, places) for end in ends}) == 1:
        if abs(ends[0]) >= 10**TRUSTED_DIGITS:  # no decimal place would be shown
            break
        places += 1
    return _join([num(end, places) for end in ends], "(", ")")


def _places(numbers: list[Decimal], digits: int, pad: bool) -> int:
    largest = Context(digits, ROUND_HALF_UP).plus(max(map(abs, numbers)))
    places = max(0, digits - 1 - largest.adjusted())
    needed = max(max(0, -int(n.normalize().as_tuple().exponent)) for n in numbers)
    # In a formula, a whole number reads as exact, so a rounded one keeps a decimal.
    return places if pad else min(max(places, int(largest < 10**6)), needed)


def _write(value: Any, places: int, digits: int = DIGITS, percent: bool = False) -> Printed:
    shift = 2 if percent else 0
    exact, whole = _HALF_UP.scaleb(_decimal(value), shift), 10**shift
    while True:
        shown = _HALF_UP.quantize(exact, Decimal(1).scaleb(-places))
        if (shown != 0 or exact == 0) and not exact < shown == whole:
            break
        places += 1
    if abs(exact) >= 10**TRUSTED_DIGITS and not isinstance(value, Integral):
        shown = Context(digits, ROUND_HALF_UP).plus(shown)  # its last whole digits are noise
    words, tex = _spell(shown)
    full = _spell(Decimal(repr(float(value))).scaleb(shift))[1] if shown != exact else tex
    unit = r"\%" if percent else ""
    return Printed(words + unit[1:], tex + unit, full + unit, shown != exact)


def _spell(number: Decimal) -> tuple[str, str]:
    sign, size = "-" if number < 0 else "", number.copy_abs()
    power = size.adjusted()
    if size and (power < -4 or int(size.as_tuple().exponent) > 0):
        lead = size.scaleb(-power)
        words = f"{lead} × 10{str(power).translate(_SUPERSCRIPT)}"
        tex = rf"{lead} \times 10^{{{power}}}"
    else:
        words = f"{size:,f}" if size >= 10_000 else f"{size:f}"
        tex = words.replace(",", "{,}")
    return sign.replace("-", "−") + words, sign + tex


def _join(parts: list[Printed], left: str = "", right: str = "", last: str = ", ") -> Printed:
    words = last.join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
    return Printed(
        left + words + right,
        left + r",\ ".join(part.tex for part in parts) + right,
        left + r",\ ".join(part.exact_tex for part in parts) + right,
        any(part.rounded for part in parts),
    )
