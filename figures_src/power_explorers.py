"""An explorer for the power of the one-sided z test."""

from functools import partial

import numpy as np
from scipy import special

from bookwidgets import Area, Curve, Explorer, Rule, Scene, Slider, explore
from coursestats.power import Alternative, z_power
from driftguard import num, text
from figures_src.power import bell, chance
from figures_src.style import look

POINTS = 41  # few, since every state stores its own curves


def true_means(null: float, alternative: float) -> list[float]:
    """The means that the slider offers."""
    means = [null + (alternative - null) * share for share in (0, 0.25, 0.5, 0.75, 1, 1.5, 2)]
    return [mean for mean in means if mean > 0]


def curve_span(null: float, alternative: float, sigma: float, n: int) -> tuple[float, float]:
    """The range that holds every curve, with room for the smallest sample's tails."""
    means, pad = true_means(null, alternative), sigma * np.sqrt(10 / min(n, 10))
    return min(means) - pad, max(means) + pad


def power_explorer(null: float, alternative: float, sigma: float, n: int, alpha: float) -> Explorer:
    """Move the true mean, the sample size and the size, starting from this design."""
    effect = alternative - null
    side = np.sign(effect)
    towards: Alternative = "greater" if effect > 0 else "less"
    means = true_means(null, alternative)
    digits = max(4, 2 + int(np.ceil(np.log10(max(means) / abs(effect)))))  # to tell them apart
    left, right = curve_span(null, alternative, sigma, n)

    def power(mean: float, visits: int, size: float) -> Scene:
        se = sigma / np.sqrt(visits)
        cutoff = null - side * special.ndtri(size) * se
        lower, upper = sorted([cutoff, side * np.inf])
        rejects = z_power(mean - null, sigma, visits, size, alternative=towards)
        return Scene(
            [
                Curve(*bell(null, se, points=POINTS), "Under the null", **look("truth")),
                Curve(*bell(mean, se, points=POINTS), "Under the true mean", **look("contrast")),
                Area(*bell(mean, se, lower, upper, POINTS), "Power", **look("contrast")),
                Rule(x=cutoff, label="Cut-off", **look("estimate")),
            ],
            readout={
                "Standard error": num(se, 2),
                "Effect, in standard errors": num(abs(mean - null) / se, 2),
                "Cut-off": num(cutoff, 2) if cutoff >= 0 else "Below 0, out of reach",
                "Power": chance(rejects).capitalize(),
            },
            xlabel="Sample mean, in minutes",
            xlim=(max(0, left), right),
        )

    return explore(
        power,
        title="What gives a test its power",
        mean=Slider("True mean, μ", means, start=alternative, format=partial(text, digits=digits)),
        visits=Slider("Sample size, n", sorted({10, 20, 50, 2 * n, 4 * n, 8 * n}), start=n),
        size=Slider("Size, α", [0.001, 0.01, 0.05, 0.1, 0.2], start=alpha),
    )
