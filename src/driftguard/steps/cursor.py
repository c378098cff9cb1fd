"""A place in a list of tokens, and the small things that can be read there without a scope."""

import re
from typing import NamedTuple

from driftguard.steps.tokens import Token, Tokens, Unreadable, commands, spell, unbrace

GREEK = commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi "
    "pi rho sigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi "
    "Psi Omega ell"
)
STATISTIC_ACCENTS = commands("bar hat tilde")
ACCENTS = STATISTIC_ACCENTS | commands("mathbf boldsymbol mathcal")
_END = Token("")


class Name(NamedTuple):
    stem: str
    subscript: tuple[Token, ...] = ()

    @property
    def label(self) -> str:
        return spell(self.subscript, as_key=True)

    @property
    def key(self) -> str:
        return f"{self.stem}_{{{self.label}}}" if self.subscript else self.stem

    @property
    def is_statistic(self) -> bool:
        """A hat, bar or tilde shows that a name is computed from others."""
        return self.stem.partition(" ")[0] in STATISTIC_ACCENTS


def is_letter(token: Token) -> bool:
    return token.text in GREEK or token.is_word or (len(token.text) == 1 and token.text.isalpha())


def starts_name(token: Token) -> bool:
    return is_letter(token) or token.text in ACCENTS


def lone_name(tokens: Tokens) -> Name | None:
    """The name that these tokens spell, if they spell one and nothing more."""
    cursor = Cursor(tokens)
    try:
        name, power = cursor.name()
    except Unreadable:
        return None
    return None if power or cursor.rest else name


class Cursor:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = [token for token in tokens if token.text != r"\quad"]
        self.position = 0

    @property
    def rest(self) -> list[Token]:
        return self.tokens[self.position :]

    def peek(self, ahead: int = 0) -> Token:
        place = self.position + ahead
        return self.tokens[place] if place < len(self.tokens) else _END

    def advance(self) -> Token:
        token = self.peek()
        if token is _END:
            raise self.refusal()
        self.position += 1
        return token

    def take(self, *texts: str) -> Token | None:
        return self.advance() if self.peek().text in texts else None

    def replace_next(self, tokens: Tokens) -> None:
        self.tokens[self.position : self.position + 1] = tokens

    def refusal(self) -> Unreadable:
        if not self.rest:
            return Unreadable("an operand is missing")
        if re.search(r"matrix|array|^\\top", self.peek().text):
            return Unreadable("vectors and matrices are not checked")
        hint = "; write 1{,}000 for thousands" if self.peek().text == "," else ""
        return Unreadable(f"cannot read '{spell(self.rest)[:40]}'{hint}")

    def argument(self) -> tuple[Token, ...]:
        token = self.advance()
        if token.close not in ("", "}") or (token.is_number and len(token.text) > 1):
            raise Unreadable(f"TeX takes only the first character of {spell([token])} here")
        return unbrace(token)

    def limits(self) -> tuple[tuple[Token, ...], tuple[Token, ...]]:
        """What stands below and above, in either order."""
        found: dict[str, tuple[Token, ...]] = {}
        while script := self.take(*{"_", "^"} - set(found)):
            found[script.text] = self.argument()
        return found.get("_", ()), found.get("^", ())

    def at_limits(self, ahead: int = 0) -> bool:
        first, third = self.peek(ahead).text, self.peek(ahead + 2).text
        return first == "_" or (first, third) == ("^", "_")

    def name(self) -> tuple[Name, tuple[Token, ...] | None]:
        """A letter or word with its accents, subscript, primes and stars; and any exponent."""
        if accent := self.take(*ACCENTS):
            inner = Cursor(self.argument())
            (stem, subscript), power = inner.name()
            stem = f"{accent.text} {stem}"
            if inner.rest or power:
                raise Unreadable(f"{accent.text} must cover a single name")
        elif is_letter(self.peek()):
            stem, subscript, power = self.advance().text, (), None
        else:
            raise self.refusal()
        while True:
            if self.take("'"):
                stem += "'"
            elif not subscript and self.take("_"):
                subscript = self.argument()
            elif power is None and self.take("^"):
                power = self.argument()
                if {token.text for token in power} <= {"*", "'"}:
                    stem, power = stem + spell(power).replace("*", "^*"), None
            else:
                return Name(stem, subscript), power
