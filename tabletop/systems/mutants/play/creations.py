"""What powers and feats bring onto the scene: what ties each to its maker, and when it goes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Any

from tabletop.rules import Link, Ref, links
from tabletop.systems.mutants.content.citations import library, scenery
from tabletop.systems.mutants.play import limbs
from tabletop.systems.mutants.play.common import say, tell_owner
from tabletop.systems.mutants.play.damage import take_damage
from tabletop.systems.mutants.play.dying import knock_out
from tabletop.systems.mutants.play.hero_points import can_pay, gets, points_left, uses_fiat
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.play.sight import TRAPPED
from tabletop.systems.mutants.play.upkeep import KEPT, is_kept, keep_up, let_drop
from tabletop.systems.mutants.sheet.conditions import STATES, Freedom, conditions_with, freedom, is_down
from tabletop.systems.mutants.sheet.point_totals import points
from tabletop.systems.mutants.sheet.powers import Held, held_powers
from tabletop.systems.mutants.sheet.senses import CLOUD, CLOUDS
from tabletop.systems.mutants.sheet.world import Play, World

DIVIDED = "divided"


class Made(StrEnum):
    SUMMONED = "summoned"
    DUPLICATE = "duplicate"
    FOLLOWER = "follower"  # By a feat, so there is nothing to keep up.
    OBJECT = "object"
    ILLUSION = "illusion"
    PORTAL = "portal"
    SPIRIT = "spirit"
    PART = "part"
    SENSOR = "sensor"
    LIMB = limbs.LIMB


# The condition that a maker has for as long as one of these is about.
_LEAVES_MAKER = {Made.SPIRIT: "comatose", Made.PART: DIVIDED}


def creations(world: World) -> dict[Ref, Link]:
    brought = links(world)
    return brought and {ref: link for ref, link in brought.items() if "made" in link.data}


def tie_to(play: Play, held: Held, made: Made, **more: Any) -> dict[str, Any]:
    """Start keeping up the actor's power, and return the data for the link to what it makes."""
    keep_up(play, play.command.actor, held)
    return {"made": made.value, "by": held.key, "effect": held.power.effect.value, "loyal": True, **more}


def made_by(world: World, ref: Ref, key: str) -> dict[Ref, Link]:
    """`key` is a power's, or a feat's."""
    return {
        other: link for other, link in creations(world).items() if (link.maker, link.data["by"]) == (ref, key)
    }


def made_as(world: World, made: Made) -> dict[Ref, Link]:
    brought = links(world)
    return brought and {ref: link for ref, link in brought.items() if link.data.get("made") == made}


def is_figment(world: World, ref: Ref) -> bool:
    return ref in made_as(world, Made.ILLUSION)


def power_behind(world: World, maker: Ref, data: Any) -> Held | None:
    """None once it has stopped. A power's key is its place in a list, so its effect must match too."""
    if maker not in world.actors or not is_kept(world, maker, data["by"]):
        return None
    found = (held for held in held_powers(world, maker) if held.key == data["by"])
    return next((held for held in found if held.power.effect == data["effect"]), None)


def amend(play: Play, ref: Ref, **data: Any) -> None:
    link = creations(play.world)[ref]
    play.put_link(ref, link._replace(data={**link.data, **data}))


def arrived(play: Play, ref: Ref, link: Link) -> None:
    data, sheet = link.data, play.world.sheet(ref)
    if "made" not in data:
        return
    # One rule for every power, or the card would tell an illusion from the real thing.
    say(play, scenery.COMING_AND_GOING, ref, "appears.")
    if "role" in data:
        play.set(ref, "role", data["role"], rule=scenery.SUMMON)
        play.set(ref, "hero_points", 0, rule=scenery.SUMMON)
        rule = scenery.DUPLICATION if data["made"] == Made.DUPLICATE else scenery.SUMMON
        if (spent := points(play.world, ref).value) > data["points"]:
            tell_owner(play, rule, ref, f"is built on {spent} points, and may have {data['points']}.")
        if sheet.power_level > data["level"]:
            tell_owner(play, rule, ref, f"has power level {sheet.power_level}, and may have {data['level']}.")
    if kind := _LEAVES_MAKER.get(data["made"]):
        play.add_condition(link.maker, kind, rule=STATES[kind].rule, data={"by": data["by"]}, quiet=True)
    if data.get("traps") in play.world.actors:
        play.add_condition(data["traps"], TRAPPED, rule=scenery.SHELTER, source=ref, quiet=True)


