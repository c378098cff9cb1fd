"""Tracing a Beta density, however narrow it is or steep at an end."""

import numpy as np
from numpy.typing import NDArray

from coursestats import Beta

Floats = NDArray[np.float64]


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
