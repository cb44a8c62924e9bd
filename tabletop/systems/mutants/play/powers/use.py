"""The flaws that come into play each time a power is used, whatever it then does."""

from collections.abc import Callable, Mapping

from tabletop.rules import Audience, Command, Modifier, Moment, Ref, counted, d20, per_value
from tabletop.systems.mutants.content.citations import library, upkeep
from tabletop.systems.mutants.content.library import MODIFIERS, POWERS, power_named
from tabletop.systems.mutants.play.afflictions import suffer, tire
from tabletop.systems.mutants.play.common import for_a_round, say, tell_owner
from tabletop.systems.mutants.play.concentration import NOBODY
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.play.links import linked_apart
from tabletop.systems.mutants.play.powers.noticing import use_subtly
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.powers.registry import (
    is_automated,
    modifiers_left_to_gm,
    procedures,
    procedures_of,
)
from tabletop.systems.mutants.play.reserve import use_up_reserve
from tabletop.systems.mutants.play.turn import LINK_PAID, spend_on
from tabletop.systems.mutants.play.wearing import count_up
from tabletop.systems.mutants.sheet.conditions import STATES
from tabletop.systems.mutants.sheet.held import NOT_LISTED
from tabletop.systems.mutants.sheet.powers import Held, held_power, held_powers, rank
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.wear import TOLLS, USES, USES_SPENT, WORN, count_of, has_toll
from tabletop.systems.mutants.sheet.world import Play

Action = Callable[[Play, Command], None]
_WORKS_FROM = 11
_LENGTHS: Mapping[str, int] = {"move": 1, "standard": 2, "full": 3}
_NOTHING_DONE = {"miss", "no_effect"}


def with_flaws(actions: Mapping[str, Action]) -> dict[str, Action]:
    """The game's actions, with those that use a power made subject to its flaws."""
    uses = {key for each in procedures() for key in each.uses}
    flawed = {key: _as_a_use(action) if key in uses else action for key, action in actions.items()}
    return flawed | {"switch_power": _as_a_switch(actions["switch_power"])}


def _as_a_switch(action: Action) -> Action:
    def switch(play: Play, command: Command) -> None:
        ref = command.actor
        held = held_power(play.world, ref, command.choice("power"))
        power = held.power
        if held.working or not _is_only_switched(power.effect) or not has_toll(power):
            action(play, command)
            return
        tell_owner(play, library.SWITCHING_ON, ref, f"uses {power.title}.")
        if _works(play, ref, held):
            action(play, command)
        else:
            play.headline("Fails to work", about=ref)
        _take_toll(play, ref, power)

    return switch


def _as_a_use(action: Action) -> Action:
    def use(play: Play, command: Command) -> None:
        ref = command.actor
        key = command.subject.partition("/")[0]
        held = next((each for each in held_powers(play.world, ref) if each.key == key), None)
        if held is None:
            action(play, command)
            return
        power = held.power
        works = not power.options or _works(play, ref, held)
        if works:
            if power.options and power.has("Subtle") and play.concerns(NOBODY):
                use_subtly(play, power)
            action(play, command)
            if text := _left_to_gm(power):
                play.note(library.LEFT_TO_GM, text, about=ref, audience=Audience.OWNER)
        else:
            if not (play.world.actors[ref].hero or power.entry.attack):
                play.set_unseen(True)  # Nothing shows, and the card would give away an NPC's illusion.
            spend_on(play, ref, power.takes)
            play.headline("Fails to work", about=ref)
            for target in command.targets:
                play.outcome(target, "miss")
        if power.options:
            _side_effect(play, ref, held, works=works)
            _take_toll(play, ref, power)
        if power.options and held.link:
            _pay_for_links(play, ref, held)
        if held.place == NOT_LISTED:
            use_up_reserve(play, ref, key)

    return use


@per_value
def _left_to_gm(power: Power) -> str:
    left = [*filter(None, [power.by_gm]), *modifiers_left_to_gm(power)]
    return f"Left to the GM: {'; '.join(left)}." if left else ""


