"""What Weeks 1 to 5 must get right on any study, each by a route that the page does not take."""

import math
from fractions import Fraction

import numpy as np
import pytest
from any_study import on_any_study, run_page
from hypothesis import example
from scipy import stats

from benchmarks import studies
from figures_src.shared.places import places_for

INFERENCE, SAMPLING = "01-what-inference-is", "02-sampling-distributions"
ERRORS, SHRINKING = "03-estimators-and-standard-errors", "04-bias-variance-mse"
LIKELIHOOD = "05-likelihood"


def study_with(answers=None, visits=None, **settings):
    """A tidy study, but for these settings, visits, and `answers` given as (k, n)."""
    draft = studies.draw(1, sizes=(answers[1] if answers else 30, 12, 14))
    draft.settings |= settings
    if answers:
        draft.used = np.arange(answers[1]) < answers[0]
    if visits:
        draft.visits = np.array(visits, dtype=float)
    return draft


def exact(value):
    return Fraction(str(value))


def binomial(k, n, rate):
    return math.comb(n, k) * rate**k * (1 - rate) ** (n - k)


def close_counts(n, rate):
    return [k for k in range(n + 1) if (k - n * rate) ** 2 <= n]


@on_any_study(3)
@example(draft="eight")
@example(draft=study_with(answers=(1, 2)))
@example(draft=study_with(answers=(9, 25)))
@example(draft=study_with(answers=(38, 100)))
def test_a_close_survey_includes_both_ends_of_its_range(draft):
    page = run_page(INFERENCE, draft)
    n = page.n
    counts = close_counts(n, exact(page.tried))
    assert (page.fewest, page.most) == (counts[0], counts[-1])
    # With 25 or 100 answers, most of these put a count exactly at an end.
    for rate in [
        exact(page.tried),
        *(Fraction(i, 50) for i in range(1, 50, 1 if n <= 100 else 12)),
    ]:
        chance = sum(binomial(k, n, rate) for k in close_counts(n, rate))
        assert page.chance_close(float(rate)) == pytest.approx(float(chance), rel=1e-9)


@on_any_study(3)
@example(draft=study_with(answers=(1, 2)))
@example(draft="realclass")
@example(draft=study_with(answers=(38, 100)))
def test_no_rate_does_worse_than_the_guarantee(draft):
    page = run_page(INFERENCE, draft)
    lowest = page.chance_close(np.linspace(0, 1, 50_001)).min()
    assert lowest - 1e-3 < page.worst_chance <= lowest + 1e-7
    assert float(page.guarantee.rstrip("%")) <= 100 * lowest


@on_any_study(3)
@example(draft="short")
@example(draft="lowlevel")
@example(draft=study_with(visits=[0, 5], true_mean=2, sigma=60))
def test_a_normal_range_is_impossible_or_far_from_its_level_only_with_a_warning(draft):
    page = run_page(SAMPLING, draft)
    n, level, (low, high) = page.survey.n, page.study.level, page.share_range
    inside = [k for k in range(n + 1) if low <= k / n <= high]
    shares = float(sum(binomial(k, n, exact(page.rate)) for k in inside))
    assert page.shares_inside == pytest.approx(shares)
    assert page.share_cover == pytest.approx(shares)
    simulated = np.mean((page.mean_range[0] <= page.means) & (page.means <= page.mean_range[1]))
    error = np.sqrt(page.mean_cover * (1 - page.mean_cover) / page.repeats)
    assert abs(simulated - page.mean_cover) <= 5 * error + 1 / page.repeats
    if low < 0 or high > 1 or page.mean_range[0] < 0 or abs(shares - level) > 0.02:
        assert page.normal_warning


@on_any_study(3)
@example(draft="realclass")
@example(draft="kzero")
def test_results_are_ordinary_only_if_the_pretend_truth_fits_them(draft):
    page = run_page(SAMPLING, draft)
    k, n = page.survey.k, page.survey.n
    tails = [stats.binomtest(k, n, page.rate, side).pvalue for side in ("less", "greater")]
    assert page.odd_share == (min(tails) < 0.025)
    if page.odd_share or not page.study.sigma_fits:
        assert "Both are ordinary" not in page.verdict
    assert bool(page.sigma_warning) != page.study.sigma_fits


