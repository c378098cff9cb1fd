"""The course's data, and the statistics that SciPy lacks."""

from .beta import Beta
from .counts import Counts
from .intervals import Interval, wald_interval, z_interval
from .study.errors import StudyError
from .study.export import write_clean_study
from .study.files import find_data_folder
from .study.loader import Study, load_study
from .study.public import load_public, public_counts
from .study.samples import Survey, Visits, Workshop
from .study.spreadsheets.entries import Kind, Number
from .study.spreadsheets.table import Table, read_columns
from .summary import PosteriorSummary, binobp

__all__ = [
    "Beta",
    "Counts",
    "Interval",
    "Kind",
    "Number",
    "PosteriorSummary",
    "Study",
    "StudyError",
    "Survey",
    "Table",
    "Visits",
    "Workshop",
    "binobp",
    "find_data_folder",
    "load_public",
    "load_study",
    "public_counts",
    "read_columns",
    "wald_interval",
    "write_clean_study",
    "z_interval",
]
