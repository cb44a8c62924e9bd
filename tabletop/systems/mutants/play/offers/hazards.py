"""The rarer manoeuvres, and the hazards that the GM puts a character through."""

from collections.abc import Iterator
from dataclasses import replace

from tabletop.rules import Choice, Kind, Number, Offer, Ref, Select, Targets, Toggle
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.play.hazards import EXPOSURES
from tabletop.systems.mutants.play.offers.attacks import LETHAL
from tabletop.systems.mutants.play.offers.feat_options import favored
from tabletop.systems.mutants.play.suffocation import SUFFOCATING
from tabletop.systems.mutants.sheet.conditions import is_down
from tabletop.systems.mutants.sheet.powers import feat_ranks
from tabletop.systems.mutants.sheet.world import World

_ONE, _MANOEUVRE = Targets.ONE, Kind.MANOEUVRE
_OVERRUN = Offer("overrun", "Overrun", _MANOEUVRE, detail="Run a foe down", targets=_ONE, chances=True)
_IN_A_FIGHT = (
    Offer("trip", "Trip", _MANOEUVRE, detail="Knock prone", targets=_ONE, chances=True),
    Offer(
        "disarm",
        "Disarm",
        _MANOEUVRE,
        detail="Damage against Strength",
        targets=_ONE,
        chances=True,
        options=(Toggle("ranged", "With a ranged attack", hint="−4.", prominent=True),),
    ),
    Offer(
        "sunder",
        "Sunder",
        _MANOEUVRE,
        detail="Break a held weapon",
        targets=_ONE,
        chances=True,
        options=(Toggle("ranged", "With a ranged attack", prominent=True),),
    ),
    Offer("block", "Block", _MANOEUVRE, detail="Parry melee hits for a round"),
    Offer(
        "slam",
        "Slam",
        _MANOEUVRE,
        detail="Full action, hurts both",
        targets=_ONE,
        chances=True,
        options=(Toggle("accelerated", "At double speed", hint="+4 damage, not +2.", prominent=True), LETHAL),
    ),
    Offer(
        "throw_object",
        "Throw an object",
        _MANOEUVRE,
        detail="Lift and throw",
        targets=_ONE,
        chances=True,
        options=(
            Number("pounds", "Weight (lb)", 1, 10**9, default=20, prominent=True),
            Toggle("in_hand", "Already lifted", hint="A standard action, not a full one.", prominent=True),
            LETHAL,
        ),
    ),
)
_FALL = Offer(
    "fall",
    "Hazard: a fall",
    _MANOEUVRE,
    options=(
        Number("feet", "Height (ft)", 1, 100_000, default=30, prominent=True),
        replace(LETHAL, default=True, prominent=True),
    ),
    gm_only=True,
    helpful=True,
    through_walls=True,
)
_HAZARDS = (
    _FALL,
    # An offer of its own, or the bar's last target would become the catcher unnoticed.
    replace(
        _FALL,
        subject="caught",
        label="Hazard: a fall, with a catch",
        detail="The target catches",
        targets=_ONE,
    ),
    Offer(
        "run_out_of_air",
        "Hazard: no air",
        _MANOEUVRE,
        options=(
            Toggle("at_once", "No time for a breath", prominent=True),
            Number(
                "rounds", "Rounds that pass now", 0, 100, hint="In a fight, each turn is one.", prominent=True
            ),
        ),
        gm_only=True,
    ),
    Offer(
        "catch_fire",
        "Hazard: fire",
        _MANOEUVRE,
        options=(Number("damage", "Damage bonus", 0, 30, default=2, prominent=True),),
        gm_only=True,
    ),
    Offer(
        "exposure",
        "Hazard: heat, cold or hunger",
        _MANOEUVRE,
        options=(
            Select("to", "From", [Choice(*each) for each in EXPOSURES.items()], prominent=True),
            Number(
                "checks",
                "Saves in all",
                1,
                24,
                default=1,
                hint="One an hour, each 10 minutes if intense, or each minute if extreme.",
                prominent=True,
            ),
        ),
        gm_only=True,
    ),
)
_BREATHE = Offer("breathe", "Breathe again", _MANOEUVRE, gm_only=True, urgent=True)


def hazard_offers(world: World, ref: Ref) -> Iterator[Offer]:
    if world.in_fight(ref) and not is_down(world, ref):
        hunted = tuple(favored(world, ref))
        for offer in _IN_A_FIGHT:
            hurts = hunted and LETHAL in offer.options
            yield replace(offer, options=(*offer.options, *hunted)) if hurts else offer
        fast = feat_ranks(world, ref, FeatName.FAST_OVERRUN)
        yield replace(_OVERRUN, targets=Targets.MANY) if fast else _OVERRUN
    yield from _HAZARDS
    if SUFFOCATING in world.conditions(ref):
        yield _BREATHE
