"""A frozen snapshot of everything that a rule may read, and the part of a ruleset that reads it.

Each refers to the other, so two modules would be a cycle.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Generic, NamedTuple, Self

from typing_extensions import TypeVar

from tabletop.rules.budget import ONE_ACTION, ActionBudget, Allowance, Movement
from tabletop.rules.display import Award, ConditionKind, Outcome, Status
from tabletop.rules.effects.book import NO_EFFECTS, EffectBook
from tabletop.rules.effects.schema import Effect
from tabletop.rules.effects.vocabulary import Carried, Vocabulary
from tabletop.rules.errors import Refusal
from tabletop.rules.explain import Modifier, Ref, Rule, Total
from tabletop.rules.fight import Fight
from tabletop.rules.light import Lamp, Vision, ZoneLight
from tabletop.rules.offers import Choice, Offer
from tabletop.rules.schema import Cache, Schema, with_path

SheetT = TypeVar("SheetT", default=Any)
ItemT = TypeVar("ItemT", default=Any)
VariantsT = TypeVar("VariantsT", default=Any)

MENTION_OPEN, MENTION_CLOSE = "\ue000", "\ue001"

# The kernel's keys in a combatant's memory. Games leave every key that starts with "table." alone.
TURN_OPEN = "table.open"  # Whether their turn is under way.
TURN_BEGAN = "table.began"  # The round in which it last began.
SPENT = "table.spent"  # The costs paid since then.
MOVES = "table.moves"  # How the moves since then were paid for.
SPACE = "table.space"  # What `Ruleset.space` last said.
OUT_OF_SIGHT = "table.out_of_sight"  # See `Play.hide_token`.
SOLID = "table.solid"  # See `Play.make_solid`. Its value is whether the token is also opaque.
OPTICS = "table.optics"  # The light and senses that the GM has handed them, and how their lamps are set.
# And in the table's.
CHASE = "table.chase"  # The running chase.
DEPARTED = "table.departed"  # Those who have left this fight. Its end is theirs too.


class Moment(StrEnum):
    TURN_START = "turn_start"
    TURN_END = "turn_end"
    ROUND_START = "round_start"
    ENCOUNTER_START = "encounter_start"
    ENCOUNTER_END = "encounter_end"
    NIGHT = "night"
    MISSION = "mission"
    STORY = "story"


class Until(Schema):
    """Ends at the `turns`-th time that `ref`'s turn reaches `edge`, which is TURN_START or TURN_END."""

    ref: Ref
    edge: Moment = Moment.TURN_START
    turns: int = 1


class Condition(Schema):
    kind: str
    label: str
    source: Ref | None = None
    until: Until | None = None
    data: dict[str, Any] = {}  # JSON only; never shown to players.


class Memo(Schema):
    """A JSON value that a rule keeps until a moment comes. Turn moments are the character's own."""

    value: Any
    until: Moment | None = None


@dataclass(frozen=True, slots=True)
class Item(Generic[ItemT]):
    name: str
    data: ItemT
    quantity: int = 1
    slot: str = ""  # Empty when stowed.
    ref: Ref = ""


@dataclass(frozen=True, slots=True)
class Actor(Generic[SheetT, ItemT]):
    """A character. It has no name, so that no rule can give a hidden one away: see `World.name`."""

    ref: Ref
    sheet: SheetT
    items: tuple[Item[ItemT], ...] = ()
    conditions: Mapping[str, Condition] = field(default_factory=dict)
    memory: Mapping[str, Memo] = field(default_factory=dict)
    hero: bool = False  # A player character, and on the party's side.
    player: str = ""  # Equal for the characters of one player.
    tags: tuple[str, ...] = ()  # The GM's words for what they are, which a house rule can cover.


def _changed(was: Actor, path: str, value: Any) -> Actor:
    """`with_path`, with the two changes that every blow makes written out."""
    part, _, rest = path.partition(".")
    sheet, conditions = was.sheet, was.conditions
    if part == "sheet" and rest:
        sheet = with_path(sheet, rest, value)
    elif path == "conditions":
        conditions = value
    else:
        return with_path(was, path, value)
    return Actor(was.ref, sheet, was.items, conditions, was.memory, was.hero, was.player, was.tags)


