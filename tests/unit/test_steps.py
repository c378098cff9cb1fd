"""The step checker, on textbook identities and hand arithmetic, each beside a faulty copy."""

import pickle

import pytest

from driftguard.steps import DeclarationError, Symbols, judge

BOOK = Symbols().declare(
    r"""
# A beta prior and binomial data; the posterior is defined only by Bayes' rule.
\pi: (0,1); \pi_0: (0,1); p: (0,1); n: 2..30; k: 0..n; a: (0.2,6); b: (0.2,6)
a' := a+k; b' := b+n-k; \hat\pi := k/n; wrt \pi
p(\pi) := \frac{\pi^{a-1}(1-\pi)^{b-1}}{B(a,b)}
p(k \mid \pi) := \binom{n}{k}\pi^k(1-\pi)^{n-k}
p(k) := \int_0^1 p(k \mid \pi)\,p(\pi)\,d\pi
p(\pi \mid k) := \frac{p(k \mid \pi)\,p(\pi)}{p(k)}
E[\pi \mid k] := \int_0^1 \pi\,p(\pi \mid k)\,d\pi
\operatorname{Var}(\pi \mid k) := \int_0^1 (\pi - E[\pi \mid k])^2\,p(\pi \mid k)\,d\pi
\operatorname{SD}(\pi \mid k) := \sqrt{\operatorname{Var}(\pi \mid k)}
w_{\text{prior}} := \frac{a+b}{a+b+n}
L(\pi) := p(k \mid \pi); \ell(\pi) := \log L(\pi)
\mu: (-2,3); \sigma: (0.5,3); \lambda: (0.5,4); z: (-3,3); x_i: (-2,5)
\bar x := \frac1n\sum_{i=1}^n x_i; s^2 := \frac{1}{n-1}\sum_i (x_i - \bar x)^2
\mathrm{SE} := \sigma/\sqrt n
X ~ Bin(n,p); Y \sim \text{Poisson}(\lambda); X_i ~ iid(\mu,\sigma); Y_i ~ Bernoulli(p)
P(X = k) := \binom nk p^k (1-p)^{n-k}
"""
)

