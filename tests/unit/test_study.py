"""Loading the study, refusing a faulty one, and writing a clean copy."""

import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coursestats import (
    Beta,
    Counts,
    StudyError,
    load_public,
    load_study,
    public_counts,
    write_clean_study,
)
from coursestats.study.intake import take_in

FROZEN = Path(__file__).parents[1] / "frozen_study"
BOOK_DATA = Path(__file__).parents[2] / "content" / "data"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FROZEN, tmp_path / "content" / "data")


def write(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")


def replace_setting(folder, name, line):
    text = (folder / "study.toml").read_text(encoding="utf-8")
    write(folder, "study.toml", re.sub(rf"(?m)^{name} = .*", lambda _: line, text))
    return text[: text.index(f"\n{name} = ")].count("\n") + 2


def refusal(folder):
    with pytest.raises(StudyError) as caught:
        load_study(folder)
    return str(caught.value)


def test_the_original_study():
    study = load_study(FROZEN)
    assert (study.prior, study.pilot) == (Beta(3, 7), Counts(4, 10))
    assert (study.true_rate, study.null_rate, study.level, study.alpha) == (0.35, 0.3, 0.95, 0.05)
    whole = (study.true_mean, study.sigma, study.null_mean, study.alternative_mean)
    assert repr(whole) == "(48, 15, 45, 50)"
    assert (study.synthetic, study.lms) == (True, "Blackboard")
    survey, visits, trial = study.survey, study.visits, study.workshop
    assert (survey.k, survey.n, survey.share) == (38, 100, 0.38)
    assert (survey.first_years, survey.others) == (Counts(20, 40), Counts(18, 60))
    assert (visits.n, round(visits.mean, 1), round(visits.sd, 1)) == (36, 49.8, 15.2)
    assert (trial.workshop.mean(), trial.control.mean()) == pytest.approx((52.4, 45.1))
    assert survey.blank == visits.blank == trial.blank == 0


def test_arrays_cannot_be_changed_in_place():
    study = load_study(FROZEN)
    trial = study.workshop
    for array in (study.survey.used, study.visits.minutes, trial.workshop, trial.control):
        with pytest.raises(ValueError, match="read-only"):
            array.sort()


def test_the_nearest_study_is_found_and_read_afresh(folder, monkeypatch):
    weeks = folder.parent / "weeks"
    weeks.mkdir()
    monkeypatch.chdir(weeks)
    assert load_study() == load_study(FROZEN)
    write(folder, "visits.csv", "minutes\n1\n2\n")
    assert load_study() != load_study(FROZEN)


def test_no_study_above_the_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "no content/data/study.toml" in refusal(None)


def test_a_blank_year_counts_in_the_survey_but_in_neither_group(folder):
    write(folder, "survey.csv", "id,first_year,used_mac\n1,y,y\n2,n,n\n3,,y\n4,y,\n5,,\n")
    survey = load_study(folder).survey
    assert (survey.k, survey.n, survey.blank) == (2, 3, 2)
    assert (survey.first_years, survey.others) == (Counts(1, 1), Counts(0, 1))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_settings_as_notepad_saves_them(folder, encoding):
    replace_setting(folder, "lms", 'lms = "École en ligne"')
    path = folder / "study.toml"
    path.write_text(path.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert load_study(folder).lms == "École en ligne"


def test_settings_with_old_line_ends_and_pasted_spaces(folder):
    text = (
        (folder / "study.toml").read_text("utf-8").replace(" = ", "\xa0=\xa0").replace("\n", "\r")
    )
    (folder / "study.toml").write_bytes(text.encode())
    assert load_study(folder) == load_study(FROZEN)


@pytest.mark.parametrize(
    ("name", "line", "cause"),
    [
        ("level", "levle = 0.95", "Did you mean level?"),
        ("sigma", "SIGMA = 15", "Did you mean sigma?"),
        ("level", "level = 95", "for 95%, write 0.95"),
        ("level", 'level = "0.95"', "must be a number"),
        ("level", "level = 0.05", "0.5 or more"),
        ("level", "level = 0,95", "in the form"),
        ("alpha", "alpha = 0.95", "0.5 or less"),
        ("prior_a", "prior_a = 0", "above 0"),
        ("prior_b", "prior_b = nan", "finite"),
        ("sigma", "sigma = true", "must be a number"),
        ("pilot_k", "pilot_k = 11", "cannot exceed pilot_n"),
        ("pilot_n", "pilot_n = 10.5", "whole number"),
        ("alternative_mean", "alternative_mean = 45", "must differ"),
        ("synthetic", 'synthetic = "no"', "true or false"),
        ("lms", 'lms = " "', "a name in quotes"),
        ("lms", "lms = “Canvas”", "straight quotes"),
    ],
)
def test_a_bad_setting_gets_one_line_with_its_place(folder, name, line, cause):
    number = replace_setting(folder, name, line)
    (message,) = refusal(folder).splitlines()
    assert re.search(rf"study\.toml.*line {number}\b", message)
    assert cause in message


def test_no_setting_has_a_default_and_none_is_ignored(folder):
    replace_setting(folder, "sigma", "title = 1")
    message = refusal(folder)
    assert "'title' is not a setting" in message
    assert "missing setting: sigma" in message


def test_one_error_lists_the_faults_of_all_four_files(folder):
    replace_setting(folder, "alpha", "alpha = 5")
    write(folder, "survey.csv", "first_year\nyes\n")
    (folder / "visits.csv").unlink()
    write(folder, "workshop.csv", "group,minutes\ntreated,3\n")
    settings, survey, visits, trial = refusal(folder).splitlines()
    assert "study.toml, line" in settings
    assert "survey.csv, row 1: the header has no column named used_mac" in survey
    assert "visits.csv: cannot be read" in visits
    assert "workshop.csv, row 2: 'treated' under group is not workshop or control" in trial


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("survey.csv", "first_year,used_mac\nno,yes\nno,no\n", "at least 1 answer from each"),
        ("survey.csv", "first_year,used_mac\nyes,\nno,\n", "every row has a blank in used_mac"),
        ("visits.csv", "minutes\n40\nNA\n", "at least 2 visits"),
        ("visits.csv", "minutes\n40\n40\n", "of different lengths"),
        ("visits.csv", "minutes\n40\n-99\n", "outside the range"),
        ("workshop.csv", "group,minutes\nworkshop,1\nworkshop,2\ncontrol,3\n", "control has 1"),
        ("workshop.csv", "group,minutes\n" + "workshop,1\ncontrol,2\n" * 2, "vary"),
    ],
)
def test_data_that_the_course_cannot_use(folder, name, text, cause):
    write(folder, name, text)
    assert re.search(f"{name}.*{cause}", refusal(folder))


