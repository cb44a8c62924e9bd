"""Drawing a stowed weapon in a fight."""

from collections.abc import Iterator

from tabletop.rules import Command, Kind, Offer, Ref
from tabletop.systems.mutants.content.citations import combat
from tabletop.systems.mutants.content.feat_library import feat_rule
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.gear.schema import GearKind
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.turn import spend_on
from tabletop.systems.mutants.sheet.powers import feats_held
from tabletop.systems.mutants.sheet.vocabulary import Action
from tabletop.systems.mutants.sheet.world import Play, World


def _takes(world: World, ref: Ref) -> Action:
    """One rank that was taken for loading does not help."""
    feats = feats_held(world, ref).get(FeatName.QUICK_DRAW, ())
    drawing = any("load" not in feat.detail.casefold() or "draw" in feat.detail.casefold() for feat in feats)
    return Action.FREE if drawing or sum(feat.ranks for feat in feats) > 1 else Action.MOVE


def draw_offers(world: World, ref: Ref) -> Iterator[Offer]:
    for item in world.items(ref):
        if not item.slot and item.quantity and item.data.kind is GearKind.WEAPON:
            yield Offer(
                "draw_weapon", f"Draw {item.name}", Kind.MANOEUVRE, item.ref, _takes(world, ref).phrase
            )


def draw_weapon(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    item, takes = world.item(ref, command.subject), _takes(world, ref)
    rule = feat_rule(FeatName.QUICK_DRAW) if takes is Action.FREE else combat.ACTIONS
    spend_on(play, ref, takes)
    play.set_item(ref, item.ref, "slot", world.ruleset.slots_for(world, ref, item)[0], rule=rule)
    say(play, rule, ref, f"draws {item.name}.")
