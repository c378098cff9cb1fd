"""Takes every formula of a page, typed or generated, to the step checker."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from driftguard.checks import syntax
from driftguard.checks.results import facts
from driftguard.reading.page import Code, Comment, Display, Page, Passage
from driftguard.run.records import Fault, Output, Run
from driftguard.steps import DeclarationError, Step, Symbols, judge
from driftguard.templates import Formula

_OPENING = re.compile(r"""\bshow\(\s*r?["']+\s*""")


@dataclass
class Verdicts:
    steps: list[Step] = field(default_factory=list)  # of displayed formulas
    faults: list[Fault] = field(default_factory=list)

    def add(self, formula: Formula, line: int, symbols: Symbols) -> None:
        steps = judge(formula.latex, symbols, inline=formula.inline)
        failed = [step for step in steps if step.verdict == "failed"]
        if not failed and formula.exact != formula.latex:
            # Rounding can hide a small slip, such as n for n − 1. The unrounded values cannot.
            exact = judge(formula.exact, symbols, inline=True)
            failed = [step for step in exact if step.verdict == "failed" and step.relation == "="]
        for step in failed:
            said = f"step fails: {step.text}\n    {step.detail}" if step.relation else step.detail
            self.faults.append(Fault(line + step.line, said))
        if not formula.inline:
            self.steps += steps


def check(page: Page, run: Run, symbols: Symbols) -> Verdicts:
    verdicts, outputs = Verdicts(), iter(run.outputs)
    for item in page.items:
        if isinstance(item, Comment) and item.text.startswith("given:"):
            try:
                symbols = symbols.declare(item.text.removeprefix("given:"))
            except DeclarationError as error:
                verdicts.faults.append(Fault(item.line, str(error)))
        elif isinstance(item, Display):
            verdicts.add(Formula(item.latex, item.latex, inline=False), item.line, symbols)
        elif isinstance(item, Passage):
            for span in item.spans:
                value = run.values.get(span.text) if span.kind == "{eval}" else None
                if span.kind == "math":
                    value = Formula(span.text, span.text, inline=True)
                if isinstance(value, Formula):
                    verdicts.add(value, span.line, symbols)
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


def _is_authored_tex(output: Output) -> bool:
    """A library's own TeX, as from SymPy or statsmodels, is computed and cannot be marked."""
    plain = output.get("data", {}).get("text/plain", "")
    return "latex" in facts(output) or bool(re.match(r"<IPython\S*\.(Math|Latex) ", plain))


def _template_lines(cell: Code) -> Iterator[int]:
    for opening in _OPENING.finditer(cell.source):
        yield cell.line + cell.source.count("\n", 0, opening.end())
