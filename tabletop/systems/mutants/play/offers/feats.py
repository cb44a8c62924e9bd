"""The feats that have a button of their own, and the manoeuvres that feats change."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from tabletop.rules import Area, Choice, Kind, Number, Offer, Option, Ref, Select, Targets, Toggle
from tabletop.systems.mutants.content.feat_library import FEATS, FeatEntry, Use, feat_rule
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.play.feats.bonuses import FAVORED, RAGING, spare_rage
from tabletop.systems.mutants.play.feats.fortune import most_inspired
from tabletop.systems.mutants.play.feats.holding import ANCHORED
from tabletop.systems.mutants.play.feats.social import FEAR_FEET
from tabletop.systems.mutants.play.feats.trance import TRANCE_DC
from tabletop.systems.mutants.play.hero_points import can_pay, uses_fiat
from tabletop.systems.mutants.play.infections import ENTRANCED
from tabletop.systems.mutants.play.offers.feat_options import check_options, skill_options, taken_for
from tabletop.systems.mutants.sheet.conditions import is_down
from tabletop.systems.mutants.sheet.powers import feat_ranks, feats_held
from tabletop.systems.mutants.sheet.skills import BEGINNERS_LUCK, KEY_ABILITY, LUCKY_RANKS
from tabletop.systems.mutants.sheet.vocabulary import SkillName
from tabletop.systems.mutants.sheet.world import World

_BLUFF, _INTIMIDATE = SkillName.BLUFF, SkillName.INTIMIDATE
_ONE, _MANY = Targets.ONE, Targets.MANY
_QUICKLY = Toggle("quickly", "As a move action", hint="−5.")
_PULL_FREE = Offer("pull_free", "Pull free", Kind.MANOEUVRE, detail="DC 15", urgent=True)
_BONUSES = Select("bonus", "Bonus to", (Choice("attack", "Attack"), Choice("dodge", "Dodge")), prominent=True)


def _offer(name: str, detail: str, targets: Targets = Targets.NONE, *options: Option) -> Offer:
    return Offer("feat", name, Kind.POWER, FEATS[name].key, detail, targets, options)


def _social(world: World, ref: Ref, skills: Sequence[SkillName]) -> list[Option]:
    return [*skill_options(world, ref, skills), *check_options(world, ref, *skills)]


def _bought_for(world: World, ref: Ref, name: FeatName, *skills: SkillName) -> Sequence[SkillName]:
    """The skills that its For fields name. With none named, any of them."""
    return [skill for skill in skills if feat_ranks(world, ref, name, skill.label)] or skills


def _ruses(world: World, ref: Ref) -> list[SkillName]:
    return [_BLUFF, SkillName.ACROBATICS] if feat_ranks(world, ref, FeatName.ACROBATIC_BLUFF) else [_BLUFF]


def _with_a_choice(world: World, ref: Ref, skills: Sequence[SkillName]) -> list[Option]:
    return _social(world, ref, skills) if len(skills) > 1 else list(check_options(world, ref, *skills))


def feint_offer(world: World, ref: Ref) -> Offer:
    skills = _ruses(world, ref) + [_INTIMIDATE] * bool(feat_ranks(world, ref, FeatName.STARTLE))
    options = (*_with_a_choice(world, ref, skills), _QUICKLY)
    if feat_ranks(world, ref, FeatName.SET_UP):
        detail = "No dodge. Add an ally to set them up"
        return Offer(
            "feint", "Feint", Kind.MANOEUVRE, detail=detail, targets=_MANY, options=options, chances=True
        )
    detail = "No dodge" if len(skills) > 1 else "Bluff: no dodge"
    return Offer("feint", "Feint", Kind.MANOEUVRE, detail=detail, targets=_ONE, options=options, chances=True)


def demoralize_offer(world: World, ref: Ref) -> Offer:
    skills = [_INTIMIDATE] + [_BLUFF] * bool(feat_ranks(world, ref, FeatName.TAUNT))
    detail = "Shaken" if len(skills) > 1 else "Intimidate: shaken"
    options = _with_a_choice(world, ref, skills)
    return Offer(
        "demoralize", "Demoralize", Kind.MANOEUVRE, detail=detail, targets=_ONE, options=options, chances=True
    )


def _price(world: World, ref: Ref, name: FeatName) -> str:
    """Empty for someone who cannot pay."""
    return (
        ("GM fiat" if uses_fiat(world, ref) else "Hero point") if can_pay(world, ref, feat_rule(name)) else ""
    )


def _assessment(world: World, ref: Ref) -> Iterator[Offer]:
    yield _offer(FeatName.ASSESSMENT, "Move action", _ONE, *check_options(world, ref, "sense_motive"))


def _beginners_luck(world: World, ref: Ref) -> Iterator[Offer]:
    known = {
        skill.name for skill in world.sheet(ref).skills if skill.ranks >= LUCKY_RANKS and not skill.speciality
    }
    choices = [
        Choice(name.value, name.label)
        for name in sorted(KEY_ABILITY)
        if name not in known and f"{BEGINNERS_LUCK}.{name}" not in world.conditions(ref)
    ]
    if choices and (price := _price(world, ref, FeatName.BEGINNERS_LUCK)):
        yield _offer(
            FeatName.BEGINNERS_LUCK, price, Targets.NONE, Select("skill", "Skill", choices, prominent=True)
        )


def _distract(world: World, ref: Ref) -> Iterator[Offer]:
    if world.in_fight(ref):
        both = feat_ranks(world, ref, FeatName.DISTRACT) > 1
        skills = (
            (_BLUFF, _INTIMIDATE) if both else _bought_for(world, ref, FeatName.DISTRACT, _BLUFF, _INTIMIDATE)
        )
        yield _offer(FeatName.DISTRACT, "Dazed for a round", _ONE, *_social(world, ref, skills))


def _fascinate(world: World, ref: Ref) -> Iterator[Offer]:
    skills = _bought_for(
        world, ref, FeatName.FASCINATE, _BLUFF, SkillName.DIPLOMACY, _INTIMIDATE, SkillName.PERFORM
    )
    if not world.in_fight(ref) and skill_options(world, ref, skills):
        yield _offer(FeatName.FASCINATE, "Hold spellbound", _ONE, *_social(world, ref, skills))


def _favored_environment(world: World, ref: Ref) -> Iterator[Offer]:
    if world.in_fight(ref) and not world.has(ref, *FAVORED):
        places = taken_for(world, ref, FeatName.FAVORED_ENVIRONMENT)
        where = [Select("where", "You are in", places, prominent=True)] if places else []
        yield _offer(FeatName.FAVORED_ENVIRONMENT, "Free, for this round", Targets.NONE, _BONUSES, *where)


def _fearsome_presence(world: World, ref: Ref) -> Iterator[Offer]:
    ranks = feat_ranks(world, ref, FeatName.FEARSOME_PRESENCE)
    offer = _offer(FeatName.FEARSOME_PRESENCE, f"Will DC {10 + ranks}, within {FEAR_FEET * ranks} ft", _MANY)
    yield replace(offer, area=Area("burst", FEAR_FEET * ranks))


def _inspire(world: World, ref: Ref) -> Iterator[Offer]:
    if world.in_fight(ref) and (price := _price(world, ref, FeatName.INSPIRE)):
        detail = f"{price}, full action, up to {most_inspired(world, ref)}"
        yield replace(_offer(FeatName.INSPIRE, detail, _MANY), helpful=True)


def _leadership(world: World, ref: Ref) -> Iterator[Offer]:
    if price := _price(world, ref, FeatName.LEADERSHIP):
        yield replace(_offer(FeatName.LEADERSHIP, f"{price}: rally an ally", _ONE), helpful=True)


def _master_plan(world: World, ref: Ref) -> Iterator[Offer]:
    yield _offer(FeatName.MASTER_PLAN, "Intelligence, for your whole side")


def _rage(world: World, ref: Ref) -> Iterator[Offer]:
    if world.in_fight(ref) and not world.has(ref, RAGING):
        spare = spare_rage(world, ref)
        hint = "Each adds five rounds, in place of +2 Strength and +1 on the saves."
        longer = Number(
            "longer", "Ranks on lasting longer", spare[0], spare[-1], spare[0], hint, prominent=True
        )
        yield _offer(FeatName.RAGE, "Free, then fatigue", Targets.NONE, *[longer] * (len(spare) > 1))


def _redirect(world: World, ref: Ref) -> Iterator[Offer]:
    if world.in_fight(ref):
        options = _with_a_choice(world, ref, _ruses(world, ref))
        yield _offer(FeatName.REDIRECT, "Pick a foe, and whom they should hit", _MANY, *options)


def _trance(world: World, ref: Ref) -> Iterator[Offer]:
    if world.has(ref, ENTRANCED):
        yield replace(_offer(FeatName.TRANCE, "Come out of it"), urgent=True)
    else:
        options = check_options(world, ref, SkillName.CONCENTRATION)
        yield _offer(FeatName.TRANCE, f"Concentration DC {TRANCE_DC}", Targets.NONE, *options)


_OFFERS: Mapping[str, Callable[[World, Ref], Iterator[Offer]]] = {
    FeatName.ASSESSMENT: _assessment,
    FeatName.BEGINNERS_LUCK: _beginners_luck,
    FeatName.DISTRACT: _distract,
    FeatName.FASCINATE: _fascinate,
    FeatName.FAVORED_ENVIRONMENT: _favored_environment,
    FeatName.FEARSOME_PRESENCE: _fearsome_presence,
    FeatName.INSPIRE: _inspire,
    FeatName.LEADERSHIP: _leadership,
    FeatName.MASTER_PLAN: _master_plan,
    FeatName.RAGE: _rage,
    FeatName.REDIRECT: _redirect,
    FeatName.TRANCE: _trance,
}


def _left_to_gm(world: World, ref: Ref, entry: FeatEntry, use: Use) -> Offer:
    options: list[Option] = []
    if use.by_points:
        options.append(Number("points", "Power points", 1, 300, default=10, prominent=True))
        for place, skill in enumerate(use.checks):  # Each is of a speciality.
            options += skill_options(world, ref, [SkillName(skill)], f"skill{place}")
    elif use.checks:
        options.append(Number("dc", "DC", 0, 100, use.dc, "0 just rolls.", prominent=True, is_dc=True))
        options += check_options(world, ref, *use.checks)
    return _offer(entry.name, "Left to the GM", Targets.NONE, *options)


def feat_offers(world: World, ref: Ref) -> Iterator[Offer]:
    if is_down(world, ref):
        return
    if ANCHORED in world.conditions(ref):
        yield _PULL_FREE
    for name in feats_held(world, ref):
        if name in _OFFERS:
            yield from _OFFERS[name](world, ref)
        elif (entry := FEATS.get(name)) and entry.use:
            yield _left_to_gm(world, ref, entry, entry.use)
