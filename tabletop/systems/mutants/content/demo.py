"""Four invented heroes and a bank job."""

from dataclasses import replace

from tabletop.rules import Blueprint, Demo, Item
from tabletop.systems.mutants.content.catalogue import CATALOGUE
from tabletop.systems.mutants.gear.schema import Gear, GearKind
from tabletop.systems.mutants.sheet.schema import (
    Abilities,
    Drawback,
    Feat,
    Power,
    PowerModifier,
    Sheet,
    Skill,
)
from tabletop.systems.mutants.sheet.vocabulary import ABILITIES, Effect, Range, Shape, SkillName


def _abilities(*scores: int) -> Abilities:
    return Abilities.model_validate(dict(zip(ABILITIES, scores, strict=True)))


def _skills(**ranks: int) -> tuple[Skill, ...]:
    return tuple(Skill(name=SkillName(name), ranks=count) for name, count in ranks.items())


def _carried(*names: str) -> tuple[Item[Gear], ...]:
    return tuple(replace(item, slot="equipped") for item in CATALOGUE if item.name in names)


IRONWREN = Blueprint(
    "Ironwren",
    Sheet(
        identity="Odalys Ferreira, bridge welder",
        abilities=_abilities(18, 14, 16, 20, 14, 12),
        attack=10,
        defense=8,
        fortitude=6,
        reflex=5,
        will=5,
        skills=(
            *_skills(computers=8, disable_device=10, notice=6, pilot=6, diplomacy=4),
            Skill(name=SkillName.CRAFT, speciality="mechanical", ranks=14),
            Skill(name=SkillName.CRAFT, speciality="electronic", ranks=12),
            Skill(name=SkillName.KNOWLEDGE, speciality="technology", ranks=12),
        ),
        feats=(
            Feat(name="Power Attack"),
            Feat(name="Accurate Attack"),
            Feat(name="Improved Initiative"),
            Feat(name="Inventor"),
            Feat(name="Move-by Action"),
            Feat(name="Improvised Tools"),
        ),
        complications="Owes the shipyard for every part of the suit.",
    ),
    (
        Item(
            "Wren harness",
            Gear(
                kind=GearKind.ARMOUR,
                device="hard",
                cost=0,
                powers=(
                    Power(name="Rivet gun", rank=10, array="Workshop"),
                    Power(name="Cable net", effect=Effect.SNARE, rank=10, array="Workshop", active=False),
                    Power(name="Arc flash", effect=Effect.DAZZLE, rank=10, array="Workshop", active=False),
                    Power(name="Piston punch", effect=Effect.STRIKE, rank=6, mighty=True),
                    Power(name="Plating", effect=Effect.PROTECTION, rank=9, impervious=4),
                    Power(name="Turbine wings", effect=Effect.FLIGHT, rank=3),
                ),
            ),
            slot="equipped",
        ),
    ),
    notes="A welder in a flying suit of her own make. Tough, and shoots, nets or dazzles from range.",
)

VESPER = Blueprint(
    "Vesper",
    Sheet(
        identity="Imre Solano, night-shift interpreter",
        abilities=_abilities(10, 14, 14, 16, 20, 16),
        attack=4,
        defense=8,
        fortitude=4,
        reflex=5,
        will=8,
        skills=_skills(
            concentration=10, diplomacy=8, notice=8, sense_motive=10, bluff=8, gather_information=8, stealth=8
        ),
        feats=(Feat(name="Dodge Focus", ranks=2), Feat(name="Uncanny Dodge"), Feat(name="Luck")),
        powers=(
            Power(name="Knell", effect=Effect.MENTAL_BLAST, rank=9, array="Evensong"),
            Power(
                name="Hush",
                effect=Effect.PARALYZE,
                rank=9,
                range=Range.PERCEPTION,
                array="Evensong",
                active=False,
            ),
            Power(name="Calling", effect=Effect.MIND_CONTROL, rank=10, array="Evensong", active=False),
            Power(effect=Effect.TELEPATHY, rank=8),
            Power(name="Dusk veil", effect=Effect.FORCE_FIELD, rank=8),
        ),
        drawbacks=(Drawback(name="Loses the Evensong powers when unable to speak", points=2),),
        complications="Hears what people would rather keep to themselves.",
        hero_points=2,
    ),
    notes="A telepath who hurts, stills or commands minds, with no roll to hit.",
)

