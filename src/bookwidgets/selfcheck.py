"""A question whose answer the browser can recognise without holding it in readable form."""

import math
import zlib
from collections.abc import Iterable, Mapping
from fractions import Fraction
from html import escape

from bookwidgets.widget import CONTROL, Widget, script_for

# Digits that a reader gives past the stated precision are checked this far.
EXTRA_PLACES = 6


class SelfCheck(Widget):
    """The display that `self_check` returns. It does not keep the answer."""

    kind = "check"


def self_check(
    prompt: str,
    answer: float,
    places: int = 2,
    *,
    slips: Mapping[float, str] | Iterable[tuple[float, str]] = (),
    hint: str = "",
) -> SelfCheck:
    """Ask for a number, to `places` decimal places or more.

    `slips` pairs likely wrong values with hints, and `hint` follows any other wrong value. The
    right answer wins over a slip that equals it, and slips that coincide give both hints.

    >>> box = self_check("What share succeed?", 3 / 8, slips=[(5 / 8, "Those are the failures.")])
    """
    if not math.isfinite(answer):
        raise ValueError(f"Self-check {prompt!r} needs an answer that is a finite number.")
    if not isinstance(places, int) or not 0 <= places <= 12:
        raise ValueError(f"Self-check {prompt!r} needs places from 0 to 12, not {places!r}.")
    pairs = list(slips.items() if isinstance(slips, Mapping) else slips)
    salt = zlib.crc32(prompt.encode())
    finest = places + EXTRA_PLACES
    precisions = range(places, finest + 1)

    def hashes(value: float, precisions: Iterable[int]) -> list[int]:
        # On some data a slip's formula gives infinity or NaN, which no reader can type.
        roundings = {
            units * 10 ** (finest - digits)
            for digits in (precisions if math.isfinite(value) else ())
            for units in _nearest(value, digits)
        }
        return sorted(zlib.crc32(f"{units}:{salt}".encode()) for units in roundings)

    def pinned(value: float) -> str:
        return "/".join(f"{each:08x}" for each in hashes(value, [places]))

    precision = {0: "the nearest whole number", 1: "1 decimal place"}.get(
        places, f"{places} decimal places"
    )
    data = {
        "salt": salt,
        "places": places,
        "finest": finest,
        "precision": precision,
        "right": hashes(answer, precisions),
        "rough": hashes(answer, range(1, places)),
        "slips": [[hashes(value, precisions), text] for value, text in pairs],
        "hint": hint,
    }
    body = (
        f'<label><span class="bw-title">{escape(prompt)}</span> '
        f'<span class="bw-note">Answer to {precision}.</span>'
        f'<input type="text" autocomplete="off" spellcheck="false" {CONTROL}></label>'
        f'<button type="button" {CONTROL}>Check</button><p class="bw-verdict" role="status"></p>'
    )
    still = f"<p><b>{escape(prompt)}</b> Run this cell to check your answer, to {precision}.</p>"
    pin = [
        f"Self-check: {prompt}",
        f"Answer to {precision}: hash {pinned(answer)}",
        *(f"Slip {pinned(value)}: {text}" for value, text in pairs),
        *([f"Hint: {hint}"] if hint else []),
    ]
    labels = (prompt, *(text for _, text in pairs), hint)
    return SelfCheck(body, script_for("selfcheck.js", data), still, "\n".join(pin), labels)


def _nearest(value: float, places: int) -> set[int]:
    """The nearest whole number of units in that decimal place; at a tie, both."""
    units = Fraction(float(value)) * 10**places
    # A tie such as 0.145 is stored a little to one side, and arithmetic moves it further.
    noise = min(abs(units) / 10**12, Fraction(1, 1000))
    return {math.floor(units + shift + Fraction(1, 2)) for shift in (-noise, noise)}
