"""How a page is to be run, as its front matter and ``_config.yml`` ask."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from driftguard.reading.config import read_config
from driftguard.reading.page import Code, Page, PageError

_ALWAYS_RUN = "Every page is run afresh, so that none can drift: tag a cell skip-execution instead"


@dataclass(frozen=True)
class Options:
    timeout: float | None  # seconds, for one cell
    allow_errors: bool
    remove_stderr: bool

    def may_raise(self, cell: Code) -> bool:
        return self.allow_errors or "raises-exception" in cell.tags

    def drops_stderr(self, cell: Code) -> bool:
        own = (cell.metadata.get("mystnb") or {}).get("output_stderr")
        return self.remove_stderr or own == "remove" or "remove-stderr" in cell.tags


def read_options(page: Page, root: Path) -> Options:
    """Raises ``PageError`` for a way of running that the book does not offer."""
    book = read_config(root).execute
    own: dict[str, Any] = page.metadata.get("mystnb") or {}
    older: dict[str, Any] = page.metadata.get("execution") or {}  # Jupyter Book's own spelling
    language = str((page.metadata.get("kernelspec") or {}).get("language", "python"))
    if language.lower() != "python":
        raise PageError(1, f"only Python is run and checked, and this page is in {language}")
    # YAML reads a bare `off` as False.
    if own.get("execution_mode", book["execute_notebooks"]) in {"off", False}:
        raise PageError(1, f"execution is turned off for this page. {_ALWAYS_RUN}")
    if any(page.path.match(pattern) for pattern in book["exclude_patterns"] or []):
        raise PageError(1, f"execute.exclude_patterns names this page. {_ALWAYS_RUN}")
    if own.get("execution_in_temp", book["run_in_temp"]):
        raise PageError(1, "a page runs in its own folder, as in JupyterLab: turn run_in_temp off")
    timeout = own.get("execution_timeout", older.get("timeout", book["timeout"]))
    return Options(
        timeout if timeout and timeout > 0 else None,
        own.get("execution_allow_errors", older.get("allow_errors", book["allow_errors"])),
        own.get("output_stderr", book["stderr_output"]) == "remove",
    )
