"""A figure as text: its labels and a summary of what it plots, for baselines to pin."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def figure_bundle(figure: "Figure") -> tuple[dict[str, str], dict[str, Any]]:
    """Give a figure's text form. Its Matplotlib label is its alt text."""
    from matplotlib.text import Text

    alt = str(figure.get_label())
    lines = [f"Figure: {alt}", *(f"text {t.get_text()!r}" for t in figure.texts)]
    lines += [line for legend in figure.legends for line in _legend(legend)]
    lines += [line for axes in figure.axes for line in _axes(axes)]
    labels = [alt, *(label.get_text() for label in figure.findobj(Text))]
    facts = {"alt": alt, "subject": " ".join(map(_subject, figure.axes)).strip(), "labels": labels}
    return {"text/plain": "\n".join(lines)}, {"driftguard": facts}


def is_figure(output: dict[str, Any]) -> bool:
    return "alt" in output.get("metadata", {}).get("driftguard", {})


def alt_text(output: dict[str, Any]) -> str:
    """Give a figure's finding or, if its author stated none, what its labels say that it plots."""
    facts = output["metadata"]["driftguard"]
    return str(facts["alt"] or facts["subject"])


def _subject(axes: "Axes") -> str:
    plotted = " against ".join(filter(None, [axes.get_ylabel(), axes.get_xlabel()]))
    subject = ": ".join(filter(None, [_title(axes), plotted]))
    return f"A plot of {subject}." if subject else ""


def _title(axes: "Axes") -> str:
    return " ".join(axes.get_title(place) for place in ("left", "center", "right")).strip()


def summary(values: Any) -> str:
    """Summarise numbers so that a visible change shows, and a last-digit change does not.

    A hash would flip whenever one value of hundreds sat on a rounding boundary.
    The weights make the summary depend on the order of the values.
    """
    flat: Any = np.ma.filled(np.ma.asarray(values, dtype=float), np.nan).ravel()
    flat = flat[np.isfinite(flat)]
    if not flat.size:
        return "none"
    weights = 1.5 + np.sin(np.arange(flat.size))
    facts = np.array([flat.min(), flat.max(), np.average(flat, weights=weights)])
    facts[abs(facts) < 1e-9 * abs(facts).max()] = 0
    low, high, mean = (f"{fact * (1 + 1e-9):.5g}" for fact in facts)  # nudged off decimal ties
    return low if low == high else f"{low} to {high} (weighted mean {mean})"


def _points(points: Any) -> str:
    xy: Any = np.ma.asarray(points, dtype=float).reshape(-1, 2)
    return f"x {summary(xy[:, 0])}, y {summary(xy[:, 1])}"


def _colours(colours: Any) -> str:
    from matplotlib.colors import to_hex, to_rgba_array

    return " ".join(list(dict.fromkeys(to_hex(c) for c in to_rgba_array(colours)))[:4])


def _name(artist: Any) -> str:
    label = str(artist.get_label())
    return "" if label.startswith("_") else f" {label!r}"


def _legend(legend: Any) -> Iterator[str]:
    for label, handle in zip(legend.get_texts(), legend.legend_handles, strict=True):
        colour = handle.get_color() if hasattr(handle, "get_color") else handle.get_facecolor()
        yield f"  legend {label.get_text()!r} {_colours(colour)}"


def _axes(axes: "Axes") -> Iterator[str]:
    yield f"axes {_title(axes)!r}"
    for axis, limits in ((axes.xaxis, axes.get_xlim()), (axes.yaxis, axes.get_ylim())):
        yield f"  axis {axis.get_label_text()!r} {axis.get_scale()} {summary(limits)}"
        if type(axis.get_major_locator()).__name__ == "FixedLocator":
            ticks = axis.get_major_formatter().format_ticks(list(axis.get_majorticklocs()))
            yield f"  ticks {ticks} at {summary(axis.get_majorticklocs())}"
    for line in axes.lines:
        style = f"{_colours(line.get_color())} {line.get_linestyle()}"
        yield f"  line{_name(line)} {style}: {_points(line.get_xydata())}"
    for group in axes.collections:
        outline = np.concatenate([np.empty((0, 2)), *(p.vertices for p in group.get_paths())])
        points = group.get_offsets() if hasattr(group, "get_sizes") else np.zeros(2)
        style = _colours(np.vstack([group.get_facecolor(), group.get_edgecolor()]))
        yield f"  shapes{_name(group)} {style}: {_points(outline)}; at {_points(points)}"
    if axes.patches:
        corners = [p.get_patch_transform().transform(p.get_path().vertices) for p in axes.patches]
        style = _colours([patch.get_facecolor() for patch in axes.patches])
        yield f"  {len(corners)} patches {style}: {_points(np.concatenate(corners))}"
    for image in axes.images:
        yield f"  image: {summary(image.get_array())}"
    for label in axes.texts:
        place = getattr(label, "xy", label.get_position())
        yield f"  text {label.get_text()!r} {_colours(label.get_color())} at {_place(place)}"
    if legend := axes.get_legend():
        yield from _legend(legend)


def _place(place: Any) -> str:
    return ", ".join(part if isinstance(part, str) else summary(part) for part in place)
