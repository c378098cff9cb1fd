"""Intervals, one above another."""

from collections.abc import Mapping

from matplotlib.axes import Axes

from coursestats import Interval
from driftguard import num
from figures_src.shared.places import apart
from figures_src.style import colour


def draw_rows(axes: Axes, rows: Mapping[str, tuple[Interval, str]], places: int = 3) -> None:
    """Draw a bar for each name's interval, in its role's colour, under its name and its ends."""
    left = min(ends[0] for ends, _ in rows.values())
    third = (max(ends[1] for ends, _ in rows.values()) - left) / 3
    backing = {"color": colour("paper"), "pad": 0}  # or a reference line would strike the words out
    for row, (name, (ends, role)) in enumerate(rows.items()):
        axes.plot(ends, [-row, -row], marker="|", markersize=9, mew=2, color=colour(role))
        x, side = sum(ends) / 2, "center"
        if x < left + third:
            x, side = ends[0], "left"
        elif x > left + 2 * third:
            x, side = ends[1], "right"
        words = f"{name}: {apart(ends, places)}"
        axes.text(x, 0.3 - row, words, size=10, ha=side, color=colour(role), bbox=backing)
    axes.set(ylim=(0.6 - len(rows), 0.75), yticks=[])
    axes.locator_params(axis="x", nbins=6)
    axes.spines["left"].set_visible(False)


def describe(intervals: Mapping[str, Interval]) -> str:
    listed = "; ".join(f"{name} {num(ends, 3)}" for name, ends in intervals.items())
    return f"The intervals are: {listed}."
