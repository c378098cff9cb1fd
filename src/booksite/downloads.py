"""Sphinx extension: offers a page as a zip that holds its executed notebook and what it needs."""

import hashlib
import io
from html import escape
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.osutil import relative_uri

from booksite.export import companions
from booksite.export.notebook import notebook_files
from driftguard.run.records import Review

logger = logging.getLogger(__name__)
PUBLISHED = "_notebooks"


def _kept(app: Sphinx, docname: str) -> Path:
    """The page's own part of its zip, beside its doctree, which outlives a deleted site."""
    return Path(app.doctreedir, "downloads", f"{docname}.zip")


def _forget(app: Sphinx, env: BuildEnvironment, docname: str) -> None:
    _kept(app, docname).unlink(missing_ok=True)


def _pack(app: Sphinx, review: Review) -> None:
    if not review.page.settings.download:
        return
    docname, root = app.env.docname, Path(app.srcdir).resolve()
    for file in companions.left_behind(review, root):
        message = "this page reads %s, which its download would lack: only CSV files in %s travel"
        logger.warning(message, file, f"{companions.DATA}/public", location=(docname, 1))
    if review.faults:
        return
    own = notebook_files(review) | companions.for_one_page(review, root)
    _kept(app, docname).parent.mkdir(parents=True, exist_ok=True)
    _kept(app, docname).write_bytes(_zipped(b"", docname, own))


def _link(app: Sphinx, doctree: nodes.document) -> None:
    if not app.env.temp_data["review"].page.settings.download:
        return
    docname = app.env.docname
    url = relative_uri(app.builder.get_target_uri(docname), f"{PUBLISHED}/{docname}.zip")
    link = f'<a href="{escape(url)}" download>Download this page as a notebook</a>'
    html = f'<p class="download">{link}, with its data and code (zip)</p>'
    if title := doctree.next_node(nodes.title):
        title.parent.insert(title.parent.index(title) + 1, nodes.raw(text=html, format="html"))


def _publish(app: Sphinx, error: Exception | None) -> None:
    """Add what all downloads share to each one that is out of date, and remove the others."""
    if error or app.builder.format != "html":
        return
    folder = Path(app.outdir, PUBLISHED)
    docnames = [docname for docname in app.env.found_docs if _kept(app, docname).is_file()]
    for old in set(folder.rglob("*.zip")) - {folder / f"{docname}.zip" for docname in docnames}:
        old.unlink()
    shared = companions.for_every_page(Path(app.srcdir)) if docnames else {}
    fingerprint = hashlib.sha256(repr(sorted(shared.items())).encode()).digest()
    for docname in docnames:
        own, published = _kept(app, docname).read_bytes(), folder / f"{docname}.zip"
        stamp = hashlib.sha256(own + fingerprint).hexdigest().encode()
        if not (published.is_file() and published.read_bytes().endswith(stamp)):
            published.parent.mkdir(parents=True, exist_ok=True)
            published.write_bytes(_zipped(own, docname, shared, comment=stamp))


def _zipped(start: bytes, docname: str, files: dict[str, bytes], comment: bytes = b"") -> bytes:
    """Add files to a zip, in one folder, with no trace of the time or the machine."""
    with ZipFile(written := io.BytesIO(start), "a") as archive:
        archive.comment = comment
        for name, content in sorted(files.items()):
            entry = ZipInfo(f"{docname.split('/')[-1]}/{name}")
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # a plain Unix file
            archive.writestr(entry, content, ZIP_DEFLATED, compresslevel=2)
    return written.getvalue()


def setup(app: Sphinx) -> None:
    app.setup_extension("booksite")
    app.connect("env-purge-doc", _forget)
    app.connect("page-reviewed", _pack)
    app.connect("doctree-read", _link)
    app.connect("build-finished", _publish)
