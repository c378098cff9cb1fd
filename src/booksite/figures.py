"""Joins a plot cell to the caption that follows it, numbered, with a light and a dark image."""

import base64
import hashlib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.directives.patches import Figure
from sphinx.util import logging
from sphinx.util.docutils import ReferenceRole
from sphinx.writers.html5 import HTML5Translator

from driftguard.figure_text import alt_text, is_figure
from driftguard.run.records import Output

logger = logging.getLogger(__name__)
_PAPER = re.compile(r'<g id="paper">.*?</g>', re.DOTALL)


class Caption(Figure):
    """``{figure}``, which with no file name captions the plot above it."""

    required_arguments = 0
    optional_arguments = 1
    option_spec: ClassVar[dict[str, Any]] = {
        **(Figure.option_spec or {}),
        "label": directives.unchanged,
    }

    def run(self) -> list[nodes.Node]:
        if self.arguments:
            return list(super().run())
        body = nodes.Element()
        self.state.nested_parse(self.content, self.content_offset, body)
        if len(body) != 1 or not isinstance(paragraph := body[0], nodes.paragraph):
            raise self.error("a figure's caption is one paragraph")
        figure = nodes.figure("", nodes.caption("", "", *paragraph.children))
        figure.source, figure.line = self.state_machine.get_source_and_line(self.lineno)
        self.options.setdefault("name", self.options.get("label", ""))
        if self.options["name"]:
            self.add_name(figure)
            # Labels belong to their page, as in JupyterLab, so two weeks may use the same one.
            figure["label"] = figure["names"][0]
            self.state.document.nametypes[figure["label"]] = False
        return [figure]


class FigureNumber(ReferenceRole):
    """``{numref}``: "Figure 2", for a figure on this page."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        link = nodes.reference(figure=self.target, internal=True)
        self.set_source_info(link)
        return [link], []


def _join(app: Sphinx, doctree: nodes.document) -> None:
    cells = [node for node in doctree.findall(nodes.container) if "cell_index" in node]
    review = app.env.temp_data["review"]
    plots = {
        cell.fence_line: list(filter(is_figure, outputs))
        for cell, outputs in zip(review.page.cells, review.run.outputs, strict=False)
        if review.page.caption_of(cell)
    }
    for cell in cells:
        caption = cell.next_node(nodes.figure, descend=False, siblings=True)
        if caption and (drawn := plots.get(cell.line)):
            caption[:0] = list(_images(app, drawn[0]))
    numbers: dict[str, tuple[int, str]] = {}
    for number, figure in enumerate(doctree.findall(nodes.figure), start=1):
        numbers |= dict.fromkeys(figure["names"], (number, figure["ids"][0]))
        if caption := figure.next_node(nodes.caption):
            label = nodes.inline(text=f"Figure {number}. ", classes=["caption-number"])
            caption.insert(0, label)
    for link in doctree.findall(nodes.reference):
        if link.get("figure") in numbers:
            number, link["refid"] = numbers[link["figure"]]
            link += nodes.Text(f"Figure\N{NO-BREAK SPACE}{number}")
        elif "figure" in link:
            link["refuri"] = "#"
            logger.warning("no figure on this page is named %s", link["figure"], location=link)


def _images(app: Sphinx, output: Output) -> Iterator[nodes.image]:
    alt = alt_text(output)
    if "image/svg+xml" not in output["data"]:
        picture = base64.b64decode(output["data"].get("image/png", ""))
        yield nodes.image(uri=_store(app, picture, ".png"), alt=alt, loading="lazy")
        return
    light = _PAPER.sub("", output["data"]["image/svg+xml"])
    swaps = output["metadata"].get("image/svg+xml", {}).get("dark", {})
    dark = re.sub(r"#[0-9a-f]{6}\b", lambda colour: swaps.get(colour[0], colour[0]), light)
    size = dict(re.findall(r'\b(width|height)="(\d+)[\d.]*pt"', light))
    for theme, svg in (("light", light), ("dark", dark)):
        uri = _store(app, svg.encode(), ".svg")
        yield nodes.image(uri=uri, alt=alt, classes=[f"only-{theme}"], loading="lazy", size=size)


def _store(app: Sphinx, picture: bytes, suffix: str) -> str:
    file = Path(app.doctreedir, "figures", hashlib.sha256(picture).hexdigest()[:16] + suffix)
    file.parent.mkdir(exist_ok=True)
    if not file.exists():
        file.write_bytes(picture)
    return "/" + Path(os.path.relpath(file, app.srcdir)).as_posix()


def _write_image(writer: HTML5Translator, image: nodes.image) -> None:
    """Give the size as attributes, which reserve the space and leave the width to the theme."""
    if "size" not in image:
        HTML5Translator.visit_image(writer, image)
        return
    source = f"{writer.builder.imgpath}/{writer.builder.images[image['uri']]}"
    attributes = {"src": source, "alt": image["alt"], "loading": "lazy", **image["size"]}
    writer.body.append(writer.emptytag(image, "img", **attributes))
    raise nodes.SkipNode


def _remove_old_images(app: Sphinx, error: Exception | None) -> None:
    """A figure of last term's data should not be published with this term's."""
    current = {name for _, name in app.env.images.values()}
    for folder in (Path(app.outdir, "_images"), Path(app.doctreedir, "figures")):
        for file in folder.glob("*"):
            if file.name not in current and not error:
                file.unlink()


def _configure(app: Sphinx, config: Config) -> None:
    config.numfig = False  # Sphinx would count through the book, and JupyterLab counts by page


def setup(app: Sphinx) -> None:
    app.add_directive("figure", Caption, override=True)
    app.add_role_to_domain("std", "numref", FigureNumber(), override=True)
    app.add_node(nodes.image, override=True, html=(_write_image, HTML5Translator.depart_image))
    app.connect("config-inited", _configure)
    app.connect("doctree-read", _join, priority=400)  # before Sphinx collects the images
    app.connect("build-finished", _remove_old_images)
