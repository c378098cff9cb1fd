"""Reads a MyST page into its cells, passages and formulas, each with its line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

ROLE = re.compile(r"\{eval\}`([^`\n]+)`")
_OPTIONS = re.compile(r"\A(?:---\n(?P<yaml>[\s\S]*?\n)---\n|(?:[ \t]*:[\w-]+:.*\n)+)")
_HIDING_TAGS = {"hide-input", "remove-input", "hide-cell"}
_VERBATIM = {"code", "code-block", "literalinclude", "tableofcontents"}


@dataclass(frozen=True)
class Span:
    kind: str  # "text", "code", "math", "$$", "link", "html", or a role's name in braces
    text: str
    line: int


@dataclass(frozen=True)
class Passage:
    """A paragraph, heading, caption or table cell."""

    line: int
    source: str
    spans: list[Span]

    @property
    def values(self) -> list[Span]:
        return [span for span in self.spans if span.kind == "{eval}"]


@dataclass(frozen=True)
class Code:
    line: int  # of the first line of code
    source: str
    tags: list[str]
    fence_line: int

    @property
    def hidden(self) -> bool:
        return bool(_HIDING_TAGS.intersection(self.tags))


@dataclass(frozen=True)
class Display:
    line: int
    latex: str


@dataclass(frozen=True)
class Directive:
    line: int
    name: str
    options: dict[str, str]


@dataclass(frozen=True)
class Comment:
    line: int
    text: str


Item = Passage | Code | Display | Directive | Comment


@dataclass
class Page:
    path: Path
    source: str
    is_notebook: bool = False
    items: list[Item] = field(default_factory=list)
    labels: set[str] = field(default_factory=set)

    @property
    def cells(self) -> list[Code]:
        return [item for item in self.items if isinstance(item, Code)]

    @property
    def passages(self) -> list[Passage]:
        return [item for item in self.items if isinstance(item, Passage)]


def read_page(path: Path) -> Page:
    page = Page(path, path.read_text("utf-8-sig"))
    page.items = list(_blocks(page, page.source, 1, nested=False))
    return page


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("table")
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    parser.use(dollarmath_plugin, double_inline=True)
    for plugin in (
        front_matter_plugin,
        myst_block_plugin,
        myst_role_plugin,
        colon_fence_plugin,
        deflist_plugin,
    ):
        parser.use(plugin)
    return parser


def _blocks(page: Page, source: str, first_line: int, nested: bool) -> Iterator[Item]:
    line = first_line
    for token in _parser().parse(source):
        line = first_line + token.map[0] if token.map else line
        if token.type == "front_matter":
            page.is_notebook = bool(re.search(r"format_name: myst|mystnb", token.content))
        elif token.type == "inline":
            yield _passage(token.content, token.children or [], line)
        elif token.type.startswith("math_block"):
            page.labels.add(token.info)
            latex = token.content.lstrip("\n")
            yield Display(line + len(token.content) - len(latex), latex)
        elif token.type == "myst_target":
            page.labels.add(token.content)
        elif token.type == "myst_line_comment":
            yield from (
                Comment(line + i, c.strip()) for i, c in enumerate(token.content.split("\n"))
            )
        elif token.type == "html_block":
            words = re.sub(r"<[^>]*>", lambda tag: _readable_part(tag[0]), token.content)
            yield _passage(words, _parser().parseInline(words)[0].children or [], line)
        elif token.type in {"fence", "colon_fence"}:
            yield from _fence(page, token, line, nested or token.level > 0)


def _readable_part(tag: str) -> str:
    words = re.findall(r"""\b(?:alt|title)=["']([^"'\n]*)""", tag)
    return " ".join(["", *words, ""]) + "\n" * tag.count("\n")


def _fence(page: Page, token: Token, line: int, nested: bool) -> Iterator[Item]:
    head = re.match(r"\s*\{([\w:-]+)\}\s*(.*)", token.info)
    if not head:
        if token.type == "colon_fence":
            yield from _blocks(page, token.content, line + 1, nested=True)
        return
    name, argument = head.groups()
    options, body = _split_options(token.content)
    body_line = line + 1 + token.content.count("\n") - body.count("\n")
    if name == "code-cell" and not nested:
        tags = re.findall(r"[\w-]+", options.get("tags", ""))
        yield Code(body_line, body.rstrip(), tags, line)
        return
    yield Directive(line, name, options)
    page.labels.update(options.get(key, "") for key in ("name", "label"))
    if name == "math":
        yield Display(body_line, body)
    elif name not in _VERBATIM:
        titles = [options.get("alt", ""), "" if name in {"figure", "image"} else argument]
        for title in filter(None, titles):
            yield _passage(title, _parser().parseInline(title)[0].children or [], line)
        yield from _blocks(page, body, body_line, nested=True)


def _split_options(content: str) -> tuple[dict[str, str], str]:
    found = _OPTIONS.match(content)
    if not found:
        return {}, content.lstrip("\n")
    if found["yaml"]:
        options = {key: str(value) for key, value in yaml.safe_load(found["yaml"]).items()}
    else:
        options = dict(re.findall(r":([\w-]+):[ \t]*(.*)", found[0]))
    return options, content[found.end() :].lstrip("\n")


def _passage(source: str, tokens: list[Token], line: int) -> Passage:
    spans, here, in_autolink = [], line, False
    for token in tokens:
        if token.type in {"softbreak", "hardbreak"}:
            here += 1
        elif token.type in {"link_open", "link_close"}:
            in_autolink = token.nesting > 0 and token.markup == "autolink"
            if token.nesting > 0:
                spans.append(Span("link", str(token.attrs["href"]), here))
        elif token.type == "myst_role":
            kind = "math" if token.meta["name"] == "math" else f"{{{token.meta['name']}}}"
            spans.append(Span(kind, token.content, here))
        elif token.type.startswith("math_inline"):
            spans.append(Span("$$" if token.markup == "$$" else "math", token.content, here))
            here += token.content.count("\n")
        elif token.type == "html_inline":
            spans.append(Span("html", token.content, here))
            spans.append(Span("text", _readable_part(token.content), here))
        elif token.type == "code_inline":
            spans.append(Span("code", token.content, here))
        elif token.type in {"text", "image"} and not in_autolink:
            spans.append(Span("text", token.content, here))
    return Passage(line, source, spans)
