"""The library as a dialog lists it, with the edits that would put each entry on a sheet."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tabletop.rules import Ref
from tabletop.rules.schema import dormant
from tabletop.systems.mutants.content import feat_library
from tabletop.systems.mutants.content.library import MODIFIERS, POWERS, ModifierEntry, PowerEntry
from tabletop.systems.mutants.content.power_effects import PROFILES
from tabletop.systems.mutants.content.skill_lines import BY_SPECIALITY, SKILL_LINES
from tabletop.systems.mutants.play.powers.registry import is_automated, is_modifier_automated
from tabletop.systems.mutants.sheet.affordable import SINGLE_POWERS
from tabletop.systems.mutants.sheet.alternates import alternates
from tabletop.systems.mutants.sheet.power_costs import power_cost
from tabletop.systems.mutants.sheet.power_sets import sets_of
from tabletop.systems.mutants.sheet.schema import Power, PowerOption
from tabletop.systems.mutants.sheet.skills import KEY_ABILITY
from tabletop.systems.mutants.sheet.vocabulary import SAVES, Action, Duration, Effect, Range, Shape, SkillName
from tabletop.systems.mutants.sheet.world import World

Row = dict[str, Any]
KINDS = {"extra": "Extras", "flaw": "Flaws", "feat": "Power feats", "drawback": "Drawbacks of a power"}
_USUAL = (
    *("Blast", "Dazzle", "Flight", "Force Field", "Healing", "Protection", "Snare", "Speed", "Strike"),
    *("Stun", "Super-Strength", "Telekinesis", "Teleport"),
)


def picker(world: World, ref: Ref, query: Mapping[str, str]) -> dict[str, Any] | None:
    """`show` is all, powers, feats or skills; or with a `power`'s place, effects, modifiers, alternates
    or members.
    """
    show, powers = query.get("show", "all"), world.sheet(ref).powers
    if show == "skills":
        return {"title": "Add a skill", "groups": [("Skills", _skills(world, ref))]}
    if show in ("all", "powers", "feats"):
        groups = {"all": [("Powers", _powers())], "powers": _usual_first(_powers()), "feats": []}[show]
        groups += [("Feats", _feats(world, ref))] * (show != "powers")
        groups += _modifiers(None, 0) if show == "all" else []
        title = {"all": "Library", "powers": "Add a power", "feats": "Add a feat"}[show]
        return {"title": title, "groups": groups}
    places = {str(place): place for place in range(len(powers))}
    if (place := places.get(query.get("power", ""))) is None or show not in (
        "effects",
        "modifiers",
        "alternates",
        "members",
    ):
        return None
    power = powers[place]
    if show == "alternates":
        return {"title": f"Add an alternate to {power.title}", "groups": _alternates(world, ref, place)}
    if show == "members":
        return {"title": f"Add a power to {power.title}", "groups": _members(powers, place)}
    if show == "effects":
        return {"title": f"Change what {power.title} is", "groups": [("Powers", _powers(place))]}
    title = f"Modify {power.title} {power.rank}"
    return {"title": title, "cost": power_cost(power), "groups": _modifiers(power, place)}


def price_of(entry: PowerEntry | ModifierEntry) -> str:
    if isinstance(entry, ModifierEntry):
        amount = f"{entry.points:+}".replace("-", "−")
        if entry.field in ("action", "duration", "range"):
            return "±1 a rank for each step"
        if entry.field == "save":
            return "+0 or +1 a rank"
        return f"{amount} a rank" if entry.per_rank else f"{amount} pp{' each' * (entry.most > 1)}"
    costs = [scope.cost for scope in entry.scopes] or [entry.cost]
    costs = {Effect.DAZZLE: [1, 4], Effect.ENHANCED_TRAIT: [1, 2]}.get(entry.effect, costs)
    low, high = min(costs), max(costs)
    return f"{low} or {high} pp" if entry.flat else f"{low}{f'–{high}' * (high > low)} pp a rank"


def facts_of(entry: PowerEntry) -> str:
    saves = " and ".join(save.label for save in entry.saves)
    facts = (entry.action.phrase, entry.range, entry.duration + " (lasting)" * entry.lasting, saves)
    return ", ".join(filter(None, facts))


def _set(path: str, value: object, label: str) -> Row:
    return {"path": path, "to": value, "label": label}


def _add(path: str, label: str, **preset: str) -> Row:
    return {"path": path, "preset": preset, "label": label}


def _powers(place: int | None = None) -> list[Row]:
    def edit(effect: Effect) -> Row:
        if place is None:
            off = {"active": ""} if POWERS[effect].starts_off else {}
            return _add("powers", "Add", effect=effect.value, **off)
        return _set(f"powers.{place}.effect", effect.value, "Choose")

    entries = sorted(POWERS.values(), key=lambda e: (e.effect is Effect.OTHER, e.name.casefold()))
    return [_power(entry) | {"edits": [edit(entry.effect)]} for entry in entries]


def _power(entry: PowerEntry) -> Row:
    return {
        "name": entry.name,
        "price": price_of(entry),
        "line": entry.line,
        "facts": "" if entry.effect is Effect.OTHER else facts_of(entry),
        "automated": is_automated(entry.effect),
        "by_gm": entry.by_gm,
        "assumed": entry.assumed,
    }


def _alternates(world: World, ref: Ref, place: int) -> list[tuple[str, list[Row]]]:
    """Each power that the array's points can buy, at the rank that it would have."""
    rows, powers = [], world.sheet(ref).powers
    array = powers[place].array.casefold()
    held = {power.effect for power in powers if array and power.array.casefold() == array} | {
        powers[place].effect
    }
    for power in alternates(world, ref, place):
        edit = {"operation": "alternate", **_set(f"powers.{place}", power.effect.value, "Add")}
        rows.append(
            _power(power.entry)
            | {"price": f"rank {power.rank}", "taken": power.effect in held, "edits": [edit]}
        )
    return _usual_first(rows)