def test_a_mean_that_equals_the_pretend_truth_scores_zero():
    draft = study_with(visits=[0.1, 0.2, 0.3], true_mean=0.2, sigma=0.1)
    assert run_page(SAMPLING, draft).mean_distance == "0 SDs"


@on_any_study(3)
@example(draft="kzero")
@example(draft="kall")
@example(draft="realclass")
@example(draft=study_with(visits=[0.1, 0.7]))
@example(draft=study_with(visits=[5, 5, 5, 5, 5, 5, 45]))
def test_standard_errors_and_what_is_planned_from_them(draft):
    page = run_page(ERRORS, draft)
    minutes, n = [exact(m) for m in page.minutes], page.visits.n
    squares = [(m - sum(minutes) / n) ** 2 for m in minutes]
    variance = sum(squares) / (n - 1)
    assert page.within_se == sum(square <= variance / n for square in squares) / n
    assert page.within_sd == sum(square <= variance for square in squares) / n
    assert ("at most" in page.usage_report) == (page.k in (0, page.n))

    planned, wanted = exact(page.planned_sd) ** 2, exact(page.target) ** 2
    assert (page.needed - 1) * wanted < planned <= page.needed * wanted
    if not page.study.sigma_fits:
        assert page.sigma_warning and variance / page.needed <= wanted


@pytest.mark.parametrize("spread, places", [(2.53, 1), (0.0485, 3), (9.96, 0), (123, -1)])
def test_the_place_of_the_second_significant_digit(spread, places):
    assert places_for(spread) == places


@on_any_study(3)
@example(draft="lowlevel")
@example(draft=study_with(pilot_k=1, pilot_n=1))
def test_the_blend_wins_exactly_in_the_stated_range(draft):
    page = run_page(SHRINKING, draft)
    n, a, size = page.pilot.n, exact(page.study.prior.a), exact(page.study.prior.size)

    def errors(rate):
        return [
            sum(binomial(k, n, rate) * (estimate(k) - rate) ** 2 for k in range(n + 1))
            for estimate in (lambda k: (a + k) / (size + n), lambda k: Fraction(k, n))
        ]

    assert [page.blend_mse, page.plain_mse] == pytest.approx(errors(exact(page.truth)))
    assert 0 < page.low < page.high < 1
    step = Fraction(min(page.low, 1 - page.high)) / 1000
    for rate in (Fraction(end) + side for end in (page.low, page.high) for side in (-step, step)):
        blend, plain = errors(rate)
        assert (blend < plain) == (page.low < rate < page.high)


def test_a_guess_in_conflict_with_the_survey_is_named():
    assert run_page(SHRINKING, study_with((3, 30), prior_a=90, prior_b=10)).survey_conflict
    assert not run_page(SHRINKING, study_with((27, 30), prior_a=90, prior_b=10)).survey_conflict
    assert not run_page(SHRINKING, study_with((0, 100), prior_a=1, prior_b=1)).survey_conflict


def test_a_guess_that_equals_the_pretend_truth_has_no_bias():
    assert run_page(SHRINKING, study_with(prior_a=2.1, prior_b=3.9, true_rate=0.35)).bias == 0


@on_any_study(3)
@example(draft="kzero")
@example(draft=study_with(answers=(3, 3), pilot_k=0, pilot_n=3))
@example(draft=study_with(pilot_k=10, pilot_n=2500))
def test_likelihood_ratios_are_counted_exactly(draft):
    page = run_page(LIKELIHOOD, draft)
    for data, beaten in ((page.pilot, page.pilot_beats), (page.survey, page.survey_beats)):
        best = binomial(data.k, data.n, Fraction(data.k, data.n))
        rivals = [binomial(data.k, data.n, exact(rate)) for rate in page.candidates]
        assert beaten == sum(best > page.suggestive * rival for rival in rivals)
    n = page.pilot.n
    misleading = [5**n >= page.suggestive * 3**k * 7 ** (n - k) for k in range(n + 1)]
    assert page.misleading.tolist() == misleading
    assert page.risk.startswith("There are none") == (not any(misleading))
