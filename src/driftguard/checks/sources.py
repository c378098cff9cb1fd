"""The pages that a formula sheet, a glossary or a ledger is checked against."""

from contextlib import suppress
from pathlib import Path

from driftguard.checks.references import target
from driftguard.reading.files import read_page
from driftguard.reading.page import Page, PageError, Passage


def read_sources(page: Page, parsed: dict[Path, Page]) -> dict[Path, Page]:
    """Read the pages that this one links to, so that a change to one has it checked again."""
    found = {}
    for file in source_files(page):
        with suppress(PageError):  # reported at that page
            found[file] = parsed.get(file) or read_page(file)
    # An included file is noted only as it is opened, so its page is read each time.
    parsed.update({file: source for file, source in found.items() if not source.included})
    return found


def source_files(page: Page) -> set[Path]:
    if not (page.settings.formula_sheet or page.settings.glossary or page.settings.ledger):
        return set()
    return {file for passage in page.passages for file in linked_pages(passage, page)}


def linked_pages(passage: Passage, page: Page) -> list[Path]:
    files = [target(span.text, page)[0] for span in passage.spans if span.kind == "link"]
    return [
        file
        for file in files
        if file.suffix in {".md", ".ipynb"} and file.is_file() and file != page.path
    ]
