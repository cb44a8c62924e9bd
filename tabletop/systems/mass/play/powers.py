"""Using a power: its cost, its action and its roll. What it then does is in `power_effects`."""

from collections.abc import Iterator
from dataclasses import replace

from tabletop.rules import (
    Area,
    Audience,
    Command,
    Kind,
    Modifier,
    Moment,
    Offer,
    Option,
    Ref,
    Refusal,
    Targets,
    Toggle,
    Total,
    changes,
)
from tabletop.systems.mass.content import citations as cite
from tabletop.systems.mass.gear import summary
from tabletop.systems.mass.gear.schema import Effect, Gear
from tabletop.systems.mass.play import attack, attack_roll, bonus_dice, damage, purposes, ranges, turn
from tabletop.systems.mass.play.pools import DicePool
from tabletop.systems.mass.play.power_effects import EFFECTS, HAZE_YARDS_A_DOT, Casting
from tabletop.systems.mass.sheet import traits
from tabletop.systems.mass.sheet.health import Wound
from tabletop.systems.mass.sheet.schema import BIOTIC, TECH, Attribute
from tabletop.systems.mass.sheet.world import Item, Play, World

_TARGETS = {
    Effect.ROLL: Targets.ANY,
    Effect.DAMAGE: Targets.ONE,
    Effect.SHIELDS: Targets.ANY,
    Effect.CHARGE: Targets.ANY,
    Effect.HAZE: Targets.ANY,
    Effect.REAVE: Targets.ONE,
    Effect.LIFT: Targets.ONE,
}


def pool_for(world: World, ref: Ref, item: Item) -> DicePool:
    power, sheet = item.data, world.sheet(ref)
    if power.pool is not None:
        terms = [Modifier(power.pool, cite.POOL, "Fixed pool")]
    else:
        terms = traits.attribute(world, ref, power.attribute)
        if power.talent:
            terms.append(Modifier(getattr(sheet.talents, power.talent), cite.POWER, power.talent.title()))
    if power.bonus:
        terms.append(Modifier(power.bonus, cite.CIRCUMSTANCES, item.name))
    if power.talent in BIOTIC + TECH:
        terms += traits.hindrance(world, ref)
    pool = DicePool(
        (*terms, *traits.wound_penalty(world, ref)), purposes.power(item), power.again, power.rote
    )
    return pool.exploding(9, cite.ADEPT) if sheet.archetype == "adept" and power.talent in BIOTIC else pool


def use(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    item = world.item(ref, command.subject)
    power, boosted, free = item.data, command.flag("boost"), command.flag("free")
    turn.require_awake(world, ref)
    _require_range(play, command, power)
    pool = pool_for(world, ref, item).plus(bonus_dice.standing(command))
    pool = replace(pool, purpose=pool.purpose.knowing(boosted=boosted))

    bashing = (0 if free else power.cost_bashing) + boosted * power.boost_bashing
    points = (0 if free else power.cost_willpower) + boosted * power.boost_willpower
    paid = bonus_dice.pay(play, command, also=points)
    if not (power.effect is Effect.CHARGE or (power.effect is Effect.BARRIER and boosted)):
        turn.take_action(play, ref)
    if free:
        play.remember(ref, attack.ARCHETYPE_USED, True, until=Moment.NIGHT)
        play.note(cite.ADEPT, "An Adept's free power.", about=ref, audience=Audience.OWNER)
    if boosted:
        play.note(cite.POWER, f"Boosted: {power.boost}.", about=ref, audience=Audience.OWNER)
    _strain(play, ref, bashing, pool.purpose)
    EFFECTS[power.effect](play, Casting(world, ref, item, pool, tuple(paid), command.targets, boosted))


def _require_range(play: Play, command: Command, power: Gear) -> None:
    for target in command.targets if power.reach else ():
        distance = ranges.yards_between(play, command.actor, target)
        if distance is not None and distance > power.reach + power.radius:
            raise Refusal(f"{play.world.name(target)} is beyond this power's range, {distance:.0f} yd away.")


def _strain(play: Play, ref: Ref, bashing: int, purpose: purposes.Purpose) -> None:
    """Armour never stops what a power costs its user."""
    if not bashing:
        return
    world = play.world
    changed = changes(world, ref, "strain", play=play, using=purpose.using, **purpose.facts)
    cost = Total("Strain", changed.terms([Modifier(bashing, cite.POWER, "Bashing cost")]), about=ref)
    cost = cost.at_least(0, cite.POWER)
    if world.variants.shields_soak_costs and (soaked := min(cost.value, traits.shields(world, ref))):
        cost = cost.plus(Modifier(-soaked, cite.OWN_COST, "Shields"))
        damage.drain_shields(play, ref, soaked)
    if points := play.show(cost, rule=cite.POWER):
        damage.wound(play, ref, Wound.BASHING, points, cite.POWER)


def usual_price(world: World, ref: Ref, item: Item) -> str:
    """What a power costs this character unboosted, in words."""
    bashing, purpose = item.data.cost_bashing, purposes.power(item)
    if bashing:
        changed = changes(world, ref, "strain", using=purpose.using, boosted=False, **purpose.facts)
        bashing = max(0, Total("", changed.terms([Modifier(bashing, cite.POWER)])).value)
    return summary.price(bashing, item.data.cost_willpower)


def _offer(world: World, ref: Ref, item: Item) -> Offer:
    power = item.data
    options: list[Option] = []
    if power.boost:
        price = summary.price(power.boost_bashing, power.boost_willpower)
        options.append(Toggle("boost", f"Boost ({price}): {power.boost}", prominent=True))
    adept = world.sheet(ref).archetype == "adept" and power.talent in BIOTIC
    if adept and not world.recall(ref, attack.ARCHETYPE_USED):
        options.append(Toggle("free", "Free of cost", hint="An Adept's gift, once a game night."))
    options += bonus_dice.options(world, ref, item.name)

    targets, radius = _TARGETS.get(power.effect, Targets.NONE), power.radius
    if power.effect is Effect.HAZE:
        radius = HAZE_YARDS_A_DOT * traits.dots(world, ref, Attribute.RESOLVE)
    if power.effect is Effect.DAMAGE and radius:
        targets = Targets.MANY
    elif power.effect is Effect.ROLL and power.resisted_by != "none":
        targets = Targets.ONE
    harmful = power.effect is Effect.DAMAGE
    pool, price = bonus_dice.as_shown(world, ref, pool_for(world, ref, item)), usual_price(world, ref, item)
    facts = [str(pool), attack_roll.damage_code(world, ref, item, pool.purpose)] if harmful else [str(pool)]
    return Offer(
        "power",
        item.name,
        Kind.ATTACK if harmful else Kind.POWER,
        item.ref,
        " · ".join([*facts, price if price == "free" else f"costs {price}"]),
        targets,
        options,
        Area("burst", radius) if radius and targets is not Targets.NONE else None,
    )


def offers(world: World, ref: Ref) -> Iterator[Offer]:
    return (_offer(world, ref, item) for item in traits.powers(world, ref) if item.data.effect in EFFECTS)
