"""Rewrites a page's MyST as the Markdown that plain Jupyter shows, with its values written in."""

import re
import textwrap

from driftguard.reading.page import Directive
from driftguard.run.records import Review
from driftguard.tables import as_markdown
from driftguard.templates import without_comments

FENCE = (
    r"(?m:^(?P<indent> *)(?P<fence>`{3,}|:{3,})(?![`:]) *(?:\{(?P<name>[\w:-]+)\})? *"
    r"(?P<title>.*)\n(?P<options>(?: *:[\w-]+:.*\n)*)(?P<body>(?:.*\n)*?) *(?P=fence)[`:]* *$)"
)
# One pass, so that neither a value nor what stands in code or a formula is read as markup.
_SYNTAX = re.compile(
    rf"{FENCE}"
    r"|(?P<unseen>(?m:^ *(?:%|\+\+\+).*|^\([\w:.-]+\)= *$)|<!--[\s\S]*?-->)"
    r"|\$\$(?P<display>[\s\S]+?)\$\$(?: *\((?P<label>[\w:.-]+)\))?"
    r"|\{(?P<role>[\w:]+)\}`(?P<content>[^`\n]+)`"
    r"|\[(?P<words>(?:[^\[\]`]|`[^`]*`|\[[^\]]*\])*)\]\((?!https?:|mailto:)[^()\s]*\)"
    r"|\\.|(?P<ticks>`+).+?(?P=ticks)|\$(?P<inline>(?:\\.|[^$\\])+)\$"
)
_EQUATION_LABEL = re.compile(r"\$\$ *\(([\w:.-]+)\)")


class PlainText:
    """Call ``convert`` on a page's stretches of text in order, since it numbers the figures."""

    def __init__(self, review: Review) -> None:
        self.values = review.run.values
        directives = [item for item in review.page.items if isinstance(item, Directive)]
        figures = [item.options for item in directives if item.name == "figure"]
        self.figures = [figure.get("name") or figure.get("label") for figure in figures]
        self.equations = _EQUATION_LABEL.findall(review.page.source)
        self.captions = 0

    def convert(self, myst: str) -> str:
        return re.sub(r"\n{3,}", "\n\n", _SYNTAX.sub(self._replace, myst)).strip()

    def _replace(self, found: re.Match[str]) -> str:
        if found["fence"]:
            return textwrap.indent(self._block(found), found["indent"])
        if found["display"]:
            number = found["label"] and self.equations.index(found["label"]) + 1
            return display(found["display"] + (rf" \tag{{{number}}}" if number else ""))
        if found["inline"]:
            return f"${_one_line(found['inline'])}$"
        if found["role"]:
            return self._role(found["role"], found["content"])
        if found["words"] is not None:
            return self.convert(found["words"])
        return "" if found["unseen"] else _keep_dollars(found[0])

    def _block(self, found: re.Match[str]) -> str:
        name, body = found["name"], textwrap.dedent(found["body"])
        if name in {"code", "code-block"} or (not name and "`" in found["fence"]):
            return f"{found['fence']}{found['title']}\n{body}{found['fence']}"
        if name == "math":
            return display(body)
        if name == "figure":
            self.captions += 1
            return f"**Figure {self.captions}.** {self.convert(body)}"
        title = self.convert(found["title"] or (name or "").capitalize())
        box = f"**{title}**\n\n{self.convert(body)}" if title else self.convert(body)
        return "\n".join(f"> {line}".rstrip() for line in box.split("\n"))

    def _role(self, role: str, content: str) -> str:
        if role == "eval":
            value = self.values[content]
            if isinstance(value, str):
                return _keep_dollars(as_markdown(value))
            return _one_line(as_markdown(value))
        if role == "numref" and content in self.figures:
            return f"Figure {self.figures.index(content) + 1}"
        if role == "eq" and content in self.equations:
            return f"({self.equations.index(content) + 1})"
        return f"${content}$" if role == "math" else content.split("<")[0].strip()


def display(latex: str) -> str:
    return f"$${_one_line(latex)}$$"


def _one_line(latex: str) -> str:
    """Inside a block quote, Jupyter would take each line's ``>`` for part of the formula."""
    return " ".join(without_comments(latex).split())


def _keep_dollars(markdown: str) -> str:
    """Jupyter typesets what lies between two dollar signs, even escaped ones."""
    return markdown.replace(r"\$", r"<span>\$</span>") if markdown[:1] != "`" else markdown
