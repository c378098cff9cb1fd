"""A book's ``_guard.toml``: names that hold digits, and the symbols of its formulas."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

FILE = "_guard.toml"


@dataclass(frozen=True)
class Settings:
    names: tuple[str, ...] = ()
    symbols: str = ""
    symbols_line: int = 1


def read_settings(root: Path) -> Settings:
    if not (root / FILE).is_file():
        return Settings()
    source = (root / FILE).read_text("utf-8-sig")
    settings = tomllib.loads(source)
    if unknown := settings.keys() - {"names", "symbols"}:
        raise ValueError(f"unknown setting {min(unknown)!r}: the settings are names and symbols")
    symbols = settings.get("symbols", "")
    line = source[: max(0, source.find(symbols))].count("\n") + 1
    return Settings(tuple(settings.get("names", ())), symbols, line)
