"""Attacking with a weapon or bare hands: what goes into the pool."""

from dataclasses import replace

from tabletop import rules
from tabletop.rules import Audience, Command, Modifier, Moment, Ref, Refusal, declare_move, derived, steady
from tabletop.systems.mass.content import citations as cite
from tabletop.systems.mass.gear import firearms
from tabletop.systems.mass.gear.schema import Gear
from tabletop.systems.mass.play import attack_roll, bonus_dice, defense, purposes, ranges, turn
from tabletop.systems.mass.play.pools import DicePool
from tabletop.systems.mass.play.ranges import Band
from tabletop.systems.mass.sheet import conditions, traits
from tabletop.systems.mass.sheet.health import Wound
from tabletop.systems.mass.sheet.schema import Attribute
from tabletop.systems.mass.sheet.world import Item, Play, World

UNARMED = rules.Item("Unarmed", Gear(kind="melee", damage_type=Wound.BASHING), ref=purposes.UNARMED_REF)
CALLED_SHOTS = {"torso": -1, "limb": -2, "head": -3, "hand": -4, "eye": -5}
RUNNING = "running"
ARCHETYPE_USED = "archetype used"


def weapon_of(world: World, ref: Ref, item_ref: Ref) -> Item:
    return UNARMED if item_ref == UNARMED.ref else world.item(ref, item_ref)


def skill_of(world: World, weapon: Gear) -> str:
    return weapon.skill or world.variants.skill_for(weapon.kind)


@derived
def basic_pool(world: World, ref: Ref, item_ref: Ref) -> DicePool:
    """The pool before any target or option is chosen, and before effects."""
    return _unhurt_pool(world, ref, item_ref).plus(traits.wound_penalty(world, ref))


@steady(Attribute.STRENGTH, Attribute.DEXTERITY)
def _unhurt_pool(world: World, ref: Ref, item_ref: Ref) -> DicePool:
    item = weapon_of(world, ref, item_ref)
    weapon = item.data
    if weapon.pool is None:
        attribute = Attribute.STRENGTH if weapon.kind == "melee" else Attribute.DEXTERITY
        terms = [*traits.attribute(world, ref, attribute), traits.skill(world, ref, skill_of(world, weapon))]
    else:
        terms = [Modifier(weapon.pool, cite.POOL, "Attack pool")]
    if weapon.bonus:
        terms.append(Modifier(weapon.bonus, cite.CIRCUMSTANCES, item.name))
    if traits.dots(world, ref, Attribute.STRENGTH) < weapon.strength:
        terms.append(Modifier(-1, cite.WEAPON_STRENGTH))
    purpose = purposes.weapon(world, item, skill_of(world, weapon))
    return DicePool(tuple(terms), purpose, weapon.again, weapon.rote)


