"""Passing out, bleeding, first aid and healing."""

from collections.abc import Iterator

from tabletop.rules import (
    Audience,
    Choice,
    Command,
    Kind,
    Number,
    Offer,
    Ref,
    Refusal,
    Rule,
    Select,
    Targets,
    Toggle,
    Tone,
    counted,
    let_time_pass,
)
from tabletop.systems.mass.content import citations as cite
from tabletop.systems.mass.play import bonus_dice, causes, checks, damage, ranges, turn, willpower
from tabletop.systems.mass.play.pools import DicePool, in_words, roll_pool
from tabletop.systems.mass.play.purposes import Purpose
from tabletop.systems.mass.sheet import conditions, traits
from tabletop.systems.mass.sheet.health import Wound
from tabletop.systems.mass.sheet.schema import Attribute
from tabletop.systems.mass.sheet.world import Play, World

MINUTES = {"minutes": 1, "hours": 60, "days": 24 * 60, "weeks": 7 * 24 * 60}
MINUTES_TO_HEAL = {Wound.BASHING: 15, Wound.LETHAL: 2 * MINUTES["days"], Wound.AGGRAVATED: MINUTES["weeks"]}
TURNS_IN_A_MINUTE = 20
SHORTEST_NIGHT = 6 * MINUTES["hours"]

_TIME_OPTIONS = (
    Number("amount", "How long", 1, 999, 1, prominent=True),
    Select("unit", "In", [Choice(unit, unit.title()) for unit in MINUTES], default="hours", prominent=True),
    Toggle("sleep", "Sleep: regain 1 Willpower a night", prominent=True),
)
_DAMAGE_OPTIONS = (
    Number("amount", "Damage", 1, 99, 1, prominent=True),
    Select("kind", "Type", [Choice(k.value, k.title()) for k in Wound], default="lethal", prominent=True),
    Toggle("direct", "Straight to Health, past shields and armour", prominent=True),
)


def is_bleeding(world: World, ref: Ref) -> bool:
    return traits.last_box(world, ref) is Wound.LETHAL and not world.has(ref, conditions.STABILISED)


def is_reeling(world: World, ref: Ref) -> bool:
    return traits.last_box(world, ref) is Wound.BASHING and not world.has(ref, conditions.UNCONSCIOUS)


def stay_awake(play: Play, ref: Ref) -> None:
    pool = DicePool(
        tuple(traits.attribute(play.world, ref, Attribute.STAMINA)), Purpose(("pool", "stay_awake"))
    )
    if roll_pool(play, ref, pool, "Stamina, to stay awake", cite.UNCONSCIOUS, main=False):
        play.headline("Stays awake", about=ref, tone=Tone.WARN)
    else:
        play.add_condition(
            ref, conditions.UNCONSCIOUS, rule=cite.UNCONSCIOUS_EACH_TURN, source=ref, data=conditions.LAPSING
        )
        play.headline("Passes out", about=ref, tone=Tone.BAD)


def bleed(play: Play, ref: Ref, minutes: int) -> None:
    wounds = traits.wounds(play.world, ref)
    damage.wound(play, ref, Wound.LETHAL, min(minutes, wounds.lethal), cite.BLEEDING)
    play.headline("Bleeds to death" if minutes >= wounds.lethal else "Bleeding out", about=ref, tone=Tone.BAD)


def suffer_turn(play: Play, ref: Ref) -> None:
    """What a full health track does as its owner's turn comes."""
    if is_reeling(play.world, ref):
        stay_awake(play, ref)
    elif is_bleeding(play.world, ref):
        turns = play.world.recall(ref, damage.TURNS_BLED, 0) + 1
        play.remember(ref, damage.TURNS_BLED, turns % TURNS_IN_A_MINUTE, until=None)
        if turns == TURNS_IN_A_MINUTE:
            bleed(play, ref, 1)


def roll_to_stay_awake(play: Play, command: Command) -> None:
    stay_awake(play, command.actor)


def take_damage(play: Play, command: Command) -> None:
    """A fall, a fire, or anything else that no attack rolled for."""
    ref, amount, kind = command.actor, command.number("amount"), Wound(command.choice("kind"))
    damage.strike(play, ref, damage.hazard(play, ref, amount, kind, direct=command.flag("direct")))


def mark_wound(play: Play, command: Command) -> None:
    damage.wound(play, command.actor, Wound(command.subject), 1)


def erase_wound(play: Play, command: Command) -> None:
    wounds, kind = traits.wounds(play.world, command.actor), Wound(command.subject)
    damage.set_wounds(play, command.actor, wounds.healed(kind), cite.HEALTH)


def first_aid(play: Play, command: Command) -> None:
    ref, patient = command.actor, command.target
    if not is_bleeding(play.world, patient):
        raise Refusal(f"{play.world.name(patient)} is not bleeding out. Other wounds heal with rest.")
    ranges.reach_to(play, ref, patient, advice="Move next to them first.")
    if command.flag("hospital"):
        turn.take_long(play, ref, "give an hour's care")
    attribute = Attribute.INTELLIGENCE if command.flag("hospital") else Attribute.DEXTERITY
    skill = play.world.variants.skill_for("first_aid")
    pool = checks.chosen_pool(play, command, attribute, skill)
    turn.take_action(play, ref)
    successes = roll_pool(play, ref, pool, checks.title(attribute, skill), cite.FIRST_AID, other=patient)
    so_far = play.world.recall(patient, damage.FIRST_AID, 0) + successes
    needed = traits.wounds(play.world, patient).total
    interval = "an hour" if command.flag("hospital") else "a minute"
    text = f"{so_far} of {in_words(needed)}. Each roll is {interval}."
    play.note(cite.FIRST_AID, text, about=patient, audience=Audience.OWNER)
    play.forget(patient, damage.TURNS_BLED)
    if so_far >= needed:
        play.forget(patient, damage.FIRST_AID)
        play.add_condition(
            patient,
            conditions.STABILISED,
            rule=cite.FIRST_AID,
            source=patient,
            data=conditions.LAPSING,
            quiet=True,
        )
        play.headline("Stabilised", about=patient, tone=Tone.GOOD)
    else:
        play.remember(patient, damage.FIRST_AID, so_far, until=None)
        play.headline("Still bleeding", about=patient, tone=Tone.WARN)


