"""A rule's only way to roll, to ask someone and to change anything."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from tabletop.rules.dice import Dice, Throw, throw_typed
from tabletop.rules.errors import Refusal, Withdrawn
from tabletop.rules.explain import GM_RULING, OWN_MODIFIER, Audience, Modifier, Ref, Rule, Total, sum_of
from tabletop.rules.lines import RollLine
from tabletop.rules.offers import Choice, Command
from tabletop.rules.play.board import BoardPlay, Push, ReadyZone, Summons, Zone
from tabletop.rules.play.card import CHANCE
from tabletop.rules.tape import PERMISSION, Driver, Question
from tabletop.rules.world import SPENT, ItemT, Moment, SheetT, VariantsT, World

__all__ = ["CHANCE", "OVER_ALLOWANCE", "Play", "Push", "ReadyZone", "Roll", "Summons", "Zone"]

Reading = TypeVar("Reading", bound=Hashable)

OVER_ALLOWANCE = "over"  # The key of the question that `spend` asks the GM.


class Roll(NamedTuple):
    """What `read` is given. For a pool, `natural` and `total` are both its successes."""

    natural: int
    total: int
    target: int

    @property
    def margin(self) -> int:
        return self.total - self.target


class Play(BoardPlay[SheetT, ItemT, VariantsT]):
    """One run of an action. A rule must do the same whenever it has the same world, command and tape.

    Its bases write the card, change the world and use the map.
    """

    def __init__(self, world: World[SheetT, ItemT, VariantsT], command: Command, driver: Driver) -> None:
        super().__init__(world, command, driver)
        self.round_ended_at: int | None = None  # How many lines there were when a round ran out.
        # The kernel's own count of what effects have done in this run, to keep them within their limits.
        self.steps_taken = self.trigger_depth = 0
        self.gone_down: set[Ref] = set()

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
        shown: Callable[[int], int] | None = None,
    ) -> Reading:
        """Throw once and return only `read(roll)`: odds fork once for each distinct reading.

        Given a function for `dice`, the modifiers size a pool; otherwise they add to the throw.
        `verdict` is public, and is the reading itself if that is text. A `main` roll takes the GM's
        bonus, and `forced` holds the readings for a forced "hit" and "miss". Leave `modifiers` out for dice
        that never take any: given, even empty, they make the total as secret as the roller's sheet.
        `shown` gives the card's result, for dice whose value packs several numbers.
        """
        label = label or rule.title
        if forced and self.command.rulings.force:
            return self.forced_reading(label, forced)
        terms, bare = self.roll_terms(modifiers or (), main=main), modifiers is None
        bonus = sum_of(terms)
        thrown, added = (dice(bonus), 0) if callable(dice) else (dice, bonus)
        target = against.value if against else 0

        def reading_of(natural: int) -> Reading:
            return read(Roll(natural, natural + added, target))

        throw = self.draw(key, thrown, by=by, label=label, read=reading_of)
        reading = reading_of(throw.value)
        said = verdict(reading) if verdict else str(reading) if isinstance(reading, str) else ""
        throw = throw._replace(value=shown(throw.value)) if shown else throw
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
        terms = tuple(modifiers)
        if not main:
            return terms
        rulings, own = self.command.rulings, self.command.own_modifier
        if own.value:
            label = f"{OWN_MODIFIER.title}: {own.label}" if own.label else ""
            terms += (Modifier(own.value, OWN_MODIFIER, label, audience=Audience.TABLE),)
        if rulings.bonus:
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
            self._driver.accept_typed()
            self.note(GM_RULING, f"{label}: physical dice, typed in.", about=by, audience=Audience.TABLE)
        else:
            throw = self._driver.draw(key, dice, read)
        self.tallies["rolls"] += 1
        self.tallies["dice"] += dice.count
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

    def house_rule(self, path: str, value: object) -> None:
        """Change the campaign's variants, to keep an answer that the GM has given."""
        super().house_rule(path, value)
        self._driver.accept_typed()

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
        if not (world.ruleset.turn_order and world.in_fight(ref)):
            return
        if not reaction and (not world.is_acting(ref) or world.is_surprised(ref)):
            self.ask_permission(ref, "is acting out of turn.", key=OVER_ALLOWANCE)
        elif world.ruleset.allowance(world, ref, (*world.spent(ref), cost)).over:
            kind = cost if cost.casefold().endswith("action") else f"{cost} action"
            self.ask_permission(ref, f"has no {kind} left.", key=OVER_ALLOWANCE)
        self.mark_spent(ref, cost)

    def mark_spent(self, ref: Ref, cost: str) -> None:
        """Record a cost with no question asked, where a rule allows what the budget would not."""
        if self.world.in_fight(ref):
            self.remember(ref, SPENT, [*self.world.spent(ref), cost], until=Moment.TURN_START)