def attack(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    weapon = weapon_of(world, ref, command.subject)
    pool = basic_pool(world, ref, weapon.ref).plus(_chosen_dice(command))
    if weapon.data.kind == "melee":
        pool = pool.plus(_commit(play, command))
    else:
        pool = pool.plus(firearms.burst_dice(command, weapon.data))
    # Everything that can be refused comes before the first die or question.
    attacks = [
        _aim_at(play, command, weapon, pool, target) for target in filter(play.concerns, command.targets)
    ]
    firearms.use_ammunition(play, ref, weapon, firearms.chosen_mode(command))
    paid = bonus_dice.pay(play, command)
    turn.take_action(play, ref)
    if command.choice("style") == "charge":
        ranges.close_in(play, ref, command.target, 2 * traits.speed(world, ref).value)
    if command.flag("rote"):
        play.remember(ref, ARCHETYPE_USED, True, until=Moment.NIGHT)
    if world.has(ref, conditions.FULL_COVER):
        play.remember(ref, ranges.LEANING_OUT, True, until=Moment.TURN_START)

    for one, defended in attacks:
        dice = paid if one.target == command.target else []
        if defended:
            dice = dice + defense.defend(play, one.target, one.pool.purpose)
        attack_roll.resolve(play, replace(one, pool=one.pool.plus(dice)))


def _chosen_dice(command: Command) -> list[Modifier]:
    terms = bonus_dice.standing(command)
    if penalty := CALLED_SHOTS.get(command.choice("called")):
        terms.append(Modifier(penalty, cite.CALLED_SHOT, f"Called shot: {command.choice('called')}"))
    if command.flag("off_hand"):
        terms.append(Modifier(-2, cite.OFF_HAND))
    return terms


def _commit(play: Play, command: Command) -> list[Modifier]:
    """An all-out attack and a charge are each paid for with the attacker's Defense."""
    ref, style = command.actor, command.choice("style")
    if style not in ("all_out", "charge"):
        return []
    if play.world.recall(ref, defense.USED):
        raise Refusal("Defense has been used this turn, so it cannot be given up for that.")
    rule = cite.ALL_OUT if style == "all_out" else cite.CHARGE
    turn.remember_for_turn(play, ref, defense.GIVEN_UP)
    text = f"{play.world.name(ref)} has no Defense for the rest of the round."
    play.note(rule, text, about=ref, audience=Audience.TABLE)
    if style == "charge":
        declare_move(play, ref)
        turn.remember_for_turn(play, ref, RUNNING)
        return []
    return [Modifier(2, rule)]


def _aim_at(
    play: Play, command: Command, item: Item, pool: DicePool, target: Ref
) -> tuple[attack_roll.Attack, bool]:
    """The attack on one target, and whether their Defense applies to it."""
    world, ref, weapon = play.world, command.actor, item.data
    if weapon.kind == "melee":
        band, durability, aim, concealment = Band.POINT_BLANK, 0, 0, 0
        terms = ranges.reach_to(play, ref, target, charging=command.choice("style") == "charge")
    else:
        distance = ranges.range_to(play, command, target, weapon)
        band, durability, terms = distance.band, ranges.durability(world, command, target), distance.modifiers
        aim, concealment = _turns_aimed(world, ref, target), ranges.concealment(world, command, target)
        if aim and firearms.chosen_mode(command).sprays:
            aim, terms = 0, [*terms, Modifier(0, cite.AIM_AUTOFIRE, "Aim lost to autofire")]
    close = band is Band.POINT_BLANK
    unaware = command.flag("unaware") or defense.is_unaware(world, target)
    if command.flag("rote"):
        if not unaware:
            raise Refusal("An Infiltrator's rote attack needs a target who is unaware.")
        terms.append(Modifier(0, cite.INFILTRATOR, "Infiltrator: rote"))

    defended = (close or weapon.kind == "thrown") and not command.flag("unaware") and not weapon.radius
    if weapon.radius:
        terms.append(Modifier(0, cite.BLAST))
    kind = Wound.LETHAL if command.flag("lethal") else weapon.damage_type
    purpose = pool.purpose.knowing(
        point_blank=close,
        short_range=close or band is Band.SHORT,
        unaware=unaware,
        burst=firearms.chosen_mode(command) is not firearms.SINGLE,
        called_shot=command.choice("called") in CALLED_SHOTS,
        all_out=command.choice("style") == "all_out",
        charging=command.choice("style") == "charge",
        aim=aim,
        concealment=concealment,
        **{kind.value: True},
    )
    rote = pool.rote or command.flag("rote")
    pool = DicePool((*pool.terms, *terms), purpose, pool.again, rote, chance_only=band is Band.EXTREME)
    damage = Modifier(ranges.damage_at(weapon, band), cite.DAMAGE, f"{item.name} Damage")
    made = attack_roll.Attack(world, ref, target, item.name, pool, damage, kind, weapon.piercing, durability)
    return made, defended


def _turns_aimed(world: World, ref: Ref, target: Ref) -> int:
    at_them = traits.condition_value(world, ref, conditions.AIMING, "target", target) == target
    return int(traits.condition_value(world, ref, conditions.AIMING, "turns", 1)) if at_them else 0
