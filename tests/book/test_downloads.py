"""The zip that each week offers: what it holds, that it runs alone, and that it is never stale."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZipFile

import nbformat
import pytest
from books import ROOT, Book, cell, notebook
from bs4 import BeautifulSoup

from driftguard.checks.typed_code import parse
from driftguard.reading import contents
from driftguard.reading.files import read_page

OFFERED = [page for page in contents.pages(ROOT) if read_page(page).settings.download]
# What "Run one week" tells a reader to install, and the two that come with JupyterLab.
LIBRARIES = {"numpy", "scipy", "matplotlib", "bs4", "IPython"}
each_page = pytest.mark.parametrize("page", OFFERED, ids=lambda page: page.stem)


def download_of(html):
    link = BeautifulSoup(html.read_text("utf-8"), "html.parser").select_one("p.download a")
    assert link, f'{html.stem} has no download: start its first paragraph with "In JupyterLab,"'
    return (html.parent / unquote(link["href"])).resolve()


def offered_by(site, page):
    return download_of(site / page.relative_to(ROOT).with_suffix(".html"))


def members(archive):
    with ZipFile(archive) as opened:
        assert {name.split("/")[0] for name in opened.namelist()} == {archive.stem}
        return {name.split("/", 1)[1]: opened.read(name).decode() for name in opened.namelist()}


def cells(archive, kind):
    read = nbformat.reads(members(archive)[f"{archive.stem}.ipynb"], 4)
    nbformat.validate(read)
    return [each for each in read.cells if each.cell_type == kind]


def prose(archive):
    return "\n\n".join(each.source for each in cells(archive, "markdown"))


@each_page
def test_download_is_plain_and_names_no_folder(site, page):
    archive = offered_by(site, page)
    assert "shows the published values" in prose(archive)[:400]
    myst = r"(?m)\{\w+\}`|^:::|```\{|^%|% *(given|constant):|<!--|\.md[)#]|In JupyterLab,"
    assert re.findall(myst, prose(archive)) == []
    code = "\n".join(each.source for each in cells(archive, "code"))
    assert re.findall(r"constant:|given:|self_check\(", code) == []
    everything = "\n".join(members(archive).values())
    assert not [place for place in (ROOT, site.parents[1], sys.prefix) if f"{place}/" in everything]


@each_page
def test_download_has_every_module_and_name_that_it_uses(site, page):
    files = members(archive := offered_by(site, page))
    sources = {name: ast.parse(text) for name, text in files.items() if name.endswith(".py")}
    sources |= {f"cell {i}": parse(each.source) for i, each in enumerate(cells(archive, "code"))}
    wanted = set()
    for name, tree in sources.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                wanted |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                package = [name.split("/")[0]] * node.level
                wanted.add(".".join(filter(None, [*package, node.module])))
    held = {re.sub(r"(/__init__)?\.py$", "", name).replace("/", ".") for name in sources}
    installed = LIBRARIES | sys.stdlib_module_names
    assert {module for module in wanted - held if module.split(".")[0] not in installed} == set()
    check = [sys.executable, "-m", "ruff", "check", "--isolated", "--select=F821", "--quiet"]
    undefined = subprocess.run(
        [*check, "--stdin-filename=page.ipynb"],
        input=files[f"{page.stem}.ipynb"],
        capture_output=True,
        encoding="utf-8",
    )
    assert (undefined.returncode, undefined.stdout) == (0, "")


def test_week_12_reads_before_it_is_run_and_holds_no_answer(site):
    archive = offered_by(site, ROOT / "content/weeks/12-bayesian-inference.md")
    assert "The posterior is **Beta(41, 69)**" in prose(archive)
    assert r"\frac{41}{110} \approx 0.373" in prose(archive)
    files = members(archive)
    assert not re.search(r"Beta\(68, 132\)|Beta\(35, 25\)|check_mean", "".join(files.values()))
    assert not re.search(r"0\.34\b|0\.583", prose(archive))
    assert files["LICENSE"] == (ROOT / "LICENSE").read_text("utf-8")
    assert "von Bortkiewicz" in files["CREDITS.md"]


@pytest.fixture(scope="module")
def run_alone(tmp_path_factory):
    """Runs a download in an environment that has neither this project nor its build tools."""
    home = tmp_path_factory.mktemp("reader")
    venv.create(home, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    hidden = r"sphinx|math_core|mpmath|jupytext|jupyter_book|myst|markdown_it|inference|\.pth$"
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if not re.search(f"{hidden}|^(book|coursestats|driftguard)", entry.name, re.I):
            (packages / entry.name).symlink_to(entry)
    python = Path(sysconfig.get_path("scripts", "venv", {"base": home}), "python")
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "JUPYTER"))}
    environment |= {"JUPYTER_DATA_DIR": str(home), "PATH": str(python.parent)}
    lacking = "'driftguard', 'coursestats', 'figures_src', 'sphinx', 'math_core', 'jupytext'"
    probe = f"from importlib.util import find_spec; assert not any(map(find_spec, [{lacking}]))"
    subprocess.run([python, "-c", probe], cwd=home, env=environment, check=True)

    def run(archive, old="", new=""):
        shutil.unpack_archive(archive, folder := tmp_path_factory.mktemp("unzipped é"))
        file = folder / archive.stem / f"{archive.stem}.ipynb"
        file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
        command = [python, "-c", "from nbclient.cli import main; main()", "--inplace", file]
        subprocess.run(command, cwd=file.parent, env=environment, check=True, timeout=300)
        return [each for each in nbformat.read(file, 4).cells if each.cell_type == "code"]

    return run


def shown(code_cells):
    """Each cell's outputs as text. A figure's text lists its labels and sums up its data."""
    return [[o.get("text") or o.data["text/plain"] for o in each.outputs] for each in code_cells]


def test_week_12_runs_alone_to_its_stored_outputs(site, run_alone):
    archive = offered_by(site, ROOT / "content/weeks/12-bayesian-inference.md")
    stored = shown(cells(archive, "code"))
    assert sum(text.startswith("Figure:") for texts in stored for text in texts) == 4
    assert shown(run_alone(archive)) == stored


PAGE = notebook(
    cell(
        "from bookwidgets import self_check\nfrom coursestats import load_study\n"
        "from figures_src.crust import plot_crust\n"
        "survey = load_study().survey\nthird = 1 / 3  # constant: a recipe\nname = '*a* $ <b>'"
    ),
    "% given: x: (0,1)\n\nOf {eval}`survey.n`, {eval}`survey.k` like {eval}`name` `[a](b)`.",
    "A dozen is 12<!-- constant: a dozen -->, as [the *home* page](../index.md) says.",
    "See {numref}`fig-crust`, {eq}`square` and [a site](https://example.org/).\n",
    ":::{admonition} Squares\n:class: result\n\n$$\nx x\n= x^2 % a comment\n$$ (square)\n:::",
    cell('twice = 2 * third\nshow(r"2 \\times @third = @twice")', "remove-input"),
    cell('table(["Sum"], [[tex("@third + @third = @twice")]])', "remove-input"),
    cell("plot_crust(twice)", "hide-input"),
    ":::{figure}\n:name: fig-crust\nCrust of {eval}`twice`.\n:::",
    cell("secret = survey.k / 2\nself_check('Half?', secret)", "remove-input"),
).replace("# Loaves\n", "# Loaves\n\n*In JupyterLab, run\nall the cells.*\n")
CRUST = """\
from figures_src.style import canvas

