"""The Beta distribution, as a belief about a proportion that data can update."""

from __future__ import annotations

import math
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy  # its submodules load on first use, which spares a build that only reads the study
from numpy.typing import ArrayLike, NDArray

from . import checks
from .counts import Counts
from .intervals import Interval, normal_interval, tail_area

# Enough for a billion and a half, and too few to keep the noise in 0.1 + 0.2.
SHAPE_DIGITS = 12
# SciPy gives the least float for a quantile that underflows, and its Binomial overflows on that.
UNDERFLOW = 1e-300


@dataclass(frozen=True)
class Beta:
    """Beta(a, b), with density proportional to x^(a - 1) (1 - x)^(b - 1) on [0, 1].

    `pdf`, `logpdf`, `cdf`, `sf` and `ppf` give a float for a number and an array for an array.

    >>> posterior = Beta(3, 7).update(38, 100)
    >>> print(posterior, round(posterior.mean, 3))
    Beta(41, 69) 0.373
    """

    a: float
    b: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "a", checks.positive("the shape a", self.a))
        object.__setattr__(self, "b", checks.positive("the shape b", self.b))

    def __str__(self) -> str:
        a, b = (np.format_float_positional(_tidy(shape), trim="-") for shape in (self.a, self.b))
        return f"Beta({a}, {b})"

    @classmethod
    def from_mean(cls, mean: float, size: float) -> Beta:
        """The Beta with this mean and with a + b = `size`. Whole shapes come out as integers.

        >>> Beta.from_mean(0.07, 100)
        Beta(a=7, b=93)
        """
        mean, size = checks.proportion("mean", mean), checks.positive("size", size)
        return cls(_tidy(mean * size), _tidy((1 - mean) * size))

    @property
    def size(self) -> float:
        """a + b, read by convention as a sample size."""
        return self.a + self.b

    @property
    def mean(self) -> float:
        """a / (a + b)."""
        return self.a / self.size

    @property
    def variance(self) -> float:
        """ab / ((a + b)² (a + b + 1))."""
        return self.mean * (self.b / self.size) / (self.size + 1)

    @property
    def sd(self) -> float:
        """The square root of the variance."""
        return math.sqrt(self.variance)

    @property
    def mode(self) -> float | None:
        """Where the density is highest: 0 or 1 if it is monotone, None if flat or U-shaped."""
        a, b = self.a, self.b
        if a > 1 and b > 1:
            return (a - 1) / ((a - 1) + (b - 1))
        if a == b == 1 or (a < 1 and b < 1):
            return None
        return 0.0 if a < b else 1.0

    @property
    def median(self) -> float:
        """The point with half of the probability on each side."""
        return float(self.ppf(0.5))

    def pdf(self, x: ArrayLike) -> Any:
        """The density: 0 outside [0, 1], and infinite at an end whose shape is below 1."""
        return _plain(scipy.stats.beta.pdf(_points(x), *self._shapes))

    def logpdf(self, x: ArrayLike) -> Any:
        """The natural logarithm of the density."""
        return _plain(scipy.stats.beta.logpdf(_points(x), *self._shapes))

    def cdf(self, x: ArrayLike) -> Any:
        """The probability of `x` or less."""
        return _plain(scipy.special.betainc(*self._shapes, _points(x).clip(0, 1)))

    def sf(self, x: ArrayLike) -> Any:
        """The probability above `x`. Accurate in a far tail, where 1 - cdf gives 0."""
        return _plain(scipy.special.betaincc(*self._shapes, _points(x).clip(0, 1)))

    def ppf(self, q: ArrayLike) -> Any:
        """The quantile: the point with probability `q` below it."""
        probabilities = np.asarray(q, dtype=float)
        if not ((probabilities >= 0) & (probabilities <= 1)).all():
            raise ValueError(f"q must be a probability, from 0 to 1, not {probabilities}")
        points = scipy.special.betaincinv(*self._shapes, probabilities)
        return _plain(np.where(points < UNDERFLOW, 0.0, points))

    def update(self, k: int, n: int) -> Beta:
        """The posterior after `k` successes in `n` trials (not `n` failures).

        >>> print(Beta(2, 2).update(15, 20))
        Beta(17, 7)
        """
        data = Counts(k, n)
        return Beta(self.a + data.k, self.b + data.failures)

    def interval(self, level: float) -> Interval:
        """The exact equal-tailed interval, with (1 - level)/2 left out on each side.

        >>> [round(end, 3) for end in Beta(41, 69).interval(0.95)]
        [0.285, 0.465]
        """
        tail = tail_area(level)
        return Interval(self.ppf(tail), self._point_with_above(tail))

    def normal_interval(self, level: float) -> Interval:
        """The approximation mean ± z × SD. Not clipped to [0, 1].

        >>> [round(end, 3) for end in Beta(41, 69).normal_interval(0.95)]
        [0.283, 0.463]
        """
        return normal_interval(self.mean, self.sd, level)

    def hdi(self, level: float) -> Interval:
        """The highest-density interval: the shortest one that holds probability `level`.

        It touches 0 or 1 if the density is monotone. A flat or U-shaped density has none.

        >>> [round(end, 3) for end in Beta(41, 69).hdi(0.95)]
        [0.284, 0.463]
        """
        outside = 2 * tail_area(level)
        if self.mode is None:
            why = (
                "it is flat, so no point is denser than another"
                if self.a == 1
                else "it is U-shaped, so its densest region is in two pieces"
            )
            raise ValueError(f"{self} has no highest-density interval: {why}. Use interval().")
        if self.a > self.b:
            # Floats are finer near 0 than near 1, so solve the mirror image.
            lower, upper = Beta(self.b, self.a).hdi(level)
            return Interval(1 - upper, 1 - lower)

        def upper_end(lower: float) -> float:
            return self._point_with_above(outside - self.cdf(lower))

        def log_density_ratio(log_lower: float) -> float:
            lower = math.exp(log_lower)
            upper = upper_end(lower)
            from_a = (self.a - 1) * math.log(lower / upper)
            return from_a + (self.b - 1) * math.log1p((upper - lower) / (1 - upper))

        # The search is on a log scale because the lower end plunges to 0 as a nears 1.
        floor = math.log(sys.float_info.min)
        if self.a <= 1 or log_density_ratio(floor) >= 0:
            return Interval(0.0, upper_end(0.0))
        # With a <= b, at most half of what is left out lies on the left.
        ceiling = math.log(self.ppf(0.75 * outside))
        lower = math.exp(scipy.optimize.brentq(log_density_ratio, floor, ceiling, xtol=1e-14))
        return Interval(lower, upper_end(lower))

    def mass(self, interval: tuple[float, float]) -> float:
        """The probability between the ends of `interval`, which may stick out of [0, 1].

        >>> round(Beta(41, 69).mass(Beta(41, 69).normal_interval(0.95)), 3)
        0.951
        """
        lower, upper = interval
        if lower > upper:
            raise ValueError(f"the lower end ({lower}) cannot exceed the upper end ({upper})")
        if lower > self.mean:  # both cdf values may round to 1 out here
            return float(self.sf(lower) - self.sf(upper))
        return float(self.cdf(upper) - self.cdf(lower))

    def predictive(self, m: int) -> Any:
        """The number of successes in `m` new trials, as a frozen `scipy.stats.betabinom`.

        >>> print(round(Beta(41, 69).predictive(20).pmf(7), 3))
        0.167
        """
        return scipy.stats.betabinom(checks.count("m", m), *self._shapes)

    @property
    def _shapes(self) -> tuple[float, float]:
        # Products of integer shapes near a billion would overflow NumPy's integers.
        return float(self.a), float(self.b)

    def _point_with_above(self, tail: float) -> float:
        return float(scipy.special.betainccinv(*self._shapes, tail))


def _tidy(shape: float) -> float:
    """Drop floating-point noise, and give a whole shape as an integer."""
    if shape != int(shape):
        shape = float(f"{shape:.{SHAPE_DIGITS}g}")
    return int(shape) if shape == int(shape) else shape


def _points(x: ArrayLike) -> NDArray[np.float64]:
    points = np.asarray(x, dtype=float)
    if np.isnan(points).any():
        raise ValueError("x must be a number, not NaN")
    return points


def _plain(values: Any) -> Any:
    return float(values) if np.ndim(values) == 0 else values
