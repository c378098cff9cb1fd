"""How many decimal places a result needs, so that rounding contradicts nothing said about it."""

import math
from collections.abc import Iterable

from driftguard import num, pct
from driftguard.rounding import Printed, rounded

MOST_PLACES = 12


def places_for(size: float, least: int = -MOST_PLACES) -> int:
    """The decimal places that show two digits of a size, and at least `least`.

    >>> places_for(2.53), places_for(0.0485), places_for(9.96), places_for(123), places_for(2.53, 4)
    (1, 3, 0, -1, 4)
    """
    if size <= 0:
        return max(least, 0)
    return min(max(least, 1 - math.floor(math.log10(float(f"{size:.2g}")))), MOST_PLACES)


def apart(ends: tuple[float, float], places: int) -> str:
    """Write an interval to `places`, or to more if so few would hide its width."""
    return num(tuple(ends), places_for(ends[1] - ends[0], places))


def places_apart(values: Iterable[float], mark: float, least: int = 3) -> int:
    """The fewest places, from `least`, at which each value still shows on its side of `mark`."""
    others = [value for value in values if not math.isclose(value, mark, abs_tol=1e-12)]
    for places in range(least, MOST_PLACES):
        if all(
            (rounded(value, places) - mark) * math.copysign(1, value - mark) > 1e-13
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
        low, high = rounded(lower, places), rounded(upper, places)
        close = max(abs(low - lower), abs(high - upper)) <= (upper - lower) / 20
        finer_than_estimate = places > 0 and 10**-places <= abs(estimate) / 1000
        if close and (low <= estimate <= high or finer_than_estimate):
            break
    return num((low, high), places)


def rate_places(alpha: float) -> int:
    """Places for a percentage that is to be compared with a test's size."""
    return max(0, -2 - math.floor(math.log10(alpha)))
