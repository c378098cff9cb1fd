"""Week 8's own tests, given the data of R's reference tables as the study."""

import numpy as np
import pytest
from any_study import run_page
from reference_tables import close, read_rows

from benchmarks import studies

WEEK = "08-tests-and-p-values"
T_ROWS = {row.pop("case_id"): row for row in read_rows("t_one_sample")}
# Those that a study can be.
BINOMIAL_ROWS = [
    row
    for row in read_rows("binomial_test")
    if 2 <= int(row["n"]) <= 50_000 and 0 < float(row["p0"]) < 1
]


@pytest.mark.parametrize("row", BINOMIAL_ROWS, ids=lambda row: row["case_id"])
def test_the_exact_test_matches_reference(row):
    k, n = int(row["k"]), int(row["n"])
    draft = studies.draw(0, sizes=(n, 12, 14))
    draft.used, draft.settings["null_rate"] = np.arange(n) < k, float(row["p0"])
    assert run_page(WEEK, draft).exact_p == close(float(row["p_two_sided"] or 0))


@pytest.mark.parametrize("row", T_ROWS.values(), ids=T_ROWS)
def test_the_t_test_and_its_interval_match_reference(row):
    # Shifted and scaled into a range that lengths of visits can have, which changes no p-value.
    values = np.array(
        [*row["x"].split(), row["mu0"], row["ci_lower"], row["ci_upper"]], dtype=float
    )
    *visits, null_mean, lower, upper = 50 + 40 * (values - values.min()) / np.ptp(values)
    draft = studies.draw(0, sizes=(30, 12, 14))
    draft.visits = np.array(visits)
    draft.settings |= {"null_mean": null_mean, "alpha": 1 - float(row["level"])}
    page = run_page(WEEK, draft)
    assert page.t_p == close(float(row["p_two_sided"]), rel=1e-6)
    assert page.t_ends == close((lower, upper), rel=1e-6)
