"""An attack from start to finish.

The attacker's numbers are read from the world as it was when the command began, so that odds,
which run this many times, find them already worked out.
"""

from dataclasses import replace

from tabletop.rules import (
    Audience,
    Command,
    Modifier,
    Ref,
    Tone,
    Total,
    after_attack,
    counted,
    declare_move,
)
from tabletop.systems.mutants.content.citations import combat, upkeep
from tabletop.systems.mutants.content.feat_library import feat_rule
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.content.power_effects import is_mental
from tabletop.systems.mutants.play import attack_modifiers, links, riders, sight, takedown
from tabletop.systems.mutants.play.afflictions import suffer
from tabletop.systems.mutants.play.attack_roll import (
    Hit,
    lost_to_concealment,
    roll_to_hit,
    roll_to_hit_all,
    threat_against,
)
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.contact import stops_criticals
from tabletop.systems.mutants.play.countering import is_countered
from tabletop.systems.mutants.play.criticals import trade_critical
from tabletop.systems.mutants.play.damage import report
from tabletop.systems.mutants.play.deflection import is_deflected
from tabletop.systems.mutants.play.dying import strain
from tabletop.systems.mutants.play.feats.holding import follow_with_grab, pin_at_range
from tabletop.systems.mutants.play.feats.interpose import stand_in_for
from tabletop.systems.mutants.play.feats.redirect import redirected_by
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.play.mental_grapple import pinned_for_effect
from tabletop.systems.mutants.play.rolls import saving_throw
from tabletop.systems.mutants.play.turn import PINS, check_pins, spend_on, switch_to, use_up_push
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.attack_stats import Attack, attack_bonus, find_attack
from tabletop.systems.mutants.sheet.conditions import STATES, end, is_down, is_helpless
from tabletop.systems.mutants.sheet.defense import FEINTED_BY, dodge_lost_to
from tabletop.systems.mutants.sheet.immunities import CRITICALS, is_immune
from tabletop.systems.mutants.sheet.modifiers import difficulty, drawn_from, is_house_ruled, nonzero, public
from tabletop.systems.mutants.sheet.powers import feat_ranks, working
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.stat import Stat, stat
from tabletop.systems.mutants.sheet.vocabulary import Action, Effect, Range, Shape, Trait
from tabletop.systems.mutants.sheet.world import Play, World

_STUNNING = Power(name=FeatName.STUNNING_ATTACK, effect=Effect.STUN)


def attack(play: Play, command: Command) -> None:
    world, attacker = play.world, command.actor
    used = _as_used(play, find_attack(world, attacker, command.subject))
    riders.check_split(command, used)
    step = takedown.free_step(world, attacker) if _is_free(world, command, used) else 0
    if used.range is not Range.PERCEPTION and not (used.melee and used.power.area):
        # An area reaches as far as its nearest target, and spreads from there.
        reached = command.targets
        if used.power.area:
            reached = (min(reached, key=lambda target: play.distance(attacker, target) or 0),)
        for target in reached:
            attack_modifiers.check_reach(play, world, used, target, step=step)
    elif used.range is Range.PERCEPTION and not used.power.area:
        for target in command.targets:
            sight.check_perceived(play, target)
    if charges := command.flag("charge"):
        declare_move(play, attacker, 2)
    _pay(play, world, used)
    if charges or step:
        attack_modifiers.close_in(play, world)
    if _displaces_a_trait(world, attacker, used):
        world = play.world
    single = len(command.targets) == 1 and used.rolled and not used.power.area
    if single and (guard := stand_in_for(play, command.target)) != command.target:
        play.retarget(guard)
    _strike(play, world, used)
    if (
        single
        and play.outcome_for(play.command.target) == "miss"
        and (other := redirected_by(play, play.command.target))
    ):
        play.retarget(other)
        _strike(play, world, used)
    play.retarget(*command.targets)
    _follow_through(play, world, used)


def _strike(play: Play, world: World, used: Attack) -> None:
    command, attacker = play.command, play.command.actor
    for target, hit in zip(command.targets, _hits(play, world, used), strict=True):
        if used.power.area and riders.is_spared(world, command, target):
            report(play, target, "no_effect", "Spared")
        elif play.concerns(target):
            landed = _resolve(play, world, used, target, hit)
            facts = {**attack_modifiers.facts_of(command, used), "critical": landed and hit.critical}
            after_attack(play, attacker, target, hit=landed, using=used.names, **facts)
            if landed and command.flag("grab"):
                follow_with_grab(play, attacker, target)


def _as_used(play: Play, used: Attack) -> Attack:
    """A weapon that can be thrown is thrown when asked, or when its target is out of reach."""
    command = play.command
    if not (used.thrown and used.melee) or command.flag("charge"):
        return used
    too_far = (play.distance(command.actor, command.target) or 0) > traits.reach(
        play.world, command.actor
    ) + used.extra_reach
    return used.hurled() if command.flag("throw") or too_far else used


