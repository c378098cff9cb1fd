"""A page that has been run, as the text that a reader meets."""

import re

from driftguard.reading.page import ROLE, Code, Display, Passage
from driftguard.run.records import Output, Review
from driftguard.templates import without_comments


def as_read(review: Review) -> str:
    """Give the sentences with their values, the formulas, the shown code and the outputs."""
    parts, outputs = [], iter(review.run.outputs)
    for item in review.page.items:
        if isinstance(item, Passage):
            words = ROLE.sub(lambda role: str(review.run.values.get(role[1], "?")), item.source)
            parts.append(re.sub(r"<!--.*?-->", "", words))
        elif isinstance(item, Display):
            parts.append(f"$${without_comments(item.latex).strip()}$$")
        elif isinstance(item, Code):
            parts += [] if item.hidden else [item.source]
            shown = next(outputs, [])
            parts += [] if "remove-output" in item.tags else map(_as_text, shown)
    return "\n".join(parts)


def _as_text(output: Output) -> str:
    return str(output.get("text") or output["data"].get("text/plain", ""))
