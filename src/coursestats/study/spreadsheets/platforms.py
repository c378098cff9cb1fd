"""Rows that Qualtrics, SurveyMonkey and Canvas add to an export."""

from collections.abc import Iterator
from dataclasses import replace

from coursestats.study.spreadsheets.sheet import Row, Sheet, heading_key

# Headings, as `heading_key` gives them, of the columns that Qualtrics puts before the questions.
QUALTRICS_HEADINGS = {
    "responseid",
    "recordeddate",
    "recipientemail",
    "distributionchannel",
    "userlanguage",
    "ipaddress",
    "duration(inseconds)",
}
QUALTRICS_STATUS_HEADINGS = {"status", "responsetype", "distributionchannel"}
QUALTRICS_TRIALS = {"surveypreview", "surveytest", "offlinesurveypreview", "surveypreviewspam"}
# These could mean anything in another file. A numeric export gives the status as a code.
QUALTRICS_OTHER_REJECTS = {
    "spam",
    "importedspam",
    "preview",
    "test",
    "1",
    "2",
    "8",
    "9",
    "12",
    "17",
}

SURVEYMONKEY_SUBHEADINGS = {"Response", "Open-Ended Response"}

CANVAS_POSTING = {"Manual Posting", "Automatic Posting", "Muted"}
CANVAS_TEST_STUDENT = {"Student, Test", "Test Student"}


def without_subheadings(sheet: Sheet) -> Sheet:
    """The sheet less the further rows of headings that a survey tool puts under the first."""
    count = _qualtrics_subheadings(sheet) or int(_has_surveymonkey_subheadings(sheet))
    return replace(sheet, body=sheet.body[count:])


def rows_added_by_platform(sheet: Sheet) -> dict[str, str]:
    """The rows that could pass for observations, as place -> cause."""
    causes = {
        "Qualtrics marks this response as a preview, a test or spam": _qualtrics_rejects(sheet),
        "this row holds Canvas's settings for posting grades": _canvas_posting(sheet),
        "this row is the stand-in that Canvas adds for its student view": _canvas_testers(sheet),
    }
    return {row.place: f"{cause}. Delete it" for cause, rows in causes.items() for row in rows}


def _qualtrics_subheadings(sheet: Sheet) -> int:
    """Qualtrics writes a row of question texts, then one of import IDs. Either may be gone."""
    for count, row in enumerate(sheet.body[:2], start=1):
        if any(cell.startswith('{"ImportId"') for cell in row.cells):
            return count
    for row in sheet.body[:1]:
        pairs = zip(map(heading_key, sheet.header.cells), map(heading_key, row.cells), strict=False)
        if any(above == below and above in QUALTRICS_HEADINGS for above, below in pairs):
            return 1
    return 0


def _has_surveymonkey_subheadings(sheet: Sheet) -> bool:
    first = sheet.body[0].cells
    under = dict(zip(map(heading_key, sheet.header.cells), first, strict=False))
    if "collectorid" in under:
        return not under["collectorid"]  # every response has one
    # In a trial, "Response" may be an outcome. It would then hardly fill a row by itself.
    return len(first) > 1 and set(filter(None, first)) <= SURVEYMONKEY_SUBHEADINGS


def _qualtrics_rejects(sheet: Sheet) -> Iterator[Row]:
    headings = [heading_key(cell) for cell in sheet.header.cells]
    known = _qualtrics_subheadings(sheet) or len(QUALTRICS_HEADINGS.intersection(headings)) > 1
    for position, heading in enumerate(headings):
        if heading in QUALTRICS_STATUS_HEADINGS:
            statuses = {cell for row in sheet.body for cell in row.cells[position : position + 1]}
            rejects = QUALTRICS_TRIALS
            if known or "IP Address" in statuses:  # the status of an ordinary response
                rejects = rejects | QUALTRICS_OTHER_REJECTS
            marked = {status for status in statuses if heading_key(status) in rejects}
            if marked:
                yield from (row for row in sheet.body if row.cells[position] in marked)


def _canvas_posting(sheet: Sheet) -> Iterator[Row]:
    for row in sheet.body[:2]:
        if not row.cells[0] and set(filter(None, row.cells)) <= CANVAS_POSTING:
            yield row


def _canvas_testers(sheet: Sheet) -> Iterator[Row]:
    for row in sheet.body:
        # Canvas can give the last and first names a column each.
        if not CANVAS_TEST_STUDENT.isdisjoint(row.cells) or row.cells[:2] == ["Student", "Test"]:
            yield row
