"""Checks the algebra of a sentence, where it claims an identity and states no condition."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from driftguard.checks.prose import Prose
from driftguard.steps import Step, Symbols, identities
from driftguard.steps.chains import Relation
from driftguard.steps.tokens import spell
from driftguard.steps.verdicts import Verdict

# Anywhere in a sentence, these make all that it says conditional, or deny it.
_CONDITIONAL = re.compile(
    r"(?i)\b(if|iff|when|whenever|unless|until|once|only (at|for|where)|provided|suppos\w+"
    r"|assum\w+|condition\w*|case|hypothes[ie]s|null|alternative|requires?|satisf\w+|constraint"
    r"|such that|so that|whether|which values?|for (which|what|some)|must|need|want"
    r"|false|wrong|mistake\w*|tempting|not true|negative)\b"
)
# These reach on through the paragraph, since an equation is solved in several sentences.
_SOLVING = re.compile(r"(?i)\b(solv\w+|solutions?|equat\w+|(?<!square )roots?)\b")
# These introduce an equation, unless one side is a name with a meaning: "where SE = ...".
_SETTING = re.compile(
    r"(?i)\b(where|at|with|for|under|set\w*|let\w*|put\w*|take|taking|choose|find|make|makes)\b[^,;:]*$"
)
# The first side must be the whole subject, as it is not in "the slope of $x^2$ is $2x$".
_EQUATES = re.compile(
    r"(?i)(?:(?:^|, |\b(?:since|because|so|as|then|but|now) )<,? (?:which )?(?:is|equals)"
    r"|\b(?:re)?write < as) >$"
)
_MEND = (
    "If this is a condition, say so with 'if' or 'when'; or follow it with "
    "<!-- wrong: why --> or <!-- unchecked: why -->"
)


def equations_in_words(prose: Prose, formulas: dict[int, str]) -> dict[int, str]:
    """Give "$a$ is $b$" and "write $a$ as $b$" as equations, at the place of the second side."""
    found = {}
    for first, second in pairwise(formulas):
        sides = formulas[first], formulas[second]
        words = f"{prose.around(first, first)[0]}<{prose.text[first + 1 : second]}>"
        ends = re.match(r"[.,;:]|$", prose.text[second + 1 :])
        if ends and _EQUATES.search(words) and not any(map(identities.relations_in, sides)):
            found[second] = " = ".join(sides)
    return found


def judge(prose: Prose, formulas: dict[int, str], place: int, symbols: Symbols) -> Iterator[Step]:
    """Judge one of a passage's formulas, which are given by their places in its text."""
    for relation in identities.relations_in(formulas[place]):
        known = identities.with_plain_numbers(relation, symbols)
        if not identities.is_identity(relation, known):
            continue
        if _is_conditional(relation, prose, formulas, place, known):
            continue
        refutation = identities.refutation(relation, known)
        is_equation = relation.sign.text == "="
        if refutation == "":
            yield _step(relation, "checked")
        elif refutation and (is_equation or identities.never_holds(relation, known)):
            yield _step(relation, "failed", detail=f"{refutation}. {_MEND}")


def judge_marked(latex: str, mark: str, reason: str, symbols: Symbols) -> list[Step]:
    relations = identities.relations_in(latex)
    if not reason:
        return [Step(0, "", latex, "failed", mark, f"give a reason: <!-- {mark}: why -->")]
    if mark == "wrong" and relations:
        tried = [(one, identities.with_plain_numbers(one, symbols)) for one in relations]
        if all(identities.refutation(*pair) == "" for pair in tried):
            return [_step(relations[0], "failed", mark, "marked wrong, yet it holds")]
        if not any(identities.refutation(*pair) for pair in tried):
            mark = "unchecked"  # the report says that a step marked wrong is known to be
    return [_step(relation, "marked", mark, reason) for relation in relations]


def with_definitions_tried(steps: list[Step], latex: str, symbols: Symbols) -> list[Step]:
    """Check each step marked as a definition, or cited, whose left side already has a meaning."""
    marked = [
        place
        for place, one in enumerate(steps)
        if one.verdict == "marked" and one.mark in ("definition", "cited")
    ]
    if not marked:
        return steps
    steps, symbols = list(steps), identities.with_own_declarations(latex, symbols)
    for line in {steps[place].line for place in marked}:
        places = [place for place in marked if steps[place].line == line]
        relations = [one for one in identities.relations_in(latex) if one.sign.line == line]
        for place, relation in zip(places, relations, strict=False):
            is_plain = relation.sign.text in ("=", r"\propto") and not (
                relation.conditions or relation.is_hypothesis
            )
            if not (is_plain and identities.has_meaning(relation.left, symbols.scope)):
                continue
            if refutation := identities.refutation(relation, symbols):
                mend = "The left side is declared to mean something else: mend one or the other"
                steps[place] = replace(
                    steps[place], verdict="failed", detail=f"{refutation}. {mend}"
                )
            elif refutation == "":
                steps[place] = replace(steps[place], verdict="checked", mark="", detail="")
    return steps


def _step(relation: Relation, verdict: Verdict, mark: str = "", detail: str = "") -> Step:
    left, sign, right = spell(relation.left), relation.sign, spell(relation.right)
    return Step(sign.line, sign.text, f"{left} {sign.text} {right}", verdict, mark, detail)


def _is_conditional(
    relation: Relation, prose: Prose, formulas: dict[int, str], place: int, symbols: Symbols
) -> bool:
    before, after = prose.around(place, place + 1)
    if _CONDITIONAL.search(f"{before} {after}"):
        return True
    sides = (relation.left, relation.right)
    if not any(identities.has_meaning(side, symbols.scope) for side in sides) and (
        _SETTING.search(before) or _SOLVING.search(prose.text[: place + 1 + len(after)])
    ):
        return True
    # "With b = 0, (a+b)^2 = a^2 + b^2" is true, and so it is if b = 0 came a sentence before.
    others = (latex for at, latex in formulas.items() if at <= place + len(after))
    return any(
        identities.restricts(other, relation, symbols)
        for latex in others
        for other in identities.relations_in(latex)
        if other is not relation
    )
