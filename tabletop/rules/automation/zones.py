"""A zone on the map gives a condition to whoever stands in it, and may harm them. The host says who does."""

from collections.abc import Mapping, Sequence
from typing import Any

from tabletop.rules.automation import triggers
from tabletop.rules.automation.books import carried_by
from tabletop.rules.automation.durations import HARM, SECRET_ZONE, ZONE
from tabletop.rules.dice import parse_die
from tabletop.rules.effects.schema import CONDITION, Trigger
from tabletop.rules.effects.vocabulary import Carried, Harm
from tabletop.rules.explain import (
    DIFFICULT_GROUND,
    FIRE,
    HAZARD,
    TRAP,
    UNSEEN_CAUSE,
    ZONES,
    Audience,
    Modifier,
    Ref,
    Rule,
    Tone,
)
from tabletop.rules.offers import Command
from tabletop.rules.play import Play
from tabletop.rules.wording import length


def set_zones(play: Play, command: Command) -> None:
    """The option `zones` has, for each character, the id and the condition of every zone that they are in.

    `passed` has those that they walked through on the way, in order.
    `secret` lists the ids of those that players do not know of, and `harms` has a `HARM` by id.
    `traps` lists those that have sprung, each with whom it `caught`.
    `slowed` has what difficult ground added to each character's move.
    """
    for ref, more in sorted(command.options.get("slowed", {}).items()):
        text = f"Difficult ground costs {play.world.name(ref)} {length(more, play.world.ruleset.unit)} more."
        play.note(DIFFICULT_GROUND, text, about=ref, audience=Audience.TABLE)
    for ref, zones in sorted(command.options["zones"].items()):
        stays = {zone: kind for zone, kind in zones.items() if zone in _held(play, ref)}
        for zone, kind in command.options.get("passed", {}).get(ref, ()):
            _stand_in(play, ref, stays | {zone: kind})
        _stand_in(play, ref, zones)
    for trap in command.options.get("traps", ()):  # Last, since a walk ends at one.
        for ref in trap["caught"]:
            _catch(play, ref, trap)


def start_turn(play: Play, ref: Ref) -> None:
    if not play.world.conditions(ref):
        return
    for _, condition in sorted(play.world.conditions(ref).items()):
        if harm := condition.data.get(HARM):
            _endure(play, ref, harm)


def _held(play: Play, ref: Ref) -> dict[str, tuple[str, str]]:
    """The key and the kind of the condition that each zone has given."""
    return {
        condition.data[ZONE]: (key, condition.kind)
        for key, condition in play.world.conditions(ref).items()
        if ZONE in condition.data
    }


def _stand_in(play: Play, ref: Ref, zones: dict[str, str]) -> None:
    held, harms = _held(play, ref), play.command.options.get("harms", {})
    stays = {zone for zone, (_, kind) in held.items() if zones.get(zone) == kind}
    for zone, (key, kind) in sorted(held.items()):
        if not (condition := play.world.conditions(ref).get(key)):  # Leaving another zone has ended it.
            continue
        if zone not in stays:
            play.remove_condition(ref, key, rule=UNSEEN_CAUSE if condition.data.get(SECRET_ZONE) else ZONES)
            _fire(play, Trigger.LEAVE_ZONE, ref, kind)
        elif condition.data.get(HARM) != harms.get(zone):
            data = condition.data | {HARM: harms.get(zone)}
            play.put_condition(ref, key, condition.model_copy(update={"data": data}))
    for zone in sorted(zones.keys() - stays):
        secret = zone in play.command.options.get("secret", ())
        data = {ZONE: zone, SECRET_ZONE: True} if secret else {ZONE: zone}
        if harm := harms.get(zone):
            data[HARM] = harm
        rule = UNSEEN_CAUSE if secret else ZONES
        play.add_condition(ref, zones[zone], rule=rule, key=f"zone.{zone}", data=data, quiet=bool(harm))
        if harm:
            _endure(play, ref, harm)
        _fire(play, Trigger.ENTER_ZONE, ref, zones[zone])


def _endure(play: Play, ref: Ref, stored: Sequence[Any]) -> None:
    kind, *values = stored
    rule, place = (FIRE, "the fire") if kind == "fire" else (HAZARD, "a harmful zone")
    play.note(rule, f"{play.world.name(ref)} is in {place}.", about=ref, audience=Audience.TABLE)
    _suffer(play, ref, Harm(*values), rule)


def _catch(play: Play, ref: Ref, trap: Mapping[str, Any]) -> None:
    """Its condition is no zone's: it stays when they walk away."""
    play.headline(f"{trap['name']} springs", about=ref, tone=Tone.WARN)
    play.note(TRAP, f"{play.world.name(ref)} is in its way.", about=ref, audience=Audience.TABLE)
    if _suffer(play, ref, Harm(*trap["harm"]), TRAP) and (kind := trap["condition"]):
        play.add_condition(ref, kind, rule=TRAP)
        _fire(play, Trigger.ENTER_ZONE, ref, kind)


def _suffer(play: Play, ref: Ref, harm: Harm, rule: Rule) -> bool:
    """Returns whether they failed to avoid it."""
    words, before, name = play.world.ruleset.effect_vocabulary, play.world, play.world.name(ref)
    check = next((one for one in words.checks if one.key == harm.check), None)
    if check and check.roll(play, ref, harm.difficulty, rule).startswith("success"):
        play.note(rule, f"{name} avoids it.", about=ref, audience=Audience.TABLE)
        return False
    damage = next((one for one in words.damage if one.stored_as == harm.damage), None)
    if amount := _amount(play, ref, harm, rule):
        if damage:
            damage.run(play, ref, amount, rule, None)
        else:
            text = f"The {before.ruleset.gm_title} rules on what {amount} harm does to {name}."
            play.note(rule, text, about=ref, audience=Audience.TABLE)
    triggers.after_change(play, before)
    return True


def _amount(play: Play, ref: Ref, harm: Harm, rule: Rule) -> int:
    if not harm.dice:
        return max(0, harm.amount)
    return play.roll(
        "zone.harm",
        parse_die(harm.dice),
        by=ref,
        rule=rule,
        label=f"{rule.title} damage" if rule is not HAZARD else "Damage",
        modifiers=(Modifier(harm.amount, rule),) if harm.amount else (),
        read=lambda roll: max(0, roll.total),
    )


def _fire(play: Play, trigger: Trigger, ref: Ref, kind: str) -> None:
    triggers.fire(play, trigger, ref, only=carried_by(play.world, ref, [Carried(CONDITION, kind)]))
