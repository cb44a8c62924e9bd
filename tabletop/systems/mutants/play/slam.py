"""Running into someone at speed, which hurts both."""

from collections.abc import Sequence
from dataclasses import replace

from tabletop.rules import Command, Modifier, Ref, after_attack, declare_move
from tabletop.systems.mutants.content.citations import combat, manoeuvres
from tabletop.systems.mutants.play import attack_modifiers
from tabletop.systems.mutants.play.afflictions import suffer
from tabletop.systems.mutants.play.attack import use_up_advantages
from tabletop.systems.mutants.play.common import for_a_round, say
from tabletop.systems.mutants.play.contact import blow_of, facts_of_hit, make_contact, need_another
from tabletop.systems.mutants.play.damage import report
from tabletop.systems.mutants.play.dying import strain
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.play.turn import conditions_of, spend
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.attack_stats import UNARMED, effect_rank
from tabletop.systems.mutants.sheet.defense import dodge_lost_to
from tabletop.systems.mutants.sheet.footing import rooted
from tabletop.systems.mutants.sheet.modifiers import drawn_from, nonzero, public
from tabletop.systems.mutants.sheet.powers import rank, working
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play

_IMPACT = Power(name="Slam", effect=Effect.STRIKE)


def collide(play: Play, rammer: Ref, target: Ref, terms: Sequence[Modifier], *, lethal: bool) -> None:
    """The target saves against these terms of the rammer's, and the rammer against half of them."""
    dodging = dodge_lost_to(play.world, target, rammer) is None
    _collide(play, Blow(play.world, rammer, target, _IMPACT, tuple(terms), lethal, dodging=dodging))


def _collide(play: Play, blow: Blow) -> None:
    rammer, target, rule = blow.attacker, blow.target, manoeuvres.SLAM
    force = tuple(term for term in blow.terms if term.rule is not combat.CRITICAL)
    half = max(0, sum(term.value for term in force)) // 2
    firm = min(half, rooted(blow.world, target, rammer))
    returned = nonzero(Modifier(firm, rule, "Immovable", about=target, reads=(rammer,)))
    suffer(play, replace(blow, terms=(*blow.terms, *(replace(t, value=-t.value) for t in returned))))
    say(play, rule, rammer, "feels the impact too.")
    recoil = (drawn_from(force, Modifier(half, rule, "Half of the slam")), *returned)
    suffer(play, Blow(blow.world, rammer, rammer, _IMPACT, recoil, blow.lethal, knocks_back=False))


def slam(play: Play, command: Command) -> None:
    world, ref, target = play.world, command.actor, command.target
    moves = 2 if command.flag("accelerated") else 1
    need_another(play)
    if world.has(ref, "entangled", "grappled"):
        play.ask_permission(ref, "cannot charge just now.", detail=conditions_of(world, ref))
    attack_modifiers.check_reach(play, world, UNARMED, target, step=moves * traits.speed(world, ref))
    declare_move(play, ref, moves)
    spend(play, ref, "full")
    for_a_round(play, ref, "charging", combat.CHARGE)
    attack_modifiers.close_in(play, world)
    hit = make_contact(play, world, UNARMED, target)
    if hit.lands:
        swiftest = max(
            (rank(world, ref, h) for h in working(world, ref, Effect.FLIGHT, Effect.SPEED)), default=0
        )
        momentum = nonzero(
            public(2 * moves, manoeuvres.SLAM), Modifier(swiftest, manoeuvres.SLAM, "Movement")
        )
        _collide(play, blow_of(play, UNARMED, target, hit, effect_rank(world, ref, UNARMED).plus(*momentum)))
    else:
        report(play, target, "miss")
    after_attack(
        play, ref, target, hit=hit.lands, using=UNARMED.held.names, **facts_of_hit(play, UNARMED, hit)
    )
    use_up_advantages(play, world)
    strain(play, ref)
