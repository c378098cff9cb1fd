"""Makes .venv with this Python, if it is one that the book supports.

It runs before anything is installed, and on any Python 3.
"""

import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

FOLDER = Path(".venv")


def main() -> None:
    project = Path("pyproject.toml").read_text("utf-8")
    ((least, beyond),) = re.findall(r'requires-python = ">=3\.(\d+),<3\.(\d+)"', project)
    supported = range(int(least), int(beyond))
    if minor_version(FOLDER / "bin/python") in supported:
        return
    if sys.version_info.minor not in supported:
        sys.exit(
            f"The book needs Python 3.{supported[0]} to 3.{supported[-1]}, and this is "
            f"3.{sys.version_info.minor}. Name another: make PYTHON=python3.{supported[-1]}"
        )
    try:
        venv.create(str(FOLDER), clear=True, symlinks=True, with_pip=True)
    except BaseException:
        shutil.rmtree(FOLDER, ignore_errors=True)
        raise


def minor_version(python: Path) -> "int | None":
    """Give the version of a Python that runs and has pip."""
    if not python.exists():
        return None
    script = "import pip, sys; print(sys.version_info.minor)"
    ran = subprocess.run([str(python), "-c", script], capture_output=True)
    return None if ran.returncode else int(ran.stdout)


if __name__ == "__main__":
    main()
