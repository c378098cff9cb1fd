"""What Weeks 12, 13 and 15 and the two Bayesian supplements must get right on any study."""

import math
from fractions import Fraction

import numpy as np
import pytest
from any_study import on_any_study, run_page
from hypothesis import example
from scipy import integrate, special, stats

from benchmarks import studies


def survey(k, n, **settings):
    draft = studies.draw(0, sizes=(n, 12, 8))
    draft.used[:] = np.arange(n) < k
    draft.settings |= settings
    return draft


def rising(start, terms):
    return math.prod(Fraction(start) + step for step in range(terms))


@on_any_study(4)
@example(draft="kall")
@example(draft=survey(400, 400, prior_a=10, prior_b=90))  # where the prior's cdf rounds to 1
@example(draft=survey(0, 2000, prior_a=0.1, prior_b=0.1))
def test_the_grid_and_the_credible_interval_match_the_posterior(draft):
    page = run_page("12-bayesian-inference", draft)
    a, b = page.prior.a + page.k, page.prior.b + page.n - page.k
    assert page.grid_mean == pytest.approx(a / (a + b), rel=1e-4)
    tail = (1 - page.level) / 2
    assert special.betainc(a, b, page.exact) == pytest.approx([tail, 1 - tail], abs=1e-7)
    assert ("fails" in page.normal_verdict) == (page.normal[0] < 0 or page.normal[1] > 1)


@on_any_study(3)
@example(draft="kzero")
@example(draft=survey(20, 40, alpha=1e-5, prior_a=0.001, prior_b=0.001))
def test_the_bayes_factor_and_the_coverage_match_exact_sums(draft):
    page = run_page("13-comparing-frameworks", draft)
    k, n, prior, rate = page.k, page.n, page.prior, Fraction(str(page.null_rate))
    a, b = Fraction(str(prior.a)), Fraction(str(prior.b))
    factor = rising(a, k) * rising(b, n - k) / rising(a + b, n) / rate**k / (1 - rate) ** (n - k)
    exact = math.log(factor.numerator) - math.log(factor.denominator)
    assert page.log_factor == pytest.approx(exact, abs=1e-7)

    counts, tail = np.arange(page.answered + 1), (1 - page.level) / 2
    below = special.betainc(prior.a + counts, prior.b + page.answered - counts, page.far_rate)
    covering = counts[(tail <= below) & (below <= 1 - tail)]
    chances = stats.binom.pmf(covering, page.answered, page.far_rate)
    assert page.at_far == pytest.approx(chances.sum())
    assert page.factors[-1] < 1
    if page.agree:
        lowers, uppers = zip(*page.answers.values(), strict=True)
        assert max(lowers) < min(uppers)


def test_the_grid_finds_a_likelihood_interval_narrower_than_its_step():
    page = run_page("13-comparing-frameworks", survey(1, 20_000, level=0.5))
    assert page.supported.lower <= page.kept.min() <= page.kept.max() <= page.supported.upper


def test_the_coverage_curve_does_not_miss_a_narrow_prior():
    page = run_page("13-comparing-frameworks", "lowlevel")
    assert page.credible_curve.max() >= page.level  # since its average is the level


@on_any_study(2)
@example(draft="short")
def test_the_review_counts_the_visits_in_its_range_and_its_intervals_match_its_tests(draft):
    page = run_page("15-review", draft)
    assert page.inside == sum(page.middle.contains(visit) for visit in page.minutes)
    for ends, p_value in ((page.z_ends, page.z_p), (page.t_ends, page.t_test.pvalue)):
        assert ends.contains(page.study.null_mean) == (p_value >= 1 - page.level)
    assert page.log_factor <= page.log_best - page.log_null
    assert bool(page.wrong_z) == bool(page.wrong_plan) == (not page.study.sigma_fits)


@on_any_study(3)
@example(draft=survey(0, 30, prior_a=0.1, prior_b=1))  # the worst error is just above 0
def test_the_largest_normal_error_and_the_shortest_interval_are_as_stated(draft):
    page = run_page("beta-distribution", draft)
    beta = stats.beta(page.posterior.a, page.posterior.b)
    x = np.append(special.expit(np.linspace(-30, 30, 30_001)), [0, 1])
    worst = abs(beta.cdf(x) - stats.norm.cdf(x, beta.mean(), beta.std())).max()
    assert page.largest_error(page.posterior) == pytest.approx(worst, abs=5e-4)
    assert np.diff(beta.cdf(page.shortest))[0] == pytest.approx(page.level)
    assert page.shortest.width <= np.diff(beta.interval(page.level))[0] + 1e-12


@on_any_study(3)
@example(draft="highlevel")
@example(draft="realclass")
def test_the_posterior_for_the_mean_matches_one_visit_at_a_time(draft):
    page = run_page("conjugate-pairs", draft)
    mean, variance = page.mu0, page.tau**2
    for visit in page.visits.minutes:
        gain = variance / (variance + page.sigma**2)
        mean, variance = mean + gain * (visit - mean), (1 - gain) * variance
    assert (page.mu_new, page.tau_new) == pytest.approx((mean, math.sqrt(variance)))
    assert page.means @ page.mean_grid == pytest.approx(mean)

    means = mean + math.sqrt(variance) * np.linspace(-8, 8, 401)
    inside = np.diff(stats.norm.cdf(page.prediction, means[:, None], page.sigma))[:, 0]
    weights = stats.norm.pdf(means, mean, math.sqrt(variance))
    assert integrate.trapezoid(inside * weights, means) == pytest.approx(page.level)
    assert bool(page.wrong_sigma) == bool(page.wrong_forecast) == (not page.study.sigma_fits)
