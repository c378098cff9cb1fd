"""``{guard-report}``: how much of each page is checked, and what is only marked."""

from collections import Counter
from collections.abc import Sequence

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective
from sphinx.util.nodes import make_refnode

from driftguard.run.records import Review, Tally

_MARKS = {
    "definition": "Definition",
    "cited": "Cited result",
    "approximation": "Approximation",
    "unchecked": "Beyond the checker",
    "wrong": "Wrong on purpose, and checked to be wrong",
}


class Placeholder(nodes.General, nodes.Element):
    """Stands for the report until every page has been read."""


class ReportDirective(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        self.env.metadata[self.env.docname]["has_report"] = True
        return [Placeholder()]


def _note(app: Sphinx, review: Review) -> None:
    app.env.metadata[app.env.docname]["tally"] = review.tally


def _pages_with_report(app: Sphinx, env: BuildEnvironment) -> list[str]:
    return [docname for docname, facts in env.metadata.items() if "has_report" in facts]


def _fill(app: Sphinx, doctree: nodes.document, here: str) -> None:
    for placeholder in list(doctree.findall(Placeholder)):
        rows: list[Sequence[nodes.Node | object]] = []
        marks: list[nodes.Node] = []
        for docname in app.env.collect_relations():
            tally = app.env.metadata[docname].get("tally", Tally())
            title = app.env.titles[docname].astext()
            if tally.checked_steps or tally.marked_steps or tally.allows_typed_numbers:
                link = make_refnode(app.builder, here, docname, "", nodes.Text(title.split(":")[0]))
                counts = [tally.values, tally.claims, tally.checked_steps, len(tally.marked_steps)]
                rows.append([link, *counts])
                if items := _marks(tally):
                    marks += [nodes.rubric(text=title), nodes.bullet_list("", *items)]
        header = ["Page", "Values", "Claims", "Steps", "Marked"]
        placeholder.replace_self([_table(header, rows), *marks])


def _marks(tally: Tally) -> list[nodes.list_item]:
    reasons: dict[str, nodes.paragraph] = {}
    for step, mark, reason in tally.marked_steps:
        why = f"{_MARKS[mark]} ({reason})" if reason else _MARKS[mark]
        line = reasons.setdefault(why, nodes.paragraph())
        # A step that was too long to keep whole is no longer TeX.
        shown = nodes.literal(text=step) if "…" in step else nodes.math(text=step)
        line += [nodes.Text("; " if len(line) else f"{why}: "), shown]
    for reason, count in Counter(tally.constants).items():
        times = f", {count} times" * (count > 1)
        reasons[reason] = nodes.paragraph(text=f"Typed constant{times}: {reason}")
    if tally.allows_typed_numbers:
        reasons[""] = nodes.paragraph(
            text="Numbers on this page may be typed, and are not checked."
        )
    return [nodes.list_item("", line) for line in reasons.values()]


def _table(header: Sequence[object], rows: Sequence[Sequence[object]]) -> nodes.table:
    def row(cells: Sequence[object]) -> nodes.row:
        texts = [cell if isinstance(cell, nodes.Node) else nodes.Text(str(cell)) for cell in cells]
        return nodes.row("", *(nodes.entry("", nodes.paragraph("", "", text)) for text in texts))

    columns = [nodes.colspec(colwidth=1) for _ in header]
    parts = [nodes.thead("", row(header)), nodes.tbody("", *map(row, rows))]
    group = nodes.tgroup("", *columns, *parts, cols=len(header))
    return nodes.table("", group, classes=["colwidths-auto"])


def setup(app: Sphinx) -> None:
    app.add_directive("guard-report", ReportDirective)
    app.connect("page-reviewed", _note)
    app.connect("env-updated", _pages_with_report)
    app.connect("doctree-resolved", _fill)
