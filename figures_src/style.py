"""The look that all figures share: size, colours and line styles, in light and dark."""

import io
import re
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure

# role -> (light, dark). Text in any of these has a contrast of at least 4.5 on its page, and
# roles that share a figure differ in line style too, for colour-blind readers and for print.
COLOURS = {
    "prior": ("#b45309", "#f5b04c"),
    "likelihood": ("#0b7a5c", "#4fd1a5"),
    "posterior": ("#0b62b0", "#6fb7ff"),
    "data": ("#5b7285", "#9db4c7"),
    "estimate": ("#5b3fb5", "#b7a4ff"),
    "contrast": ("#b42363", "#ff8fbb"),
    "truth": ("#1b1f24", "#f0f3f6"),
    "ink": ("#222832", "#dfe3e8"),
    "muted": ("#69717c", "#9aa3ad"),
    "faint": ("#d9dde2", "#3d4652"),
    "paper": ("#ffffff", "#14181e"),
}
DASHES = {"prior": "dashed", "likelihood": "dotted", "contrast": "dashdot", "truth": "dashed"}
WIDTH = 4.6  # inches: at this width, the text is still legible on a phone
_INK, _MUTED = COLOURS["ink"][0], COLOURS["muted"][0]
_RC: Any = {
    "font.size": 11,
    "mathtext.fontset": "dejavusans",
    "text.color": _INK,
    "axes.labelcolor": _INK,
    "axes.edgecolor": _MUTED,
    "axes.facecolor": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
    "axes.titlelocation": "left",
    "axes.formatter.useoffset": False,
    "grid.color": COLOURS["faint"][0],
    "hatch.color": _INK,
    "patch.edgecolor": _INK,
    "lines.linewidth": 2,
    "legend.frameon": False,
    "legend.fontsize": 10,
    "svg.hashsalt": "book",  # the same figure gives the same file
    **{f"{axis}tick.color": _MUTED for axis in "xy"},
    **{f"{axis}tick.labelcolor": _INK for axis in "xy"},
    **{f"{axis}tick.labelsize": 10 for axis in "xy"},
}
Arguments = ParamSpec("Arguments")


class _Canvas(FigureCanvasSVG):
    """Lends the layout the renderer that will draw, so that no text is measured twice."""

    renderer: RendererBase

    def get_renderer(self) -> RendererBase:
        return self.renderer


class BookFigure(Figure):
    """Shows as SVG, and tells the site which colours to swap for its dark version."""

    def draw(self, renderer: RendererBase) -> None:
        if isinstance(self.canvas, _Canvas):
            self.canvas.renderer = renderer
        super().draw(renderer)

    def _repr_svg_(self) -> tuple[str, dict[str, Any]]:
        svg, own_dpi = io.StringIO(), self.dpi
        with mpl.rc_context(_RC):
            self.set_dpi(200)  # of any rasterized points
            # savefig gives the same file, and draws it twice.
            _Canvas(self).print_svg(svg, metadata={"Date": None, "Creator": None})
            self.set_dpi(own_dpi)
        # A hundredth of a point is finer than any screen or printer shows.
        short = "".join(re.split(r'([ "]\d+\.\d\d)\d+', svg.getvalue()))
        return short, {"dark": dict(COLOURS.values())}


def drawing(draw: Callable[Arguments, Figure]) -> Callable[Arguments, Figure]:
    """Give a drawing function the book's style, without touching Matplotlib's own settings."""

    @wraps(draw)
    def styled(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Figure:
        with mpl.rc_context(_RC):
            return draw(*args, **kwargs)

    return styled


def canvas(
    alt: str, rows: int = 1, columns: int = 1, *, height: float = 2.9, **shared: Any
) -> tuple[Figure, Any]:
    """Start a figure. ``alt`` states its finding, with the values, for those who can't see it."""
    figure = BookFigure(figsize=(WIDTH, height), layout="constrained")
    figure.set_label(alt)
    figure.patch.set_gid("paper")  # kept for notebooks with a dark theme; the site removes it
    return figure, figure.subplots(rows, columns, **shared)


def colour(role: str) -> str:
    return COLOURS[role][0]


def line(role: str) -> dict[str, Any]:
    """Give the keywords that draw a role's line in Matplotlib."""
    return {"color": colour(role), "linestyle": DASHES.get(role, "solid")}


def look(role: str) -> dict[str, Any]:
    """Give the keywords that draw a role's line in an explorer."""
    return {"colour": COLOURS[role], "dash": DASHES.get(role, "solid")}


def key(axes: Axes, columns: int = 1) -> None:
    """Put a legend above the plot, where no data, whatever they are, can run into it."""
    axes.figure.legend(loc="outside upper left", ncols=columns, columnspacing=1.2)
