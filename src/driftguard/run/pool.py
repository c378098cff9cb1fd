"""Reviews pages side by side, each in a process of its own."""

import atexit
import multiprocessing
import os
import signal
import sys
import threading
import time
from multiprocessing.connection import Connection
from multiprocessing.pool import AsyncResult, ThreadPool
from pathlib import Path
from typing import Any, Self

from driftguard.reading.page import Page
from driftguard.run.records import Fault, Job, Progress, Review

# Forking after the imports saves seconds a page. macOS's system libraries do not survive a fork.
START_METHOD = "forkserver" if sys.platform == "linux" else "spawn"


def warm_up(*packages: str) -> None:
    """Start the imports in the background, ahead of the first page, and then these packages'."""
    # Pages already run side by side, and a threaded sum depends on the number of cores.
    # A page's process must start with these, since it reads them as it imports NumPy.
    for library in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[library] = "1"
    os.environ["DRIFTGUARD_IMPORTS"] = " ".join(packages)
    if START_METHOD == "forkserver":
        from multiprocessing import forkserver

        # Each page's process imports the program that started the build, too.
        forkserver.set_forkserver_preload(["driftguard.run.warm", "jupyter_book.cli.main"])
        forkserver.ensure_running()


def use_inherited_server() -> None:
    """In a fork of a process that has warmed up, fork the pages from that process's server."""
    from multiprocessing import forkserver

    # This would ask after a child that is not this process's own, and fail.
    forkserver.ensure_running = forkserver._forkserver.ensure_running = lambda: None  # type: ignore[method-assign]


class Pool:
    def __init__(
        self, root: Path, timeout: float | None = None, memory: Path | None = None
    ) -> None:
        """``timeout``, in seconds for one cell, takes the place of the book's own."""
        self.root, self.timeout, self.memory = root.resolve(), timeout, memory
        # An executor's threads would hold up an interrupted build until its last page had run.
        self._threads = ThreadPool(os.cpu_count())
        self._running: set[Any] = set()
        warm_up()
        atexit.register(self.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def submit(self, page: Path, *, defers: bool = False) -> AsyncResult[Review]:
        job = Job(page.resolve(), self.root, self.memory, defers)
        return self._threads.apply_async(lambda: self._review([job])[0])

    def recheck(self, changes: dict[Path, frozenset[Path]]) -> AsyncResult[list[Review]]:
        """Hold each page to these of its sources. No cell is run, so one process does for all."""
        jobs = [Job(page.resolve(), self.root, changed=files) for page, files in changes.items()]
        return self._threads.apply_async(self._review, [jobs])

    def review_all(self, pages: list[Path]) -> list[Review]:
        return [review.get() for review in [self.submit(page) for page in pages]]

    def close(self) -> None:
        atexit.unregister(self.close)
        self._threads.terminate()
        for process in list(self._running):
            process.kill()

    def _review(self, jobs: list[Job]) -> list[Review]:
        context: Any = multiprocessing.get_context(START_METHOD)
        results, sender = context.Pipe(duplex=False)
        progress = context.RawValue(Progress, 1)
        process = context.Process(target=_work, args=(jobs, progress, sender))
        process.start()
        self._running.add(process)
        sender.close()
        try:
            while not results.poll(0.2):
                limit = progress.since and (self.timeout or progress.limit)
                if limit and time.monotonic() > progress.since + limit:
                    cause = f"this took longer than {limit:g} seconds"
                    break
            else:
                return list(results.recv())
        except EOFError:
            cause = "Python stopped while running this"
        finally:
            process.kill()
            process.join()
            results.close()
            self._running.discard(process)
        return [Review(Page(job.page), faults=[Fault(progress.line, cause)]) for job in jobs]


def _work(jobs: list[Job], progress: Progress, results: Connection) -> None:
    import driftguard.run.warm  # noqa: F401  (already done, where the process was forked)
    from driftguard.run.review import review

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops its own workers
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # Python trusts a cached module if its size and time, to the second, are unchanged.
    sys.dont_write_bytecode = True
    os.chdir(jobs[0].page.parent)
    sys.path.insert(0, "")
    parsed: dict[Path, Page] = {}
    results.send([review(job, progress, parsed) for job in jobs])


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
