"""Ordinary TeX is typeset, and bad TeX is reported once."""

from types import SimpleNamespace

import pytest
from docutils import nodes
from math_core import LatexError

import driftguard
from booksite import formulas
from driftguard.steps import Symbols, judge
from driftguard.steps.tex import rewrite


def shown(tex):
    text = "".join(formulas.to_mathml(tex, display=True).itertext())
    return "".join(symbol for symbol in text if symbol.isprintable() and symbol != " ")


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        *(
            (rf"\begin{{{name}}} a &= b \\ &= c \end{{{name}}}", "a=b=c")
            for name in ("split", "align", "align*", "flalign*")
        ),
        *(
            (rf"\begin{{{name}}} a \\ = b \end{{{name}}}", "a=b")
            for name in ("gather", "gather*", "multline", "multline*")
        ),
        (r"\begin{equation}\label{e} \begin{split} a &= b \end{split} \end{equation}", "a=b"),
        (r"\begin{alignat}{2} a &= b & c &= d \end{alignat}", "a=bc=d"),
        (r"\begin{alignedat}{1} a &= b \end{alignedat}", "a=b"),
        (r"\begin{aligned}[t] a &= b \\[-2pt] &= c \end{aligned}", "a=b=c"),
        (r"\begin{eqnarray*} a &=& b \nonumber \\ &=& c \end{eqnarray*}", "a=b=c"),
        (r"a &= b \\ &= \begin{cases} c & d \end{cases}", "a=b={cd"),
        (r"\begin{align} a &= b \tag{1} \\ \tag*{B} &= c \end{align}", "a=b(1)=cB"),
        (r"{n \choose k}", "(nk)"),
        (r"\color{red} a \textcolor{#00ff00}{b}", "ab"),
        (r"\mbox{if $x > 0$, then} \textnormal{so}", "ifx>0,thenso"),
        (r"\sum_{\substack{i = 1 \\ i \ne j}}", "∑i=1i≠j"),
        (r"x_1 + \dotsb + x_n, \dotsc", "x1+⋯+xn,..."),
        (r"\left. x \right|_0^1 [x]_0^1", "x|01[x]01"),
        (r"p(\theta|y) \log\prod x_i", "p(θ|y)log∏xi"),
        (r"a \overset{\eqref{two}}{=} b", "a=(two)b"),
        (r"\operatorname*{arg\,max}_x \lim\limits_y", "argmaxxlimy"),
    ],
)
def test_ordinary_tex_shows_its_symbols_and_no_others(tex, text):
    assert shown(tex) == text
    assert not any("bad TeX" in step.detail for step in judge(tex, Symbols()))


@pytest.mark.parametrize(
    ("tex", "label"),
    [
        (r"a = b \tag{2.3}", "(2.3)"),
        (r"\begin{equation} a = b \tag*{A} \end{equation}", "A"),
        (r"\begin{align} a &= b \tag{$\star$} \end{align}", "(⋆)"),
        (r"\begin{split} a &= \\ b \tag{4} \end{split}", "(4)"),
        ("a = b", ""),
    ],
)
def test_tag_is_the_label_and_leaves_the_formula(tex, label):
    assert (shown(tex), formulas.label(tex)) == ("a=b", label)


def test_pages_still_get_the_function_called_tex():
    assert callable(driftguard.tex)


def test_rewriting_keeps_each_line_in_its_place():
    tex = "\\begin{eqnarray} % note\na &=& b \\tag{1} \\\\[2pt]\n&=& \\mbox{c}\n\\end{eqnarray}"
    assert ["c}" in line for line in rewrite(tex).tex.split("\n")] == [False, False, True, False]


@pytest.mark.parametrize("tex", [r"\frac{1", r"\nonsense", r"a \\ b", r"a \tag{1} \tag{2}"])
def test_bad_tex_is_one_fault(tex, monkeypatch):
    with pytest.raises(LatexError):
        formulas.to_mathml(tex, display=True)
    [step] = judge(tex, Symbols())
    warnings = []
    logger = SimpleNamespace(warning=lambda form, text, location: warnings.append(text))
    monkeypatch.setattr(formulas, "logger", logger)
    formulas.typeset(nodes.math_block(tex, tex), reported={step.detail})
    assert warnings == []
    formulas.typeset(nodes.math_block(tex, tex))
    assert warnings == [step.detail]
