"""Finding the data folder, and reading a file as text."""

from pathlib import Path

from charset_normalizer import from_bytes

from .errors import StudyError

SETTINGS_FILE = "study.toml"
MAX_MEGABYTES = 50
# In order of preference: most bytes also pass for Windows-1252, and all for Mac Roman.
ENCODINGS = ["utf_8", "utf_16", "cp1252", "mac_roman"]


def find_data_folder() -> Path:
    """The nearest `content/data` that holds a study, at or above the working directory."""
    here = Path.cwd()
    for parent in (here, *here.parents):
        folder = parent / "content" / "data"
        if (folder / SETTINGS_FILE).is_file():
            return folder
    raise StudyError(
        f"There is no content/data/{SETTINGS_FILE} in {here} or above it. "
        "Work inside the book's folder, or pass the folder that holds the data."
    )


def read_text(path: Path) -> str:
    """The text of a file in one of `ENCODINGS`, less any byte-order mark."""
    try:
        if path.stat().st_size > MAX_MEGABYTES * 10**6:
            raise StudyError(f"{path}: the file is over the limit of {MAX_MEGABYTES} MB")
        data = path.read_bytes()
    except OSError as error:
        raise StudyError(f"{path}: cannot be read: {error.strerror}") from None
    # The default threshold for "too messy to be text" rejects tables that are mostly punctuation.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    match = min(matches, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in str(match):
        raise StudyError(
            f"{path}: this is not plain text in UTF-8, UTF-16, Windows-1252 or Mac Roman. "
            'Save it as UTF-8 (in a spreadsheet, as "CSV UTF-8")'
        )
    if not str(match).strip():
        raise StudyError(f"{path}: the file is empty")
    return str(match)