def send_off(play: Play, refs: Iterable[Ref]) -> None:
    for ref in list(refs):
        link = creations(play.world)[ref]
        say(
            play,
            scenery.COMING_AND_GOING,
            ref,
            "leaves." if link.data["made"] == Made.FOLLOWER else "vanishes.",
        )
        play.dismiss(ref)
        if link.maker in play.world.actors and not made_by(play.world, link.maker, link.data["by"]):
            let_drop(play, link.maker, link.data["by"])
            if link.data["made"] in _LEAVES_MAKER and is_down(play.world, ref):
                say(play, library.LEFT_BEHIND, link.maker, "is knocked out too.")
                knock_out(play, link.maker, library.LEFT_BEHIND)


def _stays(world: World, ref: Ref, link: Link, gone: Sequence[Ref]) -> bool:
    if link.maker in gone or link.maker not in world.actors:
        return False
    if link.data["made"] == Made.FOLLOWER:
        return True
    if link.data["made"] == Made.PORTAL and is_down(world, link.maker):
        return False
    return ref not in gone and not is_down(world, ref) and bool(power_behind(world, link.maker, link.data))


def settle_creations(play: Play, gone: Sequence[Ref]) -> None:
    if made := creations(play.world):
        send_off(play, (ref for ref, link in made.items() if not _stays(play.world, ref, link, gone)))
    for key, cloud in play.world.recall(None, CLOUDS, {}).items():
        if cloud["maker"] in gone or not power_behind(play.world, cloud["maker"], cloud):
            end_cloud(play, key)
    world = play.world
    for ref, key, condition in conditions_with(world, CLOUD, TRAPPED, *_LEAVES_MAKER.values()):
        if key == TRAPPED and (
            condition.source not in creations(world) or world.has(condition.source, "broken")
        ):
            play.remove_condition(ref, key, rule=scenery.SHELTER)
        elif key in _LEAVES_MAKER.values() and not made_by(world, ref, condition.data.get("by", "")):
            play.remove_condition(ref, key, rule=STATES[key].rule)
        elif CLOUD in condition.data and condition.data[CLOUD] not in world.recall(None, CLOUDS, ()):
            play.remove_condition(ref, key, rule=scenery.OBSCURE)


def end_cloud(play: Play, key: str) -> None:
    play.set_zone(key, None)
    if rest := {other: cloud for other, cloud in play.world.recall(None, CLOUDS).items() if other != key}:
        play.remember(None, CLOUDS, rest, until=None)
    else:
        play.forget(None, CLOUDS)


def leave_with_the_fight(play: Play, ref: Ref) -> None:
    """An NPC with no token is on the scene only while the fight lasts, and so is what they made."""
    world = play.world
    theirs = [other for other, link in creations(world).items() if link.maker == ref]
    if not (theirs or world.recall(ref, KEPT)) or world.actors[ref].hero or ref in creations(world):
        return
    if play.place_of(ref) is None:
        send_off(play, theirs)
        for key, cloud in world.recall(None, CLOUDS, {}).items():
            if cloud["maker"] == ref:
                end_cloud(play, key)
                let_drop(play, ref, cloud["by"])


def _with_option(world: World, link: Link, name: str) -> bool:
    held = power_behind(world, link.maker, link.data)
    return held is not None and held.power.has(name)


def sacrifice(play: Play, blow: Blow) -> Blow:
    """The blow, turned on a minion if its target pays for that."""
    world, ref, rule = play.world, blow.target, scenery.SACRIFICE
    if not links(world):
        return blow
    willing = [
        other
        for other, link in creations(world).items()
        if link.maker == ref and link.data["loyal"] and _with_option(world, link, "Sacrifice")
        if freedom(world, other) is not Freedom.NOTHING and other != blow.attacker
    ]
    if not willing or blow.power.area or blow.attacker == ref or not can_pay(world, ref, rule):
        return blow
    other = min(willing, key=lambda each: play.distance(ref, each) or 0)
    price = "Use GM fiat" if uses_fiat(world, ref) else "Spend a hero point"
    prompt = (
        f"{world.name(ref)} is hit. {price} to have {world.name(other)} take it?{points_left(world, ref)}"
    )
    if not play.confirm("sacrifice", ref, prompt, yes=price, no="Take the hit", default=False, rule=rule):
        return blow
    if not gets(play, ref, rule, against=blow.attacker):
        return blow
    play.outcome(ref, "no_effect")
    return replace(blow, target=other)


def feed_back(play: Play, blow: Blow) -> None:
    """A maker who is a target too suffers the attack only once."""
    world, link = play.world, creations(play.world).get(blow.target)
    if link is None or not _with_option(world, link, "Feedback"):
        return
    if link.maker not in play.command.targets and not is_down(world, link.maker):
        say(play, scenery.FEEDBACK, link.maker, "feels the blow.")
        take_damage(play, replace(blow, target=link.maker, knocks_back=False, critical=False))
