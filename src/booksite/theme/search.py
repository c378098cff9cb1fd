"""An index of the book's prose, section by section, for static/search.js.

Sphinx's own search finds whole pages, and fetches each one for an excerpt, which browsers forbid
from file://. This index holds the text, and loads as a script.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from booksite.folds import is_folded
from booksite.formulas import as_plain_text

NOT_PROSE = (nodes.section, nodes.literal_block, nodes.raw, nodes.comment, nodes.system_message)


def replace_stock_search(app: Sphinx) -> None:
    if isinstance(app.builder, StandaloneHTMLBuilder) and app.builder.search:
        app.builder.search = False
        app.config.html_additional_pages["search"] = "search.html"


def prose(node: nodes.Node) -> str:
    if isinstance(node, nodes.Text):
        return node.astext()
    if isinstance(node, nodes.math | nodes.math_block):
        text = as_plain_text(node)
    else:
        text = "".join(prose(child) for child in node.children if not isinstance(child, NOT_PROSE))
    return text if isinstance(node, nodes.Inline) else f" {text} "


def words(node: nodes.Node) -> str:
    return " ".join(prose(node).split())


def paragraphs(node: nodes.Element) -> Iterator[nodes.Element]:
    for child in node.children:
        if isinstance(child, nodes.paragraph | nodes.caption | nodes.term):
            yield child
        elif isinstance(child, nodes.Element) and not isinstance(child, NOT_PROSE):
            yield from paragraphs(child)


def folded_places(section: nodes.section, text: str) -> Iterator[tuple[str, int, int]]:
    """Give each paragraph in a fold or a tab an anchor, and its start and end in the text."""
    end = 0
    for number, paragraph in enumerate(paragraphs(section), start=1):
        start = text.find(own := words(paragraph), end)
        end = max(end, start + len(own))
        if own and is_folded(paragraph):
            paragraph["ids"].append(anchor := f"{section['ids'][0]}--{number}")
            # A script counts in UTF-16.
            first, last = (len(text[:place].encode("utf-16-le")) // 2 for place in (start, end))
            yield anchor, first, last


def entry(section: nodes.section) -> dict[str, Any]:
    heading = words(section[0])
    text = words(section).removeprefix(heading).strip()
    found: dict[str, Any] = {"anchor": section["ids"][0], "heading": heading, "text": text}
    if any(map(is_folded, paragraphs(section))):
        found["folded"] = list(folded_places(section, text))
    return found


def collect_sections(app: Sphinx, doctree: nodes.document) -> None:
    # Sphinx keeps a page's metadata between builds, and merges it after a parallel read.
    sections = list(map(entry, doctree.findall(nodes.section)))
    app.env.metadata[app.env.docname]["search_sections"] = sections


def write_index(app: Sphinx, exception: Exception | None) -> None:
    if exception or app.builder.format != "html":
        return
    pages = [
        {"url": app.builder.get_target_uri(name), "sections": sections}
        for name in sorted(app.env.found_docs)
        if (sections := app.env.metadata[name].get("search_sections"))
    ]
    script = f"const BOOK_PAGES = {json.dumps(pages)};"
    Path(app.outdir, "searchindex.js").write_text(script, "utf-8")
