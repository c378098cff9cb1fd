"""Drawing at the edges of what the Beta allows, and the text by which baselines pin a figure."""

import numpy as np
import pytest
from matplotlib.figure import Figure

from coursestats import Beta
from driftguard.figure_text import figure_bundle
from figures_src import bayes

pytestmark = pytest.mark.filterwarnings("error")
EDGES = {
    "no successes": (Beta(1, 1), 0, 20),
    "no failures": (Beta(0.5, 0.5), 20, 20),
    "no data": (Beta(0.5, 0.5), 0, 0),
    "a billion trials": (Beta(3, 7), 380_000_000, 10**9),
}


@pytest.mark.parametrize(("prior", "k", "n"), EDGES.values(), ids=EDGES)
def test_plots_show_the_posterior_at_the_edges(prior, k, n):
    posterior = prior.update(k, n)
    for figure in (
        bayes.plot_mechanism(prior, k, n, "π"),
        bayes.plot_update(prior, posterior),
        bayes.plot_interval(posterior, posterior.normal_interval(0.95), "π"),
        bayes.plot_exact_and_normal(posterior, 0.95, "π"),
    ):
        axes = figure.axes[0]
        x, y = [line for line in axes.lines if line.get_linestyle() == "-"][-1].get_data()
        drawn = np.isfinite(y)
        # An infinite end hides a sliver of the area, too thin to see.
        assert np.trapezoid(y[drawn], x[drawn]) == pytest.approx(1, abs=0.04)
        assert axes.get_xlim()[0] < (prior.a + k) / (prior.size + n) < axes.get_xlim()[1]
        assert posterior.pdf(posterior.mean) < axes.get_ylim()[1] < np.inf
        assert "<svg" in figure._repr_svg_()[0]


def pin(noise=0.0, bump=0.0, rule=0.3, labels=("old", "new"), bar=2.0, dot=1.0, note="peak"):
    figure = Figure()
    axes = figure.subplots()
    x = np.linspace(0, 1, 201)
    rising = x**2 * (1 + noise * np.cos(1000 * x))
    rising[100] += bump
    axes.plot(x, rising, x, 1 - x)
    axes.axvline(rule)
    axes.bar([0, 1, 2], [1, bar, 3])
    axes.scatter([0, 1, 2], [0, dot, 2])
    axes.text(0.5, 0.5, note)
    axes.legend(labels)
    return figure_bundle(figure)[0]["text/plain"]


@pytest.mark.parametrize(
    "change",
    [
        {"bump": 0.01},
        {"rule": 0.31},
        {"labels": ("new", "old")},
        {"bar": 2.1},
        {"dot": 1.1},
        {"note": "top"},
    ],
    ids=str,
)
def test_a_visible_change_changes_the_pin(change):
    assert pin(**change) != pin()


def test_another_processors_last_digits_do_not():
    assert pin(noise=1e-13) == pin()