def _displaces_a_trait(world: World, ref: Ref, used: Attack) -> bool:
    """Whether switching to this power turns off one that its own numbers may rest on."""
    array = used.power.array.casefold()
    boosts = working(world, ref, Effect.ENHANCED_TRAIT) if array else []
    return bool(boosts) and any(held.power.array.casefold() == array for held in boosts)


def _is_spray(command: Command, used: Attack) -> bool:
    return len(command.targets) > 1 and used.power.autofire and not used.power.area


def _is_finishing(world: World, command: Command, used: Attack) -> bool:
    chosen = used.melee and command.flag("finishing_blow") and len(command.targets) == 1
    return chosen and is_helpless(world, command.target)


def _is_full(world: World, command: Command, used: Attack) -> bool:
    return command.flag("charge") or _is_spray(command, used) or _is_finishing(world, command, used)


def _is_free(world: World, command: Command, used: Attack) -> bool:
    return takedown.is_free(world, command.actor, used) and not _is_full(world, command, used)


def _pay(play: Play, world: World, used: Attack) -> None:
    command, attacker, mental = play.command, play.command.actor, is_mental(used.power)
    check_pins(play, attacker, despite=("pinned",) if mental else ())
    if _is_free(world, command, used):
        takedown.use(play, attacker)
    elif not riders.homes_in(world, command, used):
        unhindered = ("bound", "paralyzed") if world.variants.paralysis_spares_mind else ("bound",)
        cost = Action.FULL if _is_full(world, command, used) else used.power.takes
        spend_on(play, attacker, cost, despite=PINS + (unhindered if mental else ()))
    switch_to(play, attacker, used.held)
    attack_modifiers.commit(play, command)


def _hits(play: Play, world: World, used: Attack) -> tuple[Hit, ...]:
    command = play.command
    if not used.rolled:
        return (Hit(command.rulings.force != "miss"),) * len(command.targets)
    if _is_finishing(world, command, used):
        say(play, combat.FINISHING_BLOW, command.actor, "deals a finishing blow.")
        return (Hit(True, critical=True),)
    aimed = attack_modifiers.chosen_attack(world, command, used)
    if len(command.targets) == 1:
        aimed = aimed.plus(*attack_modifiers.position_terms(play, world, used, command.target))
        return (roll_to_hit(play, world, used, command.target, aimed),)
    if _is_spray(command, used):
        squares = max(len(command.targets), command.number("squares"))
        if squares > (most := attack_bonus(world, command.actor, used).value):
            detail = f"That is {counted(squares, 'square')}, and the attack bonus is {most:+}."
            play.ask_permission(command.actor, "sprays more squares than their attack bonus.", detail=detail)
        aimed = aimed.plus(public(-squares, combat.AUTOFIRE, "Squares sprayed"))
    if not used.melee:
        farthest = max(command.targets, key=lambda target: play.distance(command.actor, target) or 0)
        aimed = aimed.plus(*attack_modifiers.position_terms(play, world, used, farthest))
    return roll_to_hit_all(play, world, used, aimed)


def _resolve(play: Play, world: World, used: Attack, target: Ref, hit: Hit) -> bool:
    """Returns whether the attack reached its target."""
    command, attacker = play.command, play.command.actor
    if not hit.lands or (used.rolled and lost_to_concealment(play, world, target, used)):
        report(play, target, "miss")
        return False
    if is_deflected(play, world, used, target, hit.total):
        return False
    if hit.critical and stops_criticals(play, target):
        hit = hit._replace(critical=False)
    if used.rolled:
        play.headline(hit.word, about=target, tone=Tone.GOOD)
        if hit.critical:
            play.critical(about=target)
    if world.has(target, "dead", "destroyed"):
        report(play, target, "no_effect")
        return True
    if is_countered(play, used, target):
        report(play, target, "no_effect", "Countered")
        return False
    if is_mental(used.power) and not pinned_for_effect(play, attacker, target, used.held):
        return False
    if command.flag("ranged_pin") and not used.melee and len(command.targets) == 1:
        pin_at_range(play, attacker, target, hit.total)
        return True
    reached = _land(play, world, used, target, hit)
    for linked in links.linked_attacks(world, attacker, used):
        if not is_down(play.world, target):
            met = f"{world.name(target)} also meets {linked.power.title}."
            play.note(upkeep.LINKED, met, about=attacker, audience=Audience.TABLE)
            reached |= _land(play, world, linked, target, Hit(True))
    links.after_contact(play, used, target)
    return reached