def _members(powers: Sequence[Power], holder: int) -> list[tuple[str, list[Row]]]:
    """Powers for the last of a holder's saved sets."""
    named = {"part_of": powers[holder].title, "form": ["", *sets_of(powers, holder)][-1]}
    if named["form"] == named["part_of"]:
        del named["form"]
    rows = (
        _power(power.entry) | {"edits": [_add("powers", "Add", effect=power.effect.value, **named)]}
        for power in SINGLE_POWERS
    )
    return _usual_first(list(rows))


def _usual_first(powers: list[Row]) -> list[tuple[str, list[Row]]]:
    groups = {
        "Good first picks": [row for row in powers if row["name"] in _USUAL],
        "More powers": [row for row in powers if row["name"] not in _USUAL],
    }
    return [group for group in groups.items() if group[1]]


def _skills(world: World, ref: Ref) -> list[Row]:
    held = {skill.name for skill in world.sheet(ref).skills}
    return [
        {
            "name": name.label,
            "price": "1 pp for 4 ranks",
            "line": line,
            "facts": KEY_ABILITY[name].label if name in KEY_ABILITY else "",
            "automated": True,
            "taken": name in held,
            "edits": [
                _add("skills", "Add", name=name.value, ranks="1" if name is SkillName.LANGUAGE else "4")
            ]
            * (name not in held or name in BY_SPECIALITY),
        }
        for name, line in SKILL_LINES.items()
    ]


