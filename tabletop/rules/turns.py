"""The actions of initiative and turn order, which every game shares.

They run on a tape like any other, because a game's turn handlers may roll dice and ask questions.
"""

from collections.abc import Iterable
from functools import partial
from itertools import filterfalse

from tabletop.rules import moments, riding, rounds
from tabletop.rules.automation import triggers
from tabletop.rules.dice import Die
from tabletop.rules.errors import Refusal
from tabletop.rules.explain import GM_RULING, NEW_PLACE, ROLL_OFF, TURN_ORDER, Audience, Ref
from tabletop.rules.fight import SURPRISE_ROUND, Combatant
from tabletop.rules.offers import Command
from tabletop.rules.play import Play
from tabletop.rules.rounds import current_fight
from tabletop.rules.ruleset import ruleset_of
from tabletop.rules.world import DEPARTED, TURN_BEGAN, Moment, Until, World


def _say(play: Play, ref: Ref, text: str, *, ruling: bool = False) -> None:
    rule = GM_RULING if ruling else TURN_ORDER
    play.note(rule, f"{play.world.name(ref)} {text}", about=ref, audience=Audience.TABLE)


def _roll_initiative(play: Play, ref: Ref) -> None:
    score = ruleset_of(play.world).initiative(play, ref)
    tied = [c for c in current_fight(play).combatants if c.initiative[: len(score)] == score]
    play.set_fight(current_fight(play).placed(ref, score))
    if tied:
        for rival in dict.fromkeys(current_fight(play).slot(r)[0] for r in (*(c.ref for c in tied), ref)):
            # Those who have rolled off already keep their result, and so their order.
            if len(current_fight(play).combatant(rival).initiative) == len(score):
                roll_off = play.roll(
                    "roll-off",
                    Die(100),
                    by=rival,
                    rule=ROLL_OFF,
                    label="Roll-off for a tie",
                    read=lambda r: r.total,
                    audience=Audience.GM,  # A tie tells the rival's initiative, and that there is a rival.
                )
                play.set_fight(current_fight(play).placed(rival, (*score, roll_off)))


def needs_initiative(world: World, place: Combatant) -> bool:
    game = world.ruleset
    return game.turn_order and not place.initiative and not game.status(world, place.ref).inert


def roll_initiative(play: Play, command: Command) -> None:
    """Rolls for each target who has none yet; a group rolls once. What takes no turns does not roll."""
    for ref in command.targets:
        if needs_initiative(play.world, current_fight(play).combatant(ref)):
            _roll_initiative(play, ref)


def begin(play: Play, command: Command) -> None:
    """Rolls whatever initiative is missing, and starts the first turn."""
    fight = current_fight(play)
    if fight.turn is not None:
        raise Refusal("The fight has already begun.")
    if not fight.combatants:
        raise Refusal("Add at least one combatant first.")
    surprised = {combatant.surprised for combatant in fight.combatants}
    fight = riding.with_carriers(play.world, fight)
    play.set_fight(fight.model_copy(update={"round": SURPRISE_ROUND if len(surprised) == 2 else 1}))
    if play.world.ruleset.turn_order:  # Otherwise a chase has brought turns to an encounter that is open.
        moments.fire(play, Moment.ENCOUNTER_START, fight.order)
    roll_initiative(play, command.model_copy(update={"targets": fight.order}))
    moments.fire(play, Moment.ROUND_START, current_fight(play).order)
    _pass_turn_to(play, current_fight(play).order[0])


def gather(play: Play, command: Command) -> None:
    """Opens an encounter in a game with no turn order. Nobody's turn ever begins."""
    play.headline("An encounter begins", about=None)
    moments.fire(play, Moment.ENCOUNTER_START, current_fight(play).order)


def end_turn(play: Play, command: Command) -> None:
    fight = current_fight(play)
    if fight.turn is None:
        raise Refusal("The fight has not begun.")
    for ref in fight.acting:
        moments.finish_turn(play, ref)
    _pass_turn_to(play, _next_up(play))


