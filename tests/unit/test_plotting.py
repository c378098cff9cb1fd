"""A figure is the same file with or without the shortcuts that a build gives Matplotlib."""

import io
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib import textpath
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, ScalarFormatter
from matplotlib.transforms import BboxBase

from driftguard.run import plotting

X = np.linspace(1, 9, 30)


def labelled(figure):
    axes = figure.subplots()
    axes.plot(X, 1e7 * X**2, label=r"$\sqrt{x_i}$")
    axes.set(title="Two\nlines", xlabel="Flour", ylabel="Loaves")
    axes.annotate("Here", (3, 1e8), (5, 6e8), arrowprops={}, bbox={"boxstyle": "round"})
    axes.text(2, 2e8, "a sentence that is long enough to be wrapped " * 3, wrap=True)
    axes.text(4, 4e8, "Slope", rotation=45, transform_rotates_text=True, weight="bold")
    figure.legend(loc="outside upper left")


def shared(figure):
    grid = figure.subplots(2, 2, sharex=True, sharey="row", width_ratios=[1, 4])
    for power, axes in enumerate(grid.flat):
        axes.plot(X + 1e6, X**power)
        axes.set_ylabel("Height")
    figure.align_labels()


def twinned(figure):
    axes = figure.subplots()
    axes.loglog(X, np.exp(X))
    axes.twinx().plot(X, -X)
    axes.secondary_xaxis("top", functions=(np.sqrt, np.square)).set_xlabel("Root")
    axes.inset_axes([0.1, 0.6, 0.3, 0.3]).plot(X)


def borrowed(figure):
    formatter, locator = ScalarFormatter(), MaxNLocator("auto")
    for scale, axes in zip((1e9, 3e9, 1e12), figure.subplots(3), strict=True):
        axes.plot(X * scale, X * scale)
        axes.yaxis.set_major_formatter(formatter)
        axes.xaxis.set_major_locator(locator)
    figure.align_ylabels()


def pictured(figure):
    left, right = figure.subplots(1, 2)
    figure.colorbar(left.imshow(np.outer(X, X)), extend="both", label="Heat")
    right.scatter(X, X**2, rasterized=True)
    right.set_aspect(0.1, adjustable="datalim")
    right.spines["left"].set_position(("data", 4))


def named(figure):
    top, bottom = (part.subplots() for part in figure.subfigures(2))
    top.bar(["rye", "wholemeal", "oats"], [3, 1, 2])
    top.tick_params(axis="x", rotation=40)
    top.table([["a long entry that makes the font shrink", "b"] * 2], loc="top")
    bottom.plot(np.datetime64("2024-01-01") + np.arange(30), X)
    bottom.minorticks_on()


def restyled(figure):
    axes = figure.subplots()
    axes.plot(X, -X)
    axes.grid(linestyle="dotted")
    axes.invert_yaxis()
    ticks = axes.xaxis.get_major_ticks()
    ticks[1].label1.set(weight="bold", size=20, color="red", bbox={})
    ticks[2].tick1line.set(marker="o", fillstyle="left")
    ticks[3].gridline.set(linestyle="dashed", linewidth=3)
    ticks[3].label2.set_visible(True)
    ticks[4].set_visible(False)


def curved(figure):
    figure.add_subplot(121, projection="polar").plot(X, X)
    figure.add_subplot(122, projection="3d").plot(X, X, X)


def lettered(figure):
    axes = figure.subplots()
    axes.set_title("AVAST, fine coffee: χ² ≤ μ", style="italic", weight="bold")
    axes.set_xlabel("Only the second font has ⊗ and Ж", family=["cmr10", "DejaVu Serif"])
    axes.set_ylabel("By its file", font=Path(mpl.get_data_path(), "fonts/ttf/STIXGeneral.ttf"))


@pytest.fixture
def restored(monkeypatch):
    others = [(Figure, "draw"), (Axis, "get_major_ticks"), (BboxBase, "union")]
    others.append((textpath, "get_font"))
    for owner, name, *_ in [*plotting.REMEMBERED, *others]:
        monkeypatch.setattr(owner, name, vars(owner)[name])


def files(draw, layout):
    """Save a figure, change it, and save it again."""
    figure, saved = Figure(figsize=(5, 4), layout=layout), io.StringIO()
    with mpl.rc_context({"svg.hashsalt": "test"}):
        draw(figure)
        figure.savefig(saved, format="svg", metadata={"Date": None})
        figure.axes[0].tick_params(pad=12)
        figure.savefig(saved, format="svg", metadata={"Date": None}, bbox_inches="tight")
    return saved.getvalue()


@pytest.mark.parametrize("layout", ["constrained", None])
@pytest.mark.parametrize(
    "draw", [labelled, shared, twinned, borrowed, pictured, named, restyled, curved, lettered]
)
def test_a_figure_is_the_same_to_the_byte(restored, draw, layout):
    stock = files(draw, layout)
    plotting.take_shortcuts()
    assert files(draw, layout).splitlines() == stock.splitlines()


def test_a_letter_that_no_font_has_is_still_reported(restored):
    plotting.take_shortcuts()
    with pytest.warns(UserWarning, match="missing from font"):
        files(lambda figure: figure.subplots().set_title("統計"), None)


def test_a_pdf_still_finds_the_font_that_it_embeds(restored):
    plotting.take_shortcuts()
    figure, saved = Figure(), io.BytesIO()
    lettered(figure)
    figure.savefig(io.StringIO(), format="svg")
    figure.savefig(saved, format="pdf")
    assert b"+STIXGeneral" in saved.getvalue()


@pytest.mark.parametrize(("is_known", "least", "most"), [(True, 0.1, 0.5), (False, 1, 1)])
def test_ticks_are_found_less_often_only_on_the_known_release(
    restored, monkeypatch, is_known, least, most
):
    calls, find = [], Axis.get_majorticklocs
    monkeypatch.setattr(Axis, "get_majorticklocs", lambda axis: calls.append(axis) or find(axis))
    if not is_known:
        monkeypatch.setattr(mpl, "__version_info__", (3, 99, 0))
    files(labelled, "constrained")
    stock = len(calls)
    calls.clear()
    plotting.take_shortcuts()
    files(labelled, "constrained")
    assert least <= len(calls) / stock <= most
