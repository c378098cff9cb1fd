"""Picks from a stream of tokens what the checks look at."""

from collections.abc import Iterator
from itertools import pairwise

from markdown_it.token import Token

from driftguard.reading.page import Comment, Directive, Display, Item, Listing, Passage, Span
from driftguard.reading.parser import line_of, readable_part


def items(tokens: list[Token]) -> Iterator[Item]:
    for token in tokens:
        line = line_of(token)
        match token.type:
            case "inline" | "html_block":
                spans = list(_spans(token.children or [], line))
                yield Passage(line, token.content, spans, is_html=token.type == "html_block")
            case "math_block" | "math_block_label" | "amsmath":
                latex = token.content.lstrip("\n")
                yield Display(line + len(token.content) - len(latex), latex)
            case "fence":
                yield Listing(line + 1, token.info.strip(), token.content)
            case "directive_open":
                yield Directive(line, token.info, token.meta["argument"], token.meta["options"])
            case "myst_line_comment":
                for number, comment in enumerate(token.content.split("\n"), line):
                    yield Comment(number, comment.strip())


def labels(tokens: list[Token]) -> Iterator[str]:
    for token in tokens:
        if token.type == "math_block_label":
            yield token.info
        elif token.type == "myst_target":
            yield token.content
        elif token.type == "directive_open":
            options = token.meta["options"]
            yield from (options[key] for key in ("name", "label") if key in options)
            if token.info == "figure-md":
                yield token.meta["argument"]


def _spans(tokens: list[Token], line: int) -> Iterator[Span]:
    target, in_address = "", False
    for before, token in pairwise([Token("", "", 0), *tokens]):
        match token.type:
            case "softbreak" | "hardbreak":
                line += 1
            case "link_open":
                target = str(token.attrs["href"])
                in_address = token.markup in {"autolink", "linkify"}
                yield Span("link", target, line)
            case "link_close":
                target, in_address = "", False
            case "myst_role":
                name = token.meta["name"]
                yield Span("math" if name == "math" else f"{{{name}}}", token.content, line, target)
            case "math_inline" | "math_inline_double" | "math_single":
                # Unless the book allows $$ in a paragraph, MyST leaves its outer signs as text.
                doubled = token.markup == "$$" or (before.type, before.content[-1:]) == (
                    "text",
                    "$",
                )
                yield Span("$$" if doubled else "math", token.content, line, target)
                line += token.content.count("\n")
            case "html_inline":
                yield Span("html", token.content, line, target)
                yield Span("text", readable_part(token.content), line, target)
                line += token.content.count("\n")
            case "code_inline":
                yield Span("code", token.content, line, target)
            case "text" | "text_special" | "image" if not in_address:
                yield Span("text", token.content, line, target)
