"""What feats add to the options of attacks, checks and manoeuvres."""

from collections.abc import Iterable, Iterator

from tabletop.rules import Choice, Option, Ref, Select, Toggle
from tabletop.systems.mutants.content.feats import NOT_FAVORED, FeatName
from tabletop.systems.mutants.gear.schema import GearKind
from tabletop.systems.mutants.play.checks import roll_bonus
from tabletop.systems.mutants.sheet.attack_stats import UNARMED, Attack
from tabletop.systems.mutants.sheet.powers import feats_held
from tabletop.systems.mutants.sheet.skills import usable_skills
from tabletop.systems.mutants.sheet.vocabulary import SkillName
from tabletop.systems.mutants.sheet.world import World

_HUNTING = frozenset(("bluff", "intimidate", "notice", "sense_motive", "survival"))
_NEED_TOOLS = frozenset(("craft", "disable_device", "investigate", "medicine"))
_ADMIRER = Toggle("admirer", "They like your looks", hint="Attractive.", prominent=True)
_RECALL = Toggle("recall", "Remembering something", hint="Eidetic Memory.", prominent=True)
_NO_TOOLS = Toggle("no_tools", "Without tools", hint="−4.")
_OFF_HAND = Toggle("off_hand", "Off hand", hint="−4.")
_STUNNING = Toggle("stunning", "Stunning Attack", hint="Fortitude, in place of damage.", prominent=True)
_PIN = Toggle("ranged_pin", "Ranged Pin", hint="Anchor a foe by a wall, in place of damage.", prominent=True)
_GRAB = Toggle("grab", "Improved Grab", hint="A free grapple after a hit.", prominent=True)


def taken_for(world: World, ref: Ref, name: FeatName) -> list[Choice]:
    """Each thing that a feat's For fields name."""
    parts = (part.strip() for feat in feats_held(world, ref).get(name, ()) for part in feat.detail.split(","))
    return [Choice(*each) for each in {part.casefold(): part for part in parts if part}.items()]


def favored(world: World, ref: Ref) -> Iterator[Option]:
    if kinds := taken_for(world, ref, FeatName.FAVORED_OPPONENT):
        # A phone's bar shows a menu without its label.
        choices = (
            Choice(NOT_FAVORED, "Any foe"),
            *(Choice(key, f"Favored: {name}") for key, name in kinds),
        )
        yield Select("favored", "Opponent", choices, prominent=True)


def check_options(world: World, ref: Ref, *names: str) -> Iterator[Option]:
    """For a check of one of these skills or abilities."""
    feats = feats_held(world, ref)
    if FeatName.FAVORED_OPPONENT in feats and not _HUNTING.isdisjoint(names):
        yield from favored(world, ref)
    if FeatName.ATTRACTIVE in feats and ("bluff" in names or "diplomacy" in names):
        yield _ADMIRER
    if FeatName.EIDETIC_MEMORY in feats and names in (("knowledge",), ("intelligence",)):
        yield _RECALL
    if len(names) == 1 and names[0] in _NEED_TOOLS:
        yield _NO_TOOLS


def skill_options(world: World, ref: Ref, names: Iterable[SkillName], key: str = "skill") -> list[Option]:
    """A choice among those of these skills that the character can use, with the best picked already."""
    wanted = tuple(names)
    usable = {each: skill for each, skill in usable_skills(world, ref).items() if skill.name in wanted}
    bonuses = {each: roll_bonus(world, ref, each).value for each in usable}
    ranked = sorted(usable, key=lambda each: (-bonuses[each], wanted.index(usable[each].name)))
    choices = [Choice(each, f"{usable[each].title} {bonuses[each]:+}") for each in ranked]
    return [Select(key, "With", choices, prominent=len(choices) > 1)] if choices else []


def attack_options(world: World, ref: Ref, attack: Attack) -> Iterator[Option]:
    feats, item = feats_held(world, ref), attack.held.item
    if attack.damaging or FeatName.CRITICAL_STRIKE in feats:
        yield from favored(world, ref)
    if not attack.rolled or attack.power.area:
        return
    if item and item.data.kind is GearKind.WEAPON:
        yield _OFF_HAND
    if attack.damaging and attack.melee and FeatName.STUNNING_ATTACK in feats:
        yield _STUNNING
    if attack.damaging and (attack.thrown or not attack.melee) and FeatName.RANGED_PIN in feats:
        yield _PIN
    if attack is UNARMED and FeatName.IMPROVED_GRAB in feats:
        yield _GRAB
