"""Runs a command from the top, to its end or to its next question."""

import secrets
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field

from tabletop.rules import chase_rulings, presence, riding, table_actions
from tabletop.rules.arrivals import Arrival
from tabletop.rules.automation import triggers
from tabletop.rules.dice import Dice, Randomness, Throw
from tabletop.rules.errors import Refusal, StaleTape, Withdrawn
from tabletop.rules.explain import GM_RULING, Audience, Ref
from tabletop.rules.lines import Line
from tabletop.rules.offers import Command
from tabletop.rules.play import Play, Push, ReadyZone, Summons, Zone
from tabletop.rules.ruleset import ruleset_of
from tabletop.rules.tape import PERMISSION, Driver, Paused, Question, Tape, Terrain, Unattended
from tabletop.rules.walls import ask_about_walls
from tabletop.rules.world import World

SYSTEM_RANDOM = secrets.SystemRandom()


@dataclass(slots=True)
class Result:
    """`world` is unchanged unless the run completed."""

    world: World
    lines: list[Line]
    tape: Tape
    question: Question | None = None
    pushes: list[Push] = field(default_factory=list)
    outcomes: dict[Ref, str] = field(default_factory=dict)
    tallies: dict[str, int] = field(default_factory=dict)
    round_ended_at: int | None = None  # If a new round began: how many of the lines came before it.
    summons: list[Summons] = field(default_factory=list)
    steps_taken: int = 0  # By effects.
    completed: bool = False  # It neither paused nor was called off.
    unseen: bool = False
    arrivals: list[tuple[Ref, Arrival]] = field(default_factory=list)
    zones: dict[str, Zone | ReadyZone | None] = field(default_factory=dict)


def run(
    world: World,
    command: Command,
    tape: Tape | None = None,
    rng: Randomness = SYSTEM_RANDOM,
    terrain: Terrain | None = None,
) -> Result:
    return drive(world, command, Driver(tape or Tape(), rng, terrain))


def drive(world: World, command: Command, driver: Driver) -> Result:
    game = ruleset_of(world)
    action = table_actions.ACTIONS.get(command.action) or game.actions.get(command.action)
    if action is None:
        raise StaleTape(f"{game.name} has no action {command.action!r}.")
    play: Play = Play(world, command, driver)
    try:
        ask_about_walls(play)
        action(play, command)
        if driver.focus is None and command.label and command.actor:
            game.after_action(play, command)
        triggers.after_change(play, world)
        if driver.focus is None:  # Odds throw the changed world away.
            game.settle(play, ())
            presence.note_space(play, presence.reshaped(world, play.world, command.actor))
            riding.settle(play)
            chase_rulings.settle(play)
    except Paused as pause:
        if pause.question.choices == PERMISSION and not driver.steps:
            _rehearse(world, command, driver)
        return Result(world, play.lines, driver.tape, pause.question, unseen=play.unseen)
    except Withdrawn as reason:
        return _called_off(world, play, driver, str(reason), Audience.TABLE)
    except Refusal as refusal:
        if not driver.is_at_a_dead_end():
            raise
        # Its words were meant for whoever acts, and may hold their numbers.
        readers = Audience.OWNER if command.actor else Audience.GM
        return _called_off(world, play, driver, str(refusal), readers)
    if driver.position < len(driver.steps):
        raise StaleTape("The rule finished before its tape did.")
    return Result(
        play.world,
        play.lines,
        driver.tape,
        pushes=play.pushes,
        outcomes=play.outcomes,
        tallies=play.tallies,
        round_ended_at=play.round_ended_at,
        unseen=play.unseen,
        summons=play.summons,
        arrivals=play.arrivals,
        zones=play.zones,
        steps_taken=play.steps_taken,
        completed=True,
    )


def _called_off(world: World, play: Play, driver: Driver, reason: str, audience: Audience) -> Result:
    actor = play.command.actor or None
    play.note(GM_RULING, reason, about=actor, audience=audience)
    play.headline("Called off", about=actor)
    return Result(world, play.lines, driver.tape, unseen=play.unseen)


class _Undecided(BaseException):
    """Ends a rehearsal."""


class _Rehearsal(Unattended):
    """Plays an action as if the GM allowed everything, as far as its first throw or other question."""

    def new_throw(self, key: str, dice: Dice, read: Callable[[int], Hashable]) -> Throw:
        raise _Undecided

    def new_answer(self, question: Question) -> str:
        if question.choices != PERMISSION:
            raise _Undecided
        return question.default


def _rehearse(world: World, command: Command, driver: Driver) -> None:
    """Refuse now what the game would refuse even with the GM's leave, so that the GM is not asked."""
    with suppress(_Undecided):
        drive(world, command, _Rehearsal(Tape(), driver.rng, driver.terrain))
