"""What travels in a notebook: the modules that it imports, the data that it reads, and credits."""

import ast
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import product
from pathlib import Path

from markdown_it.token import Token
from sphinx.util import logging

from bookproblems.source import FOLDER as PROBLEMS
from booksite.export.markdown import PlainMarkdown
from booksite.new import TEMPLATE
from coursestats import load_study, write_clean_study
from coursestats.study.loader import READERS
from driftguard.checks import settings
from driftguard.checks.typed_code import parse
from driftguard.reading import config, contents
from driftguard.reading.files import read_page
from driftguard.reading.page import PageError
from driftguard.run.records import Review

logger = logging.getLogger(__name__)
DATA = "content/data"
CREDITS = "content/reference/data-and-credits.md"
PACKAGES = ("bookwidgets", "coursestats", "driftguard")
_HOMES = {name: Path(str(files(name))).parent for name in PACKAGES}
_pages, _dropped = cache(contents.pages), cache(contents.dropped)


@dataclass
class Companions:
    code: dict[str, Path] = field(default_factory=dict)  # by its path in the download
    data: dict[str, bytes] = field(default_factory=dict)
    libraries: set[str] = field(default_factory=set)  # imported, and for the reader to install
    faults: list[str] = field(default_factory=list)


def gather(review: Review, sources: list[str], root: Path) -> Companions:
    """Find what these cells need, which are the ones that travel."""
    found = Companions()
    found.code = {file.name: file for file in TEMPLATE.glob("LICENSE*")}
    wanted = [name for source in sources for name in _imports(source)]
    _follow_imports(wanted, (root, review.page.path.parent), found)
    if "bookproblems" in found.libraries:
        found.faults.append(
            "bookproblems cannot travel with this page's download: "
            "import it only in the cell that shows the problems"
        )
    code = [*sources, *(file.read_text("utf-8") for file in found.code.values())]
    for file in sorted(_data_read(review, root) - _only_for_problems(review, code, root)):
        name = file.relative_to(root).as_posix()
        if file.parent == root / DATA and file.name in READERS:
            found.data[name] = _clean_study(root)[file.name]
        elif file.parent == root / DATA / "public" and file.suffix == ".csv":
            found.data[name] = file.read_bytes()
        else:
            found.faults.append(
                f"this page reads {name}, which its download would lack: "
                f"only CSV files in {DATA}/public travel"
            )
            continue
        from_page = Path(os.path.relpath(file, review.page.path.parent)).as_posix()
        if any(f"{quote}{from_page}" in source for source in sources for quote in "'\""):
            found.faults.append(
                f"a download has no {from_page}: use load_public, or start from find_data_folder()"
            )
    return found


def read_ahead(page: Path, root: Path) -> None:
    """Parse the modules that a page seems to import, so that ``gather`` finds that done."""
    with suppress(OSError, ValueError):  # reported when the page is run
        wanted = re.findall(r"(?m)^from ([\w.]+) import", page.read_text("utf-8"))
        _follow_imports(wanted, (root, page.parent), Companions())


def credits(root: Path) -> str:
    """Give those sections of the credits page that hold no computed value, a level lower."""
    if not (root / CREDITS).is_file():
        logger.warning(
            "downloads take their credits from this page", location=f"{root / CREDITS}:1"
        )
        return ""
    try:
        page = read_page(root / CREDITS)
    except PageError:
        return ""  # the page reports it
    sections: list[list[Token]] = [[]]
    for token in page.tokens:
        if token.type == "heading_open" and token.tag == "h2" and not token.level:
            sections.append([])
        sections[-1].append(token)
    written = map(PlainMarkdown(page).write, sections[1:])
    fixed = [blocks for blocks in written if not any(block.expressions for block in blocks)]
    return "\n\n".join("#" * b.is_heading + b.markdown for blocks in fixed for b in blocks)


def _follow_imports(wanted: list[str], folders: tuple[Path, ...], found: Companions) -> None:
    seen = set()
    while wanted:
        module = wanted.pop()
        top = module.split(".")[0]
        if module in seen or top in sys.stdlib_module_names:
            continue
        seen.add(module)
        homes = (_HOMES[top],) if top in _HOMES else folders
        code, imported = _module(module, homes)
        found.code |= code
        wanted += imported
        if module == top and not code and not any((home / top).is_dir() for home in homes):
            found.libraries.add(top)


@cache
def _module(module: str, homes: tuple[Path, ...]) -> tuple[dict[str, Path], list[str]]:
    """Give a module's files, by their paths in a download, and what it imports."""
    stem = module.replace(".", "/")
    for home, name in product(homes, (f"{stem}/__init__.py", f"{stem}.py")):
        if (home / name).is_file():
            kinds = ("js", "css") if name.endswith("/__init__.py") else ()
            assets = [file for kind in kinds for file in (home / stem).glob(f"*.{kind}")]
            code = {name: home / name} | {f"{stem}/{file.name}": file for file in assets}
            return code, _imports((home / name).read_text("utf-8"), Path(name).parent.parts)
    return {}, []


def _imports(source: str, package: tuple[str, ...] = ()) -> list[str]:
    """List whatever may be a module that this code imports, with the packages that hold it."""
    paths = []
    for node in _statements(parse(source)) if "import" in source else ():
        if isinstance(node, ast.Import):
            paths += [alias.name.split(".") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) + 1 - node.level] if node.level else ()
            start += tuple(node.module.split(".")) if node.module else ()
            paths += [[*start, alias.name] for alias in node.names]
    return sorted({".".join(path[: end + 1]) for path in paths for end in range(len(path))})


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """Walk a tree, but not its expressions, which are most of it and hold no import."""
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from _statements(child)


def _data_read(review: Review, root: Path) -> set[Path]:
    page = review.page
    loaded = [
        page.path.parent / cell.metadata["load"] for cell in page.cells if "load" in cell.metadata
    ]
    # These are in the notebook's text already, or serve only the build and its check of links.
    own = {*page.included, *map(Path.resolve, loaded), *_pages(root), *_dropped(root)}
    own |= {root / settings.FILE, root / config.FILE, root / "_toc.yml"}
    read = {file for file in map(Path, review.dependencies) if root in file.parents} - own
    code = {root / "src", root / PROBLEMS}
    return {f for f in read if f.is_file() and f.suffix != ".py" and code.isdisjoint(f.parents)}


def _only_for_problems(review: Review, code: list[str], root: Path) -> set[Path]:
    """Give the public data sets that the page's problems name, and this code does not."""
    read = list(map(Path, review.dependencies))
    problems = [file.read_text("utf-8") for file in read if file.parent == root / PROBLEMS]
    return {
        file
        for file in read
        if file.parent == root / DATA / "public"
        and any(file.stem in text for text in problems)
        and not any(file.stem in text for text in code)
    }


@cache
def _clean_study(root: Path) -> dict[str, bytes]:
    """Written afresh from what the book uses: the files themselves may hold names."""
    with tempfile.TemporaryDirectory() as clean:
        write_clean_study(load_study(root / DATA), clean)
        return {file.name: file.read_bytes() for file in Path(clean).iterdir()}
