"""What a reader would see of a page if nothing checked it."""

import ast
import base64
import hashlib
import io
import re
import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.mutation.mutants import Mutant
from driftguard.checks.typed_code import parse
from driftguard.claims import FLAG
from driftguard.reading.files import read_page
from driftguard.reading.page import ROLE, Code, Display, Passage
from driftguard.run.pool import Pool
from driftguard.run.records import Output, Review
from driftguard.templates import without_comments

# The flag is the guard's verdict on a claim, and no part of what the author wrote.
_UNSEEN = re.compile(rf" \\?\[{re.escape(FLAG[1:-1])}\\?\]|<!--.*?-->")


@dataclass
class View:
    seen: list[str] = field(default_factory=list)
    # The same with each picture's text form, which helps a labeller and decides nothing.
    described: list[str] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)
    crashed: bool = False

    def add(self, text: str, description: str = "") -> None:
        lines = [line.rstrip() for line in _UNSEEN.sub("", text).splitlines() if line.strip()]
        self.seen += lines
        self.described += lines + [
            f"    {part}" for part in _UNSEEN.sub("", description).splitlines()
        ]

    def add_picture(self, picture: bytes, suffix: str, description: str) -> None:
        name = hashlib.sha256(picture).hexdigest()[:12] + suffix
        self.pictures[name] = picture
        self.add(f"[{name}]", description)


def look(book: Path, pages: list[str], mutant: Mutant | None = None) -> dict[str, View]:
    """Run pages in a copy of the book, with their asserts off and the guard's faults ignored."""
    with tempfile.TemporaryDirectory() as folder:
        root = shutil.copytree(book, Path(folder, "book")).resolve()
        if mutant:
            mutant.apply(root)
        for file in (root / page for page in pages):
            loading = "%load_ext driftguard"
            source = without_asserts(file).replace(loading, f"{loading}\n%load_ext {__name__}", 1)
            file.write_text(source, "utf-8")
        with Pool(root) as pool:
            reviews = pool.review_all([root / page for page in pages])
    return dict(zip(pages, map(_view, reviews), strict=True))


def without_asserts(file: Path) -> str:
    """A failed assert ends its cell, which would pass for a change that a reader could see."""
    page = read_page(file)
    lines = page.source.split("\n")
    for cell in page.cells:
        for node in ast.walk(parse(cell.source)):
            if isinstance(node, ast.Assert):
                first, last = cell.line + node.lineno - 2, cell.line + (node.end_lineno or 0) - 2
                off = lines[first][: node.col_offset] + "pass"
                lines[first : last + 1] = [off] + [""] * (last - first)
    return "\n".join(lines)


def load_ipython_extension(shell: Any) -> None:
    """Draw figures as pixels, since an SVG also changes with what lies outside its axes."""

    def pixels(figure: Any) -> bytes:
        png = io.BytesIO()
        figure.savefig(png, format="png", dpi=100)
        return png.getvalue()

    formatters = shell.display_formatter.formatters
    formatters["image/svg+xml"].enabled = False
    formatters["image/png"].for_type_by_name("matplotlib.figure", "Figure", pixels)


def _view(review: Review) -> View:
    loud = any(re.search(r" raised | stderr", fault.message) for fault in review.run.faults)
    view = View(crashed=loud or not review.page.source)  # a page that hangs has no source
    outputs = iter(review.run.outputs)
    for item in review.page.items:
        if isinstance(item, Passage):
            view.add(ROLE.sub(lambda role: str(review.run.values.get(role[1])), item.source))
        elif isinstance(item, Display):
            view.add(without_comments(item.latex))
        elif isinstance(item, Code):
            view.add("" if item.hidden else item.source)
            for output in next(outputs, []):
                if "remove-output" not in item.tags:
                    _add_output(view, output)
    return view


def _add_output(view: View, output: Output) -> None:
    data = output.get("data", {})
    text = output.get("text") or data.get("text/plain", "")
    if "image/png" in data:
        view.add(output["metadata"]["driftguard"]["alt"])
        view.add_picture(base64.b64decode(data["image/png"]), ".png", text)
    elif "text/html" in data:  # every state of an explorer, or every reply of a self-check
        view.add_picture(data["text/html"].encode(), ".html", text)
    else:
        view.add(text)
