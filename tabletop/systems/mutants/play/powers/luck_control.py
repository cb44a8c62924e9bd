"""Luck Control's worse roll. Its other uses are questions, which `play.hero_points` asks."""

from collections.abc import Iterator

from tabletop.rules import Command, Kind, Offer, Ref, Refusal, Targets, Tone
from tabletop.rules.automation.durations import LASTS
from tabletop.rules.effects.schema import Lasts
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.contact import need_another
from tabletop.systems.mutants.play.hero_points import can_pay, pay, uses_fiat
from tabletop.systems.mutants.play.powers.placing import can_use, chosen_power, pay_for
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.sight import check_perceived
from tabletop.systems.mutants.sheet.held import Held
from tabletop.systems.mutants.sheet.modes import WORSE_ROLL, has_mode
from tabletop.systems.mutants.sheet.stat import JINXED
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play, World


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    able = can_use(world, ref, held) and can_pay(world, ref, held.power.entry.rule)
    if able and has_mode(world, ref, Effect.LUCK_CONTROL, WORSE_ROLL):
        detail = f"{'GM fiat' if uses_fiat(world, ref) else 'Hero point'}, at any moment"
        yield Offer("jinx", f"{held.power.title}: worse roll", Kind.POWER, held.key, detail, Targets.ONE)


def jinx(play: Play, command: Command) -> None:
    ref, held, target = command.actor, chosen_power(play), command.target
    rule = held.power.entry.rule
    need_another(play)
    if play.world.has(target, JINXED):
        raise Refusal("Their next roll is already the worse of two.")
    check_perceived(play, target)
    pay_for(play, held)
    pay(play, ref, rule, against=target)
    play.add_condition(target, JINXED, rule=rule, data={LASTS: Lasts.FIGHT.value}, quiet=True)
    say(play, rule, target, "makes their next roll twice, and keeps the worse.")
    play.headline("Out of luck", about=target, tone=Tone.BAD)


PROCEDURES = (Procedure((Effect.LUCK_CONTROL,), actions={"jinx": jinx}, uses=("jinx",), offers=_offers),)
