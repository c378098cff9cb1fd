"""Which forms of ``jupyter-book build`` the book offers, and why not the others."""

from pathlib import Path

import click
from sphinx.application import Sphinx

_OFFERED = ("html", "dirhtml", "linkcheck")


def _refusal(root: Path, asked: dict[str, str]) -> str | None:
    if asked["builder"] not in _OFFERED:
        return (
            f"--builder {asked['builder']} is refused: formulas, figures and explorers are made "
            f"for a site of many pages. Use {', '.join(_OFFERED)} or, for the book as one file, "
            "`python -m booksite.pdf`."
        )
    if Path(asked["path_source"]).is_file():
        return (
            "A page cannot be built alone, since it links to the others. Build the book, which "
            f"runs only what changed, or run `python -m driftguard check {asked['path_source']}`."
        )
    for option in ("toc", "config"):
        if asked[option] and Path(asked[option]).resolve() != root / f"_{option}.yml":
            return (
                f"--{option} is refused: the guard, the baselines and the PDF read _{option}.yml, "
                "and would disagree with the site. Edit that file, or build a copy of the book."
            )
    return None


def setup(app: Sphinx) -> None:
    # Sphinx tells an extension neither the builder nor the settings' file until it is too late.
    command = click.get_current_context(silent=True)
    if not command or "path_source" not in command.params:
        return
    if refusal := _refusal(Path(app.srcdir).resolve(), command.params):
        raise SystemExit(f"\n{refusal}\n")
    # A page that has been read holds addresses, which differ from builder to builder.
    if (builder := command.params["builder"]) != "html":
        app.doctreedir = app.doctreedir.with_name(f".doctrees-{builder}")
        app.outdir = app.outdir.with_name(builder)  # linkcheck would write into the site
        app.outdir.mkdir(parents=True, exist_ok=True)
