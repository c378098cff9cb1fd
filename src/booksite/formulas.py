"""Sphinx extension: typeset formulas as MathML at build time, so that pages need no MathJax.

The font and the style sheet that go with this markup are in booksite.theme.
"""

import re
from collections.abc import Container
from functools import cache
from xml.etree.ElementTree import fromstring, tostring

from docutils import nodes
from math_core import LatexError
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator

from driftguard.steps.mathml import TOO_WIDE, label, length, pieces, to_mathml
from driftguard.steps.tex import complaint

logger = logging.getLogger(__name__)


def typeset(node: nodes.Element, reported: Container[str] = ()) -> list[str]:
    """The MathML of a formula's pieces, made once and kept on its node.

    Bad TeX is a warning, unless that very fault has been `reported`.
    """
    if "mathml" not in node:
        display = isinstance(node, nodes.math_block)
        try:
            markup, is_wide = _pieces(node.astext(), display)
            node["tag"] = label(node.astext())
        except LatexError as error:
            if complaint(error) not in reported:
                logger.warning("%s", complaint(error), location=node)
            markup, is_wide = ["<math><merror><mtext>bad TeX</mtext></merror></math>"], False
        if is_wide:
            node["classes"].append("wide")
        node["mathml"] = markup
    return list(node["mathml"])


@cache  # most of a book's formulas are a few symbols, over and over
def _pieces(latex: str, display: bool) -> tuple[list[str], bool]:
    """Give the markup of each piece, and whether one is too wide for a phone's line."""
    math = to_mathml(latex, display=display)
    parts = [math] if display else pieces(math)
    is_wide = not display and max(map(length, parts)) > TOO_WIDE
    return [tostring(part, "unicode", short_empty_elements=False) for part in parts], is_wide


def as_plain_text(node: nodes.Element) -> str:
    """A formula as text for search excerpts, or an ellipsis if text would misstate it."""
    return _plain_text("".join(typeset(node)))


@cache
def _plain_text(markup: str) -> str:
    if re.search(r"<m(frac|sup|subsup|sqrt|root|over|under|table)", markup):
        return "⋯"
    return "".join(fromstring(f"<p>{markup}</p>").itertext())


def typeset_page(app: Sphinx, doctree: nodes.document) -> None:
    # The step checker has seen most formulas already, but a book may use this extension alone.
    review = app.env.temp_data.get("review")
    reported = {fault.message for fault in review.faults} if review else set()
    for node in [*doctree.findall(nodes.math), *doctree.findall(nodes.math_block)]:
        typeset(node, reported)


def bind_punctuation(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Keep an inline formula on one line with what touches it, as in "($p$-value),"."""
    if app.builder.format != "html":
        return
    for node in list(doctree.findall(nodes.math)):
        index = node.parent.index(node)
        node["before"] = take(node.parent, index - 1, r"[(\[“‘]+\Z")
        node["after"] = take(node.parent, index + 1, r"\A[^\s—]{1,16}")


def take(parent: nodes.Element, index: int, pattern: str) -> str:
    """Remove and return what a pattern matches in a child, if that child is text."""
    text = parent[index] if 0 <= index < len(parent) else None
    if not isinstance(text, nodes.Text) or not (match := re.search(pattern, text)):
        return ""
    parent[index] = nodes.Text(text[: match.start()] + text[match.end() :])
    return match[0]


def visit_inline(writer: HTML5Translator, node: nodes.math) -> None:
    parts = typeset(node)
    parts[0] = writer.encode(node.get("before", "")) + parts[0]
    parts[-1] += writer.encode(node.get("after", ""))
    writer.body.append(writer.starttag(node, "span", "", CLASS="math"))
    writer.body.append("<wbr>".join(f"<span>{part}</span>" for part in parts) + "</span>")
    raise nodes.SkipNode


def visit_display(writer: HTML5Translator, node: nodes.math_block) -> None:
    writer.body.append(writer.starttag(node, "div", "", CLASS="math"))
    writer.body.append(f'<div class="formula">{typeset(node)[0]}</div>')
    if node.get("tag"):
        writer.body.append(f'<span class="eqno">{writer.encode(node["tag"])}</span>')
    elif node.get("number"):
        writer.body.append(f'<span class="eqno">({get_node_equation_number(writer, node)})</span>')
    writer.body.append("</div>\n")
    raise nodes.SkipNode


def setup(app: Sphinx) -> ExtensionMetadata:
    # Sphinx prefers any second renderer to MathJax, which it then leaves off the pages.
    app.add_html_math_renderer("mathml", (visit_inline, None), (visit_display, None))
    # Before Sphinx copies the headings into the contents, so that a bad one is reported once.
    app.connect("doctree-read", typeset_page, priority=490)
    app.connect("doctree-resolved", bind_punctuation)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
