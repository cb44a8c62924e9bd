"""Actions besides attacks: aiming, dodging, running, going prone and taking cover."""

from collections.abc import Iterator

from tabletop.rules import (
    Audience,
    Choice,
    Command,
    Kind,
    Movement,
    Number,
    Offer,
    Ref,
    Select,
    Targets,
    declare_move,
)
from tabletop.systems.mass.content import citations as cite
from tabletop.systems.mass.play import attack, defense, ranges, turn
from tabletop.systems.mass.sheet import conditions, traits
from tabletop.systems.mass.sheet.world import Play, World

BEST_AIM = 3
_COVER_OPTIONS = (
    Select(
        "cover",
        "Cover",
        [
            Choice(conditions.BARELY_CONCEALED, "Barely concealed −1"),
            Choice(conditions.PARTLY_CONCEALED, "Partly concealed −2"),
            Choice(conditions.MOSTLY_CONCEALED, "Mostly concealed −3"),
            Choice(conditions.FULL_COVER, "Full cover"),
        ],
        default=conditions.PARTLY_CONCEALED,
        prominent=True,
    ),
    Number("durability", "Durability of full cover", 1, 20, ranges.USUAL_DURABILITY),
)


def movement(world: World, ref: Ref) -> Movement:
    """One move is free, and a second is a run. A biotic charge takes the place of both."""
    if world.variants.lift_strands and world.has(ref, conditions.LIFTED):
        return Movement(0, "")
    if rush := traits.condition_value(world, ref, conditions.RUSHING, "yards"):
        return Movement(rush, "", free=1)
    return Movement(traits.speed(world, ref).value, turn.INSTANT, free=1)


def yards_this_turn(world: World, ref: Ref) -> float:
    move = movement(world, ref)
    return move.distance * (2 if move.cost and world.recall(ref, attack.RUNNING) else 1)


def aim(play: Play, command: Command) -> None:
    world, ref, target = play.world, command.actor, command.target
    turn.take_action(play, ref, keep_aim=True)
    same = traits.condition_value(world, ref, conditions.AIMING, "target", target) == target
    turns = (
        min(BEST_AIM, traits.condition_value(world, ref, conditions.AIMING, "turns", 1) + 1) if same else 1
    )
    data = {"target": target, "turns": turns, **conditions.LAPSING}
    play.add_condition(ref, conditions.AIMING, rule=cite.AIM, source=ref, data=data, label=f"Aiming +{turns}")
    play.headline("Takes aim", about=ref)


def dodge(play: Play, command: Command) -> None:
    defense.start_dodging(play, command.actor)
    play.headline("Dodges", about=command.actor)


def run(play: Play, command: Command) -> None:
    ref = command.actor
    declare_move(play, ref)
    turn.take_action(play, ref)
    turn.remember_for_turn(play, ref, attack.RUNNING)
    play.remove_condition(ref, conditions.BRACED, rule=cite.BASTION)
    yards = 2 * traits.speed(play.world, ref).value
    play.note(cite.RUN, f"Up to {yards} yd this turn.", about=ref, audience=Audience.OWNER)
    play.headline("Runs", about=ref)


def drop_prone(play: Play, command: Command) -> None:
    turn.take_action(play, command.actor, early=True)
    play.add_condition(command.actor, conditions.PRONE, rule=cite.PRONE)
    play.headline("Hits the deck", about=command.actor)


def stand(play: Play, command: Command) -> None:
    turn.take_action(play, command.actor)
    play.remove_condition(command.actor, conditions.PRONE, rule=cite.STANDING)
    play.headline("Stands up", about=command.actor)


def take_cover(play: Play, command: Command) -> None:
    """Cover is reached by moving, so it leaves the action free."""
    ref, cover = command.actor, command.choice("cover")
    if cover == conditions.FULL_COVER:
        play.add_condition(
            ref, cover, rule=cite.FULL_COVER, data={"durability": command.number("durability")}
        )
    else:
        play.add_condition(ref, cover, rule=cite.CONCEALMENT)
    play.headline("Takes cover", about=ref)


def leave_cover(play: Play, command: Command) -> None:
    for cover in conditions.COVER:
        play.remove_condition(command.actor, cover, rule=cite.CONCEALMENT)
    play.headline("Breaks cover", about=command.actor)


def offers(world: World, ref: Ref) -> Iterator[Offer]:
    if traits.can_aim(world, ref):
        yield Offer("aim", "Aim", Kind.MANOEUVRE, detail="+1 a turn, up to +3", targets=Targets.ONE)
    if world.has(ref, *conditions.COVER):
        yield Offer("leave_cover", "Leave cover", Kind.MANOEUVRE)
    else:
        yield Offer(
            "take_cover", "Take cover", Kind.MANOEUVRE, detail="Part of a move", options=_COVER_OPTIONS
        )
    if world.has(ref, conditions.PRONE):
        yield Offer("stand", "Stand up", Kind.MANOEUVRE, detail="Takes the action")
    else:
        yield Offer("drop_prone", "Drop prone", Kind.MANOEUVRE, detail="−2 to be shot; can be done early")
    if world.in_fight(ref):
        if not world.recall(ref, defense.DODGING) and not defense.has_none(world, ref):
            yield Offer("dodge", "Dodge", Kind.MANOEUVRE, detail="Double Defense; can be done early")
        yield Offer("run", "Run", Kind.MANOEUVRE, detail="Double Speed")
