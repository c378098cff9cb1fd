"""Baselines for nbval: a page as a notebook of text, with a printing cell for each paragraph."""

import difflib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from IPython.core.getipython import get_ipython

from driftguard.kernel import book_root, inline
from driftguard.reading.page import ROLE, Code, Display, Page, Passage
from driftguard.run.records import Run

FOLDER = Path("tests/baselines")


def start(folder: str) -> None:
    """Begin a baseline: work where its page does, and keep only the text of each output."""
    os.chdir(book_root(Path.cwd()) / folder)
    shell: Any = get_ipython()
    write = shell.display_formatter.format
    shell.display_formatter.format = lambda shown, **_: write(shown, include=["text/plain"])


def say(sentences: str) -> None:
    """Print sentences with their values filled in."""
    shell: Any = get_ipython()
    print(ROLE.sub(lambda role: str(inline(eval(role[1].strip(), shell.user_ns))), sentences))


def path_for(page: Path, root: Path) -> Path:
    return root / FOLDER / f"{page.stem}.ipynb"


def is_current(page: Page, root: Path) -> bool:
    """Say whether a page's baseline has the page's own code, sentences and formulas."""
    file = path_for(page.path, root)
    pinned = [cell.source for cell in nbformat.read(file, 4).cells] if file.is_file() else []
    return pinned == [source for source, _ in _cells(page, root)]


def derive(page: Page, run: Run, root: Path) -> Any:
    """Give a page's baseline, with the outputs of this run."""
    cells, outputs = [], iter(run.outputs)
    for count, (source, origin) in enumerate(_cells(page, root), start=1):
        pinned, tags = [], []
        if isinstance(origin, Code):
            pinned = [_text_only(output, count) for output in next(outputs)]
            tags = _nbval_tags(origin, pinned, run)
        elif origin:
            said = ROLE.sub(lambda role: str(run.values[role[1]]), origin) + "\n"
            pinned = [nbformat.v4.new_output("stream", name="stdout", text=said)]
        # nbval compares nothing in a cell that has no execution count.
        cell = nbformat.v4.new_code_cell(source, outputs=pinned, execution_count=count)
        cell.metadata.update({"tags": tags} if tags else {})
        del cell["id"]  # format 4.4 has none, which keeps diffs to what changed
        cells.append(cell)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": kernel}}
    return nbformat.from_dict(notebook | {"cells": cells})


def _nbval_tags(cell: Code, outputs: list[Any], run: Run) -> list[str]:
    wanted = {
        "nbval-skip": "skip-execution" in cell.tags,
        "raises-exception": any(output.output_type == "error" for output in outputs),
        "nbval-ignore-output": cell.line in run.unrepeatable,
    }
    return [tag for tag, applies in wanted.items() if applies]


def outputs_of(notebook: Any) -> list[Any]:
    return [output for cell in notebook.cells for output in cell.outputs]


def changes(old: list[Any], new: list[Any]) -> list[str]:
    """List the lines in which two lots of outputs differ, old beside new."""

    def lines(outputs: list[Any]) -> list[str]:
        texts = [o.get("text") or o.get("data", {}).get("text/plain", "") + "\n" for o in outputs]
        return "".join(texts).splitlines()

    labels = {"-": "  was: ", "+": "  now: "}
    diff = list(difflib.unified_diff(lines(old), lines(new), lineterm="", n=0))[2:]
    return [labels[line[0]] + line[1:] if line[0] in labels else "" for line in diff]


def _cells(page: Page, root: Path) -> Iterator[tuple[str, Code | str]]:
    folder = page.path.parent.resolve().relative_to(root.resolve()).as_posix()
    yield f"from driftguard import baselines as _baseline\n\n_baseline.start({folder!r})", ""
    said: set[int] = set()
    for item in page.items:
        if isinstance(item, Code):
            yield item.source, item
        elif isinstance(item, Display):
            # Only a baseline notices an edit to a formula that is marked and not checked.
            yield _saying(f"$$\n{item.latex.strip()}\n$$")
        elif isinstance(item, Passage):
            quoting = {span.line for span in item.values}
            pinned = [page.lines[line].strip() for line in sorted(quoting - said)]
            said |= quoting  # the cells of a table's row share a line
            # Algebra in a sentence is not checked either. The words around it are free to change.
            algebra = [
                s for s in item.spans if s.kind == "math" and re.search(r"[-+^/=<>]", s.text)
            ]
            pinned += [f"${span.text}$" for span in algebra if span.line not in said]
            if pinned:
                yield _saying("\n".join(pinned))


def _saying(sentences: str) -> tuple[str, str]:
    plain = not re.search(r"'''|['\\]$", sentences)
    literal = f"r'''{sentences}'''" if plain else repr(sentences)
    return f"_baseline.say({literal})", sentences


def _text_only(output: dict[str, Any], count: int) -> Any:
    if "data" in output:
        output = output | {
            "data": {k: v for k, v in output["data"].items() if k == "text/plain"},
            "metadata": {},
        }
    if "execution_count" in output:
        output = output | {"execution_count": count}
    return nbformat.from_dict(output)
