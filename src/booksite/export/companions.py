"""What travels with a notebook: the modules that it imports, the data, and their credits."""

import re
import tempfile
from importlib.resources import files
from pathlib import Path

from markdown_it.token import Token
from sphinx.util import logging

from booksite.export.markdown import PlainMarkdown
from booksite.new import TEMPLATE
from coursestats import load_study, write_clean_study
from coursestats.study.loader import READERS
from driftguard.checks import settings
from driftguard.reading import config
from driftguard.reading.files import read_page
from driftguard.reading.page import PageError, Text
from driftguard.run.records import Review

logger = logging.getLogger(__name__)
DATA = "content/data"
CREDITS = "content/reference/data-and-credits.md"


def for_every_page(root: Path) -> dict[str, bytes]:
    """Give the files of every download, by their paths in it."""
    # driftguard's subpackages read and check pages, and no page imports them.
    found = _package("driftguard", whole=False) | _package("coursestats", whole=True)
    # Written afresh from what the book uses: the files themselves may hold names.
    with tempfile.TemporaryDirectory() as clean:
        write_clean_study(load_study(root / DATA), clean)
        found |= {f"{DATA}/{file.name}": file.read_bytes() for file in Path(clean).iterdir()}
    public = root.glob(f"{DATA}/public/*.csv")
    found |= {file.relative_to(root).as_posix(): file.read_bytes() for file in public}
    found |= {file.name: file.read_bytes() for file in TEMPLATE.glob("LICENSE*")}
    return found | {"CREDITS.md": _credits(root)}


def _credits(root: Path) -> bytes:
    """Give those sections of the credits page that hold no computed value."""
    if not (root / CREDITS).is_file():
        logger.warning(
            "downloads take their credits from this page", location=f"{root / CREDITS}:1"
        )
        return b""
    try:
        page = read_page(root / CREDITS)
    except PageError:
        return b""  # the page reports it
    sections: list[list[Token]] = [[]]
    for token in (token for part in page.parts if isinstance(part, Text) for token in part.tokens):
        if token.type == "heading_open" and token.tag == "h2":
            sections.append([])
        sections[-1].append(token)
    fixed = [part for part in sections[1:] if not any("{eval}" in t.content for t in part)]
    return (
        "\n\n".join(["# Credits", *map(PlainMarkdown(Review(page)).write, fixed)]).encode() + b"\n"
    )


def for_one_page(review: Review, root: Path) -> dict[str, bytes]:
    """Give the book's own modules that this page imported, and the widgets if it needs them."""
    found = {
        file.relative_to(root).as_posix(): file.read_bytes()
        for file in _read_by(review, root)
        if file.suffix == ".py"
    }
    code = b"\n".join([*found.values(), *(cell.source.encode() for cell in review.page.cells)])
    if re.search(rb"(?m)^\s*(from|import) bookwidgets", code):
        found |= _package("bookwidgets", whole=True)
    return found


def left_behind(review: Review, root: Path) -> list[Path]:
    """List the files that the page read, and that its download would lack."""
    page = review.page
    loaded = [
        page.path.parent / cell.metadata["load"] for cell in page.cells if "load" in cell.metadata
    ]
    # These are in the notebook's text already, or serve only the build.
    own = {
        page.path,
        *page.included,
        *map(Path.resolve, loaded),
        root / settings.FILE,
        root / config.FILE,
    }
    study = {root / DATA / name for name in READERS}
    return [
        file.relative_to(root)
        for file in _read_by(review, root)
        if file.suffix != ".py"
        and file not in study | own
        and not file.match(f"{DATA}/public/*.csv")
    ]


def _read_by(review: Review, root: Path) -> list[Path]:
    read = [file for file in map(Path, review.dependencies) if file.is_relative_to(root)]
    return [file for file in read if file.is_file() and not file.is_relative_to(root / "src")]


def _package(name: str, *, whole: bool) -> dict[str, bytes]:
    folder = Path(str(files(name)))
    return {
        file.relative_to(folder.parent).as_posix(): file.read_bytes()
        for file in folder.glob("**/*" if whole else "*")
        if file.suffix in {".py", ".js", ".css"} and file.name != "__main__.py"
    }
