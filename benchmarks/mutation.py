"""How many seeded slips the build and the tests catch, beside stock Jupyter Book with nbval."""

import os
import random
import re
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import nbformat

from benchmarks.copies import ROOT, copy_book
from benchmarks.mutants import KINDS, Mutant
from driftguard import baselines
from driftguard.reading import contents
from driftguard.reading.page import ROLE
from driftguard.run.pool import Pool
from driftguard.run.records import Review

SEED = int(os.environ.get("MUTATION_SEED", 1))
EACH_KIND = 50


@dataclass(frozen=True)
class Outcome:
    mutant: Mutant
    visible: bool
    by_build: bool
    by_tests: bool
    by_stock: bool


def run(scratch: Path) -> None:
    book = copy_book(scratch / "book").resolve()
    with Pool(book) as pool:
        reviews = [r for r in pool.review_all(contents.pages(book)) if r.page.is_notebook]
    alarms = [review for review in reviews if review.faults or _tests_fail(review, book)]
    print(f"False alarms on the book: {len(alarms)} of {len(reviews)} pages")
    print(
        "| Mutant | Visible | Build | Build or tests | Stock, with nbval |\n|---|---|---|---|---|"
    )
    rng, visible = random.Random(SEED), []
    for kind, mutants in KINDS.items():
        chosen = rng.sample([(r, mutant) for r in reviews for mutant in mutants(r)], EACH_KIND)
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            outcomes = [o for o in threads.map(lambda pair: _try(book, *pair), chosen) if o.visible]
        _print_row(kind, outcomes)
        visible += outcomes
    _print_row("All", visible)
    for mutant in (o.mutant for o in visible if not (o.by_build or o.by_tests)):
        print(f"Survived: {mutant.file.name}:{mutant.line}: {mutant.old} -> {mutant.new}")


def _print_row(kind: str, outcomes: list[Outcome]) -> None:
    caught = zip(
        *((o.by_build, o.by_build or o.by_tests, o.by_stock) for o in outcomes), strict=True
    )
    shares = " | ".join(f"{sum(column) / len(outcomes):.1%}" for column in caught)
    print(f"| {kind} | {len(outcomes)} | {shares} |", flush=True)


def _try(book: Path, original: Review, mutant: Mutant) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        root = shutil.copytree(book, Path(folder, "book")).resolve()
        file = root / mutant.file.relative_to(book)
        file.write_text(mutant.applied_to(file.read_text("utf-8")), "utf-8")
        with Pool(root, timeout=30) as pool:
            review = pool.submit(root / original.page.path.relative_to(book)).get()
        by_tests = bool(review.run.faults or not review.page.source) or _tests_fail(review, root)
    raised = any("cell raised" in fault.message for fault in review.faults)
    return Outcome(
        mutant,
        visible=_seen(review) != _seen(original),
        by_build=bool(review.faults),
        by_tests=by_tests,
        by_stock=raised or _stock_pins(review) != _stock_pins(original),
    )


def _tests_fail(review: Review, root: Path) -> bool:
    """Compare what nbval and the page's own test compare: a baseline's cells and their text."""
    pinned = nbformat.read(baselines.path_for(review.page.path, ROOT), 4)
    return bool(baselines.derive(review.page, review.run, root).cells != pinned.cells)


def _seen(review: Review) -> object:
    """Give what a reader sees: the text, the visible code, and every output as it is drawn."""
    source = review.page.source
    for cell in (cell for cell in review.page.cells if cell.hidden):
        source = source.replace(cell.source, "")
    outputs = [(o.get("text"), o.get("data")) for cell in review.run.outputs for o in cell]
    # A value counts where it stands, so a number typed in its place differs from it.
    text = ROLE.sub(lambda role: f"<{review.run.values.get(role[1])}>", source)
    return text, re.sub(r"\s+", " ", repr(outputs))


def _stock_pins(review: Review) -> list[str]:
    """Give what nbval compares in an executed stock notebook: text, but no figure or prose."""
    outputs = [output for cell in review.run.outputs for output in cell]
    pictures = {"image/svg+xml", "image/png", "text/html"}
    texts = [output for output in outputs if not pictures & output.get("data", {}).keys()]
    return [output.get("text") or output["data"]["text/plain"] for output in texts]
