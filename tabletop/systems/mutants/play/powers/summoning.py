"""Summon, Animate Objects and Duplication, and the Minions and Sidekick feats."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from tabletop.rules import (
    MOST_ARRIVALS,
    Arrival,
    Choice,
    Comes,
    Command,
    Kind,
    Number,
    Offer,
    Option,
    Ref,
    Refusal,
    Select,
    Text,
    Toggle,
)
from tabletop.systems.mutants.content.citations import scenery
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.content.power_effects import progression, range_of
from tabletop.systems.mutants.play.common import say, tell_owner
from tabletop.systems.mutants.play.creations import Made, made_by, tie_to
from tabletop.systems.mutants.play.dying import strain
from tabletop.systems.mutants.play.powers.placing import (
    PLACE,
    can_use,
    check_range,
    chosen_power,
    dismiss,
    dismissal,
    pay_for,
    progressed,
)
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.turn import spend
from tabletop.systems.mutants.sheet import made_sheets
from tabletop.systems.mutants.sheet.conditions import is_down
from tabletop.systems.mutants.sheet.point_totals import points
from tabletop.systems.mutants.sheet.power_costs import paid_for
from tabletop.systems.mutants.sheet.powers import Held, feats_held, rank
from tabletop.systems.mutants.sheet.schema import Feat, Power
from tabletop.systems.mutants.sheet.vocabulary import Effect, Range
from tabletop.systems.mutants.sheet.world import Play, World

_ATTITUDES = ("Indifferent", "Unfriendly", "Hostile")
_TYPES = ("General Type", "Broad Type")
_PREPARE = Toggle(
    "prepare", "Only prepare the sheet", hint="It joins your characters, for you to build first."
)
_FOLLOWERS = (FeatName.MINIONS, FeatName.SIDEKICK)
_MOST_STEPS = 6  # Of a number of minions, which makes 50.


def _name(power: Power) -> str:
    usual = "Animated object" if power.effect is Effect.ANIMATE_OBJECTS else "Summoned minion"
    return (power.detail.strip() or usual)[:60]


def _room(world: World, ref: Ref, held: Held) -> int:
    return min(MOST_ARRIVALS, progressed(held, 1) - len(made_by(world, ref, held.key)))


def _options(power: Power, room: int) -> Iterator[Option]:
    if power.has("Horde") and room > 1:
        yield Number("count", "How many", 1, room, default=room, prominent=True)
    if power.effect is Effect.DUPLICATION:
        return
    if power.effect is Effect.ANIMATE_OBJECTS or any(map(power.has, _TYPES)):
        yield Text("called", "Who", _name(power), "One of your characters, or a new name.", prominent=True)
    if range_of(power) is not Range.TOUCH:
        yield PLACE
    yield _PREPARE


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    power, room = held.power, _room(world, ref, held)
    copies = power.effect is Effect.DUPLICATION
    if room > 0 and can_use(world, ref, held):
        detail = f"{'A copy' if copies else _name(power)}, {15 * rank(world, ref, held)} points"
        action, options = "duplicate" if copies else "summon", tuple(_options(power, room))
        yield Offer(action, power.title, Kind.POWER, subject=held.key, detail=detail, options=options)
    if not copies and made_by(world, ref, held.key) and world.in_fight(ref) and not is_down(world, ref):
        yield Offer("order_minions", "Give orders", Kind.POWER, subject=held.key, detail="Move action")
    yield from dismissal(world, ref, held.key, power.title)


def _role(power: Power) -> str:
    return "standard" if power.has("Heroic") else "minion"


def _prepare(play: Play, arrival: Arrival) -> None:
    ref = play.command.actor
    play.set_unseen(True)
    play.bring_in(arrival._replace(comes=Comes.LATER), by=ref)
    tell_owner(play, scenery.SUMMON, ref, f"has a sheet for {arrival.name}, in the list of characters.")


def summon(play: Play, command: Command) -> None:
    ref, held = command.actor, chosen_power(play)
    power, level = held.power, play.world.sheet(ref).power_level
    budget = 15 * rank(play.world, ref, held)
    sheet = made_sheets.plain_helper(budget, level, construct=power.effect is Effect.ANIMATE_OBJECTS)
    arrival = Arrival(
        command.choice("called") or _name(power),
        sheet.model_copy(update={"role": _role(power)}),
        comes=Comes.COPY,
        at=command.choice("place"),
    )
    if command.flag("prepare"):
        _prepare(play, arrival)
        return
    check_range(play, held, arrival.at)
    pay_for(play, held)
    attitude = next(filter(power.has, _ATTITUDES), "")
    data = tie_to(
        play, held, Made.SUMMONED, role=_role(power), points=budget, level=level, loyal=not attitude
    )
    played = not (attitude and play.world.actors[ref].player)
    for _ in range(command.number("count") or 1):
        play.bring_in(arrival._replace(played=played, data=data), by=ref)
    say(play, scenery.SUMMON, ref, "calls for help.")
    if attitude:
        tell_owner(play, scenery.SUMMON, ref, f"gets someone {attitude.lower()}, whom the GM plays.")
    strain(play, ref)


def duplicate(play: Play, command: Command) -> None:
    world, ref, held = play.world, command.actor, chosen_power(play)
    own, ranks = world.sheet(ref), rank(world, ref, held)
    level, budget = min(ranks, own.power_level), 15 * ranks
    costs = zip(own.powers, paid_for(own.powers), strict=True)
    worth = points(world, ref).value - sum(
        cost for power, cost in costs if power.effect is Effect.DUPLICATION
    )
    feats = sum(feat.ranks for feat in own.feats)
    share = min(
        Fraction(level or 1, own.power_level or 1), Fraction(max(0, budget - feats), max(1, worth - feats))
    )
    pay_for(play, held)
    data = tie_to(play, held, Made.DUPLICATE, role=_role(held.power), points=budget, level=level)
    sheet = made_sheets.duplicate(own, level, share)
    carried = tuple(replace(item, quantity=min(1, item.quantity)) for item in world.equipped(ref))
    for _ in range(command.number("count") or 1):
        play.bring_in(Arrival("", sheet, carried, data=data), by=ref)
    say(play, scenery.DUPLICATION, ref, "splits off a double.")
    if share < 1:
        tell_owner(
            play, scenery.LESSER_COPY, ref, f"makes a copy at {float(share):.0%} of their own numbers."
        )
    strain(play, ref)


def order_minions(play: Play, command: Command) -> None:
    spend(play, command.actor, "move")
    say(play, scenery.SUMMON, command.actor, "gives orders.")


def _follower_feats(world: World, ref: Ref) -> dict[str, tuple[FeatName, Feat]]:
    held = feats_held(world, ref)
    return {
        f"{name.lower()}-{n}": (name, feat)
        for name in _FOLLOWERS
        for n, feat in enumerate(held.get(name, ()))
    }


def _follower_name(name: FeatName, feat: Feat) -> str:
    return (feat.detail.strip() or ("Minion" if name is FeatName.MINIONS else "Sidekick"))[:60]


def follower_offers(world: World, ref: Ref) -> Iterator[Offer]:
    for key, (name, feat) in _follower_feats(world, ref).items():
        title = _follower_name(name, feat)
        if made_by(world, ref, key):
            yield from dismissal(world, ref, key, title)
            continue
        options: list[Option] = [_PREPARE]
        if name is FeatName.MINIONS and feat.ranks > 1:
            choices = [
                Choice(str(step), f"{progression(step + 1)}, of {15 * (feat.ranks - step)} points")
                for step in range(min(feat.ranks, _MOST_STEPS))
            ]
            options.append(Select("steps", "How many", choices, prominent=True))
        yield Offer("call_follower", f"Call {title}", Kind.POWER, subject=key, detail=name, options=options)


def call_follower(play: Play, command: Command) -> None:
    world, ref, steps = play.world, command.actor, int(command.choice("steps") or 0)
    if command.subject not in (feats := _follower_feats(world, ref)):
        raise Refusal("That feat is no longer available.")
    name, feat = feats[command.subject]
    level, sidekick = world.sheet(ref).power_level, name is FeatName.SIDEKICK
    budget = 15 * (feat.ranks - steps)
    if sidekick:
        budget = max(0, min(5 * feat.ranks, points(world, ref).value - 1))
    role = "standard" if sidekick else "minion"
    arrival = Arrival(
        _follower_name(name, feat),
        made_sheets.plain_helper(budget, level).model_copy(update={"role": role}),
        comes=Comes.ITSELF if sidekick else Comes.COPY,
        data={"made": Made.FOLLOWER.value, "by": command.subject, "loyal": True}
        | {"role": role, "points": budget, "level": level},
    )
    if command.flag("prepare"):
        _prepare(play, arrival)
        return
    for _ in range(progression(steps + 1)):
        play.bring_in(arrival, by=ref)
    say(play, scenery.FOLLOWERS, ref, "calls for help.")


_SHARED = ("Progression", "Heroic", "Horde", "Sacrifice", "Feedback")
PROCEDURES = (
    Procedure(
        (Effect.SUMMON, Effect.ANIMATE_OBJECTS),
        (*_SHARED, *_ATTITUDES, *_TYPES, "Range"),
        {
            "summon": summon,
            "order_minions": order_minions,
            "call_follower": call_follower,
            "dismiss": dismiss,
        },
        uses=("summon",),
        offers=_offers,
    ),
    Procedure(
        (Effect.DUPLICATION,),
        (*_SHARED, "Absorption Healing"),
        {"duplicate": duplicate},
        uses=("duplicate",),
        offers=_offers,
    ),
)
