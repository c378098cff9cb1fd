"""Reading CSV files as spreadsheets and survey tools save them."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from coursestats import Number, StudyError, read_columns

BOTH = {"used_mac": "yes/no", "minutes": "number"}
MINUTES = {"minutes": "number"}
PLAIN = "name,used_mac,minutes\nZoë Müller,yes,49.4\nJosé – “Pepe”,no,36\n"


@pytest.fixture
def read(tmp_path):
    def read(content, columns=BOTH, **options):
        path = tmp_path / "export.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_columns(path, columns, **options)

    return read


@pytest.fixture
def refusal(read, tmp_path):
    def refusal(*args, **options):
        with pytest.raises(StudyError) as caught:
            read(*args, **options)
        assert str(caught.value).startswith(str(tmp_path / "export.csv"))
        return str(caught.value).replace(str(tmp_path), "")

    return refusal


FORMS = {
    "utf-8": PLAIN,
    "bom": "used_mac,minutes\nyes,49.4\nno,36\n".encode("utf-8-sig"),
    "utf-16 tabs": PLAIN.replace(",", "\t").encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + PLAIN).encode("utf-16-be"),
    "windows-1252": PLAIN.encode("cp1252"),
    "mac roman": PLAIN.replace("Zoë", "Åsa Zoë").replace("\n", "\r").encode("mac_roman"),
    "crlf": PLAIN.replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "decimal commas": "used_mac;minutes\nyes;49,4\nno;36\n",
    "quoted decimal commas": 'used_mac,minutes\nyes,"49,4"\nno,36\n',
    "comma in a heading": "Last, first;used_mac;minutes\nA, B;yes;49,4\nC, D;no;36\n",
    "semicolon in a heading": "Notes; other,used_mac,minutes\na,yes,49.4\nb,no,36\n",
    "sep line": "sep=;\nused_mac;minutes\nyes;49,4\nno;36\n",
    "quoted sep line": '"sep=|"\r\nused_mac|minutes\r\nyes|49.4\r\nno|36\r\n',
    "stale sep line": "sep=;,\nused_mac,minutes\nyes,49.4\nno,36\n",
    "headings": " Used MAC? , MINUTES\u00a0\n yes , 49.4\nno,36",
    "all quoted": '"Q:\nwhy?","used_mac","minutes"\n"a,\n""b""","yes","49.4"\n"","no","36"\n',
    "empty rows": "\nused_mac,minutes\n,\nyes,49.4\n\n  \nno,36\n,\n",
    "titles": "Survey, autumn; week 3\nMinutes,\n2026,\n\nused_mac,minutes\nyes,49.4\nno,36\n",
    "separator ends each row": "used_mac,minutes\nyes,49.4,\nno,36,\n",
    "separator ends the header": "used_mac,minutes,\nyes,49.4\nno,36\n",
    "row numbers": ",minutes,used_mac\n0,4.94E+01,1.0\n1,+36.,0.0\n",
    "a rating of average": "rating,used_mac,minutes\nAverage,yes,49.4\nAverage,no,36\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_values(read, form):
    table = read(FORMS[form])
    assert table["used_mac"].tolist() == [True, False]
    assert table["minutes"].tolist() == [49.4, 36]
    assert (table.n, table.blank) == (2, 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_labels_keep_their_accents_and_ignore_case(read, encoding):
    table = read("Café\nThé\n thé \nCrème\n".encode(encoding), {"café": "label"})
    assert table["café"].tolist() == ["Thé", "Thé", "Crème"]


def test_spellings_of_yes_and_no(read):
    table = read("a\nYes\nyes\nY\nTRUE\n1\nNo\nn\nFalse\n0\n", {"a": "yes/no"})
    assert table["a"].tolist() == [True] * 5 + [False] * 4


def test_blanks_are_left_out_and_counted(read):
    table = read("id,used_mac,minutes\n1,yes,\n2,NA,3\n,,\n3,<Unanswered>,n/a\n4,no,7\n5,,\n")
    assert (table["minutes"].tolist(), table.blank) == ([7], 4)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("minutes\n49,4\n36\n", [49.4, 36]),
        ("minutes\n49,4\n1,234\n", [49.4, 1.234]),
        ("minutes\n1.234\n36\n", [1.234, 36]),
        ("minutes\n0,125\n−2\n", [0.125, -2]),
        ("id;minutes\n1;1.234\n2;36.5\n", [1.234, 36.5]),
        ("minutes\n1.200\n45.000\n3.125\n", [1.2, 45, 3.125]),
        ("minutes\n1.200\n300\n45\n2.5\n", [1.2, 300, 45, 2.5]),
        ("minutes\n1.234\n300.0\n45.0\n", [1.234, 300, 45]),
        ("minutes\n1.234\n1e-05\n2e-05\n", [1.234, 1e-05, 2e-05]),
    ],
)
def test_the_column_settles_its_decimal_mark(read, text, expected):
    assert read(text, MINUTES)["minutes"].tolist() == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("minutes\n36\n1,234\n", "row 3: '1,234' under minutes is ambiguous"),
        ('id,minutes\n1,49.4\n2,"1,234"\n', "row 3: the value under minutes is ambiguous"),
        ("id;minutes\n1;49,4\n2;1.234\n", "row 3: the value under minutes is ambiguous"),
        ("id;minutes\n1;49\n2;1.234\n", "row 3: the value under minutes is ambiguous"),
        ("sep=;\nminutes\n1.234\n36\n", "row 2 (line 3): '1.234' under minutes is ambiguous"),
        ("minutes\n1.200\n36\n", "row 2: '1.200' under minutes is ambiguous"),
        ("id\tminutes\n1\t36\n2\t1.234\n3\t40\n", "row 3: the value under minutes is ambiguous"),
        ("minutes\n1,234.5\n", "has a thousands separator"),
        ("minutes\n1.5\n2.5\n3,5\n", "row 4: '3,5' under minutes has a decimal comma"),
        ("minutes\n45 min\n", "row 2: the value under minutes is not a number"),
        ("minutes\nnan\n", "row 2: 'nan' under minutes is not a number"),
        ("minutes\n#DIV/0!\n", "row 2: the value under minutes is the error of a formula"),
        ("id,minutes\n-,-\n1,15\n", "holds more headings or units, delete it"),
        ("minutes\n1_0\n", "is not a number"),
        ("minutes\n1e999\n", "too large"),
        ("id,minutes\n1,49,4\n2,36\n", "row 2: the header has 2 cells and this row has 3"),
        ("name,age,minutes\nA,20,7\nB,C,19,\n", "row 3: the header has 3 cells and this row has 4"),
        ("id,age,minutes\n1,20,7\n2,8\n", "row 3: the header has 3 cells and this row has 2"),
        ("id,minutes\n1,20\n2,30\nTotal,50\n", "row 4: this row is a total"),
        ("minutes\n20\nminutes\n30\n", "row 3: the header is repeated"),
        ("id,minutes\n1,20\nid,minutes\n", "row 3: the header is repeated"),
        ("20\n25\nminutes\n30\n", "row 1: data stand above the header"),
        ('note,minutes\n"a\nb",1\nc,x\n', "row 3 (line 4)"),
        ('note,minutes\na,1\n"b,2\nc,3\n', "row 3: a quotation mark"),
        ("minutes,Minutes\n1,2\n", "row 1: the header has 2 columns named minutes"),
        ("hours\n1\n", "no header row has a column named minutes"),
        ('"When","How long?"\n"May","15"\n', "no header row has a column named minutes"),
        ('"When";"How long?"\n"May";"15"\n', "no header row has a column named minutes"),
        ('"Visits\nminutes\n15\n', "row 1: a quotation mark"),
        ('"id","minutes"\n"1","15"\n"2","20\n', "row 3: a quotation mark"),
        ("id,minutes\nWho?,How long?\n1,15\n", "holds more headings or units, delete it"),
        ('minutes\nHow long?\n"{""ImportId"":""QID1""}"\n', "no rows below the header"),
        ("minutes\n", "no rows below the header"),
        ("id,minutes\n1,\n", "every row has a blank in minutes"),
        ("", "the file is empty"),
        ("\ufeff\r\n,,\r\n", "the file is empty"),
        (b"PK\x03\x04\x14\x00\x00\x00\x08\x00", "not plain text"),
    ],
)
def test_a_refusal_names_the_row_and_the_cause(refusal, text, message):
    assert message in refusal(text, MINUTES)


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("heading", ["Last week, did you go?", "Went; stayed | left", "Did\nyou?"])
@pytest.mark.parametrize("alone", [True, False])
def test_a_quoted_heading_may_hold_any_separator(read, separator, heading, alone):
    first = "" if alone else f"When{separator}"
    table = read(f'{first}"{heading}"\n{first}Yes\n{first}No\n', {heading: "yes/no"})
    assert table[heading].tolist() == [True, False]


