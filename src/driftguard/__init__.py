"""Keeps a book's prose and its computation from drifting apart.

A page starts with ``%load_ext driftguard`` and writes its results with the names below.
This module and what it imports need only NumPy, so that they can travel with a notebook.
"""

from driftguard.claims import claim, compare, counted
from driftguard.kernel import load_ipython_extension
from driftguard.rounding import num, pct, pval, sig, text
from driftguard.tables import table
from driftguard.templates import show, tex

__all__ = [
    "claim",
    "compare",
    "counted",
    "load_ipython_extension",
    "num",
    "pct",
    "pval",
    "show",
    "sig",
    "table",
    "tex",
    "text",
]
