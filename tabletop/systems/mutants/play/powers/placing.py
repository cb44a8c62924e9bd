"""What the powers that put something on the scene share: paying, picking a place, and dismissing."""

from collections.abc import Iterator

from tabletop.rules import Audience, Choice, Command, Kind, Offer, Place, Ref, Rule, Select, Total
from tabletop.systems.mutants.content.citations import scenery
from tabletop.systems.mutants.content.power_effects import progression, range_of
from tabletop.systems.mutants.play.creations import Made, made_by, power_behind, send_off
from tabletop.systems.mutants.play.recovery import recovery_check, wounds
from tabletop.systems.mutants.play.turn import spend_on, switch_to
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.conditions import is_down
from tabletop.systems.mutants.sheet.powers import Held, held_power, rank
from tabletop.systems.mutants.sheet.stat import Stat
from tabletop.systems.mutants.sheet.vocabulary import Action, Range
from tabletop.systems.mutants.sheet.world import Play, World

PLACE = Place("place", "Where")
ALL = "all"


def can_use(world: World, ref: Ref, held: Held) -> bool:
    return held.usable and rank(world, ref, held) > 0 and not is_down(world, ref)


def chosen_power(play: Play) -> Held:
    """An offer's subject is the power's key, with anything more after a slash."""
    return held_power(play.world, play.command.actor, play.command.subject.partition("/")[0])


def pay_for(play: Play, held: Held, action: Action | None = None, *, despite: tuple[str, ...] = ()) -> None:
    """Spend the power's action, or this one, and switch to it."""
    spend_on(play, play.command.actor, action or held.power.takes, despite=despite)
    switch_to(play, play.command.actor, held)


def progressed(held: Held, step: int) -> int:
    """The amount at this step of the game's scale, after the power's ranks of Progression."""
    return progression(min(30, step + held.power.ranks_of("Progression")))


def check_range(play: Play, held: Held, at: Ref) -> None:
    """`at` is a place, a character or nothing. The kernel asks about walls only for a command's targets."""
    world, ref = play.world, play.command.actor
    distance = play.distance(ref, at) if at and at != ref else None
    if distance is None:
        return
    limits = {Range.TOUCH: traits.reach(world, ref), Range.RANGED: 100 * rank(world, ref, held)}
    if distance > (limit := limits.get(range_of(held.power), distance)):
        detail = f"That is {distance:,.0f} ft away, and the limit is {limit:,.0f} ft."
        play.ask_permission(ref, "aims at a place that is out of range.", detail=detail)
    if at not in play.command.targets and play.walled(ref, at):
        play.ask_permission(ref, "aims at a place behind a wall, a shut door or a window.")


def someone(world: World, key: str, label: str, words: str, *, me: Ref = "", hint: str = "") -> Select:
    """Each choice has the words, since a phone hides the label. The host leaves out whoever is unseen."""
    choices = [Choice(other, f"{words} {world.name(other)}") for other in world.actors]
    return Select(key, label, choices, me, hint, prominent=True)


def secret_roll(play: Play, bonus: Stat, dc: Total, rule: Rule, label: str) -> int:
    """The margin of a roll that only the GM sees. No hero point is offered, which would give it away."""
    total, dice = bonus.to_roll(play)
    return play.roll(
        "secret",
        dice,
        by=bonus.ref,
        rule=rule,
        label=label,
        modifiers=total.modifiers,
        against=dc,
        read=lambda die: die.margin,
        verdict=lambda margin: "Success" if margin >= 0 else "Failure",
        audience=Audience.GM,
    )


def dismissal(world: World, ref: Ref, key: str, title: str, *, singly: bool = True) -> Iterator[Offer]:
    if here := made_by(world, ref, key):
        choices = [Choice(ALL, "All of them"), *(Choice(other, world.name(other)) for other in here)]
        options = (Select("who", "Which", choices, prominent=True),) if singly and len(here) > 1 else ()
        yield Offer("dismiss", f"{title}: dismiss", Kind.POWER, subject=key, detail="Free", options=options)


def dismiss(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    here = made_by(world, ref, command.subject)
    going = [other for other in here if command.choice("who") in ("", ALL, other)]
    send_off(play, going)
    copies = (here[other] for other in going if here[other].data["made"] == Made.DUPLICATE)
    held = next((power_behind(world, ref, link.data) for link in copies), None)
    if held and held.power.has("Absorption Healing") and (hurts := wounds(world, ref)):
        play.note(scenery.DUPLICATION, "Merging gives a recovery check.", about=ref, audience=Audience.TABLE)
        recovery_check(play, ref, hurts[0])
