"""An explorer for the sampling distribution of a mean, against the sample size."""

import numpy as np
from scipy import stats

from bookwidgets import Area, Curve, Explorer, Scene, Slider, explore
from coursestats.intervals import Floats
from driftguard import pct, sig
from figures_src.style import look


def mean_explorer(mean: float, sigma: float, n: int) -> Explorer:
    """Move the sample size, and the SD of a Gamma population of visits with this mean."""

    def sampling(size: int, sd: float) -> Scene:
        spread = sd / np.sqrt(size)
        bell = mean + spread * np.linspace(-4, 4, 41)
        # The mean of independent Gamma draws is Gamma too.
        above = stats.gamma.sf(mean + 2 * spread, (mean / spread) ** 2, scale=spread**2 / mean)
        return Scene(
            [
                Area(*_outline(mean, spread), "Sample mean", **look("estimate")),
                Curve(*_outline(mean, sd), "One visit", **look("data")),
                Curve(bell, stats.norm.pdf(bell, mean, spread), "Normal", **look("contrast")),
            ],
            readout={
                "SD of the sample mean": sig(spread, 3),
                "Chance that Z exceeds two": pct(above, 1),
                "The same, by the normal curve": pct(stats.norm.sf(2), 1),
            },
            xlabel="Minutes",
            ylabel="Density",
            xlim=(0, 3 * mean),
        )

    spreads = [mean * share for share in (1 / 8, 1 / 4, 1 / 2, 3 / 4, 1)]
    if sigma > 0.95 * mean:  # the page asks the reader to raise it
        spreads.append(1.5 * sigma)
    return explore(
        sampling,
        title="The sampling distribution of the mean, as n grows",
        size=Slider("Sample size, n", [1, 2, 4, 9, 16, 25, 64, 100, 400], start=n),
        sd=Slider("Population SD, σ", spreads, start=sigma),
    )


def _outline(mean: float, sd: float) -> tuple[Floats, Floats]:
    """The Gamma density with this mean and SD."""
    x = np.linspace(max(mean - 4 * sd, 0), min(mean + 5 * sd, 3 * mean), 55)
    return x, stats.gamma.pdf(x, (mean / sd) ** 2, scale=sd**2 / mean)
