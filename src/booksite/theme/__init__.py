"""Sphinx extension: sphinx-book-theme, restyled as a textbook and cut down to load quickly."""

from html import escape
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata

from booksite.theme import assets, extras, lines, search, sidebar

HERE = Path(__file__).parent
TEMPLATES = ("layout.html", "!layout.html", "pydata_sphinx_theme/layout.html", "basic/layout.html")
THEME_OPTIONS = {
    "article_header_start": ["toolbar.html"],
    "article_header_end": [],
    "back_to_top_button": False,
    "launch_buttons": {},
    "navbar_persistent": [],  # or a hidden second menu button takes the visible one's clicks
    "primary_sidebar_end": [],
    "search_bar_text": "Search the book",
    "toc_title": "On this page",
    "use_download_button": False,
}


def configure(app: Sphinx, config: Config) -> None:
    options = config.html_theme_options
    if options.get("search_bar_text") == "Search this book...":  # Jupyter Book's default
        del options["search_bar_text"]
    options.update(THEME_OPTIONS | options | {"launch_buttons": {}})
    options.setdefault("footer_content_items", ["extra-footer.html"])
    # The theme would take the title for HTML.
    options.setdefault("logo", {}).setdefault("text", escape(config.html_title))
    config.html_context["default_mode"] = "light"  # what a reader without JavaScript gets
    config.suppress_warnings.append("design.card_legacy")  # ^^^ and +++, as Jupyter Book teaches
    config.html_copy_source = False
    config.html_use_index = Path(app.srcdir, "genindex.md").is_file()
    config.html_favicon = config.html_favicon or str(HERE / "favicon.svg")
    config.html_static_path.append(str(HERE / "static"))
    config.templates_path.insert(0, str(HERE / "templates"))


def compile_early(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """Compile the templates and the lexer while the first page runs, and Sphinx would be idle."""
    if docnames and isinstance(builder := app.builder, StandaloneHTMLBuilder):
        builder.highlighter.highlight_block("pass", "ipython3")
        for name in TEMPLATES:
            builder.templates.environment.get_template(name)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("search_synonyms", {}, "")
    app.add_config_value("search_vocabulary", "", "")
    app.connect("config-inited", configure)
    app.connect("builder-inited", search.replace_stock_search)
    app.connect("builder-inited", lines.box_code_lines)
    app.connect("env-before-read-docs", compile_early, priority=950)
    app.connect("doctree-read", extras.label_tasks)
    app.connect("doctree-read", search.collect_sections, priority=900)
    app.connect("doctree-resolved", lines.bind_numbered_links)
    app.connect("doctree-resolved", assets.remove_thebe_settings, priority=900)
    app.connect("html-page-context", sidebar.Contents().add_to_page, priority=100)
    app.connect("html-page-context", assets.unlink_stock_assets, priority=900)
    app.connect("html-page-context", extras.add_to_page, priority=900)
    app.connect("build-finished", search.write_index, priority=100)
    app.connect("build-finished", assets.write_bundles, priority=100)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
