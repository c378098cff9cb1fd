"""Measurements as whole numbers of a common step, so that sums that should tie do."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

MAX_STEPS = 2**19  # across the range: a finer lattice is too wide to tally on
ROUNDINGS = 4  # how many last bits a change of unit can put between two values
LEAST_BITS = 20  # values that use fewer are exact multiples of a power of two


@dataclass(frozen=True)
class Lattice:
    """Each value as `units` steps above the least. Rounding may blur a gap by `noise` steps."""

    units: list[int]
    step: Fraction
    noise: Fraction = Fraction(0)


def on_lattice(*groups: NDArray[Any]) -> Lattice:
    """Put finite numbers on the coarsest lattice that they fit, but for floating-point rounding.

    A change of scale or origin therefore leaves the units as they were. Values that could have
    been typed (15 digits, or 6 in float32) are never merged. Values that fit no lattice are read
    as the decimals that they print as, and have `noise` unless they could have been typed.

    >>> on_lattice(np.array([70, 10, 40]) / 60, np.array([20]) / 60).units
    [6, 0, 3, 1]
    """
    stored: dict[Fraction, float] = {}
    decimals, typed = [], True
    for group in groups:
        distinct, places = np.unique(group, return_inverse=True)
        printed = [Fraction(str(value)) for value in distinct]
        stored.update(zip(printed, map(float, distinct), strict=True))
        decimals += [printed[place] for place in places]
        typed = typed and all(map(_could_be_typed, distinct))
    as_printed = _as_printed(decimals)
    precisions = [np.finfo(group.dtype).nmant + 1 for group in groups if group.dtype.kind == "f"]
    if not precisions or len(stored) == 1:
        return as_printed

    ordered = sorted(stored)
    values, span = np.array([stored[value] for value in ordered]), ordered[-1] - ordered[0]
    largest = math.frexp(np.abs(values).max())[1]
    values = np.ldexp(values, -largest)  # exact, and keeps their range from overflowing
    # Subtracting a large origin, or widening a float32, leaves the last bits of every value empty.
    held, used = min(*precisions, 53), max(map(_bits, values))
    for bits in [used, held] if LEAST_BITS <= used < held and not typed else [held]:
        units = _fit(values, ROUNDINGS * 2.0**-bits)
        if units and (len(set(units)) == len(units) or (bits == held and not typed)):
            unit_of = dict(zip(ordered, units, strict=True))
            return Lattice([unit_of[value] for value in decimals], span / units[-1])
    if typed or used < min(LEAST_BITS, held // 2):
        return as_printed
    noise = ROUNDINGS * Fraction(2) ** (largest - held)
    return Lattice(as_printed.units, as_printed.step, noise / as_printed.step)


def _could_be_typed(value: Any) -> bool:
    """Whether it prints in no more digits than its type is sure to keep, or prints exactly."""
    if value.dtype.kind != "f":
        return True
    printed = Decimal(str(value))
    digits = len(printed.normalize().as_tuple().digits)
    return bool(digits <= np.finfo(value.dtype).precision or printed == Decimal(float(value)))


def _bits(value: float) -> int:
    """The length of a float's binary digits, from its first 1 to its last."""
    return len(f"{abs(value.as_integer_ratio()[0]):b}".strip("0"))


def _fit(values: NDArray[np.float64], noise: float) -> list[int]:
    """Ascending values in the fewest equal steps that come within `noise` of them all, if any."""
    span = values[-1] - values[0]
    if span < 4 * noise:
        return []
    # The arithmetic here rounds too.
    shares, blur = (values - values[0]) / span, noise / span + 2.0**-52
    most = min(MAX_STEPS, int(1 / (4 * blur)))  # any finer, and a fit would mean nothing
    for start, stop in ((1, min(most, 2**11)), (2**11, most)):  # most data need few steps
        counts = np.arange(start, stop + 1)
        for share in shares[1:-1]:
            counts = counts[np.abs(counts * share - np.rint(counts * share)) <= counts * blur]
            if not counts.size:
                break
        if counts.size:
            return [round(share * counts[0]) for share in shares]
    return []


def _as_printed(values: list[Fraction]) -> Lattice:
    denominator = math.lcm(*{value.denominator for value in values})
    whole = [value.numerator * (denominator // value.denominator) for value in values]
    least = min(whole)
    step = math.gcd(*(value - least for value in whole)) or 1
    return Lattice([(value - least) // step for value in whole], Fraction(step, denominator))
