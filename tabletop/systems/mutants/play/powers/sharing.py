"""Powers that work together or for another: links, Auras, dynamic arrays and loans."""

from collections.abc import Iterator

from tabletop.rules import Command, Kind, Offer, Ref, Refusal, Targets, Tone
from tabletop.systems.mutants.content.citations import upkeep
from tabletop.systems.mutants.content.library import POWERS
from tabletop.systems.mutants.play.arrays import share_array
from tabletop.systems.mutants.play.attack_modifiers import check_reach
from tabletop.systems.mutants.play.common import say, tell_owner
from tabletop.systems.mutants.play.contact import need_another
from tabletop.systems.mutants.play.powers.placing import can_use, check_range, chosen_power, pay_for
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.powers.registry import is_automated
from tabletop.systems.mutants.play.turn import spend, switch_to
from tabletop.systems.mutants.play.upkeep import TIED, keep_up
from tabletop.systems.mutants.sheet.affordable import MOST_RANKS
from tabletop.systems.mutants.sheet.attack_stats import UNARMED
from tabletop.systems.mutants.sheet.held import Held
from tabletop.systems.mutants.sheet.held_changes import GIVES, LENT, at_rank
from tabletop.systems.mutants.sheet.power_sets import holds_sets
from tabletop.systems.mutants.sheet.powers import held_power, rank
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import Duration, Effect
from tabletop.systems.mutants.sheet.world import Play, World

_LENDING = ("Affects Others", "Affects Only Others")


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    if held.usable and not holds_sets(held.power):
        label = f"Lend {held.power.title}"
        yield Offer("lend", label, Kind.POWER, held.key, "By touch", Targets.ONE, helpful=True)


def lend(play: Play, command: Command) -> None:
    world, ref, target = play.world, command.actor, command.target
    held = held_power(world, ref, command.subject)
    if target == ref:
        raise Refusal(f"Pick someone else to lend {held.power.title} to.")
    check_reach(play, world, UNARMED, target)
    spend(play, ref, "standard")
    switch_to(play, ref, held)
    options = tuple(each for each in held.power.options if each.name not in (*_LENDING, "Linked"))
    alone = {"options": options, "array": "", "dynamic": False, "part_of": "", "active": True, "notes": ""}
    power = at_rank(held.power, min(MOST_RANKS, rank(world, ref, held))).model_copy(update=alone)
    _give(play, held, power)


def _give(play: Play, held: Held, power: Power) -> None:
    world, ref, target = play.world, play.command.actor, play.command.target
    data = {GIVES: power.model_dump(mode="json", exclude_defaults=True), TIED: held.key}
    key = f"{LENT}.{power.effect}.{power.trait}"
    play.add_condition(target, LENT, rule=upkeep.LENDING, key=key, source=ref, data=data, quiet=True)
    keep_up(play, ref, held, target)
    say(play, upkeep.LENDING, ref, f"lends a power to {world.name(target)}.")
    tell_owner(play, upkeep.LENDING, target, f"has {power.title} {power.rank}.")
    play.headline("Lent", about=target, tone=Tone.GOOD)


def _time_offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    if can_use(world, ref, held):
        label, detail = f"Share {held.power.title}", f"Super-Speed {rank(world, ref, held)}"
        yield Offer("share_time", label, Kind.POWER, held.key, detail, Targets.ONE, helpful=True)


def share_time(play: Play, command: Command) -> None:
    ref, target, held = command.actor, command.target, chosen_power(play)
    need_another(play)
    check_range(play, held, target)
    pay_for(play, held)
    _give(play, held, Power(effect=Effect.SUPER_SPEED, rank=min(MOST_RANKS, rank(play.world, ref, held))))


def _is_switched_on(effect: Effect) -> bool:
    entry = POWERS[effect]
    return is_automated(effect) and entry.range == "personal" and entry.duration is not Duration.INSTANT


PROCEDURES = (
    Procedure(modifiers=_LENDING, actions={"lend": lend, "share_array": share_array}, offers=_offers),
    Procedure(modifiers=("Linked", "Aura"), suits=lambda effect: POWERS[effect].attack),
    Procedure(modifiers=("Linked",), suits=_is_switched_on),
    Procedure((Effect.TIME_CONTROL,), (), {"share_time": share_time}, ("share_time",), offers=_time_offers),
)
