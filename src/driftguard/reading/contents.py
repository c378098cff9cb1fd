"""Which files are a book's pages."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml


def pages(root: Path) -> list[Path]:
    """List the pages that ``_toc.yml`` names, in reading order."""
    toc = yaml.safe_load((root / "_toc.yml").read_text("utf-8-sig"))
    files = [f"{name.removesuffix('.md')}.md" for name in _names(toc)]
    return [page for file in files for page in sorted(root.glob(file)) or [root / file]]


def _names(entry: Any) -> Iterator[str]:
    if isinstance(entry, dict):
        yield from (entry[key] for key in ("root", "file", "glob") if key in entry)
        entry = list(entry.values())
    if isinstance(entry, list):
        for part in entry:
            yield from _names(part)
