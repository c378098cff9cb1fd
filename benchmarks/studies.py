"""Synthetic studies of the kind that an instructor might put in place of the book's."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

LARGE_SEED, LARGE_SIZES = 99, (20_000, 2_000, 1_000)
Minutes = NDArray[np.float64]


@dataclass
class Draft:
    """A study before it is written. `blanks` more students left the question unanswered."""

    settings: dict[str, Any]
    first_year: NDArray[np.bool_]
    used: NDArray[np.bool_]
    blanks: int
    visits: Minutes
    workshop: Minutes
    control: Minutes

    def change_minutes(self, change: Callable[[Minutes], Minutes]) -> None:
        self.visits, self.workshop, self.control = map(
            change, (self.visits, self.workshop, self.control)
        )

    def write(self, folder: Path) -> None:
        settings = [f"{name} = {json.dumps(value)}" for name, value in self.settings.items()]
        _write(folder / "study.toml", settings)
        answers = zip(map(_word, self.first_year), map(_word, self.used), strict=True)
        rows = [*map(",".join, answers), *["no,"] * self.blanks]
        _write(folder / "survey.csv", ["first_year,used_mac", *rows])
        _write(folder / "visits.csv", ["minutes", *self.visits])
        arms = [*(f"workshop,{m}" for m in self.workshop), *(f"control,{m}" for m in self.control)]
        _write(folder / "workshop.csv", ["group,minutes", *arms])


def draw(seed: int, traits: Iterable[str] = (), sizes: tuple[int, int, int] | None = None) -> Draft:
    """Draw a study with these `TRAITS`. `sizes` are the rows of the survey, visits and trial."""
    rng = np.random.default_rng(seed)
    draft = _tidy(rng, sizes)
    wanted = set(traits)
    if unknown := wanted - TRAITS.keys():
        raise ValueError(f"there is no trait {unknown.pop()!r}")
    for name, give in TRAITS.items():
        if name in wanted:
            give(draft, rng)
    # The loader asks for both years, and for some spread.
    draft.first_year[:2] = True, False
    for minutes in (draft.visits, draft.workshop):
        if minutes.min() == minutes.max():
            minutes[0] += 30
    return draft


def _tidy(rng: np.random.Generator, sizes: tuple[int, int, int] | None) -> Draft:
    drawn = [int(np.exp(rng.uniform(*np.log(span)))) for span in ((30, 2000), (12, 200), (14, 90))]
    students, visits, trial = sizes or drawn
    rate, mean = rng.uniform(0.1, 0.9), int(rng.integers(25, 80))
    sd, level = round(mean * rng.uniform(0.2, 0.45)), float(rng.choice([0.8, 0.9, 0.95, 0.99]))

    def near_rate() -> float:
        return round(float(np.clip(rate + rng.normal(0, 0.1), 0.05, 0.95)), 2)

    def minutes(centre: float, count: int) -> Minutes:
        return rng.gamma((centre / sd) ** 2, sd**2 / centre, count).round(1)

    pilot, null_mean = int(rng.integers(8, 21)), mean - int(rng.integers(-3, 9))
    settings = {
        "synthetic": False,
        "lms": "Canvas",
        "prior_a": float(rng.choice([0.5, 1, 2, 4, 6, 12])),
        "prior_b": float(rng.choice([0.5, 1, 2, 5, 8, 15])),
        "pilot_k": int(rng.binomial(pilot, rate)),
        "pilot_n": pilot,
        "true_rate": near_rate(),
        "true_mean": mean + int(rng.integers(-3, 4)),
        "sigma": sd,
        "null_rate": near_rate(),
        "null_mean": null_mean,
        "alternative_mean": null_mean + int(rng.choice([-4, 3, 6, 8])),
        "level": level,
        "alpha": float(rng.choice([round(1 - level, 2), 0.05])),
    }
    first_year = rng.random(students) < rng.uniform(0.25, 0.6)
    used = rng.random(students) < rate + (first_year - 0.5) * rng.uniform(-0.1, 0.15)
    treated = round(trial * rng.uniform(0.3, 0.7))
    workshop = minutes(mean + sd * rng.uniform(0, 0.9), treated)
    control, blanks = minutes(mean, trial - treated), int(rng.integers(3))
    return Draft(settings, first_year, used, blanks, minutes(mean, visits), workshop, control)


def _small_class(draft: Draft, rng: np.random.Generator) -> None:
    draft.first_year, draft.used = draft.first_year[:8], draft.used[:8]
    draft.visits = draft.visits[:8]
    draft.workshop, draft.control = draft.workshop[:4], draft.control[:4]


def _unanimous(draft: Draft, rng: np.random.Generator, used: bool) -> None:
    draft.used[:] = used
    draft.settings["pilot_k"] = draft.settings["pilot_n"] if used else 0


def _conflicting_prior(draft: Draft, rng: np.random.Generator) -> None:
    shapes = (90, 10) if draft.used.mean() < 0.5 else (10, 90)
    draft.settings["prior_a"], draft.settings["prior_b"] = shapes


def _reversed_effect(draft: Draft, rng: np.random.Generator) -> None:
    """The controls stay longer, and both samples fall on the unexpected side of their nulls."""
    draft.control = (draft.control + 2 * draft.workshop.std() + draft.workshop.mean()).round(1)
    null_mean = round(draft.visits.mean() + draft.visits.std()) + 1
    draft.settings |= {"null_mean": null_mean, "alternative_mean": null_mean + 5}
    draft.settings["null_rate"] = round(min(0.95, float(draft.used.mean()) + 0.2), 2)


def _heavy_skew(draft: Draft, rng: np.random.Generator) -> None:
    draft.change_minutes(lambda m: (m * rng.lognormal(-0.7, 1.2, len(m))).round(1).clip(max=9000))


def _many_zeros(draft: Draft, rng: np.random.Generator) -> None:
    draft.change_minutes(lambda minutes: minutes * (rng.random(len(minutes)) < 0.35))


def _rounded(draft: Draft, rng: np.random.Generator, step: int) -> None:
    draft.change_minutes(lambda minutes: step * (minutes / step).round())


# What classes really produce, in the order in which it is applied.
TRAITS: dict[str, Callable[[Draft, np.random.Generator], None]] = {
    "8 answers": _small_class,
    "k = 0": partial(_unanimous, used=False),
    "k = n": partial(_unanimous, used=True),
    "conflicting prior": _conflicting_prior,
    "reversed effect": _reversed_effect,
    "heavy skew": _heavy_skew,
    "many zeros": _many_zeros,
    "rounded to 5": partial(_rounded, step=5),
    "rounded to 15": partial(_rounded, step=15),
    "rounded to 30": partial(_rounded, step=30),
}


def add_a_few_answers(folder: Path) -> None:
    """Turn the original survey's 38 of 100 into 41 of 104."""
    survey = folder / "survey.csv"
    _write(survey, [*survey.read_text("utf-8").split(), "yes,yes", "no,yes", "no,yes", "yes,no"])


def _word(answer: object) -> str:
    return "yes" if answer else "no"


def _write(file: Path, lines: Iterable[object]) -> None:
    file.write_text("".join(f"{line}\n" for line in lines), "utf-8")
