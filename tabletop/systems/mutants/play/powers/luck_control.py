"""Luck Control's worse roll and point for a friend. `play.hero_points` asks about its other uses."""

from collections.abc import Iterator

from tabletop.rules import Command, Kind, Moment, Offer, Ref, Refusal, Targets, Tone
from tabletop.rules.automation.durations import LASTS
from tabletop.rules.effects.schema import Lasts
from tabletop.systems.mutants.content.citations import library
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.contact import need_another
from tabletop.systems.mutants.play.hero_points import SPONSORED, can_pay, gets, uses_fiat
from tabletop.systems.mutants.play.powers.placing import can_use, chosen_power, pay_for
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.sight import check_perceived
from tabletop.systems.mutants.sheet.held import Held
from tabletop.systems.mutants.sheet.modes import FOR_A_FRIEND, WORSE_ROLL, has_mode
from tabletop.systems.mutants.sheet.senses import same_side
from tabletop.systems.mutants.sheet.stat import JINXED
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play, World


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    able = can_use(world, ref, held) and can_pay(world, ref, held.power.entry.rule)
    if able and has_mode(world, ref, Effect.LUCK_CONTROL, WORSE_ROLL):
        detail = f"{'GM fiat' if uses_fiat(world, ref) else 'Hero point'}, at any moment"
        yield Offer("jinx", f"{held.power.title}: worse roll", Kind.POWER, held.key, detail, Targets.ONE)
    if able and has_mode(world, ref, Effect.LUCK_CONTROL, FOR_A_FRIEND):
        label, detail = f"{held.power.title}: for a friend", "Pays for their next use of a hero point"
        yield Offer("sponsor", label, Kind.POWER, held.key, detail, Targets.ONE, helpful=True)


def sponsor(play: Play, command: Command) -> None:
    ref, held, friend = command.actor, chosen_power(play), command.target
    need_another(play)
    if not same_side(play.world, ref, friend) or uses_fiat(play.world, friend):
        raise Refusal("Pick a friend who could use a hero point.")
    if play.world.recall(friend, SPONSORED):
        raise Refusal("Their next hero point is already paid for.")
    check_perceived(play, friend)
    pay_for(play, held)
    if gets(play, ref, held.power.entry.rule):
        play.remember(friend, SPONSORED, True, until=Moment.TURN_END)
        say(play, library.FRIENDS_POINT, friend, "has a hero point to use by the end of their next turn.")
        play.headline("In luck", about=friend, tone=Tone.GOOD)


def jinx(play: Play, command: Command) -> None:
    ref, held, target = command.actor, chosen_power(play), command.target
    rule = held.power.entry.rule
    need_another(play)
    if play.world.has(target, JINXED):
        raise Refusal("Their next roll is already the worse of two.")
    check_perceived(play, target)
    pay_for(play, held)
    if not gets(play, ref, rule, against=target):
        return
    play.add_condition(target, JINXED, rule=rule, data={LASTS: Lasts.FIGHT.value}, quiet=True)
    say(play, rule, target, "makes their next roll twice, and keeps the worse.")
    play.headline("Out of luck", about=target, tone=Tone.BAD)


PROCEDURES = (
    Procedure(
        (Effect.LUCK_CONTROL,),
        actions={"jinx": jinx, "sponsor": sponsor},
        uses=("jinx", "sponsor"),
        offers=_offers,
    ),
)
