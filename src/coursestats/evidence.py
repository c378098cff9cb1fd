"""What a Binomial likelihood supports: an interval of rates, or one hypothesis over another."""

import math
import sys

import numpy as np
from scipy import optimize, special

from . import checks
from .beta import Beta
from .counts import Counts
from .intervals import Interval, normal_multiplier


def likelihood_interval(k: int, n: int, level: float) -> Interval:
    """The rates whose log-likelihood is within z²/2 of its maximum: the χ²(1) cut-off.

    It starts at 0 when k = 0, and ends at 1 when k = n. Its coverage is only about `level`.

    >>> [round(end, 3) for end in likelihood_interval(38, 100, 0.95)]
    [0.289, 0.477]
    """
    counts = Counts(k, checks.count("n", n, least=1))
    drop = normal_multiplier(level) ** 2 / 2
    # On the log-odds scale the upper end mirrors the failures' lower end, and neither loses digits.
    lower = _lowest_log_odds(counts.k, counts.failures, drop)
    upper = -_lowest_log_odds(counts.failures, counts.k, drop)
    return Interval(float(special.expit(lower)), float(special.expit(upper)))


def log_bayes_factor(k: int, n: int, null_rate: float, prior: Beta) -> float:
    """The natural log of p(k | H1) / p(k | H0). Above 0, the data favour H1.

    H0 says that the rate is `null_rate`, and H1 that it follows `prior`. The log is returned
    because a few thousand trials can take the factor itself beyond the range of a float.

    >>> round(math.exp(log_bayes_factor(38, 100, 0.3, Beta(3, 7))), 2)
    1.05
    """
    rate = checks.proportion("null_rate", null_rate)
    # Bayes' rule at this rate, rearranged: p(k) / p(k | rate) = p(rate) / p(rate | k).
    return float(prior.logpdf(rate) - prior.update(k, n).logpdf(rate))


def prior_conflicts(k: int, n: int, prior: Beta) -> bool:
    """Whether `k` successes in `n` trials contradict the prior.

    They do if the count is in the outer 2.5% of those that the prior predicts, and a flat prior
    makes it over twice as probable. The second condition spares a prior that rules out nothing.

    >>> prior_conflicts(38, 100, Beta(3, 7)), prior_conflicts(90, 100, Beta(3, 7))
    (False, True)
    """
    counts = Counts(k, n)
    chances = prior.predictive(counts.n).pmf(np.arange(counts.n + 1))
    tail = min(chances[: counts.k + 1].sum(), chances[counts.k :].sum())
    return bool(tail < 0.025 and 2 * chances[counts.k] < 1 / (counts.n + 1))


def _lowest_log_odds(successes: int, failures: int, drop: float) -> float:
    """The log-odds, below the estimate, at which the log-likelihood has fallen by `drop`."""
    n = successes + failures
    if successes == 0:
        return -math.inf
    if failures == 0:
        return -math.log(math.expm1(drop / n))

    def log_likelihood(log_odds: float) -> float:
        return float(special.log_expit([log_odds, -log_odds]) @ [successes, failures])

    best, floor = math.log(successes / failures), math.log(sys.float_info.min)
    cut_off = log_likelihood(best) - drop
    return float(optimize.brentq(lambda x: log_likelihood(x) - cut_off, floor, best, xtol=1e-14))
