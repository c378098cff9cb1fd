"""Figures for the Beta distribution: its shapes, and what can be read from it."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter, ScalarFormatter
from scipy import stats

from coursestats import Beta, PosteriorSummary
from driftguard import compare, pct, text
from figures_src.shared.densities import draw_density, frame_densities
from figures_src.shared.rows import draw_rows
from figures_src.style import canvas, colour, drawing, key, line


def _shape(beta: Beta) -> str:
    if beta.mode is None:
        return "is flat" if beta.a == 1 else "is U-shaped"
    return {0: "falls throughout", 1: "rises throughout"}.get(
        int(beta.mode) if beta.mode in (0, 1) else -1, f"peaks at {text(beta.mode)}"
    )


@drawing
def plot_gallery(betas: Sequence[Beta]) -> Figure:
    """One panel for each distribution, two to a row."""
    rows = (len(betas) + 1) // 2
    alt = "; ".join(f"{beta} {_shape(beta)}" for beta in betas) + "."
    figure, panels = canvas(alt, rows, 2, height=1.3 * rows + 0.4, sharex=True, sharey=True)
    for axes, beta in zip(panels.flat, betas, strict=False):
        draw_density(axes, beta, "posterior", "", fill=True)
        frame_densities(axes, "π", *betas)
        axes.set(title=str(beta), xticks=[0, 0.5, 1])
        axes.locator_params("y", nbins=3)
        axes.label_outer()
    return figure


@drawing
def plot_summaries(*summaries: PosteriorSummary) -> Figure:
    """Prior and posterior for each result of ``binobp``, side by side."""
    alt = " ".join(
        f"Under the prior {each.prior}, the posterior has mean {text(each.mean)}."
        for each in summaries
    )
    figure, panels = canvas(alt, 1, len(summaries), sharey=True, squeeze=False)
    betas = [beta for each in summaries for beta in (each.prior, each.posterior)]
    for index, (axes, each) in enumerate(zip(panels.flat, summaries, strict=True)):
        draw_density(axes, each.prior, "prior", "" if index else "Prior")
        draw_density(axes, each.posterior, "posterior", "" if index else "Posterior", fill=True)
        frame_densities(axes, "π", *betas)
        axes.set(title=f"Prior {each.prior}", xticks=[0, 0.5, 1])
        axes.label_outer()
    key(panels.flat[0], columns=2)
    return figure


@drawing
def plot_normal_error(sizes: Sequence[float], errors: Mapping[float, Sequence[float]]) -> Figure:
    """The normal approximation's worst error against a + b, for up to three means."""
    found = [
        f"At mean {text(mean)}, the error goes from {pct(gaps[0], 1)} to {pct(gaps[-1], 1)}."
        for mean, gaps in errors.items()
    ]
    span = f"As a + b goes from {text(sizes[0])} to {text(sizes[-1])}:"
    figure, axes = canvas(" ".join([span, *found]))
    for (mean, gaps), role in zip(errors.items(), ("posterior", "contrast", "truth"), strict=False):
        axes.plot(sizes, gaps, marker="o", markersize=4, label=f"Mean {text(mean)}", **line(role))
    axes.set(xscale="log", xlabel="a + b", ylabel="Largest error in a tail", ylim=0)
    axes.xaxis.set_major_formatter(ScalarFormatter())
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.locator_params("y", steps=[1, 2, 5, 10], nbins=5)
    key(axes, columns=3)
    return figure


@drawing
def plot_two_intervals(posterior: Beta, level: float) -> Figure:
    """The highest-density interval beside the equal-tailed one."""
    shortest, equal = posterior.hdi(level), posterior.interval(level)
    length = compare(shortest.width, equal.width, "longer than", "shorter than", "as long as")
    figure, (axes, bars) = canvas(
        f"For {posterior}, the highest-density interval, {text(shortest)}, is {length} the "
        f"equal-tailed one, {text(equal)}.",
        rows=2,
        height=3.5,
        sharex=True,
        height_ratios=[3, 1.3],
    )
    draw_density(axes, posterior, "posterior", "", fill=True)
    frame_densities(axes, "", posterior, zoom=True)
    axes.plot(shortest, posterior.pdf(shortest), marker="o", markersize=4, **line("estimate"))
    draw_rows(
        bars, {"Highest-density": (shortest, "estimate"), "Equal-tailed": (equal, "contrast")}
    )
    bars.set_ylabel(f"{pct(level)}\nintervals")
    bars.set_xlabel("Proportion π")
    return figure


@drawing
def plot_predictive(posterior: Beta, trials: int, quantity: str) -> Figure:
    """The predictive distribution of a count, beside the Binomial at the posterior mean."""
    predictive, plug_in = posterior.predictive(trials), stats.binom(trials, posterior.mean)
    figure, axes = canvas(
        f"Both distributions have mean {text(predictive.mean())}. The predictive one has SD "
        f"{text(predictive.std())}, and the Binomial has SD {text(plug_in.std())}."
    )
    least, most = predictive.ppf([0.0005, 0.9995])
    # A forecast that is all but certain still needs neighbours, or there is no curve to draw.
    counts = np.arange(max(min(least, most - 3), 0), min(max(most, least + 3), trials) + 1)
    axes.bar(
        counts, predictive.pmf(counts), color=colour("posterior"), alpha=0.5, label="Predictive"
    )
    axes.plot(counts, plug_in.pmf(counts), label="Binomial at the mean", **line("contrast"))
    axes.set(xlabel=quantity, ylabel="Probability")
    axes.locator_params("x", integer=True)
    key(axes, columns=2)
    return figure
