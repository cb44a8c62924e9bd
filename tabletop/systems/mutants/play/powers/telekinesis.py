"""Telekinesis: lifting, carrying, hurling, tripping and holding from afar. Damaging is among the attacks."""

from collections.abc import Iterator

from tabletop.rules import (
    Area,
    Choice,
    Command,
    Kind,
    Number,
    Offer,
    Option,
    Ref,
    Refusal,
    Select,
    Targets,
    Tone,
    after_attack,
)
from tabletop.systems.mutants.content.citations import character, scenery
from tabletop.systems.mutants.content.library import acting_as
from tabletop.systems.mutants.content.power_effects import range_of
from tabletop.systems.mutants.play import sight
from tabletop.systems.mutants.play.afflictions import suffer
from tabletop.systems.mutants.play.attack import use_up_advantages
from tabletop.systems.mutants.play.attack_modifiers import check_reach
from tabletop.systems.mutants.play.attack_roll import HIT
from tabletop.systems.mutants.play.common import say, tell_owner
from tabletop.systems.mutants.play.contact import blow_of, make_contact, need_another
from tabletop.systems.mutants.play.damage import report
from tabletop.systems.mutants.play.dying import mark, strain
from tabletop.systems.mutants.play.holds import BODY, GRIP
from tabletop.systems.mutants.play.offers.attacks import LETHAL
from tabletop.systems.mutants.play.opposed_rolls import opposed_check
from tabletop.systems.mutants.play.powers.placing import PLACE, can_use, check_range, chosen_power, pay_for
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.throwing import heavy_load, hurl, throw_range
from tabletop.systems.mutants.play.trip import trip
from tabletop.systems.mutants.play.turn import spend
from tabletop.systems.mutants.play.upkeep import KEPT, TIED, keep_up
from tabletop.systems.mutants.sheet import traits
from tabletop.systems.mutants.sheet.attack_stats import Attack, effect_rank, find_attack
from tabletop.systems.mutants.sheet.conditions import is_down, is_helpless
from tabletop.systems.mutants.sheet.powers import Held, held_power, rank, rank_terms
from tabletop.systems.mutants.sheet.senses import same_side
from tabletop.systems.mutants.sheet.size import weight
from tabletop.systems.mutants.sheet.skills import skill_bonus
from tabletop.systems.mutants.sheet.stat import Stat, best_of, stat
from tabletop.systems.mutants.sheet.vocabulary import Effect, Range, SkillName
from tabletop.systems.mutants.sheet.world import Play, World

_MOST_POUNDS = 10**9


def _strength(world: World, ref: Ref, held: Held) -> int:
    return 5 * rank(world, ref, held)


def _grapple(world: World, ref: Ref, held: Held) -> Stat:
    aim = (t for t in traits.shared_attack(world, ref, False).total.modifiers if t.rule is not character.SIZE)
    return stat(world, ref, "grapple", "Grapple", *aim, *rank_terms(world, ref, held))


def _offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    if not can_use(world, ref, held):
        return
    ranks, load = rank(world, ref, held), min(_MOST_POUNDS, heavy_load(_strength(world, ref, held)))
    pounds = Number("pounds", "Pounds", 1, _MOST_POUNDS, default=min(100, load), prominent=True)

    def offer(
        use: str, detail: str, *options: Option, targets: Targets = Targets.ONE, area: Area | None = None
    ) -> Offer:
        label = f"{held.power.title}: {use}"
        return Offer(f"far_{use}", label, Kind.POWER, held.key, detail, targets, options, area)

    yield offer("lift", f"{2 * load:,} lb at most", pounds, targets=Targets.NONE)
    if held.power.effect is Effect.GRAVITY_CONTROL:
        yield offer("trip", f"{ranks:+}", targets=Targets.MANY, area=Area("burst", 5 * ranks))
        return
    yield offer("grab", f"{_grapple(world, ref, held).value:+}")
    yield offer("trip", f"{ranks:+}")
    yield offer("hurl", f"Toughness DC {15 + ranks}", pounds, LETHAL)
    yield offer("carry", "An object, a friend or someone held", PLACE)
    for victim in filter(None, world.recall(ref, KEPT, {}).get(held.key, ())):
        moves = [Choice("throw", "Throw"), Choice("release", "Let go")]
        moves += [Choice("squeeze", "Squeeze")] if held.power.has("Damaging") else []
        label = f"{held.power.title}: hold on {world.name(victim)}"
        options = (Select("move", "Do what", moves, prominent=True),)
        yield Offer("far_hold", label, Kind.POWER, f"{held.key}/{victim}", options=options, urgent=True)


