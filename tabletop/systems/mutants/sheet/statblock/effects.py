"""A power as it is printed and as the sheet holds it, in both directions."""

import re
from typing import Any

from tabletop.rules.schema import dormant, in_force
from tabletop.systems.mutants.content.library import power_named
from tabletop.systems.mutants.sheet.power_costs import power_cost
from tabletop.systems.mutants.sheet.schema import Power, PowerModifier
from tabletop.systems.mutants.sheet.vocabulary import Effect, Range, Shape, Trait

from . import record
from .text import open_brackets, without_costs
from .vocabulary import EFFECTS, EXTRAS, FLAWS, LABELS, MODIFIERS, POWER_FEATS, letters

DEAREST_RANK = 12
NO_ITEM = "no item"  # Marks a Device that is only a line among the powers.

_KINDS = {"extra": "Extras", "flaw": "Flaws", "feat": "Power Feats", "drawback": "Drawbacks"}
_USUAL_KINDS = (
    dict.fromkeys(EXTRAS, "extra") | dict.fromkeys(FLAWS, "flaw") | dict.fromkeys(POWER_FEATS, "feat")
)
_LISTED = re.compile(
    r"(?i)\b(?:power )?(extra|flaw|feat|drawback|pf)s? ?: ?((?:[^;:()]|\([^()]*\))*)(?![\w ]*:)"
)
# These have fields of their own on the sheet.
_FIELDS = {
    *("Area", "Targeted", "Autofire", "Penetrating", "Impervious", "Alternate Save", "Mighty", "Accurate"),
    *("Improved Critical", "Dynamic", "Ranged", "Touch", "Perception", "Easy to Lose", "Hard to Lose"),
    *(shape.label for shape in Shape),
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
_NOT_MODIFIERS = re.compile(r"(?i)range\b|alt(?:ernate|\.)? ?(?:power|\d|$)|d?aps?\b|general\b|dc\b")
_FILLER = {"extra", "extras", "flaw", "flaws", "power", "feat", "feats", "dc", "rank", "alternate"}


def effect_of(printed: record.Power) -> Effect:
    if printed.effect == "Damage":
        return Effect.BLAST if "Ranged" in printed.modifiers else Effect.STRIKE
    if printed.effect.startswith("Enhanced"):
        return Effect.ENHANCED_TRAIT if _trait(printed) else Effect.OTHER
    if printed.effect == "Drain" and not _trait(printed):
        return Effect.OTHER
    entry = power_named(printed.effect)
    return entry.effect if entry else Effect.OTHER


def _trait(printed: record.Power) -> Trait | None:
    said = f"{printed.effect} {_unquoted(printed.details)}".casefold()
    for trait in sorted(Trait, key=len, reverse=True):
        if re.search(
            rf"\b{trait.replace('_', ' ')}\b(?! (?:save|focus|feat|spec))", said.replace("save: ", "save")
        ):
            return trait
    short = (LABELS.exact(word) for word in re.findall(r"[a-z]+", said))
    return next((Trait(record.TITLES[key].lower()) for key in short if key in record.ABILITIES), None)


def _unquoted(text: str) -> str:
    return re.sub(r'"[^"]*"', "", text)


def to_sheet(printed: record.Power, rank: int, array: str = "", *, active: bool = True) -> Power:
    effect, modifiers, details = effect_of(printed), printed.modifiers, _unquoted(printed.details)
    fields: dict[str, Any] = {"effect": effect, "rank": min(rank, 99), "array": array[:120]}
    fields["active"] = active and "switched off" not in details
    fields["name"] = _name(printed, effect)[:120]
    fields["range"] = next((kind for kind in Range if kind.label in modifiers), None)
    names_trait = effect is Effect.DRAIN and _trait(printed) is Trait.RANGED_ATTACK
    if names_trait and details.casefold().count("ranged") == 1:
        fields["range"] = next((k for k in (Range.TOUCH, Range.PERCEPTION) if k.label in modifiers), None)
    if printed.effect == "Damage" and effect is Effect.BLAST:
        fields["range"] = None
    shape = next((shape for shape in Shape if shape.label in modifiers), None)
    fields["area"] = shape or (Shape.BURST if "Area" in modifiers else None)
    fields |= {name.lower(): name in modifiers for name in ("Targeted", "Autofire", "Mighty", "Dynamic")}
    for name, whole, most in (
        ("Penetrating", rank, 99),
        ("Impervious", rank, 99),
        ("Accurate", 1, 20),
        ("Improved Critical", 1, 18),
    ):
        if name in modifiers:
            fields[name.lower().replace(" ", "_")] = min(modifiers[name] or whole, most)
    if save := re.search(r"(?i)alt(?:ernate|\.)? save\W{1,4}(\w+)", details):
        fields["save"] = key if (key := LABELS.exact(save[1])) in record.SAVES else None
    if effect in (Effect.DRAIN, Effect.ENHANCED_TRAIT):
        fields["trait"] = _trait(printed)
    if effect is Effect.DAZZLE and re.search(r"(?i)audi|hearing|\ball senses", details):
        fields["senses"] = "both" if re.search(r"(?i)visual|sight|\ball senses", details) else "hearing"
    if cost := re.search(r"(\d{1,2}) a rank", details):
        fields["base_cost"] = int(cost[1])
    # Knockback names a trait as well as a power feat.
    others = [m for m in _other_modifiers(printed, details) if m.name.lower() != fields.get("trait")]
    power = _priced(_with_modifiers(Power(**fields), others), printed)
    return power.model_copy(update={"notes": (printed.notes or _unsaid(printed, power))[:2000]})


def _with_modifiers(power: Power, others: list[PowerModifier]) -> Power:
    """An extra or feat that this effect has no field for is still paid for, so it joins the others."""
    printed, costs = dormant(power), []
    for field, (name, kind) in _AS_MODIFIERS.items():
        if field in printed:
            points = 1 if kind == "extra" else int(printed[field])
            costs.append(PowerModifier.model_validate({"name": name, "kind": kind, "points": points}))
    return in_force(power).model_copy(update={"modifiers": (*costs, *others)[:30]})


def _priced(power: Power, printed: record.Power) -> Power:
    """We do not know what a power kept as text costs a rank, but its printed cost may tell."""
    stated = re.search(r"(?i)(?<![\d/])(\d{1,3}) ?(?:pps?|pts?|points)\b", printed.text)
    if power.effect is not Effect.OTHER or not stated or power_cost(power) == int(stated[1]):
        return power
    guesses = (power.model_copy(update={"base_cost": cost}) for cost in range(DEAREST_RANK + 1))
    return next((guess for guess in guesses if power_cost(guess) == int(stated[1])), power)


def _name(printed: record.Power, effect: Effect) -> str:
    if effect is Effect.OTHER:
        named_for_it = printed.effect in ("", "Other") or letters(printed.effect) in letters(printed.name)
        return printed.name if named_for_it else f"{printed.name} ({printed.effect})"
    plain = printed.effect.startswith("Enhanced") or letters(printed.effect) == letters(effect.label)
    return "" if plain and printed.name == printed.effect else printed.name


def _other_modifiers(printed: record.Power, details: str) -> tuple[PowerModifier, ...]:
    """Those that change only the cost: of the kind that is printed, or else of their usual kind."""
    found: dict[str, PowerModifier] = {}
    for listed in _LISTED.finditer(details):
        kind = "feat" if listed[1].casefold() == "pf" else listed[1].casefold()
        for entry in re.findall(r"(?:[^,(\[]|[(\[][^()\[\]]*[)\]])+", listed[2]):
            parts = re.fullmatch(r"(.*?)(?: [-+]?(\d{1,2}))?", entry.strip(" ]"))
            name = parts[1] if parts else ""
            head = re.split(r"[(\[\d]", name)[0]
            if parts and name and MODIFIERS.exact(head) not in _FIELDS and not _NOT_MODIFIERS.match(name):
                fields = {"name": name[:120], "kind": kind, "points": int(parts[2] or 1)}
                found[name] = PowerModifier.model_validate(fields)
    for name, rank in printed.modifiers.items():
        if name not in _FIELDS and not any(letters(name) in letters(other) for other in found):
            fields = {"name": name, "kind": _USUAL_KINDS[name], "points": rank or 1}
            found[name] = PowerModifier.model_validate(fields)
    return tuple(found.values())


def _unsaid(printed: record.Power, power: Power) -> str:
    """The printed text, if it says anything that the power's fields do not."""
    said = set(re.findall(r"[a-z]+", f"{to_text(power)} {power.array}".casefold())) | _FILLER
    words = set(re.findall(r"[a-z]+", printed.details.casefold()))
    return without_costs(printed.text) if words - said - {"array"} else ""


def to_text(power: Power, *, names_array: bool = False) -> str:
    extras = [
        power.range.label if power.range else "",
        f"Area [{'Targeted, ' * power.targeted}{power.area.label}]" if power.area else "",
        "Autofire" * power.autofire,
        _ranked("Penetrating", power.penetrating, power.rank),
        _ranked("Impervious", power.impervious, power.rank),
        f"Alternate Save [{power.save.capitalize()}]" if power.save else "",
    ]
    feats = [
        "Mighty" * power.mighty,
        _ranked("Accurate", power.accurate, 1),
        _ranked("Improved Critical", power.improved_critical, 1),
        "Dynamic" * power.dynamic,
    ]
    groups: dict[str, list[str]] = {"extra": extras, "flaw": [], "feat": feats, "drawback": []}
    for modifier in power.modifiers:
        points = "" if modifier.points == 1 else f" {modifier.points}"
        groups[modifier.kind].append(one_line(modifier.name).replace(";", ",") + points)
    senses = {"sight": "visual", "hearing": "auditory", "both": "visual and auditory"}[power.senses]
    details = [
        quoted(power.name) if power.name and not _leads_with_name(power) else "",
        senses if power.effect is Effect.DAZZLE else "",
        power.trait.label if power.effect is Effect.DRAIN or _heading(power) == "Enhanced Trait" else "",
        f"array {quoted(power.array)}" if names_array else "",
        NO_ITEM if power.effect is Effect.DEVICE else "",
        "switched off" if not power.active and not power.array else "",
        f"{power.base_cost} a rank" if power.base_cost is not None else "",
        *(
            f"{_KINDS[kind]}: {', '.join(filter(None, names))}"
            for kind, names in groups.items()
            if any(names)
        ),
    ]
    return with_details(f"{_heading(power)} {power.rank}", details)


def _leads_with_name(power: Power) -> bool:
    """A power kept as text has only its name for a heading, provided that it would read back as one."""
    is_plain = re.fullmatch(r"[A-Z][A-Za-z' -]{1,38}(?: \([A-Za-z -]+\))?", power.name) is not None
    effect = re.search(r"\((.*)\)", power.name)
    return power.effect is Effect.OTHER and is_plain and (not effect or EFFECTS.exact(effect[1]) is not None)


def _heading(power: Power) -> str:
    if power.effect is Effect.OTHER:
        return power.name if _leads_with_name(power) else "Other"
    if power.effect is Effect.ENHANCED_TRAIT:
        return EFFECTS.exact(f"Enhanced {power.trait.label}") or "Enhanced Trait"
    return EFFECTS.exact(power.effect.label) or power.effect.label


def _ranked(name: str, ranks: int, implied: int) -> str:
    return "" if not ranks else name if ranks == implied else f"{name} {ranks}"


def with_details(heading: str, details: list[str]) -> str:
    return f"{heading} ({'; '.join(filter(None, details))})" if any(details) else heading


def one_line(text: str) -> str:
    """An unclosed bracket would swallow the lines after it."""
    text = " ".join(text.split())
    return re.sub(r"[()\[\]{}]", "", text) if open_brackets(text) else text


def quoted(name: str) -> str:
    return '"' + one_line(name).replace('"', "'") + '"'
