"""Parrying a melee attack."""

from tabletop.rules import Audience, Modifier, Ref, Total, d10, derived
from tabletop.rules.automation.facts import SITUATION
from tabletop.systems.quantum.content.citations import PARRY
from tabletop.systems.quantum.gear.weapons import Weapon, weapons
from tabletop.systems.quantum.play.turn import can_react, spend
from tabletop.systems.quantum.sheet.attack_stats import Strike, strike
from tabletop.systems.quantum.sheet.training import rank
from tabletop.systems.quantum.sheet.vocabulary import Category, Cost
from tabletop.systems.quantum.sheet.world import Play, World


@derived
def guard(world: World, ref: Ref) -> Weapon | None:
    """The best melee weapon that this character could react with. Bare hands need training."""
    if not can_react(world, ref):
        return None
    able = [
        weapon
        for weapon in weapons(world, ref)
        if weapon.kind is Category.MELEE and (weapon.item or rank(world, ref, weapon.frame.name))
    ]
    return max(able, key=lambda weapon: strike(world, ref, weapon.key).attack().value, default=None)


def reaction(play: Play, world: World, ref: Ref, weapon: Weapon, foe: Ref) -> Strike:
    """A parry or an Attack of Opportunity. The boxes that the foe ticked were for the foe's own attack."""
    unticked = {key: False for key in play.command.options if key.startswith(SITUATION)}
    return strike(world, ref, weapon.key, play=play, target=foe).given(reaction=True, **unticked)


def parries(play: Play, defence: Strike, attacker: Ref, attack: Modifier, *, critical: bool) -> bool:
    world, ref, found = play.world, defence.by, defence.changes("attack", "parry")
    terms = found.terms(defence.attack_terms())
    if d10.sides + sum([term.value for term in terms]) < attack.value:
        play.note(
            PARRY, "No roll could parry that, so the Reaction is kept.", about=ref, audience=Audience.OWNER
        )
        return False
    hit = "a critical hit" if critical else "a hit"
    prompt = f"{world.name(attacker)} lands {hit} on {world.name(ref)}. Spend a Reaction to parry?"
    asked = world.actors[ref].hero or world.variants.ask_npcs_to_parry
    if asked and not play.confirm(
        "parry", ref, prompt, yes="Parry", no="Take the hit", default=True, rule=PARRY
    ):
        return False
    spend(play, ref, Cost.REACTION)
    return play.roll(
        "parry-roll",
        found.dice(d10),
        by=ref,
        rule=PARRY,
        modifiers=terms,
        against=Total("Attack roll", (attack,), attacker),
        read=lambda roll: roll.margin >= 0,
        verdict=lambda parried: "parried" if parried else "too slow",
    )
