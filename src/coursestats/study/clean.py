"""A sample as a CSV file that holds only the book's columns, with its rows sorted."""

import hashlib

from coursestats.study.samples import (
    COLUMNS,
    GROUPS,
    SURVEY_FILE,
    VISITS_FILE,
    WORKSHOP_FILE,
    Survey,
    Visits,
    Workshop,
)

Sample = Survey | Visits | Workshop
BLANK = "NA"  # a row of empty cells would be skipped, and not counted
FIRST_YEAR = {"first": "yes", "other": "no", "": BLANK}


def clean_csv(sample: Sample) -> str:
    """The text of a file that reads back as `sample`, and holds nothing else."""
    match sample:
        case Survey():
            name, years = SURVEY_FILE, [FIRST_YEAR[year] for year in sample.year.tolist()]
            used = ["yes" if answer else "no" for answer in sample.used.tolist()]
            rows = sorted(map(",".join, zip(years, used, strict=True)))
        case Visits():
            name, rows = VISITS_FILE, [str(length) for length in sorted(sample.minutes.tolist())]
        case Workshop():
            name, arms = WORKSHOP_FILE, zip(GROUPS, (sample.workshop, sample.control), strict=True)
            rows = [f"{group},{length}" for group, arm in arms for length in sorted(arm.tolist())]
    blanks = [",".join(BLANK for _ in COLUMNS[name])] * sample.blank
    return "\n".join([",".join(COLUMNS[name]), *rows, *blanks]) + "\n"


def fingerprint(sample: Sample) -> str:
    """Identify a sample by its values, however its file was saved."""
    return hashlib.sha256(clean_csv(sample).encode()).hexdigest()[:16]
