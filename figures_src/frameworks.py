"""Figures that set the frameworks side by side."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, PercentFormatter

from coursestats import Beta, Interval
from coursestats.intervals import Floats
from coursestats.resampling import PermutationResult
from driftguard import compare, num, pct, pval, text
from figures_src.shared.densities import outline, peak
from figures_src.shared.rows import describe, draw_rows
from figures_src.style import canvas, colour, drawing, key, line

METHOD_ROLES = {
    "Wald": "contrast",
    "Wilson": "estimate",
    "Likelihood": "likelihood",
    "Bootstrap": "data",
    "Credible": "posterior",
}
MOST_BARS = 45


@drawing
def plot_cut_off(k: int, n: int, cut_off: float, interval: Interval) -> Figure:
    """The relative likelihood, its normal approximation, and the interval above the cut-off."""
    figure, axes = canvas(
        f"The relative likelihood peaks at {text(k / n)}, and is above the cut-off of "
        f"{text(cut_off)} from {num(interval.lower, 3)} to {num(interval.upper, 3)}."
    )
    scaled = Beta(1, 1).update(k, n)
    left = min(k / n - 4 * scaled.sd, interval.lower - scaled.sd / 2)
    right = max(k / n + 4 * scaled.sd, interval.upper + scaled.sd / 2)
    x = np.linspace(max(left, 0), min(right, 1), 121)
    axes.plot(x, scaled.pdf(x) / peak(scaled), label="Likelihood", **line("likelihood"))
    if 0 < k < n:
        bell = np.exp(-((x - k / n) ** 2) * n**3 / (2 * k * (n - k)))
        axes.plot(x, bell, label="Normal curve", lw=1.2, **line("contrast"))
    axes.axhline(cut_off, color=colour("muted"), lw=1)
    axes.plot(interval, [cut_off] * 2, color=colour("likelihood"), lw=4, solid_capstyle="butt")
    axes.vlines(interval, 0, cut_off, color=colour("likelihood"), lw=1)
    axes.text(x[-1], cut_off + 0.02, "Cut-off", ha="right", color=colour("muted"), size=10)
    axes.set(xlim=(x[0], x[-1]), ylim=(0, 1.05))
    axes.set(xlabel="Weekly usage rate, π", ylabel="Relative likelihood")
    axes.locator_params(nbins=5)
    key(axes, columns=2)
    return figure


@drawing
def plot_answers(intervals: Mapping[str, Interval], gap: PermutationResult) -> Figure:
    """Every interval for the rate, above the permutation test of the gap between two groups."""
    figure, (rates, gaps) = canvas(
        f"{describe(intervals)} Below them, shuffling gives a gap at least as large as "
        f"{text(abs(gap.difference))} with probability {pval(gap.p_value)}.",
        rows=2,
        height=5.4,
        height_ratios=[2.1, 1],
        gridspec_kw={"hspace": 0.08},
    )
    draw_rows(rates, _in_roles(intervals))
    rates.set(title="What is the rate?", xlabel="Weekly usage rate, π")
    _draw_gaps(gaps, gap)
    gaps.set(title="Does it differ by year?", xlabel="First-years less others")
    return figure


@drawing
def plot_intervals(intervals: Mapping[str, Interval], quantity: str) -> Figure:
    figure, axes = canvas(describe(intervals))
    draw_rows(axes, _in_roles(intervals))
    axes.set_xlabel(quantity)
    return figure


@drawing
def plot_lindley(sizes: Floats, factors: Floats, alpha: float) -> Figure:
    """The Bayes factor of a result that is only just significant, as the sample grows."""
    figure, axes = canvas(
        f"For a result just significant at {text(alpha)}, the Bayes factor is {text(factors[0])} "
        f"with {text(sizes[0])} flips and {text(factors[-1])} with {text(sizes[-1])} flips."
    )
    places = np.arange(len(sizes))
    axes.plot(places, factors, marker="o", **line("posterior"))
    for place, factor in zip(places, factors, strict=True):
        axes.annotate(text(factor, 2), (place, factor), (4, 6), textcoords="offset points", size=10)
    axes.axhline(1, lw=1, **line("truth"))
    right, top = places[-1] + 0.7, 1.2 * max(factors.max(), 1.3)
    if factors.max() > 4:  # on a plain scale, all that lies below 1 would be squashed flat
        axes.set(yscale="log", ylim=(factors.min() / 2, 2 * top))
        axes.yaxis.set_major_formatter("{x:g}")
        at, side, gap = -0.2, "left", 0.1
    else:
        axes.set_ylim(0, top)
        at, side, gap = right, "right", 0.02 * top
    axes.text(at, 1 + gap, "↑ favours bias", ha=side, va="bottom", size=10)
    axes.text(at, 1 - gap, "↓ favours fair", ha=side, va="top", size=10)
    axes.set_xticks(places, [f"{size:,}" for size in sizes])
    axes.set(xlim=(-0.3, right), xlabel="Number of flips", ylabel="Bayes factor")
    return figure


@drawing
def plot_coverage_by_prior(
    rates: Floats, credible: Floats, wilson: Floats, prior: Beta, level: float
) -> Figure:
    """Coverage against the true rate, above the prior that explains it."""
    figure, (axes, belief) = canvas(
        f"Across the rates drawn, the credible interval's coverage runs from "
        f"{pct(credible.min(), 0)} to {pct(credible.max(), 0)}, and Wilson's from "
        f"{pct(wilson.min(), 0)} to {pct(wilson.max(), 0)}. The prior's mean is "
        f"{text(prior.mean)}.",
        rows=2,
        height=3.9,
        sharex=True,
        height_ratios=[3.2, 1],
    )
    axes.plot(rates, credible, label="Credible", **line("posterior"))
    axes.plot(rates, wilson, label="Wilson", lw=1, **line("contrast"))
    axes.axhline(level, label=pct(level), lw=1, **line("truth"))
    axes.set(xlim=(0, 1), ylim=(0, 1.03), ylabel="Coverage")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    belief.plot(*outline(prior, points=61), **line("prior"))
    belief.set(ylim=(0, 1.1 * peak(prior)), yticks=[], ylabel="Prior", xlabel="True rate, π")
    key(axes, columns=3)
    return figure


@drawing
def plot_peeking(looks: Floats, stopped: Mapping[str, Floats], alpha: float) -> Figure:
    """The chance that each rule has called a fair coin biased, look by look."""
    ends = "; ".join(
        f"{name}, {pct(chances[-1], 1)}, {compare(chances[-1], alpha)} {pct(alpha)}"
        for name, chances in stopped.items()
    )
    figure, axes = canvas(f"The chance of a false alarm by flip {text(looks[-1])}: {ends}.")
    styles = [line("contrast"), line("posterior"), line("estimate") | {"linestyle": ":", "lw": 3}]
    for (name, chances), style in zip(stopped.items(), styles, strict=True):
        axes.plot(looks, chances, label=name, **style)
    axes.axhline(alpha, label=f"α = {text(alpha)}", lw=1, **line("truth"))
    axes.set(xlim=(0, looks[-1]), ylim=(0, None), xlabel="Flips so far", ylabel="False alarms")
    axes.yaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{100 * share:g}%"))
    axes.locator_params(nbins=5, steps=[1, 2, 5, 10])
    key(axes, columns=2)
    return figure


plot_coverage = plot_coverage_by_prior  # its name in pages of format 1


def _in_roles(intervals: Mapping[str, Interval]) -> dict[str, tuple[Interval, str]]:
    return {name: (ends, METHOD_ROLES[name]) for name, ends in intervals.items()}


def _draw_gaps(axes: Axes, gap: PermutationResult) -> None:
    likely = np.flatnonzero(gap.probabilities > gap.probabilities.max() / 2000)
    # A large survey has more gaps than fit as bars, so draw an evenly spaced choice of them.
    shown = likely[:: 1 + len(likely) // MOST_BARS]
    for chosen, role in ((~gap.extreme[shown], "data"), (gap.extreme[shown], "contrast")):
        x, y = gap.null_differences[shown][chosen], gap.probabilities[shown][chosen]
        axes.vlines(x, 0, y, color=colour(role), lw=min(7, 90 / len(shown)))
    top = gap.probabilities.max()
    axes.vlines(gap.difference, 0, 1.08 * top, color=colour("ink"), lw=1)
    if len(gap.null_differences) == 1:  # Matplotlib would zoom in on rounding error
        axes.set_xlim(-1, 1)
    side = "right" if gap.difference > 0 else "left"
    axes.text(gap.difference, 1.12 * top, "Observed", ha=side, size=10)
    axes.set(ylim=(0, 1.35 * top), yticks=[])
    axes.locator_params(axis="x", nbins=5)
    axes.spines["left"].set_visible(False)
