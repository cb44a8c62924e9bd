"""Spending and regaining Willpower, and the dramatic failure that earns it."""

from collections.abc import Iterator

from tabletop.rules import (
    Audience,
    Choice,
    Command,
    Kind,
    Moment,
    Offer,
    Ref,
    Refusal,
    Rule,
    Select,
    Tone,
    Withdrawn,
)
from tabletop.systems.mass.content import citations as cite
from tabletop.systems.mass.play import pools
from tabletop.systems.mass.sheet import traits
from tabletop.systems.mass.sheet.world import Play, World

SPENT_THIS_TURN = "willpower this turn"
VICE, VIRTUE = "vice", "virtue"
HELP, BLIND_HELP = "help", "help is secret"
BOTCHED_HELP = -4


def can_spend(world: World, ref: Ref) -> bool:
    return traits.willpower_left(world, ref) > 0 and not world.recall(ref, SPENT_THIS_TURN)


def spend(play: Play, ref: Ref, points: int = 1) -> None:
    world = play.world
    if not points:
        return
    if traits.willpower_left(world, ref) < points:
        raise Refusal("There is not enough Willpower left for that.")
    if world.recall(ref, SPENT_THIS_TURN) or (points > 1 and world.variants.double_willpower == "refuse"):
        raise Refusal("Only one point of Willpower can be spent in a turn.")
    if points > 1:
        warning = "That is more than the usual one Willpower a turn."
        play.note(cite.DOUBLE_WILLPOWER, warning, about=ref, audience=Audience.OWNER)
    if world.in_fight(ref):
        play.remember(ref, SPENT_THIS_TURN, True, until=Moment.ROUND_START)
    _change(play, ref, -points, cite.WILLPOWER)


def regain(play: Play, ref: Ref, points: int | None, rule: Rule = cite.REGAIN_WILLPOWER) -> None:
    """None regains it all."""
    _change(play, ref, traits.willpower(play.world, ref).value if points is None else points, rule)


def _change(play: Play, ref: Ref, by: int, rule: Rule) -> None:
    most, before = traits.willpower(play.world, ref).value, traits.willpower_left(play.world, ref)
    after = min(most, before + by)
    play.set(ref, "willpower_spent", most - after, rule=rule)
    if after != before:
        text = f"{play.world.name(ref)}: Willpower {before} → {after}."
        play.note(rule, text, about=ref, audience=Audience.OWNER)


def indulge(play: Play, command: Command) -> None:
    ref, virtue = command.actor, command.choice("how") == VIRTUE
    play.remember(ref, command.choice("how"), True, until=Moment.NIGHT if virtue else Moment.ENCOUNTER_END)
    regain(play, ref, None if virtue else 1)
    play.headline("True to their Virtue" if virtue else "Indulges their Vice", about=ref, tone=Tone.GOOD)


def reward_warning(world: World, ref: Ref) -> str:
    in_vain = world.variants.dramatic_failure == "willpower" and not world.sheet(ref).willpower_spent
    return "Willpower is full, so a dramatic failure pays nothing." if in_vain else ""


def dramatic_failure(play: Play, command: Command) -> None:
    world, ref, rule = play.world, command.actor, cite.DRAMATIC_FAILURE
    if not pools.may_fail_dramatically(world, ref):  # Another of the player's heroes got there first.
        raise Withdrawn("That player has no dramatic failure left in this story.")
    offering = f"{world.name(ref)} offers to make that failure a dramatic one."
    prompt = " ".join(filter(None, (offering, reward_warning(world, ref), "Does the group agree?")))
    if not play.confirm("agree", None, prompt, yes="Agreed", no="Not this roll", default=True, rule=rule):
        play.forget(ref, pools.LAST_FAILURE)
        play.note(rule, "The group keeps it an ordinary failure.", about=ref, audience=Audience.TABLE)
        play.headline("Called off", about=ref)
        return
    leader = world.recall(ref, pools.LAST_FAILURE, {}).get("leader")  # It may lapse while the GM decides.
    if leader in world.actors:
        play.remember(leader, HELP, world.recall(leader, HELP, 0) + BOTCHED_HELP, until=Moment.NIGHT)
        text = f"{world.name(leader)} loses 4 dice to the botched help."
        play.note(cite.TEAMWORK, text, about=leader, audience=Audience.TABLE)
    play.forget(ref, pools.LAST_FAILURE)
    play.remember(None, pools.dramatic_failure_key(world, ref), True, until=Moment.STORY)
    if world.variants.dramatic_failure == "experience":
        play.set(ref, "experience", world.sheet(ref).experience + 1, rule=rule, label="Experience")
    else:
        regain(play, ref, 1, rule)
    play.note(rule, "The GM says what goes wrong.", about=ref, audience=Audience.TABLE)
    play.headline("Dramatic failure", about=ref, tone=Tone.BAD)


def has_failed(world: World, ref: Ref) -> bool:
    """Whether there is a failure that could be made dramatic."""
    return bool(world.recall(ref, pools.LAST_FAILURE)) and pools.may_fail_dramatically(world, ref)


def failure_offers(world: World, ref: Ref) -> Iterator[Offer]:
    """Open even to someone whom that roll has just put out."""
    if has_failed(world, ref) and not traits.is_dead(world, ref):
        reward = "1 experience" if world.variants.dramatic_failure == "experience" else "1 Willpower"
        usual = f"Turn the failed roll into a disaster for {reward}, once a story"
        detail = reward_warning(world, ref) or usual
        yield Offer("dramatic_failure", "Fail dramatically", Kind.MANOEUVRE, detail=detail, urgent=True)


def offers(world: World, ref: Ref) -> Iterator[Offer]:
    ways = (Choice(VICE, "Vice: 1 point, once a scene"), Choice(VIRTUE, "Virtue: all, once a game night"))
    unused = [way for way in ways if not world.recall(ref, way.value)]
    if unused and world.sheet(ref).willpower_spent:
        yield Offer("indulge", "Regain Willpower", Kind.SHEET, options=[Select("how", "Through", unused)])