class Origin(NamedTuple):
    """A sheet and items as they were loaded, and what play has set in them since, apart from counters."""

    sheet: Any
    items: tuple[Item, ...]
    changes: Mapping[str, Hashable] = {}  # By path.


@dataclass(frozen=True)
class World(Generic[SheetT, ItemT, VariantsT]):
    """The state that rules read. It holds the heroes, any combatants, and whoever a command names."""

    ruleset: "ReadOnlyRuleset"
    variants: VariantsT
    actors: Mapping[Ref, Actor[SheetT, ItemT]]
    fight: Fight | None = None
    memory: Mapping[str, Memo] = field(default_factory=dict)
    catalogue: Callable[[], tuple[Item[ItemT], ...]] = tuple
    effects: EffectBook = NO_EFFECTS  # The campaign's written rules.
    _cache: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False, compare=False)
    # For `caching` and `remembering`. The methods that copy a world hand on as much of these as stays true.
    _results: dict[Ref, Cache] = field(default_factory=dict, init=False, repr=False, compare=False)
    _origins: Mapping[Ref, Origin] = field(default_factory=dict, init=False, repr=False, compare=False)
    _of_cast: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False, compare=False)
    _memo_keys: frozenset[str] | None = field(default=None, init=False, repr=False, compare=False)

    def name(self, ref: Ref) -> str:
        """A stand-in for use in any text. Each reader gets the name, or "someone"."""
        return f"{MENTION_OPEN}{ref}{MENTION_CLOSE}"

    def sheet(self, ref: Ref) -> SheetT:
        return self.actors[ref].sheet

    def items(self, ref: Ref) -> tuple[Item[ItemT], ...]:
        return self.actors[ref].items

    def equipped(self, ref: Ref) -> tuple[Item[ItemT], ...]:
        return tuple(item for item in self.actors[ref].items if item.slot)

    def item(self, ref: Ref, item_ref: Ref) -> Item[ItemT]:
        for item in self.actors[ref].items:
            if item.ref == item_ref:
                return item
        raise Refusal("That item is no longer carried.")

    def conditions(self, ref: Ref) -> Mapping[str, Condition]:
        return self.actors[ref].conditions

    def caused_by(self, source: Ref) -> list[tuple[Ref, str, Condition]]:
        """The conditions whose source is this character, each with who has it and its key."""
        return [held for held in self.all_conditions() if held[2].source == source]

    def all_conditions(self) -> Sequence[tuple[Ref, str, Condition]]:
        """Each with who has it and its key, and sorted by those."""
        found: Sequence[tuple[Ref, str, Condition]] | None = self._of_cast.get("conditions")
        if found is None:
            held = [(ref, *each) for ref, actor in self.actors.items() for each in actor.conditions.items()]
            found = self._of_cast["conditions"] = tuple(sorted(held))
        return found

    def pooled(self, ref: Ref, name: str) -> int:
        """What everyone on this character's side puts into one of `Ruleset.pools`."""
        share, side = self.ruleset.pools[name], self.actors[ref].hero
        return sum(share(self, other) for other, actor in self.actors.items() if actor.hero == side)

    def has(self, ref: Ref, *kinds: str) -> bool:
        for condition in self.actors[ref].conditions.values():  # noqa: SIM110 (`any` takes thrice as long)
            if condition.kind in kinds:
                return True
        return False

    def recall(self, ref: Ref | None, key: str, default: Any = None) -> Any:
        """What `Play.remember` kept for a character, or for the whole table if `ref` is None."""
        memo = (self.memory if ref is None else self.actors[ref].memory).get(key)
        return default if memo is None else memo.value

    def memos(self, ref: Ref) -> dict[str, Moment | None]:
        """The keys that the game has kept for a character, each with the moment that it lasts until."""
        kept = self.actors[ref].memory
        return {key: memo.until for key, memo in kept.items() if not key.startswith("table.")}

    def remembering(self, *keys: str) -> list[Ref]:
        """The characters who have any of these memos. It is far quicker than asking about each."""
        if (known := self._memo_keys) is None:  # Every key that anyone has here, and perhaps more.
            known = frozenset(key for actor in self.actors.values() for key in actor.memory)
            object.__setattr__(self, "_memo_keys", known)
        if known.isdisjoint(keys):
            return []
        return [ref for ref, actor in self.actors.items() if not actor.memory.keys().isdisjoint(keys)]

    def out_of_sight(self) -> list[Ref]:
        """Those whose tokens `Play.hide_token` has hidden."""
        return self.remembering(OUT_OF_SIGHT)

    def is_acting(self, ref: Ref) -> bool:
        return self.fight is not None and ref in self.fight.acting

    def in_fight(self, ref: Ref) -> bool:
        return self.fight is not None and self.fight.includes(ref)

    def has_acted(self, ref: Ref) -> bool:
        """False from the start of a fight until this combatant's first turn begins."""
        actor = self.actors.get(ref)
        return (actor is not None and TURN_BEGAN in actor.memory) or not self.in_fight(ref)

    def is_surprised(self, ref: Ref) -> bool:
        fight = self.fight
        return fight is not None and fight.surprise_round and self.in_fight(ref) and fight.sits_out(ref)

    def spent(self, ref: Ref) -> tuple[str, ...]:
        """The costs given to `Play.spend` since this combatant's turn last began."""
        memo = self.actors[ref].memory.get(SPENT)
        return () if memo is None else tuple(memo.value)

    def apart_on_track(self, a: Ref, b: Ref) -> float | None:
        """The distance between two who are in a chase. Those who are level are a cell apart."""
        if CHASE not in self.memory or not (chase := self.recall(None, CHASE)):
            return None
        places = {runner["ref"]: runner["at"] for runner in chase["runners"]}
        if a == b or a not in places or b not in places:
            return None
        return float(abs(places[a] - places[b]) * chase["length"] or self.ruleset.cell)

    def end_of_next_turn(self, ref: Ref) -> Until:
        return Until(ref=ref, edge=Moment.TURN_END, turns=2 if self.recall(ref, TURN_OPEN) else 1)

    def adjustments(self, ref: Ref, stat: str) -> tuple[Modifier, ...]:
        """The terms that `Ruleset.adjustments` has for one statistic, in its order."""
        by_stat: dict[str, tuple[Modifier, ...]] | None = self._cache.get(("adjustments", ref))
        if by_stat is None:
            by_stat = {}
            for key, term in self.ruleset.adjustments(self, ref):
                by_stat[key] = (*by_stat.get(key, ()), term)
            self._cache["adjustments", ref] = by_stat
        return by_stat.get(stat, ())

    def with_actors(self, actors: Mapping[Ref, Actor[SheetT, ItemT]]) -> Self:
        return self._copy(actors=actors, _results={}, _origins={}, _of_cast={}, _memo_keys=None)

    def with_variants(self, variants: VariantsT) -> Self:
        return self._copy(variants=variants, _results={}, _of_cast={})

    def with_fight(self, fight: Fight | None) -> Self:
        return self._copy(fight=fight)

    def with_memory(self, ref: Ref | None, memory: Mapping[str, Memo]) -> Self:
        """A copy in which a character, or the table, has these memos."""
        if ref is None:
            return self._copy(memory=memory)
        was = self.actors[ref]
        actor = Actor(ref, was.sheet, was.items, was.conditions, memory, was.hero, was.player, was.tags)
        actors, known = {**self.actors, ref: actor}, self._memo_keys
        if known is None or known.issuperset(memory):
            return self._copy(actors=actors)
        return self._copy(actors=actors, _memo_keys=known.union(memory))

    def with_value(self, ref: Ref, path: str, value: object) -> Self:
        """A copy in which one value of a character, such as `sheet.damage` or `conditions`, is replaced."""
        actors = {**self.actors, ref: _changed(self.actors[ref], path, value)}
        origin, origins, results = self._origin(ref), dict(self._origins), self._results
        if path.startswith("sheet.") and path.split(".")[1] in self.ruleset.counters:
            origins[ref] = origin
            return self._copy(actors=actors, _origins=origins)
        if path == "conditions":
            origins[ref] = origin
        elif value is None or isinstance(value, str | int):
            origins[ref] = Origin(origin.sheet, origin.items, {**origin.changes, path: value})
        else:
            origins.pop(ref, None)
        results = dict(results)
        results.pop(ref, None)
        known = None if path.startswith("memory") else self._memo_keys
        return self._copy(actors=actors, _origins=origins, _results=results, _of_cast={}, _memo_keys=known)

    def _origin(self, ref: Ref) -> Origin:
        actor = self.actors[ref]
        return self._origins.get(ref) or Origin(actor.sheet, actor.items)

    def _copy(self, **fields: object) -> Self:
        """Every change makes a copy, and `replace` takes five times as long."""
        copy = object.__new__(type(self))
        object.__setattr__(copy, "__dict__", {**self.__dict__, "_cache": {}, **fields})
        return copy

    def at_rest(self, ref: Ref) -> Self:
        """A world with one character in it, outside any fight and with no conditions or memos."""
        return replace(self, actors={ref: replace(self.actors[ref], conditions={}, memory={})}, fight=None)