def _feats(world: World, ref: Ref) -> list[Row]:
    held = {feat_library.proper_name(feat.name): (n, feat) for n, feat in enumerate(world.sheet(ref).feats)}

    def edits(entry: feat_library.FeatEntry) -> list[Row]:
        if entry.name not in held or entry.taken_for:
            return [_add("feats", "Add", name=entry.name)]
        place, feat = held[entry.name]
        full = feat.ranks >= (entry.most or 99)
        return [] if full else [_set(f"feats.{place}.ranks", feat.ranks + 1, f"Rank {feat.ranks + 1}")]

    return [
        {
            "name": entry.name,
            "price": f"{entry.cost} pp" + " a rank" * (entry.most != 1),
            "line": entry.line,
            "automated": feat_library.is_automated(entry),
            "taken": entry.name in held,
            "edits": edits(entry),
        }
        for entry in sorted(feat_library.FEATS.values(), key=lambda entry: entry.name)
    ]


def _modifiers(power: Power | None, place: int) -> list[tuple[str, list[Row]]]:
    """Those that suit a power, its own first. With no power, all of them, to be read."""

    def row(entry: ModifierEntry) -> Row:
        only = ", ".join(POWERS[effect].name for effect in entry.powers)
        return {
            "name": entry.name,
            "price": price_of(entry),
            "line": entry.line,
            "facts": f"For {only}" if only and power is None else "",
            "automated": is_modifier_automated(entry.name, power.effect if power else None),
            "assumed": entry.assumed,
            "taken": power is not None and power.has(entry.name),
            "edits": list(_ways_to_take(entry, power, place)) if power else [],
        }

    entries = sorted(MODIFIERS.values(), key=lambda entry: (bool(power) and not entry.powers, entry.name))
    suited = [entry for entry in entries if power is None or _suits(entry, power)]
    groups = [
        (title, [row(entry) for entry in suited if entry.kind == kind]) for kind, title in KINDS.items()
    ]
    return [group for group in groups if group[1]]


def _suits(entry: ModifierEntry, power: Power) -> bool:
    if not entry.applies_to(power.effect):
        return False
    # A field that this effect does not have reads as its default, whatever is put in it.
    return not entry.field or entry.field not in dormant(power.model_copy(update={entry.field: "anything"}))


def _values(entry: ModifierEntry, power: Power) -> Mapping[Any, str]:
    """What the field of a modifier can be set to, with a word for each."""
    own = power.entry
    match entry.field:
        case "area" if entry.name == "Explosion":
            return {Shape.EXPLOSION: "Add"}
        case "area":
            return {shape: shape.label for shape in Shape if shape is not Shape.EXPLOSION}
        case "range":
            return {each: each.label for each in Range if each is not (power.range or own.aimed_range)}
        case "action":
            return {each: each.label for each in tuple(Action)[:5] if each is not power.takes}
        case "duration":
            return {each: each.label for each in tuple(Duration)[:4] if each is not power.lasts}
        case "save":
            now = power.save or PROFILES[power.effect].save
            return {each.value: each.label for each in SAVES if each != now}
        case "penetrating" | "impervious":
            return {power.rank: "Add"}
        case "accurate" | "improved_critical":
            ranks = getattr(power, entry.field) + 1
            return {ranks: "Add" if ranks == 1 else f"Rank {ranks}"} if ranks <= entry.most else {}
        case "autofire" | "mighty":
            return {True: "Add"}
    return {}


def _ways_to_take(entry: ModifierEntry, power: Power, place: int) -> Iterator[Row]:
    def priced(label: str, **changes: Any) -> str:
        more = power_cost(power.model_copy(update=changes)) - power_cost(power)
        return f"{label} ({more:+} pp)".replace("-", "−")

    if entry.field:
        for value, label in _values(entry, power).items():
            if value != getattr(power, entry.field):
                typed = "on" if value is True else str(value)
                yield _set(f"powers.{place}.{entry.field}", typed, priced(label, **{entry.field: value}))
        return
    with_it = (*power.options, PowerOption(name=entry.name))
    if (option := power.option(entry.name)) is None:
        yield _add(f"powers.{place}.options", priced("Add", options=with_it), name=entry.name)
    elif option.ranks < entry.most:
        path, ranks = f"powers.{place}.options.{power.options.index(option)}.ranks", option.ranks + 1
        yield _set(path, ranks, priced(f"Rank {ranks}", options=with_it))