# A formula, with the true text and a faulty one for its @.
CASES = [
    # Typing habits
    (r"\frac12 + \tfrac1n = \dfrac{n+@}{2n}", "2", "1"),
    (r"n\overline{x} = \sum_{j=@}^{n} x_j", "1", "2"),
    (r"\bigl(a+b\bigr)^2 = a \cdot a + @ab + b \times b.", "2", "3"),
    (r"|z|\,\lvert z \rvert = @\left|z\right|^2", "", "-"),
    (r"\bigl||z| - 4\bigr| = 4 @ |z|", "-", "+"),
    (r"\log\sigma^2 = @", r"2\ln\sigma", r"(\log\sigma)^2"),
    (r"\log_{10} 1{,}000 = @", "3", "0"),
    (r"95\% = @", "0.95", "95"),
    (r"-2^2 = @", "-4", "4"),
    (r"\sqrt[3]{27} = \max(@, \min\{2, 5\})", "3", "1"),
    (r"\lceil 0.1 \times 30 \rceil = @", "3", "4"),
    (r"\boxed{\underbrace{a + b}_{\text{prior}} + n = @}", "a' + b'", "a'"),
    (r"\text{SE}^2 = \frac{\sigma^2}{@}", "n", "n^2"),
    (r"(n-1)s^2 = \sum x_i^2 - @\bar{x}^2", "n", ""),
    (r"np(1-p) = np - np^@", "2", "3"),
    (r"1 - w_{\mathrm{prior}} = \frac{@}{a+b+n}", "n", "k"),
    (r"\Phi^{-1}(0.975) \approx @", "1.96", "1.95"),
    (r"B(2) = @ % given: B := 4", "8", "1"),
    (r"B(a,b) = @ % given: B(a,b) := a - b", "-B(b,a)", "B(b,a)"),
    # Definitions, with bound variables flowing in
    (r"p(\pi \mid k) = \frac{\pi^{a'-1}(1-\pi)^{@-1}}{B(a',b')}", "b'", "b"),
    (r"p(\pi | k) \propto p(k \mid \pi)@", r"\,p(\pi)", ""),
    (r"p(k) = \binom{n}{k}\frac{B(a',@)}{B(a,b)}", "b'", "b+n"),
    (r"\sum_{k=@}^n p(k) = 1", "0", "1"),
    (r"\sum_{j=0}^n j\,P(X = j) = @", "np", "p"),
    (r"\int p(\pi \mid k)\,d\pi = @", "1", "0.999999"),
    (r"\mathbb{E}(\pi \mid k) = \frac{@}{a+b+n}", "a+k", "a+k-1"),
    (r"\text{SD}(\pi \mid k) = \sqrt{\frac{a'b'}{(a'+b')^2(a'+b'@)}}", "+1", ""),
    (r"p(\pi_0 \mid k)\,p(k) = L(@)\,p(\pi_0)", r"\pi_0", r"\pi"),
    (r"E[\pi \mid k] \approx @ % given: a := 3; b := 7; n := 100; k := 38", "0.373", "0.372"),
    (r"\frac{a'}{a'+b'} = \frac{@}{110} % given: a' := 41; b' := 69", "41", "42"),
    (r"E[\pi \mid k] = @/2010 % given: a := 3; b := 7; n := 2000; k := 760", "763", "764"),
    (r"\int_0^1 (t - 1) t^{900}(1-t)^{900}\,dt = @B(901, 902)", "-", ""),
    (r"\int_0^1 p(k \mid t)\,dt = \frac{1}{@}", "n+1", "n"),
    # Calculus
    (r"\ell'(\pi) = 0 % given: k: 1..n-1; \pi := @", "k/n", "k/(n+1)"),
    (r"\frac{d^2\ell}{d\pi^2} = -\frac{k}{\pi^2} @ \frac{n-k}{(1-\pi)^2}", "-", "+"),
    (r"\frac{d}{dz} L(\Phi(z)) = L'(\Phi(z))\frac{d}{dz}\Phi(@)", "z", "2z"),
    (r"\frac{\partial}{\partial\sigma^2}\log\sigma^2 = \frac{@}{\sigma^2}", "1", "2"),
    (r"\frac{d}{d\lambda}\log\prod_i \lambda e^{-\lambda x_i} = n/\lambda @ n\bar x", "-", "+"),
    (r"\int_{-\infty}^{\infty} e^{-(t-\mu)^2/2}\,dt = \sqrt{@}\,\Gamma(1/2)", "2", "1"),
    (r"\int_{-\infty}^z \frac{e^{-t^2/2}}{\sqrt2\,\Gamma(1/2)}\,dt = \Phi(@)", "z", "-z"),
    (r"\int_0^\infty t^{a-1}e^{-\lambda t}\,dt = \Gamma(a)\lambda^{@}", "-a", "a"),
    (r"\int_0^1\int_0^u uv\,dv\,du = @", "1/8", "1/4"),
    (r"\int_{-1}^1 t^@\,dt = 0", "3", "2"),
    (r"\sum_{k=@}^\infty \frac{\lambda^k}{k!} = e^\lambda", "0", "1"),
    # Random variables
    (r"\operatorname{SD}(X/n) = \sqrt{p(1-p)/@}", "n", "n^2"),
    (r"E[(Y - E[Y])^2] = @", r"\lambda", r"\lambda^2"),
    (r"E[X - @] = 0", "np", "p"),
    (r"\operatorname{Cov}(X_i, X_@) = 0", "j", "i"),
    (r"\text{Var}(\sum_i Y_i) = np@ % given: n: 2..6", "(1-p)", ""),
    (r"E[(X_1 - \mu)^@] = \sigma^@", "2", "4"),
    (r"E[(X_1 - \mu)^@] = 0", "1", "3"),
    (r"E[-\ell''(p)] = \frac{@}{p(1-p)} % given: k ~ Bin(n,p)", "n", "1"),
    (r"\sum_{r=1}^n t_r = @ % given: t_r: (0,1)", r"\sum_{r=1}^n t_{r}", r"n\,t_r"),
    # Order and proportion
    (r"p(1-p) @ \frac14", r"\le", r"\ge"),
    (r"k @ n", r"\leq", "<"),
    (r"p < @", "1", "0.99"),
    (r"0.1 + 0.2 @ 0.3", r"\ge", ">"),
    (r"0.1 + 0.2 \ne @", "0.4", "0.3"),
    (r"\pi \propto @\pi", "a", "-a"),
    (r"\mathrm{SE} \propto n^{@} % given: wrt n", "-1/2", "-1"),
    # Tolerance
    (r"10^{-25} = @", r"0.1 \times 10^{-24}", "0"),
    (r"1 - \Phi(10) = @", r"\Phi(-10)", "0"),
    (r"0.30000000000000004 - 0.1 - @ = 0", "0.2", "0.2000000001"),
    (r"\frac{41}{110} = @", "0.37272727272727274", "0.3727273"),
    (r"\binom{40}{20} = 137{,}846{,}528{,}@", "820", "821"),
    (r"0.1^{400} = @", "10^{-400}", "0"),
    (r"\frac{200!}{199!} = @", "200", "199"),
    (r"\sum_{k=0}^{@} \binom{1201}{k} 0.5^{1201} = 0.5", "600", "599"),
    # Rounding
    (r"0.125 \approx @", "0.13", "0.12"),
    (r"-1.005 \approx @", "-1.01", "-1.00"),
    (r"0.3727 \approx @", "0.37", "0.370"),
    (r"0.9513 \approx @\%", "95.1", "95.0"),
    (r"55.6 \approx @", "56", "55"),
    (r"-0.00001234 \approx -@ \times 10^{-5}", "1.23", "1.24"),
    (r"@ \approx \frac13", "0.333", "0.334"),
    (r"0.3727 \pm 1.96 \times 0.04589 \approx 0.373 \pm @", "0.0899", "0.0900"),
    (r"0.373 \pm 0.0900 \approx (0.283,\ @)", "0.463", "0.464"),
    (r"(0.2828,\ 0.4627) \approx 0.373 \pm @", "0.090", "0.180"),
    (
        r"\frac{10}{110} \times 0.3 + \frac{100}{104} \times 0.3942 \approx 0.0273 + @",
        ".379",
        ".380",
    ),
    (r"0.3 \times \frac{1}{11} \approx 0.3 \times @", "0.0909", "0.0919"),
]


