"""Seeded values for declared variables."""

import math
import random
from functools import lru_cache

import numpy as np

from driftguard.steps.arithmetic import Value
from driftguard.steps.tokens import Unreadable

POINTS = 16


@lru_cache(maxsize=4096)
def _positions(label: str, batch: int) -> list[float]:
    rng = random.Random(f"{label}/{batch}")
    inside = POINTS - 4
    positions = [0.0, 0.0, 1.0, 1.0, *((part + rng.random()) / inside for part in range(inside))]
    rng.shuffle(positions)
    return positions


def position(label: str, point: int) -> float:
    """Where in [0, 1] a variable lies. A batch of points covers both ends and every stretch."""
    return _positions(label, point // POINTS)[point % POINTS]


def draw(kind: str, low: float, high: float, where: float) -> Value:
    if kind == "integers":
        if not (math.isfinite(high - low) and math.ceil(low) <= high):
            raise Unreadable(f"the range {low:g}..{high:g} is empty or endless")
        first, last = math.ceil(low), math.floor(high)
        return np.float64(min(last, first + int(where * (last - first + 1))))
    if not low < high:
        raise Unreadable(f"the interval ({low:g}, {high:g}) is empty")
    if math.isinf(low) and math.isinf(high):
        return np.sinh(6 * where - 3)
    if math.isinf(high - low):
        distance = np.float64(20) ** (2 * where - 1)
        return low + distance if math.isinf(high) else high - distance
    return np.float64(low + (high - low) * (0.001 + 0.998 * where))
