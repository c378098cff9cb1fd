"""Takes every formula of a page, typed or generated, to the step checker."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from driftguard.checks import identities, syntax
from driftguard.checks.prose import Prose, read
from driftguard.checks.results import facts
from driftguard.reading.page import Code, Comment, Display, Item, Page, Passage
from driftguard.run.records import Fault, Output, Run
from driftguard.steps import DeclarationError, Step, Symbols, judge
from driftguard.templates import Formula

_OPENING = re.compile(r"""\bshow\(\s*r?["']+\s*""")
_RELATION = re.compile(r"[=<>≤≥≈≠]|\\(?:approx|[lgn]eq?|[lg]t|propto)")


@dataclass
class Verdicts:
    steps: list[Step] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    harmless: set[Formula] = field(default_factory=set)  # most inline ones are a symbol, repeated

    def add(self, formula: Formula, line: int, symbols: Symbols) -> None:
        if formula in self.harmless:
            return
        steps = judge(formula.latex, symbols, inline=formula.inline)
        if formula.inline and not steps:
            self.harmless.add(formula)
        steps = identities.with_definitions_tried(steps, formula.latex, symbols)
        if formula.exact != formula.latex and all(step.verdict != "failed" for step in steps):
            # Rounding can hide a small slip, such as n for n − 1. The unrounded values cannot.
            exact = judge(formula.exact, symbols, inline=True)
            steps += [step for step in exact if step.verdict == "failed" and step.relation == "="]
        self.record(steps, line)

    def add_sentences(self, prose: Prose, run: Run, symbols: Symbols) -> None:
        formulas: dict[int, Formula] = {}
        for span, place in zip(prose.spans, prose.starts, strict=True):
            if span.kind == "math":
                formulas[place] = Formula(span.text, span.text, inline=True)
            elif span.kind == "{eval}" and isinstance(value := run.values.get(span.text), Formula):
                formulas[place] = value
        written = {place: formula.latex for place, formula in formulas.items()}
        written |= identities.equations_in_words(prose, written)
        stated = {place: latex for place, latex in written.items() if _RELATION.search(latex)}
        for place, formula in formulas.items():
            line, (mark, reason) = prose.span_at(place).line, prose.mark_at(place + 1)
            if mark:
                self.record(identities.judge_marked(written[place], mark, reason, symbols), line)
                continue
            self.add(formula, line, symbols)
            if place in stated:
                self.record(list(identities.judge(prose, stated, place, symbols)), line)

    def record(self, steps: list[Step], line: int) -> None:
        self.steps += steps
        for step in (step for step in steps if step.verdict == "failed"):
            said = f"step fails: {step.text}\n    {step.detail}" if step.relation else step.detail
            self.faults.append(Fault(line + step.line, said))


def check(page: Page, run: Run, book: Symbols) -> Verdicts:
    verdicts, outputs = Verdicts(), iter(run.outputs)
    for item, symbols in in_scope(page, book, verdicts.faults):
        if isinstance(item, Display):
            verdicts.add(Formula(item.latex, item.latex, inline=False), item.line, symbols)
        elif isinstance(item, Passage):
            verdicts.add_sentences(read(item, run), run, symbols)
        elif isinstance(item, Code):
            lines = _template_lines(item)
            for output in next(outputs, []):
                if _is_authored_tex(output):
                    latex = facts(output).get("latex", output["data"]["text/latex"].strip("$"))
                    line = next(lines, item.line)
                    exact = facts(output).get("exact", latex)
                    verdicts.add(Formula(latex, exact, inline=False), line, symbols)
                    verdicts.faults += syntax.formula(latex, line)
    return verdicts


def in_scope(
    page: Page, symbols: Symbols, faults: list[Fault] | None = None
) -> Iterator[tuple[Item, Symbols]]:
    """Give each item with the declarations in force there, and note any that is unreadable."""
    for item in page.items:
        if isinstance(item, Comment) and item.text.startswith("given:"):
            try:
                symbols = symbols.declare(item.text.removeprefix("given:"))
            except DeclarationError as error:
                if faults is not None:
                    faults.append(Fault(item.line, str(error)))
        yield item, symbols


def _is_authored_tex(output: Output) -> bool:
    """A library's own TeX, as from SymPy or statsmodels, is computed and cannot be marked."""
    plain = output.get("data", {}).get("text/plain", "")
    return "latex" in facts(output) or bool(re.match(r"<IPython\S*\.(Math|Latex) ", plain))


def _template_lines(cell: Code) -> Iterator[int]:
    for opening in _OPENING.finditer(cell.source):
        yield cell.line + cell.source.count("\n", 0, opening.end())
