"""Runs a page's cells and inline values, in order, in this process."""

import ast
import contextlib
import io
import re
import traceback
from collections.abc import Callable
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from driftguard.kernel import inline
from driftguard.reading.page import Code, Page, Passage, Span
from driftguard.run.records import Fault, Output, Run


class _Shell(InteractiveShell):
    outputs: list[Output]

    def enable_gui(self, gui: str | None = None) -> None:
        """Matplotlib's inline backend asks for an event loop, and needs none."""

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """Keep errors that IPython would only print, such as one from drawing a figure."""
        self.outputs.append({"output_type": "error", "traceback": traceback.format_exc()})

    def showsyntaxerror(self, *args: Any, **kwargs: Any) -> None:
        """A syntax error is reported from the cell's result."""


class _Results(DisplayHook):
    def write_output_prompt(self) -> None:
        """There is no prompt on a page."""

    def write_format_data(self, format_dict: dict[str, Any], md_dict: Any = None) -> None:
        output = {"output_type": "execute_result", "data": format_dict, "metadata": md_dict or {}}
        shell: Any = self.shell
        shell.outputs.append(output | {"execution_count": self.prompt_count})


class _Displays(DisplayPublisher):
    def publish(self, data: Any, metadata: Any = None, *args: Any, **kwargs: Any) -> None:
        output = {"output_type": "display_data", "data": data, "metadata": metadata or {}}
        shell: Any = self.shell
        shell.outputs.append(output)


class _Stream(io.TextIOBase):
    def __init__(self, name: str, outputs: list[Output]) -> None:
        self.name, self.outputs = name, outputs

    def write(self, text: str) -> int:
        if self.outputs and self.outputs[-1].get("name") == self.name:
            self.outputs[-1]["text"] += text
        elif text:
            self.outputs.append({"output_type": "stream", "name": self.name, "text": text})
        return len(text)


def execute(page: Page, reached: Callable[[int], None]) -> Run:
    """Run a page, going on after an error so that one run finds every fault."""
    session = _Session()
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
    def __init__(self) -> None:
        config = Config({"HistoryManager": {"enabled": False}})
        self.shell = _Shell.instance(
            config=config, displayhook_class=_Results, display_pub_class=_Displays
        )
        self.run = Run()
        self.first_use: dict[str, Span] = {}
        self.quoted: dict[str, tuple[Any, int]] = {}  # name -> its object, and the quoting line
        self.rebound: set[str] = set()
        self.words_of_failed_cells: set[str] = set()

    def run_cell(self, cell: Code) -> None:
        outputs: list[Output] = []
        self.shell.outputs = outputs
        with (
            contextlib.redirect_stdout(_Stream("stdout", outputs)),
            contextlib.redirect_stderr(_Stream("stderr", outputs)),
        ):
            result = self.shell.run_cell(cell.source, store_history=True)
        if error := result.error_before_exec or result.error_in_exec:
            self.report(error, cell.line + _line_in_cell(error) - 1, "this cell")
            self.words_of_failed_cells.update(re.findall(r"\w+", cell.source))
        for output in list(outputs):
            if output["output_type"] == "error" or output.get("name") == "stderr":
                outputs.remove(output)
                said = output.get("text") or output["traceback"].splitlines()[-1]
                if not error:
                    self.fault(cell.line, f"this cell wrote to stderr: {said.strip()}")
        self.run.outputs.append(outputs)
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


def _names(expression: str) -> set[str]:
    tree = ast.parse(expression.strip())
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    return names | set(re.findall(r"@\{?(\w+)", expression))


def _line_in_cell(error: BaseException) -> int:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.name == "<module>"]
    return (lines[0] if lines else getattr(error, "lineno", 1)) or 1