class ReadOnlyRuleset(ABC, Generic[SheetT, ItemT, VariantsT]):
    """The base of `Ruleset`: a game's names and its questions about a world. None of it rolls or writes."""

    key: str
    name: str
    blurb: str = ""
    gm_title: str = "GM"
    unit: str = "ft"
    cell: float = 5  # Units in one map cell.
    turn_order: bool = True  # Without one, an encounter only brings people together. Anyone acts at any time.
    chase_settings: Mapping[str, int] = {}  # Values for the chase switches that its variants leave out.

    # Every field of these needs a default: a name is enough to start a character.
    sheet_schema: type[Schema]
    item_schema: type[Schema]
    variants_schema: type[Schema]
    # The sheet's fields that fights keep changing, such as damage. What is cached `per_character` outlives
    # a change to one, so neither it nor `effect_carriers` may read them.
    counters: Collection[str] = ()
    # By name, a character's share of what their side holds in common, for `World.pooled`. It may
    # read only the variants, and their sheet and items.
    pools: Mapping[str, Callable[[World[SheetT, ItemT, VariantsT], Ref], int]] = {}

    rules: Mapping[str, Rule]
    outcomes: Sequence[Outcome]  # From the mildest for the target to the worst.
    conditions: Sequence[ConditionKind] = ()
    slots: Sequence[Choice] = (Choice("equipped", "Equipped"),)
    awards: Sequence[Award] = ()
    # By an item's name in lower case: the light that it can give, and the senses that it gives while in use.
    item_lamps: Mapping[str, Lamp] = {}
    item_vision: Mapping[str, Vision] = {}

    effect_vocabulary: Vocabulary = Vocabulary()
    shipped_effects: Sequence[Effect] = ()  # The game's own. Each `cites` one of `rules`.
    ready_rules: Sequence[Effect] = ()  # House rules for a GM to adopt or copy.

    sheet_template: str = ""  # With none, the sheet is drawn from its schema.
    stylesheet: str = ""
    table_stylesheet: str = ""  # The part of it that the table needs before it shows a sheet.

    @abstractmethod
    def offers(self, world: World[SheetT, ItemT, VariantsT], ref: Ref) -> Iterable[Offer]:
        """Everything this character could do, best attack first. Read no other character's secrets."""

    @abstractmethod
    def status(self, world: World[SheetT, ItemT, VariantsT], ref: Ref) -> Status: ...

    def is_down(self, world: World[SheetT, ItemT, VariantsT], ref: Ref) -> bool:
        """`Status.down`. Every turn asks, so a game whose status is slow to work out answers directly."""
        return self.status(world, ref).down

    def can_act(self, world: World[SheetT, ItemT, VariantsT], ref: Ref) -> bool:
        """`Status.can_act`, likewise."""
        return self.status(world, ref).can_act

    def action_budget(self, world: World[SheetT, ItemT, VariantsT], ref: Ref) -> ActionBudget:
        """The actions that this character's turn holds just now."""
        return ONE_ACTION

    def allowance(
        self, world: World[SheetT, ItemT, VariantsT], ref: Ref, spent: tuple[str, ...]
    ) -> Allowance:
        """What is left of a turn after these costs, and whether they come to more than it holds."""
        return self.action_budget(world, ref).allowance(spent)

    def adjustments(self, world: World[SheetT, ItemT, VariantsT], ref: Ref) -> Iterable[tuple[str, Modifier]]:
        """What the sheet, gear and conditions add to a character's statistics, as pairs of key and term."""
        return ()

    def effects_under(self, variants: VariantsT) -> Sequence[Effect]:
        """The game's own effects in a campaign, for a game whose variants add to them or change them.

        Each sequence is compiled once, so cache it: return the same one for equal variants.
        """
        return self.shipped_effects

    def names_under(self, variants: VariantsT) -> Mapping[str, Sequence[str]]:
        """By kind of carrier, the conditions, perks and the like that a campaign's variants define."""
        return {}

    def effect_carriers(self, world: World[SheetT, ItemT, VariantsT], ref: Ref) -> Iterable[Carried]:
        """The character's feats, powers and the like. Read only the variants, sheet, items and conditions."""
        return ()

    def stats(self, world: World[SheetT, ItemT, VariantsT], ref: Ref) -> Sequence[Total]:
        """The derived numbers, with distinct labels. Previewing a swap of gear compares them."""
        return ()

    def warnings(self, world: World[SheetT, ItemT, VariantsT], ref: Ref) -> Sequence[str]:
        """What is illegal about a build. It is kept all the same."""
        return ()

    def present(self, world: World[SheetT, ItemT, VariantsT], ref: Ref) -> Mapping[str, Any]:
        """Plain data for `sheet_template`."""
        return {}

    def present_part(
        self, world: World[SheetT, ItemT, VariantsT], ref: Ref, name: str, query: Mapping[str, str]
    ) -> tuple[str, Mapping[str, Any]] | None:
        """A template and its data, for a dialog that the sheet opens. The query is whatever was sent."""
        return None

    def speed(self, world: World[SheetT, ItemT, VariantsT], ref: Ref) -> float | None:
        """Units covered by one ordinary move."""
        return None

    def vision(self, world: World[SheetT, ItemT, VariantsT], ref: Ref) -> Vision:
        """By the sheet and conditions. `vision_of` adds items, written rules and the GM's gifts."""
        return Vision()

    def lamp_in(self, world: World[SheetT, ItemT, VariantsT], ref: Ref, item: Item[ItemT]) -> Lamp | None:
        """The light that a carried item can give."""
        return self.item_lamps.get(item.name.casefold())

    def zone_light(self, world: World[SheetT, ItemT, VariantsT], key: str, condition: str) -> ZoneLight:
        """What a `Zone` that a rule has just laid does to sight on the map."""
        return ""

    def space(self, world: World[SheetT, ItemT, VariantsT], ref: Ref) -> float | None:
        """Units across the ground that a character takes up, which their token follows. None is one cell."""
        return None

    def movement(self, world: World[SheetT, ItemT, VariantsT], ref: Ref) -> Movement | None:
        """What moving a token takes from the action budget. With None it is free."""
        return None

    def describe_item(self, item: Item[ItemT], variants: VariantsT) -> str:
        """One line for an inventory, such as "2L, 12 of 40 rounds"."""
        return ""

    def describe_carried(self, world: World[SheetT, ItemT, VariantsT], ref: Ref, item: Item[ItemT]) -> str:
        """That line on the sheet of whoever carries the item, for a game where the bearer changes it."""
        return self.describe_item(item, world.variants)

    def slots_for(self, world: World[SheetT, ItemT, VariantsT], ref: Ref, item: Item[ItemT]) -> Sequence[str]:
        return [slot.value for slot in self.slots]

    def condition_label(self, kind: str) -> str:
        return next((known.label for known in self.conditions if known.key == kind), kind)

    def offer(self, world: World[SheetT, ItemT, VariantsT], ref: Ref, offer_id: str) -> Offer:
        for offer in self.offers(world, ref):
            if offer.id == offer_id:
                return offer
        raise Refusal("That action is not available right now.")
