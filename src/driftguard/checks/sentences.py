"""What a sentence is about, which decides whether a number in it is a result.

The strongest sign wins: a reference, then the words of an analysis, then those of running a
course. With none of these, a measurement or a count of something is taken for a result.
"""

import re

from driftguard.checks.ordinary import any_of


def _words(listed: str) -> re.Pattern[str]:
    return re.compile(rf"\b{any_of(listed)}\b", re.IGNORECASE)


_REFERENCE = re.compile(
    r"^\W*(?:[A-Z][\w'’-]+ )?[A-Z][\w'’-]+,? (?:[A-Z]\.|[A-Z]{1,3}[.,] )"  # Efron, B.
    r"|\b(?:1[5-9]|20)\d\d; ?\d|\d\(\d+\)[,:] ?\w?\d|\b(?:Ibid|ISBN|Proceedings|Press|Journal)\b"
    r"|(?:[a-zA-Z.][*_],?|\b[A-Z]{3,}) \**\d+\**(?: \(\d+\))?[,:] ?\d+[-–]"  # Nature 506, 150-152
    r"|\(\d{4}\)[:,] \d+[-–]"
)
_TITLE = re.compile(r"(?<!\*)\*[^*]{4,}\*(?!\*)|\b_[^_]{4,}_\b|[\"“][^\"”]+[\"”]")
_ANALYSIS = _words(
    r"""means?(?!.that|.you) median mode (?<!course.)averag\w+(?!.of.at.least) estimat\w+ sampl\w+
    surveyed data p-value intervals? errors? sd se deviation variance correlat\w+ slope intercept
    coefficients? statistic probability chance odds risk rate ratio proportion share percentile
    prior posterior likelihood power significan\w+ effect difference gap bias simulat\w+ squares?
    respondents participants patients subjects users observ(?:ed|ations) predict\w+ residuals?
    true truth null estimate random found gave got scored obtained recorded counted measured
    margin limits?(?=,) aic bic quartiles? outliers? fitted confidence suppose(?!d)"""
)
_COURSE = _words(
    r"""syllabus courses? modules? credits? ects prerequisites? enrol\w* regist\w+ semester terms?
    homeworks? coursework assignments? assess\w+ quiz(?:zes)? midterms? exam(?:ination)?s? finals?
    resits? grad(?:e[sd]?|ing) regrade mark(?:s|ed|ing|ers?)? rubric gpa pass attend\w+ absences?
    due deadlines? extensions? submi\w+ office lectures? labs? practicals? tutorials? seminars?
    sessions? class(?:es)? recitations? workshops? projects? presentations? posters? essays?
    reports? proposals? posts? textbooks? calculators? laptops? e-?mails? emergency campus notes
    instructors? tutors? library margins font words? discuss video watch listen skim questions
    read(?:ings?|ers?)? chapters? pages? pp exercises problems edition handouts? candidates
    applicants timetabl\w+ moodle canvas blackboard turnitin plagiarism books? volume authors
    late.(?:work|days?) take-home you your please must should will may requires? allow\w*"""
)
_NARRATIVE = _words(
    r"""was were had took saw said made fell rose won lost spent drew left came went grew ran
    (?<!is.)(?<!are.)(?<!be.)(?<!been.)(?![a-z]*eed\b)[a-z]{3,}ed(?!.(?:\d|categories))"""
)
_RELATION = re.compile(r"[=<>≈]|±(?! ?10%)")
# No mark, price or section looks like these.
_FINELY_MEASURED = re.compile(r"0?\.\d|\d+\.\d{3}|[\d.]+[eE][-+]?\d")
_STATED = re.compile(
    r"(?i)(?:\b(?:is|are|has|have|holds?|equals?|gives?|keeps?|needs?|of|only|just|about|all|at)"
    r"|^\W*|[:(−]|\0)\s*$"
)


def is_result(number: str, before: str, sentence: str) -> bool:
    """Judge a number by the words just ``before`` it, and by the Markdown of its sentence."""
    if _REFERENCE.search(sentence):
        return "%" in number
    untitled = _TITLE.sub("", sentence)
    if _FINELY_MEASURED.match(number) or _ANALYSIS.search(untitled) or _RELATION.search(untitled):
        return True
    if _COURSE.search(sentence):
        return False
    is_measured = not number.isdigit() or len(sentence.split()) < 6
    return is_measured or bool(_STATED.search(before) or _NARRATIVE.search(untitled))