def _touches(play: Play, held: Held, target: Ref) -> bool:
    """Pay, and hit the target if that takes a roll."""
    ref, reach = play.command.actor, range_of(held.power)
    need_another(play)
    attack = Attack(held, reach, 10 * max(1, rank(play.world, ref, held)))
    if reach is Range.PERCEPTION:
        sight.check_perceived(play, target)
    else:
        check_reach(play, play.world, attack, target)
    pay_for(play, held, despite=("pinned",))
    world = play.world
    hit = reach is Range.PERCEPTION or make_contact(play, world, attack, target).lands
    if not hit:
        report(play, target, "miss")
    after_attack(play, ref, target, hit=hit, using=held.names, **attack.facts)
    use_up_advantages(play, world)
    return hit


def _overpowers(play: Play, held: Held, target: Ref) -> bool:
    world = play.world
    return is_helpless(world, target) or opposed_check(
        play, _grapple(world, play.command.actor, held), traits.grapple(world, target), scenery.GRIP
    )


def lift(play: Play, command: Command) -> None:
    ref, held, pounds = command.actor, chosen_power(play), command.number("pounds")
    strength = _strength(play.world, ref, held)
    if pounds > (limit := 2 * heavy_load(strength)):
        raise Refusal(f"That is too heavy to lift: the limit is {limit:,} lb.")
    pay_for(play, held, despite=("pinned",))
    say(play, scenery.TELEKINESIS, ref, f"lifts {pounds:,} lb without touching it.")
    tell_owner(play, scenery.TELEKINESIS, ref, f"lifts as Strength {strength}, up to {limit:,} lb.")
    strain(play, ref)


def grab(play: Play, command: Command) -> None:
    ref, held, target = command.actor, chosen_power(play), command.target
    if _touches(play, held, target):
        if _overpowers(play, held, target):
            keep_up(play, ref, held, target)
            data = {TIED: held.key}
            play.add_condition(target, BODY.locked, rule=scenery.GRIP, source=ref, key=GRIP, data=data)
            report(play, target, "hindered", "Held")
        else:
            report(play, target, "no_effect", "Shrugs it off")
    strain(play, ref)


def knock_down(play: Play, command: Command) -> None:
    ref, held = command.actor, chosen_power(play)
    check = traits.power_check(play.world, ref, held, held.power.effect.label)
    if command.area:
        check_range(play, held, min(command.targets, key=lambda target: play.distance(ref, target) or 0))
        pay_for(play, held, despite=("pinned",))
    if command.area or _touches(play, held, command.target):
        for target in command.targets:
            trip(play, ref, target, check)
    strain(play, ref)


def hurl_object(play: Play, command: Command) -> None:
    ref, held, pounds = command.actor, chosen_power(play), command.number("pounds")
    need_another(play)
    strength, damage = _strength(play.world, ref, held), rank_terms(play.world, ref, held)
    if throw_range(strength, pounds):  # Otherwise `hurl` refuses, and nobody should be asked first.
        pay_for(play, held, despite=("pinned",))
    hurl(play, ref, command.target, strength=strength, pounds=pounds, damage=damage)
    strain(play, ref)


def _holds(world: World, ref: Ref, target: Ref) -> bool:
    grip = world.conditions(target).get(GRIP) if target in world.actors else None
    return grip is not None and grip.source == ref


def _check_weight(play: Play, held: Held, target: Ref) -> None:
    world, ref = play.world, play.command.actor
    if (pounds := weight(world, target)) > (limit := 2 * heavy_load(_strength(world, ref, held))):
        detail = f"That is about {pounds:,} lb, and the limit is {limit:,} lb."
        play.ask_permission(ref, "lifts more than the power can.", detail=detail)


