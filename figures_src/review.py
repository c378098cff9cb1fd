"""Figures for the review: one table read in two directions, and what flawed reports hide."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter

from coursestats import Interval
from coursestats.intervals import Floats
from driftguard import claim, num, pct, text
from figures_src.shared.places import apart
from figures_src.shared.rows import draw_rows
from figures_src.style import canvas, colour, drawing, key, line


@drawing
def plot_two_readings(rates: Floats, chances: Floats, row: int, column: int) -> Figure:
    """The probability of each count at each rate, with one row and one column picked out."""
    figure, axes = canvas(
        f"A table of probabilities. The row for a rate of {text(rates[row])} adds to "
        f"{text(chances[row].sum())}. The column for a mark of {text(column)} adds to "
        f"{text(chances[:, column].sum())}, and is highest at a rate of "
        f"{text(rates[chances[:, column].argmax()])}.",
        height=3.1,
    )
    _draw_table(axes, rates, chances)
    _outline(axes, (0, row), (chances.shape[1], 1), "Sampling distribution", "estimate")
    _outline(axes, (column, 0), (1, len(rates)), "Likelihood", "likelihood")
    key(axes, columns=2)
    return figure


@drawing
def plot_posteriors(rates: Floats, posteriors: Floats, column: int) -> Figure:
    """The probability of each rate after each count, with the observed column picked out."""
    observed = posteriors[:, column]
    figure, axes = canvas(
        f"The table after the prior is brought in. The column for a mark of {text(column)} "
        f"adds to {text(observed.sum())}, and is highest at a rate of "
        f"{text(rates[observed.argmax()])}, where it is {text(observed.max())}.",
        height=3.1,
    )
    _draw_table(axes, rates, posteriors)
    _outline(axes, (column, 0), (1, len(rates)), "Posterior", "posterior")
    key(axes)
    return figure


@drawing
def plot_ranges(ranges: Mapping[str, tuple[Interval, str]], mean: float) -> Figure:
    """Ranges in minutes on one axis. Each name maps to its range and the role that draws it."""
    listed = "; ".join(f"{name}, {apart(ends, 1)}" for name, (ends, _) in ranges.items())
    figure, axes = canvas(f"The ranges, in minutes, are these. {listed}.", height=3.8)
    draw_rows(axes, ranges, places=1)
    rows = -np.arange(len(ranges))
    axes.plot([mean] * len(rows), rows, "o", ms=5, color=colour("ink"), label="Our sample's mean")
    axes.set_xlabel("Minutes")
    key(axes)
    return figure


@drawing
def plot_two_verdicts(groups: Mapping[str, Interval], difference: Interval) -> Figure:
    """The interval for each group's effect, above the interval for the gap between them."""
    bars = {name: (ends, "estimate") for name, ends in groups.items()}
    bars["Difference"] = (difference, "contrast")
    verdicts = "; ".join(
        f"{name}, {num(ends, 1)}, {claim('includes', ends.contains(0), otherwise='excludes')} 0"
        for name, (ends, _) in bars.items()
    )
    figure, axes = canvas(f"The intervals are these. {verdicts}.", height=2.7)
    draw_rows(axes, bars, places=1)
    axes.axvline(0, lw=1, label="Zero", **line("truth"))
    axes.set_xlabel("Gain in marks")
    key(axes)
    return figure


@drawing
def plot_fading_coverage(sizes: Floats, coverage: Floats, level: float) -> Figure:
    """The coverage of a biased poll's interval, as the poll grows."""
    figure, axes = canvas(
        f"Coverage falls from {pct(coverage[0], 0)} with {text(sizes[0])} answers to "
        f"{pct(coverage[-1], 0)} with {text(sizes[-1])}. The promise is {pct(level)} throughout."
    )
    axes.axhline(level, label="Promised", lw=1, **line("truth"))
    axes.plot(sizes, coverage, label="Delivered", **line("estimate"))
    axes.set(xlim=(0, sizes[-1]), ylim=(0, 1.03), xlabel="Number of answers", ylabel="Coverage")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.locator_params(axis="x", nbins=5)
    key(axes, columns=2)
    return figure


def _draw_table(axes: Axes, rates: Floats, entries: Floats) -> None:
    rows, columns = entries.shape
    for (row, column), entry in np.ndenumerate(entries):
        shade = round(0.45 * float(entry), 3)  # pale enough to read the number through
        corner = (column - 0.5, row - 0.5)
        axes.add_patch(Rectangle(corner, 1, 1, color=colour("data"), alpha=shade, lw=0))
        axes.text(column, row, num(entry, 3), ha="center", va="center", size=10)
    axes.set_yticks(range(rows), [text(rate) for rate in rates])
    axes.set_xticks(range(columns))
    axes.set(xlim=(-0.55, columns - 0.45), ylim=(rows - 0.45, -0.55))
    axes.set(xlabel="The data: mark, k", ylabel="The truth: rate, π")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _outline(
    axes: Axes, first: tuple[int, int], size: tuple[int, int], label: str, role: str
) -> None:
    corner = (first[0] - 0.5, first[1] - 0.5)
    axes.add_patch(Rectangle(corner, *size, fill=False, lw=2, label=label, **line(role)))
