"""What conditions do to the powers held: stunts, shared arrays, loans, lapses, Nullify and riding."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from tabletop.rules import Condition, Item, Same
from tabletop.rules.riding import RIDES
from tabletop.systems.mutants.content.citations import library, upkeep
from tabletop.systems.mutants.content.library import MODIFIERS
from tabletop.systems.mutants.gear.schema import Gear
from tabletop.systems.mutants.sheet.held import NOT_LISTED, Held
from tabletop.systems.mutants.sheet.schema import Power, PowerOption
from tabletop.systems.mutants.sheet.vocabulary import Effect

# Kinds of condition.
STUNT, SHARED, LENT, LAPSED, NULLIFIED = "stunt", "sharing", "lent", "lapsed", "nullified"
RESERVE = "reserve"  # One use of a power, which a trigger or a critical hit has paid for.
# Keys of their data.
GIVES = "gives"  # A power, as it is stored.
FEAT = "power feat"  # The name of one.
STOPS = "powers"  # The keys of powers.
ON = "on"  # The key of the power that a stunt rests on.
RANKS = "ranks"  # By the key of each power.
MOUNTED = "mounted"  # The name of the vehicle that they ride in, and as much of it as its weapons need.

_KINDS = frozenset((STUNT, SHARED, LENT, LAPSED, NULLIFIED, RIDES, RESERVE))


def stopped_keys(conditions: Mapping[str, Condition], *kinds: str) -> set[str]:
    return {key for each in conditions.values() if each.kind in kinds for key in each.data.get(STOPS, ())}


def as_changed(held: list[Held], conditions: Mapping[str, Condition]) -> list[Held]:
    found = sorted((key, each) for key, each in conditions.items() if each.kind in _KINDS)
    if not found:
        return held
    for _, condition in found:
        if condition.kind == SHARED:
            held = _shared(held, condition.data.get(RANKS, {}))
    for key, condition in found:
        if condition.kind == STUNT:
            held = _with_stunt(held, key, condition)
        elif condition.kind == LENT:
            held = [*held, Held(key, _given(Same(condition)), None, NOT_LISTED, True, upkeep.LENDING)]
        elif condition.kind == RESERVE:
            held = [*held, Held(key, _given(Same(condition)), None, NOT_LISTED, True, library.IN_RESERVE)]
        elif MOUNTED in condition.data:
            held = [*held, *_mounted(Same(condition))]
    nullified = stopped_keys(conditions, NULLIFIED)
    stopped = nullified | lapsed_keys(conditions, held)
    return [h._replace(working=False, nullified=h.key in nullified) if h.key in stopped else h for h in held]


def lapsed_keys(conditions: Mapping[str, Condition], held: Iterable[Held]) -> set[str]:
    if LAPSED in conditions and STOPS not in conditions[LAPSED].data:  # An older one names no powers.
        return {each.key for each in held if each.power.effect is Effect.FORCE_FIELD}
    return stopped_keys(conditions, LAPSED)


def at_rank(power: Power, rank: int) -> Power:
    partial = {"penetrating": min(power.penetrating, rank), "impervious": min(power.impervious, rank)}
    return power.model_copy(update={"rank": rank, **partial})


def feat_ranks_on(power: Power, name: str) -> int:
    field = MODIFIERS[name].field
    return int(getattr(power, field)) if field else power.ranks_of(name)


def with_feat(power: Power, name: str) -> Power:
    """With one more rank of a power feat."""
    ranks = feat_ranks_on(power, name) + 1
    if field := MODIFIERS[name].field:
        return power.model_copy(update={field: ranks if MODIFIERS[name].most > 1 else True})
    return power.model_copy(update={"options": (*power.options, PowerOption(name=name))})


@lru_cache(maxsize=64)
def _given(condition: Same[Condition]) -> Power:
    return Power.model_validate(condition.value.data[GIVES])


@lru_cache(maxsize=64)
def _mounted(seat: Same[Condition]) -> tuple[Held, ...]:
    name, stored = seat.value.data[MOUNTED]
    vehicle = Item(name, Gear.model_validate(stored), ref=MOUNTED)
    weapons = enumerate(vehicle.data.powers)
    return tuple(Held(f"{MOUNTED}-{place}", power, vehicle, NOT_LISTED, True) for place, power in weapons)


def _shared(held: list[Held], ranks: Mapping[str, int]) -> list[Held]:
    arrays = {each.array for each in held if each.key in ranks and each.power.dynamic} - {None}

    def share(each: Held) -> Held:
        rank = min(each.power.rank, ranks.get(each.key, 0)) if each.power.dynamic else 0
        if not rank:
            return each._replace(working=False)
        return each._replace(power=at_rank(each.power, rank), working=True, basis=upkeep.DYNAMIC)

    return [share(each) if each.array in arrays else each for each in held]


def _with_stunt(held: list[Held], key: str, stunt: Condition) -> list[Held]:
    base = next((each for each in held if each.key == stunt.data.get(ON) and each.working), None)
    if base is None:
        return held
    if feat := stunt.data.get(FEAT):
        return [each._replace(power=with_feat(base.power, feat)) if each is base else each for each in held]
    # A power that was in no array makes one with its stunt.
    array = {"array": base.power.array or base.power.title}

    def displaced(each: Held) -> Held:
        if (
            each is base
            or (base.array and each.array == base.array)
            or (base.link and each.link == base.link)
        ):
            return each._replace(power=each.power.model_copy(update=array), working=False)
        return each

    power = _given(Same(stunt)).model_copy(update=array)
    changed = [displaced(each) for each in held]
    changed.insert(held.index(base), Held(key, power, base.item, NOT_LISTED, True, upkeep.STUNT))
    return changed
