"""The distributions that a random variable can be declared with."""

from collections.abc import Callable

import numpy as np
from scipy import special

from driftguard.steps.arithmetic import Value
from driftguard.steps.tokens import Unreadable

# For each: its parameters, and the other ways to write its name.
FAMILIES = {
    "Bin": ("n,p", "Binomial Binom"),
    "Bernoulli": ("p", "Bern"),
    "Poisson": ("rate", "Pois Poiss"),
    "N": ("mean,variance", r"Normal \mathcal{N} \mathcalN"),
    "Uniform": ("low,high", r"Unif U \mathcal{U} \mathcalU"),
    "Exp": ("rate", "Exponential"),
    "Gamma": ("shape,rate", "Gam"),
    "Beta": ("a,b", "Bet"),
    r"\chi^2": ("df", r"\chi^{2}"),
    "iid": ("mean,sd", ""),
    "any": ("mean,sd", ""),
}
CONTINUOUS = {"N", "Uniform", "Exp", "Gamma", "Beta", r"\chi^2"}
KNOWN_BY_MOMENTS = {"iid", "any"}

# A continuous variable is a smooth function of a normal score, where the trapezoid rule is exact.
_SPACING = 0.25
_SCORES = np.arange(-56, 57) * _SPACING


def outcomes(
    kind: str, parameters: list[Value], where: float, rank: int, *, far_tail: bool = False
) -> tuple[Value, Value]:
    """The values of a random variable and their probabilities, on a new leading axis.

    The `far_tail` of a Poisson is nothing to a moment, but may be the whole of an event.
    """
    shape = (-1, *[1] * rank)
    if kind in CONTINUOUS:
        scores = _SCORES.reshape(shape)
        chances = _SPACING * np.exp(-(scores**2) / 2) / np.sqrt(2 * np.pi)
        return at_score(kind, parameters)(scores), chances
    if kind in KNOWN_BY_MOMENTS:
        # The skewness changes with `where`, so only what follows from the mean and SD holds.
        mean, sd = parameters
        chances = np.array([0.2, 0.45 - 0.3 * where, 0.35 + 0.3 * where])
        spread = np.array([-1.0, 0.3 + 3 * where, 0.0])
        spread -= chances @ spread
        spread /= np.sqrt(chances @ spread**2)
        return mean + sd * spread.reshape(shape), chances.reshape(shape)
    p = parameters[-1]
    n = 1.0 if kind == "Bernoulli" else parameters[0]
    if kind == "Poisson":
        n = np.ceil(np.max(p + 12 * np.sqrt(p) + (150 if far_tail else 25)))
    is_impossible = np.any(p < 0) or (kind != "Poisson" and np.any(p > 1))
    if is_impossible or np.ndim(n) or not 0 <= n <= 1000 or n % 1:
        raise Unreadable(f"the parameters of {kind} are impossible, or give over 1000 outcomes")
    k = np.arange(n + 1).reshape(shape)
    if kind == "Poisson":
        return k, np.exp(special.xlogy(k, p) - p - special.gammaln(k + 1))
    return k, special.binom(n, k) * p**k * (1 - p) ** (n - k)


def one_outcome(kind: str, parameters: list[Value], skew: float, where: float) -> Value:
    """A value that the variable can take, for a formula that holds it outside any expectation."""
    if kind in CONTINUOUS:
        return np.float64(at_score(kind, parameters)(np.float64(5 * where - 2.5)))
    values = outcomes(kind, parameters, skew, 0)[0]
    return values[int(where * 0.999 * len(values))]


def at_score(kind: str, parameters: list[Value]) -> Callable[[Value], Value]:
    """The function from a normal score to the same quantile of a continuous distribution."""
    if kind == "Exp":
        kind, parameters = "Gamma", [1.0, *parameters]
    elif kind == r"\chi^2":
        kind, parameters = "Gamma", [parameters[0] / 2, 0.5]
    a, b = parameters
    if not np.all({"N": b > 0, "Uniform": a < b}.get(kind, (a > 0) & (b > 0))):
        raise Unreadable("the parameters of a distribution are impossible")

    def quantile(score: Value) -> Value:
        if kind == "N":
            return a + np.sqrt(b) * score
        if kind == "Uniform":
            return a + (b - a) * special.ndtr(score)
        tail = special.ndtr(-abs(score))  # each tail from its own end, to keep its digits
        if kind == "Gamma":
            return (
                np.where(score < 0, special.gammaincinv(a, tail), special.gammainccinv(a, tail)) / b
            )
        return np.where(score < 0, special.betaincinv(a, b, tail), special.betainccinv(a, b, tail))

    return quantile
