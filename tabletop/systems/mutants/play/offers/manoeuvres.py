"""Manoeuvres, holds and powers that are not attacks."""

from collections.abc import Iterator

from tabletop.rules import Choice, Kind, Number, Offer, Ref, Select, Targets, Toggle
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.play.drawing import draw_offers
from tabletop.systems.mutants.play.holds import BODY, MIND, Hold, thralls
from tabletop.systems.mutants.play.offers.attacks import LETHAL
from tabletop.systems.mutants.play.offers.feats import demoralize_offer, feint_offer
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.attack_stats import attacks
from tabletop.systems.mutants.sheet.conditions import is_down
from tabletop.systems.mutants.sheet.powers import feat_ranks, working
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import World

_ONE, _MANOEUVRE = Targets.ONE, Kind.MANOEUVRE
_AIM = Offer("aim", "Aim", _MANOEUVRE, detail="+5 close, +2 far")
_HELP_WITH = Select(
    "with", "Help with", (Choice("attack", "Attack"), Choice("defense", "Defense")), prominent=True
)
_CHOKE = Toggle("choke", "Chokehold", hint="They suffocate while pinned.", prominent=True)


def _in_a_fight(world: World, ref: Ref) -> Iterator[Offer]:
    dodge = 4 + 2 * min(2, feat_ranks(world, ref, FeatName.IMPROVED_DEFENSE))
    yield Offer("total_defense", "Total defense", _MANOEUVRE, detail=f"+{dodge} dodge")
    yield _AIM
    detail = f"+{2 + min(3, feat_ranks(world, ref, FeatName.TEAMWORK))} for them"
    yield Offer(
        "aid",
        "Aid an ally",
        _MANOEUVRE,
        detail=detail,
        targets=_ONE,
        helpful=True,
        options=(_HELP_WITH,),
        chances=True,
    )
    yield feint_offer(world, ref)
    yield demoralize_offer(world, ref)


def anyone_else(world: World, ref: Ref, key: str) -> bool:
    """Whether a hero other than this one has a condition. Foes are left out: they may be hidden."""
    return any(
        key in actor.conditions for other, actor in world.actors.items() if other != ref and actor.hero
    )


def manoeuvre_offers(world: World, ref: Ref) -> Iterator[Offer]:
    if is_down(world, ref):
        return
    yield from _escapes(world, ref)
    if world.has(ref, "prone"):
        cost = "Free" if feat_ranks(world, ref, FeatName.INSTANT_UP) else "Move action"
        yield Offer("stand_up", "Stand up", _MANOEUVRE, detail=cost, urgent=True)
    if world.in_fight(ref):
        all_out = Toggle("all_out", "All out", hint="A full action: four times as far, with no dodge.")
        yield Offer("move", "Move", _MANOEUVRE, detail=f"{traits.speed(world, ref):,} ft", options=(all_out,))
        yield from _in_a_fight(world, ref)
        yield from draw_offers(world, ref)
        if any(attack.power.autofire for attack in attacks(world, ref)):
            yield Offer(
                "covering_fire",
                "Covering fire",
                _MANOEUVRE,
                detail="+4 dodge for an ally",
                targets=_ONE,
                helpful=True,
            )
        if not world.has(ref, "prone"):
            yield Offer("drop_prone", "Drop prone", _MANOEUVRE, detail="Free")
    if not world.has(ref, BODY.locked):
        yield Offer(
            "grab",
            "Grapple",
            _MANOEUVRE,
            detail=f"{traits.grapple(world, ref).value:+}",
            targets=_ONE,
            chances=True,
        )
    yield from _rescues(world, ref)
    yield from _powers(world, ref)


def _escapes(world: World, ref: Ref) -> Iterator[Offer]:
    conditions = world.conditions(ref)
    if BODY.locked in conditions:
        moves = {
            "escape": "Escape the grapple",
            "hurt": "Squeeze",
            "pin": "Pin",
            "throw": "Throw",
            "release": "Let go",
        }
        yield from _hold_moves(world, ref, BODY, "wrestle", moves)
    if MIND.locked in conditions:
        moves = {"escape": "Escape the mental grapple", "release": "End the mental grapple"}
        # A mental power alone may start a grapple, but only to use that power.
        if working(world, ref, Effect.TELEPATHY) or not conditions[MIND.locked].data.get("holder"):
            moves |= {"hurt": "Mental pressure", "pin": "Mental pin"}
        yield from _hold_moves(world, ref, MIND, "mental_struggle", moves)
    if "snare" in conditions:
        yield Offer("break_snare", "Break the snare", _MANOEUVRE, urgent=True)
        yield Offer("slip_snare", "Slip the snare", _MANOEUVRE, detail="Escape Artist", urgent=True)
    if "controlled" in conditions:
        abhorrence = Number("abhorrence", "How much against their nature", 1, 4, default=1, prominent=True)
        yield Offer("resist_order", "Resist an order", _MANOEUVRE, options=(abhorrence,))


def _hold_moves(world: World, ref: Ref, hold: Hold, action: str, moves: dict[str, str]) -> Iterator[Offer]:
    conditions = world.conditions(ref)
    for move, label in moves.items():
        if move != "escape" and hold.pinned in conditions:
            continue
        if move != "release" or conditions[hold.locked].data.get("holder"):
            options = (LETHAL,) if (hold, move) == (BODY, "hurt") else ()
            if (hold, move) == (BODY, "pin") and feat_ranks(world, ref, FeatName.CHOKEHOLD):
                options = (_CHOKE,)
            yield Offer(
                action,
                label,
                _MANOEUVRE,
                subject=move,
                options=options,
                urgent=move in ("escape", "pin", "hurt"),
            )


def _rescues(world: World, ref: Ref) -> Iterator[Offer]:
    npc = not world.actors[ref].hero
    if npc or anyone_else(world, ref, BODY.pinned):
        yield Offer("break_pin", "Break someone's pin", _MANOEUVRE, targets=_ONE, helpful=True)
    if npc or anyone_else(world, ref, "snare"):
        yield Offer(
            "break_snare",
            "Free someone from a snare",
            _MANOEUVRE,
            subject="other",
            targets=_ONE,
            helpful=True,
        )
    yield Offer(
        "first_aid", "First aid", _MANOEUVRE, detail="For the dying or asleep", targets=_ONE, helpful=True
    )


def _powers(world: World, ref: Ref) -> Iterator[Offer]:
    if working(world, ref, Effect.TELEPATHY) and not world.has(ref, MIND.locked):
        yield Offer("mental_grapple", "Mental grapple", Kind.POWER, targets=_ONE)
    if thralls(world, ref):
        yield Offer("give_order", "Give an order", Kind.POWER, detail="Move action")
        yield Offer("release_minds", "Release control", Kind.POWER, detail="Free")
