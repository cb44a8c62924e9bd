"""Linked powers and Auras: effects that land without an action of their own."""

from tabletop.rules import Audience, Ref
from tabletop.systems.mutants.content.citations import upkeep
from tabletop.systems.mutants.play.afflictions import suffer
from tabletop.systems.mutants.play.holds import BODY, partners
from tabletop.systems.mutants.play.infections import spread
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.sheet.attack_stats import UNARMED, Attack, attacks, effect_rank
from tabletop.systems.mutants.sheet.conditions import is_down
from tabletop.systems.mutants.sheet.held import Held
from tabletop.systems.mutants.sheet.powers import held_powers
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play, World


def linked_to(world: World, ref: Ref, held: Held) -> list[Held]:
    if held.link is None:
        return []
    return [h for h in held_powers(world, ref) if h.link == held.link and h.key != held.key and h.usable]


def linked_attacks(world: World, ref: Ref, used: Attack) -> list[Attack]:
    """Those that share its roll, which takes the same range and area."""
    keys = {held.key for held in linked_to(world, ref, used.held)}
    if not keys:
        return []
    alike = (a for a in attacks(world, ref) if (a.range, a.power.area) == (used.range, used.power.area))
    return [attack for attack in alike if attack.key in keys]


def linked_apart(world: World, ref: Ref, held: Held) -> list[Held]:
    """Those that do not go off by themselves with it, as attacks with one roll and Boosts do."""
    used = next((attack for attack in attacks(world, ref) if attack.key == held.key), None)
    done = {attack.key for attack in linked_attacks(world, ref, used)} if used else set()
    return [
        each
        for each in linked_to(world, ref, held)
        if each.key not in done and not (each.power.effect is held.power.effect is Effect.BOOST)
    ]


def after_contact(play: Play, used: Attack, target: Ref) -> None:
    """A melee attack has hit. A weapon keeps its wielder clear of the target's Aura."""
    attacker = play.command.actor
    if used.melee and used.held.item is None and not used.power.area and attacker != target:
        if used is UNARMED:
            _strike_with_auras(play, attacker, target)
        _strike_with_auras(play, target, attacker)
        spread(play, attacker, target)


def start_turn(play: Play, ref: Ref) -> None:
    for other in partners(play.world, ref, BODY):
        _strike_with_auras(play, other, ref)
        spread(play, other, ref)


def _strike_with_auras(play: Play, owner: Ref, victim: Ref) -> None:
    world = play.world
    if not any(held.working and held.power.has("Aura") for held in held_powers(world, owner)):
        return
    for aura in attacks(world, owner):
        lit = aura.held.working and aura.melee and aura.power.has("Aura") and not is_down(world, owner)
        if lit and not is_down(play.world, victim):
            caught = f"{world.name(victim)} is caught by {aura.power.title}."
            play.note(upkeep.AURA, caught, about=owner, audience=Audience.TABLE)
            strength = effect_rank(world, owner, aura).against(victim)
            terms = strength.in_play(play).modifiers
            blow = Blow(
                play.world,
                owner,
                victim,
                aura.power,
                terms,
                knocks_back=False,
                facts=aura.facts,
                using=strength.using,
            )
            suffer(play, blow)
