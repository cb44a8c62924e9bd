"""Opposing a named power with one's own: as it strikes, or while it lasts."""

from collections.abc import Iterator

from tabletop.rules import (
    Choice,
    Command,
    Kind,
    Offer,
    Option,
    Ref,
    Refusal,
    Rule,
    Select,
    Targets,
    Text,
    Tone,
    per_character,
)
from tabletop.systems.mutants.content.citations import character, countering
from tabletop.systems.mutants.play.common import for_a_round, say, tell_owner
from tabletop.systems.mutants.play.hero_points import can_pay, gets, points_left, uses_fiat
from tabletop.systems.mutants.play.nullifying import nullifies, turn_off
from tabletop.systems.mutants.play.opposed_rolls import opposed_check
from tabletop.systems.mutants.play.turn import SWITCHED, spend, switch_to, use_up_push
from tabletop.systems.mutants.play.upkeep import duration_of, is_kept
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.attack_stats import UNARMED, Attack
from tabletop.systems.mutants.sheet.conditions import Freedom, freedom, is_down
from tabletop.systems.mutants.sheet.descriptors import are_opposed, declared, descriptors_of, is_called
from tabletop.systems.mutants.sheet.held import Held
from tabletop.systems.mutants.sheet.powers import held_power, held_powers, rank, working
from tabletop.systems.mutants.sheet.stat import stat
from tabletop.systems.mutants.sheet.vocabulary import Duration, Effect
from tabletop.systems.mutants.sheet.world import Play, World

READY = "countering"
_RULE = countering.COUNTERING
_NO = "no"
_NAMED = Text(
    "named",
    "Their power",
    hint="Its name, effect or descriptor. If that leaves any doubt, the GM picks.",
    prominent=True,
)


def _own_powers(world: World, ref: Ref) -> list[Held]:
    """Those that can be turned on something come first."""
    able = (h for h in held_powers(world, ref) if not (h.is_equipment or h.nullified))
    return sorted(able, key=lambda held: held.power.entry.aimed_range is None)


def counter_options(world: World, ref: Ref) -> tuple[Option, ...]:
    powers = [Choice(held.key, held.power.title) for held in _own_powers(world, ref)]
    return (Select("power", "Counter with", powers, prominent=True), _NAMED) if powers else ()


def counter_offers(world: World, ref: Ref) -> Iterator[Offer]:
    if not is_down(world, ref) and (options := counter_options(world, ref)):
        detail = "One that is being kept up"
        yield Offer("counter_power", "Counter a power", Kind.POWER, "", detail, Targets.ONE, options)
        if world.in_fight(ref):
            detail = "The next power that hits you"
            yield Offer("ready_counter", "Ready a counter", Kind.POWER, detail=detail, options=options[:1])


def _opposes(mine: Held, theirs: Held) -> bool:
    opposed = are_opposed(descriptors_of(mine.power), descriptors_of(theirs.power))
    return opposed or nullifies(mine.power, theirs)


def _contest(play: Play, ref: Ref, mine: Held, foe: Ref, theirs: Held, rule: Rule) -> bool:
    world = play.world
    check = traits.power_check(world, ref, mine, "Power check")
    return opposed_check(
        play, check, traits.power_check(world, foe, theirs, "Power"), rule, main=ref == play.command.actor
    )


def _ongoing(world: World, ref: Ref) -> list[Held]:
    """What was left standing comes before what is on its owner."""
    lasting = (
        held
        for held in held_powers(world, ref)
        if held.working
        and not held.is_equipment
        and duration_of(world, held.power) not in (Duration.INSTANT, Duration.PERMANENT)
    )
    found = [
        held
        for held in lasting
        if is_kept(world, ref, held.key)
        or held.power.has("Aura")
        or (held.power.entry.range == "personal" and held.power.effect is not Effect.DUPLICATION)
    ]
    return sorted(found, key=lambda held: not is_kept(world, ref, held.key))


def _picked(play: Play, command: Command) -> Held | None:
    """The player cannot be shown a foe's powers, so what their words leave open goes to the GM."""
    world, named = play.world, command.choice("named")
    ongoing = _ongoing(world, command.target)
    meant = [held for held in ongoing if is_called(held.power, named)] if named else ongoing
    if len(meant) == 1 or not ongoing:
        return next(iter(meant), None)
    choices = [
        *(Choice(held.key, held.power.title) for held in meant or ongoing),
        Choice(_NO, "None of them"),
    ]
    what = f'"{named}"' if named else "a power"
    prompt = f"{world.name(command.actor)} counters {what} of {world.name(command.target)}. Which is it?"
    key = play.ask("counter.power", None, choices, prompt=prompt, default=choices[0].value, rule=_RULE)
    return next((held for held in ongoing if held.key == key), None)


def _counter_ongoing(play: Play, mine: Held, theirs: Held | None, rule: Rule) -> None:
    ref, foe = play.command.actor, play.command.target
    if theirs is None:
        play.headline("Nothing to counter", about=foe)
        return
    if not _opposes(mine, theirs):
        detail = f"It is {mine.power.title} against {theirs.power.title}. Allow it if one suits the other."
        play.ask_permission(ref, "counters with a power that is no known opposite.", detail=detail)
    switch_to(play, ref, mine)
    won = _contest(play, ref, mine, foe, theirs, rule)
    if won:
        turn_off(play, foe, [theirs], ref, _RULE, "Countered")
    play.headline("Countered" if won else "Not countered", about=foe, tone=Tone.GOOD if won else Tone.NEUTRAL)
    use_up_push(play, ref)