def verdicts(latex, **options):
    return [step.verdict for step in judge(latex, BOOK, **options)]


@pytest.mark.parametrize(("formula", "true", "false"), CASES)
def test_true_step_passes_and_its_faulty_copy_fails_by_value(formula, true, false):
    [step] = judge(formula.replace("@", true), BOOK)
    assert (step.verdict, step.detail) == ("checked", "")
    [step] = judge(formula.replace("@", false), BOOK)
    assert step.verdict == "failed"
    assert "the left side is" in step.detail
    assert "unchecked" not in step.detail


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("q = q", "q is not declared"),
        (r"\frac{d}{dz} q = 0", "q is not declared"),
        (r"\frac{d}{dq} 3 = \frac{d}{dq} q - 1", "q is not declared"),
        (r"E[\pi^2 \mid k] = 1", "is not declared"),
        (r"E[\pi] = \pi", "no declared random variable"),
        (r"P(\pi \le k) = 1", r"P(\pi\le k) is not declared"),
        (r"1/2\sigma = \sigma/2", "two readings"),
        (r"\log 2\sigma = \sigma\log 2", "add brackets"),
        (r"\log(\sigma)^2 = 2\log\sigma", "add brackets"),
        (r"2\frac12 = 1", "side by side"),
        (r"2\,3 = 6", "side by side"),
        ("10^23 = 300", "first character"),
        ("{a+b}n = an + bn", "cannot read"),
        ("1 = 1,234", "1{,}000"),
        ("1e-3 = e - 3", "10^{-5}"),
        ("3!! = 720", "cannot read"),
        (r"3 = 3 \text{ million}", "not declared"),
        (r"1 \pm 2 = 3", "two values"),
        (r"\frac{1}{0} = \frac{1}{0}", "undefined"),
        (r"\frac{k-2}{k-2} = 1 % given: k: 0..4", "k = 2"),
        (r"\int_0^1 \frac{1}{t}\,dt > 1", "diverges"),
        (r"\sum_{t=1}^\infty \frac1t > 1", "converges too slowly"),
        (r"\sum_{t=1}^{10^{12}} t > 1", "too much to compute"),
        (r"E[\sum_i X_i] = n\mu", "n: 2..4"),
        (r"9^{9^{9^{9}}} > 1", "too large"),
        (r"(10^{20})! > 1", "too large"),
        ("u = 1 % given: u := v; v := u", "in terms of itself"),
        (r"a \propto b", "wrt"),
        (r"X \sim \text{Bin}(n,1-p)", "needs a mark"),
        (r"\frac{1 = 1", "bad TeX"),
        (r"1 = 1 = \nonsense % definition", "bad TeX"),
        ("1 = 1 % given: a is 3", "cannot read the declaration"),
        ("= 1", "missing"),
        (r"\int_0^1 p(t)\,dt = 1", r"could be p(\pi) or p(k)"),
    ],
)
def test_what_cannot_be_judged_is_refused_with_its_cause(formula, cause):
    [step] = judge(formula, BOOK)
    assert step.verdict == "failed"
    assert cause in step.detail


