"""Boost, Drain and Transfer."""

from collections.abc import Iterator

from tabletop.rules import Command, Kind, Offer, Ref, Refusal, Select, Targets, Tone
from tabletop.systems.mutants.content.citations import countering
from tabletop.systems.mutants.play.afflictions import resist
from tabletop.systems.mutants.play.boosts import TRAIT_CHOICES, raise_trait, traits_of
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.damage import report
from tabletop.systems.mutants.play.drain import drain
from tabletop.systems.mutants.play.fading import fade_of
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.play.links import linked_to
from tabletop.systems.mutants.play.powers.placing import check_range, pay_for
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.turn import use_up_push
from tabletop.systems.mutants.sheet.attack_stats import template
from tabletop.systems.mutants.sheet.held import Held
from tabletop.systems.mutants.sheet.powers import held_power, rank
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play, World


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    if not held.usable:
        return
    power, choosing = held.power, held.power.chosen_scope == "any"
    traits = traits_of(power)
    what = "one trait" if choosing else traits[0].label if len(traits) == 1 else f"{len(traits)} traits"
    yield Offer(
        "boost",
        power.title,
        Kind.POWER,
        subject=held.key,
        detail=f"+{rank(world, ref, held)} points of {what}",
        targets=Targets.NONE if power.has("Personal") else Targets.MANY if power.area else Targets.ONE,
        options=(Select("trait", "Trait", TRAIT_CHOICES, prominent=True),) if choosing else (),
        area=None if power.has("Personal") else template(power),
        helpful=True,
    )


def boost(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    held, targets = held_power(world, ref, command.subject), command.targets or (ref,)
    if held.power.has("Others Only") and ref in targets:
        raise Refusal(f"{held.power.title} works only on others.")
    if not held.power.area:
        check_range(play, held, targets[0])
    pay_for(play, held)
    say(play, countering.BOOST, ref, f"uses {held.power.title}.")
    together = [held, *(each for each in linked_to(world, ref, held) if each.power.effect is Effect.BOOST)]
    for target in targets:
        raised = [
            raise_trait(play, target, trait, rank(world, ref, each), each.power)
            for each in together
            for trait in traits_of(each.power, command.choice("trait"))
        ]
        text, tone = ("Boosted", Tone.GOOD) if any(raised) else ("No further boost", Tone.NEUTRAL)
        play.headline(text, about=target, tone=tone)
    if len(traits_of(held.power)) > 1:
        say(play, countering.TRAIT_GROUPS, ref, "raises several traits at once.")
    use_up_push(play, ref)


def _drains(play: Play, blow: Blow) -> None:
    power, most, picked = blow.power, max(1, blow.rank), ""
    if power.chosen_scope == "any":
        prompt = f"{power.title} reaches {play.world.name(blow.target)}. Which trait does it lower?"
        picked = play.ask(
            "trait", blow.attacker, TRAIT_CHOICES, prompt=prompt, default="strength", rule=blow.rule
        )
    by_margin = play.world.variants.drain == "margin"
    points = resist(play, blow, most, lambda failed_by: min(most, failed_by) if by_margin else most)
    if not points:
        return
    lost = {
        trait: drain(play, blow.target, trait, points, fade_of(power)) for trait in traits_of(power, picked)
    }
    report(play, blow.target, "hindered", "Drained")
    if power.effect is Effect.TRANSFER and any(lost.values()):
        say(play, countering.TRANSFER, blow.attacker, "takes what was lost.")
        for trait in filter(lost.get, lost):
            raise_trait(play, blow.attacker, trait, lost[trait], power)


_FADING = ("Slow Fade", "Total Fade")
PROCEDURES = (
    Procedure(
        (Effect.BOOST,),
        (*_FADING, "Others Only", "Personal", "Area", "Range", "Linked"),
        actions={"boost": boost},
        uses=("boost",),
        offers=_offers,
    ),
    Procedure((Effect.DRAIN, Effect.TRANSFER), _FADING, lands=_drains),
)