def _next_up(play: Play) -> Ref:
    """Whose turn follows this one. When all have had theirs, the next round starts."""
    if yet_to_act := rounds.yet_to_act(play):
        return yet_to_act[0]
    fight = current_fight(play)
    if play.round_ended_at is None:
        play.round_ended_at = len(play.lines)
    play.set_fight(fight.model_copy(update={"round": fight.round + 1}))
    moments.fire(play, Moment.ROUND_START, fight.order)
    return fight.order[0]


def _pass_turn_to(play: Play, ref: Ref) -> None:
    """Those who cannot act are passed over, though their durations and repeat saves still run."""
    for skips_left in reversed(range(2 * len(current_fight(play).combatants) + 1)):
        fight = current_fight(play).on_turn_of(ref)
        acting = fight.acting
        for member in acting:
            if fight.combatant(member).waiting:
                fight = fight.changed(member, waiting="", trigger="")
        play.set_fight(fight)
        rounds.strike_off_acting(play)
        for member in acting:
            moments.start_turn(play, member, fight.round)
        ready = filterfalse(fight.sits_out, acting) if fight.surprise_round else acting
        if not skips_left or _any_able(play, ready) or not _any_able(play, fight.order):
            return
        for member in acting:
            moments.finish_turn(play, member)
        ref = _next_up(play)


def _any_able(play: Play, refs: Iterable[Ref]) -> bool:
    world = play.world
    return any(map(partial(world.ruleset.can_act, world), refs))


def wait(play: Play, command: Command) -> None:
    """Delay or ready: pass the turn on, keeping what is left of it."""
    fight, how, trigger = current_fight(play), command.choice("how"), command.choice("trigger")
    if command.actor not in fight.acting:
        raise Refusal("Only the one whose turn it is can delay or ready.")
    for member in fight.acting:
        fight = fight.changed(member, waiting=how, trigger=trigger)
    play.set_fight(fight)
    _say(play, command.actor, "delays." if how == "delay" else "readies an action.")
    end_turn(play, command)


def act_now(play: Play, command: Command) -> None:
    """Someone who was waiting cuts in ahead of the current turn, and stays there."""
    fight, ref = current_fight(play), command.actor
    if not fight.combatant(ref).waiting or fight.turn is None:
        raise Refusal("That character is not delaying or holding a readied action.")
    interrupted, yet_to_act, old_order = (
        fight.combatant(fight.turn),
        [*fight.acting, *rounds.yet_to_act(play)],
        fight.order,
    )
    fight = fight.moved(ref, fight.turn).model_copy(update={"turn": ref})
    for member in fight.acting:
        fight = fight.changed(member, waiting="", trigger="", **interrupted.lent_initiative)
    play.set_fight(fight)
    rounds.set_yet_to_act(play, yet_to_act)
    _say(play, ref, "acts now.")
    # Hidden combatants count here, so only the GM is told: a move past one would give them away.
    if fight.order != old_order:
        play.note(NEW_PLACE, f"{play.world.name(ref)} keeps this place in the order from now on.", about=ref)
    _start_missing_turns(play)


def _start_missing_turns(play: Play) -> None:
    """For whoever has come to be acting without the turn being passed to them."""
    fight = current_fight(play)
    for member in fight.acting:
        if play.world.recall(member, TURN_BEGAN) != fight.round:
            moments.start_turn(play, member, fight.round)


def join(play: Play, command: Command) -> None:
    """Reinforcements. Once the fight has begun they roll initiative at once."""
    groups = command.options.get("groups", {})
    for ref in command.targets:
        fight = current_fight(play)
        if ref in fight.order:
            continue
        yet_to_act = rounds.yet_to_act(play)
        play.set_fight(fight.lined_up(*fight.combatants, Combatant(ref=ref)))
        _regroup(play, ref, groups.get(ref, ""))
        if fight.turn is not None:
            _say(play, ref, "joins the fight.")
            if handler := ruleset_of(play.world).moments.get(Moment.ENCOUNTER_START):
                handler(play, ref)
            triggers.at_moment(play, Moment.ENCOUNTER_START, [ref])
            roll_initiative(play, command.model_copy(update={"targets": (ref,)}))
            rounds.schedule_turn(
                play, ref, yet_to_act, alone=ref in rounds.later_in_order(current_fight(play))
            )
    _start_missing_turns(play)


def leave(play: Play, command: Command) -> None:
    for ref in command.targets:
        if play.world.in_fight(ref):
            _say(play, ref, "leaves the fight.")
            take_out(play, ref)


