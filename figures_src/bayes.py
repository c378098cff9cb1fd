"""Figures for Bayesian updating of a proportion."""

import numpy as np
from matplotlib.figure import Figure
from scipy import stats

from coursestats import Beta, Interval
from driftguard import compare, num, pct, text
from figures_src.shared.densities import between, draw_density, frame_densities, peak
from figures_src.shared.rows import draw_rows
from figures_src.style import canvas, colour, drawing, key, line


@drawing
def plot_mechanism(prior: Beta, k: int, n: int, quantity: str) -> Figure:
    """Prior, likelihood and posterior on one axis."""
    posterior = prior.update(k, n)
    likelihood = Beta(1, 1).update(k, n)  # the same curve as the likelihood, with area 1
    peaks = f"peaks at {text(k / n)}" if n else "is flat"
    figure, axes = canvas(
        f"The prior is centred on {text(prior.mean)} and the likelihood {peaks}. The posterior "
        f"is centred on {text(posterior.mean)}, and is "
        f"{compare(posterior.sd, prior.sd, 'wider than', 'narrower than', 'as wide as')} the prior."
    )
    draw_density(axes, prior, "prior", "Prior")
    draw_density(axes, likelihood, "likelihood", "Likelihood (scaled)")
    draw_density(axes, posterior, "posterior", "Posterior", fill=True)
    frame_densities(axes, quantity, prior, likelihood, posterior)
    key(axes, columns=3)
    return figure


@drawing
def plot_update(prior: Beta, posterior: Beta, quantity: str = "Proportion π") -> Figure:
    """Belief before and after the data."""
    figure, axes = canvas(
        f"The prior {prior} has mean {text(prior.mean)} and SD {text(prior.sd)}. The posterior "
        f"{posterior} is {compare(posterior.sd, prior.sd, 'wider', 'narrower', 'as wide')}, "
        f"with mean {text(posterior.mean)} and SD {text(posterior.sd)}."
    )
    draw_density(axes, prior, "prior", f"Prior, {prior}")
    draw_density(axes, posterior, "posterior", f"Posterior, {posterior}", fill=True)
    frame_densities(axes, quantity, prior, posterior)
    key(axes)
    return figure


@drawing
def plot_interval(posterior: Beta, ends: tuple[float, float], quantity: str) -> Figure:
    """The posterior, with its probability over an interval shaded."""
    interval = Interval(*ends)
    mass = posterior.mass(interval)
    figure, axes = canvas(
        f"Of the area under the posterior, {pct(mass, 1)} lies between {text(interval.lower)} and "
        f"{text(interval.upper)}. The tails hold {pct(posterior.cdf(interval.lower), 1)} on the "
        f"left and {pct(posterior.sf(interval.upper), 1)} on the right."
    )
    draw_density(axes, posterior, "posterior", "")
    axes.fill_between(*between(posterior, *interval), color=colour("posterior"), alpha=0.22, lw=0)
    frame_densities(axes, quantity, posterior, zoom=True)
    left, right = axes.get_xlim()
    room = posterior.sd  # for the label of an end that is far out in a tail
    axes.set_xlim(
        max(min(left, interval.lower - room), 0), min(max(right, interval.upper + room), 1)
    )
    middle = float(posterior.ppf(1 / 2))  # the median stays under a lopsided curve
    axes.text(middle, 0.25 * peak(posterior), f"{pct(mass, 1)}\nof the area", ha="center")
    for end, side in zip(interval, ("right", "left"), strict=True):
        if 0 < end < 1:
            height = np.clip(posterior.pdf(end) / peak(posterior), 0.45, 0.9)  # clear of the curve
            foot = (height + 0.02) * peak(posterior)
            axes.vlines(end, 0, height * peak(posterior), color=colour("posterior"), lw=1)
            axes.text(end, foot, num(end), ha=side, color=colour("posterior"))
    return figure


@drawing
def plot_exact_and_normal(posterior: Beta, level: float, quantity: str) -> Figure:
    """The posterior beside its normal approximation, with the interval that each gives."""
    exact, normal = posterior.interval(level), posterior.normal_interval(level)
    shift = compare(sum(normal), sum(exact), "to the right of", "to the left of", "level with")
    figure, (axes, bars) = canvas(
        f"The normal interval, {text(normal)}, sits {shift} the exact one, {text(exact)}.",
        rows=2,
        height=3.6,
        sharex=True,
        height_ratios=[3, 1.2],
    )
    draw_density(axes, posterior, "posterior", f"Exact, {posterior}", fill=True)
    x = posterior.mean + posterior.sd * np.linspace(-5, 5, 161)
    bell = stats.norm.pdf(x, posterior.mean, posterior.sd)
    axes.plot(x, bell, label="Normal", **line("contrast"))
    frame_densities(axes, "", posterior, zoom=True)
    axes.set_xlim(min(axes.get_xlim()[0], normal.lower), max(axes.get_xlim()[1], normal.upper))
    axes.set_ylim(top=max(axes.get_ylim()[1], 1.05 * bell.max()))
    draw_rows(bars, {"Exact": (exact, "posterior"), "Normal": (normal, "contrast")})
    bars.set_ylabel(f"{pct(level)}\nintervals")
    bars.set_xlabel(quantity)
    key(axes, columns=2)
    return figure
