"""Runs a page's cells and inline values, in order, in this process."""

import ast
import contextlib
import io
import re
import traceback
from collections.abc import Callable
from typing import Any

from driftguard.kernel import inline
from driftguard.reading.page import Code, Page, Passage, Span
from driftguard.run.options import Options
from driftguard.run.records import Fault, Output, Run
from driftguard.run.shell import Shell


def execute(page: Page, options: Options, reached: Callable[[int], None]) -> Run:
    """Run a page, going on after an error so that one run finds every fault."""
    session = _Session(options)
    for item in page.items:
        if isinstance(item, Code):
            reached(item.line)
            session.run_cell(item)
        elif isinstance(item, Passage) and item.values:
            reached(item.line)
            for span in item.values:
                session.read_value(span)
    session.read_values_again()
    return session.run


class _Session:
    def __init__(self, options: Options) -> None:
        self.shell, self.options, self.run = Shell.start(), options, Run()
        self.first_use: dict[str, Span] = {}
        self.quoted: dict[str, tuple[Any, int]] = {}  # name -> its object, and the quoting line
        self.rebound: set[str] = set()
        self.words_of_failed_cells: set[str] = set()

    def run_cell(self, cell: Code) -> None:
        if "skip-execution" in cell.tags:
            self.run.outputs.append([])
            return
        outputs, error = self.shell.run(cell.source)
        if self.shell.outputs.redrawn or self.options.drops_stderr(cell):
            self.run.unrepeatable.add(cell.line)
        if error and self.options.may_raise(cell):
            outputs = [output for output in outputs if output.get("name") != "stderr"]
        elif error:
            self.report(error, cell.line + _line_in_cell(error) - 1, "this cell")
            self.words_of_failed_cells.update(re.findall(r"\w+", cell.source))
            outputs = [output for output in outputs if not _complaint(output)]
        else:
            for said in filter(None, map(_complaint, outputs)):
                if not self.options.drops_stderr(cell):
                    self.fault(cell.line, f"this cell wrote to stderr: {said}")
            outputs = [output for output in outputs if not _complaint(output)]
        self.run.outputs.append(outputs)
        self.find_rebound_names(cell)

    def find_rebound_names(self, cell: Code) -> None:
        for name, (quoted, line) in self.quoted.items():
            if self.shell.user_ns.get(name) is not quoted and name not in self.rebound:
                self.rebound.add(name)
                self.fault(
                    cell.line,
                    f"this cell rebinds `{name}`, which line {line} has shown. After Run All, "
                    "JupyterLab would show the new value there: give the new value its own name",
                )

    def read_value(self, span: Span) -> None:
        try:
            with contextlib.redirect_stderr(io.StringIO()) as stderr:
                shown = inline(eval(span.text.strip(), self.shell.user_ns))
        except Exception as error:
            self.report(error, span.line, f"`{span.text}`")
            return
        if said := stderr.getvalue().strip():
            self.fault(span.line, f"`{span.text}` wrote to stderr: {said}")
        self.first_use.setdefault(span.text, span)
        if self.run.values.setdefault(span.text, shown) != shown:
            self.changed(self.first_use[span.text], shown)
        for name in _names(span.text) & self.shell.user_ns.keys():
            self.quoted.setdefault(name, (self.shell.user_ns[name], span.line))

    def read_values_again(self) -> None:
        """After Run All, JupyterLab evaluates every paragraph against the final state."""
        for expression, span in self.first_use.items():
            try:
                with contextlib.redirect_stderr(io.StringIO()):
                    shown = inline(eval(expression.strip(), self.shell.user_ns))
            except Exception as error:
                shown = repr(error)
            if shown != self.run.values[expression]:
                self.changed(span, shown)

    def changed(self, span: Span, later: object) -> None:
        if not _names(span.text) & self.rebound:
            self.fault(
                span.line,
                f"`{span.text}` shows {self.run.values[span.text]} here but {later} later on. "
                "Compute it once in a cell, and do not change it afterwards",
            )

    def report(self, error: BaseException, line: int, where: str) -> None:
        if not (isinstance(error, NameError) and error.name in self.words_of_failed_cells):
            said = "\n    ".join([str(error), *getattr(error, "__notes__", [])])
            self.fault(line, f"{where} raised {type(error).__name__}: {said}".rstrip(": "))

    def fault(self, line: int, message: str) -> None:
        self.run.faults.append(Fault(line, message))


def _complaint(output: Output) -> str:
    """Give what went to stderr, or an error that IPython only prints, as from drawing a figure."""
    if output["output_type"] == "error":
        return str(output["traceback"][-1])
    return str(output["text"].strip() or "a blank line") if output.get("name") == "stderr" else ""


def _names(expression: str) -> set[str]:
    tree = ast.parse(expression.strip())
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    return names | set(re.findall(r"@\{?(\w+)", expression))


def _line_in_cell(error: BaseException) -> int:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.name == "<module>"]
    return (lines[0] if lines else getattr(error, "lineno", 1)) or 1
