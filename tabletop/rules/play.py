"""A rule's only way to roll, to ask someone and to change anything."""

import math
import uuid
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from tabletop.rules.arrivals import LINKS, MOST_ARRIVALS, Arrival, Link
from tabletop.rules.dice import Dice, Throw, throw_typed
from tabletop.rules.errors import Refusal, Withdrawn
from tabletop.rules.explain import GM_RULING, OWN_MODIFIER, Audience, Modifier, Ref, Rule, Tone, Total
from tabletop.rules.fight import Fight
from tabletop.rules.lines import Headline, Line, Note, RollLine, SumLine
from tabletop.rules.offers import Choice, Command
from tabletop.rules.schema import cache_on, get_path, with_path
from tabletop.rules.tape import PERMISSION, Driver, Question
from tabletop.rules.world import (
    OUT_OF_SIGHT,
    SOLID,
    SPENT,
    Condition,
    Item,
    ItemT,
    Memo,
    Moment,
    SheetT,
    Until,
    VariantsT,
    World,
)

Reading = TypeVar("Reading", bound=Hashable)

OVER_ALLOWANCE = "over"  # The key of the question that `spend` asks the GM.
CHANCE = "chance:"  # Starts the tallies of `Play.chance`.


class Roll(NamedTuple):
    """What `read` is given. For a pool, `natural` and `total` are both its successes."""

    natural: int
    total: int
    target: int

    @property
    def margin(self) -> int:
        return self.total - self.target


class Push(NamedTuple):
    ref: Ref
    away_from: Ref
    distance: float  # Below 0, the token moves towards the other.

    @property
    def through_walls(self) -> bool:
        """A teleport is an approach that nothing stops short of the other's side."""
        return self.distance == -math.inf

    @property
    def swaps(self) -> bool:
        """The two trade places."""
        return self.distance == math.inf


class Summons(NamedTuple):
    """A library NPC for the host to bring in when the run completes."""

    name: str
    by: Ref


class Zone(NamedTuple):
    """A burst on the map that gives a condition to whoever stands in it."""

    at: Ref  # A place, or where a character stands now.
    radius: float
    condition: str


def _memo(value: object, until: Moment | None) -> Memo:
    return _number_memo(value, until) if isinstance(value, int) else Memo(value=value, until=until)


@lru_cache(maxsize=256, typed=True)
def _number_memo(value: int, until: Moment | None) -> Memo:
    """Every turn keeps the same few."""
    return Memo(value=value, until=until)


