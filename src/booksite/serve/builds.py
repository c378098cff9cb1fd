"""A process that has imported all that a build needs, and forks one whenever it is asked.

Each is the ordinary build, in a process of its own, so none can leave a trace in the next.
"""

import atexit
import gc
import multiprocessing
import os
import signal
import sys
import time
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from types import ModuleType

from jupyter_book.config import get_default_sphinx_config
from sphinx.application import builtin_extensions

import booksite
from booksite import faults, preview, shortcuts
from driftguard import progress
from driftguard.reading.config import read_yaml
from driftguard.run import dependencies, pool
from driftguard.run.building import build

News = dict[str, bytes] | list[str]  # pages that are ready early, or the faults at the end
_FORKS = pool.START_METHOD == "forkserver"
# What else a build imports, as it goes.
_IMPORTED_LATE = (
    *("booksite.course", "booksite.downloads", "booksite.pdf", "jupyter_book.sphinx"),
    *("myst_nb.ext.glue.directives", "myst_nb.ext.glue.domain", "myst_parser.sphinx_ext.myst_refs"),
    *("sphinx_book_theme", "sphinx_design.extension", "sphinx_external_toc.events"),
)


def stand_by(root: Path, server: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server stops all that it started
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # which removes temporary files
    os.environ["BOOK_PDF"] = "off"
    multiprocessing.set_start_method("fork" if _FORKS else "spawn", force=True)
    held = _software(root)
    _warm_up(root)
    with suppress(EOFError, ConnectionError):
        while server.recv() and _software(root) == held:
            process = multiprocessing.Process(target=_build, args=(root, server))
            process.start()
            process.join()
            if process.exitcode:
                server.send([f"The build stopped unexpectedly, with status {process.exitcode}."])
            server.send(None)


def _warm_up(root: Path) -> None:
    pool.warm_up(*_common_imports(root))
    sys.modules["__main__"] = ModuleType("__main__")  # or each page's process would import it
    extensions = [*builtin_extensions, *get_default_sphinx_config()["extensions"]]
    for module in [*extensions, *_IMPORTED_LATE, *(f"booksite.{part}" for part in booksite.PARTS)]:
        import_module(module)
    list(shortcuts.CellLexer().get_tokens("pass"))  # which compiles its patterns
    gc.freeze()


def _common_imports(root: Path) -> tuple[str, ...]:
    with suppress(Exception):  # the build says what is wrong with the contents
        return booksite.common_imports(root)
    return ()


def _software(root: Path) -> object:
    """Identify what this process and the pages' server have imported, and will not read again."""
    folder = Path(booksite.__file__).parent.parent
    packages = ("booksite", "driftguard", "coursestats", "bookwidgets", "bookproblems")
    files = [file for name in packages for file in (folder / name).rglob("*.*")]
    times = {file: file.stat().st_mtime_ns for file in files if file.suffix != ".pyc"}
    return times, dependencies.installed_software(), _common_imports(root)


def _build(root: Path, server: Connection) -> None:
    def show(pages: dict[str, bytes]) -> None:
        server.send(pages)
        time.sleep(0.3)  # the rest of the build would take every core from the browser

    atexit._clear()
    if _FORKS:
        pool.use_inherited_server()
    preview.listener.set(show)
    server.send(_faults_of_build(root))
    atexit._run_exitfuncs()  # a build leaves its notes for these, which a fork would not run


def _faults_of_build(root: Path) -> list[str]:
    try:
        for name in ("_config.yml", "_toc.yml"):
            read_yaml(root / name)
        ended = build(root)
    except SystemExit as refusal:
        said = str(refusal).strip()
    except Exception as error:
        said = f"{type(error).__name__}: {error}"
    else:  # the terminal has been told
        if isinstance(ended, BaseException):
            return [f"{type(ended).__name__}: {ended}"]
        return list(map(faults.describe, sorted(faults.collected())))
    progress.show()
    print(said, file=sys.stderr, flush=True)
    return [said]
