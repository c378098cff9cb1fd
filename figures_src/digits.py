"""How many decimal places a result needs, on a scale that the study decides."""

import math


def places_for(spread: float) -> int:
    """Give the decimal place of a positive spread's second significant digit.

    >>> places_for(2.53), places_for(0.0485), places_for(9.96), places_for(123)
    (1, 3, 0, -1)
    """
    return 1 - math.floor(math.log10(float(f"{spread:.2g}")))
