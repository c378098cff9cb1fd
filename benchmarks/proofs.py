"""How much of other people's TeX the step checker reads.

    python -m benchmarks.proofs FOLDER

The folder holds Markdown files with $$ displays, such as P/ in a clone of The Book of Statistical
Proofs. A display is *read* if, once the declarations that the checker itself asks for are filled in
with stand-ins, every =, <, ≤, ≈ and ∝ in it is evaluated. A relation that is excused, as a
hypothesis is, has not been read. Stand-ins make most steps false, so this measures no accuracy.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from driftguard.steps import Step, Symbols, judge
from driftguard.steps.tokens import CHECKED

READ, NO_STEP = "read", "no relation, or only relations that are never checked"
STAND_INS = {
    "(low, high)": "(2, 3)",
    "low..high": "2..3",
    "...": "2",
    "distribution": "Bin(2, 0.4)",
}
# Failures that evaluation met, and that other declarations than the stand-ins could mend.
EVALUATED = re.compile(
    r"the left side is|diverges|converges too slowly|cannot run from|too much to compute|is empty"
    r"|too many digits cancel|never met|two cases apply|limit does not exist|not at a turning point"
    r"|name the variable of this .propto"
)
# A checker that took these for numbers would seem to read them.
MATRICES = re.compile(r"matrix\}|\^\{?\\(?:mathrm\{T\}|top|intercal)")
ROUNDS = 6


def displays(folder: Path) -> Iterator[str]:
    for page in sorted(folder.rglob("*.md")):
        for display in re.findall(r"\$\$(.+?)\$\$", page.read_text("utf-8"), re.DOTALL):
            yield re.sub(r"\\label\{[^{}]*\}", "", display)


def outcome(display: str) -> str:
    """READ, NO_STEP, or the first cause that keeps the display from being read."""
    symbols = Symbols()
    for _ in range(ROUNDS):
        steps = [step for step in judge(display, symbols) if step.relation in ("", *CHECKED)]
        asked = [line for step in steps if (line := asked_for(step))]
        if not asked:
            break
        try:
            symbols = symbols.declare("\n".join(asked))
        except ValueError:
            return "the declaration that was asked for cannot be read"
    if not steps:
        return NO_STEP
    if MATRICES.search(display):
        return "vectors and matrices are not checked"
    return next(filter(None, map(cause, steps)), READ)


def asked_for(step: Step) -> str:
    """Declarations that let the step be evaluated, if it lacks any."""
    if step.verdict == "marked" and step.detail == "a model":
        return f"{step.text.partition(' = ')[0]}: (2, 3)"
    line = step.detail.partition("\n    % given: ")[2]
    for blank, value in STAND_INS.items():
        line = line.replace(blank, value)
    return line


def cause(step: Step) -> str:
    if step.verdict == "marked":
        return f"excused as {step.detail}"
    if step.verdict == "checked" or EVALUATED.search(step.detail):
        return ""
    return re.split(r"\. Mend it| \(at |\n", step.detail)[0][:70]


def report(folder: Path) -> None:
    outcomes = Counter(map(outcome, displays(folder)))
    total, read, apart = outcomes.total(), outcomes.pop(READ, 0), outcomes.pop(NO_STEP, 0)
    print(f"{total} displays, of which {apart} have {NO_STEP}.")
    if total > apart:
        print(f"Read: {read} of the other {total - apart}, or {read / (total - apart):.0%}", end="")
        print(f" ({read / total:.0%} of all).")
    for reason, count in outcomes.most_common(15):
        print(f"{count:5}  {reason}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.proofs", description=__doc__)
    parser.add_argument("folder", type=Path)
    report(parser.parse_args().folder)