def test_the_stated_limits(folder):
    files = {
        "survey.csv": "first_year,used_mac\n" + "yes,no\nno,yes\n" * 25_000,
        "visits.csv": "minutes\n" + "1\n2\n" * 2_500,
        "workshop.csv": "group,minutes\n" + "control,1\ncontrol,2\nworkshop,3\nworkshop,4\n" * 625,
    }
    for name, text in files.items():
        write(folder, name, text)
    study = load_study(folder)
    assert (study.survey.n, study.visits.n, len(study.workshop.control)) == (50_000, 5_000, 1_250)
    for name, text in files.items():
        write(folder, name, text + text.splitlines()[-1])
    assert re.findall(r"limit of (\S+) rows", refusal(folder)) == ["50,000", "5,000", "2,500"]


def test_a_clean_copy_is_equal_and_holds_nothing_private(folder, tmp_path):
    replace_setting(folder, "lms", r"""lms = 'É "x" \ <b> 🎓'  # Secret""")
    replace_setting(folder, "prior_a", "prior_a = 1e-7")
    write(folder, "survey.csv", "Secret\nwho,first_year,used_mac\nSecret,y,y\nb,n,n\nc,,y\nd,y,\n")
    write(folder, "visits.csv", "Secret;minutes\nSecret;1,234\nb;\nc;0,00001\n")
    trial = "control,1,Secret\nWorkshop,2,b\n,3,c\ncontrol,4,d\nworkshop,,e\nworkshop,6,f\n"
    write(folder, "workshop.csv", "group,minutes,who\n" + trial)
    study = load_study(folder)
    assert (study.survey.blank, study.visits.blank, study.workshop.blank) == (1, 1, 2)

    write_clean_study(study, tmp_path / "clean")
    assert load_study(tmp_path / "clean") == study
    assert not any(b"Secret" in path.read_bytes() for path in (tmp_path / "clean").iterdir())