def test_failure_gives_the_step_the_point_and_both_values():
    [step] = judge("m + 1 = 2m % given: m: 3..3", BOOK)
    assert (step.relation, step.text) == ("=", "m+1 = 2m")
    assert step.detail == "at m = 3, the left side is 4 and the right side is 6"


def test_rows_continue_a_chain_or_start_anew():
    formula = r"""\begin{aligned}
    (a+b)^2 &= a^2 + 2ab && \text{(expand)} \\
      &\quad + b^2 \\[4pt]
      &= (a+b) && \text{since } 1 < 2 \\
      &\qquad \times (b+a), \quad \text{by symmetry} \\
      &= a^2 + b^2 \\
    -a &= b - a \\
      &- b \quad (\text{no change}) \\
      &= -\left(a + b \right. \\ &\quad \left. - b\right).
    \end{aligned}"""
    assert [(step.line, step.text, step.verdict) for step in judge(formula, BOOK)] == [
        (1, "(a+b)^2 = a^2+2ab+b^2", "checked"),
        (3, r"a^2+2ab+b^2 = (a+b)\times(b+a)", "checked"),
        (3, "1 < 2", "checked"),
        (5, r"(a+b)\times(b+a) = a^2+b^2", "failed"),
        (6, "-a = b-a-b", "checked"),
        (8, "b-a-b = -(a+b-b)", "checked"),
    ]


@pytest.mark.parametrize(
    "gap",
    [r",\quad", r"\qquad", r"\text{ and }", r"\quad\text{so}\quad", r"\iff", r"\implies", ","],
)
@pytest.mark.parametrize("second", ["b = 2b", "-b = b"])
def test_statements_on_one_row_are_judged_apart(gap, second):
    assert verdicts(f"a = a {gap} {second}") == ["checked", "failed"]


