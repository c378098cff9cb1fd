"""The mutation benchmark's tables, survivors and headline."""

import csv
from dataclasses import dataclass
from pathlib import Path

from benchmarks.mutation.sample import Slip

# A column's heading -> the checks of which any one may object.
BUILD = {"Build": ["build"]}
TESTS = {
    "Build or nbval": ["build", "nbval"],
    "Build, nbval or source comparison": ["build", "nbval", "source"],
}
STOCK = {"Stock, with nbval": ["stock"]}


@dataclass(frozen=True)
class Outcome:
    slip: Slip
    label: str
    objections: dict[str, str]  # for each check that was run; "" if it passed

    def stopped_by(self, checks: list[str]) -> bool:
        return any(self.objections.get(check) for check in checks)


def report(outcomes: list[Outcome], columns: dict[str, list[str]], unlabelled: int) -> None:
    wrong = [outcome for outcome in outcomes if outcome.label == "wrong"]
    changed = [outcome for outcome in outcomes if outcome.label == "changed"]
    _table("Slips that make a page wrong", wrong, columns, total=not unlabelled)
    _table("Slips that only change it", changed, columns, total=not unlabelled)
    for kind, group in _by_kind([o for o in wrong if not o.stopped_by(["build"])]).items():
        print(f"\nWrong, and built. {kind}:")
        for outcome in group:
            later = ", ".join(check for check, said in outcome.objections.items() if said)
            print(f"- {outcome.slip.mutant}" + f"\n  caught by: {later}" * bool(later))
    if unlabelled:
        print(f"\nThere is no headline while {unlabelled} slips have no label.")
    elif wrong:
        print(f"\nThe build alone refuses {_share(wrong, ['build'])} of {len(wrong)} wrong pages.")


def save(outcomes: list[Outcome], file: Path) -> None:
    """Keep what each check said, so that any cell of the tables can be traced."""
    with file.open("w", encoding="utf-8", newline="") as rows:
        writer = csv.DictWriter(rows, ["key", "kind", "label", "build", "nbval", "source", "stock"])
        writer.writeheader()
        for o in outcomes:
            said = {check: objection or "passed" for check, objection in o.objections.items()}
            writer.writerow(
                {"key": o.slip.mutant.key, "kind": o.slip.kind, "label": o.label} | said
            )


def _table(title: str, outcomes: list[Outcome], columns: dict[str, list[str]], total: bool) -> None:
    if not outcomes:
        return
    print(f"\n| {title} | Counted | {' | '.join(columns)} |\n" + "|---" * (len(columns) + 2) + "|")
    for kind, group in _by_kind(outcomes).items():
        counts = [sum(o.stopped_by(checks) for o in group) for checks in columns.values()]
        print(f"| {kind} | {len(group)} | {' | '.join(map(str, counts))} |")
    if total:
        shares = [_share(outcomes, checks) for checks in columns.values()]
        print(f"| All | {len(outcomes)} | {' | '.join(shares)} |")


def _share(outcomes: list[Outcome], checks: list[str]) -> str:
    count = sum(outcome.stopped_by(checks) for outcome in outcomes)
    return f"{count} ({count / len(outcomes):.0%})"


def _by_kind(outcomes: list[Outcome]) -> dict[str, list[Outcome]]:
    groups: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        groups.setdefault(outcome.slip.kind, []).append(outcome)
    return groups
