"""Turns a page that has been run into one notebook that needs no other file."""

import base64
import io
import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from booksite.export import companions
from booksite.export.cells import Cell, PageCells, code, markdown
from booksite.export.markdown import dropdown
from driftguard.reading import contents
from driftguard.run.records import Review

_LIBRARIES = {"numpy": "NumPy", "scipy": "SciPy", "matplotlib": "Matplotlib"}
_NOTICE = (
    "*This notebook needs only {libraries}. Run all the cells to bring it to life. "
    "Then change an input and run them all again: the text, formulas and figures follow, "
    "and ⚠ marks a sentence that is no longer true.{boxes}*"
)
_BOXES = " Practice questions keep the published numbers."
_SET_UP = """\
# Unpacks this page's code and data into a temporary folder, which goes when Python stops.
def _unpack(archive):
    import atexit, base64, io, shutil, sys, tempfile, zipfile

    folder = tempfile.mkdtemp(prefix="notebook-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    zipfile.ZipFile(io.BytesIO(base64.b64decode(archive))).extractall(folder)
    sys.path.insert(0, folder)
    import driftguard

    driftguard.load_ipython_extension(get_ipython())
    sys.path.insert(0, folder)  # ahead, again, of any other copy of the book's code


_unpack("{archive}")
from driftguard.download import show_frozen as _show_frozen, show_text as _show_text"""
_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}


class Notebook:
    """A page's cells, with a set-up cell that carries what they need."""

    def __init__(self, review: Review, root: Path, url: str) -> None:
        page = PageCells(review, url, contents.absent(root) if url else ())
        self.carried = companions.gather(review, [_SET_UP, *page.code()], root)
        files = {name: file.read_bytes() for name, file in self.carried.code.items()}
        archive = _archive(files | self.carried.data | page.frozen_outputs)
        set_up = _SET_UP.format(archive=base64.b64encode(archive).decode())
        others = sorted(self.carried.libraries - {*_LIBRARIES, "IPython"})
        *libraries, last = *_LIBRARIES.values(), *(f"`{name}`" for name in others)
        notice = _NOTICE.format(
            libraries=f"{', '.join(libraries)} and {last}", boxes=_BOXES * bool(page.frozen_outputs)
        )
        opening = [markdown(notice), code(set_up, label="Set-up: run this first")]
        self.cells = [*page.title, *opening, *page.cells]


def written(cells: list[Cell], credits: str) -> bytes:
    """Give the file of a notebook that ends with the book's credits, folded."""
    cells = [*cells, markdown("## Credits"), markdown(dropdown("Sources and licence", credits))]
    folds = []
    for number, cell in enumerate(cells):
        cell["id"] = f"cell-{number}"
        if cell["metadata"].get("jp-MarkdownHeadingCollapsed"):
            cell["metadata"]["id"] = cell["id"]  # where Colab looks
            folds.append(cell["id"])
    metadata: dict[str, Any] = _METADATA | {"colab": {"collapsed_sections": folds}}
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells}
    return json.dumps(notebook, ensure_ascii=False).encode()


def _archive(files: dict[str, bytes]) -> bytes:
    """Most pages carry the same packages, which are compressed once."""
    common = {file for file in files.items() if file[0].split("/")[0] in companions.PACKAGES}
    return _zipped(files.items() - common, onto=_zipped_once(frozenset(common)))


def _zipped(files: Iterable[tuple[str, bytes]], onto: bytes = b"") -> bytes:
    """Pack files with no trace of the time or the machine."""
    with ZipFile(packed := io.BytesIO(onto), "a") as archive:
        for name, content in sorted(files):
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # a plain Unix file
            archive.writestr(entry, content, ZIP_DEFLATED)
    return packed.getvalue()


_zipped_once = cache(_zipped)
