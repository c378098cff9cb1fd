"""The whole book on other studies: what crashes, and which sentences become false."""

import re
import shutil
from collections import Counter
from pathlib import Path

from benchmarks import studies
from benchmarks.copies import ROOT, copy_book
from benchmarks.reading import as_read
from driftguard.reading import contents
from driftguard.run.pool import Pool
from driftguard.run.records import Review

CASES = {case.name: case for case in sorted(ROOT.glob("tests/studies/*/"))}
_PHRASES = shutil.ignore_patterns("*.txt")
_MIXTURES = [
    ("8 answers", "rounded to 30"),
    ("8 answers", "k = 0", "many zeros"),
    ("k = n", "conflicting prior", "rounded to 15"),
    ("heavy skew", "rounded to 5", "conflicting prior"),
    ("heavy skew", "many zeros", "rounded to 15"),
    ("reversed effect", "8 answers", "rounded to 15"),
]
DRAWN: dict[str, tuple[str, ...]] = {
    **{f"tidy {number}": () for number in range(1, 6)},
    **{trait: (trait,) for trait in studies.TRAITS},
    **{", ".join(traits): traits for traits in _MIXTURES},
}
STUDIES = [*DRAWN, *CASES]
# Results of the original study that another is very unlikely to share, and its settings.
OLD_VALUES = re.compile(
    r"Beta\(41, 69\)|Beta\(3, 7\)|\b38 of 100\b|\(44\.9, 54\.7\)|\(0\.285, 0\.4[67]5\)"
    r"|\(0\.291, 0\.478\)|0\.002106|0\.02642|Blackboard"
)


def run(scratch: Path) -> None:
    small = copy_book(scratch / "small")
    studies.add_a_few_answers(small / "content/data")
    print(f"A few more answers: {len(faults(review_book(small)))} faults")
    totals: Counter[str] = Counter()
    for number, name in enumerate(STUDIES):
        book = copy_book(scratch / str(number))
        write_study(name, book / "content/data")
        reviews = review_book(book)
        found, left = faults(reviews), [] if name in CASES else old_values(reviews)
        for problem in [*found, *left]:
            print(f"{name}: {problem}", flush=True)
        false = sum(" is false" in fault for fault in found)
        totals.update({"Crashes or failed steps": len(found) - false, "False sentences": false})
        totals["Values of the original study left on a page"] += len(left)
    print(f"{len(STUDIES)} studies", *(f"{kind}: {n}" for kind, n in totals.items()), sep="\n")


def write_study(name: str, folder: Path) -> None:
    """Write one of `STUDIES` over the files in a folder."""
    if name in CASES:
        for source in (ROOT / "tests/frozen_study", CASES[name]):
            shutil.copytree(source, folder, ignore=_PHRASES, dirs_exist_ok=True)
    else:
        studies.draw(STUDIES.index(name), DRAWN[name]).write(folder)


def review_book(book: Path) -> list[Review]:
    with Pool(book) as pool:
        return pool.review_all(contents.pages(book))


def faults(reviews: list[Review]) -> list[str]:
    return [
        f"{review.page.path.name}:{fault.line}: {fault.message.splitlines()[0]}"
        for review in reviews
        for fault in review.faults
    ]


def old_values(reviews: list[Review]) -> list[str]:
    return [
        f"{review.page.path.name}: {old}"
        for review in reviews
        for old in OLD_VALUES.findall(as_read(review))
    ]
