"""What a game gives the host. Subclass `Ruleset` and register an instance as an entry point."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib.resources.abc import Traversable
from typing import Any, Literal, NamedTuple, Protocol, cast

from tabletop.rules.arrivals import Link
from tabletop.rules.budget import Allowance
from tabletop.rules.builder import BuildReport, BuildStep, Problem
from tabletop.rules.column_hints import ColumnHints
from tabletop.rules.display import Award, ConditionKind, Feature, Meter, Outcome, Status
from tabletop.rules.effects.vocabulary import slug
from tabletop.rules.errors import Refusal
from tabletop.rules.explain import GM_RULING, Ref, Total
from tabletop.rules.offers import Choice, Command
from tabletop.rules.play import Play
from tabletop.rules.schema import Schema, copied
from tabletop.rules.world import (
    Actor,
    Condition,
    Item,
    ItemT,
    Moment,
    ReadOnlyRuleset,
    SheetT,
    VariantsT,
    World,
)

# Plug-ins also import from here what a ruleset returns.
__all__ = [
    "Allowance",
    "Archetype",
    "Archetypes",
    "Award",
    "Blueprint",
    "ConditionKind",
    "Demo",
    "Duel",
    "Meter",
    "Outcome",
    "ReadStatBlock",
    "ReadyNpc",
    "Ruleset",
    "StatBlocks",
    "Status",
    "Stored",
    "Upgrade",
    "ruleset_of",
]

Stored = Literal["sheet", "item", "variants"]
Upgrade = Callable[[Stored, dict[str, Any]], dict[str, Any]]


@dataclass(frozen=True, slots=True)
class Blueprint:
    """A character who is not in a campaign yet."""

    name: str
    sheet: Any
    items: tuple[Item, ...] = ()
    notes: str = ""

    def actor(self, ref: Ref, *, hero: bool = False) -> Actor:
        items = tuple(replace(item, ref=item.ref or f"{ref}-{n}") for n, item in enumerate(self.items))
        return Actor(ref, self.sheet, items, hero=hero, player=ref if hero else "")


class Duel(NamedTuple):
    """The attack that `roundkeeper odds` works out: the attacker's first, unless `offer` names one."""

    attacker: Blueprint
    target: Blueprint
    options: Mapping[str, object] = {}
    offer: str = ""


@dataclass(frozen=True, slots=True)
class Demo:
    """Invented people for the demo. The heroes are also every new campaign's ready-made characters."""

    campaign: str  # Empty for a game that has no place in the demo.
    encounter: str
    heroes: tuple[Blueprint, ...]
    foes: tuple[Blueprint, ...]
    variants: Mapping[str, object] = field(default_factory=dict)


class ReadyNpc(NamedTuple):
    """An NPC that a GM can add to the library. Its notes say who it is, and are searched."""

    blueprint: Blueprint
    group: str  # The heading that it is listed under.
    strength: str = ""  # Such as "Power level 4".


class Archetype(NamedTuple):
    """A finished character for the builder to start from. Its notes say how it plays."""

    blueprint: Blueprint
    role: str = ""  # In a few words.
    icon: str = "user"  # The name of a template in icons/.
    highlights: Sequence[str] = ()
    figures: Sequence[tuple[str, str]] = ()  # A few labels and values, to compare archetypes by.


class Archetypes(NamedTuple):
    archetypes: Sequence[Archetype] = ()  # With distinct names.
    note: str = ""  # What to know before choosing.


class ReadStatBlock(NamedTuple):
    blueprint: Blueprint
    summary: dict[str, Any]  # What `roundkeeper inspect` prints.
    warnings: Sequence[str] = ()
    doubts: Sequence[Choice] = ()  # Each value's key, with the question to ask about it.


class StatBlocks(Protocol):
    def read(self, text: str, answers: Mapping[str, str]) -> ReadStatBlock: ...

    def write(self, world: World, ref: Ref, name: str) -> str: ...


