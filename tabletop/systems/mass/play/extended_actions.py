"""Extended actions: long tasks whose successes add up over several rolls."""

from collections.abc import Iterator
from typing import NamedTuple

from tabletop.rules import Audience, Choice, Command, Kind, Number, Offer, Ref, Select, Toggle, Tone
from tabletop.systems.mass.content import citations as cite
from tabletop.systems.mass.play import checks, turn
from tabletop.systems.mass.play.pools import in_words, roll_pool
from tabletop.systems.mass.sheet import traits
from tabletop.systems.mass.sheet.world import Play, World

TASK = "extended action"
INTERVALS = ("a turn", "10 minutes", "30 minutes", "an hour", "a day", "a week", "a month")


class Task(NamedTuple):
    attribute: str
    skill: str
    goal: int
    interval: str
    most_rolls: int | None
    successes: int = 0
    rolls: int = 0
    blind: bool = False  # Some roll was blind, so the count is the GM's.

    @property
    def progress(self) -> str:
        limit = f" of {self.most_rolls}" if self.most_rolls else ""
        return (
            f"{self.successes} of {in_words(self.goal)} after roll {self.rolls}{limit}, {self.interval} each"
        )


def current(world: World, ref: Ref) -> Task | None:
    stored = world.recall(ref, TASK)
    return Task(**stored) if stored else None


def begin(play: Play, command: Command) -> None:
    attribute, skill = checks.chosen_traits(play.world, command)
    dots = sum(term.value for term in checks.own_dice(play.world, command.actor, attribute, skill))
    most_rolls = dots if command.flag("limited") else None
    _work(
        play,
        command,
        Task(str(attribute), skill, command.number("goal"), command.choice("interval"), most_rolls),
    )


def carry_on(play: Play, command: Command) -> None:
    _work(play, command, Task(**play.world.recall(command.actor, TASK)))


def abandon(play: Play, command: Command) -> None:
    play.forget(command.actor, TASK)
    play.headline("Gives up the task", about=command.actor)


def _work(play: Play, command: Command, task: Task) -> None:
    ref = command.actor
    if task.interval != INTERVALS[0]:
        turn.take_long(play, ref, f"work for {task.interval}")
    pool = checks.chosen_pool(play, command, task.attribute, task.skill)
    successes = roll_pool(play, ref, pool, checks.title(task.attribute, task.skill), cite.EXTENDED)
    task = task._replace(
        successes=task.successes + successes, rolls=task.rolls + 1, blind=task.blind or command.blind
    )
    audience = Audience.GM if task.blind else Audience.OWNER
    play.note(cite.EXTENDED, f"{task.progress}.", about=ref, audience=audience)
    play.forget(ref, TASK)
    if task.successes >= task.goal:
        play.headline("Task complete", about=ref, tone=Tone.GOOD)
    elif task.rolls == task.most_rolls:
        play.headline("Out of tries", about=ref, tone=Tone.BAD)
    else:
        play.remember(ref, TASK, task._asdict(), until=None)
        play.headline("Progress" if successes else "No progress", about=ref)


def offers(world: World, ref: Ref) -> Iterator[Offer]:
    dice = checks.dice_options(world, ref)
    if task := current(world, ref):
        label = f"Keep at it: {checks.title(task.attribute, task.skill)}"
        detail = "The GM keeps the count" if task.blind else task.progress
        yield Offer("carry_on", label, Kind.CHECK, detail=detail, options=dice)
        yield Offer("abandon", "Give up the task", Kind.SHEET)
        return
    options = [
        *checks.trait_options(traits.skill_names(world, ref)),
        Number("goal", "Successes needed", 1, 100, 10, prominent=True),
        Select(
            "interval",
            "Each roll takes",
            [Choice(one, one.capitalize()) for one in INTERVALS],
            prominent=True,
        ),
        Toggle("limited", "Only as many rolls as Attribute + Skill"),
        *dice,
    ]
    yield Offer(
        "extended", "Extended action", Kind.SHEET, detail="Successes add up to a goal", options=options
    )