def rest(play: Play, command: Command) -> None:
    ref, minutes = command.actor, command.number("amount") * MINUTES[command.choice("unit")]
    if not is_bleeding(play.world, ref):
        span = counted(command.number("amount"), command.choice("unit").removesuffix("s"))
        turn.take_long(play, ref, f"let {span} pass")
        if command.flag("sleep") and minutes < SHORTEST_NIGHT:
            play.ask_permission(ref, f"would count {span} as a night's sleep.", key="nap")
        _let_the_scene_end(play, ref)
        let_time_pass(play, 60 * minutes, [ref])
    if is_bleeding(play.world, ref):  # Perhaps only now, without the Health of going berserk.
        _bleed_untreated(play, ref, minutes)
        return
    if not _reave_forbids_healing(play, ref):
        _heal(play, ref, minutes)
    if command.flag("sleep"):
        willpower.regain(play, ref, max(1, minutes // MINUTES["days"]))
    play.headline("Rests", about=ref, tone=Tone.GOOD)


def _reave_forbids_healing(play: Play, ref: Ref) -> bool:
    if blocked := traits.condition_value(play.world, ref, conditions.REAVED, "blocks healing"):
        play.note(cite.REAVE, "Nothing heals while Reave lasts.", about=ref, audience=Audience.TABLE)
    return bool(blocked)


def heal(play: Play, ref: Ref, points: int, worst: Wound, rule: Rule) -> None:
    """Erase wounds from the right, up to those of the `worst` kind. The dead stay dead."""
    if traits.is_dead(play.world, ref) or _reave_forbids_healing(play, ref):
        return
    wounds = traits.wounds(play.world, ref)
    while points and (kind := wounds.lightest) and kind.severity <= worst.severity:
        wounds, points = wounds.healed(kind), points - 1
    damage.set_wounds(play, ref, wounds, rule)


def _let_the_scene_end(play: Play, ref: Ref) -> None:
    play.note(cite.TIME_PASSING, "The scene is over.", about=ref, audience=Audience.OWNER)
    causes.new_scene(play, ref)
    if not traits.is_down(play.world, ref):
        play.remove_condition(ref, conditions.PRONE, rule=cite.TIME_PASSING, quiet=True)


def _bleed_untreated(play: Play, ref: Ref, minutes: int) -> None:
    if minutes >= traits.wounds(play.world, ref).lethal:
        prompt = f"{play.world.name(ref)} will bleed to death in that time without first aid."
        if not play.confirm(
            "bleed", None, prompt, yes="So be it", no="Not yet", default=True, rule=cite.BLEEDING
        ):
            play.headline("Needs first aid", about=ref, tone=Tone.WARN)
            return
    bleed(play, ref, minutes)
    if play.world.fight is None:
        _let_the_scene_end(play, ref)
        let_time_pass(play, 60 * minutes, [ref])


def _heal(play: Play, ref: Ref, minutes: int) -> None:
    """Time too short to heal the next wound is kept towards it."""
    wounds, minutes = traits.wounds(play.world, ref), minutes + play.world.recall(ref, damage.RESTED, 0)
    while (kind := wounds.lightest) and minutes >= MINUTES_TO_HEAL[kind]:
        wounds, minutes = wounds.healed(kind), minutes - MINUTES_TO_HEAL[kind]
    damage.set_wounds(play, ref, wounds, cite.HEALING)
    play.remember(ref, damage.RESTED, minutes if wounds.total else 0, until=None)
    if not traits.last_box(play.world, ref):
        play.remove_condition(ref, conditions.UNCONSCIOUS, rule=cite.UNCONSCIOUS_EACH_TURN)
        play.remove_condition(ref, conditions.STABILISED, rule=cite.FIRST_AID, quiet=True)


def aid_offers(world: World, ref: Ref) -> Iterator[Offer]:
    options = [
        Toggle("hospital", "In a hospital", hint="Intelligence, and an hour a roll."),
        *bonus_dice.options(world, ref, world.variants.skill_for("first_aid")),
    ]
    detail = "Stop someone bleeding out"
    yield Offer(
        "first_aid",
        "First aid",
        Kind.MANOEUVRE,
        detail=detail,
        targets=Targets.ONE,
        options=options,
        helpful=True,
    )


def offers(world: World, ref: Ref) -> Iterator[Offer]:
    for kind in Wound:
        if getattr(traits.wounds(world, ref), kind):
            yield Offer("erase_wound", f"Erase one {kind}", Kind.SHEET, kind.value)
    if traits.is_dead(world, ref):
        return
    for kind in Wound:
        yield Offer("mark_wound", f"Mark one {kind}", Kind.SHEET, kind.value)
    yield Offer("take_damage", "Take damage", Kind.SHEET, options=_DAMAGE_OPTIONS)
    yield Offer(
        "rest",
        "Let time pass",
        Kind.SHEET,
        detail="The scene ends. Wounds heal, or bleed",
        options=_TIME_OPTIONS,
    )
    if is_reeling(world, ref) and not world.in_fight(ref):
        yield Offer("stay_awake", "Stay awake", Kind.CHECK, detail="Stamina")
