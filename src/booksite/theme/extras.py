"""Gives a page, inline, the styles and scripts of the features that only it may use."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from booksite.theme.assets import COMMON, RESTYLED, SOURCES, STOCK_STYLES, classes_in
from booksite.theme.trim import trim_css

AROUND_THE_ARTICLE = {"bd-main", "bd-content", "bd-article-container", "bd-article"}
# Each script, and the classes that call for it.
SCRIPTS = {
    "folds.js": {"fold", "sd-dropdown", "sd-tab-set", "tag_hide-output", "tag_hide-cell"},
    "tall.js": {
        *("tag_scroll-input", "tag_scroll-output", "tag_output_scroll", "config_scroll_outputs")
    },
}


@cache
def _sheets() -> tuple[str, str, str]:
    """Give sphinx-design's rules, the stock theme's and ours."""
    design = files("sphinx_design") / "static/sphinx-design.min.css"
    themes = ("pydata_sphinx_theme", "sphinx_book_theme")
    stock = "".join(
        (files(theme) / "theme" / theme / "static" / sheet).read_text("utf-8")
        for theme, sheet in zip(themes, STOCK_STYLES, strict=True)
    )
    return design.read_text("utf-8"), stock, (SOURCES / "extras.css").read_text("utf-8")


@cache
def _styled() -> set[str]:
    return set(re.findall(r"\.([\w-]+)", "".join(_sheets())))


def _styles(classes: set[str]) -> str:
    if not (own := classes & _styled() - COMMON - AROUND_THE_ARTICLE):
        return ""
    design, stock, ours = _sheets()
    classes = classes | AROUND_THE_ARTICLE
    if borrowed := trim_css(design, classes - RESTYLED, own):
        colours = re.findall(r"--sd-[^;}]+", "".join(re.findall(r":root\{.*?\}", design)))
        used = [colour for colour in colours if f"{colour.partition(':')[0]})" in borrowed]
        borrowed = f":root{{{';'.join(used)}}}{borrowed}"
    borrowed += trim_css(stock, classes - RESTYLED, own)
    return (borrowed and f"@layer stock{{{borrowed}}}") + trim_css(ours, classes, own)


def add_to_page(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    classes = classes_in(context.get("body", ""))
    styles = _styles(classes)
    context["page_extras"] = (styles and f"<style>{styles}</style>") + "".join(
        f'<script type="module">{(SOURCES / name).read_text("utf-8")}</script>'
        for name, users in SCRIPTS.items()
        if users & classes
    )


def label_tasks(app: Sphinx, doctree: nodes.document) -> None:
    """MyST's checkboxes have no name for a screen reader to say."""
    for box in doctree.findall(nodes.raw):
        if box.astext().startswith('<input class="task-list-item-checkbox"'):
            box[0] = nodes.Text(box.astext().replace("<input", '<input aria-label="Done"', 1))
