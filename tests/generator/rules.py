"""The notation in which the grammar is written. A rule is JavaScript with holes:

    $number           an expression of that sort
    $var_number       a variable of that sort
    $set_number       one that can be assigned; `$const_number` is one that cannot
    $only_link        one of that very sort, and not of a narrower one
    $number1          with a digit: a variable or another small operand, the same wherever the rule repeats it
    $block            some statements; `$loop` is the same, and may `break` or `continue`
    @name             a new name, the same throughout the rule
    @@name            a name that the unit declares (see world.py and classes.py)
    {{+ - *}}         one of these words, which may have holes themselves

The fields `x` and `y` get the unit's number too, when the unit is complete.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Flag, auto
from functools import cache, cached_property

from .sorts import Sort


class Ability(Flag):
    """What the code at some place may do."""

    NONE = 0
    CALL = auto()  # Methods, accessors and closures lack this, so that they cannot call one another for ever.
    RETURN = auto()
    BREAK = auto()
    YIELD = auto()
    AWAIT = auto()


@dataclass(frozen=True)
class Hole:
    spelling: str
    access: str | None  # "var", "set", "const" or "only" for a variable.
    subject: str  # A sort, "block" or "loop".
    is_repeated: bool


@dataclass(frozen=True)
class Name:
    spelling: str


@dataclass(frozen=True)
class Choice:
    spelling: str
    words: Sequence[Sequence["Token"]]


Token = str | Hole | Name | Choice

_MARKER = re.compile(r"(\$[a-z_]+\d?|@@?\w+|\{\{.*?\}\})")


def _parse_marker(marker: str) -> Token:
    if marker.startswith("@"):
        return Name(marker)
    if marker.startswith("{{"):
        return Choice(marker, [parse(word) for word in marker[2:-2].split()])
    access, _, subject = marker[1:].rstrip("0123456789").rpartition("_")
    return Hole(marker, access or None, subject, is_repeated=marker[-1].isdigit())


@cache
def parse(template: str) -> Sequence[Token]:
    pieces = _MARKER.split(template)
    return [_parse_marker(piece) if _MARKER.fullmatch(piece) else piece for piece in pieces if piece]


def _holes_in(tokens: Sequence[Token]) -> Iterator[Hole]:
    for token in tokens:
        if isinstance(token, Hole):
            yield token
        elif isinstance(token, Choice):
            for word in token.words:
                yield from _holes_in(word)


@dataclass(frozen=True)
class Rule:
    template: str
    weight: float = 1
    needs: Ability = Ability.NONE
    cost: int = 1  # About how many times it runs what is in it.
    binds: Mapping[str, Sort] = field(default_factory=dict)  # Names and operands that its blocks see as constants.
    declares: Sort | None = None  # The sort of `@name`, which later statements see.
    enables: Sequence["Rule"] = ()  # Rules for later statements, which share this one's names and operands.
    is_function: bool = False  # All of its holes are inside a closure, and see what it binds.

    @cached_property
    def tokens(self) -> Sequence[Token]:
        return parse(self.template)

    @cached_property
    def holes(self) -> list[Hole]:
        return list(_holes_in(self.tokens))

    @cached_property
    def is_operand(self) -> bool:
        """Whether it ends the recursion, by having no holes but variables."""
        return all(hole.access for hole in self.holes)

    @cached_property
    def has_block(self) -> bool:
        return any(hole.subject in ("block", "loop") for hole in self.holes)


@dataclass(frozen=True)
class Topic:
    """Rules that belong together. Each unit of a program dwells on a few topics, so that their rules meet often."""

    name: str
    sorts: Sequence[Sort]  # What its functions take and keep in variables.
    rules: Mapping[Sort, Sequence[Rule | str]]  # A string is a rule with nothing but a template.

    @cached_property
    def all_rules(self) -> list[tuple[Sort, Rule]]:
        return [(sort, Rule(rule) if isinstance(rule, str) else rule)
                for sort, rules in self.rules.items() for rule in rules]


def calling(template: str, weight: float = 1, cost: int = 1) -> Rule:
    """A rule that may run one of the unit's own methods, accessors or closures."""
    return Rule(template, weight, needs=Ability.CALL, cost=cost)
