"""What a sentence is about, which decides whether a number in it is a result.

The strongest sign wins: a computed value, a reference, the words of an analysis, and then those
of running a course or of a convention. With none of these, a number is taken for a result.
"""

import re

from driftguard.checks.ordinary import any_of


def _words(listed: str) -> re.Pattern[str]:
    """Match any of these words or patterns, in which a dot stands for a space."""
    return re.compile(rf"\b{any_of(listed)}\b", re.IGNORECASE)


_REFERENCE = re.compile(
    r"^\W*(?:[A-Z][\w'’-]+ )?[A-Z][\w'’-]+,? (?:[A-Z]\.|[A-Z]{1,3}[.,] )"  # Efron, B.
    r"|\b(?:1[5-9]|20)\d\d; ?\d|\d\(\d+\)[,:] ?\w?\d"  # 2005;2 and 7(1), 1-26
    r"|(?:[a-zA-Z.][*_],?|\b[A-Z]{3,}) \**\d+\**(?:\(\d+\)|(?: \(\d+\))?[,:] ?\d+[-–])"
    r"|\(\d{4}\)[:,] \d+[-–]|\b(?:Ibid|ISBN|Proceedings|Press|Journal)\b"
)
_TITLE = re.compile(r"(?<!\*)\*[A-Z][^*]{2,}\*(?!\*)|\b_[A-Z][^_]{2,}_\b|[\"“][^\"”\d]+[\"”]")
_ANALYSIS = _words(
    r"""
    means?(?!.that|.you|.to|.\w+ly) median mode (?<!course.)averag\w+(?!.of.at.least) estimat\w+
    sampl\w+ surveyed data p-value interval errors?(?!,) sd se deviations? variance correlat\w+
    slope intercept coefficients? statistic (?<!applied.)probability chance odds risk rate ratio
    proportion share percentile prior posterior likelihood(?!\.) power significan\w+ effects?
    gap differ(?:ed|ence)? bias simulat\w+ squares respondents patients? subjects users
    predict\w+ observ(?:ed|ations) residuals? true truth null random found gave got obtained
    recorded counted measured margin aic bic quartiles? outliers? fitted confidence suppose
    associated polls? histogram curves classifie\w+ cases paired deaths mortality
    missing(?!.more) approximation ranges.from exceeded survived times.(?:as|more|higher|lower)
    of.the.class.(?!fill)
    """
)
_RELATION = re.compile(r"(?<![<>])[=<>≈][\s$]*[-−\d.]|\d ?±|R\^2")
_COURSE = _words(
    r"""
    syllabus courses? modules? credits? ects prerequisites? enrol\w* regist\w+ semester terms?
    homeworks? coursework assignments? assess\w+ quiz(?:zes)? midterms? exam(?:ination)?s?
    finals? resits? viva grad(?:e[sdr]?|ers|ing) regrade mark(?:s|ed|ing|ers?)? rubric gpa pass
    attend\w+ absences? due deadlines? extensions? submi\w+ office lectures? labs? practicals?
    tutorials? seminars? sessions? class(?:es)? recitations? workshops? projects? presentations?
    posters? essays? reports? proposals? posts? textbooks? calculators? laptops? e-?mails?
    emergency campus building bus notes instructors? tutors? library margins font words? discuss
    videos? watch listen\w* skim questions read(?:ings?|ers?)? chapters? pages? pp exercises
    problems edition handouts? candidates applicants timetabl\w+ moodle canvas blackboard
    turnitin plagiarism books? slides volumes? authors papers? talk guide late.(?:work|days?)
    take-home teaching taught meets break pause notebooks? install\w* download\w* version
    repo(?:sitory)? schedule dpi
    """
)
_CONVENTION = _words(
    r"""
    typically conventional\w* convention ordinary always never definition called known.as
    another.name scale numbered labell?ed coded? codes label base bits? bytes? digits(?!\.)
    """
)
_INSTRUCTION = _words("you your me please must should will requires? allow normally")
_PAST = _words(r"(?:was|were|had|took|saw|said|made|fell|rose|won|lost|spent|drew)(?!.\w+ed\b)")
# No mark, price or section looks like these.
_FINELY_MEASURED = re.compile(r"0?\.\d|\d+\.\d{3}|[\d.]+[eE][-+]?\d")
_YEAR = re.compile(r"\b1[5-9]\d\d\b")
_OF_A_LIFE = _words("age.of aged born died joined founded years.(?:later|earlier|before|after|for)")


def is_result(number: str, sentence: str) -> bool:
    """Judge a number by the Markdown of its sentence."""
    if "{eval}" in sentence or "{numref}" in sentence:
        return True
    if _REFERENCE.search(sentence):
        return "%" in number
    untitled = _TITLE.sub("", sentence)
    if _FINELY_MEASURED.match(number) or _ANALYSIS.search(untitled) or _RELATION.search(untitled):
        return True
    is_history = _OF_A_LIFE.search(sentence) and _YEAR.search(sentence)
    if is_history or _INSTRUCTION.search(sentence):
        return False
    is_convention = number.isdigit() and _CONVENTION.search(sentence)
    is_ordinary = _COURSE.search(sentence) or is_convention or untitled != sentence
    return not is_ordinary or bool(_PAST.search(untitled))


def is_about_grading(sentence: str) -> bool:
    """Say whether a formula in this sentence gives the weights of a course's marks."""
    graded = re.search(r"(?i)\b(your|course|overall|module) (\w+ )?(grade|mark|score)\b", sentence)
    return bool(graded) and "{eval}" not in sentence and not _ANALYSIS.search(sentence)
