"""Each shortcut gives what the library's own, slower way gives."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from docutils import nodes
from docutils.core import publish_doctree
from hypothesis import example, given, settings
from hypothesis import strategies as st
from IPython.core.inputtransformer2 import TransformerManager
from markdown_it import rules_core
from markdown_it.rules_inline import text as stock_text_rule
from myst_parser.config.main import MdParserConfig
from pygments.lexers import get_lexer_by_name
from sphinx.highlighting import PygmentsBridge
from sphinx.util.nodes import NodeMatcher

from booksite import shortcuts
from booksite.shortcuts import CellLexer, find_all, find_matching, reuse_formatters, stock_findall
from driftguard.reading.files import read_page
from driftguard.reading.page import Page, PageError
from driftguard.reading.parser import Parser
from driftguard.run.shell import Translator
from driftguard.steps.searches import crossings

NESTED = "One *two* three.\n\n- Four *five*\n\n  - *six*\n\n- Seven\n\nEight *nine*.\n"
PIECES = [*"%!?=,;/ \n'#(){}a1\\", "%%", "!=", "time", "f'", "    ", " = "]
CELLS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def by_docutils(tree, kind):
    return stock_findall(tree, lambda node: isinstance(node, kind))


@pytest.mark.parametrize("kind", [nodes.document, nodes.bullet_list, nodes.emphasis, nodes.Text])
def test_a_search_finds_what_docutils_finds(kind):
    tree = publish_doctree(NESTED)
    assert list(map(id, find_all(tree, kind))) == list(map(id, by_docutils(tree, kind)))


@pytest.mark.parametrize(
    "condition",
    [
        None,
        nodes.emphasis,
        lambda node: "i" in node.astext(),
        NodeMatcher(nodes.emphasis, nodes.bullet_list),
        NodeMatcher(nodes.bullet_list, bullet="+"),
        NodeMatcher(bullet="-"),
    ],
)
@pytest.mark.parametrize("options", [{}, {"include_self": False}, {"ascend": True}])
def test_any_condition_finds_what_docutils_finds(condition, options):
    start = publish_doctree(NESTED)[1]
    ours, stock = (find(start, condition, **options) for find in (find_matching, stock_findall))
    assert list(map(id, ours)) == list(map(id, stock))


@pytest.mark.parametrize(
    "change",
    [
        lambda node: node.parent.remove(node),
        lambda node: node.replace_self(nodes.rubric(text="new")),
        lambda node: node.clear(),
        lambda node: node.astext() != "new" and node.append(nodes.paragraph(text="new")),
    ],
)
def test_a_search_follows_a_changing_tree_as_docutils_does(change):
    def visited(search):
        for node in search(publish_doctree(NESTED), nodes.paragraph):
            yield node.astext()
            change(node)

    assert list(visited(find_all)) == list(visited(by_docutils))


class Made(nodes.Element):
    pass


class Unpickled(nodes.Element):
    pass


@pytest.mark.parametrize("protocol", range(2, pickle.HIGHEST_PROTOCOL + 1))
def test_a_search_finds_a_kind_that_was_only_ever_unpickled(protocol, monkeypatch):
    saved = pickle.dumps(nodes.section("", Unpickled()), protocol)
    monkeypatch.setattr(shortcuts, "_kinds_made", set())  # as in the next build
    assert len(list(find_all(pickle.loads(saved), Unpickled))) == 1


def test_a_search_finds_a_kind_from_when_the_first_is_made():
    tree = publish_doctree(NESTED)
    assert not list(find_all(tree, Made))
    tree += (made := type("Narrower", (Made,), {})())
    assert list(find_all(tree, Made)) == list(find_all(tree, (nodes.citation, Made))) == [made]


@settings(deadline=None)
@given(CELLS)
@example("%load_ext driftguard\n!ls\nx = f'{1 + 2:.1%}'  # three\n")
@example("def f(a):\n    return f'{a:.1%}' if a % 2 != 0 else r'\\n'\n")
def test_a_cell_is_lexed_as_ipython_lexes_it_each_time(code):
    expected = list(get_lexer_by_name("ipython3").get_tokens(code))
    assert [list(CellLexer().get_tokens(code)) for _ in range(2)] == [expected, expected]


@settings(deadline=None)
@given(CELLS)
@example("files = !ls")
@example("a = \\\n    %time f()")
@example("if a:\n    ,print a b\n    ;print a b\n    /print a")
@example("len?")
def test_a_cell_is_translated_as_ipython_translates_it(code):
    def outcome(translator):
        try:
            return translator.transform_cell(code)
        except IndentationError:  # Python itself then says the same
            return None

    assert outcome(TransformerManager()) in (outcome(Translator()), None)


@pytest.mark.parametrize("edge", [0.0, 0.25, 1 / 3, -2.0000001, 2.9999999])
def test_a_change_of_sign_is_placed_to_the_last_digits(edge):
    grid = np.linspace(-3, 3, 7)
    assert crossings(lambda x: np.where(x > edge, 1, -1), grid) == pytest.approx([edge], abs=1e-14)


def test_several_changes_of_sign_are_placed_at_once():
    roots = crossings(lambda x: np.sin(2 * x + 1), np.linspace(-3, 3, 7))
    assert roots == pytest.approx((np.pi * np.arange(-1, 3) - 1) / 2, abs=1e-14)


def test_each_block_is_highlighted_by_its_own_options():
    ours, stock = PygmentsBridge(), PygmentsBridge()
    reuse_formatters(ours)
    for options in [{}, {"linenos": "inline"}, {"hl_lines": [1]}, {"hl_lines": [2]}] * 2:
        blocks = [one.highlight_block("a = 1\nb = 2", "python", **options) for one in (ours, stock)]
        assert blocks[0] == blocks[1]


def test_plain_text_ends_where_markdown_it_ends_it(tmp_path):
    config = MdParserConfig(enable_extensions={"dollarmath", "strikethrough", "substitution"})
    ours, stock = (Parser(Page(tmp_path / "a.md"), tmp_path, config) for _ in range(2))
    stock.markdown.inline.ruler.at("text", stock_text_rule)
    text = "\n\n".join(f"a {c}b{c} c{c}{c}d{c}{c} [e{c}](f)\ng" for c in map(chr, range(32, 256)))
    text += "\n\n<b>a</b> &amp; {eval}`x` {{ y }} ![z](z.png) a\\*"
    assert ours.blocks(text, 1) == stock.blocks(text, 1)


@settings(deadline=None)
@given(st.lists(st.sampled_from([*"a \t\n\r\0>=\x0c", "\n\n", "- ", "```", "    ", "|-|", "$$"])))
def test_blocks_are_those_that_markdown_it_finds(pieces):
    config = MdParserConfig(enable_extensions={"dollarmath", "deflist"})
    ours, stock = (Parser(Page(Path("a.md")), Path(), config) for _ in range(2))
    stock.markdown.core.ruler.at("normalize", rules_core.normalize)
    stock.markdown.core.ruler.at("block", rules_core.block)
    assert ours.blocks("".join(pieces), 1) == stock.blocks("".join(pieces), 1)


def test_cells_with_the_same_options_do_not_share_them(tmp_path):
    cell = "```{code-cell}\n---\ntags: [a]\nmystnb:\n  image: {width: 3}\n---\n\nx = 1\n\n```\n"
    (tmp_path / "a.md").write_text(cell * 2)
    first, second = read_page(tmp_path / "a.md").cells
    first.metadata["mystnb"]["image"].clear()
    assert (second.source, second.line) == ("x = 1", 18)
    assert second.metadata == {"tags": ["a"], "mystnb": {"image": {"width": 3}}}


def test_bad_options_are_placed_at_their_own_cell_each_time(tmp_path):
    for blank_lines in (0, 3):
        (tmp_path / "a.md").write_text("\n" * blank_lines + "```{code-cell}\n:tags: [a\nx\n```\n")
        with pytest.raises(PageError, match="options cannot be read") as raised:
            read_page(tmp_path / "a.md")
        assert raised.value.line == blank_lines + 1


def test_a_page_survives_pickling(tmp_path):
    (tmp_path / "a.md").write_text("# A\n\n- [b](c.md) {eval}`d`\n\n```{note}\n$e$\n```\n")
    page = read_page(tmp_path / "a.md")
    assert pickle.loads(pickle.dumps(page)) == page