def take_out(play: Play, ref: Ref) -> None:
    moments.finish_turn(play, ref)
    ruleset_of(play.world).settle(play, [ref])
    moments.leave_fight(play, [ref])
    play.remember(None, DEPARTED, [*play.world.recall(None, DEPARTED, ()), ref], until=Moment.ENCOUNTER_END)
    fight = current_fight(play)
    mates = [member for member in fight.slot(ref) if member != ref]
    # The end of the turn before is the same point of the round as this combatant's turn.
    heir = mates[0] if mates else fight.order[fight.order.index(ref) - 1]
    for holder, key, condition, until in moments.timed_conditions(play.world):
        if until.ref == ref:
            moved = Until(ref=heir, edge=until.edge if mates else Moment.TURN_END, turns=until.turns)
            play.put_condition(holder, key, condition.model_copy(update={"until": moved}))
    if heir == ref:
        play.set_fight(fight.without(ref).model_copy(update={"turn": None}))
    elif fight.turn != ref:
        play.set_fight(fight.without(ref))
    elif mates:
        play.set_fight(fight.without(ref).model_copy(update={"turn": heir}))
    else:
        following = _next_up(play)
        play.set_fight(current_fight(play).without(ref))
        _pass_turn_to(play, following)


def set_initiative(play: Play, command: Command) -> None:
    value = command.number("initiative")
    text = f"{play.world.name(command.actor)} now has initiative {value}."
    play.note(GM_RULING, text, about=command.actor, audience=Audience.OWNER)
    rounds.rearrange(play, current_fight(play).placed(command.actor, (value,)))


def reorder(play: Play, command: Command) -> None:
    """Moves the actor ahead of the target, or to the end when there is none."""
    _say(play, command.actor, "moves in the turn order.", ruling=True)
    rounds.rearrange(
        play, current_fight(play).moved(command.actor, command.target if command.targets else None)
    )


def set_surprised(play: Play, command: Command) -> None:
    surprised = command.flag("surprised")
    play.set_fight(current_fight(play).changed(command.actor, surprised=surprised))
    _say(play, command.actor, "is surprised." if surprised else "is not surprised.", ruling=True)


def set_group(play: Play, command: Command) -> None:
    if play.world.is_acting(command.actor):
        raise Refusal("Change a group when it is not that combatant's turn.")
    ref, group, yet_to_act = command.actor, command.choice("group"), rounds.yet_to_act(play)
    _regroup(play, ref, group)
    rounds.schedule_turn(play, ref, yet_to_act, alone=ref in yet_to_act)
    # For the GM alone: sharing a turn may give away a companion who is hidden.
    news = "now shares a turn" if group else "now acts alone"
    due = ref in (*current_fight(play).acting, *rounds.yet_to_act(play))
    if due != (ref in yet_to_act):
        news += ", and so acts again this round" if due else ", and so misses this round's"
    play.note(GM_RULING, f"{play.world.name(ref)} {news}.", about=ref)
    _start_missing_turns(play)


def _regroup(play: Play, ref: Ref, group: str) -> None:
    fight = current_fight(play)
    old = [member for member in fight.slot(ref) if member != ref]
    new = [c for c in fight.combatants if group and c.group == group and c.ref != ref]
    rest, mover = fight.without(ref), fight.combatant(ref).model_copy(update={"group": group})
    if new:
        mover = mover.model_copy(update=new[0].lent_initiative)
    # A group stands in one unbroken run: join the end of the new one, or step out behind the old.
    behind = new[-1].ref if new else old[-1] if old else None
    index = rest.order.index(behind) + 1 if behind else fight.order.index(ref)
    play.set_fight(rest.lined_up(*rest.combatants[:index], mover, *rest.combatants[index:]))


def finish(play: Play, command: Command) -> None:
    order = current_fight(play).order
    departed = (ref for ref in play.world.recall(None, DEPARTED, ()) if ref in play.world.actors)
    moments.fire(play, Moment.ENCOUNTER_END, dict.fromkeys((*order, *departed)))
    moments.leave_fight(play, order)
    play.forget(None, Moment.ROUND_START)
    play.set_fight(None)
