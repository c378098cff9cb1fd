"""Runs pages in driftguard's pool, and hands MyST-NB their outputs and inline values."""

from contextvars import ContextVar
from multiprocessing.pool import AsyncResult
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from myst_nb.core.read import MystMetadataParsingError, read_myst_markdown_notebook
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import SphinxRole

from booksite import figures, widgets
from driftguard.run.pool import Pool
from driftguard.run.records import Output, Review
from driftguard.templates import Formula

logger = logging.getLogger(__name__)
# MyST-NB gives a notebook reader nothing but the text.
_app: ContextVar[Sphinx] = ContextVar("app")


class Runner:
    """Starts every outdated page at once, so that they run while Sphinx reads the first."""

    def __init__(self) -> None:
        self.pool: Pool | None = None
        self.reviews: dict[str, AsyncResult[Review]] = {}

    def start(self, app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
        timeout = app.config.nb_execution_timeout
        self.pool = Pool(Path(app.srcdir), timeout if timeout > 0 else None)
        # Sphinx reads in this order. Pages with nothing to run give it work in the meantime.
        docnames.sort(key=lambda doc: b"{code-cell}" in Path(env.doc2path(doc)).read_bytes())
        self.reviews = {doc: self.pool.submit(Path(env.doc2path(doc))) for doc in docnames}

    def collect(self, app: Sphinx, docname: str, source: list[str]) -> None:
        review = app.env.temp_data["review"] = self.reviews.pop(docname).get()
        # The text that was run, even if the file has been saved since.
        source[0] = review.page.source or f"# {docname}"
        for fault in review.faults:
            place = f"{fault.file or app.env.doc2path(docname)}:{fault.line}"
            logger.warning("%s", fault.message, location=place)
        app.emit("page-reviewed", review)

    def stop(self, app: Sphinx, error: Exception | None) -> None:
        if self.pool:
            self.pool.close()


def read_notebook(source: str) -> Any:
    """Give MyST-NB the page as a notebook that has been run."""
    app = _app.get()
    review: Review = app.env.temp_data["review"]
    try:
        notebook = read_myst_markdown_notebook(source, add_source_map=True)
    except MystMetadataParsingError as error:
        logger.warning("%s", error, location=(app.env.docname, 1))
        return read_notebook(f"# {app.env.docname}")
    notebook.metadata.pop("jupytext", None)
    notebook.metadata["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}
    lines, starts = source.split("\n"), notebook.metadata.source_map
    outputs = iter(review.run.outputs)
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type == "code":
            cell.outputs = [_for_site(app, output) for output in next(outputs, [])]
            cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
        # MyST-NB counts a cell from the blank lines above it, and then adds one or two.
        while not lines[starts[index]].strip() and cell.cell_type == "markdown":
            starts[index] += 1
        starts[index] -= 1 if cell.cell_type == "markdown" else 2
    return notebook


def _for_site(app: Sphinx, output: Output) -> Any:
    if figures.is_figure(output):
        output = output | {"data": {}}  # it is shown with its caption
    elif html := widgets.site_html(app, app.env.docname, output):
        output = output | {"data": {"text/html": html}}
    elif len(output.get("data", {})) > 1:
        output = output | {"data": {k: v for k, v in output["data"].items() if k != "text/plain"}}
    return nbformat.from_dict(output)


class ValueRole(SphinxRole):
    """``{eval}``: the value that the expression had when the page ran."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        value = self.env.temp_data["review"].run.values.get(self.text, "?")
        if isinstance(value, Formula):
            node: nodes.Element = nodes.math(text=value.latex)
        else:
            # Numbers stay on one line; a claim's words wrap like any others.
            numeric = len(value) < 24 and any(map(str.isdigit, value))
            node = nodes.inline(text=value, classes=["value"] if numeric else [])
        self.set_source_info(node)
        return [node], []


def _configure(app: Sphinx, config: Config) -> None:
    config.nb_execution_mode = "off"
    config.nb_custom_formats = {".md": f"{__name__}.read_notebook"}
    config.nb_render_markdown_format = "myst"


def setup(app: Sphinx) -> None:
    _app.set(app)
    runner = Runner()
    app.add_event("page-reviewed")
    app.add_role("eval", ValueRole(), override=True)
    app.connect("config-inited", _configure, priority=400)
    app.connect("env-before-read-docs", runner.start, priority=900)
    app.connect("source-read", runner.collect)
    app.connect("build-finished", runner.stop, priority=1)