def _pay_for_links(play: Play, ref: Ref, held: Held) -> None:
    """A linked power that needs targets of its own is used next, within the same action."""
    world, paid = play.world, play.world.recall(ref, LINK_PAID, {})
    if held.key in paid:
        play.remember(ref, LINK_PAID, {k: v for k, v in paid.items() if k != held.key}, until=Moment.TURN_END)
        return
    cost = _LENGTHS.get(held.power.takes, 0)
    waiting = [each for each in linked_apart(world, ref, held) if is_used(each.power.effect)]
    waiting = [each for each in waiting if _LENGTHS.get(each.power.takes, 0) <= cost]
    if waiting and world.is_acting(ref):
        play.remember(
            ref, LINK_PAID, {each.key: each.power.takes.value for each in waiting}, until=Moment.TURN_END
        )
    for each in waiting:
        tell_owner(play, upkeep.LINKED, ref, f"can now use {each.power.title}, for no further action.")


def _works(play: Play, ref: Ref, held: Held) -> bool:
    power, world = held.power, play.world
    if power.has("Five Uses") and count_of(world, ref, USES_SPENT, power) >= USES:
        play.ask_permission(ref, "has no uses of this power left.")
    if power.has("Fades") and power.rank and rank(world, ref, held) <= 0:
        play.ask_permission(ref, "uses a power that has faded away.")
    if not power.has("Unreliable") or play.command.rulings.force:
        return True
    return play.roll(
        "unreliable",
        d20,
        by=ref,
        rule=MODIFIERS["Unreliable"].rule,
        read=lambda die: die.natural >= _WORKS_FROM,
        verdict=lambda works: "Works" if works else "Fails",
    )


def _has_failed(play: Play) -> bool:
    """An action that has no target to name an outcome for names a miss for its actor."""
    outcomes = {play.outcome_for(target) for target in play.command.targets}
    return play.outcome_for(play.command.actor) == "miss" or bool(outcomes and outcomes <= _NOTHING_DONE)


def _side_effect(play: Play, ref: Ref, held: Held, *, works: bool) -> None:
    flaw, world = held.power.option("Side Effect"), play.world
    if flaw is None or not play.concerns(NOBODY) or world.has(ref, "dead", "destroyed"):
        return
    if held.power.ranks_of(flaw.name) > 1 or not works or _has_failed(play):
        named = power_named(flaw.detail)
        effect = (
            named.effect if named and named.attack and named.saves and not named.contest else Effect.STRIKE
        )
        say(play, MODIFIERS[flaw.name].rule, ref, "suffers a side effect.")
        terms = (Modifier(rank(world, ref, held), library.SIDE_EFFECT, "Side effect"),)
        suffer(play, Blow(world, ref, ref, Power(effect=effect), terms, dodging=False, knocks_back=False))


def _take_toll(play: Play, ref: Ref, power: Power) -> None:
    if power.has("Five Uses"):
        left = max(0, USES - count_up(play, ref, USES_SPENT, power))
        tell_owner(play, library.RECHARGING, ref, f"has {counted(left, 'use')} of {power.title} left.")
    if power.has("Fades"):
        lost = count_up(play, ref, WORN, power)
        tell_owner(play, library.RECHARGING, ref, f"has lost {counted(lost, 'point')} of {power.title}.")
    if power.has("Distracting"):
        for_a_round(play, ref, "preoccupied", MODIFIERS["Distracting"].rule)
    if power.has("Tiring"):
        rule = MODIFIERS["Tiring"].rule
        say(play, rule, ref, f"is {STATES[tire(play, ref, rule)].label.lower()} from the strain.")


def is_used(effect: Effect) -> bool:
    """Whether it has an action, and does not just work while it is switched on."""
    return not is_automated(effect) or any(each.uses for each in procedures_of(effect))


def _is_only_switched(effect: Effect) -> bool:
    """A way of moving is used with each move, and a permanent power is never switched on."""
    entry = POWERS[effect]
    return not is_used(effect) and entry.range == "personal" and entry.action == "free"


PROCEDURES = (
    Procedure(modifiers=TOLLS, suits=_is_only_switched),
    Procedure(
        modifiers=(
            "Action",
            "Distracting",
            "Fades",
            "Five Uses",
            "Tiring",
            "Unreliable",
            "Side Effect",
            "Subtle",
            "Linked",
        ),
        suits=is_used,
    ),
)
