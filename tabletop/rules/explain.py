"""The pieces that every number is explained with."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from math import floor

Ref = str
"""The id of a character or an item."""


class Source(StrEnum):
    BOOK = "book"
    ASSUMED = "assumed"
    HOUSE = "house"


class Audience(StrEnum):
    TABLE = "table"
    # Whoever may read the sheet concerned: its player, the GM, and everyone once it is open.
    OWNER = "owner"
    PLAYER = "player"  # Whoever plays the character concerned, and the GM, however open the sheet.
    GM = "gm"


class Tone(StrEnum):
    NEUTRAL = "neutral"
    GOOD = "good"
    WARN = "warn"
    BAD = "bad"


@dataclass(frozen=True, slots=True)
class Rule:
    id: str
    title: str
    summary: str
    source: Source
    switch: str = ""  # The variant that brings this rule in. A card that cites the rule names it.


class RuleBook(Mapping[str, Rule]):
    """Declares a game's rules and remembers them by id."""

    def __init__(self) -> None:
        self._rules: dict[str, Rule] = {}

    def book(self, rule_id: str, title: str, summary: str, *, switch: str = "") -> Rule:
        return self.add(Rule(rule_id, title, summary, Source.BOOK, switch))

    def assumed(self, rule_id: str, title: str, summary: str, *, switch: str = "") -> Rule:
        return self.add(Rule(rule_id, title, summary, Source.ASSUMED, switch))

    def house(self, rule_id: str, title: str, summary: str, *, switch: str = "") -> Rule:
        return self.add(Rule(rule_id, title, summary, Source.HOUSE, switch))

    def add(self, rule: Rule) -> Rule:
        if rule.id in self._rules:
            raise ValueError(f"The rule id {rule.id!r} is used twice.")
        self._rules[rule.id] = rule
        return rule

    def __getitem__(self, rule_id: str) -> Rule:
        return self._rules[rule_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rules)

    def __len__(self) -> int:
        return len(self._rules)


@dataclass(frozen=True, slots=True)
class Modifier:
    """One term of a sum. With no `about`, it concerns whoever the roll or total belongs to."""

    value: int
    rule: Rule
    label: str = ""
    about: Ref | None = None
    audience: Audience = Audience.OWNER
    reads: tuple[Ref, ...] = ()  # Others whose sheets it tells of. Its reader must be able to read them too.

    @property
    def title(self) -> str:
        return self.label or self.rule.title


def sum_of(terms: Iterable[Modifier]) -> int:
    total = 0
    for term in terms:  # For a handful, `sum` takes twice as long.
        total += term.value
    return total


@dataclass(frozen=True, slots=True)
class Total:
    """A number that is exactly the sum of the terms it shows."""

    label: str
    modifiers: tuple[Modifier, ...]
    about: Ref | None = None
    signed: bool = False  # Shown as +3 and not as 3.

    @property
    def value(self) -> int:
        return sum_of(self.modifiers)

    def plus(self, *modifiers: Modifier) -> "Total":
        return Total(self.label, self.modifiers + modifiers, self.about, self.signed)

    def set_to(self, value: int, rule: Rule, label: str = "") -> "Total":
        """Replace the result, with a term for the difference that this makes."""
        return self.plus(Modifier(value - self.value, rule, label))

    def times(self, factor: float, rule: Rule, label: str = "") -> "Total":
        """Multiply the result, rounding down."""
        return self.set_to(floor(self.value * factor), rule, label)

    def at_least(self, least: int, rule: Rule, label: str = "") -> "Total":
        """Clamp from below. A term is added only if the limit bites."""
        return self if self.value >= least else self.set_to(least, rule, label or f"Never below {least}")

    def at_most(self, most: int, rule: Rule, label: str = "") -> "Total":
        """Clamp from above. A term is added only if the limit bites."""
        return self if self.value <= most else self.set_to(most, rule, label or f"Never above {most}")


