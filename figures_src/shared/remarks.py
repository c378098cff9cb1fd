"""What pages add when a study strains a method.

A remark is one or more whole sentences, or nothing when all is well.
"""

from scipy import stats

from coursestats import Beta, Interval, Study
from coursestats.evidence import prior_conflicts
from driftguard import compare, counted, text

FEW = 5  # with fewer successes or failures than this, the likelihood is no bell


def prior_remark(prior: Beta, k: int, n: int) -> str:
    """Name a prior that the survey contradicts."""
    if not prior_conflicts(k, n, prior):
        return ""
    size = compare(k / n, prior.mean, "high", "low")
    return (
        f"The director's prior, {prior}, is in conflict with the survey: it made a count as "
        f"{size} as {text(k)} of {text(n)} unlikely."
    )


def sigma_remark(study: Study) -> str:
    """Name a "known" SD that the visits contradict."""
    if study.sigma_fits:
        return ""
    return (
        f"The study's setting sigma = {text(study.sigma)} is contradicted by the visits, "
        f"whose SD is {counted(study.visits.sd, 'minute')}."
    )


def shape_remark(study: Study) -> str:
    """Repeat Week 7's warning, if the mean of the visits may be far from normal."""
    visits = study.visits
    too_few = visits.n < 15
    # Cochran's rule: a mean is nearly normal once n is above 25 times the squared skewness.
    if not (too_few or visits.n < 25 * stats.skew(visits.minutes) ** 2):
        return ""
    return (
        f"With {'so few visits' if too_few else 'visits as skewed as these'}, the sample mean may "
        "be far from normal, so take every interval for the mean as rough, even the t interval."
    )


def wald_remark(wald: Interval) -> str:
    """Say so if Wald's interval has collapsed, or holds impossible rates."""
    if wald.width == 0:
        return (
            "Everyone gave the same answer, so the estimated standard error is 0 and Wald's "
            "interval shrinks to a point: the method has failed, for no sample gives certainty."
        )
    if overshoot(wald):
        return (
            f"Wald's interval reaches {overshoot(wald)}, where no rate can be, "
            "so its normal approximation is poor for this survey."
        )
    return ""


def overshoot(ends: tuple[float, float]) -> str:
    """Say where an interval leaves the range of a proportion, if it does."""
    sides = {"below 0": ends[0] < 0, "above 1": ends[1] > 1}
    return " and ".join(side for side, outside in sides.items() if outside)


def follow(remark: str, advice: str) -> str:
    """Give a remark and what follows from it, or nothing if there is no remark."""
    return f"{remark} {advice}" if remark else ""
