"""What a formula can read of a character. The public ones are those that the turn order shows."""

from collections.abc import Callable

from tabletop.rules import CharacterFact, Ref
from tabletop.systems.quantum.gear.encumbrance import encumbrance, overloaded
from tabletop.systems.quantum.gear.item_stats import frame_of
from tabletop.systems.quantum.gear.loadout import free_hands, protection
from tabletop.systems.quantum.sheet import traits
from tabletop.systems.quantum.sheet.training import level
from tabletop.systems.quantum.sheet.vocabulary import Attribute, Category, Stat
from tabletop.systems.quantum.sheet.world import World

# One list for all, so that two of these totals cannot each read the other.
_TOTALS = ("hit_points", "action_points", "encumbrance", "item_encumbrance")


def _attribute(which: Attribute) -> Callable[[World, Ref], int]:
    return lambda world, ref: int(getattr(world.sheet(ref).attributes, which))


def _protected_by(category: Category) -> Callable[[World, Ref], bool]:
    return lambda world, ref: any(frame_of(world, i).category is category for i in protection(world, ref))


def _most_hit_points(world: World, ref: Ref) -> int:
    return traits.statistic(world, ref, Stat.HIT_POINTS).value


CHARACTER_FACTS = (
    CharacterFact("wounded", "is wounded", bool, lambda world, ref: world.sheet(ref).damage > 0, public=True),
    CharacterFact("badly_hurt", "is badly hurt", bool, traits.is_badly_hurt, public=True, after=_TOTALS),
    CharacterFact("down", "is down", bool, traits.is_down, public=True, after=_TOTALS),
    CharacterFact("machine", "is a Machine", bool, lambda world, ref: world.sheet(ref).machine, public=True),
    CharacterFact("overloaded", "is overloaded", bool, overloaded, public=True, after=_TOTALS),
    CharacterFact("armored", "is wearing armor", bool, _protected_by(Category.ARMOR)),
    CharacterFact("shielded", "is holding a shield", bool, _protected_by(Category.SHIELD)),
    CharacterFact("hit_points", "number of Hit Points left", int, traits.hit_points_left, after=_TOTALS),
    CharacterFact("max_hit_points", "Hit Point maximum", int, _most_hit_points, after=_TOTALS),
    CharacterFact("damage", "number of Hit Points lost", int, lambda world, ref: world.sheet(ref).damage),
    CharacterFact(
        "action_points", "number of Action Points left", int, traits.action_points_left, after=_TOTALS
    ),
    CharacterFact("encumbrance", "Encumbrance", int, lambda *who: encumbrance(*who).value, after=_TOTALS),
    CharacterFact("free_hands", "number of free hands", int, free_hands),
    CharacterFact("level", "level", int, level),
    *(CharacterFact(each.value, each.label, int, _attribute(each)) for each in Attribute),
)
