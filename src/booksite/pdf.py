"""``python -m booksite.pdf``: prints the built site as one PDF."""

import argparse
from pathlib import Path

from booksite.export.pdf import find_chromium, print_book
from driftguard.reading import contents


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m booksite.pdf", description=__doc__)
    parser.add_argument("build", nargs="?", type=Path, default="_build", help="holds html/")
    build = parser.parse_args().build
    if not Path("_toc.yml").is_file():
        parser.error("there is no _toc.yml here: run this in the book's folder")
    if not (chromium := find_chromium()):
        raise SystemExit("The PDF is printed by Chromium: install Chrome, or put chromium on PATH.")
    home = contents.pages(Path())[0].with_suffix(".html").as_posix()
    print(f"The book is in {print_book(chromium, build, home)}.")


if __name__ == "__main__":
    main()
