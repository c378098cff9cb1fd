"""Writes everything that folds as ``<details>``, which needs no script."""

import re

from docutils import nodes
from myst_nb.sphinx_ import HideCodeCellNode
from sphinx.application import Sphinx
from sphinx.locale import admonitionlabels
from sphinx.writers.html5 import HTML5Translator
from sphinx_togglebutton import Toggle

_STOCK_PROMPT = re.compile(r"code cell (source|content|output)s?$")
_PARTS_OF_A_CELL = {"source": "code", "content": "code and output", "output": "output"}
_NOUNS = {"figure": "figure", "image": "image", "table": "table", "literal_block": "code"}


class Fold(nodes.General, nodes.Element):
    pass


class Summary(nodes.General, nodes.TextElement):
    pass


class TitledToggle(Toggle):
    """``{toggle}``, whose title the stock directive takes and throws away."""

    def run(self) -> list[nodes.Node]:
        (box,) = super().run()
        if self.arguments:
            words, _ = self.state.inline_text(self.arguments[0], self.lineno)
            box.insert(0, nodes.rubric("", "", *words, names_toggle=True))
        return [box]


def _is_dropdown(node: nodes.Element) -> bool:
    classes = {"dropdown", "toggle"}.intersection(node["classes"])
    return isinstance(node, nodes.Admonition) and bool(classes)


def is_folded(node: nodes.Element) -> bool:
    """Say whether a reader may have to open a fold or a tab to see this."""
    while node is not None:
        in_design = node.get("design_component") in {"dropdown", "tab-content"}
        in_cell = node.get("hide_mode", "input") != "input"
        classed = {"toggle", "folded"}.intersection(node["classes"])
        if in_design or in_cell or classed or _is_dropdown(node):
            return True
        node = node.parent
    return False


def _name_dropdowns(app: Sphinx, doctree: nodes.document) -> None:
    """With no title, sphinx-design shows three dots, and a screen reader says nothing."""
    for box in doctree.findall(nodes.container):
        if box.get("design_component") == "dropdown" and not box["has_title"]:
            box.insert(0, nodes.rubric(text="Details"))
            box["has_title"] = True


def _mark_sections(app: Sphinx, doctree: nodes.document) -> None:
    """Find the sections whose headings have a cell of their own, tagged ``fold``."""
    page = app.env.temp_data["review"].page
    sections = list(doctree.findall(nodes.section))
    for cell in page.parts:
        if "fold" in cell.tags:
            lines = range(cell.line, cell.line + cell.source.count("\n") + 1)
            found = [part for part in sections if part.line in lines]
            if found:
                found[0]["classes"].append("folded")


def _fold(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for node in list(doctree.findall(nodes.Element)):
        if _is_dropdown(node):
            _fold_box(node)
        elif "toggle" in node["classes"]:
            _fold_whole(node)
        elif isinstance(node, nodes.section) and "folded" in node["classes"]:
            node[1:] = [Fold("", _show_or_hide("this section"), *node[1:], open=False)]


def _fold_box(box: nodes.Element) -> None:
    """Keep the box and its title, and fold the rest."""
    if box.tagname not in admonitionlabels:
        title, kinds = box.pop(0).children, []
    else:
        title, kinds = [nodes.Text(str(admonitionlabels[box.tagname]))], [box.tagname]
    summary = Summary("", "", *title, classes=["admonition-title"])
    fold = Fold("", summary, *box.children, open="toggle-shown" in box["classes"])
    box.replace_self(nodes.admonition("", fold, classes=kinds))


def _fold_whole(node: nodes.Element) -> None:
    parts = node.children if isinstance(node, nodes.container) else [node]
    if parts and isinstance(parts[0], nodes.rubric) and "names_toggle" in parts[0]:
        summary = Summary("", "", *node.pop(0).children)
    else:
        noun = _NOUNS.get(type(parts[0]).__name__) if len(parts) == 1 else None
        summary = _show_or_hide(noun)
    fold = Fold("", summary, open="toggle-shown" in node["classes"])
    node.parent.replace(node, fold)
    fold += node


def _show_or_hide(noun: str | None) -> Summary:
    show = nodes.inline(text=f"Show {noun or 'more'}", classes=["collapsed"])
    hide = nodes.inline(text=f"Hide {noun}" if noun else "Show less", classes=["expanded"])
    return Summary("", "", show, hide)


def _visit_fold(writer: HTML5Translator, fold: Fold) -> None:
    writer.body.append('<details class="fold"' + " open" * fold["open"] + ">")


def _depart_fold(writer: HTML5Translator, fold: nodes.Element) -> None:
    writer.body.append("</details>\n")


def _visit_summary(writer: HTML5Translator, summary: Summary) -> None:
    writer.body.append(writer.starttag(summary, "summary", ""))


def _depart_summary(writer: HTML5Translator, summary: Summary) -> None:
    writer.body.append("</summary>\n")


def _visit_hidden_cell(writer: HTML5Translator, fold: HideCodeCellNode) -> None:
    show, hide = (
        writer.encode(_STOCK_PROMPT.sub(lambda part: _PARTS_OF_A_CELL[part[1]], fold[prompt]))
        for prompt in ("prompt_show", "prompt_hide")
    )
    # On paper, a picture stands for the code that drew it.
    only_code = [part.get("nb_element") for part in fold] == ["cell_code_source"]
    drawing = only_code and fold.parent["cell_metadata"].get("draws", False)
    writer.body.append(
        f'<details class="hide{" drawing" * drawing}">\n<summary><span class="collapsed">{show}'
        f'</span><span class="expanded">{hide}</span></summary>\n'
    )


def setup(app: Sphinx) -> None:
    app.add_directive("toggle", TitledToggle, override=True)
    app.add_node(Fold, html=(_visit_fold, _depart_fold))
    app.add_node(Summary, html=(_visit_summary, _depart_summary))
    app.add_node(HideCodeCellNode, override=True, html=(_visit_hidden_cell, _depart_fold))
    app.connect("doctree-read", _name_dropdowns)
    app.connect("doctree-read", _mark_sections)
    app.connect("doctree-resolved", _fold)
