"""Lifting things, and throwing them at someone."""

from collections.abc import Sequence
from itertools import count

from tabletop.rules import Command, Modifier, Ref, Refusal, after_attack
from tabletop.systems.mutants.content.citations import manoeuvres
from tabletop.systems.mutants.content.power_effects import progression
from tabletop.systems.mutants.play.afflictions import suffer
from tabletop.systems.mutants.play.attack import use_up_advantages
from tabletop.systems.mutants.play.common import tell_owner
from tabletop.systems.mutants.play.contact import blow_of, facts_of_hit, make_contact, need_another
from tabletop.systems.mutants.play.damage import report
from tabletop.systems.mutants.play.dying import strain
from tabletop.systems.mutants.play.turn import spend
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.attack_stats import Attack
from tabletop.systems.mutants.sheet.powers import Held, ranks_in
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.size import load_share, size_of
from tabletop.systems.mutants.sheet.stat import stat
from tabletop.systems.mutants.sheet.vocabulary import Effect, Range, Trait
from tabletop.systems.mutants.sheet.world import Play, World

HEAVE = "effort.lift"
_OBJECT = Held("thrown", Power(name="Thrown object", effect=Effect.STRIKE, rank=0), None, 0, True)
_LAST_STEP = 20


def heavy_load(strength: int) -> int:
    """In pounds."""
    return 10 * strength if strength < 10 else int(100 * 2 ** ((strength - 10) / 5))


def lifting_strength(world: World, ref: Ref) -> int:
    mighty = sum(term.value for term in ranks_in(world, ref, Effect.SUPER_STRENGTH))
    bulk = max(0, size_of(world, ref).steps)
    full = (traits.score(world, ref, Trait.STRENGTH) or 0) + 5 * (mighty + bulk + world.recall(ref, HEAVE, 0))
    load = heavy_load(full) * load_share(world, ref)
    return next(strength for strength in range(full, -1, -1) if heavy_load(strength) <= load)


def throw_range(strength: int, pounds: int) -> int:
    """In feet. 0 for what is more than a heavy load."""
    spare = strength - next(needed for needed in count(1) if heavy_load(needed) >= pounds)
    return 0 if spare < 0 else progression(min(_LAST_STEP, 3 + spare // 5))


def hurl(
    play: Play, ref: Ref, target: Ref, *, strength: int, pounds: int, damage: Sequence[Modifier]
) -> bool:
    """The actor throws something, with this Strength for lifting. It spends no action."""
    world, feet = play.world, throw_range(strength, pounds)
    if not feet:
        raise Refusal(f"That is too heavy to throw: the limit is {heavy_load(strength):,} lb.")
    if (distance := play.distance(ref, target) or 0) > feet:
        detail = f"{world.name(target)} is {distance:,.0f} ft away, and the limit is {feet:,} ft."
        play.ask_permission(ref, "aims at a target that is out of range.", detail=detail)
    tell_owner(play, manoeuvres.THROWING, ref, f"can throw {pounds:,} lb as far as {feet:,} ft.")
    attack = Attack(_OBJECT, Range.RANGED, max(10, feet // 5), thrown=True)
    hit = make_contact(play, world, attack, target)
    if hit.lands:
        suffer(play, blow_of(play, attack, target, hit, stat(world, ref, "damage", "Damage", *damage)))
    else:
        report(play, target, "miss")
    after_attack(play, ref, target, hit=hit.lands, using=(), **facts_of_hit(play, attack, hit))
    use_up_advantages(play, world)
    return hit.lands


def throw_object(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    need_another(play)
    strength, pounds = lifting_strength(world, ref), command.number("pounds")
    if throw_range(strength, pounds):  # Otherwise `hurl` refuses, and nobody should be asked first.
        spend(play, ref, "standard" if command.flag("in_hand") else "full")
    damage = (traits.ability_modifier(world, ref, Trait.STRENGTH), *world.adjustments(ref, Trait.DAMAGE))
    hurl(play, ref, command.target, strength=strength, pounds=pounds, damage=damage)
    strain(play, ref)
