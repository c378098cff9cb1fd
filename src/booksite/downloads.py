"""Sphinx extension: offers a page as one notebook, which runs alone."""

import json
import shutil
from html import escape
from pathlib import Path
from urllib.parse import quote

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.osutil import relative_uri

from booksite.export import companions
from booksite.export.notebook import Notebook, written
from driftguard.reading.metadata import settings_of
from driftguard.run.records import Review

logger = logging.getLogger(__name__)
PUBLISHED = "_notebooks"


def _kept(app: Sphinx, docname: str) -> Path:
    """The cells of a page's notebook, beside its doctree, which outlives a deleted site."""
    return Path(app.doctreedir, "downloads", f"{docname}.json")


def _forget(app: Sphinx, env: BuildEnvironment, docname: str) -> None:
    _kept(app, docname).unlink(missing_ok=True)


def _read_ahead(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """Sphinx would be idle until the first page has run."""
    for page in (Path(env.doc2path(docname)).resolve() for docname in docnames):
        if settings_of(page).download:
            companions.read_ahead(page, Path(app.srcdir).resolve())


def _pack(app: Sphinx, review: Review) -> None:
    if not review.page.settings.download or review.faults:
        return
    docname, site = app.env.docname, app.config.html_baseurl
    url = f"{site.rstrip('/')}/{quote(docname)}.html" if site else ""
    notebook = Notebook(review, Path(app.srcdir).resolve(), url)
    for fault in notebook.carried.faults:
        logger.warning("%s", fault, location=(docname, 1))
    for file in notebook.carried.code.values():
        if str(file) not in review.dependencies:  # it travels, though this run did not open it
            app.env.note_dependency(str(file))
    _kept(app, docname).parent.mkdir(parents=True, exist_ok=True)
    _kept(app, docname).write_text(json.dumps(notebook.cells), "utf-8")


def _link(app: Sphinx, doctree: nodes.document) -> None:
    if not app.env.temp_data["review"].page.settings.download:
        return
    docname = app.env.docname
    url = relative_uri(app.builder.get_target_uri(docname), f"{PUBLISHED}/{quote(docname)}.ipynb")
    link = f'<a href="{escape(url)}" download>Download this page as a notebook</a>'
    html = f'<p class="download">{link}, with its data and code inside</p>'
    if title := doctree.next_node(nodes.title):
        title.parent.insert(title.parent.index(title) + 1, nodes.raw(text=html, format="html"))


def _publish(app: Sphinx, error: Exception | None) -> None:
    """Add the credits only now, so that a change to them runs no page again."""
    if error or app.builder.format != "html":
        return
    shutil.rmtree(Path(app.outdir, PUBLISHED), ignore_errors=True)
    docnames = [docname for docname in app.env.found_docs if _kept(app, docname).is_file()]
    credits = companions.credits(Path(app.srcdir)) if docnames else ""
    for docname in docnames:
        published = Path(app.outdir, PUBLISHED, f"{docname}.ipynb")
        published.parent.mkdir(parents=True, exist_ok=True)
        published.write_bytes(written(json.loads(_kept(app, docname).read_bytes()), credits))


def setup(app: Sphinx) -> None:
    app.setup_extension("booksite")
    app.connect("env-purge-doc", _forget)
    app.connect("env-before-read-docs", _read_ahead, priority=960)
    app.connect("page-reviewed", _pack)
    app.connect("doctree-read", _link)
    app.connect("build-finished", _publish)
