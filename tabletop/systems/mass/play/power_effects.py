"""What each kind of power does once it is paid for."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from tabletop.rules import (
    Area,
    Audience,
    Command,
    Kind,
    Modifier,
    Moment,
    Offer,
    Ref,
    Refusal,
    Rule,
    Targets,
    Tone,
    Until,
    after_power,
)
from tabletop.systems.mass.content import citations as cite
from tabletop.systems.mass.gear.schema import Effect
from tabletop.systems.mass.play import attack_roll, checks, damage, defense, purposes, ranges, turn
from tabletop.systems.mass.play.pools import EXCEPTIONAL, DicePool, announce, as_penalty, roll_pool
from tabletop.systems.mass.sheet import conditions, traits
from tabletop.systems.mass.sheet.schema import Attribute
from tabletop.systems.mass.sheet.world import Item, Play, World

HAZE_YARDS_A_DOT = 5
BURNED = "field has burned"


@dataclass(frozen=True, slots=True)
class Casting:
    before: World  # As it was until the power was paid for.
    user: Ref
    item: Item
    pool: DicePool
    paid: tuple[Modifier, ...]  # Dice that were bought for one roll.
    targets: tuple[Ref, ...]
    boosted: bool


def _resolve(play: Play, casting: Casting) -> int:
    return traits.dots(play.world, casting.user, Attribute.RESOLVE)


def _resistance(play: Play, casting: Casting, target: Ref) -> list[Modifier]:
    match casting.item.data.resisted_by:
        case "none":
            return []
        case "defense":
            return defense.defend(play, target, casting.pool.purpose)
        case "shields":
            return [as_penalty(traits.shields(play.world, target), cite.RESISTED, "Target's shields", target)]
        case attribute:
            return defense.resist(play, target, attribute, cite.RESISTED)


def _activate(play: Play, casting: Casting, rule: Rule, against: Iterable[Modifier] = ()) -> int:
    target = casting.targets[0] if casting.targets else None
    pool = casting.pool.plus([*casting.paid, *against]).under_rules(
        casting.before, casting.user, play, target
    )
    successes = roll_pool(play, casting.user, pool, casting.item.name, rule)
    if not successes:
        play.headline("The power fails", about=casting.user)
    return successes


def _worked(play: Play, casting: Casting, successes: int) -> None:
    purpose = casting.pool.purpose.knowing(successes=successes, critical=successes >= EXCEPTIONAL)
    for target in casting.targets or (None,):
        after_power(play, casting.user, target, using=purpose.using, **purpose.facts)


def _rounds(casting: Casting, rounds: int) -> Until:
    return Until(ref=casting.user, edge=Moment.TURN_START, turns=rounds)


def roll_only(play: Play, casting: Casting) -> None:
    against = _resistance(play, casting, casting.targets[0]) if casting.targets else []
    if successes := _activate(play, casting, cite.POWER, against):
        if description := casting.item.data.description:
            play.note(cite.POWER, description, about=casting.user, audience=Audience.OWNER)
        announce(play, casting.user, successes)
        _worked(play, casting, successes)


def harm(play: Play, casting: Casting) -> None:
    for target in filter(play.concerns, casting.targets):
        paid = casting.paid if target == casting.targets[0] else ()
        pool = casting.pool.plus([*paid, *_resistance(play, casting, target)])
        if successes := attack_roll.resolve(
            play, _attack(casting.before, casting.user, target, casting.item, pool)
        ):
            _worked(play, replace(casting, targets=(target,)), successes)


def _attack(before: World, user: Ref, target: Ref, item: Item, pool: DicePool) -> attack_roll.Attack:
    power, kind = item.data, item.data.damage_type
    rating = Modifier(power.damage, cite.DAMAGE, f"{item.name} Damage")
    pool = replace(pool, purpose=pool.purpose.knowing(**{kind.value: True}))
    return attack_roll.Attack(
        before, user, target, item.name, pool, rating, kind, power.piercing, rule=cite.POWER
    )


def shield(play: Play, casting: Casting) -> None:
    """The shields themselves come from the effect that the power's fields stand for."""
    power = casting.item.data
    if successes := _activate(play, casting, cite.POWER):
        if not (power.shields or power.shields_per_success):
            announce(play, casting.user, successes)
        _worked(play, replace(casting, targets=casting.targets or (casting.user,)), successes)


