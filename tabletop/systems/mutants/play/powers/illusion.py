"""Illusion: something on the scene that is not there. Only the GM knows that of an NPC's."""

from collections.abc import Iterable, Iterator

from tabletop.rules import (
    Arrival,
    Audience,
    Choice,
    Command,
    Kind,
    Link,
    Modifier,
    Offer,
    Option,
    Ref,
    Refusal,
    Select,
    Text,
    Toggle,
)
from tabletop.systems.mutants.content.citations import scenery
from tabletop.systems.mutants.play.common import say, tell_owner
from tabletop.systems.mutants.play.creations import Made, amend, made_as, made_by, send_off, tie_to
from tabletop.systems.mutants.play.dying import strain
from tabletop.systems.mutants.play.powers.placing import (
    PLACE,
    can_use,
    check_range,
    chosen_power,
    pay_for,
    progressed,
    secret_roll,
    someone,
)
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.rolls import saving_throw
from tabletop.systems.mutants.sheet import made_sheets, traits
from tabletop.systems.mutants.sheet.conditions import is_down
from tabletop.systems.mutants.sheet.modifiers import difficulty, nonzero, public
from tabletop.systems.mutants.sheet.powers import Held, rank
from tabletop.systems.mutants.sheet.senses import same_side, types_covered, with_the_party
from tabletop.systems.mutants.sheet.size import SPACE
from tabletop.systems.mutants.sheet.vocabulary import Effect, Size, Trait
from tabletop.systems.mutants.sheet.world import Play, World

_FIVE_FEET = 3  # A step of the game's scale.
_HARMLESS = ("move", "feint", "demoralize", "stand_up", "drop_prone")


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    if not can_use(world, ref, held):
        return
    across = 2 * progressed(held, _FIVE_FEET)
    sizes = [Choice(size.value, size.label) for size in Size if size.steps >= -2 and SPACE[size] <= across]
    options: list[Option] = [
        Text("called", "Looks like", "Stranger", prominent=True),
        Select("size", "Size", sizes, Size.MEDIUM.value, prominent=True),
        PLACE,
        Toggle("thing", "A thing, not a creature", hint="It takes no turns."),
    ]
    if held.power.has("One Subject"):
        options.append(someone(world, "subject", "Subject", "Shown to"))
    detail = f"{', '.join(types_covered(held.power)).capitalize()}, Will DC {10 + rank(world, ref, held)}"
    yield Offer("illusion", held.power.title, Kind.POWER, held.key, detail, options=options)


def cast(play: Play, command: Command) -> None:
    ref, held, name = command.actor, chosen_power(play), command.choice("called")
    play.set_unseen(True)
    check_range(play, held, command.choice("place"))
    pay_for(play, held)
    send_off(play, made_by(play.world, ref, held.key))
    data = tie_to(play, held, Made.ILLUSION, rank=rank(play.world, ref, held), seen=[], warned=False)
    data |= {"subject": command.choice("subject"), "phantasm": held.power.has("Phantasms")}
    alive = not command.flag("thing")
    sheet = made_sheets.figment(Size(command.choice("size")), alive=alive)
    play.bring_in(
        Arrival(name, sheet, at=command.choice("place"), fights=alive, data=data, sees=False), by=ref
    )
    tell_owner(play, scenery.ILLUSION, ref, f"makes an illusion: {name}.")
    strain(play, ref)


def _can_be_fooled(world: World, ref: Ref, link: Link) -> bool:
    if ref in link.data["seen"] or link.maker not in world.actors or same_side(world, ref, link.maker):
        return False
    return (
        not is_down(world, ref)
        and world.sheet(ref).role != "object"
        and ref not in made_as(world, Made.ILLUSION)
    )


def _test(play: Play, ref: Ref, figment: Ref) -> None:
    world, rule = play.world, scenery.ILLUSION
    link = made_as(world, Made.ILLUSION)[figment]
    if not _can_be_fooled(world, ref, link):
        return
    data = link.data
    dc = difficulty(10, rule, link.maker, Modifier(data["rank"], rule, "Illusion rank"))
    will = traits.save(world, ref, Trait.WILL).plus(*nonzero(public(4 * data["warned"], rule, "Warned")))
    known = data["warned"] or with_the_party(world, link.maker)
    if data["subject"] not in ("", ref) or (data["phantasm"] and not traits.has_mind(world, ref)):
        sees = True
    elif known:
        sees = not saving_throw(play, ref, will.against(link.maker), dc, rule, rival=link.maker)
    else:
        sees = secret_roll(play, will.against(link.maker), dc, rule, "Will save") >= 0
    if sees:
        amend(play, figment, seen=[*data["seen"], ref])
        text = f"{world.name(ref)} sees through {world.name(figment)}: it is an illusion."
        play.note(rule, text, about=ref, audience=Audience.TABLE if known else Audience.PLAYER)


def interact(play: Play, command: Command) -> None:
    """Aiming anything at an illusion is interacting with it, and so is being its target."""
    figments = made_as(play.world, Made.ILLUSION)
    for target in command.targets:
        if target in figments:
            _test(play, command.actor, target)
        elif command.actor in figments:
            _test(play, target, command.actor)


def warning_offers(world: World, ref: Ref) -> Iterator[Offer]:
    for figment, link in made_as(world, Made.ILLUSION).items():
        if ref in link.data["seen"] and not link.data["warned"] and not is_down(world, ref):
            label = f"Warn of {world.name(figment)}"
            yield Offer("warn", label, Kind.MANOEUVRE, figment, "An illusion: others save at +4", urgent=True)


def warn(play: Play, command: Command) -> None:
    ref, figment = command.actor, command.subject
    if figment not in made_as(play.world, Made.ILLUSION):
        raise Refusal("That illusion has ended.")
    amend(play, figment, warned=True)
    say(play, scenery.ILLUSION, ref, f"warns that {play.world.name(figment)} is an illusion.")
    for other in play.world.actors:
        if same_side(play.world, ref, other):
            _test(play, other, figment)


def harmless(offers: Iterable[Offer]) -> Iterator[Offer]:
    """What an illusion can be made to seem to do."""
    return (each for each in offers if each.action in _HARMLESS or each.kind in (Kind.CHECK, Kind.SHEET))


PROCEDURES = (
    Procedure(
        (Effect.ILLUSION,),
        ("Phantasms", "One Subject", "Progression", "Range"),
        {"illusion": cast, "warn": warn},
        uses=("illusion",),
        offers=_offers,
    ),
)
