"""Growth and Shrinking: picking a size. `sheet.size` has what follows from it."""

from collections.abc import Iterator

from tabletop.rules import Choice, Command, Kind, Offer, Ref, Select
from tabletop.systems.mutants.content.citations import scenery
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.powers.placing import chosen_power, pay_for
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.turn import PINS, switch_off
from tabletop.systems.mutants.sheet.conditions import is_down
from tabletop.systems.mutants.sheet.powers import HELD_BACK, Held, rank
from tabletop.systems.mutants.sheet.size import RANKS_A_SIZE, shifted, size_of, steps_of
from tabletop.systems.mutants.sheet.vocabulary import Duration, Effect
from tabletop.systems.mutants.sheet.world import Play, World


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    power, most, own = held.power, rank(world, ref, held), world.sheet(ref).size
    if most < 1 or power.lasts is Duration.PERMANENT or is_down(world, ref):
        return
    between = () if power.has("Full Power") else range(RANKS_A_SIZE, min(most, 21), RANKS_A_SIZE)
    choices = [
        Choice(str(ranks), f"{shifted(own, steps_of(power.effect, ranks)).label} (rank {ranks})")
        for ranks in (*between, most)
    ]
    if between or not held.working:
        size = Select("ranks", "Size", choices, str(most), prominent=True)
        detail = f"Now {size_of(world, ref).label}"
        yield Offer("resize", power.title, Kind.POWER, held.key, detail, options=(size,))
    if held.working:
        yield Offer("drop_power", f"{power.title}: back to normal", Kind.POWER, held.key, "Free")


def use_at(play: Play, held: Held, ranks: int) -> None:
    """Switch a power on with only so many of its ranks."""
    ref = play.command.actor
    held_back = {key: kept for key, kept in play.world.recall(ref, HELD_BACK, {}).items() if key != held.key}
    pay_for(play, held, despite=PINS)
    if ranks < rank(play.world, ref, held):
        held_back[held.key] = ranks
    if held_back:
        play.remember(ref, HELD_BACK, held_back, until=None)
    else:
        play.forget(ref, HELD_BACK)


def resize(play: Play, command: Command) -> None:
    ref, held = command.actor, chosen_power(play)
    use_at(play, held, int(command.choice("ranks")))
    size = size_of(play.world, ref).label
    play.headline(size, about=ref)
    say(play, scenery.GROWTH if held.power.effect is Effect.GROWTH else scenery.SHRINKING, ref, f"is {size}.")


def drop_power(play: Play, command: Command) -> None:
    switch_off(play, command.actor, chosen_power(play))


PROCEDURES = (
    Procedure(
        (Effect.GROWTH, Effect.SHRINKING),
        ("Normal Strength", "Full Power"),
        {"resize": resize, "drop_power": drop_power},
        uses=("resize",),
        offers=_offers,
    ),
)
