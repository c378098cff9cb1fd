"""The running study: its settings and its three samples."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import scipy

from coursestats.beta import Beta
from coursestats.counts import Counts
from coursestats.study import samples
from coursestats.study.clean import fingerprint
from coursestats.study.errors import StudyError
from coursestats.study.files import SETTINGS_FILE, find_data_folder
from coursestats.study.settings import read_settings

READERS: dict[str, Callable[[Path], Any]] = {
    SETTINGS_FILE: read_settings,
    samples.SURVEY_FILE: samples.read_survey,
    samples.VISITS_FILE: samples.read_visits,
    samples.WORKSHOP_FILE: samples.read_workshop,
}
# The data that come with the book are synthetic, whatever study.toml says of the others.
SHIPPED_SAMPLES = {"0e400b8b2063a509", "178bc9bdfd1636d4", "06d38cb7361ea0da"}
SHIPPED_PILOT = Counts(4, 10)


@dataclass(frozen=True)
class Study:
    """Everything that the pages know about the study. study.toml explains each setting."""

    prior: Beta
    pilot: Counts
    true_rate: float
    true_mean: float
    sigma: float
    null_rate: float
    null_mean: float
    alternative_mean: float
    level: float
    alpha: float
    synthetic: bool
    lms: str
    survey: samples.Survey
    visits: samples.Visits
    workshop: samples.Workshop

    @property
    def pilot_is_synthetic(self) -> bool:
        """Like each sample's own `synthetic`: true if the setting is, or if it is the book's."""
        return self.synthetic or self.pilot == SHIPPED_PILOT

    @property
    def provenance(self) -> str:
        """A sentence that says which of the data are synthetic."""
        parts = {
            "the survey": self.survey.synthetic,
            "the visits": self.visits.synthetic,
            "the workshop trial": self.workshop.synthetic,
            "the pilot survey": self.pilot_is_synthetic,
        }
        invented = [name for name, synthetic in parts.items() if synthetic]
        real = [name for name in parts if name not in invented]
        if not invented:
            return "These data are real records, and hold no names."
        if not real:
            return (
                "These data are synthetic: they were generated for teaching, "
                "and no real student is in them."
            )
        return (
            f"We have real records for {_listed(real)}, "
            f"and synthetic data, generated for teaching, for {_listed(invented)}."
        )

    @property
    def sigma_fits(self) -> bool:
        """Whether the visits could have the SD that `sigma` says is known.

        They contradict it if their SD is off by over a tenth, and by more than chance explains:
        a two-sided chi-squared test at 5%.
        """
        ratio, freedom = self.visits.sd / self.sigma, self.visits.n - 1
        below = scipy.special.chdtr(freedom, freedom * ratio**2)
        return bool(abs(ratio - 1) <= 0.1 or 0.025 <= below <= 0.975)


def load_study(folder: str | os.PathLike[str] | None = None) -> Study:
    """Read the study in `folder`, or in the nearest `content/data` at or above this directory.

    One `StudyError` lists the faults of all four files.

        study = load_study()
        posterior = study.prior.update(study.survey.k, study.survey.n)
    """
    folder = find_data_folder() if folder is None else Path(folder)
    return read_study({name: folder / name for name in READERS})


def read_study(files: Mapping[str, Path]) -> Study:
    """Read a study from the file that stands for each of its four names."""
    parts, faults = [], []
    for name, read in READERS.items():
        try:
            parts.append(read(files[name]))
        except StudyError as error:
            faults.append(str(error))
    if faults:
        raise StudyError("\n".join(faults))
    settings, *data = parts
    survey, visits, workshop = (
        replace(sample, synthetic=settings["synthetic"] or fingerprint(sample) in SHIPPED_SAMPLES)
        for sample in data
    )
    prior = Beta(settings.pop("prior_a"), settings.pop("prior_b"))
    pilot = Counts(settings.pop("pilot_k"), settings.pop("pilot_n"))
    return Study(prior, pilot, survey=survey, visits=visits, workshop=workshop, **settings)


def _listed(names: list[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
