"""Imported once by the process that pages are forked from, so that no page pays for it."""

import gc
import importlib
import logging
import os

from driftguard.run.dependencies import recorder

os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"

gc.disable()  # importing makes little garbage
logging.disable(logging.WARNING)  # Matplotlib announces that it is building its font cache
for module in (
    "bdb",
    "driftguard.run.review",
    "IPython.core.application",
    "IPython.core.completerlib",
    "IPython.core.logger",
    "IPython.core.magics.extension",
    "IPython.core.oinspect",
    "scipy.stats",
    "matplotlib.backends.backend_svg",
    "matplotlib.backends.backend_agg",
):
    importlib.import_module(module)
plotting = importlib.import_module("driftguard.run.plotting")
plotting.take_shortcuts()
plotting.meet_text()
recorder().restart()
for module in os.environ.get("DRIFTGUARD_IMPORTS", "").split():  # set by pool.warm_up
    importlib.import_module(module)
recorder().keep_for_every_page()
logging.disable(logging.NOTSET)
gc.enable()
gc.set_threshold(2_000_000)  # a page is soon over, so there is little to gain by collecting
gc.freeze()  # or each fork copies every page of memory that the collector touches
