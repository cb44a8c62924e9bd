"""What a run has to show for itself, in the order that it happened.

Treat a line as frozen. It is not declared so, since that takes four times as long to make.
"""

from dataclasses import dataclass

from tabletop.rules.dice import Throw
from tabletop.rules.explain import Audience, Modifier, Ref, Rule, Tone, Total


@dataclass(slots=True, unsafe_hash=True)
class Headline:
    """The result in large type, for everyone who can see the character that it is about."""

    text: str
    about: Ref | None
    tone: Tone
    critical: bool = False


@dataclass(slots=True, unsafe_hash=True)
class RollLine:
    label: str
    rule: Rule
    by: Ref
    dice: str
    throw: Throw
    modifiers: tuple[Modifier, ...]
    pooled: bool  # The modifiers set the number of dice, and are not added to the result.
    total: int
    against: Total | None
    verdict: str
    bare: bool = False  # Takes nothing from a sheet, so its total tells nothing about one.
    audience: Audience = Audience.TABLE


@dataclass(slots=True, unsafe_hash=True)
class SumLine:
    total: Total
    rule: Rule


@dataclass(slots=True, unsafe_hash=True)
class Note:
    text: str
    rule: Rule
    about: Ref | None
    audience: Audience


Line = Headline | RollLine | SumLine | Note


def cited_rules(line: Line) -> list[Rule]:
    match line:
        case RollLine():
            against = line.against.modifiers if line.against else ()
            return [line.rule, *(modifier.rule for modifier in line.modifiers + against)]
        case SumLine():
            return [line.rule, *(modifier.rule for modifier in line.total.modifiers)]
        case Note():
            return [line.rule]
    return []
