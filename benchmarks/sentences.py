"""How often the guard refuses an ordinary sentence, and how often a typed result."""

from pathlib import Path

from benchmarks.copies import ROOT
from driftguard.checks import typed_text
from driftguard.reading.files import read_page

CORPUS = ROOT / "tests/sentences"


def run(scratch: Path) -> None:
    for file in sorted(CORPUS.glob("*.txt")):
        verdicts = refusals(file, scratch)
        print(f"{file.stem}: {sum(verdicts.values())} of {len(verdicts)} refused")
        for sentence, refused in verdicts.items():
            if refused == file.stem.startswith("ordinary"):
                print(f"  {sentence}")


def refusals(file: Path, scratch: Path) -> dict[str, bool]:
    """Put each line of a file on a page as a paragraph, and say whether the guard refuses it."""
    sentences = file.read_text("utf-8").splitlines()
    page = scratch / "sentences.md"
    page.write_text("\n\n".join(sentences), "utf-8")
    refused = {fault.line for fault in typed_text.check(read_page(page), names=())}
    return {sentence: 2 * index + 1 in refused for index, sentence in enumerate(sentences)}