def _land(play: Play, world: World, used: Attack, target: Ref, hit: Hit) -> bool:
    """One effect of an attack that has hit. Returns False if the target got out of its area."""
    command, attacker = play.command, play.command.actor
    dodging = dodge_lost_to(world, target, attacker, sight.strikes_unseen(play, world, target)) is None
    exposed = used.rolled and not (
        dodging or sight.concealment(play, world, target) or is_immune(world, target, CRITICALS)
    )
    facts = {**attack_modifiers.facts_of(command, used), "critical": hit.critical, "off_guard": exposed}
    strength = attack_modifiers.chosen_rank(world, command, used).against(target, facts)
    strength = riders.shared_out(command, used, strength)
    blow = Blow(
        world,
        attacker,
        target,
        used.power,
        strength.in_play(play).modifiers,
        command.flag("lethal"),
        dodging=dodging,
        autofire=hit.autofire,
        facts=facts,
        using=strength.using,
        power_key=used.key,
    )
    if used.melee and command.flag("stunning"):
        say(play, feat_rule(FeatName.STUNNING_ATTACK), attacker, "strikes to stun.")
        blow = replace(blow, power=_STUNNING, lethal=False, brief=True)
    caught: Blow | None = blow
    if used.power.area:
        dc = difficulty(10, combat.AREA_SAVE, attacker, *blow.terms)
        if used.power.area is Shape.EXPLOSION and target != command.target:
            faded = int((play.distance(command.target, target) or 0) // 10)
            strength = strength.plus(*nonzero(public(-faded, combat.EXPLOSION, "From the centre")))
            blow = replace(blow, terms=strength.in_play(play).modifiers)
            caught = blow if blow.rank > 0 else None
        caught = caught and _in_the_area(play, world, caught, dc)
    if caught is None or riders.is_avoided(play, caught):
        report(play, target, "no_effect", "Avoided")
        return False
    if hit.critical:
        _critical(play, used, caught, strength)
    else:
        suffer(play, caught)
    riders.follow(play, caught)
    return True


def _critical(play: Play, used: Attack, blow: Blow, strength: Stat) -> None:
    """`strength` is the blow's before effects, which change it together with the +5."""
    faces = threat_against(play, blow.world, used, blow.target)
    if is_house_ruled(faces):
        play.show(faces, rule=combat.CRITICAL)
    traded, added = trade_critical(play, blow)
    if not traded and (used.damaging or play.world.variants.critical_effects):
        five = public(5, combat.CRITICAL if used.damaging else combat.CRITICAL_EFFECT)
        blow = replace(blow, terms=strength.plus(five).in_play(play).modifiers, critical=used.damaging)
    suffer(play, blow)
    if added is not None and not is_down(play.world, blow.target):
        rank = stat(blow.world, blow.attacker, "effect_rank", added.power.title, *added.terms)
        suffer(play, replace(added, terms=rank.against(blow.target, blow.facts).in_play(play).modifiers))


def _in_the_area(play: Play, world: World, blow: Blow, dc: Total) -> Blow | None:
    """What is left of an area effect for one target after the Reflex save."""
    command, target = play.command, blow.target
    if blow.power.targeted or command.rulings.force:
        return blow
    if is_helpless(world, target) or world.sheet(target).role == "object":
        say(play, STATES["helpless"].rule, target, "cannot get out of the way.")
        return blow
    cover = nonzero(public(attack_modifiers.COVER.get(command.choice("cover"), 0) // 2, combat.COVER))
    reflex = blow.meets(traits.save(play.world, target, Trait.REFLEX, blow.dodging)).plus(*cover)
    made = not saving_throw(play, target, reflex, dc, combat.AREA)
    evasion = feat_ranks(world, target, FeatName.EVASION)
    if made and evasion:
        say(play, combat.EVASION, target, "dives clear.")
        return None
    if not made and evasion < 2:
        return blow
    halved = Modifier(blow.rank // 2 - blow.rank, combat.AREA_SAVE if made else combat.EVASION, "Halved")
    return replace(blow, terms=(*blow.terms, drawn_from(blow.terms, halved)))


def use_up_advantages(play: Play, world: World) -> None:
    """Aim, aid and a feint are each good for one attack."""
    attacker = play.command.actor
    if play.world.has(attacker, "aiming", "aided"):
        end(play, attacker, "aiming", "aided", rule=combat.AIM, quiet=True)
    for target in play.command.targets:
        if world.recall(target, FEINTED_BY) == attacker:
            play.forget(target, FEINTED_BY)
    use_up_push(play, attacker)


def _follow_through(play: Play, world: World, used: Attack) -> None:
    attacker, item = play.command.actor, used.held.item
    riders.keep_homing(play, world, used)
    use_up_advantages(play, world)
    if item is not None and item.data.single_use:
        play.use_up(attacker, item.ref, rule=combat.ATTACK, label=item.name)
    takedown.earn(play, world, used)
    strain(play, attacker)
