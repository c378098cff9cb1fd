"""A short book, printed by Chromium and read back."""

import re
import sys
import unicodedata

import pytest
from books import Book, cell, notebook
from pypdf import PdfReader

from booksite.export.pdf import find_chromium

TOC = """\
format: jb-book
root: index
parts:
  - caption: Baking
    chapters: [file: weeks/loaves, file: weeks/rolls]
"""
LOAVES = notebook(
    cell(
        "from coursestats import Beta\nfrom figures_src.bayes import plot_update\n"
        "from bookwidgets import Curve, Scene, Slider, explore\n"
        "def rise(slope):\n    return Scene([Curve([0, 1], [0, slope])], {'Height': slope})\n"
        "slopes = Slider('Slope', [1, 2], start=2)"
    ),
    "Take $\\sqrt{\\theta}$, then [see the rolls](rolls.md#summary).\n\n## Summary\n",
    cell("plot_update(Beta(3, 7), Beta(41, 69), 'Share of crust')"),
    ":::{figure}\nThe crust.\n:::",
    cell("explore(rise, title='Rising dough', slope=slopes)"),
    "Knead.\n\n" * 40,
).replace("# Loaves\n", "# Loaves\n\n*In JupyterLab, run all the cells.*\n")


def print_book(book, **environment):
    return book.run(sys.executable, "-m", "booksite.pdf", **environment)


@pytest.fixture(scope="module")
def pdf(browser, tmp_path_factory):
    book = Book.course(tmp_path_factory.mktemp("Stats Notes é"))
    book.write("_toc.yml", TOC)
    book.write("index.md", "# Home\n")
    book.write("weeks/loaves.md", LOAVES)
    book.write("weeks/rolls.md", "# Rolls\n\n" + "Shape.\n\n" * 40 + "## Summary\n\nAll rolled.\n")
    for step in (book.build, lambda: print_book(book)):
        done = step()
        assert done.returncode == 0, done.stderr
    return PdfReader(book.root / "_build/book.pdf")


@pytest.fixture(scope="module")
def texts(pdf):
    return [unicodedata.normalize("NFKC", page.extract_text()) for page in pdf.pages]


def number_of(texts, words):
    return next(number for number, text in enumerate(texts, start=1) if words in text)


def linked_pages(pdf, number):
    names = [link.get_object()["/Dest"] for link in pdf.pages[number - 1]["/Annots"]]
    return [pdf.get_destination_page_number(pdf.named_destinations[name]) + 1 for name in names]


def test_contents_give_and_link_to_the_page_of_each_chapter(pdf, texts):
    starts = [number_of(texts, "see the rolls"), number_of(texts, "Shape.")]
    assert starts[1] > starts[0] + 1
    assert re.search(rf"Baking\s+Loaves\s+{starts[0]}\s+Rolls\s+{starts[1]}$", texts[1])
    assert linked_pages(pdf, 2) == starts
    marks = {m.title: pdf.get_destination_page_number(m) + 1 for m in pdf.outline if "/Title" in m}
    assert [marks["Loaves"], marks["Rolls"]] == starts


def test_link_finds_the_right_one_of_two_like_headings(pdf, texts):
    assert linked_pages(pdf, number_of(texts, "see the rolls")) == [number_of(texts, "All rolled")]


def test_title_page_carries_the_notice_and_later_pages_their_numbers(pdf, texts):
    assert "".join(pdf.metadata.title.split()) in "".join(texts[0].split())  # a long one wraps
    assert ["public study material" in text for text in texts] == [True] + [False] * len(texts[1:])
    assert [text.split()[0] for text in texts[1:]] == [str(n + 2) for n in range(len(texts) - 1)]


def test_formulas_figures_and_explorers_are_drawn_without_pixels(pdf, texts):
    whole = "\n".join(texts)
    assert "θ" in whole and "sqrt" not in whole
    assert re.search(r"Height\s+2", whole)
    assert not re.search("Explore with sliders|Download", whole)
    assert not [image for page in pdf.pages for image in page.images]
    drawn = pdf.pages[number_of(texts, "The crust.") - 1].get_contents().operations
    assert sum(operator in {b"l", b"c"} for _, operator in drawn) > 500


def test_missing_chromium_is_explained(tmp_path):
    refused = print_book(Book.tiny(tmp_path, index="# Home\n"), PATH=str(tmp_path))
    assert refused.returncode == 1
    assert re.fullmatch(r"The PDF is printed by Chromium: .* on PATH\.\n", refused.stderr)


def test_unbuilt_book_is_explained(browser, tmp_path):
    refused = print_book(Book.tiny(tmp_path, index="# Home\n"))
    assert refused.returncode == 1
    assert re.fullmatch(r"There is no .*: run `jupyter-book build .` first\.\n", refused.stderr)


def test_chrome_is_found_where_windows_installs_it(tmp_path, monkeypatch):
    chrome = tmp_path / "Google/Chrome/Application/chrome.exe"
    chrome.parent.mkdir(parents=True)
    chrome.touch(mode=0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path))
    assert find_chromium() == str(chrome)