@pytest.mark.parametrize("title", ["Minutes", "Minutes,", "Minutes; autumn"])
def test_a_title_that_names_the_column_is_not_the_header(read, title):
    assert read(f"{title}\nname,minutes\nDi,20\nEd,35\n", MINUTES)["minutes"].tolist() == [20, 35]


def lines(text):
    """A file from its rows, written on one line with slashes between."""
    return text.replace(" / ", "\n") + "\n"


def refused_rows(message, cause):
    assert all(cause in line for line in message.splitlines())
    return [int(row) for row in re.findall(r"row (\d+):", message)]


VISITS = [("Di", 20), ("Ed", 35), ("Flo", 50), ("Gus", 75)]
SUMMARIES = {
    "Total": 180,
    "TOTAL:": 180,
    "Total minutes": 180,
    "Total time spent": 180,
    "Sum of minutes": 180,
    "Subtotal": 180,
    "Avg": 45,
    "Average": 45,
    "Class average": 45,
    "Mean (n = 4)": 45,
    "Median": 42.5,
    "Std. Dev.": 23.45,
    "STDEV.P": 20.3,
    "SD": 23.5,
    "SE": 11.73,
    "Variance": 550,
    "N": 4,
    "Number of visits": 4,
    "Max minutes": 75,
    "Min:": 20,
    "Points Possible": 100,
}


