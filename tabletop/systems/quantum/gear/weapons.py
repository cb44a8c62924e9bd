"""The ways in which a character can attack, and the numbers of each."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from tabletop.rules import Modifier, Ref, Refusal, Total, per_character
from tabletop.systems.quantum.content import defaults
from tabletop.systems.quantum.content.citations import AMMO
from tabletop.systems.quantum.content.selectors import PERK, PROFICIENCY, TYPE_FACTS
from tabletop.systems.quantum.content.tables import Modification, Perk, Proficiency, same
from tabletop.systems.quantum.gear.carriers import using_item
from tabletop.systems.quantum.gear.item_stats import can_attack, frame_of
from tabletop.systems.quantum.gear.loadout import built_for_hands, held
from tabletop.systems.quantum.gear.modifications import borrowed, conversions, fitted
from tabletop.systems.quantum.sheet.bonuses import from_own_ranks
from tabletop.systems.quantum.sheet.occasion import Occasion, carrier, changed
from tabletop.systems.quantum.sheet.training import mastered, rank, working_perks
from tabletop.systems.quantum.sheet.vocabulary import MASTERY, Affects, Category, Cost, DamageType, Slot, Stat
from tabletop.systems.quantum.sheet.world import Item, Play, World

_FISTS = next(frame for frame in defaults.PROFICIENCIES if frame.hands == 0)


@dataclass(frozen=True, slots=True)
class Weapon:
    """An item in hand used as itself or as a mastered weapon, or else bare hands."""

    key: str
    frame: Proficiency
    item: Item | None = None
    slot: Slot | None = None
    hands: int = 1
    fitted: tuple[Modification, ...] = ()
    borrowed: tuple[Modification, ...] = ()
    combined: bool = False

    @property
    def label(self) -> str:
        if self.item is None:
            return self.frame.name
        name = f"{self.item.name} as {self.frame.name}" if self.combined else self.item.name
        return f"{name} (off hand)" if self.slot is Slot.OFF else name

    @property
    def kind(self) -> Category:
        return Category.CAST if self.frame.category is Category.SHIELD else self.frame.category

    @property
    def close(self) -> bool:
        """It has reach, and not range."""
        return self.frame.category in (Category.MELEE, Category.SHIELD)

    @property
    def own_item(self) -> Item | None:
        """The item, when the numbers in use are its own."""
        return None if self.combined else self.item

    @property
    def cost(self) -> Cost:
        return Cost.MOVE if self.slot is Slot.OFF or self.frame.trait == "machine" else Cost.STANDARD

    @property
    def modifications(self) -> tuple[Modification, ...]:
        return (*self.fitted, *self.borrowed)

    @property
    def damage_types(self) -> tuple[DamageType, ...]:
        """What an attack picks from. A fitted Modification replaces a type, and a borrowed one adds one."""
        plain = self.frame.damage_types
        own = (each for kind in plain for each in conversions([kind], self.fitted) or [kind])
        return tuple(dict.fromkeys((*own, *conversions(plain, self.modifications))))

    @property
    def usual_type(self) -> DamageType:
        return next(iter(self.damage_types), DamageType.CRUSH)

    def lacks(self, modification: Modification) -> DamageType | None:
        """The type that this would change, if the weapon never deals it."""
        plain = self.frame.damage_types
        dealt = (*plain, *conversions(plain, self.modifications))
        needed = modification.from_type if modification.to_type and plain else None
        return None if needed in dealt else needed

    @property
    def affects(self) -> Affects:
        """Whatever any of its Modifications can. Only a fitted one replaces the frame's limit."""
        own = {each.affects for each in self.fitted if each.affects} or {self.frame.affects}
        kinds = own | {each.affects for each in self.borrowed if each.affects}
        return kinds.pop() if len(kinds) == 1 else Affects.ANYONE

    def without(self, names: Collection[str]) -> "Weapon":
        if not names:
            return self
        return replace(self, borrowed=tuple(each for each in self.borrowed if each.name not in names))


def as_itself(world: World, ref: Ref, item: Item) -> Weapon:
    """A carried item as it would be if it were held alone."""
    mods = (fitted(world, ref, item), borrowed(world, ref, item))
    return Weapon(item.ref, frame_of(world, item), item, None, built_for_hands(world, ref, item), *mods)


