"""Resampling answers that can be had exactly, with simulation where counting costs too much."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

from . import checks
from .counts import Counts
from .intervals import Interval, tail_area
from .lattice import Lattice, on_lattice

# Each limit keeps its method to a few tenths of a second and a few tens of megabytes.
MAX_TABLE_CELLS = 1_000_000
MAX_TABLE_ADDITIONS = 200_000_000
MAX_LISTED_SPLITS = 200_000
BATCH_VALUES = 1_000_000
# Weights too large for whole numbers give a p-value to within this fraction of itself.
P_NOISE = 1e-10

# The distinct totals of a group, and a weight for each in proportion to its probability.
Tally = tuple[NDArray[Any], NDArray[Any]]
# The same, with how many of the group's own members each split swaps for others.
Swaps = tuple[NDArray[Any], NDArray[Any], NDArray[Any]]


def bootstrap_proportion_interval(k: int, n: int, level: float) -> Interval:
    """The ideal percentile interval for a proportion: what endless resampling would give.

    A resample's count is Binomial(n, k/n), so the ends are its quantiles over n. The interval is
    a single point at k = 0 or n.

    >>> bootstrap_proportion_interval(38, 100, 0.95)
    Interval(lower=0.29, upper=0.48)
    """
    counts, tail = Counts(k, n), tail_area(level)
    lower, upper = stats.binom.ppf([tail, 1 - tail], counts.n, counts.share) / counts.n
    return Interval(float(lower), float(upper))


@dataclass(frozen=True, eq=False)
class PermutationResult:
    """A two-sided test of `difference`, the first group's mean minus the second's.

    The null distribution puts `probabilities` on the ascending `null_differences`, and `extreme`
    marks those that the p-value counts. `shuffles` is 0 when every split was counted.
    """

    difference: float
    p_value: float
    shuffles: int
    null_differences: NDArray[np.float64]
    probabilities: NDArray[np.float64]
    extreme: NDArray[np.bool_]
    _kept_effects: Callable[[float], Interval] = field(repr=False)

    @property
    def exact(self) -> bool:
        """Whether every split was counted, so that the p-value has no Monte Carlo error."""
        return self.shuffles == 0

    def effect_interval(self, alpha: float) -> Interval:
        """The amounts that, taken off every value of the first group, leave a p-value above alpha.

        It uses the test's own splits, so it holds 0 exactly when `p_value > alpha`. Both ends
        belong to it. They are infinite when there are too few splits to reject anything.

        >>> result = permutation_test([7, 8, 9, 12], [1, 2, 4, 7], rng=np.random.default_rng(0))
        >>> result.effect_interval(0.05), result.effect_interval(0.01)
        (Interval(lower=0.0, upper=11.0), Interval(lower=-inf, upper=inf))
        """
        return self._kept_effects(checks.proportion("alpha", alpha))


def permutation_test(
    first: ArrayLike, second: ArrayLike, *, rng: np.random.Generator, shuffles: int = 9999
) -> PermutationResult:
    """The share of splits whose difference in means is at least as far from 0 as the observed one.

    Values are compared as whole numbers of a common step (see `on_lattice`), so ties are exact
    and the unit does not matter. Data with two distinct values are always counted exactly. Where
    counting is too costly, b extreme splits among B random `shuffles` give (b + 1)/(B + 1).
    SciPy's test doubles the smaller tail instead, which can differ when the groups are unequal.

    >>> result = permutation_test([1, 1, 1, 1], [0, 0, 0, 0], rng=np.random.default_rng(0))
    >>> result.difference, result.p_value == 2 / 70, result.exact
    (1.0, True, True)
    """
    shuffles = checks.count("shuffles", shuffles, least=1)
    groups = [_numbers("first", first), _numbers("second", second)]
    # Totals of the smaller group are the cheaper to count.
    sign = 1 if len(groups[0]) <= len(groups[1]) else -1
    smaller, larger = groups[::sign]
    lattice, size = on_lattice(smaller, larger), len(smaller)
    units = lattice.units

    if counted := _count_totals(units, size):
        simulated, (totals, weights) = None, counted
    else:
        simulated = _simulate_swaps(units, size, shuffles, rng)
        totals, weights = np.unique(simulated[0][1:], return_counts=True)

    def kept_effects(alpha: float) -> Interval:
        ends = _invert(lattice, size, simulated or _count_swaps(units, size), alpha)
        return Interval(*sorted(sign * end + 0.0 for end in ends))  # + 0.0 turns -0.0 into 0.0

    # A group's total s gives the difference (N s - size × grand total) / (size × (N - size)).
    centre, scale = size * sum(units), sign * lattice.step / (size * len(larger))
    gaps = totals.astype(object) * len(units) - centre
    observed = sum(units[:size]) * len(units) - centre
    extreme = np.abs(gaps) >= abs(observed) - _slack(lattice, size)
    itself = 0 if counted else 1  # random shuffles need not include the observed split
    p_value = float((weights[extreme].sum() + itself) / (weights.sum() + itself))
    plain = float(f"{p_value:.4g}")  # so that a p-value of exactly 0.05 is not just above it
    return PermutationResult(
        difference=float(observed * scale),
        p_value=plain if math.isclose(p_value, plain, rel_tol=P_NOISE) else p_value,
        shuffles=0 if counted else shuffles,
        null_differences=(gaps * scale.numerator / scale.denominator).astype(float)[::sign],
        probabilities=(weights / weights.sum())[::sign],
        extreme=extreme[::sign],
        _kept_effects=kept_effects,
    )


def _numbers(name: str, values: ArrayLike) -> NDArray[Any]:
    array = np.asarray(values)
    numeric = array.dtype.kind in "biuf"
    if not (numeric and array.ndim == 1 and array.size and np.isfinite(array).all()):
        raise ValueError(f"{name} must be a list of one or more finite numbers")
    return np.asarray(array * 1)  # True becomes 1


def _slack(lattice: Lattice, size: int) -> int:
    """How far rounding can part two splits that tie, in N s - size × grand total."""
    return math.floor(len(lattice.units) * size * lattice.noise)


def _count_totals(units: list[int], size: int) -> Tally | None:
    """The totals of all subsets of `size` values, or None if no way of counting them is cheap."""
    splits = math.comb(len(units), size)
    width = sum(sorted(units)[-size:]) + 1
    cells = (size + 1) * width
    if cells <= MAX_TABLE_CELLS and cells * len(units) <= MAX_TABLE_ADDITIONS and splits < 1e300:
        ways = _table(units, size)[size]
        totals = np.flatnonzero(ways)
        return totals, ways[totals]
    if max(units) <= 1:
        totals = np.arange(max(0, size - units.count(0)), width)
        return totals, np.exp(stats.hypergeom.logpmf(totals, len(units), sum(units), size))
    if splits <= MAX_LISTED_SPLITS:
        listed = [sum(subset) for subset in combinations(units, size)]
        return np.unique(_summable(listed, width), return_counts=True)
    return None


def _table(units: list[int], size: int) -> NDArray[np.float64]:
    """ways[j, s] counts the subsets of j values that add up to s, for each j up to `size`.

    Floats hold such counts exactly up to 2**53, and to about 15 digits beyond.
    """
    width = sum(sorted(units)[-size:]) + 1
    ways = np.zeros((size + 1, width))
    ways[0, 0] = 1
    for value in units:
        ways[1:, value:] += ways[:-1, : width - value].copy()
    return ways


def _count_swaps(units: list[int], size: int) -> Swaps:
    """Every split, as those who stay in the group and those who join it from the other."""
    own, other, everyone = units[:size], units[size:], range(size + 1)
    if math.comb(len(units), size) <= MAX_LISTED_SPLITS:
        listed = [
            (sum(staying) + sum(joining), swaps)
            for swaps in everyone
            for staying in combinations(own, size - swaps)
            for joining in combinations(other, swaps)
        ]
        totals, swapped = _summable(listed, sum(units) + size).T
        return totals, np.ones(len(listed)), swapped.astype(int)

    stay, join = _total_chances(own, size), _total_chances(other, size)
    chances = np.exp(stats.hypergeom.logpmf(everyone, len(units), len(other), size))
    rows = []
    for swaps in np.flatnonzero(chances > P_NOISE**2).tolist():
        weights = chances[swaps] * _convolve(stay(size - swaps), join(swaps))
        totals = np.flatnonzero(weights > weights.max() * 1e-15)  # the rest is the FFT's noise
        rows.append((totals, weights[totals], np.full(len(totals), swaps)))
    totals, weights, swapped = map(np.concatenate, zip(*rows, strict=True))
    return totals, weights, swapped


def _total_chances(units: list[int], size: int) -> Callable[[int], NDArray[np.float64]]:
    """For j up to `size`, the chance that j of the values add up to 0, to 1, and so on."""
    if max(units) <= 1:
        n, ones = len(units), sum(units)
        return lambda j: np.exp(stats.hypergeom.logpmf(np.arange(min(j, ones) + 1), n, ones, j))
    ways = _table(units, size)
    return lambda j: ways[j] / ways[j].sum()


def _convolve(first: NDArray[np.float64], second: NDArray[np.float64]) -> NDArray[np.float64]:
    length = len(first) + len(second) - 1
    padded = 1 << length.bit_length()
    return np.fft.irfft(np.fft.rfft(first, padded) * np.fft.rfft(second, padded), padded)[:length]


def _simulate_swaps(units: list[int], size: int, shuffles: int, rng: np.random.Generator) -> Swaps:
    """The observed split, and then the random ones."""
    values = _summable(units, sum(units))
    batch = max(1, BATCH_VALUES // len(units))
    totals, swapped = [values[:size].sum(keepdims=True)], [np.zeros(1, int)]
    for done in range(0, shuffles, batch):
        orders = np.tile(np.arange(len(units)), (min(batch, shuffles - done), 1))
        chosen = rng.permuted(orders, axis=1)[:, :size]
        totals.append(values[chosen].sum(axis=1))
        swapped.append((chosen >= size).sum(axis=1))
    return np.concatenate(totals), np.ones(shuffles + 1), np.concatenate(swapped)


def _invert(lattice: Lattice, size: int, splits: Swaps, alpha: float) -> tuple[float, float]:
    """The least and greatest effects on the first `size` values that the test keeps.

    Taking off an effect moves each split's gap along a line, and none is steeper than the observed
    one. So a split is extreme from where its gap equals the observed gap to where it equals minus
    that, a range that holds the estimate. The p-value is the weight of the ranges at an effect.
    """
    totals, weights, swapped = splits
    n, centre = len(lattice.units), size * sum(lattice.units)
    if 4 * n * sum(lattice.units) >= 2**53:
        totals = totals.astype(object)
    gaps, observed = n * totals - centre, n * sum(lattice.units[:size]) - centre
    rises = np.array([observed - gaps, observed + gaps])
    rises[np.abs(rises) <= _slack(lattice, size)] = 0
    runs = np.array([n * swapped, 2 * size * (n - size) - n * swapped])
    always = (runs == 0).any(axis=0)  # the observed split, and its mirror image
    runs[:, always] = 1
    # As shares of the range, since whole numbers of a very fine step can overflow a float.
    span = max(*lattice.units, 1)
    lows, highs = np.sort((rises / span).astype(float) / runs, axis=0)

    def end(crossings: NDArray[np.float64], side: int) -> float:
        order = np.argsort(np.where(always, -np.inf, side * crossings))
        p_values = np.cumsum(weights[order]) / weights.sum()
        last = order[np.argmax(p_values > min(alpha * (1 + P_NOISE), p_values[-1] - P_NOISE))]
        if always[last]:
            return -side * math.inf
        both = sorted(Fraction(int(rises[i, last]), int(runs[i, last])) for i in (0, 1))
        return float(both[::side][0] * lattice.step)

    return end(lows, 1), end(highs, -1)


def _summable(values: list[Any], largest: int) -> NDArray[Any]:
    """An array that cannot overflow: data with many decimals need Python's own integers."""
    return np.array(values, dtype=np.int64 if largest < 2**63 else object)
