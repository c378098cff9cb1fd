"""The exact coverage of an interval for a proportion, by summing over every possible count."""

from typing import overload

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from . import checks
from .intervals import Floats, normal_multiplier, wald_bounds


def wald_ends(n: int, level: float) -> tuple[Floats, Floats]:
    """The lower and upper ends of the Wald interval for k = 0..n. Not clipped to [0, 1]."""
    n = checks.count("n", n, least=1)
    return wald_bounds(np.arange(n + 1), n, level)


def wilson_ends(n: int, level: float) -> tuple[Floats, Floats]:
    """The lower and upper ends of the Wilson interval for k = 0..n. No continuity correction."""
    n = checks.count("n", n, least=1)
    k, z = np.arange(n + 1.0), normal_multiplier(level)
    margin = z * np.sqrt(k * (n - k) / n + z**2 / 4)
    lower = (k + z**2 / 2 - margin) / (n + z**2)
    upper = (k + z**2 / 2 + margin) / (n + z**2)
    lower[0], upper[-1] = 0, 1  # rounding must not shut out a rate of exactly 0 or 1
    return lower, upper


@overload
def exact_coverage(lower: ArrayLike, upper: ArrayLike, rate: float) -> float: ...
@overload
def exact_coverage(lower: ArrayLike, upper: ArrayLike, rate: Floats) -> Floats: ...
def exact_coverage(lower: ArrayLike, upper: ArrayLike, rate: float | Floats) -> float | Floats:
    """The probability that the interval holds `rate`, when the count is Binomial(n, rate).

    `lower` and `upper` are the n + 1 ends for k = 0..n, and the intervals are closed.
    An array of rates gives an array of the same shape.

    >>> round(exact_coverage(*wald_ends(10, 0.95), 0.5), 6)
    0.890625
    """
    lower, upper, rates = (np.asarray(values, dtype=float) for values in (lower, upper, rate))
    if lower.ndim != 1 or lower.shape != upper.shape or lower.size == 0:
        raise ValueError("lower and upper must each hold n + 1 ends, one for each count 0..n")
    if not np.all(lower <= upper):
        k = np.argmin(lower <= upper)
        raise ValueError(f"the ends for k = {k} are no interval: ({lower[k]}, {upper[k]})")
    if not np.all((rates >= 0) & (rates <= 1)):
        raise ValueError("every rate must be from 0 to 1")
    column = rates.reshape(-1, 1)
    # Few counts cover a given rate, so only their probabilities are computed.
    row, k_covering = np.nonzero((lower <= column) & (column <= upper))
    # SciPy overflows near the smallest float. Taking such a rate as 0 is out by under n × 1e-200.
    safe_rates = np.where(column < 1e-200, 0.0, column)
    chances = stats.binom.pmf(k_covering, lower.size - 1, safe_rates[row, 0])
    coverage = np.minimum(np.bincount(row, chances, minlength=rates.size), 1.0)
    return coverage.reshape(rates.shape) if rates.ndim else float(coverage[0])
