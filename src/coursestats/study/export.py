"""A copy of the study that holds only what the book uses."""

import json
import os
from pathlib import Path

from coursestats.study.clean import clean_csv
from coursestats.study.files import SETTINGS_FILE
from coursestats.study.loader import Study
from coursestats.study.samples import SURVEY_FILE, VISITS_FILE, WORKSHOP_FILE
from coursestats.study.settings import SETTINGS


def write_clean_study(study: Study, folder: str | os.PathLike[str]) -> None:
    """Write the four files from `study` alone, so that `load_study(folder) == study`.

    No comment, title or other column of the original files can reach them. If the folder already
    has one of the four with other contents, this raises FileExistsError and writes nothing.
    """
    texts = {Path(folder, name): text for name, text in _files(study).items()}
    for path, text in texts.items():
        if path.exists() and path.read_bytes() != text.encode():
            raise FileExistsError(f"{path} exists already. Write the copy to a new folder")
    Path(folder).mkdir(parents=True, exist_ok=True)
    for path, text in texts.items():
        path.write_bytes(text.encode())


def _files(study: Study) -> dict[str, str]:
    return {
        SETTINGS_FILE: _settings(study),
        SURVEY_FILE: clean_csv(study.survey),
        VISITS_FILE: clean_csv(study.visits),
        WORKSHOP_FILE: clean_csv(study.workshop),
    }


def _settings(study: Study) -> str:
    values = vars(study) | {
        "prior_a": study.prior.a,
        "prior_b": study.prior.b,
        "pilot_k": study.pilot.k,
        "pilot_n": study.pilot.n,
    }
    # JSON spells numbers, booleans and printable text as TOML does.
    return "".join(
        f"{name} = {json.dumps(values[name], ensure_ascii=False)}\n" for name in SETTINGS
    )