def carry_to(play: Play, held: Held, thing: Ref) -> None:
    """Check the way to the place picked. With no map there is none."""
    place = play.command.choice("place")
    if not place and play.place_of(thing):
        raise Refusal("Pick a place on the map first.")
    check_range(play, held, thing)
    if place and play.walled(thing, place):
        play.ask_permission(play.command.actor, "moves something through a wall.")
    else:
        check_range(play, held, place)


def carry(play: Play, command: Command) -> None:
    world, ref, held, target = play.world, command.actor, chosen_power(play), command.target
    need_another(play)
    limp = same_side(world, ref, target) or is_helpless(world, target) or world.sheet(target).role == "object"
    if not limp and not _holds(world, ref, target):
        raise Refusal("Grab them first: only an object, a friend or someone helpless can simply be carried.")
    carry_to(play, held, target)
    _check_weight(play, held, target)
    pay_for(play, held, despite=("pinned",))
    if limp or _overpowers(play, held, target):
        play.teleport(target, command.choice("place") or target)
        play.headline("Carried", about=target)
        say(play, scenery.TELEKINESIS, target, "is carried through the air.")
    else:
        play.headline("No headway", about=target)
    strain(play, ref)


def work_the_hold(play: Play, command: Command) -> None:
    ref, held, victim = command.actor, chosen_power(play), command.subject.partition("/")[2]
    if not _holds(play.world, ref, victim):
        raise Refusal("They are no longer held.")
    move = command.choice("move")
    if move == "release":
        play.remove_condition(victim, GRIP, rule=scenery.GRIP)
        return
    if move == "throw":
        _check_weight(play, held, victim)
    pay_for(play, held, despite=("pinned",))
    if not _overpowers(play, held, victim):
        play.headline("No headway", about=victim)
    elif move == "squeeze":
        attack = find_attack(play.world, ref, held.key)
        suffer(play, blow_of(play, attack, victim, HIT, effect_rank(play.world, ref, attack)))
    else:
        feet = 5 * rank(play.world, ref, held)
        play.remove_condition(victim, GRIP, rule=scenery.GRIP, quiet=True)
        mark(play, victim, "prone", scenery.GRIP)
        stopped_at = play.push(victim, ref, feet)
        far = feet if stopped_at is None else stopped_at
        say(play, scenery.GRIP, victim, f"is thrown {far:.0f} ft and lands prone.")
        play.headline("Thrown", about=victim, tone=Tone.BAD)
    strain(play, ref)


def _struggle_offers(world: World, ref: Ref) -> Iterator[Offer]:
    if GRIP in world.conditions(ref) and not is_down(world, ref):
        yield Offer("break_grip", "Break the grip", Kind.MANOEUVRE, urgent=True)


def break_grip(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    grip = world.conditions(ref).get(GRIP)
    if grip is None:
        raise Refusal("The grip has already ended.")
    spend(play, ref, "standard")
    mine = best_of(traits.grapple(world, ref), skill_bonus(world, ref, SkillName.ESCAPE_ARTIST))
    holder = grip.source or ""
    if holder not in world.actors or opposed_check(
        play, mine, _grapple(world, holder, held_power(world, holder, grip.data[TIED])), scenery.GRIP
    ):
        play.remove_condition(ref, GRIP, rule=scenery.GRIP, quiet=True)
        play.headline("Breaks free", about=ref, tone=Tone.GOOD)
    else:
        play.headline("No headway", about=ref)
    strain(play, ref)


PROCEDURES = (
    Procedure(
        acting_as(Effect.TELEKINESIS),
        ("Damaging", "Range", "Accurate"),
        {
            "far_lift": lift,
            "far_grab": grab,
            "far_trip": knock_down,
            "far_hurl": hurl_object,
            "far_carry": carry,
            "far_hold": work_the_hold,
            "break_grip": break_grip,
        },
        uses=("far_lift", "far_grab", "far_trip", "far_hurl", "far_carry"),
        offers=_offers,
        condition_offers={BODY.locked: _struggle_offers},
    ),
)