TABLE_RULES = RuleBook()
GM_RULING = TABLE_RULES.house("table.ruling", "GM ruling", "The GM's word is final.")
OWN_MODIFIER = TABLE_RULES.house(
    "table.own-modifier",
    "Player's modifier",
    "A player can add a modifier to their own roll. The card says so, and the GM can undo the roll.",
)
TURN_ORDER = TABLE_RULES.house(
    "table.turn-order",
    "Turn order",
    "The highest initiative goes first. The GM can add, remove or reorder anyone. "
    "A new order gives nobody a second turn in a round, and costs nobody theirs.",
)
DURATION = TABLE_RULES.house(
    "table.duration",
    "Durations",
    "A timed condition ends as a named combatant's turn starts or ends. "
    "If that combatant leaves, it ends at the same point of the round. "
    "A save that ends a condition is made at the end of each of its bearer's turns.",
)
ZONES = TABLE_RULES.house("table.zones", "Zones", "Whoever stands in a zone of the map has its condition.")
SUMMONING = TABLE_RULES.house(
    "table.summoning",
    "Summoning",
    "A copy of the library NPC arrives beside its summoner, joins their fight and is played by their player.",
)
EFFECT_LIMITS = TABLE_RULES.house(
    "table.effect-limits",
    "Limits on written rules",
    "Written rules cannot make a number huge, or set each other off without end.",
)
UNSEEN_CAUSE = TABLE_RULES.house("table.unseen-cause", "An unseen cause", "The GM knows why this happened.")
# These decide nothing that a game would, so a line that cites one is not marked as a house rule.
BOOKKEEPING = {
    GM_RULING.id,
    OWN_MODIFIER.id,
    TURN_ORDER.id,
    DURATION.id,
    ZONES.id,
    SUMMONING.id,
    UNSEEN_CAUSE.id,
}

FIRE = TABLE_RULES.assumed(
    "table.fire",
    "Fire",
    "Fire on the map harms whoever enters it, and again as each of their turns starts there. "
    "The GM sets each fire's damage, and the check that avoids it.",
)
HAZARD = TABLE_RULES.assumed(
    "table.hazard",
    "A harmful zone",
    "It harms whoever enters it, and again as each of their turns starts there. The GM sets its values.",
)
TRAP = TABLE_RULES.assumed(
    "table.trap",
    "Trap",
    "A trap springs once, when someone on the ground steps onto it, and catches all who stand on it. "
    "The GM sets its damage, and the check that avoids it.",
)
DIFFICULT_GROUND = TABLE_RULES.assumed(
    "table.difficult-ground",
    "Difficult ground",
    "Each step onto difficult ground counts double, or as the GM has set it. Anyone in the air ignores it.",
)
ROLL_OFF = TABLE_RULES.assumed(
    "table.roll-off",
    "Tied initiative",
    "A tie that the game's own tie-breakers leave is settled by the higher d100. The GM can reorder anyone.",
)
NEW_PLACE = TABLE_RULES.assumed(
    "table.new-place",
    "Acting after a wait",
    "Someone who delays or readies keeps the place in the order where they act. The GM can move them back.",
)
CUT_SHORT = TABLE_RULES.assumed(
    "table.cut-short",
    "Conditions after a fight",
    "A condition that is counted in turns ends when its bearer stops fighting. The GM can add it again.",
)
RIDING = TABLE_RULES.assumed(
    "table.riding",
    "Riding",
    "Riders move with their vehicle or mount, and whoever steers pays for its moves. "
    "Boarding, getting off and taking control each cost a move. Nobody stays on one that is down.",
)
CHASE_MOVE = TABLE_RULES.assumed(
    "table.chase-move",
    "Chase manoeuvres",
    "Once a round, for a move: keep pace for 1 length, push for 2 on a check, or take a shortcut for 3 on "
    "a hard one. Blocking the way or cutting someone off gains 1 and sets a hazard. "
    "A failure gains none of these.",
)
CHASE_SPEED = TABLE_RULES.assumed(
    "table.chase-speed",
    "Much faster",
    "Each doubling of the other side's best speed adds a length to every manoeuvre, up to a limit. "
    "Hidden runners do not count.",
)
CHASE_HAZARD = TABLE_RULES.assumed(
    "table.chase-hazard",
    "Hazards in a chase",
    "Entering a space with a hazard takes a check. Whoever fails stops short of it.",
)
CHASE_END = TABLE_RULES.assumed(
    "table.chase",
    "Chases",
    "As a round ends, whoever flees is caught if they are down or a pursuer has drawn level, and gets away "
    "if the gap is wide enough or the rounds have run out. The GM can change those numbers. "
    "Range and reach are measured along the track.",
)