def counter_power(play: Play, command: Command) -> None:
    if command.target == command.actor:
        raise Refusal("Pick whoever has the power that you want to counter.")
    mine = held_power(play.world, command.actor, command.choice("power"))
    spend(play, command.actor, "standard")
    _counter_ongoing(play, mine, _picked(play, command), _RULE)


def instant_counter(play: Play, command: Command) -> None:
    """For a hero point. If the foe keeps nothing up, it meets their best power, and the GM does the rest."""
    world, ref, foe = play.world, command.actor, command.target
    mine = held_power(world, ref, command.choice("power"))
    if not gets(play, ref, character.COUNTER, against=foe):
        return
    # A command that was stored before a power could be named has no such option.
    if "named" in command.options and (command.choice("named") or _ongoing(world, foe)):
        _counter_ongoing(play, mine, _picked(play, command), character.COUNTER)
        return
    theirs = max(
        (h for h in held_powers(world, foe) if h.working), key=lambda h: rank(world, foe, h), default=None
    )
    check = traits.power_check(world, ref, mine, "Power check")
    resisting = (
        traits.power_check(world, foe, theirs, "Power")
        if theirs
        else stat(world, foe, "power_check", "Power")
    )
    switch_to(play, ref, mine)
    won = opposed_check(play, check, resisting, character.COUNTER)
    play.headline("Countered" if won else "Not countered", about=foe, tone=Tone.GOOD if won else Tone.NEUTRAL)


def ready_counter(play: Play, command: Command) -> None:
    ref = command.actor
    held = held_power(play.world, ref, command.choice("power"))
    spend(play, ref, "standard")
    switch_to(play, ref, held)
    say(play, _RULE, ref, "stands ready to counter.")
    for_a_round(play, ref, READY, _RULE, power=held.key)


def is_countered(play: Play, used: Attack, target: Ref) -> bool:
    """Whether the target of a power that has hit stops it with one of their own."""
    attacker = play.command.actor
    if used is UNARMED or used.held.is_equipment or target == attacker:
        return False
    for held in working(play.world, target, Effect.NULLIFY):
        if held.power.has("Power Resistance") and nullifies(held.power, used.held):
            say(play, countering.POWER_RESISTANCE, target, "resists the power.")
            if _contest(play, target, held, attacker, used.held, countering.POWER_RESISTANCE):
                return True
    mine = _readied(play, used, target) or _bought(play, used, target)
    if mine is None:
        return False
    tell_owner(play, _RULE, target, f"counters with {mine.power.title}.")
    return _contest(play, target, mine, attacker, used.held, _RULE)


def _readied(play: Play, used: Attack, ref: Ref) -> Held | None:
    world = play.world
    ready = world.conditions(ref).get(READY)
    if ready is None or freedom(world, ref) is Freedom.NOTHING:
        return None
    mine = next((h for h in held_powers(world, ref) if h.working and h.key == ready.data.get("power")), None)
    if mine is None:
        return None
    prompt = f"{world.name(ref)} is ready with {mine.power.title}. Can that counter {used.power.title}?"
    if not _opposes(mine, used.held) and not play.confirm(
        "counter.suits", None, prompt, yes="It can", no="It cannot", default=True, rule=_RULE
    ):
        return None
    play.remove_condition(ref, READY, rule=_RULE, quiet=True)
    return mine


@per_character
def _opposing(world: World, ref: Ref, used: Attack) -> list[Held]:
    theirs = descriptors_of(used.power)
    return [
        held
        for held in held_powers(world, ref)
        if held.power.entry.aimed_range
        and not (held.is_equipment or held.power.has("Power Resistance"))
        and (are_opposed(declared(held.power), theirs) or nullifies(held.power, used.held))
    ]


def _bought(play: Play, used: Attack, ref: Ref) -> Held | None:
    """Only someone whose sheet says that a power opposes this one is asked."""
    world, rule = play.world, character.COUNTER
    if not can_pay(world, ref, rule) or freedom(world, ref) is Freedom.NOTHING:
        return None
    able = {
        held.key: held
        for held in _opposing(world, ref, used)
        if held.working or (held.usable and not world.recall(ref, SWITCHED))
    }
    if not able:
        return None
    price = "Use GM fiat" if uses_fiat(world, ref) else "Spend a hero point"
    prompt = f"A power is about to strike {world.name(ref)}. {price} to counter it?"
    prompt += points_left(world, ref)
    choices = [
        *(Choice(key, f"Counter with {h.power.title}") for key, h in able.items()),
        Choice(_NO, "Let it come"),
    ]
    mine = able.get(play.ask("counter", ref, choices, prompt=prompt, default=_NO, rule=rule))
    if mine is None or not gets(play, ref, rule, against=play.command.actor):
        return None
    switch_to(play, ref, mine)
    return mine
