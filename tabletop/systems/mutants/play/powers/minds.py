"""Powers that work on a mind without taking it over: Confuse, Emotion Control, reading and switching."""

from collections.abc import Iterator

from tabletop.rules import Choice, Command, Kind, Offer, Ref, Refusal, Select, Targets
from tabletop.systems.mutants.content.citations import library
from tabletop.systems.mutants.play import sight
from tabletop.systems.mutants.play.afflictions import linger, resist, suffer
from tabletop.systems.mutants.play.common import say
from tabletop.systems.mutants.play.damage import report
from tabletop.systems.mutants.play.landed_attack import Blow
from tabletop.systems.mutants.play.opposed_rolls import opposed_check
from tabletop.systems.mutants.play.powers.placing import can_use, chosen_power, pay_for
from tabletop.systems.mutants.play.powers.procedure import Procedure
from tabletop.systems.mutants.play.rolls import degree_of
from tabletop.systems.mutants.play.turn import use_up_push
from tabletop.systems.mutants.play.wits import earlier_tries, shrugs_off_fear
from tabletop.systems.mutants.sheet.conditions import STATES, SWAPPED_IN, annotate, end
from tabletop.systems.mutants.sheet.powers import BODY_GAINS, Held, rank, rank_terms
from tabletop.systems.mutants.sheet.stat import amount
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play, World

# For failing by 1, by 5 and by 10: a condition, or the label of a feeling.
_EMOTIONS = {
    "fear": ("shaken", "frightened", "panicked"),
    "despair": ("shaken", "shaken", "helpless"),
    "love": ("Friendly", "Helpful", "Fanatical"),
    "hate": ("Unfriendly", "Hostile"),
    "calm": ("Calm",),
    "hope": ("Hopeful",),
}
_BODILY = ("strength", "dexterity", "constitution")
_EMOTION = Select("emotion", "Emotion", [Choice(key, key.capitalize()) for key in _EMOTIONS], prominent=True)


def confuse(play: Play, blow: Blow) -> None:
    if resist(play, blow, 1, lambda failed_by: 1):
        linger(play, blow, "confused", key=Effect.CONFUSE.value)
        report(play, blow.target, "hindered", "Confused")


def sway(play: Play, blow: Blow) -> None:
    target, emotion = blow.target, play.command.choice("emotion") or "fear"
    steps = _EMOTIONS[emotion]
    if emotion == "fear" and shrugs_off_fear(play, target):
        report(play, target, "no_effect")
    elif degree := resist(play, blow, len(steps), lambda failed_by: degree_of(failed_by, len(steps))):
        if emotion in ("calm", "hope"):
            end(play, target, *_EMOTIONS["fear"], rule=blow.rule)
        step = steps[degree - 1]
        kind, label = (step, STATES[step].label) if step in STATES else ("swayed", step)
        linger(play, blow, kind, key=Effect.EMOTION_CONTROL.value, label=label)
        report(play, target, "overcome" if kind == "helpless" else "hindered", label)


def _wins_contest(play: Play, blow: Blow, *, learnt: bool = False) -> bool:
    check = amount(play.world, blow.attacker, "power_check", blow.power.title, *blow.terms)
    will = blow.resistance
    if learnt and blow.attacker == play.command.actor:
        will = will.plus(*earlier_tries(play, blow.target, "read", blow.rule))
    won = opposed_check(
        play, check, will, blow.rule, main=blow.attacker == play.command.actor, resisted_as="saves"
    )
    if not won:
        report(play, blow.target, "no_effect", "Resisted")
    return won


def read_mind(play: Play, blow: Blow) -> None:
    if _wins_contest(play, blow, learnt=True):
        report(play, blow.target, "hindered", "Mind read")
        say(
            play, library.LEFT_TO_GM, blow.attacker, "hears their thoughts. To probe deeper is a full action."
        )


def switch_minds(play: Play, blow: Blow) -> None:
    if _wins_contest(play, blow):
        linger(play, blow, "body_swapped", key=Effect.MIND_SWITCH.value)
        _trade_bodies(play, blow.attacker, blow.target)
        report(play, blow.target, "overcome", "Bodies traded")


def _trade_bodies(play: Play, user: Ref, victim: Ref) -> None:
    """A user who is already in someone's body gives that one back."""
    rule, key = library.TRADED_BODIES, Effect.MIND_SWITCH.value
    earlier = play.world.conditions(user).get(SWAPPED_IN)
    if earlier and earlier.source and earlier.source != victim and earlier.source in play.world.actors:
        play.remove_condition(earlier.source, key, rule=rule)
    mine, theirs = play.world.sheet(user).abilities, play.world.sheet(victim).abilities
    pairs = {name: (getattr(mine, name), getattr(theirs, name)) for name in _BODILY}
    gains = {name: new - old for name, (old, new) in pairs.items() if None not in (old, new)}
    play.add_condition(
        user, "body_swapped", rule=rule, source=victim, key=SWAPPED_IN, data={BODY_GAINS: gains}
    )
    annotate(play, victim, key, **{BODY_GAINS: {name: -gain for name, gain in gains.items()}})


def _telepathy_offers(world: World, ref: Ref, held: Held) -> Iterator[Offer]:
    if can_use(world, ref, held):
        detail = f"{rank(world, ref, held):+} against Will"
        yield Offer(
            "read_mind", f"{held.power.title}: read a mind", Kind.POWER, held.key, detail, Targets.ONE
        )


def use_telepathy(play: Play, command: Command) -> None:
    world, ref, held = play.world, command.actor, chosen_power(play)
    if command.target == ref:
        raise Refusal("Pick someone else's mind to read.")
    sight.check_perceived(play, command.target)
    pay_for(play, held, despite=("bound", "pinned"))
    terms = rank_terms(world, ref, held)
    suffer(play, Blow(world, ref, command.target, held.power, terms, facts={"mental": True}))
    use_up_push(play, ref)


PROCEDURES = (
    Procedure((Effect.CONFUSE,), lands=confuse),
    Procedure((Effect.EMOTION_CONTROL,), lands=sway, options=(_EMOTION,)),
    Procedure((Effect.MIND_READING,), lands=read_mind),
    Procedure((Effect.MIND_SWITCH,), lands=switch_minds),
    Procedure(
        (Effect.TELEPATHY,),
        actions={"read_mind": use_telepathy},
        uses=("read_mind",),
        offers=_telepathy_offers,
        lands=read_mind,
    ),
)