def test_a_clean_copy_never_replaces_the_originals(folder):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(FileExistsError):
        write_clean_study(load_study(folder), folder)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    ("name", "column", "rows", "mean"),
    [
        ("air_conditioning", "hours", 12, 108.08),
        ("darwin_maize", "difference_eighths_inch", 15, 20.93),
        ("efron_morris_baseball", "hits_first_45", 18, 11.94),
        ("horse_kicks", "deaths", 280, 0.70),
        ("michelson_light", "speed_km_s", 100, 299_852.4),
        ("newcomb_light", "coded_time", 66, 26.21),
        ("pfizer_trial", "cases", 2, 85),
        ("student_sleep", "extra_hours_drug2", 10, 2.33),
    ],
)
def test_public_data_have_their_published_means(name, column, rows, mean):
    data = load_public(name, BOOK_DATA)
    assert (len(data), data[column].mean()) == pytest.approx((rows, mean), abs=0.005)


def test_public_counts():
    assert public_counts("placenta_previa", BOOK_DATA) == Counts(437, 980)


def test_an_unknown_public_name_lists_the_known_ones():
    with pytest.raises(StudyError, match="horse_kicks"):
        load_public("horses", BOOK_DATA)
    with pytest.raises(StudyError, match="belgian_euro"):
        public_counts("euro", BOOK_DATA)


@settings(derandomize=True, database=None, deadline=None, max_examples=20)
@given(st.randoms(use_true_random=True))
def test_the_order_of_a_files_rows_changes_nothing(tmp_path_factory, random):
    folder = shutil.copytree(FROZEN, tmp_path_factory.mktemp("shuffled"), dirs_exist_ok=True)
    for file in folder.glob("*.csv"):
        header, *rows = file.read_text("utf-8").splitlines()
        write(folder, file.name, "\n".join([header, *random.sample(rows, len(rows))]))
    study = load_study(folder)
    assert study == load_study(FROZEN)
    assert study.visits.minutes.tolist() != sorted(study.visits.minutes)


def test_the_books_own_data_are_synthetic_whatever_the_setting_says(folder):
    replace_setting(folder, "synthetic", "synthetic = false")
    assert load_study(folder).provenance.startswith("These data are synthetic")
    write(folder, "survey.csv", "first_year,used_mac\ny,y\nn,n\n")
    visits = (folder / "visits.csv").read_text("utf-8")
    write(folder, "visits.csv", visits.replace(".", ",").replace("\n", "\r\n"))
    study = load_study(folder)
    assert [s.synthetic for s in (study.survey, study.visits, study.workshop)] == [
        False,
        True,
        True,
    ]
    assert re.search(
        "real records for the survey, and synthetic.*visits.*trial.*pilot", study.provenance
    )
    write(folder, "visits.csv", "minutes\n1\n2\n")
    write(folder, "workshop.csv", "group,minutes\n" + "control,1\nworkshop,2\n" * 2 + "control,3")
    replace_setting(folder, "pilot_k", "pilot_k = 5")
    assert "synthetic" not in load_study(folder).provenance


# The SD is 15.2, and tables of chi-squared on 35 degrees of freedom put sigma in (12.3, 19.8).
@pytest.mark.parametrize(("sigma", "fits"), [(12, False), (12.5, True), (19.5, True), (20, False)])
def test_sigma_is_held_against_the_visits(folder, sigma, fits):
    replace_setting(folder, "sigma", f"sigma = {sigma}")
    assert load_study(folder).sigma_fits is fits


def test_every_export_is_kept_and_a_clean_file_is_left_alone(folder, tmp_path):
    private, said, file = tmp_path / "_private", [], folder / "visits.csv"
    exports = [
        "who,minutes\na,x\n",
        "who,minutes\na,y\n",
        "who,minutes\na,2\nb,1\n",
        "minutes\n4\n3\n",
    ]
    for text in exports:
        file.write_bytes(text.encode())
        take_in(file, private, said.append)
    assert {kept.read_bytes().decode() for kept in private.rglob("*.csv")} == set(exports)
    assert file.read_text("utf-8") == "minutes\n3.0\n4.0\n" and len(said) == 4
    for text in (b"minutes\r\n3.0\r\n4.0\r\n", b"minutes\nlong\n"):
        file.write_bytes(text)
        assert take_in(file, private, said.append) == file
        assert file.read_bytes() == text and len(said) == 4
