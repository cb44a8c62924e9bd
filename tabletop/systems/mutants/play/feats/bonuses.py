"""Feats that are taken up for some rounds. What their conditions add is in content/feats.json."""

from tabletop.rules import Check, Command, Condition, Moment, Ref, Tone, Until, roll_check
from tabletop.rules.automation.books import RANK
from tabletop.rules.automation.facts import are_allies
from tabletop.systems.mutants.content.feat_library import feat_rule
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.play.checks import ability_check, with_effort
from tabletop.systems.mutants.play.common import for_a_round, for_the_fight, say, tell_owner
from tabletop.systems.mutants.play.feats.ultimate_effort import takes_twenty
from tabletop.systems.mutants.play.hero_points import offer_reroll
from tabletop.systems.mutants.sheet.conditions import annotate
from tabletop.systems.mutants.sheet.modifiers import difficulty
from tabletop.systems.mutants.sheet.powers import feat_ranks
from tabletop.systems.mutants.sheet.stat import Stat
from tabletop.systems.mutants.sheet.vocabulary import Trait
from tabletop.systems.mutants.sheet.world import Play, World

RAGING, PLAN = "raging", "master_plan"
FAVORED = ("favored_attack", "favored_dodge")
_RAGE_ROUNDS = 5
_FIERCEST = 4  # Ranks, for +10 Strength and +5 on the saves.
_PLANNED = "planned"
_PLAN_ROUNDS = 3


def spare_rage(world: World, ref: Ref) -> range:
    """How many of the further ranks can go on lasting longer."""
    ranks = feat_ranks(world, ref, FeatName.RAGE)
    return range(max(0, ranks - _FIERCEST), ranks)


def rage(play: Play, command: Command) -> None:
    ref, rule, longer = command.actor, feat_rule(FeatName.RAGE), command.number("longer")
    fury, rounds = feat_ranks(play.world, ref, FeatName.RAGE) - longer, _RAGE_ROUNDS * (1 + longer)
    play.add_condition(ref, RAGING, rule=rule, until=Until(ref=ref, turns=rounds), data={RANK: fury})
    tell_owner(play, rule, ref, f"has +{2 + 2 * fury} Strength for {rounds} rounds.")


def condition_expired(play: Play, ref: Ref, condition: Condition) -> None:
    if condition.kind == RAGING and not play.world.has(ref, "dead"):
        until = Until(ref=ref, turns=_RAGE_ROUNDS)
        play.add_condition(ref, "fatigued", rule=feat_rule(FeatName.RAGE), until=until, key="after_rage")


def favored_environment(play: Play, command: Command) -> None:
    ref, rule, where = command.actor, feat_rule(FeatName.FAVORED_ENVIRONMENT), command.choice("where")
    ranks = feat_ranks(play.world, ref, FeatName.FAVORED_ENVIRONMENT, *filter(None, [where]))
    for_a_round(play, ref, f"favored_{command.choice('bonus')}", rule, by=ref, **{RANK: ranks})
    say(play, rule, ref, f"uses the surroundings to {command.choice('bonus')} this round.")


def master_plan(play: Play, command: Command) -> None:
    world, ref, rule = play.world, command.actor, feat_rule(FeatName.MASTER_PLAN)
    if world.recall(ref, _PLANNED):
        play.ask_permission(ref, "has already made a plan for this encounter.")
    play.remember(ref, _PLANNED, True, until=Moment.ENCOUNTER_END)
    wits = with_effort(play, ref, ability_check(world, ref, Trait.INTELLIGENCE))
    bonus = _plan(play, wits)
    play.headline(
        f"A plan worth +{bonus}" if bonus else "No plan", about=ref, tone=Tone.GOOD if bonus else Tone.BAD
    )
    if bonus:
        for ally in dict.fromkeys((ref, *_side_of(world, ref))):
            for_the_fight(play, ally, PLAN, rule, rank=bonus, steady=_PLAN_ROUNDS - 1)


def _plan(play: Play, wits: Stat) -> int:
    rule = feat_rule(FeatName.MASTER_PLAN)
    if taken := takes_twenty(play, wits, main=True):
        return _worth(play.show(taken, rule=rule))
    total, dice = wits.to_roll(play)
    attempt: Check[int] = Check(
        "check",
        dice,
        wits.ref,
        rule,
        total.label,
        total.modifiers,
        read=lambda die: _worth(die.total),
        verdict=lambda bonus: f"+{bonus}" if bonus else "Failure",
        failed=lambda bonus: not bonus,
        against=difficulty(10, rule),
        reroll=offer_reroll(play, wits.ref, "checks", "fails to make a plan"),
        main=True,
        forced={"hit": 1, "miss": 0},
    )
    return roll_check(play, attempt)


def _worth(total: int) -> int:
    return sum(total >= needed for needed in (10, 15, 25))


def _side_of(world: World, ref: Ref) -> list[Ref]:
    """The party, or the NPCs who fight beside this one."""
    allies = (other for other in world.actors if are_allies(world, ref, other))
    return [
        other
        for other in allies
        if world.actors[other].hero or (world.in_fight(other) and world.in_fight(ref))
    ]


def wear_plan_down(play: Play, ref: Ref) -> None:
    """As each of their turns ends."""
    if (plan := play.world.conditions(ref).get(PLAN)) is None:
        return
    if plan.data["steady"]:
        annotate(play, ref, PLAN, steady=plan.data["steady"] - 1)
    elif plan.data[RANK] > 1:
        annotate(play, ref, PLAN, **{RANK: plan.data[RANK] - 1})
    else:
        play.remove_condition(ref, PLAN, rule=feat_rule(FeatName.MASTER_PLAN))
