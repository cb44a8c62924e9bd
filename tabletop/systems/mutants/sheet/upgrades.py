"""Finds the library's entries in a power that has them only as text."""

import re
from functools import lru_cache
from typing import Any

from tabletop.rules import Same
from tabletop.rules.schema import dormant, in_force
from tabletop.systems.mutants.content.library import ModifierEntry, PowerEntry, modifier_named, power_named
from tabletop.systems.mutants.sheet.schema import Power, PowerModifier, PowerOption
from tabletop.systems.mutants.sheet.vocabulary import Action, Duration, Effect, Trait

# "Teleport", "Teleport 8", "Immunity (fire)" or "Blink (Teleport)".
_NAME = re.compile(r"\s*([^()\[\]:\d]*)\d*\s*(?:[(\[:]\s*(.*?)[)\]]?)?\s*", re.DOTALL)
# What books call a modifier that has a longer name here, so that every name is its own.
_SPELLINGS = {("selective", "extra"): "Selective Attack", ("action", "drawback"): "Slower Action"}
_STEPS: dict[str, tuple[str, Action | Duration]] = {
    **{f"{action} action": ("action", action) for action in Action},
    **{f"{duration} duration": ("duration", duration) for duration in Duration},
    **{duration.value: ("duration", duration) for duration in tuple(Duration)[:4]},
    "reaction": ("action", Action.REACTION),
}
# What each field costs: a point a rank of the power, or a point for each of its own ranks.
_AS_MODIFIERS = {
    "area": ("Area", "extra"),
    "autofire": ("Autofire", "extra"),
    "save": ("Alternate Save", "extra"),
    "penetrating": ("Penetrating", "feat"),
    "impervious": ("Impervious", "feat"),
    "mighty": ("Mighty", "feat"),
    "accurate": ("Accurate", "feat"),
    "improved_critical": ("Improved Critical", "feat"),
}
MOST_MODIFIERS = 30


def upgraded(power: Power) -> Power | None:
    """The power with all that the library knows made the library's, or None if it knows nothing more."""
    return _upgraded(Same(power)) if power.effect is Effect.OTHER or power.modifiers else None


@lru_cache(maxsize=256)
def _upgraded(same: Same[Power]) -> Power | None:
    power = same.value
    better = with_library_modifiers(_with_library_effect(power) if power.effect is Effect.OTHER else power)
    return None if better == power else better


def _parts(name: str) -> tuple[str, str]:
    found = _NAME.fullmatch(name)
    return (found[1].strip(), found[2] or "") if found else ("", "")


def _with_library_effect(power: Power) -> Power:
    head, rest = _parts(power.name)
    if entry := power_named(rest):
        name, detail = head, power.detail
    elif entry := power_named(head):
        name, detail = "", power.detail or rest
    else:
        return power
    said = f"{detail} {power.notes}"
    fields: dict[str, Any] = {"name": name, "effect": entry.effect, "detail": detail, "base_cost": None}
    fields["scope"] = scope_in(entry, said, power.base_cost)
    if entry.effect in (Effect.DRAIN, Effect.ENHANCED_TRAIT, Effect.BOOST, Effect.TRANSFER):
        trait = trait_in(said)
        if trait is None and entry.effect in (Effect.DRAIN, Effect.ENHANCED_TRAIT):
            return power  # Strength would be a guess.
        fields["trait"] = trait or power.trait
    return (
        keeping_dormant(in_force(power).model_copy(update=fields))
        if entry.effect is not Effect.OTHER
        else power
    )


def trait_in(text: str) -> Trait | None:
    named = (t for t in sorted(Trait, key=len, reverse=True) if re.search(rf"(?i)\b{t.label}\b", text))
    return next(named, None)


def scope_in(entry: PowerEntry, text: str, cost: int | None = None) -> str:
    """The key of the scope that a text names, or else that costs so much. Empty if none does."""
    text = text.casefold()
    longest_first = sorted(entry.scopes, key=lambda scope: -len(scope.label))
    by_label = (scope for scope in longest_first if scope.label.casefold() in text)
    by_words = (s for s in reversed(entry.scopes) if any(re.search(rf"\b{word}\b", text) for word in s.words))
    by_cost = (scope for scope in entry.scopes if scope.cost == cost)
    return next((scope.key for found in (by_label, by_cost, by_words) for scope in found), "")


