"""Quicker ways to the same site, for things that Sphinx spends long on."""

import json
import re
from collections.abc import Iterator
from functools import cache
from types import SimpleNamespace
from typing import Any

import myst_nb.sphinx_
import nbformat
from docutils import nodes
from pygments.lexers import find_lexer_class_by_name
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.highlighting import PygmentsBridge
from sphinx.util.nodes import NodeMatcher

CELL_LANGUAGE = "ipython3"
_StockLexer: Any = find_lexer_class_by_name(CELL_LANGUAGE)
_PythonLexer: Any = find_lexer_class_by_name("python")
_MAY_BE_MAGIC = re.compile(r"%[%\w]|!(?!=)|\?")
stock_findall: Any = nodes.Node.findall
_kinds_made: set[type] = {addnodes.document}  # Sphinx makes these by changing an object's class


def _new_element(kind: type, *args: object, **options: object) -> object:
    """Every element starts here, even one that is copied or unpickled."""
    _kinds_made.add(kind)
    return object.__new__(kind)


# On import, so that no tree that is searched here can have been made unseen.
nodes.Element.__new__ = _new_element  # type: ignore[assignment, method-assign]


def _is_unused(kind: type) -> bool:
    return issubclass(kind, nodes.Element) and not any(issubclass(k, kind) for k in _kinds_made)


def find_all(tree: nodes.Node, kind: type | tuple[type, ...]) -> Iterator[nodes.Node]:
    """As ``tree.findall(kind)``, even if the caller changes the tree on the way."""
    # Most searches are for what the book has none of, such as footnotes or C++ declarations.
    kinds = kind if isinstance(kind, tuple) else (kind,)
    levels = [] if all(map(_is_unused, kinds)) else [iter([tree])]
    while levels:
        for node in levels[-1]:
            if isinstance(node, kind):
                yield node
            if node.children:
                levels.append(iter(node.children))
                break
        else:
            levels.pop()


def find_matching(tree: nodes.Node, condition: Any = None, *args: Any, **options: Any) -> Any:
    """As ``tree.findall``."""
    if args or options:
        return stock_findall(tree, condition, *args, **options)
    if condition is None or isinstance(condition, type):
        return find_all(tree, condition or nodes.Node)
    kinds = condition.classes if type(condition) is NodeMatcher else ()
    return filter(condition, find_all(tree, kinds or nodes.Node))


@cache
def _tokens(code: str) -> list[tuple[int, Any, str]]:
    # IPython's lexer is Python's, with dozens of rules for magics tried first at every token.
    lexer = _StockLexer if _MAY_BE_MAGIC.search(code) else _PythonLexer
    return list(lexer().get_tokens_unprocessed(code))


class CellLexer(_StockLexer):
    """Remembers each cell's tokens."""

    def get_tokens_unprocessed(self, text: str) -> Iterator[tuple[int, Any, str]]:
        return iter(_tokens(text))


def _lex_early(app: Sphinx, doctree: nodes.document) -> None:
    """Other pages are still running now. When this one is written, only one core will be busy."""
    for block in doctree.findall(nodes.literal_block):
        if block.get("language") == CELL_LANGUAGE:
            list(CellLexer().get_tokens(block.rawsource))


def reuse_formatters(highlighter: PygmentsBridge) -> None:
    """Sphinx makes a formatter for each block of code, and each works out a whole style sheet."""
    made: dict[str, Any] = {}
    make = highlighter.get_formatter

    def formatter(**options: Any) -> Any:
        if repr(options) not in made:
            made[repr(options)] = make(**options)
        return made[repr(options)]

    highlighter.get_formatter = formatter  # type: ignore[method-assign]


def _speed_highlighting(app: Sphinx) -> None:
    if isinstance(app.builder, StandaloneHTMLBuilder):
        reuse_formatters(app.builder.highlighter)


def setup(app: Sphinx) -> None:
    # Sphinx and its extensions search each page dozens of times, and Docutils starts a generator
    # for every node of every search. It offers no hook, so the method itself is replaced.
    nodes.Node.findall = find_matching  # type: ignore[assignment, method-assign]
    # MyST-NB saves each page as a notebook, and nbformat would copy, validate and indent it first.
    myst_nb.sphinx_.nbformat = SimpleNamespace(**vars(nbformat) | {"writes": json.dumps})
    app.add_lexer(CELL_LANGUAGE, CellLexer)
    app.connect("builder-inited", _speed_highlighting)
    app.connect("doctree-read", _lex_early)
