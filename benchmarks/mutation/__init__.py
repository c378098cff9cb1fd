"""How many wrong pages the build refuses, beside the tests and beside stock nbval."""

import os
import re
import shutil
import sys
import time
from collections import Counter
from pathlib import Path

from benchmarks.copies import ROOT, copy_book
from benchmarks.mutation import report as reports
from benchmarks.mutation.book import Book
from benchmarks.mutation.kinds import KINDS
from benchmarks.mutation.labels import FILE, ask_for_label, label_of, read_labels
from benchmarks.mutation.mutants import in_drawing_order
from benchmarks.mutation.sample import Slip, draw, unchanged_views
from benchmarks.mutation.trials import Trials, on_every_core
from driftguard.reading import contents
from driftguard.run.pool import Pool

SEED = int(os.environ.get("MUTATION_SEED", 1))
EACH_KIND = int(os.environ.get("MUTATION_EACH", 11))
FILES = os.environ.get("MUTATION_FILES", "")  # a pattern, to try a few files only
# "none" only lists the slips that need a label. The other columns bring the build's with them.
CHOSEN = set(os.environ.get("MUTATION_COLUMNS", "build,tests,stock").split(",")) - {"none"}
COLUMNS = {"build": reports.BUILD, "tests": reports.TESTS, "stock": reports.STOCK}
RESULTS = ROOT / "_build/mutation"


def run(scratch: Path) -> None:
    if CHOSEN - COLUMNS.keys():
        raise SystemExit(f"MUTATION_COLUMNS is none, or any of {','.join(COLUMNS)}")
    labels = read_labels()
    shutil.rmtree(RESULTS, ignore_errors=True)
    RESULTS.mkdir(parents=True)
    root = copy_book(scratch / "book").resolve()
    with Pool(root) as pool:
        book = Book(root, pool.review_all(contents.pages(root)))
    slips = _sample(book)
    labelled = [(slip, label_of(slip, labels)) for slip in slips]
    unlabelled = [slip for slip, label in labelled if label is None]
    for slip in unlabelled:
        ask_for_label(slip, RESULTS)
    tally = Counter(label or "unlabelled" for _, label in labelled)
    print("\nLabels:", ", ".join(f"{count} {label}" for label, count in tally.items()))
    if unlabelled:
        print(f"Add the missing ones to {FILE}. Whole pages and pictures are in {RESULTS}.")
    # No check is run on an unlabelled slip, so that its outcome cannot sway its label.
    counted = [(slip, label) for slip, label in labelled if label and label != "unseen"]
    if CHOSEN:
        outcomes = _try(book, counted, scratch)
        reports.save(outcomes, RESULTS / "outcomes.csv")
        shown = [COLUMNS[name] for name in COLUMNS if name in {"build", *CHOSEN}]
        columns = {heading: checks for group in shown for heading, checks in group.items()}
        reports.report(outcomes, columns, len(unlabelled))


def _sample(book: Book) -> list[Slip]:
    started = time.perf_counter()
    mutants = {
        kind: in_drawing_order((m for m in make(book) if re.search(FILES, m.line.file)), SEED)
        for kind, make in KINDS.items()
    }
    files = {mutant.line.file for group in mutants.values() for mutant in group}
    before = unchanged_views(book, _readers(book, files))
    draws = on_every_core(lambda kind: draw(book, before, kind, mutants[kind], EACH_KIND), KINDS)
    print("| Slip | Possible | Drawn | Passed over: unseen | Passed over: crashed |")
    print("|---|---|---|---|---|")
    for kind, drawn in zip(KINDS, draws, strict=True):
        left_out = f"{drawn.left_out['unseen']} | {drawn.left_out['crashed']}"
        print(f"| {kind} | {len(mutants[kind])} | {len(drawn.slips)} | {left_out} |")
    _progress("Drew the sample", started)
    return [slip for drawn in draws for slip in drawn.slips]


def _try(book: Book, counted: list[tuple[Slip, str]], scratch: Path) -> list[reports.Outcome]:
    started = time.perf_counter()
    pages = _readers(book, {file for file in book.readers if re.search(FILES, file)})
    trials = Trials(book, pages, CHOSEN, scratch)
    if alarms := trials.false_alarms():
        raise RuntimeError("\n".join(["A check objects to an unchanged page:", *alarms]))
    print(f"No false alarm on {len(pages)} unchanged pages.")
    _progress("Prepared the copies", started)

    def try_one(labelled: tuple[Slip, str]) -> reports.Outcome:
        (slip, label), started = labelled, time.perf_counter()
        outcome = reports.Outcome(slip, label, trials.objections(slip.mutant))
        _progress(f"Tried {slip.mutant.key}", started)
        return outcome

    outcomes = on_every_core(try_one, counted)
    trials.confirm_restored()
    return outcomes


def _readers(book: Book, files: set[str]) -> list[str]:
    return sorted({page for file in files for page in book.readers[file]})


def _progress(done: str, started: float) -> None:
    print(f"{done} in {time.perf_counter() - started:.1f} s", file=sys.stderr, flush=True)
