"""The parts of the sheet that are used at the table."""

from typing import Any

from tabletop.rules import Ref
from tabletop.systems.mutants.content.feat_library import find_feat, is_automated
from tabletop.systems.mutants.content.power_effects import PROFILES, base_dc
from tabletop.systems.mutants.play.checks import roll_bonus
from tabletop.systems.mutants.play.offers.sheet_actions import RESTS
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.attack_stats import (
    Attack,
    attacks,
    effect_rank,
    is_contest,
    lowest_threat,
    resisted_by,
    threat_range,
    to_hit,
)
from tabletop.systems.mutants.sheet.defense import defense
from tabletop.systems.mutants.sheet.layout.power_lines import power_line
from tabletop.systems.mutants.sheet.modifiers import difficulty, is_house_ruled
from tabletop.systems.mutants.sheet.powers import held_powers
from tabletop.systems.mutants.sheet.schema import MOST_HARM, MOST_HERO_POINTS, Feat, Power
from tabletop.systems.mutants.sheet.size import size_of
from tabletop.systems.mutants.sheet.skills import KEY_ABILITY, usable_skills
from tabletop.systems.mutants.sheet.vocabulary import ABILITIES, SAVES, Range, SkillName
from tabletop.systems.mutants.sheet.world import World

_MARKS = ("stunned", "staggered", "unconscious", "disabled", "dying", "dead", "fatigued", "exhausted")
_HEROICS = {
    "heroic_recovery": "Recover",
    "heroic_dodge": "Dodge",
    "heroic_feat": "Feat",
    "counter": "Counter",
    "heroic_stunt": "Stunt",
    "escape_death": "Escape death",
    "inspiration": "Inspiration",
    "extra_effort": "Extra effort",
}


def playing(world: World, ref: Ref) -> dict[str, Any]:
    sheet = world.sheet(ref)
    skills = [
        {
            "title": skill.title,
            "offer": f"check:{key}",
            "total": roll_bonus(world, ref, key).total,
            "ranks": skill.ranks,
            "ability": KEY_ABILITY[skill.name].label[:3] if skill.name in KEY_ABILITY else "",
        }
        for key, skill in usable_skills(world, ref).items()
    ]
    return {
        "size": size_of(world, ref).label,
        "speed": traits.speed_sum(world, ref),
        "flat_footed": defense(world, ref, dodging=False).total,
        "impervious": traits.imperviousness(world, ref).total,
        "saves": [{"offer": f"save:{save}", "total": roll_bonus(world, ref, save).total} for save in SAVES],
        "abilities": [
            {
                "title": ability.label,
                "offer": f"check:{ability}",
                "score": traits.score_sum(world, ref, ability),
                "total": roll_bonus(world, ref, ability).total,
            }
            for ability in ABILITIES
        ],
        "counters": {
            "bruises": _counter("bruises", "bruise", sheet.bruises, MOST_HARM),
            "injuries": _counter("injuries", "injury", sheet.injuries, MOST_HARM),
            "hero_points": _counter("hero_points", "hero point", sheet.hero_points, MOST_HERO_POINTS),
        },
        "marks": {kind: {"kind": kind, "on": world.has(ref, kind)} for kind in _MARKS},
        "rests": () if world.in_fight(ref) else RESTS,
        "heroics": [{"offer": key, "label": label} for key, label in _HEROICS.items()],
        "attacks": [attack_line(world, ref, attack) for attack in attacks(world, ref)],
        "trained_skills": [skill for skill in skills if skill["ranks"]],
        "untrained_skills": [skill for skill in skills if not skill["ranks"]],
        "languages": [s.speciality or str(s.ranks) for s in sheet.skills if s.name is SkillName.LANGUAGE],
        "feats": [_feat(feat) for feat in sheet.feats if feat.name],
        "powers": [power_line(world, ref, held) for held in held_powers(world, ref)],
    }


def _feat(feat: Feat) -> dict[str, Any]:
    entry = find_feat(feat.name)
    lacks = entry.taken_for if entry and entry.needs_for and not feat.detail.strip() else ""
    return {
        "feat": feat,
        "automated": bool(entry and is_automated(entry)) and not lacks,
        "lacks": lacks,
        "rule": entry and entry.rule.id,
        "offer": f"feat:{entry.key}" if entry else "",
    }


def _counter(path: str, noun: str, value: int, most: int) -> dict[str, Any]:
    return {
        "path": path,
        "noun": noun,
        "value": value,
        "less": max(0, value - 1),
        "more": min(most, value + 1),
    }


def _extras(power: Power) -> list[str]:
    flags = {
        f"{power.area.label if power.area else ''} area": power.area,
        "Targeted": power.area and power.targeted,
        "Autofire": power.autofire,
        f"Penetrating {power.penetrating}": power.penetrating,
        f"Impervious {power.impervious}": power.impervious,
    }
    return [label for label, on in flags.items() if on]


def attack_line(world: World, ref: Ref, attack: Attack) -> dict[str, Any]:
    power, faces = attack.power, threat_range(world, ref, attack).total
    lowest = lowest_threat(faces.value)
    reach = {
        Range.TOUCH: "Melee",
        Range.RANGED: f"{attack.increment} ft increment",
        Range.PERCEPTION: "Perception",
    }
    notes = ["From you" if attack.melee and power.area else reach[attack.range], *_extras(power)]
    notes += [f"thrown {attack.increment} ft"] * (attack.melee and attack.thrown)
    notes += [f"critical {lowest}–20"] * (lowest < 20 and attack.rolled)
    strength = effect_rank(world, ref, attack).total
    opposed = is_contest(world, power)
    dc = difficulty(base_dc(power), PROFILES[power.effect].rule, ref, *strength.modifiers)
    return {
        "title": power.title,
        "offer": f"attack:{attack.key}",
        "effect": f"{'Damage' if attack.damaging else power.effect.label} {strength.value}",
        "notes": notes,
        "threat": faces if attack.rolled and is_house_ruled(faces) else None,
        "bonus": to_hit(world, ref, attack).total if attack.rolled else None,
        "opposed": opposed,
        "general_area": attack.general_area,
        "dc": strength if opposed else dc,
        "save": resisted_by(power),
    }
