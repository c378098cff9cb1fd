"""The real book: what its pages say, and that they keep to its conventions."""

import re
import unicodedata
from pathlib import Path

import jupytext
import pytest
from books import ROOT, page_text

from driftguard import baselines
from driftguard.reading import contents
from driftguard.reading.files import read_page

PAGES = contents.pages(ROOT)
NOTEBOOKS = [page for page in PAGES if read_page(page).is_notebook]
EXPECTED = Path(__file__).with_name("expected")
each = {"ids": lambda page: page.stem}


def built(site, page):
    return page_text(site / page.relative_to(ROOT).with_suffix(".html"))


def squeezed(text):
    """Without spaces, and with the italic letters of formulas as plain ones."""
    return re.sub(r"\s", "", unicodedata.normalize("NFKC", text))


@pytest.mark.parametrize(
    "page", [p for p in PAGES if (EXPECTED / f"{p.stem}.txt").exists()], **each
)
def test_page_shows_the_independently_computed_values(site, page):
    lines = (EXPECTED / f"{page.stem}.txt").read_text("utf-8").splitlines()
    phrases = [line for line in lines if line and not line.startswith("#")]
    shown = squeezed(built(site, page))
    assert phrases
    assert [phrase for phrase in phrases if squeezed(phrase) not in shown] == []


@pytest.mark.parametrize("page", NOTEBOOKS, **each)
def test_baseline_is_of_this_page(page):
    advice = f"{page.name} has changed since its baseline: run `make accept`, and read its changes"
    assert baselines.is_current(read_page(page), ROOT), advice


def test_every_baseline_has_a_page():
    pinned = {file.stem for file in (ROOT / baselines.FOLDER).glob("*.ipynb")}
    assert pinned == {page.stem for page in NOTEBOOKS}, "run `make accept`"


@pytest.mark.parametrize("page", NOTEBOOKS, **each)
def test_saving_from_jupyterlab_would_change_nothing(page):
    source = page.read_text("utf-8")
    assert jupytext.writes(jupytext.reads(source, "md:myst"), "md:myst") == source


def table_rows(markdown):
    rows = re.findall(r"(?m)^\| (\$.*?) \| (.*?) \|", markdown)
    assert rows
    return rows


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "\n## Notation\n" in p.read_text("utf-8")], **each
)
def test_notation_agrees_with_the_ledger(page):
    ledger = table_rows((ROOT / "content/reference/notation.md").read_text("utf-8"))
    section = page.read_text("utf-8").split("\n## Notation\n")[1].split("\n## ")[0]
    rows = [(symbol, meaning.split(": ")[0]) for symbol, meaning in table_rows(section)]
    assert [row for row in rows if row not in ledger] == []


def test_report_shows_that_most_steps_of_each_week_are_checked(site):
    rows = re.findall(
        r"Week (\d+) \d+ \d+ (\d+) (\d+) ", page_text(site / "content/reference/checks.html")
    )
    assert len(rows) == sum(page.parent.name == "weeks" for page in PAGES)
    assert [week for week, checked, marked in rows if int(checked) < 4 * int(marked)] == []


def test_practice_answers_are_published_nowhere(site):
    files = [file for file in site.rglob("*") if file.suffix in {".html", ".js", ".ipynb", ".md"}]
    texts = [file.read_text("utf-8") for file in files]
    assert not [text for text in texts if "Beta(68, 132)" in text or "Beta(35, 25)" in text]
