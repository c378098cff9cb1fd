"""``python -m driftguard check``: a build that publishes nothing, and reports on some pages."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment


def checked_pages(app: Sphinx) -> list[str]:
    return [Path(page).with_suffix("").as_posix() for page in app.config.only_check or []]


def _allow_unlisted(app: Sphinx, env: BuildEnvironment) -> None:
    """A page can be checked before it is in the contents."""
    for docname in checked_pages(app):
        env.metadata[docname]["orphan"] = True


def _print_tallies(app: Sphinx, error: Exception | None) -> None:
    if error or app.statuscode:
        return
    for docname in checked_pages(app):
        name, tally = Path(app.env.doc2path(docname)).name, app.env.metadata[docname]["tally"]
        steps = f"{tally.checked_steps} steps checked, {len(tally.marked_steps)} marked"
        print(f"{name}: {tally.values} values, {tally.claims} claims, {steps}")


def setup(app: Sphinx) -> None:
    # The pages' paths from the book's root. None in a real build.
    app.add_config_value("only_check", None, "", [list])
    app.connect("env-updated", _allow_unlisted)
    app.connect("build-finished", _print_tallies, priority=999)