@pytest.mark.parametrize("layout", ["student,minutes", "minutes,remark", "name,minutes,remark"])
@pytest.mark.parametrize("index", [0, 2, 4])
@pytest.mark.parametrize("label", SUMMARIES)
def test_a_summary_is_refused_wherever_it_stands(refusal, label, index, layout):
    rows = [{"student": name, "name": name, "minutes": minutes} for name, minutes in VISITS]
    rows.insert(index, {"student": label, "remark": label, "minutes": SUMMARIES[label]})
    body = [",".join(str(row.get(heading, "")) for heading in layout.split(",")) for row in rows]
    message = refusal("\n".join([layout, *body]), MINUTES)
    assert refused_rows(message, "a total or another summary") == [index + 2]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("name,minutes / Di,20 / Ed,35 / Max,35", [4]),
        ("name,minutes / Min,20 / Max,35 / Di,20 / Ed,35", [2, 3]),
        ("name,minutes / Di,20 / Ed,40 / Total,60 / N,2 / Min,20 / Saved in May,", [4, 5, 6]),
        ("name,minutes / Di,20 / Max,90 / Ed,40 / N,3", [5]),
        ("name,minutes / Di,20 / Ed,40 / Flo, / N,3", [5]),
        ("name,minutes / Di,20 / Ed,35 / Average,99", [4]),
        ("name,minutes / Di,20 / Ed,35 / Total,", [4]),
        ("name,id,minutes / Di,7,20 / Max,,35 / Ed,8,35", [3]),
        ("minutes,remark / 20, / 35,Max / 35,", [3]),
        ("name,age,minutes / Di,18,20 / Ed,21,35 / Max,21,35", [4]),
        ("name,id,minutes / Di,7,20 / Ed,8,35 / Total,2,55", [4]),
        ("name;minutes / Di;20,5 / Ed;35 / Flo;40 / SD;10,13", [5]),
        ("day,minutes / a,20 / a,35 / a Total,55 / b,5 / b,9 / b Total,14", [4, 7]),
        ("day,minutes / a,20 / a,35 / Total,55 / b,5 / b,9 / Total,14", [4, 7]),
        ("day,minutes / a total,55 / a,20 / a,35 / b total,14 / b,5 / b,9", [2, 5]),
        ("day,minutes / a,20 / b,5 / a,40 / b,9 / Mean for a,30 / Mean for b,7", [6, 7]),
        ("day,name,minutes / a,Di,20 / a,Ed,35 / a,Total,55 / b,Flo,5", [4]),
        ("id,rating,minutes / 1,Good,20 / 2,Average,40 / ,Average,30", [4]),
    ],
)
def test_summaries_are_refused_and_no_other_rows(refusal, text, rows):
    assert refused_rows(refusal(lines(text), MINUTES), "a total or another summary") == rows


