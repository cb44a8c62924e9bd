"""Mental grappling, by itself or as the first step of a mental power."""

from tabletop.rules import Command, Condition, Moment, Ref, Refusal, Tone, after_attack
from tabletop.systems.mutants.content.attack_facts import attack_facts
from tabletop.systems.mutants.content.citations import character, combat, options
from tabletop.systems.mutants.content.power_effects import is_mental
from tabletop.systems.mutants.play.common import say, tell_owner
from tabletop.systems.mutants.play.damage import report, take_damage
from tabletop.systems.mutants.play.holds import MIND, let_go, partner, partners, take_hold
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.play.opposed_rolls import opposed_check
from tabletop.systems.mutants.play.turn import spend
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.attack_stats import attacks
from tabletop.systems.mutants.sheet.modifiers import bonus
from tabletop.systems.mutants.sheet.powers import Held, held_powers, working
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.stat import Stat, stat
from tabletop.systems.mutants.sheet.vocabulary import Effect, Trait
from tabletop.systems.mutants.sheet.world import Play, World

_JUST_PINNED = "just pinned"
_PRESSURE = Power(name="Mental pressure", effect=Effect.MENTAL_BLAST)
_PRESSURE_FACTS = attack_facts("", melee=False, mental=True)
_BODILY = ("bound", "paralyzed", "pinned")


def mental_bonus(world: World, ref: Ref, using: Held | None = None) -> Stat:
    """The Will save, or by default the best mental power's rank if that is higher."""
    save = traits.save(world, ref, Trait.WILL)
    will = save._replace(own=bonus("Mental grapple", ref, *save.own.modifiers))
    if world.variants.mental_grapple_bonus == "will":
        return will.also("mental_grapple")
    powers = [
        held
        for held in held_powers(world, ref)
        if (held.working or held == using)
        and (is_mental(held.power) or held.power.effect is Effect.TELEPATHY)
    ]
    ways = [will, *(traits.power_check(world, ref, held, "Mental grapple") for held in powers)]
    return max(ways, key=lambda way: way.value).also("mental_grapple")


def _wins(play: Play, ref: Ref, other: Ref, using: Held | None = None) -> bool:
    world = play.world
    rule = combat.MENTAL_GRAPPLE if using is None else options.PIN_FOR_EFFECT
    resisting = mental_bonus(world, other)
    return opposed_check(play, mental_bonus(world, ref, using), resisting, rule, resisted_as="saves")


def _pin(play: Play, ref: Ref, other: Ref, using: Held | None = None) -> None:
    """A pin that was won with a power is good for that power alone."""
    data = {"power": using.key if using else ""}
    play.add_condition(other, MIND.pinned, rule=MIND.rule, source=ref, data=data, quiet=True)
    if play.world.is_acting(ref):
        play.remember(ref, f"{_JUST_PINNED}.{other}", True, until=Moment.TURN_END)


def _pinning_powers(world: World, ref: Ref) -> list[str]:
    """The keys of the powers that can keep a grapple going just now."""
    if world.variants.mental_grapple != "on":
        return []
    return [attack.key for attack in attacks(world, ref) if attack.held.working and is_mental(attack.power)]


def can_hold_minds(world: World, ref: Ref) -> bool:
    return bool(working(world, ref, Effect.TELEPATHY) or _pinning_powers(world, ref))


def can_keep_pin(world: World, ref: Ref, pin: Condition) -> bool:
    return not pin.data.get("power") or pin.data["power"] in _pinning_powers(world, ref)


def pinned_for_effect(play: Play, ref: Ref, target: Ref, using: Held) -> bool:
    """Whether a mental power may go ahead now. If not, this action went on the grapple."""
    world, rule = play.world, options.PIN_FOR_EFFECT
    if world.variants.mental_grapple == "off" or not traits.has_mind(world, target):
        return True
    instant = world.variants.mental_grapple == "instant"
    pin = world.conditions(target).get(MIND.pinned)
    if pin and pin.source == ref and pin.data.get("power", "") in ("", using.key):
        if not instant and world.recall(ref, f"{_JUST_PINNED}.{target}"):
            raise Refusal("A mental pin takes a round. The power can follow next turn.")
        say(play, rule, target, "is mentally pinned, and saves at the usual bonus.")
        return True
    must_lock_first = not world.variants.first_win_pins and target not in partners(world, ref, MIND)
    if not all(_wins(play, ref, target, using) for _ in range(2 if instant and must_lock_first else 1)):
        report(play, target, "no_effect", "Mind holds")
        return False
    if instant:
        say(play, rule, target, "is pinned for an instant.")
        return True
    take_hold(play, ref, target, MIND)
    if must_lock_first:
        say(play, options.FIRST_WIN_PINS, ref, "must win again to pin.")
        report(play, target, "hindered", "Minds locked")
        return False
    _pin(play, ref, target, using)
    say(play, options.FIRST_WIN_PINS, ref, "can use the power next turn.")
    report(play, target, "hindered", "Mentally pinned")
    return False


def start(play: Play, command: Command) -> None:
    ref, target = command.actor, command.target
    if ref == target:
        raise Refusal("Pick someone else's mind.")
    spend(play, ref, "standard", despite=_BODILY)
    if not traits.has_mind(play.world, target):
        tell_owner(play, character.ABSENT, target, "has no mind to grapple.")
        play.headline("No effect", about=target)
    elif _wins(play, ref, target):
        take_hold(play, ref, target, MIND)
        play.headline("Minds locked", about=target, tone=Tone.WARN)
    else:
        play.headline("Mind holds", about=target)


def struggle(play: Play, command: Command) -> None:
    ref, move = command.actor, command.subject
    other = partner(play.world, ref, MIND)
    if move == "release" or other is None:
        let_go(play, ref, MIND)
        say(play, MIND.rule, ref, "ends the mental grapple.")
        return
    spend(play, ref, "standard", despite=(*_BODILY, MIND.pinned))
    if not (won := _wins(play, ref, other)):
        play.headline("No headway", about=ref)
    elif move == "pin":
        _pin(play, ref, other)
        play.headline("Mentally pinned", about=other, tone=Tone.BAD)
    elif move == "hurt":
        wisdom = traits.ability_modifier(play.world, ref, Trait.WISDOM)
        force = stat(play.world, ref, "damage", _PRESSURE.name).plus(wisdom).against(other, _PRESSURE_FACTS)
        take_damage(
            play, Blow(play.world, ref, other, _PRESSURE, force.in_play(play).modifiers, facts=force.facts)
        )
    elif play.world.has(ref, MIND.pinned):
        play.remove_condition(ref, MIND.pinned, rule=MIND.rule, quiet=True)
        play.headline("Breaks the pin", about=ref, tone=Tone.GOOD)
    else:
        let_go(play, ref, MIND)
        play.headline("Breaks free", about=ref, tone=Tone.GOOD)
    if move == "hurt":
        after_attack(play, ref, other, hit=won, using=(), **_PRESSURE_FACTS)
