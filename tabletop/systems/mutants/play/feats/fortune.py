"""Feats that are paid for with a hero point."""

from tabletop.rules import Choice, Command, Ref, Refusal, Tone, counted
from tabletop.rules.automation.books import RANK
from tabletop.rules.automation.durations import LASTS
from tabletop.rules.effects.schema import Lasts
from tabletop.systems.mutants.content.feat_library import feat_rule
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.play.common import for_a_round, say
from tabletop.systems.mutants.play.contact import need_another
from tabletop.systems.mutants.play.hero_points import agrees_to_pay, gets
from tabletop.systems.mutants.play.turn import spend
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.conditions import STATES, end
from tabletop.systems.mutants.sheet.powers import feat_ranks
from tabletop.systems.mutants.sheet.skills import BEGINNERS_LUCK, LUCKY_RANKS
from tabletop.systems.mutants.sheet.vocabulary import SkillName, Trait
from tabletop.systems.mutants.sheet.world import Play, World

HEAD_START = 100  # More than any roll, so that those who seize the initiative still roll among themselves.
_RALLIED_FROM = ("stunned", "dazed", "panicked", "fascinated", "shaken", "fatigued")


def beginners_luck(play: Play, command: Command) -> None:
    ref, skill, rule = command.actor, SkillName(command.choice("skill")), feat_rule(FeatName.BEGINNERS_LUCK)
    if not gets(play, ref, rule):
        return
    lasts = Lasts.FIGHT if play.world.in_fight(ref) else Lasts.SCENE
    play.add_condition(
        ref, BEGINNERS_LUCK, rule=rule, key=f"{BEGINNERS_LUCK}.{skill}", data={LASTS: lasts.value}, quiet=True
    )
    say(play, rule, ref, f"has {LUCKY_RANKS} ranks of {skill.label} for the encounter.")


def most_inspired(world: World, ref: Ref) -> int:
    return max(0, traits.ability_modifier(world, ref, Trait.CHARISMA).value)


def inspire(play: Play, command: Command) -> None:
    world, ref, rule = play.world, command.actor, feat_rule(FeatName.INSPIRE)
    need_another(play)
    if len(command.targets) > (most := most_inspired(world, ref)):
        raise Refusal(
            f"Inspire reaches {counted(most, 'ally', 'allies')}: one for each point of Charisma bonus."
        )
    spend(play, ref, "full")
    if not gets(play, ref, rule):
        return
    bonus = min(5, feat_ranks(world, ref, FeatName.INSPIRE))
    for ally in command.targets:
        for_a_round(play, ally, "inspired", rule, by=ref, **{RANK: bonus})
        play.headline("Inspired", about=ally, tone=Tone.GOOD)


def leadership(play: Play, command: Command) -> None:
    world, ref, ally, rule = play.world, command.actor, command.target, feat_rule(FeatName.LEADERSHIP)
    need_another(play)
    choices = [Choice(kind, STATES[kind].label) for kind in _RALLIED_FROM if world.has(ally, kind)]
    if not choices:
        raise Refusal("Pick an ally who is dazed, fascinated, fatigued, panicked, shaken or stunned.")
    spend(play, ref, "standard")
    kind = choices[0].value
    if len(choices) > 1:
        prompt = f"Which of {world.name(ally)}'s conditions ends?"
        kind = play.ask("leadership", ref, choices, prompt=prompt, default=kind, rule=rule)
    if not gets(play, ref, rule):
        return
    end(play, ally, kind, rule=rule)
    play.headline("Rallied", about=ally, tone=Tone.GOOD)


def seizes_initiative(play: Play, ref: Ref) -> bool:
    return bool(feat_ranks(play.world, ref, FeatName.SEIZE_INITIATIVE)) and agrees_to_pay(
        play, ref, feat_rule(FeatName.SEIZE_INITIATIVE), "is about to roll initiative.", "go first"
    )
