"""Whether a slip makes its page wrong, which is settled before any check is run on it.

The labels are model-labelled, from the edit and from the change in what a reader sees:

- wrong: the page now says, computes or draws something false, or contradicts itself.
- changed: the page differs, and all of it is still true.
- unseen: only bytes differ, as when an explorer draws the same curve backwards. It is left out.
"""

import csv
import difflib
from pathlib import Path

from benchmarks.mutation.kinds import ALWAYS_WRONG
from benchmarks.mutation.sample import Slip

FILE = Path(__file__).with_name("labels.csv")
LABELS = ("wrong", "changed", "unseen")
LONGEST_DIFF = 40  # lines on the console


def read_labels(file: Path = FILE) -> dict[str, str]:
    labels: dict[str, str] = {}
    with file.open(encoding="utf-8", newline="") as rows:
        for row in csv.DictReader(rows):
            if row["label"] not in LABELS or not row["reason"] or row["key"] in labels:
                raise ValueError(f"{row['key']} needs one row, with one of {LABELS} and a reason")
            labels[row["key"]] = row["label"]
    return labels


def label_of(slip: Slip, labels: dict[str, str]) -> str | None:
    return labels.get(slip.mutant.key, "wrong" if slip.kind in ALWAYS_WRONG else None)


def ask_for_label(slip: Slip, folder: Path) -> None:
    """Print a slip's diff, and save its whole pages and the pictures that differ."""
    diff = _diff(slip, context=1)
    print(f"\nUnlabelled. {slip.kind}: {slip.mutant}", *diff[:LONGEST_DIFF], sep="\n")
    if len(diff) > LONGEST_DIFF:
        print(f"... and {len(diff) - LONGEST_DIFF} more lines")
    # A sentence far from the edit can be made false by it.
    (folder / f"{slip.mutant.key}.diff").write_text("\n".join(_diff(slip, 10_000)), "utf-8")
    for before, after in slip.views.values():
        pictures = before.pictures | after.pictures
        for name in before.pictures.keys() ^ after.pictures.keys():
            (folder / name).write_bytes(pictures[name])


def _diff(slip: Slip, context: int) -> list[str]:
    lines = []
    for page, (before, after) in slip.views.items():
        diff = difflib.unified_diff(before.described, after.described, n=context, lineterm="")
        lines += [f"=== {page}", *list(diff)[3:]]
    return lines
