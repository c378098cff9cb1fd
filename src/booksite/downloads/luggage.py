"""What travels with a notebook: the modules that it imports, the data, and their credits."""

import re
import tempfile
from importlib.resources import files
from pathlib import Path

from sphinx.util import logging

from booksite.new import TEMPLATE
from coursestats import load_study, write_clean_study
from coursestats.study.loader import READERS
from driftguard import settings
from driftguard.records import Review

logger = logging.getLogger(__name__)
DATA = "content/data"
CREDITS, FIRST_CREDIT = "content/reference/data-and-credits.md", "## Real data"
# What a kernel uses of driftguard. The rest checks pages, and needs the build's libraries.
_KERNEL_SIDE = ("__init__", "claims", "figures", "notebook", "rounding", "tables", "templates")


def for_every_page(root: Path) -> dict[str, bytes]:
    """Give the files of every download, by their paths in it."""
    found = {
        f"driftguard/{name}.py": (files("driftguard") / f"{name}.py").read_bytes()
        for name in _KERNEL_SIDE
    }
    found["driftguard/steps.py"] = Path(__file__).with_name("spare_digits.py").read_bytes()
    found |= _package("coursestats")
    # Written afresh from what the book uses: the files themselves may hold names.
    with tempfile.TemporaryDirectory() as clean:
        write_clean_study(load_study(root / DATA), clean)
        found |= {f"{DATA}/{file.name}": file.read_bytes() for file in Path(clean).iterdir()}
    public = root.glob(f"{DATA}/public/*.csv")
    found |= {file.relative_to(root).as_posix(): file.read_bytes() for file in public}
    found |= {file.name: file.read_bytes() for file in TEMPLATE.glob("LICENSE*")}
    return found | {"CREDITS.md": _credits(root)}


def _credits(root: Path) -> bytes:
    page = (root / CREDITS).read_text("utf-8-sig") if (root / CREDITS).is_file() else ""
    _, heading, credited = page.partition(FIRST_CREDIT)
    if not heading:
        message = 'downloads take their credits from this page, starting at the heading "%s"'
        logger.warning(message, FIRST_CREDIT, location=f"{root / CREDITS}:1")
    return f"# Credits\n\n{heading}{credited}".encode()


def for_one_page(review: Review, root: Path) -> dict[str, bytes]:
    """Give the book's own modules that this page imported, and the widgets if it needs them."""
    found = {
        file.relative_to(root).as_posix(): file.read_bytes()
        for file in _read_by(review, root)
        if file.suffix == ".py"
    }
    code = b"\n".join([*found.values(), *(cell.source.encode() for cell in review.page.cells)])
    if re.search(rb"(?m)^\s*(from|import) bookwidgets", code):
        found |= _package("bookwidgets")
    return found


def left_behind(review: Review, root: Path) -> list[Path]:
    """List the files that the page read, and that its download would lack."""
    study = {root / DATA / name for name in READERS}
    return [
        file.relative_to(root)
        for file in _read_by(review, root)
        if file.suffix != ".py"
        and file not in {*study, review.page.path, root / settings.FILE}
        and not file.match(f"{DATA}/public/*.csv")
    ]


def _read_by(review: Review, root: Path) -> list[Path]:
    read = [file for file in map(Path, review.dependencies) if file.is_relative_to(root)]
    return [file for file in read if file.is_file() and not file.is_relative_to(root / "src")]


def _package(name: str) -> dict[str, bytes]:
    parts = [part for part in files(name).iterdir() if part.name.endswith((".py", ".js", ".css"))]
    return {f"{name}/{part.name}": part.read_bytes() for part in parts}
