"""A review repeats only what an edit can have changed, and finds what a first review would."""

from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest
from books import Book, cell, notebook
from problem_files import FILE, SHARE, bakery

from driftguard.run.pool import Pool

COUNT = cell('print("x", end="", file=open(".runs", "a"))')
PAGE = notebook(
    "It is dark.",
    COUNT,
    cell('import os\nflour = int(open("flour.csv").read()) + os.path.exists("more.csv")'),
    cell("from IPython.display import clear_output\nclear_output()"),
    "Use {eval}`flour` g, since $(a+b)^2 = a^2 + 2ab + b^2$.",
    "% given: x: (0,1); y := 2x\n\n$$\ny + x = 3x\n$$",
)
# What is replaced, by what, whether the cells must run again, and whether that is a fault.
EDITS = {
    "a sentence": ("rye.md", "It is dark.", "It is dark.\n\nIt is sour.", False, False),
    "a typed number": ("rye.md", "dark.", "0.182 kg.", False, True),
    "a step": ("rye.md", "= 3x", "= 4x", False, True),
    "a step in a sentence": ("rye.md", "2ab", "ab", False, True),
    "a declaration": ("rye.md", "y := 2x", "y := 3x", False, True),
    "a value": ("rye.md", "`flour`", "`flour * 2`", True, False),
    "a value moved above its cell": ("rye.md", "dark.", "{eval}`flour`.", True, True),
    "a cell": ("rye.md", "= int(", "= 2 * int(", True, False),
    "the data": ("flour.csv", "500", "450", True, False),
    "a file that was looked for": ("more.csv", None, "", True, False),
}


def review(book, page, *, remember=True):
    with Pool(book.root, memory=book.root / ".memory" if remember else None) as pool:
        found = pool.submit(book.root / page).get()
    return found.faults, found.run, found.tally


@pytest.mark.parametrize(("file", "old", "new", "runs", "is_fault"), EDITS.values(), ids=EDITS)
def test_an_edit_repeats_only_what_it_can_change(tmp_path, file, old, new, runs, is_fault):
    book = Book.tiny(tmp_path, rye=PAGE)
    book.write("flour.csv", "500")
    assert review(book, "rye.md")[0] == []
    book.edit(file, old, new) if old else book.write(file, new)
    found = review(book, "rye.md")
    assert (tmp_path / ".runs").read_text() == "x" + "x" * runs
    assert bool(found[0]) == is_fault
    assert found == review(book, "rye.md") == review(book, "rye.md", remember=False)


def test_a_fault_in_the_problems_is_found_until_it_is_mended(tmp_path):
    book = bakery(tmp_path, SHARE)
    assert review(book, "week/one.md")[0] == []
    book.edit(FILE, "Divide.", "Divide, to get 0.182.")
    for _ in range(2):
        (fault,) = review(book, "week/one.md")[0]
        assert fault.line == book.line_of(FILE, "0.182")


def test_a_problem_links_to_a_heading_by_the_anchor_that_myst_gives_it(tmp_path):
    book = bakery(tmp_path, SHARE.replace("#whats-left", "#the--test-1"))
    book.write("pantry.md", "# Pantry\n\n## The $t$ test\n\n## The $z$ test\n")
    assert review(book, "week/one.md")[0] == []


@pytest.mark.thorough
def test_a_reference_page_is_held_to_an_edited_chapter_without_being_read_again(tmp_path):
    double, square = "$$\ny = 2x % definition\n$$\n", "$$\nz = x^2 % definition\n$$\n"
    entries = f"[Rye](rye.md):\n\n{double}\n[Oats](oats.md):\n\n{square}"
    sheet = f"---\nbook: {{formula_sheet: true}}\n---\n# Sheet\n\n{entries}"
    rye, oats = f"# Rye\n\nDark.\n\n{double}", f"# Oats\n\n{square}"
    book = Book.tiny(tmp_path, sheet=sheet, rye=rye, oats=oats)
    book.write("_guard.toml", 'symbols = "x: (0,1)"')
    assert book.build().returncode == 0
    doctree = tmp_path / "_build/.doctrees/sheet.doctree"
    read = doctree.stat().st_mtime_ns
    book.edit("rye.md", "Dark.", "Sour.")
    assert book.build().returncode == 0 and doctree.stat().st_mtime_ns == read
    book.edit("rye.md", "2x", "3x")
    for _ in range(2):
        faults = book.build().stderr
        assert f"sheet.md:{book.line_of('sheet.md', '2x')}: rye.md does not give" in faults
        assert "has 1 fault:" in faults


def test_a_first_build_holds_each_kind_of_reference_page_to_its_chapters(tmp_path):
    def page(kind, text):
        return f"---\nbook: {{{kind}: true}}\n---\n# Look up\n\n{text}\n"

    book = Book.tiny(
        tmp_path,
        rye="# Rye\n\n## Crust\n\nDark.\n\n$$\ny = 2x % definition\n$$\n",
        sheet=page("formula_sheet", "[Rye](rye.md):\n\n$$\ny = 3x % definition\n$$"),
        terms=page("glossary", "Crumb\n: The inside. [Rye](rye.md#crust)"),
        signs=page("ledger", "| Sign | Where |\n|---|---|\n| $z$ | [Rye](rye.md#crust) |"),
    )
    syntax = "parse: {myst_enable_extensions: [deflist, dollarmath]}"
    book.edit("_config.yml", "latex:", f"{syntax}\nlatex:")
    book.write("_guard.toml", 'symbols = "x: (0,1)"')
    built = book.build()
    assert built.returncode and not (tmp_path / "_build/html").exists()
    assert "has 3 faults:" in built.stderr
    for name, text, cause in [
        ("sheet.md", "3x", "rye.md does not give"),
        ("terms.md", "inside", "'Crumb' is not under #crust"),
        ("signs.md", "$z$", "$z$ is not under #crust"),
    ]:
        assert f"{name}:{book.line_of(name, text)}: {cause}" in built.stderr


def test_each_page_that_is_checked_in_one_process_rests_on_what_its_chapter_includes(tmp_path):
    sheet = "---\nbook: {formula_sheet: true}\n---\n# Sheet\n\n[Rye](rye.md)\n"
    book = Book.tiny(tmp_path, one=sheet, two=sheet, rye="# Rye\n\n```{include} part.txt\n```\n")
    book.write("part.txt", "Dark.")
    changes = {book.root / name: frozenset([book.root / "rye.md"]) for name in ("one.md", "two.md")}
    with Pool(book.root) as pool:
        one, two = pool.recheck(changes).get()
    assert str(book.root / "part.txt") in one.dependencies.keys() & two.dependencies.keys()
    assert str(book.root / "one.md") not in two.dependencies


def test_the_notebook_that_myst_nb_saves_is_valid(tmp_path):
    book = Book.tiny(tmp_path, rye=notebook(cell('print("Pâte")')))
    assert book.build().returncode == 0
    (file,) = (tmp_path / "_build/jupyter_execute").rglob("rye.ipynb")
    nbformat.validate(saved := nbformat.read(file, as_version=4))
    assert "Pâte\n" in [shown["text"] for one in saved.cells for shown in one.get("outputs", [])]


@pytest.mark.thorough
def test_builds_that_start_together_take_turns(tmp_path):
    book = Book.tiny(tmp_path, rye=notebook(COUNT, "It is dark."))
    with ThreadPoolExecutor() as threads:
        builds = [threads.submit(book.build) for _ in range(2)]
    assert [build.result().returncode for build in builds] == [0, 0]
    assert (tmp_path / ".runs").read_text() == "x" and "It is dark." in book.text("rye")