def test_a_summary_is_refused_under_any_kind_of_column(refusal):
    text = lines("name,used_mac,minutes / Di,1,20 / Ed,0,35 / Total,1,55")
    for columns in ({"used_mac": "yes/no"}, {"name": "label", "minutes": "number"}):
        assert refused_rows(refusal(text, columns), "a total or another summary") == [4]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("minutes / 20 / 35 / 50 / 75 / 10 / 190", [7]),
        ("minutes / 20 / 35 / 50 / 75 / 10 / 12 / 202 / 33.67", [8, 9]),
        ("name,minutes / Di,20 / Ed,35 / ,55", [4]),
        ("name;minutes / a;0,1 / b;0,2 / c;0,3 / d;0,4 / e;0,7 / Summe;1,7 / Mai 2026;", [7]),
    ],
)
def test_a_last_row_that_sums_up_needs_no_label(refusal, text, rows):
    assert refused_rows(refusal(lines(text), MINUTES), "of the rows above it") == rows


@pytest.mark.parametrize(
    "text",
    [
        "name,minutes / Min,35 / Di,20 / N,50 / Max,75",
        "name,minutes / Di,20 / Max,60 / Ed,60 / Min,20 / Flo,45",
        "name,minutes / Di,20 / Ed,45 / Min,20 / Max,60",
        "name,minutes / Di,20 / Ed,60 / Max Weber,60 / Li Min,20 / N. Ray,4",
        "name,minutes / Di,1 / Ed,0 / Max,1",
        "name,email,minutes / Di,d@x.edu,20 / Ed,e@x.edu,60 / Max,m@x.edu,60",
        "name,id,minutes / Di,1,20 / Ed,2,60 / Max,3,60",
        "name,email,minutes / Di,d@x.edu,20 / Max,,45 / Ed,e@x.edu,60",
        "last name,first name,minutes / Ray,Di,20 / Lee,Ed,60 / Sum,Kit,45",
        "name,minutes / Heat,170 / Up,96 / Total Recall,113",
        "rating,minutes / Good,20 / Poor,60 / Average,40",
        "rating,minutes / Superb,20 / Dire,60 / Average,45",
        "rating,minutes / Average,40 / Average,20 / Average,60",
        "name,rating,minutes / Di,Superb,20 / Ed,Dire,60 / Flo,Average,40",
        "name,rating,minutes / Di,Good,20 / Ed,Poor,60 / ,Average,45",
        "again,minutes / Y,20 / Y,60 / N,2",
        "again,minutes / N,2 / N,60 / N,5",
        "minutes,comment / 20, / 60, / 40,about average",
        "minutes,comment / 20, / 60, / 45,total waste of time / 30,average",
        "name,topic,minutes / Di,Mean,20 / Ed,Proofs,60 / Flo,Standard deviation,45",
        "id,topic,minutes / 1,Limits,20 / 2,Proofs,60 / 3,Variance,45",
        "repair,minutes / Total,20 / Partial,60 / Total,45",
        "state,minutes / ND,20 / MN,60 / SD,45",
        "status,minutes / 1,20 / Spam,60 / Test,45",
        "minutes / 15 / 15 / 30 / 60",
        "minutes / 10.0 / 20.0 / 35.5 / 50.0 / 75.0 / 190.5",
        "minutes / 0 / 0 / 0 / 0 / 30 / 30",
        "minutes / 20 / 30 / 40 / 50 / 60 / 40",
    ],
)
def test_observations_that_resemble_summaries_are_read(read, text):
    assert read(lines(text), MINUTES).n == text.count(" / ")


def test_labels_in_use_may_be_names_of_statistics(read):
    table = read(lines("topic / Response / Variance / Total"), {"topic": "label"})
    assert table["topic"].tolist() == ["Response", "Variance", "Total"]


QUALTRICS = "Status,ResponseId,used_mac,minutes"
QUESTIONS = 'Response Type,Response ID,"This week, did you go?",For how long?'
IMPORT_IDS = ",".join(f'"{{""ImportId"":""{name}""}}"' for name in ("status", "_id", "Q1", "Q2"))


@pytest.mark.parametrize(
    "top",
    [
        [QUALTRICS, QUESTIONS, IMPORT_IDS],
        [QUALTRICS, QUESTIONS],
        [QUALTRICS, IMPORT_IDS],
        ["Status,ResponseId,Q1,Q2", "Response Type,Response ID,used_mac,minutes", IMPORT_IDS],
        ["Respondent ID,Collector ID,used_mac,minutes", ",,Response,Minutes (roughly)"],
        ["Source,Code,used_mac,minutes", ",,Response,Open-Ended Response"],
    ],
)
def test_a_survey_tools_further_headings_are_skipped(read, top):
    table = read("\n".join([*top, "IP Address,R_1,Yes,49.4", "0,R_2,No,36"]))
    assert (table["minutes"].tolist(), table.blank) == ([49.4, 36], 0)


