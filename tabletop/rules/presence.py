"""The actions by which linked characters come and go, and the record of how much room each one takes."""

from collections.abc import Iterable

from tabletop.rules import turns
from tabletop.rules.arrivals import LINKS, Link
from tabletop.rules.explain import Ref
from tabletop.rules.offers import Command
from tabletop.rules.play import Play
from tabletop.rules.ruleset import ruleset_of
from tabletop.rules.world import SPACE, World


def arrive(play: Play, command: Command) -> None:
    """The option `links` has the fields of each target's `Link`, and `groups` those who join the fight."""
    for ref in command.targets:
        link = Link(**command.options["links"][ref])
        play.put_link(ref, link)
        ruleset_of(play.world).arrived(play, ref, link)
    if joining := tuple(ref for ref in command.targets if ref in command.options["groups"]):
        turns.join(play, command.model_copy(update={"targets": joining}))


def depart(play: Play, command: Command) -> None:
    for ref in command.targets:
        play.put_link(ref, None)
    # Whoever is acting goes last, so that the turn does not pass to another who is leaving.
    for ref in sorted(command.targets, key=play.world.is_acting):
        if play.world.in_fight(ref):
            turns.take_out(play, ref)
        else:
            ruleset_of(play.world).settle(play, [ref])


def leavers(world: World) -> dict[Ref, Link]:
    stored = world.recall(None, LINKS, {})
    return {ref: Link(**link) for ref, link in sorted(stored.items()) if link["leaving"]}


def note_space(play: Play, refs: Iterable[Ref]) -> None:
    """The host resizes a token only when this record changes, so a size that the GM has set stands."""
    for ref in refs:
        space = play.world.ruleset.space(play.world, ref)
        if space == play.world.recall(ref, SPACE):
            continue
        if space is None:
            play.forget(ref, SPACE)
        else:
            play.remember(ref, SPACE, space, until=None)


def reshaped(before: World, after: World, actor: Ref) -> list[Ref]:
    """Those whose sheet, items or conditions differ, and the actor if anything of theirs does."""
    return [
        ref
        for ref, new in after.actors.items()
        if new is not (old := before.actors[ref])
        and (
            ref == actor
            or new.sheet is not old.sheet
            or new.items is not old.items
            or new.conditions is not old.conditions
        )
    ]
