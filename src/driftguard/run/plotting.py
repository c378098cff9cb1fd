"""Stops Matplotlib from working out the same ticks and labels over and over.

To lay out and draw one figure, it finds an axis's ticks about twenty times, and measures each label
about ten, though the axes take only three positions. It also builds each tick's six artists from
their settings, and goes to the disk for each letter. It offers no public way to change that, so
this module wraps some of its methods, and uses private names. They were read from one release, and
any other is left as it is.
"""

import io
import threading
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import cache, wraps
from itertools import product
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib import font_manager, textpath
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis, XTick, YTick
from matplotlib.cbook import CallbackRegistry
from matplotlib.figure import Figure
from matplotlib.font_manager import FontManager, FontProperties
from matplotlib.spines import Spine
from matplotlib.text import Text
from matplotlib.transforms import Bbox, BboxBase

RELEASE = (3, 11)
Method = Callable[..., Any]
# While a figure is drawn: (method, artist) -> what its last result rested on, and that result.
_known: ContextVar[dict[object, tuple[object, Any]]] = ContextVar("known")


def _remembering(draw: Method) -> Method:
    @wraps(draw)
    def drawn(figure: Figure, renderer: object) -> Any:
        token = _known.set({})
        try:
            return draw(figure, renderer)
        finally:
            _known.reset(token)

    return drawn


def _remembered(method: Method, rests_on: Method) -> Method:
    """Repeat a call only if what it rests on has changed, or is None, for not known."""

    @wraps(method)
    def recalled(artist: object, *args: Any, **options: Any) -> Any:
        known = _known.get(None)
        if known is None or (state := rests_on(artist, *args, **options)) is None:
            return method(artist, *args, **options)
        last = known.get((method, artist))
        if not last or last[0] != state:
            result = method(artist, *args, **options)
            last = known[method, artist] = rests_on(artist, *args, **options), result
        return last[1]

    return recalled


def _axis_state(axis: Any, *given: object) -> object:
    if axis is None or type(axis.axes) is not Axes:  # polar and 3D axes move their own ticks
        return None
    major, minor = axis.major, axis.minor
    state = [major.locator, major.formatter, minor.locator, minor.formatter, *given]
    state.append(list(major.formatter._locs))  # which another axis sets, if it has this formatter
    # Axes that share an axis share its locator, which goes by the size of one of them.
    for each in {axis, major.locator.axis, minor.locator.axis}:
        if not isinstance(each, Axis):
            return None
        state += [box.get_points().tobytes() for box in (each.axes.bbox, each.axes.viewLim)]
    return state


def _spine_state(spine: Spine, renderer: object = None) -> object:
    return _axis_state(spine.axis)


def _text_state(text: Any, renderer: object) -> object:
    if text.get_wrap():  # its lines depend on where it stands
        return None
    words = text.get_text(), hash(text.get_fontproperties()), text.get_rotation()
    return words, text.get_ha(), text.get_va(), text.get_figure(root=True).dpi, renderer


def _font_state(manager: FontManager, font: object, *args: object, **options: object) -> object:
    return None if args or options else hash(font)  # as Matplotlib itself compares fonts


REMEMBERED: list[tuple[type, str, Method]] = [
    (Axis, "_update_ticks", _axis_state),
    (Axis, "_get_ticklabel_bboxes", _axis_state),
    (Spine, "get_window_extent", _spine_state),
    (FontManager, "_find_fonts_by_props", _font_state),
    (Text, "_get_layout", _text_state),
]


def _twin(artist: Artist) -> Any:
    """Copy a new tick, or a part of one. The two share only what is never changed in place."""
    twin: Any = object.__new__(type(artist))
    vars(twin).update(vars(artist), _callbacks=CallbackRegistry(signals=["pchanged"]))
    if isinstance(twin, Text):
        twin.set_fontproperties(twin.get_fontproperties())  # which copies them
    return twin


def _copying(get_ticks: Method) -> Method:
    """Have Matplotlib build the first tick that an axis lacks, and copy it for the rest."""

    @wraps(get_ticks)
    def ticks(axis: Axis, numticks: int | None = None) -> Any:
        wanted = len(axis.get_majorticklocs()) if numticks is None else numticks
        if wanted > len(axis.majorTicks):
            first = get_ticks(axis, len(axis.majorTicks) + 1)[-1]
            while type(first) in (XTick, YTick) and wanted > len(axis.majorTicks):
                axis.majorTicks.append(tick := _twin(first))
                for part in ("tick1line", "tick2line", "gridline", "label1", "label2"):
                    setattr(tick, part, _twin(getattr(first, part)))
        return get_ticks(axis, wanted)

    return ticks


def _at_once(union: Method) -> Method:
    """Matplotlib asks NumPy for each side of each box in turn."""

    @wraps(union)
    def enclosing(bboxes: Sequence[BboxBase]) -> Any:
        if not len(bboxes):
            return union(bboxes)
        corners = np.concatenate([box.get_points() for box in bboxes])
        return Bbox([corners.min(axis=0), corners.max(axis=0)])

    return enclosing


@cache
def _in_memory(file: str) -> io.BytesIO:
    return io.BytesIO(Path(file).read_bytes())


def _outline_font(files: list[str]) -> Any:
    """As ``get_font``. It has no file's name, which a PDF would need, and outlines do not."""
    return font_manager._get_font(  # type: ignore[attr-defined]
        tuple((_in_memory(file), getattr(file, "face_index", 0)) for file in files),
        _kerning_factor=mpl.rcParams["text.kerning_factor"],
        thread_id=threading.get_ident(),
        enable_last_resort=mpl.rcParams["font.enable_last_resort"],
    )


def meet_text() -> None:
    """Matplotlib builds a grammar for its first formula, and weighs every font for each size."""
    textpath.TextPath((0, 0), "$x$")
    for usual, size in product((10, 11), (10, 11, 12)):
        with mpl.rc_context({"font.size": usual}):
            textpath.TextPath((0, 0), "x", prop=FontProperties(size=size))


def take_shortcuts() -> None:
    """Change Matplotlib for the rest of this process."""
    if mpl.__version_info__[:2] != RELEASE:
        return
    for owner, name, rests_on in REMEMBERED:
        setattr(owner, name, _remembered(getattr(owner, name), rests_on))
    Figure.draw = _remembering(Figure.draw)  # type: ignore[method-assign]
    Axis.get_major_ticks = _copying(Axis.get_major_ticks)  # type: ignore[method-assign]
    BboxBase.union = staticmethod(_at_once(BboxBase.union))  # type: ignore[method-assign]
    textpath.get_font = _outline_font  # type: ignore[attr-defined]
