"""Tracing the relative likelihood of a proportion."""

import numpy as np
from matplotlib.axes import Axes
from scipy import special

from coursestats import Beta, Counts
from coursestats.intervals import Floats
from figures_src.shared.densities import outline


def frame_likelihood(axes: Axes, quantity: str, window: tuple[float, float]) -> None:
    axes.set(xlim=window, ylim=(0, 1.05), xlabel=quantity, ylabel="Relative likelihood")


def log_relative(data: Counts, rate: float | Floats) -> Floats:
    """Give the log-likelihood less its greatest value."""

    def log_kernel(x: float | Floats) -> Floats:
        return np.asarray(special.xlogy(data.k, x) + special.xlog1py(data.failures, -x))

    return log_kernel(rate) - log_kernel(data.share)


def trace(data: Counts, points: int = 121) -> tuple[Floats, Floats]:
    """Give points on the relative likelihood, however narrow it is."""
    x = outline(Beta(1, 1).update(data.k, data.n), points)[0]  # a curve of the same shape
    return x, np.exp(log_relative(data, x))
