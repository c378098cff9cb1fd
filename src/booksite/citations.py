"""Loads sphinxcontrib-bibtex, which is slow to import, only for a book that has a .bib file."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.domains import Domain
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective, SphinxRole
from sphinx.writers.html5 import HTML5Translator

from booksite.settings import book_settings

logger = logging.getLogger(__name__)
_NO_FILE = (
    "the book has no references to cite: put them in a BibTeX file, "
    "and add `bibtex_bibfiles: [references.bib]` to _config.yml"
)


class NoCitation(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        logger.warning(_NO_FILE, location=self.get_location())
        return [nodes.Text(self.text)], []


class NoBibliography(SphinxDirective):
    has_content = final_argument_whitespace = True
    optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        logger.warning(_NO_FILE, location=self.get_location())
        return []


class NoCitations(Domain):
    """Answers for ``{cite:t}``, ``{cite:p}`` and all their kin."""

    name = "cite"

    def role(self, name: str) -> Any:
        return NoCitation()

    def resolve_any_xref(self, *_: Any, **__: Any) -> list[Any]:
        return []


class NoFootCitations(NoCitations):
    name = "footcite"


def _visit_citation(writer: HTML5Translator, citation: nodes.citation) -> None:
    """ARIA has withdrawn the role that Docutils gives, so the list would seem to be empty."""
    HTML5Translator.visit_citation(writer, citation)
    writer.body[-1] = writer.body[-1].replace('role="doc-biblioentry"', 'role="listitem"')


def _configure(app: Sphinx, config: Config) -> None:
    if isinstance(config.bibtex_bibfiles, str):
        config.bibtex_bibfiles = [config.bibtex_bibfiles]
    # Jupyter Book accepts this one at the top level, and does not hand it on.
    if style := book_settings(app).get("bibtex_reference_style"):
        config.bibtex_reference_style = style


def setup(app: Sphinx) -> None:
    if app.config.overrides.get("bibtex_bibfiles"):
        app.setup_extension("sphinxcontrib.bibtex")
        visitors = (_visit_citation, HTML5Translator.depart_citation)
        app.add_node(nodes.citation, override=True, html=visitors)
        app.connect("config-inited", _configure)
        return
    for domain in (NoCitations, NoFootCitations):
        app.add_domain(domain)
        app.add_role(domain.name, NoCitation())
    for name in ("bibliography", "footbibliography"):
        app.add_directive(name, NoBibliography)
