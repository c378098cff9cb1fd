"""The book's contents, for the sidebar.

The theme copies every page's outline again for each page that it writes, so its time grows with
the square of the number of pages.
"""

from typing import Any

from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

Parts = list[dict[str, Any]]


class Contents:
    def __init__(self) -> None:
        self.parts: Parts | None = None

    def add_to_page(
        self, app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
    ) -> None:
        self.parts = self.parts or _parts(app.env, app.config.root_doc)
        context["book_parts"] = self.parts


def _parts(env: BuildEnvironment, docname: str) -> Parts:
    return [
        {"caption": tree["caption"], "pages": [_page(env, *entry) for entry in tree["entries"]]}
        for tree in env.tocs[docname].findall(addnodes.toctree)
    ]


def _page(env: BuildEnvironment, title: str | None, target: str) -> dict[str, Any]:
    if target not in env.titles:
        return {"title": title or target, "url": target}
    number = "".join(f"{part}." for part in env.toc_secnumbers.get(target, {}).get("") or ())
    return {
        "title": f"{number} {title or env.titles[target].astext()}".lstrip(),
        "doc": target,
        "parts": _parts(env, target),
    }
