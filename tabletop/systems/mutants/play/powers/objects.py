"""Create Object: walls to shelter behind, cages, and weights to drop."""

from collections.abc import Iterator
from math import ceil

from tabletop.rules import (
    Arrival,
    Choice,
    Command,
    Kind,
    Number,
    Offer,
    Ref,
    Refusal,
    Select,
    Targets,
    Text,
    Toggle,
)
from tabletop.systems.mutants.content.citations import scenery
from tabletop.systems.mutants.play.afflictions import suffer
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.contact import need_another
from tabletop.systems.mutants.play.creations import Made, amend, made_by, tie_to
from tabletop.systems.mutants.play.damage import report
from tabletop.systems.mutants.play.dying import strain
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.play.offers.attacks import LETHAL
from tabletop.systems.mutants.play.powers.placing import (
    PLACE,
    can_use,
    check_range,
    chosen_power,
    dismissal,
    pay_for,
    progressed,
    someone,
)
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.powers.telekinesis import carry_to
from tabletop.systems.mutants.play.rolls import saving_throw
from tabletop.systems.mutants.play.sight import CLEAR, SHELTERS, TRAPPED
from tabletop.systems.mutants.sheet import made_sheets, traits
from tabletop.systems.mutants.sheet.conditions import STATES, is_helpless
from tabletop.systems.mutants.sheet.modifiers import difficulty
from tabletop.systems.mutants.sheet.powers import Held, rank, rank_terms
from tabletop.systems.mutants.sheet.schema import Power
from tabletop.systems.mutants.sheet.size import SPACE, size_of
from tabletop.systems.mutants.sheet.stat import stat
from tabletop.systems.mutants.sheet.vocabulary import Effect, Trait
from tabletop.systems.mutants.sheet.world import Play, World

_WEIGHT = Power(name="Dropped object", effect=Effect.STRIKE)


def _most_cubes(world: World, ref: Ref, held: Held) -> int:
    return rank(world, ref, held) * progressed(held, 1)


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    title, key, ranks = held.power.title, held.key, rank(world, ref, held)
    if can_use(world, ref, held):
        sheltered = someone(
            world, SHELTERS, "Next to", "Beside", me=ref, hint="With no map, it is cover for them."
        )
        name = Text("called", "Object", "Wall", prominent=True)
        cubes = Number("cubes", "5-ft cubes", 1, _most_cubes(world, ref, held), default=1, prominent=True)
        options = (name, cubes, PLACE, sheltered, Toggle(CLEAR, "See-through"))
        yield Offer("create_object", title, Kind.POWER, key, f"Toughness {ranks:+}", options=options)
        dc = f"Reflex DC {10 + ranks}"
        yield Offer("trap_in_object", f"{title}: trap", Kind.POWER, key, dc, Targets.ONE)
        yield Offer("drop_object", f"{title}: drop", Kind.POWER, key, dc, Targets.ONE, (LETHAL,))
        if held.power.has("Movable") and (here := made_by(world, ref, key)):
            which = Select("thing", "Which", [Choice(one, world.name(one)) for one in here], prominent=True)
            yield Offer("move_object", f"{title}: move", Kind.POWER, key, options=(which, PLACE, sheltered))
    yield from dismissal(world, ref, key, title)


def _make(play: Play, held: Held, name: str, cubes: int, at: Ref, **data: object) -> None:
    ref = play.command.actor
    sheet = made_sheets.solid(cubes, rank(play.world, ref, held))
    play.bring_in(
        Arrival(name, sheet, at=at, fights=False, sees=False, data=tie_to(play, held, Made.OBJECT, **data)),
        by=ref,
    )


def create(play: Play, command: Command) -> None:
    ref, held = command.actor, chosen_power(play)
    sheltered = command.choice(SHELTERS) or ref
    at = command.choice("place") or sheltered
    check_range(play, held, at)
    pay_for(play, held)
    data = {SHELTERS: sheltered, CLEAR: command.flag(CLEAR)}
    _make(play, held, command.choice("called"), command.number("cubes"), at, **data)
    say(play, scenery.CREATE_OBJECT, ref, "makes something out of nothing.")
    strain(play, ref)


def _catches(play: Play, held: Held, target: Ref) -> bool:
    ref = play.command.actor
    need_another(play)
    check_range(play, held, target)
    pay_for(play, held)
    world = play.world
    if is_helpless(world, target) or world.sheet(target).role == "object":
        say(play, STATES["helpless"].rule, target, "cannot get out of the way.")
        return True
    dc = difficulty(10, scenery.CREATE_OBJECT, ref, *rank_terms(world, ref, held))
    reflex = traits.save(world, target, Trait.REFLEX).against(ref)
    if saving_throw(play, target, reflex, dc, scenery.CREATE_OBJECT, rival=ref):
        return True
    report(play, target, "no_effect", "Avoided")
    return False


def trap(play: Play, command: Command) -> None:
    world, ref, held, target = play.world, command.actor, chosen_power(play), command.target
    across = ceil(SPACE[size_of(world, target)] / 5)
    if across**3 > (most := _most_cubes(world, ref, held)):
        detail = f"That takes {across**3:,} cubes, and the limit is {most:,}."
        play.ask_permission(ref, "tries to trap someone too big for the power.", detail=detail)
    if _catches(play, held, target):
        _make(play, held, "Cage", 1, target, traps=target)
        report(play, target, "hindered", "Trapped")
    strain(play, ref)


def drop(play: Play, command: Command) -> None:
    ref, held, target = command.actor, chosen_power(play), command.target
    if _catches(play, held, target):
        world = play.world
        damage = stat(world, ref, "damage", "Damage", *rank_terms(world, ref, held)).against(target)
        terms = damage.in_play(play).modifiers
        suffer(play, Blow(world, ref, target, _WEIGHT, terms, command.flag("lethal"), knocks_back=False))
    strain(play, ref)


def move(play: Play, command: Command) -> None:
    world, ref, held, thing = play.world, command.actor, chosen_power(play), command.choice("thing")
    if (link := made_by(world, ref, held.key).get(thing)) is None:
        raise Refusal("That object is gone.")
    carry_to(play, held, thing)
    pay_for(play, held)
    if SHELTERS in link.data:
        amend(play, thing, **{SHELTERS: command.choice(SHELTERS) or ref})
    inside = (
        one for one in world.actors if (cage := world.conditions(one).get(TRAPPED)) and cage.source == thing
    )
    for moved in (thing, *inside) if command.choice("place") else ():
        play.teleport(moved, command.choice("place"))
    say(play, scenery.CREATE_OBJECT, thing, "is moved.")


PROCEDURES = (
    Procedure(
        (Effect.CREATE_OBJECT,),
        ("Movable", "Progression", "Range", "Feedback"),
        {"create_object": create, "trap_in_object": trap, "drop_object": drop, "move_object": move},
        uses=("create_object", "trap_in_object", "drop_object", "move_object"),
        offers=_offers,
    ),
)
