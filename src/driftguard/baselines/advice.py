"""A pytest plugin that tells an author what to do when nbval finds a change."""

from collections.abc import Generator
from typing import Any

import pytest

ADVICE = (
    "The page {page}.md no longer shows what its baseline pins.\n"
    "If you meant to change it, run `make accept`, read the changes that it lists, and commit "
    "the baselines. If not, a change to the data or the code has altered a result."
)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: Any,
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if report.failed and item.path.suffix == ".ipynb":
        from driftguard.baselines import changes

        said = report.longreprtext
        if "Cell outputs differ" in said:  # nbval cuts a long line short, often before the change
            said = "\n".join(changes(item.cell.outputs, item.test_outputs))
        report.longrepr = f"{said}\n\n{ADVICE.format(page=item.path.stem)}"
    return report
