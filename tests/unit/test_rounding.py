from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from driftguard import claim, compare, num, pct, pval, sig, text
from driftguard.claims import FLAG


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (text(41 / 110), "0.373"),
        (text(0.38), "0.38"),
        (text(0.1 + 0.2), "0.3"),
        (text(0.08995), "0.0900"),
        (text(np.float64(0.5)), "0.5"),
        (text(np.array(7)), "7"),
        (text(41.0), "41"),
        (text(286.5), "286.5"),
        (text(2829), "2829"),
        (text(1_343_100), "1,343,100"),
        (text(10**18 + 1), "1,000,000,000,000,000,001"),
        (text(9.996), "10.0"),
        (text(-0.25), "−0.25"),
        (text(1.146e-42), "1.15 × 10⁻⁴²"),
        (text(9.999e20), "1.00 × 10²¹"),
        (text((0.28277, 0.46268)), "(0.283, 0.463)"),
        (text((0.7001, 2.4599)), "(0.70, 2.46)"),
        (text((49.7945, 49.8055)), "(49.79, 49.81)"),
        (num((5.0001, 5.0004), 2), "(5.0001, 5.0004)"),
        (num((0.3, 0.1 + 0.2), 2), "(0.30, 0.30)"),
        (num((1e20, 1.0001e20), 0), "(1.00 × 10²⁰, 1.00 × 10²⁰)"),
        (text([1, 2.5, 3]), "1, 2.5 and 3"),
        (num(0.125, 2), "0.13"),
        (num(2.675, 2), "2.68"),
        (num(-0.125, 2), "−0.13"),
        (num(-0.0, 3), "0.000"),
        (num(-0.0004, 3), "−0.0004"),
        (num(0.0002, 3), "0.0002"),
        (num(0.9996, 3), "0.9996"),
        (sig(0.0021063, 4), "0.002106"),
        (sig(0.3, 3), "0.300"),
        (pval(0.05486), "0.0549"),
        (pval(0.0), "below 10⁻³⁰⁰"),
        (pct(0.95), "95%"),
        (pct(0.07), "7%"),
        (pct(0.95061), "95.1%"),
        (pct(0.99999), "99.999%"),
        (pct(0.00004, 1), "0.004%"),
    ],
)
def test_values_read_as_a_person_would_write_them(written, expected):
    assert written == expected


@settings(derandomize=True, database=None, max_examples=200, deadline=None)
@given(st.integers(1_000, 10**9), st.integers(0, 3))
def test_rounding_is_half_up_on_exact_decimals(thousandths, places):
    nearest = (thousandths * 10**places + 500) // 1000
    shown = num(thousandths / 1000, places).replace(",", "")
    assert Fraction(shown) == Fraction(nearest, 10**places)


@pytest.mark.parametrize("value", [np.nan, np.inf, True, np.True_, None, len, np.eye(2), {1: 2}])
def test_what_is_no_result_is_refused(value):
    with pytest.raises((TypeError, ValueError)):
        text(value)


def test_claims_choose_their_words():
    assert claim("excludes", np.True_) == "excludes"
    assert claim("excludes", False, otherwise="includes") == "includes"
    assert claim("excludes", False) == f"excludes {FLAG}"
    assert [compare(x, 0.3) for x in (0.4, 0.2, 0.1 + 0.2)] == ["above", "below", "equal to"]


@pytest.mark.parametrize("condition", [0.04, "yes", np.array([True, False])])
def test_a_condition_is_true_or_false(condition):
    with pytest.raises(TypeError, match="True or False"):
        claim("rejects", condition)
