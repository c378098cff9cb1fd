"""Seeded fuzzing. Exact fractions say what each random expression is worth."""

import random
import re
from fractions import Fraction

import pytest
from reference_tables import read_rows

from driftguard.steps import Symbols, judge

PIECES = r"""
    a n x_i X e \pi 0 1 2 0.5 10^{99} = = \approx \propto < \ne + - / ^ _ ! ' , . | ( ) [ ] { } & \\
    \frac \sqrt \log \exp \binom \sum \sum_{i=1}^n \prod_i \int \int_0^1 \,da \frac{d}{da} \infty
    \Gamma( \Phi( B( E[ \text{Var}( \min( \pm \% % \quad \text{and} \bar \underbrace \boxed \mid
    \left( \right) \begin{aligned} \end{aligned} := % given: wrong: \ é ² ٣
    \dots \cdots x_1 x_n \choose \over \lim_{a\to0} \max \arg\max_a \left. \right| _0^1 |_{a=1} P(
    \begin{cases} \end{cases} \text{if} \in \{ \} \mathbb{R} \sim \tag{1} \color{red}
    \substack{ ^{-1}
    \begin{array} \end{array} \sum_{i\in \mathbb{1} \underset H_0: \ge \le \to Z \frac{d}{dx_1}
""".split()  # noqa: SIM905


def expression(rng, depth):
    """LaTeX in a random style, and its value at a = 3/7."""
    if depth == 0:
        whole = rng.randint(1, 9)
        return rng.choice(
            [
                ("a", Fraction(3, 7)),
                (f"{whole}", Fraction(whole)),
                (f"0.{whole}5", Fraction(10 * whole + 5, 100)),
                (rf"\frac{whole}8", Fraction(whole, 8)),
                (rf"{whole}\%", Fraction(whole, 100)),
            ]
        )
    (p, u), (q, v) = expression(rng, depth - 1), expression(rng, rng.randrange(depth))
    wrap = rng.choice(["({})", r"\left[{}\right]", r"\bigl({}\bigr)"]).format
    times = rng.choice(["", r"\,", r"\cdot", r"\times"])
    forms = [
        (f"{p} + {q}", u + v),
        (f"{p} - {wrap(q)}", u - v),
        (f"{wrap(p)}{times}{wrap(q)}", u * v),
        (f"-{wrap(p)}^2", -(u**2)),
        (rf"\left|{p}\right|", abs(u)),
        (rf"\sum_{{i=1}}^3 i{wrap(p)} + {q}", 6 * u + v),
        (rf"1{wrap(p)} + 2{wrap(p)} + \cdots + 5{wrap(p)}", 15 * u) if "dots" not in p else (p, u),
        (rf"\sum_{{r \in \{{2, 5\}}}} r{wrap(p)}", 7 * u),
        (rf"\left. t^2{wrap(p)} \right|_{{t=1}}^{{t=3}}", 8 * u),
        (rf"{{4 \choose 2}}{wrap(p)} + {{\color{{red}} {q}}}", 6 * u + v),
        (rf"\mathrm{{max}}\left({p}, {q}\right)", max(u, v)),
    ]
    if v:
        forms += [(rf"\tfrac{{{p}}}{{{q}}}", u / v), (f"{wrap(p)}/{wrap(q)}", u / v)]
    return rng.choice(forms)


def test_random_expressions_equal_their_exact_value_and_no_other():
    rng, symbols = random.Random(1), Symbols().declare("a := 3/7")
    for _ in range(400):
        latex, value = expression(rng, 3)
        nearby = value * Fraction(1_000_001, 1_000_000) or Fraction(1, 1_000_000)
        for right, verdict in ((value, "checked"), (nearby, "failed")):
            [step] = judge(f"{latex} = {right}", symbols)
            assert step.verdict == verdict, step


def test_token_soup_gets_the_same_verdicts_twice():
    rng = random.Random(2)
    symbols = Symbols().declare("a: (0,1); n: 1..4; x_i: (-1,1); X ~ Bin(n,a); Z ~ N(a,1); wrt a")
    for _ in range(2000):
        soup = " ".join(rng.choices(PIECES, k=rng.randint(1, 9)))
        assert judge(f"1 = {soup}", symbols) == judge(f"1 = {soup}", symbols) != []


def test_random_runs_of_terms_equal_their_total_and_no_other():
    rng = random.Random(5)
    for _ in range(150):
        first, step, count = rng.randint(1, 9), rng.randint(1, 3), rng.randint(4, 9)
        values = range(first, first + step * count, step)
        term, worth = rng.choice(
            [
                ("@", lambda r: r),
                ("@^2", lambda r: r * r),
                ("2^{@}", lambda r: 2**r),
                (r"\frac{1}{@}", lambda r: Fraction(1, r)),
            ]
        )
        shown = [term.replace("@", str(value)) for value in values]
        latex = " + ".join([*shown[: rng.randint(2, 3)], r"\cdots", shown[-1]])
        for terms, verdict in ((values, "checked"), (values[:-1], "failed")):
            [step] = judge(f"{latex} = {sum(map(worth, terms))}", Symbols())
            assert step.verdict == verdict, step


def test_damaged_reference_steps_are_never_dropped():
    rng = random.Random(3)
    rows = read_rows("steps")
    for row in rows * 4:
        parts = re.findall(r"\\[a-zA-Z]+|.", row["latex"])
        parts.insert(rng.randrange(len(parts)), f" {rng.choice(PIECES)} ".replace("%", ""))
        assert judge("".join(parts), Symbols().declare(row["assumptions"])), "".join(parts)


@pytest.mark.parametrize(
    "side",
    [
        "{" * 3000 + "1" + "}" * 3000,
        r"\sqrt" * 1500 + "2",
        "-" * 7000 + "2",
        "1+" * 3000 + "1",
        "9" * 5000,
        r"\int_0^1" * 8 + " t " + "dt " * 8,
        "".join(rf"\int_0^1 {v}" for v in "stuvw") + r"\,dw\,dv\,du\,dt\,ds",
        r"\sum_{i=1}^{999}" * 4 + "i",
        r"\frac{d}{dt}" * 30 + "t^t",
        "\ud800",
        "t_{40} % given: t_{0} := 1"
        + "".join(f";t_{{{i + 1}}} := t_{{{i}}}+t_{{{i}}}" for i in range(40)),
    ],
    ids=range(11),
)
def test_outsize_input_fails_and_returns(side):
    assert [step.verdict for step in judge(f"0 = {side}", Symbols())] == ["failed"]
