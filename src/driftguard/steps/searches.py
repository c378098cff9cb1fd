"""Numerical searches: for where a function changes sign, where it peaks, and what it tends to."""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from driftguard.steps.arithmetic import Value
from driftguard.steps.tokens import Unreadable

Function = Callable[[Value], Value]
_NOT_UNIQUE = "the extreme is reached at more than one place"
_UNSETTLED = "a limit does not exist, or is approached too slowly to be found"
# Odd and even, so that (-1)^n does not seem to settle.
_RUNGS = [2**power + power for power in range(2, 14)]
_SHARES = np.arange(1, 32) / 32
_FAR = [10_001, 100_000, 1_000_001, 10_000_000]


def crossings(f: Function, grid: Value) -> Value:
    """Where f changes sign, between neighbours on the grid."""
    signs = np.sign(f(grid))
    changes = (signs[:-1] != signs[1:]) & ~np.isnan(signs[:-1] + signs[1:])
    low, high, low_sign = grid[:-1][changes], grid[1:][changes], signs[:-1][changes]
    rows = np.arange(low.size)
    # As fine as 55 halvings. A call costs much the same for one point as for many.
    for _ in range(11 if low.size else 0):
        cuts = np.column_stack([low, low[:, None] + np.outer(high - low, _SHARES), high])
        is_past = np.sign(f(cuts.ravel())).reshape(cuts.shape) != low_sign[:, None]
        is_past[:, -1] = True
        first = 1 + is_past[:, 1:].argmax(axis=1)
        low, high = cuts[rows, first - 1], cuts[rows, first]
    # A sign that passes through 0 on the grid is found from both sides.
    return np.unique(np.round(high, 14))


def peak(height: Function, slope: Function, low: float, high: float, unique: bool) -> Value:
    """Where, inside an interval, the height is greatest."""
    spread = np.linspace(-14, 14, 800)
    if math.isinf(low) and math.isinf(high):
        grid = np.sinh(spread)
    elif math.isinf(high - low):
        grid = low + np.exp(spread) if math.isinf(high) else high - np.exp(-spread)
    else:
        grid = low + (high - low) / (1 + np.exp(-spread))
    turns = crossings(lambda x: np.broadcast_to(slope(x), x.shape), grid)
    places = np.concatenate([turns, grid])
    heights = np.nan_to_num(np.broadcast_to(height(places), places.shape), nan=-np.inf)
    best = int(np.argmax(heights[: turns.size])) if turns.size else None
    if best is None or heights.max() > heights[best] + 1e-12 * abs(heights[best]):
        raise Unreadable("the extreme is not at a turning point inside the range")
    if unique and np.isclose(heights[: turns.size], heights[best], rtol=1e-12, atol=0).sum() > 1:
        raise Unreadable(_NOT_UNIQUE)
    return places[best]


def best_integer(height: Function, first: float, last: float, unique: bool) -> Value:
    if not 0 <= last - first < 10_000:
        raise Unreadable(f"an extreme cannot run from {first:g} to {last:g}")
    places = np.arange(math.ceil(first - 1e-9), last + 1e-9, dtype=float)
    heights = [height(place) for place in places]
    if any(np.ndim(one) for one in heights):
        raise Unreadable("an extreme over an index varies within an integral or expectation")
    if unique and np.isclose(heights, max(heights), rtol=1e-12, atol=0).sum() > 1:
        raise Unreadable(_NOT_UNIQUE)
    return places[np.argmax(heights)]


def limit(f: Function, target: float, side: float, *, strict: bool) -> Value:
    """What f tends to from one side, or from both if `side` is 0. Only `strict` insists on it."""
    if math.isinf(target):
        return _at_infinity(lambda n: f(np.copysign(n, target)), strict)

    def from_side(way: float) -> Value:
        return _at_infinity(lambda n: f(target + way / n), strict)

    found = [from_side(side)] if side else [from_side(1), from_side(-1)]
    if strict and not math.isclose(found[0], found[-1], rel_tol=1e-9):
        raise Unreadable("the limits from the two sides differ")
    return found[0]


def _at_infinity(f: Function, strict: bool) -> Value:
    def at(n: float) -> float:
        value = f(np.float64(n))
        if np.ndim(value):
            raise Unreadable("a limit varies within an integral or expectation")
        return float(value)

    far = [at(n) for n in _FAR]
    scale = max((abs(value) for value in (at(2), at(5), *far) if math.isfinite(value)), default=0)
    # Each estimate comes with its error: the tail may have settled, or be a series in 1/n or 1/√n.
    estimates = [(float(np.ptp(far)), far[-1])]
    for power in (1, 2):
        if not estimates[-1][0] <= 1e-13 * scale:
            error, value = _extrapolate([at(rung**power) for rung in _RUNGS])
            # Rounding grows with n, so the far tail is asked only to be near, and not to leave.
            nearest = min(1e-5 ** (1 / power) * scale, max(abs(far[0] - value), 1e-8 * scale))
            is_near = abs(far[-1] - value) <= nearest
            estimates.append((error if is_near else math.inf, value))
    error, value = min(estimates, key=lambda estimate: np.nan_to_num(estimate[0], nan=np.inf))
    if strict and not error <= 1e-10 * scale:
        raise Unreadable(_UNSETTLED)
    return np.float64(0 if abs(value) <= max(10 * error, 1e-13 * scale) else value)


def _extrapolate(values: list[float]) -> tuple[float, float]:
    """Neville's scheme for the value at 1/rung = 0: the least error, and the estimate with it."""
    best = (math.inf, math.nan)
    for width in range(1, len(values)):
        values = [
            later + (later - earlier) * _RUNGS[place] / (_RUNGS[place + width] - _RUNGS[place])
            for place, (earlier, later) in enumerate(pairwise(values))
        ]
        for place in range(len(values) - 2):
            error = float(np.ptp(values[place : place + 3]))
            if error < best[0]:
                best = (error, values[place + 2])
    return best
