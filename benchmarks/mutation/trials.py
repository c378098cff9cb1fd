"""Puts slips, and the unchanged book, through the checks of the chosen columns."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import TypeVar

from benchmarks.mutation import columns as checks
from benchmarks.mutation.book import Book
from benchmarks.mutation.mutants import Mutant

CORES = os.cpu_count() or 1
Task = TypeVar("Task")
Result = TypeVar("Result")


def on_every_core(work: Callable[[Task], Result], tasks: Iterable[Task]) -> list[Result]:
    with ThreadPoolExecutor(CORES) as threads:
        return list(threads.map(work, tasks))


class Trials:
    def __init__(self, book: Book, pages: list[str], columns: set[str], scratch: Path) -> None:
        self.book, self.pages, self.columns = book, pages, columns
        ours = shutil.copytree(book.root, scratch / "ours")
        self.stock = shutil.copytree(book.root, scratch / "stock")
        if "tests" in columns:
            checks.write_baselines(ours)
        if "stock" in columns:
            on_every_core(lambda p: checks.store_outputs(self.stock, p), book.notebooks(pages))
        self.idle = SimpleQueue[checks.WarmCopy]()
        for core in range(CORES):
            self.idle.put(checks.WarmCopy(ours, scratch / f"core-{core}"))

    def objections(self, mutant: Mutant) -> dict[str, str]:
        readers = self.book.readers[mutant.line.file]
        with self._copy(mutant) as root:
            said = {"build": checks.build(root, [mutant.line.file, *readers])}
            return said | self._test(root, readers, mutant, built=not said["build"])

    def confirm_restored(self) -> None:
        """Build each copy with no mutant in it, which raises if the build is refused."""
        for _ in range(CORES):
            with self._copy(None) as root:
                checks.build(root, suspects=[])

    def false_alarms(self) -> list[str]:
        """Test each unchanged page. Every copy has already built them all."""

        def test(page: str) -> list[str]:
            with self._copy(None) as root:
                said = self._test(root, [page], None, built=True)
            return [f"{page}, {check}: {said[check]}" for check in said if said[check]]

        return [alarm for alarms in on_every_core(test, self.pages) for alarm in alarms]

    def _test(
        self, root: Path, pages: list[str], mutant: Mutant | None, built: bool
    ) -> dict[str, str]:
        said, notebooks = {}, self.book.notebooks(pages)
        if "tests" in self.columns and built:
            said["nbval"] = checks.nbval_on_baselines(root, notebooks)
            said["source"] = checks.source_comparison(root, notebooks)
        if "stock" in self.columns:
            said["stock"] = checks.nbval_on_stock(self.stock, notebooks, mutant)
        return said

    @contextmanager
    def _copy(self, mutant: Mutant | None) -> Iterator[Path]:
        copy = self.idle.get()
        try:
            with copy.mutated(mutant) as root:
                yield root
        finally:
            self.idle.put(copy)