def keeping_dormant(power: Power) -> Power:
    """An extra or feat that this effect has no field for is still paid for, so it joins the typed ones."""
    unused, costs = dormant(power), []
    for field, (name, kind) in _AS_MODIFIERS.items():
        if field in unused:
            points = 1 if kind == "extra" else int(unused[field])
            costs.append(PowerModifier.model_validate({"name": name, "kind": kind, "points": points}))
    return in_force(power).model_copy(update={"modifiers": (*costs, *power.modifiers)[:MOST_MODIFIERS]})


def with_library_modifiers(power: Power) -> Power:
    fields: dict[str, Any] = {}
    options, typed = list(power.options), []
    for modifier in power.modifiers:
        step = _step(power, modifier)
        if step and getattr(power, step[0]) is None:
            fields[step[0]] = step[1]
        elif (option := _option(power, modifier)) and len(options) < MOST_MODIFIERS:
            if not any((option.name, option.detail) == (each.name, each.detail) for each in options):
                options.append(option)
        else:
            typed.append(modifier)
    return power.model_copy(update={**fields, "options": tuple(options), "modifiers": tuple(typed)})


def as_modifier(phrase: str, effect: Effect) -> PowerModifier | None:
    """A phrase that is just the name of a modifier that suits this effect, with perhaps its ranks."""
    if phrase.casefold() in _STEPS:
        return PowerModifier(name=phrase)
    found = re.fullmatch(r"(\D{1,40}?)(?: (\d{1,2}))?", phrase)
    entry = modifier_named(found[1]) if found else None
    if not found or entry is None or entry.field or not entry.applies_to(effect):
        return None
    return PowerModifier(name=entry.name, kind=entry.kind, points=int(found[2] or 1) * (entry.cost or 1))


def _step(power: Power, modifier: PowerModifier) -> tuple[str, Action | Duration] | None:
    """Of "Full Action", "Action (move)", "Duration [continuous]" or a bare "Action"."""
    head, rest = (part.casefold().strip() for part in _parts(modifier.name))
    if modifier.kind not in ("extra", "flaw"):
        return None
    if head not in ("action", "duration"):
        return _STEPS.get(head)
    if rest:
        return _STEPS.get(f"{rest.removesuffix(f' {head}')} {head}")
    scale: tuple[Action | Duration, ...] = tuple(Action)[:5] if head == "action" else tuple(Duration)[:4]
    own = getattr(power.entry, head)
    place = (
        scale.index(own) + modifier.points * (1 if modifier.kind == "extra" else -1) if own in scale else -1
    )
    return (head, scale[place]) if 0 <= place < len(scale) else None


def _option(power: Power, modifier: PowerModifier) -> PowerOption | None:
    head, detail = _parts(modifier.name)
    if power.does is Effect.TELEPORT and head.casefold() == "accurate":
        head = "Accurate Teleport"
    entry = _entry(head, modifier.kind)
    if entry is None and (limit := re.fullmatch(r"(?i)limited\W+(.+)", modifier.name)):
        entry, detail = _entry("Limited", modifier.kind), limit[1]
    if entry is None or not entry.applies_to(power.effect):
        return None
    ranks = modifier.points // entry.cost if entry.cost else 1
    part = re.search(r"(?:, )?(?:on )?\b([1-9]\d?) ranks?$", detail) if entry.per_rank else None
    return PowerOption(
        name=entry.name,
        ranks=max(1, min(ranks, 20)),
        covers=int(part[1]) if part else None,
        detail=detail[: part.start()] if part else detail,
    )


def _entry(name: str, kind: str) -> ModifierEntry | None:
    entry = modifier_named(_SPELLINGS.get((name.casefold(), kind), name))
    if entry is None or entry.field:
        return None
    # Someone who typed it in as a flaw does not mean the extra of that name.
    return entry if (entry.kind in ("extra", "feat")) == (kind in ("extra", "feat")) else None
