"""Digits that are no result by their very form: labels, dates, times, codes and references."""

import re


def any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


# What a number names, and does not measure.
_LABEL = any_of(
    """week lecture class session unit module lesson day lab(?:oratory)? practical tutorial seminar
    recitation workshop homework hw assignment sheet set quiz midterm exam paper project milestone
    term semester stage phase year grade level tier track goal outcome objective room rm hall floor
    chapter chap chs? section secs? subsection part vol(?:ume)? issue no number edition book appendix
    page pp? paragraph line footnote note slide handout video episode figure figs? table panel box
    equation eqn?s? formula theorem thm lemma corollary proposition definition axiom property remark
    assumption condition algorithm example ex exercise problem question q item task activity step
    case study report rule law type model method approach option version v release column row
    observation cell policy form title article python r rstudio stata spss sas matlab excel
    julia windows macos numpy scipy pandas apa mla stat math ext extension block plate listing regulation sect
    group wave war bench hint n"""
)
# These are also what data are counted in, so they are labels only with a capital.
_ALSO_A_MEASURE = {"p", "n", "q", "r", "v", "no", "number", "level", "grade", "set", "day", "year"}
_ALSO_A_MEASURE |= {"outcome", "study", "report", "model", "note", "form", "term", "type"}
_END = r"(?![\d%]|[.,]\d|\s?per ?cent)"
_INDEX = rf"#?(?!0\.)(?:[A-Z][.-]?)?\d{{1,4}}(?:[.-]\d{{1,3}})*[a-z]?(?:\([a-z]+\))?{_END}"
_NOT_A_COUNT = r"(?!\s+(?:\w+ )?(?!(?:was|is|has|as|his|its|this)\b)(?:[a-z]+s|people|of)\b)"
_DETERMINER = re.compile(r"(?i)\b(?:the|each|every|per|an?|one|this|that|last|our) (?:\w+ )?$")
_MORE = r"(?:, and |, or |, | and | & | or | to | through |\s?[-–]{1,2}\s?)"
_LABELLED = re.compile(
    rf"(?i:\b(?P<label>{_LABEL})(?P<plural>z?e?s)?(?P<dot>\.)?)\s(?:No\. )?{_INDEX}"
    rf"(?P<others>(?:{_MORE}{_INDEX})*)"
)
_YEAR = rf"(?:1[5-9]|20)\d\d[a-c]?(?:(?: to | and |, |[-–/])(?:1[5-9]|20)\d\d|[-–/]\d\d)?{_END}"
_MONTH = any_of("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec") + (
    any_of(r"uary ruary ch il e y ust t tember ober ember") + r"?\b\.?"
)
_DAY = rf"\d\d?(?:st|nd|rd|th)?(?:\s?[-–]\s?\d\d?)?{_END}"
_WEEKDAY = any_of("Mon Tue Tues Wed Wednes Thu Thur Thurs Fri Sat Satur Sun") + r"(?:day)?s?\b\.?,?"
_CLOCK = r"\d\d?(?:[:.]\d\d)?"
_STATISTIC = any_of(
    "AIC BIC DIC WAIC SD SE SEM MSE RMSE MAE SSE SSR SST RSS IQR MLE MAP CI OR ESS DF"
)
_OF_THE_TEXT = any_of(
    """step way reason condition assumption part kind type case idea rule thing question example
    method approach criteri(?:a|on) propert(?:y|ie) axiom stage ingredient goal outcome chapter
    section page edition"""
)
_FORMS = re.compile(
    "|".join(
        [
            r"(?:https?://|www\.|(?i:doi|arxiv):\s?)\S+|\b10\.\d{4,}/\S+",
            r"\b(?:ISBN|ISSN|PMID|DOI)(?:-1[03])?:? [\dX-]+",
            rf"§+\s?{_INDEX}(?:{_MORE}{_INDEX})*|#\d+|^\d+(?:\.\d+)+\.? (?=[A-Z])",
            r"\b[A-Z]{2,}[ :]?[A-Z]*\d+(?:[-:/]\d+)+|\b\d+\((?:[a-z]|[ivx]+)\)|\b\d[A-Z]{2,}\b",
            r"\b\d+(?:\.\d+)? ?[KMGT]B\b|\b\d+-bit\b|(?<= )['’]\d\d\b",
            r"(?i:\b(?:room|office) (?:number )?is )[A-Z]?[\d.]+",
            # Dates and times.
            rf"\b{_MONTH} {_DAY}(?:,? {_YEAR})?|\b{_DAY} (?:of )?{_MONTH}(?:,? {_YEAR})?",
            r"\b\d{4}-\d\d-\d\d\b|\b\d\d?[/.]\d\d?[/.](?:20)?\d\d\b",
            rf"\b{_WEEKDAY} \d\d?(?:/\d\d?|(?:st|nd|rd|th)\b|[-–]\d\d?\b{_NOT_A_COUNT})",
            rf"\b(?:{_CLOCK}\s?(?:[-–]|to)\s?)?{_CLOCK}\s?(?i:[ap]\.?m\b|noon|o.clock)",
            r"\b[012]?\d:[0-5]\d\b",
            r"\b(?:1[5-9]|20)\d0['’]?s\b|\b\d\d?(?:st|nd|rd|th)\b(?![ -](?:percentile|quantile))",
            # Years: beside a name, in brackets, or after a word of time.
            rf"(?:\b[A-Z][\w'’-]*|others|al\.)[,.]? \({_YEAR}(?:[,:] ?\d+(?:[-–]\d+)?)?\)?",
            rf"(?<=[a-z\"”] )\({_YEAR}(?:[,:] ?\d+)?\)|\b(?:1[5-9]|20)\d\d[-–/](?:\d\d){{1,2}}{_END}",
            rf"(?:\b[A-Z]\w+['’]s |©\s?){_YEAR}",
            rf"(?:\b(?!(?:The|A|All|Of|Only|About|With|{_STATISTIC})\b)[A-Z][\w-]+|others|al\.)"
            rf"[,.]? {_YEAR}{_NOT_A_COUNT}",
            rf"\b(?i:in|since|from|until|between|before|after|during|around|circa|the|his|her|their"
            rf"|(?<!total )(?<!size )(?<!ple )(?<!ean )(?<!age )(?<!out )(?<!ore )of) "
            rf"{_YEAR}(?! were){_NOT_A_COUNT}",
            # Names with digits: STAT 341, COVID-19, a 2×2 table, 3D, lag-1, the 0–1 loss.
            rf"\b(?!{_STATISTIC} )[A-Z][A-Z&]{{1,7}} ?\d{{3,5}}[A-Z]?{_END}{_NOT_A_COUNT}",
            rf"\b[A-Za-z]+-\d+{_END}|\b[23]-?D\b|\b[A-Z]+\d+(?:\.\d+)+|\bCC[ A-Z-]+\d\.\d",
            r"\b[2-9]\s?(?:×|x|-?by-?)\s?[2-9](?![\d.]\d)",
            r"\b\d-(?:way|sided|tailed|sample|number|parameter|dimensional|point|fold cross)\b",
            rf"\b[2-9] (?:\w+ )?{_OF_THE_TEXT}s\b(?! (?:were|had))|\b2 degrees of freedom",
            r"\b\d (?:decimal places?|d\.p\.|s\.f\.|significant (?:figures|digits))",
            r"(?<![\w)])\(\d\d?(?:\.\d\d?)?[a-z]?\)(?= (?:into|in|and|gives|with|to|implies)\b)",
            r"(?<=\binto )\(\d\d?(?:\.\d\d?)?\)|(?i:\beq(?:uation|n)?s?\.?|formula) \([\d.]+[a-z]?\)",
            # What is so by definition.
            r"\b(?:25|50|75)th percentile|\b68[-–]95[-–]99\.7|\b52[- ](?:playing )?cards?(?: in 4)?",
            r"\b(?:multipl|divid)\w+ (?:it )?by 100\b|(?:(?:add|sum)s?(?: up)? to|exceeds?) 100\s?%",
            # The small integers of algebra: n − 2, 2σ, α/2.
            rf"(?<!\w)[^\W\d] ?[-−+/^] ?[2-4]{_END}",
            r"(?<![\w.,])[2-4](?: ?[-−+/] ?)?(?!x [a-z]+er\b)[^\W\d](?!\w)",
        ]
    )
)


def without_ordinary(words: str) -> str:
    """Blank out the digits that label, date or cite something, keeping every position."""
    return _LABELLED.sub(_blank_label, _FORMS.sub(_blank, words))


def _blank(found: re.Match[str]) -> str:
    return "x" * len(found[0])


def _blank_label(found: re.Match[str]) -> str:
    label, others = found["label"], found["others"]
    is_page = label in {"p", "n", "no"} and found["dot"]
    if label in _ALSO_A_MEASURE and not (is_page or found["plural"]):
        return found[0]
    if found["dot"] and len(label) > 4:  # the end of a sentence, and no abbreviation
        return found[0]
    if label.islower() and _DETERMINER.search(found.string[: found.start()]):
        return found[0]  # as in "each week 38 students come"
    # "In Week 7, 38 students" lists no weeks.
    is_list = found["plural"] or label.lower() == "pp" or re.match(r"[-–]", others)
    kept = "" if is_list else others
    return "x" * (len(found[0]) - len(kept)) + kept
