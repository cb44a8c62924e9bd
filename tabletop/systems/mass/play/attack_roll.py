"""Rolling an attack's pool and dealing its damage, for weapons, fists and powers alike."""

from dataclasses import dataclass, replace

from tabletop.rules import Audience, Modifier, Ref, Rule, Total
from tabletop.systems.mass.content import citations as cite
from tabletop.systems.mass.play import damage, defense
from tabletop.systems.mass.play.pools import EXCEPTIONAL, DicePool, as_penalty, roll_pool
from tabletop.systems.mass.sheet import traits
from tabletop.systems.mass.sheet.health import Wound
from tabletop.systems.mass.sheet.world import Play


@dataclass(frozen=True, slots=True)
class Attack:
    attacker: Ref
    target: Ref
    name: str
    pool: DicePool
    damage: tuple[Modifier, ...]  # The weapon's Damage, and whatever adds to it.
    kind: Wound
    piercing: int = 0
    durability: int = 0  # Of full cover in the way.
    gunfire: bool = False
    rule: Rule = cite.ATTACK
    chosen: bool = True  # False for an attack that happens by itself.


def resolve(play: Play, attack: Attack) -> None:
    world, target = play.world, attack.target
    armour = damage.armour_against(world, target, attack.piercing, gunfire=attack.gunfire)
    if world.variants.core_damage:
        attack, armour = _as_core_rules(attack, armour), Total("Armour", ())
    cover = attack.durability

    if defense.is_helpless(world, target) and attack.chosen and not play.command.rulings.force:
        successes = Modifier(_unopposed(play, attack), cite.HELPLESS, "The whole pool")
        if not world.variants.helpless_adds_damage:
            attack = replace(attack, damage=())
    else:
        # Odds must tell successes apart up to the number that would fill the target's track.
        enough = cover + traits.shields(world, target) + armour.value + 2 * traits.health(world, target).value
        only_target = play.command.targets == (target,)
        label = attack.name if only_target else f"{attack.name} at {world.name(target)}"
        count = _roll(play, attack, attack.pool, label, enough)
        if count and cover and world.variants.full_cover == "reroll":
            count, cover = _roll_past_cover(play, attack, count, enough), 0
            if not count:
                play.outcome(target, "absorbed")
                play.headline("Cover holds", about=target)
                return
        successes = Modifier(count, cite.DAMAGE, "Successes")

    if successes.value <= 0:
        play.outcome(target, "miss")
        play.headline("Miss", about=target)
        return
    rule = cite.CORE_DAMAGE if world.variants.core_damage else cite.DAMAGE
    amount = play.show(Total("Damage", (successes, *attack.damage), about=attack.attacker), rule=rule)
    play.note(rule, f"{amount} {attack.kind} damage.", about=attack.attacker, audience=Audience.OWNER)
    damage.strike(play, target, damage.Blow(amount, attack.kind, armour, attack.piercing, cover))


def _as_core_rules(attack: Attack, armour: Total) -> Attack:
    dice = [replace(term, rule=cite.CORE_DAMAGE) for term in attack.damage]
    if armour.value:
        dice.append(as_penalty(armour.value, cite.CORE_DAMAGE, "Armour", attack.target))
    return replace(attack, pool=attack.pool.plus(dice), damage=())


def _verdict(successes: int) -> str:
    return "Exceptional hit" if successes >= EXCEPTIONAL else "Hit" if successes else "Miss"


def _roll(play: Play, attack: Attack, pool: DicePool, label: str, enough: int) -> int:
    return roll_pool(
        play, attack.attacker, pool, label, attack.rule, main=attack.chosen, enough=enough, verdict=_verdict
    )


def _roll_past_cover(play: Play, attack: Attack, successes: int, enough: int) -> int:
    terms = (
        Modifier(successes, cite.FULL_COVER, "Successes"),
        as_penalty(attack.durability, cite.FULL_COVER, "Durability", attack.target),
    )
    if successes <= attack.durability:
        return 0
    second = replace(attack, rule=cite.FULL_COVER, chosen=False)
    return _roll(play, second, DicePool(terms), "Through the cover", enough)


def _unopposed(play: Play, attack: Attack) -> int:
    pool = Total("Pool", play.roll_terms(attack.pool.terms, main=True), about=attack.attacker)
    text = f"{play.world.name(attack.target)} is helpless, so no dice are rolled."
    play.note(cite.HELPLESS, text, about=attack.target, audience=Audience.TABLE)
    return play.show(pool, rule=cite.HELPLESS)
