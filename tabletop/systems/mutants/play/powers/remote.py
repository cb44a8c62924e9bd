"""ESP, Communication and Datalink, which work far away."""

from collections.abc import Iterator

from tabletop.rules import Arrival, Choice, Command, Kind, Number, Offer, Ref, Select, Targets, Tone, Total
from tabletop.systems.mutants.content.power_effects import extended_feet, extended_range
from tabletop.systems.mutants.play.checks import open_roll, with_effort
from tabletop.systems.mutants.play.common import tell_owner
from tabletop.systems.mutants.play.creations import Made, made_by, send_off, tie_to
from tabletop.systems.mutants.play.powers.noticing import notice_at, watchers, who_notices
from tabletop.systems.mutants.play.powers.placing import PLACE, can_use, chosen_power, pay_for
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.rolls import check
from tabletop.systems.mutants.play.upkeep import keep_up
from tabletop.systems.mutants.sheet import made_sheets
from tabletop.systems.mutants.sheet.held import Held
from tabletop.systems.mutants.sheet.modifiers import difficulty
from tabletop.systems.mutants.sheet.powers import rank, rank_terms
from tabletop.systems.mutants.sheet.senses import SIGHT, types_covered, with_the_party
from tabletop.systems.mutants.sheet.skills import skill_bonus
from tabletop.systems.mutants.sheet.vocabulary import Effect, SkillName
from tabletop.systems.mutants.sheet.world import Play, World

_DC = Number("dc", "DC", 0, 100, hint="0 just rolls.", prominent=True, is_dc=True)
_ELSEWHERE = "elsewhere"
_NEARBY = 30  # Feet, as for sensing someone who is concealed.


def check_extended_range(play: Play, held: Held, place: Ref) -> None:
    """The GM is asked about a wall too, since a token beyond it would lift the fog there."""
    ref = play.command.actor
    if not place:
        return
    if _check_distance(play, held, place) and with_the_party(play.world, ref) and play.walled(ref, place):
        play.ask_permission(ref, "looks beyond a wall.", detail="The power can, and may lift the fog there.")


def _check_distance(play: Play, held: Held, at: Ref) -> bool:
    """Returns False if it took the GM's leave."""
    ref = play.command.actor
    ranks = rank(play.world, ref, held)
    if (feet := play.distance(ref, at) or 0) <= extended_feet(ranks):
        return True
    detail = f"That is {feet:,.0f} ft away, and the limit is {extended_range(ranks)}."
    play.ask_permission(ref, "aims at a place that is out of range.", detail=detail)
    return False


def _listener(world: World, ref: Ref) -> Select:
    others = (Choice(one, f"To {world.name(one)}") for one in world.actors if one != ref)
    return Select("listener", "Listener", [Choice(_ELSEWHERE, "Off the map"), *others], prominent=True)


def _dc(play: Play, held: Held, base: int) -> Total:
    ref = play.command.actor
    return difficulty(base, held.power.entry.rule, ref, *rank_terms(play.world, ref, held))


def _found_out(play: Play, noticed: list[Ref], text: str) -> None:
    """The party reads an NPC's card only if one of them notices. Only the GM learns that an NPC has."""
    world, ref = play.world, play.command.actor
    rule = chosen_power(play).power.entry.rule
    play.set_unseen(not (noticed or with_the_party(world, ref)))
    for one in noticed:
        if with_the_party(world, one):
            play.headline(text.capitalize(), about=one, tone=Tone.WARN)
        else:
            play.note(rule, f"{world.name(one)} {text}.", about=one)


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    if not can_use(world, ref, held):
        return
    title, reach = held.power.title, extended_range(rank(world, ref, held))
    if held.power.effect is Effect.ESP:
        detail = f"{reach}. Pick a place, or who is there"
        yield Offer(
            "look_afar", title, Kind.POWER, held.key, detail, Targets.ANY, (PLACE,), through_walls=True
        )
    elif held.power.effect is Effect.DATALINK:
        yield Offer(
            "link_up", title, Kind.POWER, held.key, f"Computers, within {reach}", options=(_DC, PLACE)
        )
    else:
        detail = f"{reach}. Tick any foe who may overhear"
        options = (_listener(world, ref),)
        yield Offer(
            "send_word", title, Kind.POWER, held.key, detail, Targets.ANY, options, through_walls=True
        )


def look_afar(play: Play, command: Command) -> None:
    world, ref, held, place = play.world, command.actor, chosen_power(play), command.choice("place")
    rule = held.power.entry.rule
    play.set_unseen(not with_the_party(world, ref))
    check_extended_range(play, held, place)
    pay_for(play, held)
    send_off(play, made_by(play.world, ref, held.key))
    keep_up(play, ref, held)
    there = list(command.targets)
    if place:
        distances = ((one, play.distance(one, place)) for one in sorted(world.actors))
        there = [one for one, feet in distances if feet is not None and feet <= _NEARBY]
        there = [one for one in there if not play.walled(one, place)]
        if with_the_party(world, ref) and SIGHT in types_covered(held.power):
            data = tie_to(play, held, Made.SENSOR)
            play.bring_in(Arrival("ESP", made_sheets.sensor(), at=place, fights=False, data=data), by=ref)
    tell_owner(play, rule, ref, "moves their senses elsewhere.")
    checks = [notice_at(play, one, place) for one in watchers(world, ref, there)]
    _found_out(play, who_notices(play, checks, _dc(play, held, 10), rule), "feels watched")


def send_word(play: Play, command: Command) -> None:
    world, ref, held = play.world, command.actor, chosen_power(play)
    rule = held.power.entry.rule
    play.set_unseen(not with_the_party(world, ref))
    if (listener := command.choice("listener")) in world.actors:
        _check_distance(play, held, listener)
    pay_for(play, held)
    tell_owner(
        play,
        rule,
        ref,
        f"sends word to {world.name(listener)}." if listener in world.actors else "sends word.",
    )
    checks = [notice_at(play, one, "") for one in watchers(world, ref, command.targets)]
    _found_out(play, who_notices(play, checks, _dc(play, held, 15), rule), "overhears")


def link_up(play: Play, command: Command) -> None:
    ref, held = command.actor, chosen_power(play)
    rule = held.power.entry.rule
    if place := command.choice("place"):
        _check_distance(play, held, place)
    pay_for(play, held)
    tell_owner(play, rule, ref, "links to a machine.")
    total = with_effort(play, ref, skill_bonus(play.world, ref, SkillName.COMPUTERS))
    if not (dc := command.number("dc")):
        open_roll(play, ref, total, rule)
    elif check(play, ref, total, difficulty(dc, rule), rule, main=True):
        play.headline("Success", about=ref, tone=Tone.GOOD)
    else:
        play.outcome(ref, "miss")
        play.headline("Failure", about=ref, tone=Tone.BAD)


PROCEDURES = (
    Procedure(
        (Effect.ESP, Effect.COMMUNICATION, Effect.DATALINK),
        actions={"look_afar": look_afar, "send_word": send_word, "link_up": link_up},
        uses=("look_afar", "send_word", "link_up"),
        offers=_offers,
    ),
)
