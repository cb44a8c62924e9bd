"""What stands between an attacker and a target: concealment, and created objects."""

from collections.abc import Iterator

from tabletop.rules import Audience, Level, Link, Modifier, Ref, gloom, gloom_terms, is_in_gloom, links
from tabletop.systems.mutants.content.citations import scenery
from tabletop.systems.mutants.sheet.conditions import is_down, those_away
from tabletop.systems.mutants.sheet.modifiers import public
from tabletop.systems.mutants.sheet.senses import (
    CLOUDS,
    SIGHT,
    Screen,
    Veil,
    cloaks,
    clouds_around,
    concealers,
    is_cloaked,
    is_unseen,
    screen_of,
    veiled,
    with_the_party,
)
from tabletop.systems.mutants.sheet.stat import Stat
from tabletop.systems.mutants.sheet.vocabulary import SkillName
from tabletop.systems.mutants.sheet.world import Play, World

TRAPPED = "trapped"  # The condition's source is the object.
SHELTERS = "shelters"  # In the link of a solid object: whom it covers where there is no map.
CLEAR = "clear"  # And whether it is see-through.
LOCATED = "located"  # A memo: the party knows where this concealed foe is.
_WALL = Screen((SIGHT,), Veil.TOTAL)
_BY_LIGHT = {Level.DARK: Veil.TOTAL, Level.DIM: Veil.PARTIAL, Level.BRIGHT: Veil.NONE}
_CHOSEN = {"partial": Veil.PARTIAL, "total": Veil.TOTAL}


def _crossed(play: Play, world: World, target: Ref) -> tuple[Screen, ...]:
    """Each Obscure that lies between the actor and a target, with neither inside it."""
    ref, clouds = play.command.actor, world.recall(None, CLOUDS)
    if not clouds:
        return ()
    inside = {*clouds_around(world, ref), *clouds_around(world, target)}
    outside = (key for key, cloud in sorted(clouds.items()) if "covers" in cloud and key not in inside)
    return tuple(screen_of(clouds[key]) for key in outside if play.crosses(key, ref, target))


def concealment(play: Play, world: World, target: Ref) -> str:
    """The worse of what was picked and what powers and the light give: "partial", "total" or nothing."""
    given = veiled(world, play.command.actor, target, _crossed(play, world, target))
    picked = _CHOSEN.get(play.command.choice("concealment"), given)
    veil = max(picked, given, _BY_LIGHT[gloom(play, play.command.actor, target).level])
    return veil.name.lower() if veil else ""


def tell_of_the_light(play: Play, target: Ref) -> None:
    ref = play.command.actor
    level, label = gloom(play, ref, target)
    if label:
        veil = _BY_LIGHT[level].name.lower()
        text = (
            f"{label}."
            if level is Level.BRIGHT
            else f"{label}: {play.world.name(target)} has {veil} concealment."
        )
        audience = Audience.OWNER if level is Level.BRIGHT else Audience.TABLE
        play.note(scenery.DARKNESS, text, about=ref, audience=audience)


def looking(play: Play, total: Stat, key: str, at: Ref | None = None) -> Stat:
    """A check with what poor light takes off it, if it is made by eye."""
    if key not in (SkillName.NOTICE, SkillName.SEARCH):
        return total
    dark = play.world.variants.dark_penalty
    return total.plus(*gloom_terms(play, total.ref, at, scenery.LOOKING, dim=dark // 2, dark=dark))


def strikes_unseen(play: Play, world: World, target: Ref) -> bool:
    ref = play.command.actor
    return play.command.flag("unseen") or is_unseen(world, ref, by=target) or is_in_gloom(play, ref, target)


def check_perceived(play: Play, target: Ref) -> None:
    """A power of perception range needs an accurate sense."""
    world, ref = play.world, play.command.actor
    between = tuple(_WALL for link in _objects_between(play, world, target) if not link.data.get(CLEAR))
    between += _crossed(play, world, target)
    screened = between and veiled(world, ref, target, between) is Veil.TOTAL
    in_the_dark = target in world.actors and target != ref and gloom(play, ref, target).level is Level.DARK
    if is_unseen(world, target, by=ref) or screened or in_the_dark:
        play.ask_permission(ref, "aims at a target that they cannot perceive.", key="unperceived")


def check_traps(play: Play, target: Ref) -> None:
    world, ref = play.world, play.command.actor
    traps = {trap.source for side in (ref, target) if (trap := world.conditions(side).get(TRAPPED))}
    if traps and ref != target and target not in traps:
        play.ask_permission(ref, "aims through the wall of a created object.", key=TRAPPED)
    elif world.variants.created_objects == "total" and any(_objects_between(play, world, target)):
        play.ask_permission(ref, "aims through a created object.", key=TRAPPED)


def _objects_between(play: Play, world: World, target: Ref) -> Iterator[Link]:
    ref = play.command.actor
    for thing, link in links(world).items():
        if is_barrier(world, thing, link) and thing not in (ref, target):
            between = play.screens(thing, ref, target)
            if target == link.data[SHELTERS] != ref if between is None else between:
                yield link


def is_barrier(world: World, thing: Ref, link: Link) -> bool:
    return SHELTERS in link.data and not world.has(thing, "broken", "destroyed")


def shelter(play: Play, world: World, target: Ref) -> tuple[Modifier, ...]:
    """Cover from a created object, unless some cover has been picked."""
    if not links(world):
        return ()
    counts = world.variants.created_objects != "none" and play.command.choice("cover") in ("", "none")
    if counts and any(_objects_between(play, world, target)):
        return (public(4, scenery.SHELTER, "Cover"),)
    return ()


def settle_tokens(play: Play) -> None:
    """Tell the map which objects are solid, and whom the party has lost sight of."""
    world = play.world
    for thing, link in links(world).items():
        if SHELTERS in link.data:
            play.make_solid(thing, is_barrier(world, thing, link), opaque=not link.data.get(CLEAR))
    cloaked = [ref for ref in concealers(world) if is_cloaked(world, ref)]
    for ref in world.remembering(LOCATED):
        if ref not in cloaked:
            play.forget(ref, LOCATED)
    away = those_away(world)
    for ref in dict.fromkeys((*cloaked, *away, *world.out_of_sight())):
        eludes = ref in cloaked and eludes_the_party(world, ref)
        gone = ref in away and not with_the_party(world, ref)
        play.hide_token(ref, gone or (eludes and not world.recall(ref, LOCATED)))


def eludes_the_party(world: World, ref: Ref) -> bool:
    if not world.variants.concealed_tokens or with_the_party(world, ref):
        return False
    party = (one for one in world.actors if with_the_party(world, one) and not is_down(world, one))
    whole = any(cloak.veil is Veil.TOTAL for cloak in cloaks(world, ref))
    return whole and all(is_unseen(world, ref, by=one) for one in party)
