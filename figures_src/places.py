"""How many decimal places a result needs, so that rounding contradicts nothing said about it."""

import math
from collections.abc import Iterable

from driftguard import num, pct
from driftguard.rounding import Printed

MOST_PLACES = 12


def places_apart(values: Iterable[float], mark: float, least: int = 3) -> int:
    """The fewest places, from `least`, at which each value still shows on its side of `mark`."""
    others = [value for value in values if not math.isclose(value, mark, abs_tol=1e-12)]
    for places in range(least, MOST_PLACES):
        if all(
            (_rounded(value, places) - mark) * math.copysign(1, value - mark) > 1e-13
            for value in others
        ):
            return places
    return MOST_PLACES


def pct_places_apart(shares: Iterable[float], mark: float) -> int:
    """The same for percentages, from whole ones."""
    return places_apart([100 * share for share in shares], 100 * mark, 0)


def full_pct(share: float) -> Printed:
    """A level or a tail area, with every digit that it was set to."""
    exact = (p for p in range(MOST_PLACES) if math.isclose(round(100 * share, p), 100 * share))
    return pct(share, next(exact, MOST_PLACES))


def rough_ends(ends: tuple[float, float], estimate: float) -> Printed:
    """An interval in as few places as keep its width, the signs of its ends, and its estimate."""
    lower, upper = ends
    for places in range(places_apart(ends, 0, 0), MOST_PLACES + 1):
        low, high = _rounded(lower, places), _rounded(upper, places)
        close = max(abs(low - lower), abs(high - upper)) <= (upper - lower) / 20
        finer_than_estimate = places > 0 and 10**-places <= abs(estimate) / 1000
        if close and (low <= estimate <= high or finer_than_estimate):
            break
    return num((low, high), places)


def digit_places(probability: float) -> int:
    """Four places, or as many more as show two digits of a small probability."""
    return min(MOST_PLACES, max(4, 1 - math.floor(math.log10(probability))))


def rate_places(alpha: float) -> int:
    """Places for a percentage that is to be compared with a test's size."""
    return max(0, -2 - math.floor(math.log10(alpha)))


def _rounded(value: float, places: int) -> float:
    """Half away from zero, as the book prints it."""
    return math.copysign(math.floor(abs(value) * 10**places + 0.5 + 1e-9), value) / 10.0**places
