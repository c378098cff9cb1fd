"""The value of a moment or a probability, found by listing every joint outcome."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import numpy as np
from scipy import special

from driftguard.steps import distributions, sampling
from driftguard.steps.arithmetic import Bindings, Value, apply, narrow, rank_of
from driftguard.steps.searches import crossings
from driftguard.steps.tokens import Unreadable
from driftguard.steps.tree import BINDERS, COMPARISONS, RANDOM, Node

if TYPE_CHECKING:
    from driftguard.steps.evaluate import Point

_SCORES = np.linspace(-36, 36, 721)
_ONE_CONTINUOUS = "a probability can hold one continuous variable, alone and outside any integral"


class Unlisted(Exception):
    """An expectation has met a random variable whose outcomes it has yet to list."""

    def __init__(self, variable: Node, label: str, indices: Bindings) -> None:
        self.variable, self.label, self.indices = variable, label, indices


def average(point: "Point", node: Node, outer: Bindings) -> Value:
    """The value of a P, E, Var, SD or Cov. Its `data` names the variables that are given."""
    fixed = {name: value for name, value in outer.items() if not name.startswith(RANDOM)}
    bindings = {**fixed, RANDOM: True} | {name: outer[name] for name in node.data}
    rank, weights = rank_of(bindings), np.float64(1)
    coarse = None  # the weights with every other outcome of each continuous variable left out
    while True:
        try:
            values = point.floats(node.args, bindings)
            break
        except Unlisted as error:
            unlisted = error
        (key, kind), label = unlisted.variable.data, unlisted.label
        if any(RANDOM in arg.free for arg in unlisted.variable.args):
            raise Unreadable(f"the parameters of {label} are themselves random")
        given = point.floats(unlisted.variable.args[1:], {**fixed, **unlisted.indices})
        if node.op == "P" and kind in distributions.KNOWN_BY_MOMENTS:
            raise Unreadable(
                f"a probability needs the distribution of {label}, not just its moments"
            )
        if node.op == "P" and kind in distributions.CONTINUOUS:
            return _probability(point, node, bindings, label, distributions.at_score(kind, given))
        skew = sampling.position(key, point.index)
        listed, chances = distributions.outcomes(
            kind, given, skew, rank_of(bindings), far_tail=node.op == "P"
        )
        point.budget.spend(np.broadcast(weights, chances).size // 20)
        if kind in distributions.CONTINUOUS:
            halved = 2 * chances
            halved[1::2] = 0
            coarse = (weights if coarse is None else coarse) * halved
        elif coarse is not None:
            coarse = coarse * chances
        bindings[RANDOM + label], weights = listed, weights * chances
    axes = rank_of(bindings) - rank

    def mean(value: Value) -> Value:
        terms = apply("*", weights, value)
        if coarse is not None:
            terms = _settled(terms, coarse * value, weights, axes)
        return point.total(terms, axes)

    if node.op in ("E", "P"):
        return mean(values[0])
    covariance = mean((values[0] - mean(values[0])) * (values[-1] - mean(values[-1])))
    return np.sqrt(covariance) if node.op == "SD" else covariance


def _settled(terms: Value, coarse: Value, weights: Value, axes: int) -> Value:
    """The terms of an average over continuous variables, if half as many give the same total."""
    lost = ~np.isfinite(terms) & (weights < 1e-14)  # far out, a quantile rounds to its bound
    terms, coarse, leading = np.where(lost, 0, terms), np.where(lost, 0, coarse), tuple(range(axes))
    size = np.sum(abs(terms), axis=leading)
    agree = abs(np.sum(terms - coarse, axis=leading)) <= 1e-7 * size
    ends_vanish = np.sum(abs(terms) * (weights < 1e-13), axis=leading) <= 1e-2 * size
    if not np.all(agree & ends_vanish):
        raise Unreadable("an expectation diverges, or has a kink; write it as an integral")
    return terms


def _probability(
    point: "Point", node: Node, bindings: Bindings, label: str, quantile: Callable[[Value], Value]
) -> Value:
    """Cut the line wherever the event may start or stop, and add up the pieces where it holds."""
    if rank_of(bindings):
        raise Unreadable(_ONE_CONTINUOUS)

    def along(part: Node) -> Callable[[Value], Value]:
        def value(scores: Value) -> Value:
            try:
                found = point.value(part, {**bindings, RANDOM + label: quantile(scores)})
            except Unlisted:
                raise Unreadable(_ONE_CONTINUOUS) from None
            return np.broadcast_to(narrow(found), scores.shape)

        return value

    grid, cuts = _SCORES, np.array([-np.inf, np.inf])
    parts = list(_outside_binders(node.args[0]))
    for part in parts:
        if part.op in ("abs", "^"):  # |X - 1| < 0.01 holds only in a sliver about a turn
            grid = np.union1d(grid, crossings(along(part.args[0]), _SCORES))
    for part in parts:
        if part.op in COMPARISONS:
            cuts = np.union1d(cuts, crossings(along(part.args[0] - part.args[1]), grid))
        elif part.op in ("floor", "ceil") and RANDOM in part.free:
            raise Unreadable(f"{label} is continuous, and cannot be tested for whole numbers")
    low, high = cuts[:-1], cuts[1:]
    start, end = np.clip(low, -37, 37), np.clip(high, -37, 37)
    margin = np.minimum(end - start, 1) / 3
    # A score in each piece: near the centre, where quantiles keep their digits, but not on it.
    inside = np.clip(0.123, start + margin, end - margin)
    ndtr = special.ndtr
    chances = np.where(low > 0, ndtr(-low) - ndtr(-high), ndtr(high) - ndtr(low))
    return point.total(chances * along(node.args[0])(inside), 1)


def _outside_binders(node: Node) -> Iterator[Node]:
    yield node
    if RANDOM in node.free and node.op not in BINDERS:
        for arg in node.args:
            yield from _outside_binders(arg)
