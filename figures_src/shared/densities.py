"""Tracing and drawing a Beta density, however narrow it is or steep at an end."""

import numpy as np
from matplotlib.axes import Axes

from coursestats import Beta
from coursestats.intervals import Floats
from figures_src.style import colour, line


def outline(beta: Beta, points: int = 161) -> tuple[Floats, Floats]:
    """Give points on the density: close together at its peak, and further apart in its tails."""
    x = [np.array([0.0, 1.0]), beta.mean + 1.5 * beta.sd * np.sinh(np.linspace(-2.3, 2.3, points))]
    for end, shape in enumerate((beta.a, beta.b)):
        if shape < 2:
            x.append(abs(end - np.geomspace(beta.sd / points**2, 0.1, points // 4)))
    grid = np.unique(np.concatenate(x).clip(0, 1))
    return grid, np.asarray(beta.pdf(grid))


def between(beta: Beta, lower: float, upper: float) -> tuple[Floats, Floats]:
    """Give the part of the outline over an interval, for shading."""
    x = np.unique(outline(beta)[0].clip(max(lower, 0), min(upper, 1)))
    return x, np.minimum(beta.pdf(x), 100 * peak(beta))


def peak(*betas: Beta) -> float:
    """Give the height that a plot of these densities must show.

    A shape below 1 makes a density infinite at an end, so that one runs off the top.
    """
    heights = [
        beta.pdf(beta.mode or 0.0) if min(beta.a, beta.b) >= 1 else max(3, 1 / beta.sd)
        for beta in betas
    ]
    return float(max(heights))


def draw_density(axes: Axes, beta: Beta, role: str, label: str, *, fill: bool = False) -> None:
    axes.plot(*outline(beta), label=label, **line(role))
    if fill:
        axes.fill_between(*between(beta, 0, 1), color=colour(role), alpha=0.1, lw=0)


def frame_densities(axes: Axes, quantity: str, *betas: Beta, zoom: bool = False) -> None:
    """Label the axes, and fit them to these densities."""
    lower = min(beta.mean - 4.2 * beta.sd for beta in betas) if zoom else 0
    upper = max(beta.mean + 4.2 * beta.sd for beta in betas) if zoom else 1
    axes.set(xlim=(max(lower, 0), min(upper, 1)), ylim=(0, 1.06 * peak(*betas)))
    axes.set(xlabel=quantity, ylabel="Density")
    axes.locator_params(nbins=5)
