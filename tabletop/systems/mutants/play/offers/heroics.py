"""Hero points, GM fiat and extra effort."""

from collections.abc import Iterator

from tabletop.rules import Choice, Kind, Offer, Option, Ref, Rule, Select, Targets, Toggle
from tabletop.systems.mutants.content.citations import character
from tabletop.systems.mutants.content.feat_library import FEATS
from tabletop.systems.mutants.play.countering import counter_options
from tabletop.systems.mutants.play.hero_points import can_pay, uses_fiat
from tabletop.systems.mutants.play.heroics import EFFORTS, INSPIRED
from tabletop.systems.mutants.play.offers.manoeuvres import anyone_else
from tabletop.systems.mutants.play.recovery import ailments
from tabletop.systems.mutants.play.stunts import stuntable
from tabletop.systems.mutants.sheet.conditions import is_down
from tabletop.systems.mutants.sheet.powers import held_powers
from tabletop.systems.mutants.sheet.vocabulary import Duration
from tabletop.systems.mutants.sheet.world import World

_FEATS = (
    *(
        Choice(name, name)
        for name, feat in FEATS.items()
        if not (feat.group == "fortune" or feat.lasting or feat.needs_for)
    ),
    *(Choice(f"Attack Focus/{kind}", f"Attack Focus ({kind})") for kind in ("melee", "ranged")),
    Choice("other", "Another feat, as agreed with the GM"),
)


def _recoveries(world: World, ref: Ref) -> list[Choice]:
    kinds = [*(["stunned"] if world.has(ref, "stunned") else []), *ailments(world, ref)]
    if world.sheet(ref).bruises and not is_down(world, ref):
        kinds.append("bruised")
    choices = [Choice(kind, f"Being {kind}") for kind in kinds]
    if "disabled" in kinds:
        choices.append(Choice("strain", "The strain of acting while disabled, for a round"))
    return choices


def heroic_offers(world: World, ref: Ref) -> Iterator[Offer]:
    fiat, awake = uses_fiat(world, ref), not is_down(world, ref)

    def bought(
        action: str, rule: Rule, what: str, *options: Option, targets: Targets | None = None
    ) -> list[Offer]:
        if not can_pay(world, ref, rule):
            return []
        # A villain's targets are the heroes whom the fiat pays.
        targets = targets or (Targets.ANY if fiat else Targets.NONE)
        label = f"{'GM fiat' if fiat else 'Hero point'}: {what}"
        urgent = action in ("heroic_recovery", "escape_death") and world.has(ref, "stunned", "dying")
        return [
            Offer(
                action, label, Kind.POWER, targets=targets, options=options, urgent=urgent, through_walls=True
            )
        ]

    if choices := _recoveries(world, ref):
        recover_from = Select("from", "Recover from", choices, prominent=True)
        yield from bought("heroic_recovery", character.HEROIC_RECOVERY, "recover", recover_from)
    if world.has(ref, "dying") or anyone_else(world, ref, "dying"):
        yield from bought("escape_death", character.ESCAPE_DEATH, "escape death", targets=Targets.ANY)
    if awake and world.in_fight(ref):
        yield from bought("heroic_dodge", character.HEROIC_DODGE, "dodge")
        yield from bought(
            "heroic_feat", character.HEROIC_FEAT, "feat", Select("feat", "Feat", _FEATS, prominent=True)
        )
        if options := counter_options(world, ref):
            yield from bought("counter", character.COUNTER, "counter", *options, targets=Targets.ONE)
    if awake and stuntable(world, ref):
        yield from bought("heroic_stunt", character.EXTRA_EFFORT, "power stunt")
    if awake and not fiat and not world.recall(ref, INSPIRED):
        yield from bought("inspiration", character.INSPIRATION, "inspiration")
    if awake and world.sheet(ref).role not in ("minion", "object"):
        yield _extra_effort(world, ref)


def _extra_effort(world: World, ref: Ref) -> Offer:
    pushable = [
        h for h in held_powers(world, ref) if not h.is_equipment and h.power.lasts is not Duration.PERMANENT
    ]
    able = {"surge": world.in_fight(ref), "power_stunt": bool(stuntable(world, ref))}
    benefits = [
        *(Choice(key, label) for key, label in EFFORTS.items() if able.get(key, True)),
        *(Choice(held.key, f"+2 ranks of {held.power.title}") for held in pushable),
    ]
    options: list[Option] = [Select("benefit", "Benefit", benefits, prominent=True)]
    if can_pay(world, ref, character.EXTRA_EFFORT):
        price = "Use GM fiat" if uses_fiat(world, ref) else "Spend a hero point"
        options.append(Toggle("hero_point", f"{price} to avoid the fatigue", prominent=True))
    return Offer("extra_effort", "Extra effort", Kind.POWER, detail="Free, then fatigue", options=options)