class Ruleset(ReadOnlyRuleset[SheetT, ItemT, VariantsT]):
    """A game. To its base, which describes characters, it adds what makes them and what plays them."""

    quick_schema: type[Schema]  # The few numbers of a quick NPC. Every field needs a default.
    duel_needs: Sequence[str] = ()  # Those that `roundkeeper odds` will not take a default for.
    lab_numbers: Mapping[str, object] = {}  # A typical attack, for the lab to open with.
    upgrades: Sequence[Upgrade] = ()  # Stored JSON of version n is brought up to date by upgrades[n - 1:].

    actions: Mapping[str, Callable[[Play[SheetT, ItemT, VariantsT], Command], None]]
    moments: Mapping[Moment, Callable[[Play[SheetT, ItemT, VariantsT], Ref], None]] = {}
    catalogue: Sequence[Item[ItemT]] = ()
    demo: Demo | None = None
    adventures: Sequence[Traversable] = ()  # Folders, each with an adventure.toml and its pages.
    # Art for characters and conditions, by name in lower-case words: {"ember hound": "hound orange"}.
    emblems: Mapping[str, str] = {}
    stat_blocks: StatBlocks | None = None
    # For importing spreadsheets of `item_schema` and of `quick_schema`.
    item_columns: ColumnHints = ColumnHints()
    npc_columns: ColumnHints = ColumnHints()
    # The sheet's fields that are the GM's to decide. A player may type in one, and the log then tells the GM.
    gm_decides: Collection[str] = ()
    # The ids of the offers that lead when there is no fight and no map. By default, the first few checks.
    common_checks: Sequence[str] = ()
    # Actions that change the build, such as taking a perk. They go to the sheet's history, and not the log.
    build_actions: Collection[str] = ()
    build_steps: Sequence[BuildStep] = ()  # A game that has none has no builder.
    # Edits of several fields at once, for the tag `operation`. Of a world, a character, and the button's path
    # and value as they were sent. Each returns the new sheet, or refuses.
    sheet_operations: Mapping[str, Callable[[World[SheetT, ItemT, VariantsT], Ref, str, str], SheetT]] = {}
    # Of a play, who rolls, how many steps harder than ordinary it is and whether it is the main roll.
    # Returns whether they made it. A game that has none has no chases.
    chase_check: Callable[[Play[SheetT, ItemT, VariantsT], Ref, int, bool], bool] | None = None

    # The JSON that this game is made from, if a campaign can change it: see `shape`. A new campaign
    # stores a copy.
    definition: Mapping[str, Any] | None = None
    family: str = ""  # The key of the game that this is a starter of. A family shares its files.

    def shape(self, definition: Mapping[str, Any]) -> "Ruleset":
        """This game as another definition has it, with the same key. Refuse one that cannot be played.

        The result and its sheets must pickle, and it must load what was stored under any other definition.
        """
        raise Refusal(f"{self.name} cannot be redesigned.")

    def describe_definition(self) -> Mapping[str, Any]:
        """What `roundkeeper inspect` says of its file, besides the name."""
        return {}

    def set_aside(self, data: Any) -> Sequence[str]:
        """The names of the values in a loaded sheet or item that this definition has no place for."""
        return ()

    def shares_files_with(self, other: "Ruleset") -> bool:
        return (self.family or self.key) == (other.family or other.key)

    @abstractmethod
    def initiative(self, play: Play[SheetT, ItemT, VariantsT], ref: Ref) -> tuple[int, ...]:
        """Roll, and return the total followed by any tie-breakers."""

    @abstractmethod
    def quick_npc(self, name: str, numbers: Any) -> Blueprint:
        """Someone who can fight, from an instance of `quick_schema`."""

    def quick_numbers(self, world: World[SheetT, ItemT, VariantsT], ref: Ref) -> Any:
        """The `quick_schema` nearest to this character, for a roster. None if the game cannot say."""
        return None

    def named_totals(self, world: World[SheetT, ItemT, VariantsT], ref: Ref) -> Mapping[str, Total]:
        """What a roll in chat reads as @NAME. Use a selector's key for the number that it changes."""
        return {slug(total.label): total for total in self.stats(world, ref)}

    def features(self, world: World[SheetT, ItemT, VariantsT], ref: Ref) -> Iterable[Feature]:
        """The powers, feats and the like that can be shown in the log, with distinct keys."""
        return ()

    def item_feature(self, item: Item[ItemT], variants: VariantsT) -> Feature:
        """An item as it is shown in the log."""
        return Feature("Item", item.name, self.describe_item(item, variants))

    def ready_npcs(self) -> Sequence[ReadyNpc]:
        """With distinct names, and each group's together."""
        return ()

    def new_sheet(self, variants: VariantsT) -> SheetT:
        """That of a player character who starts from nothing."""
        return cast(SheetT, self.sheet_schema())

    def archetypes(self, variants: VariantsT) -> Archetypes:
        return Archetypes()

    def build_report(self, world: World[SheetT, ItemT, VariantsT], ref: Ref) -> BuildReport:
        """What the builder shows on every step."""
        return BuildReport([Problem(warning) for warning in self.warnings(world, ref)])

    def present_step(self, world: World[SheetT, ItemT, VariantsT], ref: Ref, step: str) -> Mapping[str, Any]:
        """Plain data for the template of one of `build_steps`."""
        return self.present(world, ref)

    def duel(self, numbers: Any) -> Duel:
        return Duel(self.quick_npc("Attacker", numbers), self.quick_npc("Target", numbers))

    def equip(self, play: Play[SheetT, ItemT, VariantsT], ref: Ref, item_ref: Ref, slot: str) -> None:
        """Put an item in a slot, or stow it. Override to displace others or to refuse; never roll or ask."""
        item = play.world.item(ref, item_ref)
        if slot and slot not in self.slots_for(play.world, ref, item):
            raise Refusal(f"{item.name} cannot go there.")
        play.set_item(ref, item_ref, "slot", slot, rule=GM_RULING)

    def gear_limits(
        self, world: World[SheetT, ItemT, VariantsT], ref: Ref, before: Sequence[Item[ItemT]]
    ) -> Iterable[str]:
        """Why a character who carried `before` needs the GM's leave to carry what they do in `world`.

        The host asks after a player adds, gives, takes, equips, edits, restores or imports items, but not
        after deleting one or after the game's own actions. Each reason is a sentence that the player reads.
        """
        return ()

    def lent_until(self, item: Item[ItemT]) -> Collection[Moment]:
        """The new nights, missions or stories that take this item away, wherever no hero carries it."""
        return ()

    def condition_expired(self, play: Play[SheetT, ItemT, VariantsT], ref: Ref, condition: Condition) -> None:
        """Called after a timed condition has run out."""

    def time_passed(self, play: Play[SheetT, ItemT, VariantsT], ref: Ref, rounds: int) -> None:
        """Called for each character when `let_time_pass` skips ahead, as it does for the GM."""

    def arrived(self, play: Play[SheetT, ItemT, VariantsT], ref: Ref, link: Link) -> None:
        """Called for a character from `Play.bring_in`, before it joins the fight. Never ask."""

    def after_action(self, play: Play[SheetT, ItemT, VariantsT], command: Command) -> None:
        """What follows any action that a character was offered. It may roll, but odds leave it out."""

    def settle(self, play: Play[SheetT, ItemT, VariantsT], gone: Sequence[Ref]) -> None:
        """End the conditions and memos that have lost their cause. Never roll or ask.

        Called after every action, and after an edit to a sheet, an item or the house rules. `gone` are
        those who are leaving the fight or being deleted.
        """

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    def load(self, what: Stored, data: dict[str, Any], version: int | None = None) -> Any:
        """Stored JSON as an instance of its schema, upgraded if it is older."""
        for upgrade in self.upgrades[(version or self.version) - 1 :]:
            data = upgrade(what, copied(data))  # The host shares it, and an upgrade may change it.
        schemas = {"sheet": self.sheet_schema, "item": self.item_schema, "variants": self.variants_schema}
        return schemas[what].model_validate(copied(data))  # So may a validator.


def ruleset_of(world: World) -> Ruleset:
    """The whole of a world's ruleset. `World` is declared before `Play`, so it names only the base."""
    return cast(Ruleset, world.ruleset)