@pytest.mark.parametrize("status", ["Survey Preview", "Survey Test", "Spam", "1", "8"])
def test_qualtrics_previews_and_spam_are_refused(refusal, status):
    rows = [QUALTRICS, QUESTIONS, IMPORT_IDS, f"{status},R_1,Yes,5", "0,R_2,No,36"]
    assert refused_rows(refusal("\n".join(rows)), "Qualtrics marks this response") == [4]


def test_answers_coded_one_and_two_are_explained(refusal):
    message = refusal(lines("id,used_mac,minutes / 7,1,20 / 8,2,35"))
    assert refused_rows(message, "code Yes as 1 and No as 2") == [3]


@pytest.mark.parametrize("posting", ["Manual Posting,", ",Muted"])
@pytest.mark.parametrize("tester", ['"Student, Test",9', "Test Student,9", "Student,Test"])
def test_the_rows_that_canvas_adds_are_refused(refusal, posting, tester):
    rows = ["Student,ID,minutes,Score", f",,{posting}", "    Points Possible,,90,(read only)"]
    rows += ['"Ray, Di",7,20,80', f"{tester},0,0"]
    assert refused_rows(refusal("\n".join(rows), MINUTES), "Delete it") == [2, 3, 5]


def test_unknown_answers_labels_and_ranges(refusal):
    columns = {"ok": "yes/no", "arm": ("drug", "placebo"), "age": Number(0, 120)}
    message = refusal("ok,arm,age\nmaybe,Drug,0\nno,both,120\nno,drug,-99\n", columns)
    first, second, third = message.splitlines()
    assert "row 2: 'maybe' under ok is not yes or no" in first
    assert "row 3: 'both' under arm is not drug or placebo" in second
    assert "row 4: '-99' under age is outside the range 0 to 120" in third


def test_a_long_list_of_faults_is_cut_short(refusal):
    faults = refusal("minutes\n" + "x\n" * 500, MINUTES).splitlines()
    assert len(faults) == 11
    assert faults[-1].endswith("and 490 more")


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("name,used_mac,minutes\nSecret,maybe,3\n", BOTH),
        ("name,used_mac,minutes\nA,Secret,yes,3\n", BOTH),
        ("name,used_mac,minutes\nA,Secret,yes\n", BOTH),
        ("used_mac,minutes,name\nyes,Secret\n", BOTH),
        ("used_mac,minutes\nSecret,yes,\n", BOTH),
        ("Secret,yes,3\nSecret,no,4\n", BOTH),
        ("Secret,used_mac\nSecret,yes\n", BOTH),
        ('name,used_mac,minutes\n"Secret"x,yes,3\n', BOTH),
        ("minutes\nSecret,45\n", MINUTES),
        ("name,minutes\nA,1\nB,2\nSecret total,3\n", MINUTES),
    ],
)
def test_other_columns_never_reach_a_message(refusal, text, columns):
    assert "Secret" not in refusal(text, columns)


def test_the_row_limit_is_exact_and_reading_stops_there(read, refusal):
    assert read("minutes\n" + "1\n\n" * 60, MINUTES, max_rows=60).n == 60
    too_long = "minutes\n" + "1\n" * 200 + '"never reached'
    assert "row 62: the file is over the limit of 60" in refusal(too_long, MINUTES, max_rows=60)


def test_a_huge_file_is_refused_by_its_size(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(StudyError, match="over the limit of 50 MB"):
        read_columns(tmp_path / "huge.csv", MINUTES)


def test_an_unknown_kind_is_refused(read):
    with pytest.raises(ValueError, match="kind is"):
        read(PLAIN, {"minutes": "float"})


PIECES = ["Secret", "yes", "4.5", "1,234", ",", ",", ";", "\t", '"', "\n", "\n", "\r", " ", "é"]


@settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=300,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(st.sampled_from(PIECES), max_size=20))
def test_a_mangled_file_is_read_or_refused_without_a_leak(read, pieces):
    try:
        table = read("name,used_mac,minutes\nA,no,1\n" + "".join(pieces))
    except StudyError as error:
        assert "Secret" not in str(error)
    else:
        assert table["minutes"][0] == 1