def barrier(play: Play, casting: Casting) -> None:
    if successes := _activate(play, casting, cite.BARRIER):
        points, armoured = _resolve(play, casting), casting.item.data.armoured_shields
        damage.raise_shields(play, casting.user, points, cite.BARRIER, armoured=armoured, steadfast=successes)
        text = f"+{successes} against being moved or knocked down."
        play.note(cite.BARRIER, text, about=casting.user, audience=Audience.OWNER)
        _worked(play, casting, successes)


def charge(play: Play, casting: Casting) -> None:
    ref, rule = casting.user, cite.BIOTIC_CHARGE
    if successes := _activate(play, casting, rule):
        yards = traits.speed(play.world, ref).value * _resolve(play, casting)
        data = {"defense": successes, "yards": yards}
        play.add_condition(
            ref, conditions.RUSHING, rule=rule, until=_rounds(casting, 1), data=data, quiet=True
        )
        play.note(
            rule, f"Move up to {yards} yd, with +{successes} Defense.", about=ref, audience=Audience.OWNER
        )
        if casting.targets:
            ranges.close_in(play, ref, casting.targets[0], yards)
        play.headline("Charges", about=ref, tone=Tone.GOOD)
        _worked(play, casting, successes)


def haze(play: Play, casting: Casting) -> None:
    if successes := _activate(play, casting, cite.HAZE):
        data, until = {"dice": _resolve(play, casting)}, _rounds(casting, successes)
        for ref in dict.fromkeys(casting.targets if casting.boosted else (casting.user, *casting.targets)):
            play.add_condition(ref, conditions.HAZED, rule=cite.HAZE, until=until, data=data)
        play.headline("Haze spreads", about=casting.user, tone=Tone.GOOD)
        _worked(play, casting, successes)


def reave(play: Play, casting: Casting) -> None:
    target = casting.targets[0]
    if not (successes := _activate(play, casting, cite.REAVE)):
        return
    if successes <= checks.oppose(play, target, Attribute.STAMINA):
        play.headline("Shrugs it off", about=target)
        return
    data, until = {"blocks healing": casting.boosted}, _rounds(casting, _resolve(play, casting))
    play.add_condition(target, conditions.REAVED, rule=cite.REAVE, until=until, data=data, quiet=True)
    play.headline("Reaved", about=target, tone=Tone.BAD)
    _worked(play, casting, successes)


def glide(play: Play, casting: Casting) -> None:
    ref = casting.user
    if successes := _activate(play, casting, cite.GLIDE):
        play.add_condition(
            ref, conditions.GLIDING, rule=cite.GLIDE, until=_rounds(casting, successes), quiet=True
        )
        text = f"Drift {_resolve(play, casting)} yd a round. Rounds: {successes}."
        play.note(cite.GLIDE, text, about=ref, audience=Audience.OWNER)
        play.headline("Glides", about=ref, tone=Tone.GOOD)
        _worked(play, casting, successes)


def lift(play: Play, casting: Casting) -> None:
    world, target = play.world, casting.targets[0]
    against = _resistance(play, casting, target)
    if world.sheet(target).barrier and (
        steadfast := world.recall(target, damage.BARRIER, {}).get("steadfast")
    ):
        against.append(as_penalty(steadfast, cite.BARRIER, "Target's Barrier", target))
    if successes := _activate(play, casting, cite.LIFT, against):
        until = _rounds(casting, _resolve(play, casting))
        play.add_condition(
            target,
            conditions.LIFTED,
            rule=cite.LIFT,
            until=until,
            data={"yards": successes},
            label=f"Lifted {successes} yd",
        )
        if world.variants.lift_strands:
            text = f"{world.name(target)} cannot walk, and from 3 yd up is out of reach."
            play.note(cite.STRANDED, text, about=target, audience=Audience.TABLE)
        play.headline("Lifted", about=target, tone=Tone.BAD)
        _worked(play, casting, successes)


