"""An IPython shell that keeps a cell's outputs as a Jupyter kernel would send them."""

import base64
import contextlib
import io
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.inputtransformer2 import TransformerManager
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from driftguard.run.records import Output

# Each piece of IPython's own syntax has one of these, as in `%time f()`, `a = !ls` or `len?`.
_NOT_PYTHON = re.compile(r"^\s*[%!,;/]|=\s*[%!]|\?")


class Outputs:
    """The outputs of the cell that is running, and earlier ones that it may update."""

    def __init__(self) -> None:
        self.current: list[Output] = []
        self.by_display_id: dict[str, list[Output]] = {}
        self.clear_before_next = False
        self.redrawn = False

    def start_cell(self) -> list[Output]:
        self.current, self.clear_before_next, self.redrawn = [], False, False
        return self.current

    def add(self, output: Output, display_id: str | None = None) -> None:
        if self.clear_before_next:
            self.clear(wait=False)
        last = self.current[-1] if self.current else {}
        if output["output_type"] == "stream" and last.get("name") == output["name"]:
            last["text"] += output["text"]
            return
        self.current.append(output)
        if display_id:
            self.update(output, display_id)
            self.by_display_id.setdefault(display_id, []).append(output)

    def update(self, output: Output, display_id: str) -> None:
        self.redrawn = True
        for shown in self.by_display_id.get(display_id, []):
            shown.update(output)

    def clear(self, wait: bool) -> None:
        self.redrawn, self.clear_before_next = True, wait
        if not wait:
            self.current.clear()


class Translator(TransformerManager):
    """Spares a cell of plain Python the search for magics, which takes longer than most cells."""

    def do_token_transforms(self, lines: list[str]) -> Any:
        return super().do_token_transforms(lines) if any(map(_NOT_PYTHON.search, lines)) else lines


class Shell(InteractiveShell):
    outputs: Outputs

    @classmethod
    def start(cls) -> "Shell":
        config = Config({"HistoryManager": {"enabled": False}})
        shell: Shell = cls.instance(
            config=config, displayhook_class=_Results, display_pub_class=_Displays
        )
        shell.outputs, shell.input_transformer_manager = Outputs(), Translator()
        return shell

    def run(self, source: str) -> tuple[list[Output], BaseException | None]:
        """Run a cell, and give its outputs and what it raised."""
        outputs = self.outputs.start_cell()
        with (
            _keeping_direct_output(self.outputs),
            contextlib.redirect_stdout(_Stream("stdout", self.outputs)),
            contextlib.redirect_stderr(_Stream("stderr", self.outputs)),
        ):
            result = self.run_cell(source, store_history=True)
        return outputs, result.error_before_exec or result.error_in_exec

    def should_run_async(self, raw_cell: str, **known: Any) -> bool:
        """IPython compiles a cell one more time to find this out."""
        may_wait = re.search("await|async", known.get("transformed_cell") or raw_cell)
        return bool(may_wait and super().should_run_async(raw_cell, **known))

    def enable_gui(self, gui: str | None = None) -> None:
        """Matplotlib's inline backend asks for an event loop, and needs none."""

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """Keep an error without its frames, which would name this machine's folders."""
        error = sys.exception()
        name, said = type(error).__name__, str(error)
        facts = {"ename": name, "evalue": said, "traceback": [f"{name}: {said}"]}
        self.outputs.add({"output_type": "error", **facts})

    showsyntaxerror = showtraceback


@contextlib.contextmanager
def _keeping_direct_output(outputs: Outputs) -> Iterator[None]:
    """Keep what another program or a C library prints, as a kernel does."""
    console = os.dup(1)
    with tempfile.TemporaryFile() as file:
        os.dup2(file.fileno(), 1)
        try:
            yield
        finally:
            os.dup2(console, 1)
            os.close(console)
        file.seek(0)
        if _Stream("stdout", outputs).write(file.read().decode(errors="replace")):
            outputs.redrawn = True  # under pytest a kernel lets it go, so nbval cannot compare it


def _bundle(kind: str, data: dict[str, Any], metadata: Any) -> Output:
    as_text = {
        mime: base64.b64encode(content).decode() if isinstance(content, bytes) else content
        for mime, content in data.items()
    }
    return {"output_type": kind, "data": as_text, "metadata": metadata or {}}


class _Results(DisplayHook):
    shell: Any

    def write_output_prompt(self) -> None:
        """There is no prompt on a page."""

    def write_format_data(self, format_dict: dict[str, Any], md_dict: Any = None) -> None:
        output = _bundle("execute_result", format_dict, md_dict)
        self.shell.outputs.add(output | {"execution_count": self.prompt_count})


class _Displays(DisplayPublisher):
    shell: Any

    def publish(self, data: Any, metadata: Any = None, *args: Any, **options: Any) -> None:
        display_id = (options.get("transient") or {}).get("display_id")
        put = self.shell.outputs.update if options.get("update") else self.shell.outputs.add
        put(_bundle("display_data", data, metadata), display_id)

    def clear_output(self, wait: bool = False) -> None:
        self.shell.outputs.clear(wait)


class _Stream(io.TextIOBase):
    def __init__(self, name: str, outputs: Outputs) -> None:
        self.name, self.outputs = name, outputs

    def write(self, text: str) -> int:
        if text:
            self.outputs.add({"output_type": "stream", "name": self.name, "text": text})
        return len(text)
