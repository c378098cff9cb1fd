"""What Weeks 10, 11 and 14 must get right on any study."""

from copy import deepcopy
from fractions import Fraction
from itertools import combinations
from shutil import copytree
from types import SimpleNamespace

import hypothesis
import numpy as np
import pytest
from any_study import on_any_study, run_page
from books import ROOT
from scipy import stats

from benchmarks import studies
from figures_src.project import bin_counts, slot_edges
from figures_src.shared.places import full_pct, places_apart, rough_ends

BOOTSTRAP, PERMUTATION, PROJECT = "10-bootstrap", "11-permutation-tests", "14-project-workshop"


def listed_p_value(first, second, effect):
    values = [Fraction(str(value)) - effect for value in first]
    values += [Fraction(str(value)) for value in second]
    whole, n = sum(values), len(values)
    gaps = [abs(n * sum(part) - len(first) * whole) for part in combinations(values, len(first))]
    return sum(gap >= gaps[0] for gap in gaps) / len(gaps)


@on_any_study(examples=3)
@hypothesis.example(draft="halfhours")
@hypothesis.example(draft="short")
def test_the_effect_interval_holds_zero_exactly_when_the_test_keeps_it(draft):
    page = run_page(PERMUTATION, draft)
    kept = page.test.p_value > page.alpha
    assert (page.lower <= 0 <= page.upper) == kept == ("cannot reject" in page.verdict)
    if "about (" in page.effect_report:
        shown = page.effect_report.split("(")[1].rstrip(")").replace("−", "-")
        lower, upper = map(float, shown.split(", "))
        assert (lower <= 0 <= upper) == kept


@pytest.mark.parametrize(("seed", "alpha"), [(1, 0.1), (2, 0.2), (3, 0.01)])
def test_the_effect_interval_ends_where_a_list_of_splits_says(seed, alpha):
    draft = studies.draw(seed, ["8 answers", "rounded to 15"])
    draft.settings["alpha"] = alpha
    page = run_page(PERMUTATION, draft)
    assert page.test.p_value == listed_p_value(draft.workshop, draft.control, 0)
    if listed_p_value(draft.workshop, draft.control, 10**6) > alpha:
        assert "unbounded" in page.effect_report
        return
    for end, side in ((page.lower, -1), (page.upper, 1)):
        at = Fraction(end).limit_denominator(100)
        assert listed_p_value(draft.workshop, draft.control, at) > alpha
        assert listed_p_value(draft.workshop, draft.control, at + Fraction(side, 10**9)) <= alpha


def test_a_trial_in_hours_has_the_same_p_values_and_a_scaled_interval():
    draft = studies.draw(5, ["rounded to 5"], sizes=(30, 12, 24))
    in_hours = deepcopy(draft)
    in_hours.change_minutes(lambda minutes: minutes / 60)
    before, after = run_page(PERMUTATION, draft), run_page(PERMUTATION, in_hours)
    assert (before.simulated_p, before.test.p_value) == (after.simulated_p, after.test.p_value)
    assert (60 * after.lower, 60 * after.upper) == pytest.approx((before.lower, before.upper))


def test_equal_means_differ_by_nothing():
    draft = studies.draw(1)
    draft.workshop, draft.control = np.array([0.1, 0.2, 0.4, 1.1]), np.array([0.3, 0.6])
    page = run_page(PERMUTATION, draft)
    assert (page.difference, page.simulated_p, page.test.p_value) == (0, 1, 1)


@on_any_study(examples=1)
@hypothesis.example(draft="short")
def test_a_bootstrap_interval_of_no_width_is_never_reported(draft):
    page = run_page(BOOTSTRAP, draft)
    collapsed = np.ptp(page.median_interval) < 1e-9
    assert collapsed == ("single point" in page.median_caveat)
    assert collapsed == ("percentile interval" not in page.median_report)
    if page.n % 2:
        # A resample's median is at most x when most of its draws are.
        def share(chosen):
            return stats.binom.sf(page.n // 2, page.n, chosen.mean())

        for end, tail in zip(page.median_interval, page.tails, strict=True):
            error = 5 * np.sqrt(tail * (1 - tail) / page.B)
            assert share(page.minutes < end) - error <= tail <= share(page.minutes <= end) + error


@on_any_study(examples=4)
@hypothesis.example(draft="short")
def test_the_project_verdict_is_the_score_test_and_every_visit_is_drawn(draft):
    page = run_page(PROJECT, draft)
    late = sum(length > page.slot for length in page.study.visits.minutes)
    expected = page.n * page.benchmark
    score = stats.chisquare([late, page.n - late], [expected, page.n - expected])
    assert page.settled == (score.pvalue < 1 - page.level)
    edges = slot_edges(page.minutes, page.slot)
    counts = bin_counts(page.minutes, edges)
    assert edges[0] >= 0
    assert (counts.sum(), counts[edges[:-1] >= page.slot].sum()) == (page.n, late)


def test_the_project_does_not_depend_on_the_order_of_the_rows():
    draft = studies.draw(7, ["rounded to 30"])
    backward = deepcopy(draft)
    backward.change_minutes(np.flip)
    first, second = (
        {name: value for name, value in vars(page).items() if isinstance(value, str | float)}
        for page in (run_page(PROJECT, draft), run_page(PROJECT, backward))
    )
    assert first == second


@pytest.mark.parametrize(
    ("ends", "estimate", "shown"),
    [
        ((0.9, 13.7), 7.3, "(1, 14)"),
        ((0, 50), 24, "(0, 50)"),
        ((0.04, 50), 24, "(0.04, 50.00)"),
        ((-50, -0.3), -24, "(−50.0, −0.3)"),
        ((4.6, 5.4), 5, "(4.6, 5.4)"),
        ((7.5, 30), 7.5, "(7.5, 30.0)"),
    ],
)
def test_a_rounded_interval_keeps_its_signs_width_and_estimate(ends, estimate, shown):
    assert rough_ends(ends, estimate) == shown


def test_places_keep_a_value_off_its_threshold():
    assert places_apart([0.05004], 0.05) == 5
    assert places_apart([0.05, 0.3], 0.05) == 3
    assert full_pct(0.0005) == "0.05%"


def test_an_unlucky_run_of_shuffles_is_not_said_to_agree(monkeypatch):
    seeded = np.random.default_rng
    monkeypatch.setattr(np.random, "default_rng", lambda _: seeded(1))
    data = ROOT / "content/data"
    shipped = SimpleNamespace(write=lambda folder: copytree(data, folder, dirs_exist_ok=True))
    page = run_page(PERMUTATION, shipped)
    assert stats.binomtest(page.b, page.B, page.test.p_value).pvalue < 0.01
    assert "further from it than usual" in page.agreement