BOLLARD = Blueprint(
    "Bollard",
    Sheet(
        identity="Tamsin Okoro, harbour pilot",
        abilities=_abilities(34, 10, 30, 10, 14, 12),
        attack=8,
        defense=6,
        fortitude=4,
        reflex=4,
        will=6,
        skills=_skills(
            intimidate=10, notice=6, swim=4, sense_motive=4, climb=4, medicine=6, pilot=10, survival=4
        ),
        feats=(Feat(name="All-Out Attack"), Feat(name="Power Attack"), Feat(name="Takedown Attack")),
        powers=(
            Power(name="Granite hide", effect=Effect.PROTECTION, rank=4),
            Power(effect=Effect.IMPERVIOUS_TOUGHNESS, rank=8),
            Power(effect=Effect.SUPER_STRENGTH, rank=6),
            Power(effect=Effect.IMMOVABLE, rank=3),
            Power(
                name="Shockwave",
                effect=Effect.STRIKE,
                rank=10,
                area=Shape.CONE,
                modifiers=(PowerModifier(name="Only along the ground", kind="flaw"),),
            ),
            Power(name="Leaping", effect=Effect.OTHER, rank=6, base_cost=1),
        ),
        complications="Weighs half a ton, and the ferry knows it.",
    ),
    notes="A harbour pilot made of granite. Hits hardest, shrugs off bullets, and is the simplest to play.",
)

FLETCH = Blueprint(
    "Fletchling",
    Sheet(
        identity="Jun Halloran, agency courier",
        abilities=_abilities(14, 22, 16, 12, 16, 16),
        attack=10,
        defense=10,
        fortitude=7,
        reflex=8,
        will=7,
        skills=_skills(
            acrobatics=10,
            bluff=8,
            climb=6,
            diplomacy=6,
            drive=4,
            notice=8,
            stealth=10,
            escape_artist=8,
            gather_information=8,
            search=8,
            sleight_of_hand=8,
        ),
        feats=(
            Feat(name="Attack Focus", ranks=3, detail="ranged"),
            Feat(name="Dodge Focus", ranks=2),
            Feat(name="Defensive Roll", ranks=3),
            Feat(name="Defensive Attack"),
            Feat(name="Evasion"),
            Feat(name="Precise Shot"),
            Feat(name="Improved Aim"),
            Feat(name="Quick Draw"),
            Feat(name="Equipment", ranks=4),
            Feat(name="Armor Proficiency"),
            Feat(name="Proficiency", detail="Firearms"),
        ),
        complications="The agency wants every arrow accounted for.",
    ),
    (
        Item(
            "Trick bow",
            Gear(
                kind=GearKind.WEAPON,
                device="easy",
                cost=0,
                powers=(
                    Power(name="Mallet arrow", rank=7, improved_critical=2, array="Quiver"),
                    Power(name="Arrow storm", rank=5, autofire=True, array="Quiver", active=False),
                    Power(name="Glue arrow", effect=Effect.SNARE, rank=7, array="Quiver", active=False),
                ),
            ),
            slot="equipped",
        ),
        *_carried("Knife", "Undercover shirt", "Commlink"),
    ),
    notes="A courier with a quiver of trick arrows. Hard to hit, easy to hurt, and good at most skills.",
)

OVERDRAFT = Blueprint(
    "Overdraft",
    Sheet(
        abilities=_abilities(12, 16, 18, 18, 14, 16),
        attack=9,
        defense=9,
        fortitude=5,
        reflex=5,
        will=6,
        skills=_skills(bluff=10, disable_device=8, notice=6, sense_motive=8),
        feats=(Feat(name="Power Attack"), Feat(name="Improved Initiative")),
        powers=(
            Power(name="Foreclosure beam", rank=11, array="Ledger"),
            Power(
                name="Withdrawal",
                effect=Effect.DRAIN,
                rank=10,
                range=Range.RANGED,
                array="Ledger",
                active=False,
            ),
            Power(
                name="Frozen assets",
                effect=Effect.STUN,
                rank=7,
                range=Range.RANGED,
                array="Ledger",
                active=False,
            ),
            Power(name="Hedge", effect=Effect.FORCE_FIELD, rank=7),
        ),
        hero_points=0,
    ),
    notes="A dismissed actuary who takes back what he calculates he is owed.",
)

CROWBAR = Blueprint(
    "Crowbar",
    Sheet(
        power_level=8,
        abilities=_abilities(28, 10, 26, 8, 10, 10),
        attack=7,
        defense=5,
        fortitude=3,
        reflex=3,
        will=3,
        skills=_skills(intimidate=8),
        feats=(Feat(name="All-Out Attack"),),
        powers=(Power(name="Thick skin", effect=Effect.PROTECTION, rank=2),),
        hero_points=0,
    ),
    notes="Opens vaults. Paid by the door.",
)

_THUG = Sheet(
    power_level=3,
    role="minion",
    abilities=_abilities(14, 12, 12, 10, 10, 8),
    attack=3,
    defense=3,
    fortitude=2,
    reflex=1,
    skills=_skills(intimidate=4, notice=4),
    feats=(
        Feat(name="Equipment", ranks=2),
        Feat(name="Proficiency", detail="Firearms"),
        Feat(name="Armor Proficiency"),
    ),
    hero_points=0,
)

DEMO = Demo(
    campaign="The Harbour Watch",
    encounter="Hold-up at Meridian Savings",
    heroes=(IRONWREN, VESPER, BOLLARD, FLETCH),
    foes=(
        OVERDRAFT,
        CROWBAR,
        *(Blueprint(f"Thug {n}", _THUG, _carried("Heavy pistol", "Leather armour")) for n in (1, 2, 3)),
    ),
)
