"""Checks and saves."""

from collections.abc import Iterator

from tabletop.rules import Choice, Kind, Number, Offer, Option, Ref, Select, Targets
from tabletop.systems.mutants.play.checks import roll_bonus
from tabletop.systems.mutants.play.offers.feat_options import check_options
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.skills import KEY_ABILITY, NO_TOOL, tools_for, usable_skills, usual_tool
from tabletop.systems.mutants.sheet.vocabulary import ABILITIES, SAVES
from tabletop.systems.mutants.sheet.world import World

_DC = Number("dc", "DC", 0, 100, hint="0 just rolls.", is_dc=True)
_TAKE = Select("take", "Die", (Choice("roll", "Roll"), Choice("10", "Take 10"), Choice("20", "Take 20")))
_ABILITIES = tuple(Choice(ability.value, ability.label) for ability in ABILITIES)
_RESISTED_WITH = Select(
    "theirs",
    "Against their",
    (*(Choice(name.value, name.label) for name in sorted(KEY_ABILITY)), *_ABILITIES, Choice("will", "Will")),
    default="notice",
    prominent=True,
)


def check_offers(world: World, ref: Ref) -> Iterator[Offer]:
    def offer(action: str, key: str, label: str, *options: Option) -> Offer:
        detail = f"{roll_bonus(world, ref, key).value:+}"
        return Offer(action, label, Kind.CHECK, subject=key, detail=detail, options=options)

    for save in SAVES:
        yield offer("save", save.value, f"{save.label} save", _DC)
    skills = usable_skills(world, ref)
    for key, skill in skills.items():
        options: list[Option] = [_DC, _TAKE, *check_options(world, ref, skill.name)]
        if tools := tools_for(world, ref, skill.name):
            names = {tool.ref: tool.name + " (stowed)" * (not tool.slot) for tool in tools} | {
                NO_TOOL: "Nothing"
            }
            choices = [
                Choice(tool, f"{name}: {roll_bonus(world, ref, key, tool).value:+}")
                for tool, name in names.items()
            ]
            options.append(Select("tool", "Using", choices, default=usual_tool(world, ref, skill.name)))
        yield offer("check", key, skill.title, *options)
    for ability in ABILITIES:
        if traits.score(world, ref, ability) is not None:
            yield offer(
                "check",
                ability.value,
                f"{ability.label} check",
                _DC,
                _TAKE,
                *check_options(world, ref, ability),
            )
    mine = (*(Choice(key, skill.title) for key, skill in skills.items()), *_ABILITIES)
    yield Offer(
        "opposed_check",
        "Opposed check",
        Kind.MANOEUVRE,
        targets=Targets.ONE,
        through_walls=True,
        options=(
            Select("mine", "Your", mine, default="stealth", prominent=True),
            _RESISTED_WITH,
            *check_options(world, ref, *skills),
        ),
    )