def annihilation_field(play: Play, casting: Casting) -> None:
    if successes := _activate(play, casting, cite.ANNIHILATION):
        play.add_condition(
            casting.user,
            conditions.ANNIHILATING,
            rule=cite.ANNIHILATION,
            source=casting.user,
            data=conditions.LAPSING,
        )
        play.headline("The field rises", about=casting.user, tone=Tone.GOOD)
        _worked(play, casting, successes)


def _raised_field(world: World, ref: Ref) -> Item | None:
    if not world.has(ref, conditions.ANNIHILATING) or traits.is_down(world, ref):
        return None
    return next((item for item in traits.powers(world, ref) if item.data.effect is Effect.ANNIHILATION), None)


def _burn(play: Play, ref: Ref, field: Item, targets: Iterable[Ref]) -> None:
    world, purpose = play.world, purposes.power(field).also("attack")
    pool = DicePool(
        tuple(traits.attribute(world, ref, Attribute.RESOLVE)), purpose, field.data.again, field.data.rote
    )
    for target in targets:
        turn.remember_for_turn(play, ref, BURNED)
        attack = _attack(world, ref, target, field, pool)
        attack_roll.resolve(play, replace(attack, rule=cite.ANNIHILATION, chosen=False))


def burn_those_near(play: Play, ref: Ref) -> None:
    """At the start of the user's turn. With no map, they pick who is near through `burn_chosen`."""
    field, fight = _raised_field(play.world, ref), play.world.fight
    if not field or not fight:
        return
    living = [other for other in fight.order if other != ref and not traits.is_dead(play.world, other)]
    distances = {other: ranges.yards_between(play, ref, other) for other in living}
    if living and all(yards is None for yards in distances.values()):
        text = (
            f"The field around {play.world.name(ref)} burns whoever is near: pick them from the action bar."
        )
        play.note(cite.ANNIHILATION, text, about=ref, audience=Audience.OWNER)
    near = [other for other, yards in distances.items() if yards is not None and yards <= field.data.radius]
    _burn(play, ref, field, [other for other in near if not play.walled(ref, other)])


def burn_chosen(play: Play, command: Command) -> None:
    others = [target for target in command.targets if target != command.actor]
    if not others:
        raise Refusal("The field does not burn its user. Pick who else is near.")
    world, ref = play.world, command.actor
    if world.in_fight(ref) and (world.recall(ref, BURNED) or not world.is_acting(ref)):
        turn.ask_leave(play, ref, "would burn with a field that burns only once, on their own turn.")
    _burn(play, command.actor, play.world.item(command.actor, command.subject), others)


def offers(world: World, ref: Ref) -> Iterator[Offer]:
    if field := _raised_field(world, ref):
        label, detail = f"Burn with {field.name}", "Once a turn. On a map it happens by itself"
        yield Offer(
            "burn", label, Kind.POWER, field.ref, detail, Targets.MANY, area=Area("burst", field.data.radius)
        )


EFFECTS: dict[Effect, Callable[[Play, Casting], None]] = {
    Effect.ROLL: roll_only,
    Effect.DAMAGE: harm,
    Effect.SHIELDS: shield,
    Effect.BARRIER: barrier,
    Effect.CHARGE: charge,
    Effect.HAZE: haze,
    Effect.REAVE: reave,
    Effect.GLIDE: glide,
    Effect.LIFT: lift,
    Effect.ANNIHILATION: annihilation_field,
}