@pytest.mark.parametrize(
    "formula",
    [
        r"\begin{gathered} 1 + 1 \\ = 2 \\ + 1 \end{gathered}",
        r"2 &= 2 \\ &\quad (1 + 1)",
        r"2 &= 2 && + 1",
        r"2 = 2 \quad + 1",
        r"2 = 2 \quad - 1",
        r"{1 = 2}",
        r"\displaystyle{1 = 2}",
        r"\color{red}{1 = 2}",
        r"\mathbf{1 = 2}",
        r"\left\{ \begin{aligned} 1 &= 2 \end{aligned} \right.",
        r"\begin{array}{rcl} 1 &=& 2 \end{array}",
        r"\begin{cases} 1 = 2 \end{cases}",
        r"1 \overset{?}{=} 2",
    ],
)
def test_layout_hides_no_false_step(formula):
    assert verdicts(formula) == ["failed"]


@pytest.mark.parametrize(
    ("formula", "verdict", "mark", "detail"),
    [
        ("q = r % definition", "marked", "definition", ""),
        (r"q \sim r % cited: the CLT", "marked", "cited", "the CLT"),
        (r"q \approx 5\% % approximation: 95% of n", "marked", "approximation", "95% of n"),
        (r"\lim_{n\to\infty} 1/n = 0 % unchecked: a limit", "marked", "unchecked", "a limit"),
        ("a = 2 % given: a := 3 % wrong: a slip", "marked", "wrong", "a slip"),
        ("1 = 1 % wrong: a slip", "failed", "wrong", "marked wrong, yet it holds"),
        ("1 = 2 % cited", "failed", "cited", "the mark needs a reason: '% cited: reason'"),
        ("1 = 1 % constant: one", "checked", "", ""),
    ],
)
def test_marks(formula, verdict, mark, detail):
    [step] = judge(formula, BOOK)
    assert (step.verdict, step.mark, step.detail) == (verdict, mark, detail)


@pytest.mark.parametrize(
    "comment", ["% defintion", "% constant: two", "% not cited: x", "% wrongly"]
)
def test_other_comments_excuse_nothing(comment):
    assert verdicts(f"1 = 2 {comment}") == ["failed"]


def test_mark_covers_only_its_own_line():
    assert verdicts("q = 1 % definition\n= 2") == ["marked", "failed"]
    assert verdicts("% definition\n1 = 1") == ["failed", "checked"]
    assert verdicts("q = 1 % wrong: unreadable is not wrong") == ["failed"]


def test_given_covers_the_whole_formula_and_no_other():
    assert verdicts("a' = 5 % given: a := 3\n% given: k := 2") == ["checked"]
    assert verdicts("a' = 5") == ["failed"]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("0.74 - 0.286 = 0.354", ["failed"]),
        (r"\hat\pi = 38/100 = 0.38", ["checked"]),
        (r"\Phi(1.96) \approx 97.5\%", ["checked"]),
        (r"2\,3 = 6", ["failed"]),
        ("n = 100", []),
        ("< 0.001", []),
        (r"10 \to 110", []),
    ],
)
def test_inline_judges_only_arithmetic(formula, expected):
    assert verdicts(formula, inline=True) == expected


@pytest.mark.parametrize(
    "bad", ["a", "a: 3", "a := ", "a + b := 1", "X ~ Cauchy(0,1)", "X ~ Bin(n)", "wrt 2", "a := (1"]
)
def test_bad_declaration_names_its_line(bad):
    with pytest.raises(DeclarationError) as caught:
        Symbols().declare(f"# comment\nb: (0,1)\nc := 1; {bad}")
    assert caught.value.line == 2


def test_symbols_survive_the_trip_to_a_worker():
    formula = r"p(\pi) \propto \pi^{a-1}(1-\pi)^{b-1}"
    assert verdicts(formula) == ["checked"]
    assert judge(formula, pickle.loads(pickle.dumps(BOOK))) == judge(formula, BOOK)