class Play(Generic[SheetT, ItemT, VariantsT]):
    """One run of an action. A rule must do the same whenever it has the same world, command and tape."""

    def __init__(self, world: World[SheetT, ItemT, VariantsT], command: Command, driver: Driver) -> None:
        self.world = world
        self.command = command
        self.lines: list[Line] = []  # The card so far. Rules add to it through the methods below.
        self.pushes: list[Push] = []
        self.outcomes: dict[Ref, str] = {}
        self.tallies: dict[str, int] = {"rolls": 0, "dice": 0}
        self.round_ended_at: int | None = None  # How many lines there were when a round ran out.
        self.unseen = command.unseen
        self.summons: list[Summons] = []
        self.arrivals: list[tuple[Ref, Arrival]] = []  # Each with its maker.
        self.zones: dict[str, Zone | None] = {}  # None ends one.
        # The kernel's own count of what effects have done in this run, to keep them within their limits.
        self.steps_taken = self.trigger_depth = 0
        self.gone_down: set[Ref] = set()
        self._driver = driver
        self._items_added = 0

    # Dice and people

    def roll(
        self,
        key: str,
        dice: Dice | Callable[[int], Dice],
        *,
        by: Ref,
        rule: Rule,
        read: Callable[[Roll], Reading],
        label: str = "",
        modifiers: Iterable[Modifier] | None = None,
        against: Total | None = None,
        verdict: Callable[[Reading], str] | None = None,
        main: bool = False,
        forced: Mapping[str, Reading] | None = None,
        audience: Audience = Audience.TABLE,
    ) -> Reading:
        """Throw once and return only `read(roll)`: odds fork once for each distinct reading.

        Given a function for `dice`, the modifiers size a pool; otherwise they add to the throw.
        `verdict` is public, and is the reading itself if that is text. A `main` roll takes the GM's
        bonus, and `forced` holds the readings for a forced "hit" and "miss". Leave `modifiers` out for dice
        that never take any: given, even empty, they make the total as secret as the roller's sheet.
        """
        label = label or rule.title
        if forced and self.command.rulings.force:
            return self.forced_reading(label, forced)
        terms, bare = self.roll_terms(modifiers or (), main=main), modifiers is None
        bonus = sum([term.value for term in terms])
        thrown, added = (dice(bonus), 0) if callable(dice) else (dice, bonus)
        target = against.value if against else 0

        def reading_of(natural: int) -> Reading:
            return read(Roll(natural, natural + added, target))

        throw = self.draw(key, thrown, by=by, label=label, read=reading_of)
        reading = reading_of(throw.value)
        said = verdict(reading) if verdict else str(reading) if isinstance(reading, str) else ""
        total = throw.value + added
        self.lines.append(
            RollLine(
                label,
                rule,
                by,
                str(thrown),
                throw,
                terms,
                callable(dice),
                total,
                against,
                said,
                bare,
                audience,
            )
        )
        return reading

    def roll_terms(self, modifiers: Iterable[Modifier], *, main: bool = False) -> tuple[Modifier, ...]:
        """The final terms of a roll: the game's own and, on a `main` roll, the player's and the GM's.

        Every roll gets its terms here. So should a sum that stands in for one, such as taking 10.
        """
        terms, rulings, own = tuple(modifiers), self.command.rulings, self.command.own_modifier
        if main and own.value:
            label = f"{OWN_MODIFIER.title}: {own.label}" if own.label else ""
            terms += (Modifier(own.value, OWN_MODIFIER, label, audience=Audience.TABLE),)
        if main and rulings.bonus:
            terms += (Modifier(rulings.bonus, GM_RULING, rulings.bonus_label, audience=Audience.TABLE),)
        return terms

    def forced_reading(self, label: str, forced: Mapping[str, Reading]) -> Reading:
        """The reading for the result that the GM has forced, which the card then states."""
        force = self.command.rulings.force
        self.note(GM_RULING, f"{label}: the GM rules a {force}.", audience=Audience.TABLE)
        return forced[force]

    def draw(self, key: str, dice: Dice, *, by: Ref, label: str, read: Callable[[int], Hashable]) -> Throw:
        """One throw, from the tape or typed in. It writes no line, so it is for the kernel's own rolls."""
        typed = ""
        if self.command.rulings.typed_dice:
            prompt = f"{label} for {self.world.name(by)}: type the faces of {dice}, or leave blank to roll."
            typed = self.ask_text(f"{key}.faces", None, prompt, rule=GM_RULING)
        if typed:
            throw = throw_typed(dice, typed)
            self.note(GM_RULING, f"{label}: physical dice, typed in.", about=by, audience=Audience.TABLE)
        else:
            throw = self._driver.draw(key, dice, read)
        self.tally("rolls", 1)
        self.tally("dice", dice.count)
        return throw

    @property
    def last_natural(self) -> int | None:
        """What the dice of the latest roll showed. It is for wording a note: odds do not fork on it."""
        return next((line.throw.value for line in reversed(self.lines) if isinstance(line, RollLine)), None)

    def ask(
        self, key: str, who: Ref | None, choices: Sequence[Choice], *, prompt: str, default: str, rule: Rule
    ) -> str:
        """Pause until `who`'s player, or the GM, picks. Odds and forecasts take the default.

        That player reads the prompt, so it must hold nobody else's numbers.
        """
        # Being asked would tell the player how the roll went, or what an NPC is up to.
        if self.command.blind or (self.unseen and not self.world.actors[self.command.actor].hero):
            who = None
        answer = self._driver.answer(Question(key, who, prompt, tuple(choices), default, rule))
        if all(choice.value != answer for choice in choices):
            raise Refusal("That is not one of the answers.")
        return answer

    def confirm(
        self, key: str, who: Ref | None, prompt: str, *, yes: str, no: str, default: bool, rule: Rule
    ) -> bool:
        choices = (Choice("yes", yes), Choice("no", no))
        answer = self.ask(key, who, choices, prompt=prompt, default="yes" if default else "no", rule=rule)
        return answer == "yes"

    def ask_text(self, key: str, who: Ref | None, prompt: str, *, rule: Rule, suggestion: str = "") -> str:
        """Pause for a typed answer. Raise Refusal on a bad one, and the question stands."""
        return self._driver.answer(Question(key, who, prompt, (), suggestion, rule)).strip()

    def concerns(self, target: Ref) -> bool:
        """False while odds are being worked out for another target, so that this one can be skipped."""
        return self._driver.focus in (None, target)

    def ask_permission(self, ref: Ref, problem: str, *, key: str = "leave", detail: str = "") -> None:
        """Ask the GM to allow what the rules forbid, or call the action off.

        `problem` follows the name, and the table reads it. `detail` is for the GM alone.
        """
        warning = f"{self.world.name(ref)} {problem}"
        prompt = f"{warning} {detail}".strip()
        if self.ask(key, None, PERMISSION, prompt=prompt, default="yes", rule=GM_RULING) != "yes":
            raise Withdrawn(f"{warning} The GM did not allow it.")
        self.note(GM_RULING, f"{warning} The GM allows it.", about=ref, audience=Audience.TABLE)

    # The action budget. Outside a fight nothing is counted.

    def spend(self, ref: Ref, cost: str, *, reaction: bool = False) -> None:
        """Pay a cost from a turn's budget. Going over, or acting out of turn, needs the GM's permission."""
        world = self.world
        if not world.in_fight(ref):
            return
        if not reaction and (not world.is_acting(ref) or world.is_surprised(ref)):
            self.ask_permission(ref, "is acting out of turn.", key=OVER_ALLOWANCE)
        elif world.ruleset.allowance(world, ref, (*world.spent(ref), cost)).over:
            self.ask_permission(ref, f"has no {cost} action left.", key=OVER_ALLOWANCE)
        self.mark_spent(ref, cost)

    def mark_spent(self, ref: Ref, cost: str) -> None:
        """Record a cost with no question asked, where a rule allows what the budget would not."""
        if self.world.in_fight(ref):
            self.remember(ref, SPENT, [*self.world.spent(ref), cost], until=Moment.TURN_START)

    # The map. Each answer is None when there is no map and nothing was typed.

    def distance(self, a: Ref, b: Ref) -> float | None:
        command = self.command
        if command.distance is not None and command.actor in (a, b) and {a, b} & set(command.targets):
            return command.distance
        return self.world.apart_on_track(a, b) or self._driver.measure("distance", a, b)

    def height(self, a: Ref, b: Ref) -> float | None:
        """How far `a` is above `b`."""
        return self._driver.measure("height", a, b)

    def walled(self, a: Ref, b: Ref) -> bool:
        """Whether a wall stands between them. For a command's own targets, the GM has been asked already."""
        return a != b and bool(self._driver.measure("walled", a, b))

    def bearing(self, a: Ref, b: Ref) -> float | None:
        """The direction from `a` to `b`, in degrees. None also if the party cannot see `b`."""
        return self._driver.measure("bearing", a, b)

    def place_of(self, ref: Ref) -> Ref | None:
        """Where a token stands, as a `Place` would give it."""
        x, y = self._driver.measure("x", ref), self._driver.measure("y", ref)
        return None if x is None or y is None else f"@{max(0, x):.3f},{max(0, y):.3f}"

    def screens(self, thing: Ref, a: Ref, b: Ref) -> bool | None:
        """Whether a token stands in the straight line between two others."""
        found = self._driver.measure("screens", thing, a, b)
        return None if found is None else bool(found)

    def crosses(self, zone: str, a: Ref, b: Ref) -> bool:
        """Whether the straight line between two tokens passes through the zone with this key."""
        return bool(self._driver.measure("crosses", zone, a, b))

    def is_hidden(self, ref: Ref) -> bool:
        """Whether the table does not know of them, so that no public number may depend on them."""
        return bool(self._driver.measure("hidden", ref))

    def hide_token(self, ref: Ref, hidden: bool = True) -> None:
        """Put an NPC's token out of the party's sight, as fog would, or bring it back."""
        self._flag(ref, OUT_OF_SIGHT, hidden or None)

    def make_solid(self, ref: Ref, solid: bool = True, *, opaque: bool = False) -> None:
        """Have the token of something brought in stop players' tokens, and if opaque, their sight."""
        self._flag(ref, SOLID, opaque if solid else None)

    def _flag(self, ref: Ref, key: str, value: bool | None) -> None:
        if value is None:
            self.forget(ref, key)
        elif self.world.recall(ref, key) != value:
            self.remember(ref, key, value, until=None)

    def push(self, ref: Ref, away_from: Ref, distance: float) -> float | None:
        """Move a token straight away from another. Returns how far it got if a wall stopped it."""
        room = self._driver.measure("clearance", ref, away_from)
        stopped = room is not None and room < distance
        self.pushes.append(Push(ref, away_from, room if room is not None and stopped else distance))
        return room if stopped else None

    def approach(self, ref: Ref, towards: Ref, distance: float) -> None:
        """Move a token straight at another, as in a charge. A wall stops it."""
        if not self.world.apart_on_track(ref, towards):  # The track's distances are not the map's.
            self.pushes.append(Push(ref, towards, -distance))

    def teleport(self, ref: Ref, beside: Ref) -> None:
        """Put a token next to another or at a place, whatever lies between them."""
        self.pushes.append(Push(ref, beside, -math.inf))

    def is_pushed(self, ref: Ref) -> bool:
        """Whether this run moves their token, other than by a swap."""
        return any(push.ref == ref and not push.swaps for push in self.pushes)

    def swap(self, ref: Ref, other: Ref) -> None:
        """Have two tokens trade places."""
        self.pushes.append(Push(ref, other, math.inf))

    def summon(self, name: str, *, by: Ref, rule: Rule) -> None:
        """Have the host bring in a copy of the library NPC of this name, next to `by`."""
        self.summons.append(Summons(name, by))
        self.note(rule, f"{self.world.name(by)} calls for help.", about=by, audience=Audience.TABLE)

    def bring_in(self, arrival: Arrival, *, by: Ref) -> None:
        """Have the host add a character linked to `by`, when the run completes. See `Ruleset.arrived`."""
        if len(self.arrivals) == MOST_ARRIVALS:
            raise Refusal(f"At most {MOST_ARRIVALS} can be brought in at once.")
        self.arrivals.append((by, arrival))

    def dismiss(self, ref: Ref) -> None:
        """Have the host take a linked character out of the fight and off the map, when the run completes."""
        self.put_link(ref, Link(**self.world.recall(None, LINKS)[ref])._replace(leaving=True))

    def put_link(self, ref: Ref, link: Link | None) -> None:
        others = {other: kept for other, kept in self.world.recall(None, LINKS, {}).items() if other != ref}
        if stored := others | ({ref: link._asdict()} if link else {}):
            self.remember(None, LINKS, stored, until=None)
        else:
            self.forget(None, LINKS)

    def set_zone(self, key: str, zone: Zone | None) -> None:
        """Lay, move or end a zone on the party's map. Its conditions have `key` in their data, as "zone"."""
        self.zones[key] = zone

    # The card

    def set_unseen(self, unseen: bool) -> None:
        """Keep the whole card from the other side, or show it after all.

        An NPC's goes to the GM alone, and a hero's to those who may read their sheet. Hide it before the
        first roll or question. A sheet's action that takes no target starts out unseen.
        """
        self.unseen = unseen

    def headline(self, text: str, *, about: Ref | None, tone: Tone = Tone.NEUTRAL) -> None:
        self.lines.append(Headline(text, about, tone))

    def note(
        self, rule: Rule, text: str, *, about: Ref | None = None, audience: Audience = Audience.GM
    ) -> None:
        self.lines.append(Note(text, rule, about, audience))

    def note_once(self, rule: Rule, text: str) -> None:
        """A note to the GM, however often its cause recurs in this run."""
        if (line := Note(text, rule, None, Audience.GM)) not in self.lines:
            self.lines.append(line)

    def show(self, total: Total, *, rule: Rule) -> int:
        """Put a sum on the card, and return its value."""
        self.lines.append(SumLine(total, rule))
        return total.value

    def outcome(self, target: Ref, key: str) -> None:
        """Name one of `Ruleset.outcomes` for the odds. The worst one named for a target stands."""
        order = [outcome.key for outcome in self.world.ruleset.outcomes]
        self.outcomes[target] = max(key, self.outcomes.get(target, key), key=order.index)

    def outcome_for(self, target: Ref) -> str:
        """The worst that has been named for them so far, or nothing."""
        return self.outcomes.get(target, "")

    def retarget(self, *targets: Ref) -> None:
        """Go on with the same command at others. The card's title keeps those who were picked."""
        self.command = self.command.model_copy(update={"targets": targets})

    def chance(self, words: str) -> None:
        """Name how this went, for an offer with `chances`. Call it once."""
        self.tally(CHANCE + words, 1)

    def tally(self, key: str, amount: int) -> None:
        """Add to a number, such as damage, whose mean the odds report."""
        self.tallies[key] = self.tallies.get(key, 0) + amount

    # State. Changes show in `world` at once, and are saved when the run completes.

    def set(self, ref: Ref, path: str, value: object, *, rule: Rule, label: str = "") -> None:
        """Change a sheet. With a label, the card shows the value before and after."""
        self._change(ref, f"sheet.{path}", value, rule, label)

    def set_item(
        self, ref: Ref, item_ref: Ref, path: str, value: object, *, rule: Rule, label: str = ""
    ) -> None:
        """Change an item's `slot`, `quantity`, `name` or `data.FIELD`."""
        index = self.world.items(ref).index(self.world.item(ref, item_ref))
        self._change(ref, f"items.{index}.{path}", value, rule, label)

    def add_item(self, ref: Ref, item: Item[ItemT]) -> Ref:
        self._items_added += 1
        # Derived from the command, so that a replay makes the same id.
        name = f"{self.command.id} {ref} {len(self.world.items(ref))} {self._items_added}"
        added = replace(item, ref=str(uuid.uuid5(uuid.NAMESPACE_OID, name)))
        self._put(ref, "items", (*self.world.items(ref), added))
        return added.ref

    def remove_item(self, ref: Ref, item_ref: Ref) -> None:
        self._put(ref, "items", tuple(item for item in self.world.items(ref) if item.ref != item_ref))

    def use_up(self, ref: Ref, item_ref: Ref, count: int = 1, *, rule: Rule, label: str = "") -> None:
        """Take some from a stack for good. The item goes with the last of them."""
        left = self.world.item(ref, item_ref).quantity - count
        if left > 0:
            self.set_item(ref, item_ref, "quantity", left, rule=rule, label=label)
        else:
            self.remove_item(ref, item_ref)

    def single_out(self, ref: Ref, item_ref: Ref) -> None:
        """Leave one in this stack, to be held or worn. The rest become a stowed stack."""
        item = self.world.item(ref, item_ref)
        if item.quantity > 1:
            self.add_item(ref, replace(item, quantity=item.quantity - 1, slot=""))
            self.use_up(ref, item_ref, item.quantity - 1, rule=GM_RULING)

    def add_condition(
        self,
        ref: Ref,
        kind: str,
        *,
        rule: Rule,
        until: Until | None = None,
        source: Ref | None = None,
        data: Mapping[str, Any] | None = None,
        key: str = "",
        label: str = "",
        quiet: bool = False,
    ) -> None:
        """Replaces any condition with the same key, which is its kind unless given. Labels are public."""
        label = label or self.world.ruleset.condition_label(kind)
        condition = Condition(kind=kind, label=label, source=source, until=until, data=dict(data or {}))
        self.put_condition(ref, key or kind, condition)
        if not quiet:
            self.note(rule, f"{self.world.name(ref)}: {label}.", about=ref, audience=Audience.TABLE)

    def put_condition(self, ref: Ref, key: str, condition: Condition) -> None:
        self._put(ref, "conditions", {**self.world.conditions(ref), key: condition})

    def remove_condition(self, ref: Ref, key: str, *, rule: Rule, quiet: bool = False) -> None:
        if key in self.world.conditions(ref):
            conditions = dict(self.world.conditions(ref))
            ended = conditions.pop(key)
            self._put(ref, "conditions", conditions)
            if not quiet:
                text = f"{self.world.name(ref)}: {ended.label} ends."
                self.note(rule, text, about=ref, audience=Audience.TABLE)

    def remember(self, ref: Ref | None, key: str, value: object, *, until: Moment | None) -> None:
        """Keep a JSON value for `World.recall`, on a character or (None) on the table."""
        self._set_memory(ref, {**self._memory(ref), key: _memo(value, until)})

    def forget(self, ref: Ref | None, key: str | Moment) -> None:
        """Drop one memo, or all those that last until a moment."""
        memory = self._memory(ref)
        if isinstance(key, Moment):
            kept = {name: memo for name, memo in memory.items() if memo.until != key}
            if len(kept) != len(memory):
                self._set_memory(ref, kept)
        elif key in memory:
            self._set_memory(ref, {name: memo for name, memo in memory.items() if name != key})

    def house_rule(self, path: str, value: object) -> None:
        """Change the campaign's variants, to keep an answer that the GM has given."""
        # Odds and forecasts get the same answer in every run, and caches know variants by identity.
        variants: Any = self.world.variants
        made, key = cache_on(variants).part("ruled"), (path, repr(value))
        ruled = made.get(key) or made.keep(key, with_path(variants, path, value), most=16)
        self.world = self.world.with_variants(ruled)

    def set_fight(self, fight: Fight | None) -> None:
        self.world = self.world.with_fight(fight)

    def _change(self, ref: Ref, path: str, value: object, rule: Rule, label: str) -> None:
        before = get_path(self.world.actors[ref], path)
        if before == value:
            return
        self._put(ref, path, value)
        if label:
            text = f"{self.world.name(ref)}: {label} {before} → {value}."
            self.note(rule, text, about=ref, audience=Audience.OWNER)

    def _put(self, ref: Ref, path: str, value: object) -> None:
        self.world = self.world.with_value(ref, path, value)

    def _memory(self, ref: Ref | None) -> Mapping[str, Memo]:
        return self.world.memory if ref is None else self.world.actors[ref].memory

    def _set_memory(self, ref: Ref | None, memory: Mapping[str, Memo]) -> None:
        self.world = self.world.with_memory(ref, memory)
