"""Numbers figures, tables and listings by page, as JupyterLab does, and fills in ``{numref}``."""

from collections import Counter

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging
from sphinx.util.docutils import ReferenceRole

logger = logging.getLogger(__name__)
_WORDS = {"figure": "Figure", "table": "Table", "container": "Listing", "section": "Section"}


class NumberRole(ReferenceRole):
    """``{numref}``: "Figure 2", or the author's own words around the number."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        wording = self.title if self.has_explicit_title else ""
        link = nodes.reference(numbered=self.target.lower(), wording=wording, internal=True)
        self.set_source_info(link)
        return [link], []


def _captions(doctree: nodes.document) -> list[nodes.Element]:
    titles = [title for title in doctree.findall(nodes.title) if title.parent.tagname == "table"]
    return [*(c for c in doctree.findall(nodes.caption) if c.parent.tagname in _WORDS), *titles]


def _link_to_plots(app: Sphinx, doctree: nodes.document) -> None:
    """A plot's label belongs to its page, so Sphinx's list of labels does not have it."""
    plots = {node["label"]: node for node in doctree.findall(nodes.figure) if "label" in node}
    for link in list(doctree.findall(addnodes.pending_xref)):
        plot = plots.get(link["reftarget"].lower())
        if plot and link["reftype"] in {"ref", "myst"}:
            words = link if link["refexplicit"] else plot.children[-1]
            copies = [word.deepcopy() for word in words.children]
            link.replace_self(nodes.reference("", "", *copies, refid=plot["ids"][0], internal=True))


def _steady_equation_ids(app: Sphinx, doctree: nodes.document) -> None:
    """MyST gives each numbered amsmath environment a random id."""
    for formula in list(doctree.findall(nodes.math_block)):
        if "amsmath" in formula["classes"] and formula.get("label"):
            random, steady = f"equation-{formula['label']}", f"amsmath-{formula['number']}"
            formula["ids"] = [steady if name == random else name for name in formula["ids"]]


def _number(app: Sphinx, doctree: nodes.document) -> None:
    counts = Counter[str]()
    for caption in _captions(doctree):
        counts[kind := caption.parent.tagname] += 1
        _fill_links(doctree, caption, str(counts[kind]))
        label = f"{_WORDS[kind]} {counts[kind]}. "
        caption.insert(0, nodes.inline(text=label, classes=["caption-number"]))


def _number_sections(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Sections have their numbers only when every page has been read."""
    numbers = app.env.toc_secnumbers.get(docname, {})
    for section in doctree.findall(nodes.section):
        if number := numbers.get("" if section.parent is doctree else f"#{section['ids'][0]}"):
            _fill_links(doctree, next(section.findall(nodes.title)), ".".join(map(str, number)))
    for link in doctree.findall(nodes.reference):
        if "numbered" in link:
            link["refuri"] = "#"
            message = (
                "no figure on this page is named %s, nor a table or listing with a caption, nor a "
                "section that _toc.yml numbers. For an equation, use {eq}"
            )
            logger.warning(message, link["numbered"], location=link)


def _fill_links(doctree: nodes.document, title: nodes.Element, number: str) -> None:
    target = title.parent
    for link in doctree.findall(nodes.reference):
        if link.get("numbered") in target["names"]:
            del link["numbered"]
            wording = link["wording"] or f"{_WORDS[target.tagname]}\N{NO-BREAK SPACE}%s"
            words = wording.replace("%s", number).replace("{number}", number)
            link["refid"] = target["ids"][0]
            link += nodes.Text(words.replace("{name}", title.astext()))


def _configure(app: Sphinx, config: Config) -> None:
    config.numfig = False  # Sphinx would count through the book


def setup(app: Sphinx) -> None:
    app.add_role_to_domain("std", "numref", NumberRole(), override=True)
    app.connect("config-inited", _configure)
    app.connect("doctree-read", _link_to_plots, priority=410)
    app.connect("doctree-read", _number, priority=420)
    app.connect("doctree-read", _steady_equation_ids)
    app.connect("doctree-resolved", _number_sections)
