import pytest

from driftguard.calculator import follows

# Each left side, the value that a calculator gives for it, and a last digit that is out by one.
SUMS = [
    (r"\frac{41}{110}", "0.373", "0.372"),
    (r"\sqrt{\frac{0.38 \times 0.62}{100}}", "0.0485", "0.0486"),
    (r"&1 - 2\,\Phi(-1.96) \\ &\quad", r"95.0\%", r"95.1\%"),
    (r"\Phi^{-1}(0.975)", "1.960", "1.959"),
    (r"\binom{10}{4} 0.4^4 \left(1 - 0.4\right)^{6}", "0.251", "0.250"),
    (r"-2^2 + \log(10) + e^{-1} + |{-3}|/4!", "-1.205", "-1.204"),
    (r"1{,}000/3", "333", "334"),
    ("0.5^{20}", r"9.54 \times 10^{-7}", r"9.53 \times 10^{-7}"),
    ("0.25/2", "0.13", "0.12"),
    (r"49.8 \pm 1.96 \times 2.53", r"(44.8,\ 54.8)", r"(44.8,\ 54.7)"),
    (r"49.8 \pm 1.96 \times 2.53", r"49.8 \pm 4.96", r"49.8 \pm 4.95"),
    (r"\frac{2}{3} + 1", "0.67 + 1", "0.68 + 1"),
]


@pytest.mark.parametrize(("left", "right", "wrong"), SUMS)
def test_only_the_rightly_rounded_value_follows(left, right, wrong):
    assert follows(left, right) and not follows(left, wrong)


def test_symbols_ask_for_no_digits_and_a_divisor_rounded_to_nothing_does():
    assert follows(r"\hat\pi", "0.373") and follows("0.373", r"k/n")
    assert not follows(r"\frac{1}{0.333 - 0.333}", "3000")
