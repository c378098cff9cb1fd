"""An explorer of the Binomial likelihood as the data grow."""

import math

import numpy as np
from scipy import stats

from bookwidgets import Curve, Explorer, Points, Scene, Slider, explore
from coursestats import Counts
from driftguard import pct, text
from figures_src.likelihood import RATE, from_log
from figures_src.shared.likelihoods import log_relative, trace
from figures_src.style import look


def growth_explorer(start: Counts, rivals: tuple[float, float]) -> Explorer:
    """Move the sample size and the observed share, and watch two rival rates."""
    first, second = map(text, rivals)

    def likelihood(n: int, share: float) -> Scene:
        data = Counts(math.floor(share * n + 0.5), n)
        logs = log_relative(data, np.array(rivals))
        return Scene(
            [
                Curve(*trace(data, points=51), "Relative likelihood", **look("likelihood")),
                Points(rivals, np.exp(logs), f"π = {first} and {second}", **look("contrast")),
            ],
            readout={
                "Data": f"{text(data.k)} of {text(n)}",
                "L at the peak": stats.binom.pmf(data.k, n, data.share),
                f"R({first})": from_log(logs[0]),
                f"R({second})": from_log(logs[1]),
                f"L({first}) / L({second})": from_log(logs[0] - logs[1]),
            },
            xlabel=RATE,
            ylabel="Relative likelihood",
            xlim=(0, 1),
            ylim=(0, 1.05),
        )

    return explore(
        likelihood,
        title="The likelihood as the data grow",
        n=Slider("Sample size, n", [10, 20, 50, 100, 200, 500, 1000], start=start.n),
        share=Slider("Observed share", np.arange(11) / 10, start=start.share, format=pct),
    )
