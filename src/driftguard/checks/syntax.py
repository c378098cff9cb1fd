"""Refuses syntax that goes wrong without a word, on the site or in JupyterLab."""

import re
from collections.abc import Iterator

from driftguard.reading.page import Directive, Display, Page, Passage, Span
from driftguard.run.records import Fault

_LINK = "link to the page with [text](file.md)"
_ROLES = {"{doc}": _LINK, "{term}": _LINK, "{glue}": "use {eval}", "{glue:text}": "use {eval}"}
_PLOT = "use a plot cell, then a {figure} that holds only the caption"
_DIRECTIVES = {"eval": "use a code cell", "eval:figure": _PLOT, "glue:figure": _PLOT}
_BARE_TEX = re.compile(r"\\begin\{\w+\*?\}|\\\(.+?\\\)|\\\[[^\]]*[=^_<>\\][^\]]*\\\]", re.DOTALL)


def check(page: Page) -> Iterator[Fault]:
    if not page.is_notebook and page.cells:
        yield Fault(page.cells[0].fence_line, "a page with cells needs the notebook front matter")
    kept = str((page.metadata.get("jupytext") or {}).get("notebook_metadata_filter", ""))
    is_text_notebook = page.is_notebook and page.path.suffix == ".md"
    if (
        "book" in page.metadata
        and is_text_notebook
        and not re.search(r"(?<!-)\b(book|all)\b", kept)
    ):
        mend = "under jupytext, start notebook_metadata_filter with `book,`"
        yield Fault(1, f"saving from JupyterLab would drop the `book` settings: {mend}")
    for item in page.items:
        if isinstance(item, Directive) and item.name in _DIRECTIVES:
            mend = _DIRECTIVES[item.name]
            yield Fault(item.line, f"the {{{item.name}}} directive fails in JupyterLab: {mend}")
        elif isinstance(item, Display):
            yield from formula(item.latex, item.line)
        elif isinstance(item, Passage):
            yield from _passage(item, page)


def formula(latex: str, line: int) -> Iterator[Fault]:
    for offset, row in enumerate(latex.split("\n")):
        if re.search(r"\{\w+\}`", row):
            yield Fault(line + offset, "a role inside a formula is not run: use show() or tex()")
        if re.search(r"\\((re)?newcommand|def|DeclareMathOperator)\b", row):
            yield Fault(line + offset, "macros fail in JupyterLab: write the command out")


def _passage(passage: Passage, page: Page) -> Iterator[Fault]:
    for wrapped in re.finditer(r"(?<!`)\{[\w:]+\}`[^`\n]*\n[^`]*`", passage.source):
        line = passage.line + passage.source.count("\n", 0, wrapped.start())
        yield Fault(line, "a role that runs over two lines fails in JupyterLab: join the lines")
    words = re.sub(r"(`+|\$+)[\s\S]*?\1", lambda part: "\n" * part[0].count("\n"), passage.source)
    for tex in _BARE_TEX.finditer(words):
        mend = "write $…$, or for a display leave a blank line and write $$…$$"
        line = passage.line + words.count("\n", 0, tex.start())
        yield Fault(line, f"this TeX would be published as text: {mend}")
    for span in passage.spans:
        if span.kind == "math":
            yield from formula(span.text, span.line)
        if message := _span(span, passage, page):
            yield Fault(span.line, message)


def _span(span: Span, passage: Passage, page: Page) -> str | None:
    if passage.is_html and span.kind.startswith("{"):
        return "a role in a block of HTML is published as it is typed: leave a blank line before it"
    if span.kind == "math" and re.match(r"\d", span.text):
        if span.text[-1].isspace() or re.search(rf"{re.escape(span.text)}\$\d", passage.source):
            return rf"${span.text}$ is read as a formula: write a dollar sign as \$"
    elif span.kind == "$$":
        return "a display inside a paragraph is not typeset: leave a blank line before its $$"
    elif span.kind == "text" and "{eval}" in span.text:
        return "this role is not closed: write {eval}`expression`, with no | in a table"
    elif span.kind == "{eval}" and not page.is_notebook:
        return "a page with values needs the notebook front matter"
    elif span.kind in _ROLES:
        return f"{span.kind} fails in JupyterLab: {_ROLES[span.kind]}"
    elif span.kind in {"{ref}", "{numref}", "{eq}"} or (
        span.kind == "link" and span.text[:1] == "#"
    ):
        label = span.text.split("<")[-1].strip("#>")
        if label not in page.labels:
            mend = f"label its target with ({label})= on this page, or {_LINK}"
            return f"JupyterLab finds only this page's labels, and {label!r} is not one: {mend}"
    return None
