"""Reads a page of format 1 as if it had been written today."""

from dataclasses import replace

from driftguard.reading.page import Page, Text
from driftguard.reading.parser import line_of

_ADVICE = "In JupyterLab,"


def upgrade(page: Page) -> None:
    """In format 1, a first paragraph of advice asked for a download, and was kept off the site."""
    place, text = next(
        ((i, part) for i, part in enumerate(page.parts) if isinstance(part, Text)), (0, None)
    )
    if text is None or "book" in page.metadata or not page.cells:
        return
    # A heading and a paragraph are three tokens each.
    title, advice, rest = text.tokens[:3], text.tokens[3:6], text.tokens[6:]
    if len(advice) < 3 or not advice[1].content.lstrip("*_").startswith(_ADVICE):
        return
    start = line_of(advice[0])
    end = start + advice[1].content.count("\n") + 1
    lines = text.source.split("\n")
    before, after = lines[: start - text.line], lines[end - text.line :]
    page.parts[place : place + 1] = [
        replace(text, source="\n".join(before), tokens=title),
        Text(start, advice[1].content, {"tags": ["remove-cell"]}, advice),
        replace(text, line=end, source="\n".join(after), tokens=rest),
    ]
    page.settings = replace(page.settings, download=True)
