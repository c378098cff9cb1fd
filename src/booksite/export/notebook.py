"""Turns a page that has been run into an executed notebook for plain Jupyter."""

import ast
import base64
import json
import re
from html import escape
from typing import Any

from booksite.export.markdown import PlainMarkdown, display
from driftguard.checks.typed_code import parse
from driftguard.figure_text import alt_text, is_figure
from driftguard.reading.page import Code, Text
from driftguard.run.records import Output, Review
from driftguard.templates import SLOT

NOTICE = (
    "*The text of this notebook, with its worked arithmetic and self-checks, shows the published "
    "values. When you change an input and run the cells, only their outputs and figures follow.*"
)
_MARKS = re.compile(r'(?m)[ \t]*# *constant:.*|^[ \t]*% *given:[^"\n]*\n')
_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}
Cell = dict[str, Any]


def notebook_files(review: Review) -> dict[str, bytes]:
    """Give the notebook and the self-checks that it loads, by their paths in the download."""
    files: dict[str, bytes] = {}
    cells: list[Cell] = []
    writer = PlainMarkdown(review)
    for part in review.page.parts:
        if isinstance(part, Code):
            cells += _cells_for(review, review.page.cells.index(part), files)
        elif isinstance(part, Text) and "remove-cell" not in part.tags:
            cells.append(_markdown(writer.write(part.tokens)))
    if opening := next((cell for cell in cells if cell["cell_type"] == "markdown"), None):
        title, _, rest = opening["source"].partition("\n\n")
        opening["source"] = f"{title}\n\n{NOTICE}\n\n{rest}".rstrip()
    cells = [cell for cell in cells if cell["source"]]
    for count, cell in enumerate((c for c in cells if c["cell_type"] == "code"), start=1):
        for counted in (cell, *cell["outputs"]):
            if "execution_count" in counted:
                counted["execution_count"] = count
    # Format 4.4 has no cell ids.
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": _METADATA, "cells": cells}
    written = json.dumps(notebook, ensure_ascii=False, indent=1).encode()
    return {f"{review.page.path.stem}.ipynb": written, **files}


def _cells_for(review: Review, index: int, files: dict[str, bytes]) -> list[Cell]:
    cell, outputs = review.page.cells[index], review.run.outputs[index]
    source = _MARKS.sub("", cell.source)
    if {"remove-output", "remove-cell"}.intersection(cell.tags) and outputs:
        source, outputs = f"%%capture\n{source}", []
    if "skip-execution" in cell.tags and cell.hidden:
        return []
    if running := sorted({"raises-exception", "skip-execution"}.intersection(cell.tags)):
        return [_code(source, outputs) | {"metadata": {"tags": running}}]
    if not cell.hidden:
        return [_code(source, outputs)]
    if _stays_behind(review, index):
        # Its code is the solution, so only the box travels.
        name = f"self-checks/{len(files) + 1}.html"
        html = "".join(output["data"]["text/html"] for output in outputs)
        files[name] = html.encode()
        data = {"text/html": html, "text/plain": "<IPython.core.display.HTML object>"}
        loader = f'from IPython.display import HTML\n\nHTML(filename="{name}")'
        box = {"output_type": "execute_result", "execution_count": 0, "data": data}
        return [_code(loader, [box], folded="Self-check")]
    last = outputs[-1] if outputs else {}
    latex = last.get("metadata", {}).get("driftguard", {}).get("latex")
    if latex and last["output_type"] == "execute_result":
        # Worked arithmetic is part of a sentence, so it keeps the published values too.
        rest = _code(_without_last_statement(source), outputs[:-1], folded="Working")
        return [rest, _markdown(display(latex))]
    purpose = "Figure" if any(map(is_figure, outputs)) else "Display" if outputs else "Set-up"
    return [_code(source, outputs, folded=purpose)]


def _stays_behind(review: Review, index: int) -> bool:
    """Say whether this is a self-check that defines nothing for a cell that travels."""
    cells = review.page.cells
    kinds = {
        o.get("metadata", {}).get("bookwidgets", {}).get("kind") for o in review.run.outputs[index]
    }
    if kinds != {"check"} or not cells[index].hidden:
        return False
    defined = _defined(cells[index])
    return all(
        _stays_behind(review, later)
        for later in range(index + 1, len(cells))
        if defined & _used(cells[later])
    )


def _defined(cell: Code) -> set[str]:
    names = set()
    for statement in parse(cell.source).body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            names.add(statement.name)
            continue
        for node in ast.walk(statement):
            if isinstance(node, ast.alias):
                names.add(node.asname or node.name.split(".")[0])
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                names.add(node.id)
    return names


def _used(cell: Code) -> set[str]:
    names = {node.id for node in ast.walk(parse(cell.source)) if isinstance(node, ast.Name)}
    return names.union(*(re.findall(r"\w+", slot[0]) for slot in SLOT.finditer(cell.source)))


def _without_last_statement(source: str) -> str:
    *before, last = parse(source).body
    rest = "\n".join(source.split("\n")[: last.lineno - 1]).rstrip() if before else ""
    # An expression would now come last, and be displayed.
    return f"{rest}\npass" if before and isinstance(before[-1], ast.Expr) else rest


def _markdown(source: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def _code(source: str, outputs: list[Output], folded: str = "") -> Cell:
    return {
        "cell_type": "code",
        "metadata": {"jupyter": {"source_hidden": True}} if folded else {},
        # JupyterLab shows the first line of a folded cell.
        "source": f"# {folded}\n{source}" if folded and source[:2] not in {"", "%%"} else source,
        "execution_count": 0,
        "outputs": [_stored(output) for output in outputs],
    }


def _stored(output: Output) -> Output:
    if "data" not in output:
        return dict(output)
    data = dict(output["data"])
    if is_figure(output) and (svg := data.pop("image/svg+xml", None)):
        # An untrusted notebook shows no SVG output, but it does show an image.
        picture = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
        alt = escape(alt_text(output))
        data["text/html"] = f'<img src="{picture}" alt="{alt}">'
    return output | {"data": data, "metadata": {}}
