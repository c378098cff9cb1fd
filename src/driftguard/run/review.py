"""Runs one page and applies every check to it."""

import ast
import re
import time
from dataclasses import replace
from pathlib import Path

from driftguard.checks import (
    definitions,
    entries,
    outputs,
    prose,
    references,
    results,
    settings,
    sheet,
    syntax,
    typed_code,
)
from driftguard.checks.sources import linked_pages, read_sources, source_files
from driftguard.reading import config
from driftguard.reading.files import fill
from driftguard.reading.page import Comment, Item, Page, PageError, Passage
from driftguard.run import checklist, later
from driftguard.run.dependencies import recorder
from driftguard.run.execution import execute
from driftguard.run.memory import Memory
from driftguard.run.options import Options, read_options
from driftguard.run.records import Fault, Job, Progress, Review, Tally
from driftguard.steps import Step, Symbols


def review(job: Job, progress: Progress, parsed: dict[Path, Page]) -> Review:
    """Review a page in this process, which is of no further use once it has run a cell.

    ``parsed`` holds the sources that earlier jobs have read, and gains this one's.
    """
    recorder().restart()
    page = Page(job.page)
    try:
        fill(page)
        options = read_options(page, job.root) if page.is_notebook else None
    except PageError as error:
        return Review(Page(job.page), faults=[_placed(Fault(error.line, str(error)), page)])
    found, started = Review(page), time.process_time()
    citing = _entries_for(job, page)
    sources = read_sources(citing, parsed)
    _note_files(found, job.root, sources)
    if job.defers:
        found.sources = dict.fromkeys(map(str, source_files(page)), "unread")
    if isinstance(declared := checklist.book_settings(job.root), Fault):
        found.faults.append(declared)
        return found
    book, symbols = declared
    if not job.changed:
        memory = Memory.of(job.page, job.memory)
        if options:
            _run(found, job.root, options, book, memory, progress)
        _check(found, job.root, book, symbols, memory)
        memory.save()
    found.faults += [*sheet.check(citing, sources, symbols), *definitions.check(page, sources)]
    found.faults += entries.check(citing, sources)
    found.checking_seconds += time.process_time() - started
    faults = dict.fromkeys(_placed(fault, page) for fault in found.faults)
    found.faults = sorted(faults, key=lambda fault: (fault.file, fault.line))
    return found


def _entries_for(job: Job, page: Page) -> Page:
    """Keep the declarations, and each passage that this job is for, with what follows it."""
    if not (job.changed or job.defers) or not source_files(page):
        return page
    items: list[Item] = []
    is_kept = job.defers
    for item in page.items:
        if isinstance(item, Passage):
            linked = linked_pages(item, page)
            is_kept = not linked if job.defers else not job.changed.isdisjoint(linked)
        if is_kept or isinstance(item, Comment):
            items.append(item)
    return replace(page, items=items)


def _note_files(found: Review, root: Path, sources: dict[Path, Page]) -> None:
    found.dependencies = recorder().files(root / settings.FILE, *sources)
    included = {file for page in [found.page, *sources.values()] for file in page.included}
    for file in map(str, sources.keys() - included):
        found.sources[file] = found.dependencies.pop(file)


def _placed(fault: Fault, page: Page) -> Fault:
    """Send a fault in an included file to that file."""
    file, line = page.place(fault.line)
    return fault if file == page.path else Fault(line, fault.message, str(file))


def _run(
    found: Review,
    root: Path,
    options: Options,
    book: settings.Settings,
    memory: Memory,
    progress: Progress,
) -> None:
    """Run the cells and check the files that they use, unless nothing of that has changed."""
    if recalled := memory.recall(found.page, options):
        found.run, files = recalled
    else:
        recorder().restart()
        started = time.process_time()
        with later.collecting() as checks:
            run = execute(found.page, options, lambda line: progress.reach(line, options.timeout))
        found.checking_seconds -= time.process_time() - started
        files = recorder().files(root / settings.FILE, root / config.FILE)
        found.run, shown = run, results.all_shown(run)
        found.faults += [*run.faults, *(fault for check in checks for fault in check())]
        for file in map(Path, files):
            # The libraries under src/ compute; the book's other modules write labels.
            if file.suffix == ".py" and root in file.parents and root / "src" not in file.parents:
                found.faults += typed_code.check_module(file, shown, book.names)
        if not found.faults:
            memory.keep(found.page, options, run, files)
    found.dependencies = files | found.dependencies


def _check(
    found: Review, root: Path, book: settings.Settings, symbols: Symbols, memory: Memory
) -> None:
    page, run = found.page, found.run
    verdicts = memory.check_formulas(page, run, symbols, book.symbols)
    passages = [prose.read(passage, run) for passage in page.passages]
    if not page.settings.allow_typed_numbers:
        found.faults += checklist.typed(page, run, book.names)
    found.faults += [
        *syntax.check(page),
        *outputs.dropped(page),
        *checklist.shown(page, run, passages),
        *verdicts.faults,
        *references.check(page, passages, root),
    ]
    found.tally = _tally(page, verdicts.steps)


def _tally(page: Page, steps: list[Step]) -> Tally:
    roles = [span.text.strip() for passage in page.passages for span in passage.values]
    code = [*roles, *(cell.source for cell in page.cells)]
    worded_code = [typed_code.parse(part) for part in code if re.search("claim|compare", part)]
    calls = [typed_code.called(node) for tree in worded_code for node in ast.walk(tree)]
    worded = sum(role.startswith(("claim(", "compare(")) for role in roles)
    slots = sum(part.count("@") for part in code if "show(" in part)
    constants = re.findall(
        r"(?:<!--|%|#) *constant: *(.*?) *(?:-->|\n)", "\n".join([*page.lines.values(), ""])
    )
    claims = calls.count("claim") + calls.count("compare")
    checked = sum(step.verdict == "checked" for step in steps)
    marked = [(step.text, step.mark, step.detail) for step in steps if step.verdict == "marked"]
    return Tally(
        len(roles) - worded + slots,
        claims,
        checked,
        marked,
        constants,
        page.settings.allow_typed_numbers,
    )
