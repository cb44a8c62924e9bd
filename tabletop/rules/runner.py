"""Runs a command from the top, to its end or to its next question."""

import secrets
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field

from tabletop.rules import presence, riding, table_actions
from tabletop.rules.arrivals import Arrival
from tabletop.rules.automation import triggers
from tabletop.rules.chases import track
from tabletop.rules.dice import Dice, Randomness, Throw
from tabletop.rules.errors import StaleTape, Withdrawn
from tabletop.rules.explain import GM_RULING, Audience, Ref
from tabletop.rules.lines import Line
from tabletop.rules.offers import Command
from tabletop.rules.play import Play, Push, Summons, Zone
from tabletop.rules.ruleset import ruleset_of
from tabletop.rules.tape import Driver, Paused, Question, Tape, Terrain, Unattended
from tabletop.rules.walls import ask_about_walls
from tabletop.rules.world import World

SYSTEM_RANDOM = secrets.SystemRandom()


@dataclass(frozen=True, slots=True)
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
    zones: dict[str, Zone | None] = field(default_factory=dict)


def run(
    world: World,
    command: Command,
    tape: Tape | None = None,
    rng: Randomness = SYSTEM_RANDOM,
    terrain: Terrain | None = None,
) -> Result:
    return drive(world, command, Driver(tape or Tape(), rng, terrain))


def drive(world: World, command: Command, driver: Driver) -> Result:
    action = table_actions.ACTIONS.get(command.action) or ruleset_of(world).actions.get(command.action)
    if action is None:
        raise StaleTape(f"{world.ruleset.name} has no action {command.action!r}.")
    play: Play = Play(world, command, driver)
    try:
        _pass_walls(play, action, driver)
        action(play, command)
        if driver.focus is None and command.label and command.actor:
            ruleset_of(world).after_action(play, command)
        triggers.after_change(play, world)
        if driver.focus is None:  # Odds throw the changed world away.
            ruleset_of(world).settle(play, ())
            presence.note_space(play, presence.reshaped(world, play.world, command.actor))
            riding.settle(play)
            track.settle(play)
    except Paused as pause:
        return Result(world, play.lines, driver.tape, pause.question, unseen=play.unseen)
    except Withdrawn as reason:
        play.note(GM_RULING, str(reason), about=command.actor or None, audience=Audience.TABLE)
        play.headline("Called off", about=command.actor or None)
        return Result(world, play.lines, driver.tape, unseen=play.unseen)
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


class _FirstThrow(BaseException):
    """Ends a rehearsal."""


class _Rehearsal(Unattended):
    """Plays an action as far as its first throw."""

    def new_throw(self, key: str, dice: Dice, read: Callable[[int], Hashable]) -> Throw:
        raise _FirstThrow


def _pass_walls(play: Play, action: Callable[[Play, Command], None], driver: Driver) -> None:
    try:
        ask_about_walls(play)
    except Paused:
        # What the game would refuse is refused now. Otherwise the question could never be answered yes.
        with suppress(_FirstThrow, Withdrawn):
            action(
                Play(play.world, play.command, _Rehearsal(Tape(), driver.rng, driver.terrain)), play.command
            )
        raise