@per_character
def weapons(world: World, ref: Ref) -> tuple[Weapon, ...]:
    found = []
    hands = held(world, ref)
    for slot, item in hands.items():
        frame = frame_of(world, item)
        if not can_attack(frame):
            continue
        grip = built_for_hands(world, ref, item) if len(hands) == 1 and slot is Slot.MAIN else 1
        own = replace(as_itself(world, ref, item), key=slot.value, slot=slot, hands=grip)
        found.append(own)
        if rank(world, ref, frame.name) == MASTERY and not world.variants.mastered_hosts:
            continue
        for other in mastered(world, ref):
            if other.category.is_weapon and other.name != frame.name:
                mode_grip = grip if world.variants.combined_hands == "held" else other.hands
                found.append(
                    replace(own, key=f"{slot}-{other.name}", frame=other, hands=mode_grip, combined=True)
                )
    bare = [
        row for row in world.variants.proficiencies if row.name and row.hands == 0 and row.category.is_weapon
    ]
    found += [Weapon(frame.name, frame) for frame in bare or [_FISTS]]
    return tuple(found)


def weapon_for(world: World, ref: Ref, key: str) -> Weapon:
    for weapon in weapons(world, ref):
        if weapon.key == key:
            return weapon
    raise Refusal("That weapon is no longer in hand.")


def is_untrained(world: World, ref: Ref, weapon: Weapon) -> bool:
    return bool(weapon.frame.name) and not rank(world, ref, weapon.frame.name)


def using_weapon(
    world: World, ref: Ref, weapon: Weapon, damage_type: DamageType | None = None, thrown: bool = False
) -> Occasion:
    """All that effects can know of an attack with this weapon before it has a target."""
    kind = Category.RANGED if thrown else weapon.kind
    facts = {
        "melee": kind is Category.MELEE,
        "ranged": kind is Category.RANGED,
        "cast": kind is Category.CAST,
        "thrown": thrown,
        "unarmed": weapon.item is None,
        "off_hand": weapon.slot is Slot.OFF,
        "two_handed": weapon.hands == 2,
        "untrained": is_untrained(world, ref, weapon),
        "combined": weapon.combined,
        **dict.fromkeys(("critical", "point_blank", "reaction", "heroic", "heavy_blow"), False),
        **TYPE_FACTS[damage_type or weapon.usual_type],
    }
    on = using_item(world, ref, weapon.item, weapon.modifications)
    used = [carrier(PERK, perk.name) for perk in _perks_for(world, ref, weapon)]
    used.append(carrier(PROFICIENCY, weapon.frame.name))
    return Occasion(None, None, facts, (*on.using, *(each.ref for each in used)), on.carried)


def _perks_for(world: World, ref: Ref, weapon: Weapon) -> Iterable[Perk]:
    """Those that serve this weapon. Of several with one special trait, only the first does."""
    serving: dict[str | Perk, Perk] = {}
    for perk in working_perks(world, ref):
        if perk.trait == "heavy_blow" or not perk.proficiency or same(perk.proficiency, weapon.frame.name):
            serving.setdefault(perk.trait or perk, perk)
    return serving.values()


def capacity(world: World, ref: Ref, weapon: Weapon) -> int:
    """0 for a weapon that never reloads."""
    if not weapon.frame.ammo:
        return 0
    in_hand = any(weapon is each for each in weapons(world, ref))
    own, on = _magazines(world, ref)[weapon.key] if in_hand else _magazine(world, ref, weapon)
    return max(1, changed(world, ref, on, "ammo").apply(own).value)


@per_character
def _magazines(world: World, ref: Ref) -> dict[str, tuple[Total, Occasion]]:
    return {each.key: _magazine(world, ref, each) for each in weapons(world, ref) if each.frame.ammo}


def _magazine(world: World, ref: Ref, weapon: Weapon) -> tuple[Total, Occasion]:
    more = from_own_ranks(world, ref, weapon.frame, Stat.AMMO) + world.adjustments(ref, Stat.AMMO)
    helped = weapon.without([each.name for each in weapon.borrowed if each.ammo < 0])
    return Total("Ammo", (Modifier(weapon.frame.ammo, AMMO), *more)), using_weapon(world, ref, helped)


def shots_fired(world: World, ref: Ref, weapon: Weapon) -> int:
    item = weapon.own_item
    return item.data.shots_fired if item else int(world.recall(ref, f"fired {weapon.frame.name}", 0))


def shots_left(world: World, ref: Ref, weapon: Weapon) -> int:
    return max(0, capacity(world, ref, weapon) - shots_fired(world, ref, weapon))


def set_shots_fired(play: Play, ref: Ref, weapon: Weapon, shots: int) -> None:
    """A combined weapon keeps its count on the character, apart from that of the item held."""
    if item := weapon.own_item:
        play.set_item(ref, item.ref, "data.shots_fired", shots, rule=AMMO)
    else:
        play.remember(ref, f"fired {weapon.frame.name}", shots, until=None)
