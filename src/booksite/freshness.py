"""Decides which pages run again, so that none is stale and none runs without need."""

import json
import shutil
from collections.abc import Iterable
from multiprocessing.pool import AsyncResult
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

import driftguard
from booksite import faults, glossary, pages, preview
from driftguard.checks import sentences
from driftguard.reading import contents
from driftguard.run import dependencies
from driftguard.run.pool import Pool
from driftguard.run.records import Review


def _note_headings(app: Sphinx, doctree: nodes.document) -> None:
    titles = [title.astext() for title in doctree.findall(nodes.title)]
    # A citation on one page can change the labels on another, and the list of references.
    links = doctree.findall(addnodes.pending_xref)
    cited = [link["reftarget"] for link in links if link.get("refdomain") == "cite"]
    app.env.metadata[app.env.docname]["headings"] = [*titles, *sorted(doctree.nameids), *cited]


def _outline(app: Sphinx) -> list[object]:
    """What a page may show or link to outside itself: headings, styles, references, terms."""
    root = Path(app.srcdir)
    files = [root / "_toc.yml", root / "_config.yml", *sorted(root.glob("_static/**/*"))]
    files += [root / name for name in getattr(app.config, "bibtex_bibfiles", [])]
    headings = {doc: app.env.metadata[doc].get("headings") for doc in app.env.found_docs}
    return [headings, list(glossary.entries(app)), *map(dependencies.digest, files)]


def software() -> list[str]:
    """Identify what every page rests on: the installed packages, and the book's own tools."""
    tools = [Path(__file__).parent, Path(driftguard.__file__).parent]
    code = sorted(file for folder in tools for file in folder.rglob("*.py"))
    code.append(sentences.WEIGHTS_FILE)
    return [*dependencies.installed_software(), *map(dependencies.digest, code)]


def forget_reviews(app: Sphinx) -> None:
    shutil.rmtree(Path(app.doctreedir, pages.MEMORY), ignore_errors=True)


class Ledger:
    """What each page rested on when it last built without a fault.

    A page is forgotten before it is read, and recorded only when the build has finished,
    so a build that fails or is interrupted leaves it to be run again.
    """

    def __init__(self, app: Sphinx) -> None:
        root, self.file = Path(app.srcdir), Path(app.doctreedir, "fresh-pages.json")
        # Any page may name a week, so a week that is added, dropped or retitled outdates them all.
        weeks = [f"{file.name} {week}" for file, week in contents.weeks(root).items()]
        self.software = [*software(), *weeks]
        # So does any page that is dropped, since a problem may link to it.
        self.listed = list(map(str, contents.pages(root)))
        saved = json.loads(self.file.read_text("utf-8")) if self.file.is_file() else {}
        self.outline: list[object] = saved.get("outline", [])
        if saved.get("software") != self.software or set(saved["listed"]) - set(self.listed):
            saved = {}
            forget_reviews(app)
        self.pages: dict[str, dict[str, str]] = saved.get("pages", {})
        self.sources: dict[str, dict[str, str]] = saved.get("sources", {})
        self.read: dict[str, Review] = {}
        self.rechecked: dict[str, dict[str, str]] = {}  # page -> its sources as they now stand
        self.rechecks: AsyncResult[list[Review]] | None = None

    def outdated(self, app: Sphinx, env: BuildEnvironment, *_: set[str]) -> list[str]:
        if app.fresh_env_used:  # as with --all
            forget_reviews(app)
        stale = dependencies.changed(self.pages.values())
        return [
            docname
            for docname in env.found_docs
            if not self.pages.get(docname)
            or not stale.isdisjoint(self.pages[docname].items())
            or not all(Path(file).is_file() for file in self.sources.get(docname, {}))
        ]

    def forget(self, app: Sphinx, env: BuildEnvironment, docnames: Iterable[str]) -> None:
        self.pages = {doc: self.pages[doc] for doc in self.pages.keys() - set(docnames)}
        self.save()

    def note_review(self, app: Sphinx, review: Review) -> None:
        self.read[app.env.docname] = review

    def start_rechecks(self, app: Sphinx, *_: object) -> list[object]:
        """Hold a reference page to the chapters that it was not held to as they now stand."""
        changes = {}
        for docname in app.env.found_docs:
            known = self.read[docname].sources if docname in self.read else self.sources[docname]
            now = {file: dependencies.digest(Path(file)) for file in known}
            if changed := frozenset(Path(file) for file in known if now[file] != known[file]):
                changes[Path(app.env.doc2path(docname))] = changed
                self.rechecked[docname] = now
        if changes:
            self.rechecks = Pool(Path(app.srcdir)).recheck(changes)
        return []

    def collect_rechecks(self, app: Sphinx, error: Exception | None) -> None:
        reviews = self.rechecks.get() if self.rechecks else []
        for (docname, sources), review in zip(self.rechecked.items(), reviews, strict=True):
            pages.report_faults(app, docname, review)
            own = self.read[docname].dependencies if docname in self.read else self.pages[docname]
            review.dependencies |= own
            review.sources = sources
            self.read[docname] = review

    def to_rewrite(self, app: Sphinx, env: BuildEnvironment) -> list[str]:
        if _outline(app) == self.outline:
            return []
        self.outline = []  # or undoing an edit that failed would leave it on the other pages
        self.save()
        return sorted(env.found_docs)

    def record(self, app: Sphinx, error: Exception | None) -> None:
        at_fault = {app.env.path2doc(file) for file, _, _ in faults.collected()}
        if error or not at_fault <= app.env.found_docs:
            return  # the fault is in no page, so any page that was read may be behind it
        for docname, review in self.read.items():
            self.pages[docname], self.sources[docname] = review.dependencies, review.sources
        self.pages = {d: files for d, files in self.pages.items() if d not in at_fault}
        self.outline = _outline(app)
        self.save()

    def save(self) -> None:
        names = ("software", "listed", "pages", "sources", "outline")
        saved = {name: getattr(self, name) for name in names}
        draft = self.file.with_suffix(".new")
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(json.dumps(saved), "utf-8")
        draft.replace(self.file)


def setup(app: Sphinx) -> None:
    app.setup_extension("booksite.pages")
    ledger = Ledger(app)
    app.connect("env-get-outdated", ledger.outdated)
    app.connect("env-before-read-docs", ledger.forget)
    app.connect("page-reviewed", ledger.note_review)
    app.connect("doctree-read", _note_headings)
    app.connect("env-updated", ledger.to_rewrite)
    # Writing the site takes one core, and these have another. A preview must not wait for them.
    when = "html-collect-pages" if preview.listener.get(None) else "env-updated"
    app.connect(when, ledger.start_rechecks)
    app.connect("build-finished", ledger.collect_rechecks, priority=970)
    app.connect("build-finished", ledger.record, priority=980)
