"""The one path by which anything hurts anyone: shields, then armour, then the health track."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from tabletop.rules import Audience, Modifier, Moment, Outcome, Ref, Rule, Tone, Total, changeable, changes
from tabletop.systems.mass.content import citations as cite
from tabletop.systems.mass.gear.schema import Effect
from tabletop.systems.mass.sheet import conditions, traits
from tabletop.systems.mass.sheet.health import Wound, Wounds
from tabletop.systems.mass.sheet.world import Play, World

OUTCOMES = (
    Outcome("miss", "Miss"),
    Outcome("absorbed", "Absorbed"),
    Outcome("wounded", "Wounded"),
    Outcome("down", "Down"),
)
MOST_SHIELDS = 99
BARRIER = "barrier"  # What the power that raised a character's biotic shields says about them.
BLOODIED, FIRST_AID, RESTED, TURNS_BLED = "bloodied", "first aid", "minutes rested", "turns bled"


@dataclass(frozen=True, slots=True)
class Blow:
    amount: int
    kind: Wound
    armour: Total  # What is left of the target's Armour against this blow.
    piercing: int = 0
    cover: int = 0
    unshielded: bool = False
    by: Ref | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)  # Of the attack, for the target's effects.
    counted: bool = True  # Towards the action's mean damage.


def armour_against(
    play: Play, ref: Ref, by: Ref | None, facts: Mapping[str, Any], piercing: int = 0
) -> Total:
    total = traits.armour(play.world, ref, play=play, other=by, **facts)
    if pierced := min(piercing, total.value):
        total = total.plus(Modifier(-pierced, cite.PIERCING))
    return total


def hazard(play: Play, ref: Ref, amount: int, kind: Wound, *, direct: bool, by: Ref | None = None) -> Blow:
    """A blow that no attack rolled for. A `direct` one passes shields and armour."""
    facts = {kind.value: True}
    armour = Total("Armour", ()) if direct else armour_against(play, ref, by, facts)
    return Blow(amount, kind, armour, unshielded=direct, by=by, facts=facts, counted=play.concerns(ref))


def shields_are_armoured(world: World, ref: Ref) -> bool:
    if world.sheet(ref).barrier > traits.suit_shields(world, ref):
        return bool(world.recall(ref, BARRIER, {}).get("armoured"))
    source = traits.best_worn(world, ref, "shields")
    return source is not None and source.data.armoured_shields


def strike(play: Play, ref: Ref, blow: Blow) -> int:
    """Deal a blow, show where each point went, and lead the card with the result. Returns the wounds."""
    world = play.world
    terms = [Modifier(blow.amount, cite.DAMAGE, f"{blow.kind.title()} damage")]

    def stop(rating: int, rule: Rule, label: str, *, sparing: int = 0) -> int:
        stopped = max(0, min(rating, sum(term.value for term in terms) - sparing))
        if stopped:
            terms.append(Modifier(-stopped, rule, label))
        return stopped

    stop(blow.cover, cite.FULL_COVER, "Cover")
    armour_first = shields_are_armoured(world, ref)
    by_armour = (
        stop(blow.armour.value, cite.ARMOURED_SHIELDS, "Armour, before shields") if armour_first else 0
    )
    passing = blow.piercing if world.variants.piercing_passes_shields else 0
    shield_rule = cite.PIERCING_SHIELDS if passing else cite.SHIELDS
    by_shields = (
        0 if blow.unshielded else stop(traits.shields(world, ref), shield_rule, "Shields", sparing=passing)
    )
    if not armour_first:
        by_armour = stop(blow.armour.value, cite.ARMOUR, "Armour")

    if len(blow.armour.modifiers) > 1 or any(term.about for term in blow.armour.modifiers):
        play.show(blow.armour, rule=cite.ARMOUR)
    total = Total("Wounds", tuple(terms), about=ref)
    through = total.value
    if "wounds" in changeable(world, ref):
        changed = changes(world, ref, "wounds", play=play, other=blow.by, wounds=through, **blow.facts)
        total = changed.apply(total).at_least(0, cite.HEALTH)
    points = play.show(total, rule=cite.HEALTH)
    drain_shields(play, ref, by_shields)
    play.tally("damage", points if blow.counted else 0)
    if points:
        wound(play, ref, blow.kind, points)
        _announce_wound(play, ref)
        return points
    play.outcome(ref, "absorbed")
    if through or not blow.amount:
        result = "Unharmed"
    elif by_shields and traits.shields(play.world, ref):
        result = "Shields hold"
    else:
        result = "Shields down" if by_shields else "Armour holds" if by_armour else "Cover holds"
    play.headline(result, about=ref, tone=Tone.WARN)
    return 0


def drain_shields(play: Play, ref: Ref, points: int) -> None:
    if not points:
        return
    world = play.world
    before, rating = traits.shields(world, ref), traits.shield_rating(world, ref).value
    after = before - points
    play.set(ref, "barrier", min(world.sheet(ref).barrier, after), rule=cite.SHIELDS)
    play.set(ref, "shields_lost", rating - min(traits.suit_shields(world, ref), after), rule=cite.SHIELDS)
    note_shields(play, ref, before, after, cite.SHIELDS)


def raise_shields(
    play: Play, ref: Ref, points: int, rule: Rule, *, armoured: bool, steadfast: int = 0
) -> None:
    """Shields from a power, which never stack. `steadfast` counts against being moved."""
    before, points = traits.shields(play.world, ref), min(points, MOST_SHIELDS)
    if points > before:
        note_shields(play, ref, before, points, rule)
        play.headline("Shields up", about=ref, tone=Tone.GOOD)
    else:
        play.note(rule, "Shields never stack, and these are no stronger.", about=ref, audience=Audience.OWNER)
        play.headline("Shields unchanged", about=ref)
    if points >= play.world.sheet(ref).barrier:
        play.set(ref, "barrier", points, rule=rule)
        play.remember(ref, BARRIER, {"armoured": armoured, "steadfast": steadfast}, until=None)


def note_shields(play: Play, ref: Ref, before: int, after: int, rule: Rule) -> None:
    if before != after:
        text = f"{play.world.name(ref)}: Shields {before} → {after}."
        play.note(rule, text, about=ref, audience=Audience.OWNER)


def wound(play: Play, ref: Ref, kind: Wound, points: int, rule: Rule = cite.HEALTH) -> None:
    world = play.world
    before, boxes = traits.wounds(world, ref), traits.health(world, ref).value
    lightest = before.lightest or kind
    if rule is cite.HEALTH and before.total + points > boxes and lightest.severity < kind.severity:
        rule = cite.PUSHED_OFF
    set_wounds(play, ref, before.wounded(kind, points, boxes), rule)
    play.remove_condition(ref, conditions.STABILISED, rule=cite.FIRST_AID)
    play.forget(ref, RESTED)
    if kind is not Wound.BASHING and traits.knows(world, ref, Effect.BERSERKER):
        play.remember(ref, BLOODIED, True, until=Moment.TURN_END)


def set_wounds(play: Play, ref: Ref, wounds: Wounds, rule: Rule) -> None:
    before = play.world.sheet(ref).wounds
    if wounds != before:
        play.set(ref, "wounds", wounds, rule=rule)
        play.note(rule, f"{play.world.name(ref)}: {before} → {wounds}.", about=ref, audience=Audience.OWNER)


def _announce_wound(play: Play, ref: Ref) -> None:
    last_box = traits.last_box(play.world, ref)
    if last_box is Wound.AGGRAVATED:
        result, outcome = "Killed", "down"
    elif last_box is Wound.LETHAL:
        result, outcome = "Down and dying", "down"
    else:
        result, outcome = "Hit, and reeling" if last_box else "Hit", "wounded"
    play.outcome(ref, outcome)
    play.headline(result, about=ref, tone=Tone.BAD)
