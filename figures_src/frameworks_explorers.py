"""An explorer for the intervals that the frameworks give for one proportion."""

import math
from collections.abc import Callable, Mapping
from functools import cache

from bookwidgets import Explorer, Points, Scene, Segments, Slider, explore
from coursestats import Beta, Interval
from driftguard import num, pct, text
from figures_src.frameworks import METHOD_ROLES
from figures_src.style import COLOURS

FiveIntervals = Callable[[int, int, Beta], Mapping[str, Interval]]


def interval_explorer(five: FiveIntervals, k: int, n: int, prior: Beta) -> Explorer:
    """Move the data and the prior's strength. ``five`` is the page's own function."""
    remembered = cache(five)

    def compare(trials: int, share: float, strength: float) -> Scene:
        successes = math.floor(share * trials + 0.5)
        belief = Beta.from_mean(prior.mean, strength)
        intervals = remembered(successes, trials, belief)
        marks: list[Segments | Points] = []
        for row, (name, (lower, upper)) in enumerate(intervals.items()):
            shade = COLOURS[METHOD_ROLES[name]]
            marks.append(Segments([lower], [-row], [upper], [-row], name, colour=shade))
            marks.append(Points([lower, upper], [-row, -row], colour=shade))
        # Wald's interval can leave the range of a proportion.
        wald = intervals["Wald"]
        beyond = max(0.15, 0.05 - wald.lower, wald.upper - 0.95)
        return Scene(
            marks,
            readout={
                "Data": f"{text(successes)} of {text(trials)}",
                **{name: num(interval, 3) for name, interval in intervals.items()},
            },
            xlabel="Proportion π",
            xlim=(-beyond, 1 + beyond),
            ylim=(0.4 - len(intervals), 0.6),
            alt="One bar for each method, in the legend's order. The readout gives their ends.",
        )

    return explore(
        compare,
        title="When the five intervals agree",
        trials=Slider("Sample size, n", [10, 20, 100, 1000], start=n),
        share=Slider("Observed share", [0, 0.1, 0.4, 0.9], start=k / n, format=pct),
        strength=Slider("Prior strength, a + b", [2, 10, 100], start=prior.size),
    )
