"""The one error that a data or settings file can raise."""

from pathlib import Path

MAX_PROBLEMS_SHOWN = 10


class StudyError(ValueError):
    """Faults in data or settings: one line for each, naming the file, the row and the cause."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback: the fault is in a file, not in code."""
        return [f"StudyError: {self}"]


def file_error(path: Path, problems: list[tuple[str, str]]) -> StudyError:
    """List one file's (place, cause) pairs. An empty place means the whole file."""
    lines = [
        f"{path}, {place}: {cause}" if place else f"{path}: {cause}"
        for place, cause in problems[:MAX_PROBLEMS_SHOWN]
    ]
    if len(problems) > MAX_PROBLEMS_SHOWN:
        lines.append(f"{path}: and {len(problems) - MAX_PROBLEMS_SHOWN:,} more")
    return StudyError("\n".join(lines))