def plot_crust(height):
    figure, axes = canvas("The crust rises.")
    axes.plot([0, height])
    return figure
"""
PRIVATE = ["Respondent", "example.edu", "Favourite"]


@pytest.fixture(scope="module")
def first_edition(tmp_path_factory):
    """A short book on a survey that holds names and addresses."""
    book = Book.course(tmp_path_factory.mktemp("short"))
    book.write("_toc.yml", "format: jb-book\nroot: index\nchapters: [file: weeks/loaves]\n")
    book.write("index.md", "# Home\n")
    book.write("weeks/loaves.md", PAGE)
    book.write("figures_src/crust.py", CRUST)
    header, *rows = (book.root / "content/data/survey.csv").read_text("utf-8").splitlines()
    rows = [f"Respondent {i},r{i}@example.edu,{row}" for i, row in enumerate(rows)]
    book.write("content/data/survey.csv", "\n".join([f"Favourite name,Email,{header}", *rows]))
    book.write("content/data/roster.csv", "\n".join(rows))
    built = book.build()
    assert built.returncode == 0, built.stderr
    return book


@pytest.fixture
def book(first_edition, tmp_path):
    shutil.copytree(first_edition.root, tmp_path / "book", ignore=shutil.ignore_patterns("_build"))
    return Book(tmp_path / "book")


def loaves(book):
    return download_of(book.root / "_build/html/weeks/loaves.html")


def test_link_takes_the_place_of_the_advice_for_jupyterlab(first_edition):
    assert "Loaves# Download this page" in first_edition.text("weeks/loaves")
    assert "JupyterLab" not in first_edition.text("weeks/loaves")


def test_myst_becomes_plain_markdown(first_edition):
    assert prose(loaves(first_edition)).split("\n\n")[2:] == [
        r"Of 100, 38 like \*a\* <span>\$</span> \<b\> `[a](b)`."
        "\n"
        "A dozen is 12, as the *home* page says.\n"
        "See Figure 1, (1) and [a site](https://example.org/).",
        "> **Squares**\n>\n" r"> $$x x = x^2 \tag{1}$$",
        r"$$2 \times 0.3333 \approx 0.667$$",
        "**Figure 1.** Crust of 0.667.",
    ]


def test_hidden_cells_are_folded_and_figures_need_no_trust(first_edition):
    code = cells(loaves(first_edition), "code")
    folded = [each.metadata.get("jupyter", {}).get("source_hidden", False) for each in code]
    assert folded == [False, False, True, True, True, True]
    assert re.match(
        r'<img src="data:image/svg.*alt="The crust', code[4].outputs[0].data["text/html"]
    )
    assert "secret" not in json.dumps(code)


def test_download_holds_only_the_modules_of_its_page(first_edition):
    drawing = {name for name in members(loaves(first_edition)) if name.startswith("figures_src")}
    assert drawing == {f"figures_src/{name}.py" for name in ("__init__", "crust", "style")}


def test_arithmetic_still_comes_out_without_the_checker(first_edition, run_alone):
    table = shown(run_alone(loaves(first_edition), "third = 1 / 3", "third = 1 / 7"))[3][0]
    assert r"0.143 + 0.143 \approx  0.286" in table


def test_unused_columns_reach_no_file_of_the_site(first_edition):
    site = first_edition.root / "_build/html"
    texts = [file.read_bytes().decode("latin-1") for file in site.rglob("*") if file.is_file()]
    texts += [text for archive in site.rglob("*.zip") for text in members(archive).values()]
    assert [word for word in PRIVATE if any(word in text for text in texts)] == []
    used = (ROOT / "tests/frozen_study/survey.csv").read_text("utf-8").splitlines()[1:]
    rows = members(loaves(first_edition))["content/data/survey.csv"].splitlines()[1:]
    assert rows == sorted(used)


def test_download_is_the_same_from_build_to_build_until_its_sources_change(first_edition, book):
    assert book.build().returncode == 0
    assert loaves(book).read_bytes() == loaves(first_edition).read_bytes()

    shutil.rmtree(book.root / "_build/html")
    book.write("content/data/public/flour.csv", "grams\n500\n")  # no page runs for this
    assert book.build().returncode == 0
    assert members(loaves(book))["content/data/public/flour.csv"] == "grams\n500\n"

    book.edit("content/data/public/flour.csv", "500", "450")
    assert book.build().returncode == 0
    assert "450" in members(loaves(book))["content/data/public/flour.csv"]

    book.edit("figures_src/crust.py", "rises", "swells")
    book.edit("content/data/survey.csv", ",no\n", ",yes\n")
    assert book.build().returncode == 0
    assert "swells" in members(loaves(book))["figures_src/crust.py"]
    assert "Of 100, 39 like" in prose(loaves(book))

    book.write("_toc.yml", "format: jb-book\nroot: index\n")
    assert book.build().returncode == 0
    assert list(book.root.glob("_build/html/**/*.zip")) == []


def test_page_that_reads_a_file_which_cannot_travel_is_refused(book):
    book.write("weeks/loaves.md", PAGE + cell("roster = open('../content/data/roster.csv').read()"))
    built = book.build()
    assert built.returncode != 0
    assert re.search(r"loaves.md:\d+: this page reads content/data/roster.csv", built.stderr)
