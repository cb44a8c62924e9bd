"""The dots that a character starts with, and those bought with experience."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tabletop.rules import Audience, Choice, Command, Kind, Offer, Ref, Refusal, Select, Tone
from tabletop.systems.mass.content import citations as cite
from tabletop.systems.mass.sheet import traits
from tabletop.systems.mass.sheet.schema import TECH, Advance, Attribute, Purchase, Sheet, Talent, Tier
from tabletop.systems.mass.sheet.world import Play, World

TALENT_DOTS = 6
TIERS: dict[Tier, tuple[int, int, int, int]] = {  # Attribute dots, skill dots, specialties, merit dots
    "recruit": (12, 22, 3, 7),
    "seasoned": (15, 26, 4, 9),
    "veteran": (18, 30, 5, 12),
    "grizzled": (21, 35, 6, 16),
    "top": (24, 40, 7, 20),
}
COST_A_DOT: dict[Purchase, int] = {"attribute": 5, "talent": 5, "skill": 3, "merit": 2}
CAPS: dict[Purchase, int] = {"attribute": 6, "talent": 5, "skill": 5, "merit": 5}
SPECIALTY_COST = 3


class Budget(NamedTuple):
    label: str
    used: int
    allowed: int


class Rating(NamedTuple):
    kind: Purchase
    name: str
    path: str
    dots: int

    @property
    def next_cost(self) -> int:
        return (self.dots + 1) * COST_A_DOT[self.kind]


def ratings(world: World, ref: Ref) -> list[Rating]:
    sheet = world.sheet(ref)
    return [
        *(Rating("attribute", a.title(), f"attributes.{a}", getattr(sheet.attributes, a)) for a in Attribute),
        *(Rating("skill", s, f"skills.{s}", sheet.skills.get(s, 0)) for s in traits.skill_names(world, ref)),
        *(Rating("talent", f"{t.title()} talent", f"talents.{t}", getattr(sheet.talents, t)) for t in Talent),
        *(Rating("merit", m.name or "Merit", f"merits.{n}.dots", m.dots) for n, m in enumerate(sheet.merits)),
    ]


def budgets(world: World, ref: Ref) -> list[Budget]:
    """What was bought with experience does not count against the tier."""
    sheet = world.sheet(ref)
    used: Counter[str] = Counter(attribute=-len(Attribute), specialty=len(sheet.specialties))
    for rating in ratings(world, ref):
        used[rating.kind] += rating.dots
    used.subtract(advance.kind for advance in sheet.advances)
    attributes, skills, specialties, merits = TIERS[sheet.tier]
    return [
        Budget("Attribute dots", used["attribute"], attributes),
        Budget("Skill dots", used["skill"], skills),
        Budget("Specialties", used["specialty"], specialties),
        Budget("Merit dots", used["merit"], merits),
        Budget("Talent dots", used["talent"], TALENT_DOTS),
    ]


def experience_left(sheet: Sheet) -> int:
    return sheet.experience - sum(advance.cost for advance in sheet.advances)


def warnings(world: World, ref: Ref) -> Iterator[str]:
    """Only player characters are held to a budget."""
    sheet, listed = world.sheet(ref), {skill.name for skill in world.variants.skills}
    for name in traits.skill_names(world, ref):
        if name not in listed:
            yield f"{name} is not on this campaign's skill list."
    if not world.actors[ref].hero:
        return
    for budget in budgets(world, ref):
        if budget.used > budget.allowed:
            yield f"{budget.label}: {budget.used} used, and the tier allows {budget.allowed}."
    for rating in ratings(world, ref):
        if rating.dots > CAPS[rating.kind]:
            yield f"{rating.name} is {rating.dots}, and the most allowed is {CAPS[rating.kind]}."
    known = Counter(power.data.talent for power in traits.powers(world, ref))
    for talent in Talent:
        # Tech programmes are swapped in and out, so any number may be carried.
        if talent not in TECH and known[talent] > getattr(sheet.talents, talent):
            yield f"{talent.title()} has more powers than dots: each dot gives one."
    if experience_left(sheet) < 0:
        yield f"{-experience_left(sheet)} more experience is spent than was earned."


def _purchases(world: World, ref: Ref) -> dict[str, tuple[Advance, int | None]]:
    """By path: what could be bought next, and the rating that it brings."""
    sheet = world.sheet(ref)
    found: dict[str, tuple[Advance, int | None]] = {
        one.path: (
            Advance(kind=one.kind, name=f"{one.name} {one.dots + 1}", cost=one.next_cost),
            one.dots + 1,
        )
        for one in ratings(world, ref)
        if one.dots < CAPS[one.kind]
    }
    found["specialty"] = (Advance(kind="specialty", name="A specialty", cost=SPECIALTY_COST), None)
    return {path: one for path, one in found.items() if one[0].cost <= experience_left(sheet)}


def advance(play: Play, command: Command) -> None:
    ref, path, rule = command.actor, command.choice("trait"), cite.EXPERIENCE
    if path not in _purchases(play.world, ref):
        raise Refusal("There is not enough experience for that.")
    bought, dots = _purchases(play.world, ref)[path]
    if dots is None:
        play.note(rule, "Now add the specialty on the sheet.", about=ref, audience=Audience.OWNER)
    else:
        play.set(ref, path, dots, rule=rule)
    play.set(ref, "advances", (*play.world.sheet(ref).advances, bought), rule=rule)
    text = f"{bought.name} for {bought.cost} experience, leaving {experience_left(play.world.sheet(ref))}."
    play.note(rule, text, about=ref, audience=Audience.OWNER)
    play.headline("Improves", about=ref, tone=Tone.GOOD)


def _trait(bought: Advance) -> tuple[Purchase, str]:
    """A dot is recorded as its trait's name and the rating that it brought."""
    return bought.kind, bought.name.rpartition(" ")[0]


