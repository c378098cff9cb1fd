"""Refuses any route by which a raw export could reach the site."""

from functools import cache
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

from coursestats.study.intake import INBOX, PRIVATE_FOLDER
from coursestats.study.loader import READERS

logger = logging.getLogger(__name__)
DATA = "content/data"
_MEND = f"Put what may be published in {DATA}/public"


def _is_private(file: Path, root: Path) -> bool:
    """The originals, and whatever lies beside the study's files: an export, or its spreadsheet."""
    data = root / DATA
    published = file.is_relative_to(data / "public") or file in {data / name for name in READERS}
    return _is_original(file, root) or (file.is_relative_to(data) and not published)


@cache  # the pages read mostly the same files
def _is_original(file: Path | str, root: Path) -> bool:
    return any(map(Path(file).resolve().is_relative_to, _folders_of_originals(root)))


@cache
def _folders_of_originals(root: Path) -> list[Path]:
    return [(root / folder).resolve() for folder in (PRIVATE_FOLDER, Path(DATA, INBOX))]


def _check_page(app: Sphinx, doctree: nodes.document) -> None:
    root, review = Path(app.srcdir).resolve(), app.env.temp_data["review"]
    # Sphinx notes every file that a link, role or directive takes in.
    shown = {(root / name).resolve() for name in app.env.dependencies[app.env.docname]}
    refused = {file for file in shown if _is_private(file, root) and file != review.page.path}
    refused |= {Path(name).resolve() for name in review.dependencies if _is_original(name, root)}
    for file in refused:
        naming = (number for number, text in review.page.lines.items() if file.name in text)
        source, line = review.page.place(next(naming, 1))
        message = "%s may hold names, so no page may use it. %s"
        logger.warning(message, file.name, _MEND, location=f"{source}:{line}")


def _check_copied_folders(app: Sphinx, config: Config) -> None:
    root = Path(app.srcdir).resolve()
    for name in (*config.html_extra_path, *config.html_static_path):
        copied = root / name
        if any(_is_private(f.resolve(), root) for f in [copied, *copied.rglob("*")] if f.is_file()):
            raise SystemExit(
                f"\n_config.yml: {name} is copied into the site, and a file there may hold names. "
                f"{_MEND}.\n"
            )


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _check_copied_folders, priority=900)
    app.connect("doctree-read", _check_page, priority=900)  # once Sphinx has noted the files
