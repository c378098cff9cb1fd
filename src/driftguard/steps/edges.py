"""The ends of a range of integers, where a true formula may be undefined, as log k is at 0."""

from driftguard.steps.evaluate import Point
from driftguard.steps.names import Scope
from driftguard.steps.tokens import Unreadable


def is_at_edge(point: Point, scope: Scope) -> bool:
    """Whether an integer is at an end of its range, or next to the first, as for n - 2."""
    for key, value in list(point.drawn.items()):
        declaration = scope.table.get(key) or scope.table.get(f"{key.rpartition('_')[0]}_{{i}}")
        if declaration and declaration.kind == "integers":
            try:
                low, high = (point.value(scope.read(end), {}) for end in declaration.parts)
            except Unreadable:
                return False
            if value in (low, low + 1, high):
                return True
    return False