def take_back(play: Play, command: Command) -> None:
    """Refund an advance, and take away what it bought."""
    ref, index, rule = command.actor, int(command.subject), cite.EXPERIENCE
    advances = play.world.sheet(ref).advances
    if index >= len(advances):
        raise Refusal("That advance has already been taken back.")
    bought = advances[index]
    play.set(ref, "advances", advances[:index] + advances[index + 1 :], rule=rule)
    if bought.kind != "specialty":
        _lose_dot(play, ref, bought)
    elif any(one.label == "Specialties" and one.used > one.allowed for one in budgets(play.world, ref)):
        raise Refusal("Remove a specialty from the sheet first.")
    play.note(
        rule,
        f"{bought.name} is taken back, for {bought.cost} experience.",
        about=ref,
        audience=Audience.OWNER,
    )


def _lose_dot(play: Play, ref: Ref, bought: Advance) -> None:
    namesakes = [one for one in ratings(play.world, ref) if (one.kind, one.name) == _trait(bought)]
    dots = bought.name.rpartition(" ")[2]
    if not namesakes or not dots.isdecimal():
        play.ask_permission(ref, "would take back an advance whose trait is no longer on the sheet.")
        return
    rating = min(namesakes, key=lambda one: abs(one.dots - int(dots)))
    if rating.dots >= int(dots) > (rating.kind == "attribute"):  # Or else it has been taken off by hand.
        play.set(ref, rating.path, rating.dots - 1, rule=cite.EXPERIENCE, label=rating.name)


def offers(world: World, ref: Ref) -> Iterator[Offer]:
    # Each dot costs more than the one before, so a trait's latest goes first.
    for index in {_trait(one): n for n, one in enumerate(world.sheet(ref).advances)}.values():
        yield Offer("take_back", "Take back an advance", Kind.SHEET, str(index))
    if experience_left(world.sheet(ref)) > 0 and (purchases := _purchases(world, ref)):
        choices = [Choice(path, f"{one.name}: {one.cost} experience") for path, (one, _) in purchases.items()]
        yield Offer(
            "advance",
            "Spend experience",
            Kind.SHEET,
            options=[Select("trait", "Buy", choices, prominent=True)],
        )
