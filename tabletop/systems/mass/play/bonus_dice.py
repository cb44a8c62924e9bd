"""Dice that can be added to any roll: Willpower, a specialty, the party's Command dice and help."""

from tabletop.rules import Command, Modifier, Moment, Number, Option, Ref, Toggle, Withdrawn
from tabletop.systems.mass.content import citations as cite
from tabletop.systems.mass.gear.schema import Effect
from tabletop.systems.mass.play import willpower
from tabletop.systems.mass.play.pools import DicePool
from tabletop.systems.mass.sheet import traits
from tabletop.systems.mass.sheet.schema import Attribute
from tabletop.systems.mass.sheet.world import Play, World

DRAWN_THIS_TURN = "command dice this turn"
ROTE = Toggle("rote", "Rote", hint="Failed dice are rerolled once.")


def command_key(world: World, ref: Ref) -> str:
    return "party's command dice" if world.actors[ref].hero else "foes' command dice"


def _command_share(world: World, ref: Ref) -> int:
    return world.sheet(ref).talents.command if traits.knows(world, ref, Effect.COMMAND) else 0


POOLS = {"command": _command_share}


def command_dice(world: World, ref: Ref) -> int:
    """How many this character may draw from their side's pool just now."""
    left: int = world.pooled(ref, "command") - world.recall(None, command_key(world, ref), 0)
    allowed: int = traits.dots(world, ref, Attribute.WITS) - world.recall(ref, DRAWN_THIS_TURN, 0)
    return max(0, min(left, allowed))


def options(world: World, ref: Ref, skill: str | None = None) -> list[Option]:
    """With no `skill` named, any of the character's specialties might apply."""
    found: list[Option] = []
    if willpower.can_spend(world, ref):
        found.append(Toggle("willpower", "Willpower +3", prominent=True))
    if names := [one.name for one in world.sheet(ref).specialties if skill in (None, one.skill)]:
        found.append(Toggle("specialty", "Specialty +1", hint=", ".join(names)))
    if dice := command_dice(world, ref):
        found.append(Number("command", "Command dice", 0, dice, hint="From the pool that your side shares."))
    return [*found, Number("modifier", "Other dice", -20, 20)]


def standing(command: Command) -> list[Modifier]:
    """The chosen dice that cost nothing, and so count for every roll of the action."""
    terms = [
        Modifier(int(command.flag("specialty")), cite.SPECIALTY),
        Modifier(command.number("modifier"), cite.CIRCUMSTANCES),
    ]
    return [term for term in terms if term.value]


def pay(play: Play, command: Command, *, also: int = 0) -> list[Modifier]:
    """Spend what was chosen for one roll, and return its dice. `also` is a power's own Willpower."""
    world, ref, terms = play.world, command.actor, []
    willpower.spend(play, ref, also + command.flag("willpower"))
    if command.flag("willpower"):
        terms.append(Modifier(3, cite.WILLPOWER))
    if drawn := command.number("command"):
        if drawn > command_dice(world, ref):  # Others drew on them while this waited for an answer.
            raise Withdrawn("There are no longer that many Command dice.")
        key = command_key(world, ref)
        play.remember(None, key, world.recall(None, key, 0) + drawn, until=Moment.ENCOUNTER_END)
        if world.in_fight(ref):
            this_turn = world.recall(ref, DRAWN_THIS_TURN, 0) + drawn
            play.remember(ref, DRAWN_THIS_TURN, this_turn, until=Moment.ROUND_START)
        terms.append(Modifier(drawn, cite.COMMAND))
    play.forget(ref, willpower.HELP)
    return terms + _help(world, ref)


def _help(world: World, ref: Ref) -> list[Modifier]:
    return [Modifier(helped, cite.TEAMWORK)] if (helped := world.recall(ref, willpower.HELP)) else []


def as_shown(world: World, ref: Ref, pool: DicePool) -> DicePool:
    """A pool for the sheet or the action bar, with the help and the effects that it will get unasked."""
    pool = pool.under_rules(world, ref)
    return pool if world.recall(ref, willpower.BLIND_HELP) else pool.plus(_help(world, ref))
