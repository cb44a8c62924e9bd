"""Each condition, and what it stops. What it does to numbers is in content/conditions.json."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from tabletop.rules import Condition, ConditionKind, Modifier, Ref, Rule, per_cast, per_character
from tabletop.systems.mutants.content.citations import (
    BOOK,
    character,
    combat,
    countering,
    harm,
    library,
    manoeuvres,
    scenery,
    upkeep,
)
from tabletop.systems.mutants.content.feat_library import feat_rule
from tabletop.systems.mutants.content.feats import FeatName
from tabletop.systems.mutants.content.library import MODIFIERS, POWERS
from tabletop.systems.mutants.sheet.vocabulary import Effect
from tabletop.systems.mutants.sheet.world import Play, World


class Freedom(IntEnum):
    """How much of a turn someone has."""

    NOTHING = 0
    A_MOVE = 1
    ONE_ACTION = 2
    FULL = 3


@dataclass(frozen=True, slots=True)
class State:
    label: str
    rule: Rule
    freedom: Freedom = Freedom.FULL
    no_dodge: bool = False
    helpless: bool = False
    replaces: tuple[str, ...] = ()


STATES: dict[str, State] = {}


def _state(kind: str, label: str, rule: Rule, **more: Any) -> None:
    STATES[kind] = State(label, rule, **more)


def _book(kind: str, summary: str, **more: Any) -> None:
    label = kind.replace("_", "-").capitalize()
    _state(kind, label, BOOK.book(label.lower(), label, summary), **more)


def _assumed(kind: str, summary: str, **more: Any) -> None:
    _state(kind, kind.capitalize(), BOOK.assumed(kind, kind.capitalize(), summary), **more)


_OUT: dict[str, Any] = {"freedom": Freedom.NOTHING, "no_dodge": True, "helpless": True}

_book(
    "blinded",
    "Half of all hits are lost. No dodge, −2 Defense, half speed, and −4 on Strength and Dexterity skills.",
    no_dodge=True,
)
_book("bound", "Helpless until the bonds are slipped or broken.", replaces=("entangled", "pinned"), **_OUT)
_book("dazed", "No actions, but dodge is kept.", freedom=Freedom.NOTHING)
_book("dead", "Beyond recovery.", **_OUT)
_book("deafened", "Cannot hear, and takes −4 on initiative.")
_book(
    "disabled",
    "One standard or move action a turn. Anything strenuous leaves the character dying.",
    freedom=Freedom.ONE_ACTION,
)
_book("dying", "Unconscious, and saving each hour to stay alive.", **_OUT)
_book(
    "entangled",
    "−2 attack, −2 Defense, −4 Dexterity, half speed and no charging.",
)
_book(
    "exhausted",
    "−6 Strength and Dexterity, −3 attack and Defense, and a normal pace at most.",
    replaces=("fatigued",),
)
_assumed("fascinated", "No actions, and −4 on checks, until threatened.", freedom=Freedom.NOTHING)
_book(
    "fatigued",
    "−2 Strength and Dexterity, −1 attack and Defense, and no moving all out.",
)
_book("flat_footed", "No dodge bonus. Everyone is flat-footed until their first turn of a fight.")
_assumed("frightened", "As shaken, and flees if possible.", replaces=("shaken",))
_book("grappled", "Cannot move, and has no dodge against anyone outside the grapple.")
_book("helpless", "Defense is 5, Reflex saves fail, and no actions are possible.", **_OUT)
_book("nauseated", "One move action a turn and nothing else.", freedom=Freedom.A_MOVE)
_assumed("panicked", "As shaken, and drops everything to flee.", replaces=("shaken", "frightened"))
_book("paralyzed", "Helpless and unable to move.", **_OUT)
_book("pinned", "Held still: no dodge and −4 Defense, but not helpless.", no_dodge=True)
_assumed("prone", "−4 on melee attacks. Defense is −4 against melee and +4 against ranged attacks.")
_assumed("shaken", "−2 on attacks, saves and checks.")
_book("sickened", "−2 on attacks and checks.")
_book(
    "slowed",
    "One standard or move action a turn, half speed, and −1 attack, Defense and Reflex.",
    freedom=Freedom.ONE_ACTION,
)
_book("staggered", "One standard or move action a turn.", freedom=Freedom.ONE_ACTION)
_book(
    "stunned",
    "No actions, no dodge and a further −2 Defense. From damage it lasts a round.",
    freedom=Freedom.NOTHING,
    no_dodge=True,
)
_book("unconscious", "Helpless until a recovery check succeeds.", **_OUT)
_state("controlled", "Controlled", harm.MIND_CONTROL)

KINDS = tuple(ConditionKind(kind, STATES[kind].label, STATES[kind].rule) for kind in sorted(STATES))

# These come only from an action, so the GM's list leaves them out.
_state("aggressive", "Aggressive stance", combat.STANCE)
_state("defensive", "Defensive stance", combat.STANCE)
_state("total_defense", "Total defense", combat.STANCE)
_state("charging", "Charging", combat.CHARGE)
_state("all_out_attack", "All-Out Attack", combat.SHIFT)
_state("defensive_attack", "Defensive Attack", combat.SHIFT)
_state("aiming", "Aiming", combat.AIM, no_dodge=True)
_state("all_out_move", "Moving all out", character.SPEED, no_dodge=True)
_state("preoccupied", "Busy with a power", MODIFIERS["Distracting"].rule, no_dodge=True)
_state("pushing", "Extra effort", character.EXTRA_EFFORT)
_state("confused", "Confused", POWERS[Effect.CONFUSE].rule)
_state("swayed", "Swayed", POWERS[Effect.EMOTION_CONTROL].rule)
_state("transformed", "Transformed", POWERS[Effect.TRANSFORM].rule)
_state("body_swapped", "In another body", POWERS[Effect.MIND_SWITCH].rule)
_state("pocketed", "In a dimensional pocket", library.POCKETED, freedom=Freedom.NOTHING)
_state("merged", "Inside a host", library.MERGED, freedom=Freedom.A_MOVE)
_state("sedated", "Sedated", MODIFIERS["Sedation"].rule)
_state("reserve", "Power in reserve", library.IN_RESERVE)
_state("jinxed", "Out of luck", POWERS[Effect.LUCK_CONTROL].rule)
_state("comatose", "Comatose", POWERS[Effect.ASTRAL_FORM].rule, **_OUT)
_state("divided", "In parts", library.GESTALT, freedom=Freedom.NOTHING)
_state("entranced", "In a trance", feat_rule(FeatName.TRANCE), **_OUT)
_state("poisoned", "Poisoned", MODIFIERS["Poison"].rule)
_state("diseased", "Diseased", MODIFIERS["Disease"].rule)
# By the key of the scope that gives each.
ENVIRONMENTS = {scope.key: f"zone_{scope.key}" for scope in POWERS[Effect.ENVIRONMENTAL_CONTROL].scopes}
for _scope in POWERS[Effect.ENVIRONMENTAL_CONTROL].scopes:
    _state(ENVIRONMENTS[_scope.key], _scope.label, library.ENVIRONMENT)
_state("aided", "Aided", combat.AID)
_state("guarded", "Guarded by an ally", combat.AID)
_state("covered", "Under covering fire", combat.AUTOFIRE)
_state("heroic_dodge", "Heroic dodge", character.HEROIC_DODGE)
_state("heroic_feat", "Heroic feat", character.HEROIC_FEAT)
_state("dazzled", "Dazzled", harm.DAZZLE)
_state("drained", "Drained", harm.DRAIN)
_state("lapsed", "Force field down", harm.CONCENTRATION)
_state("boosted", "Boosted", countering.BOOST)
_state("nullified", "Nullified", countering.NULLIFY)
_state("deflecting", "Deflecting", countering.DEFLECT)
_state("countering", "Ready to counter", countering.COUNTERING)
_state("stunt", "Power stunt", upkeep.STUNT)
_state("sharing", "Powers shared out", upkeep.DYNAMIC)
_state("lent", "Lent a power", upkeep.LENDING)
_state("mind_locked", "In a mental grapple", combat.MENTAL_GRAPPLE)
_state("mind_pinned", "Mentally pinned", combat.MENTAL_GRAPPLE, no_dodge=True)
_state("suffocating", "Suffocating", manoeuvres.SUFFOCATION)
_state("ablaze", "On fire", manoeuvres.FIRE)
_state("worn_down", "Worn down", manoeuvres.EXPOSURE)
_state("blocking", "Blocking", manoeuvres.BLOCK)
_state("anchored", "Anchored", feat_rule(FeatName.RANGED_PIN))
_state("beginners_luck", "Beginner's Luck", feat_rule(FeatName.BEGINNERS_LUCK))
_state("favored_attack", "Favored ground: attack", feat_rule(FeatName.FAVORED_ENVIRONMENT))
_state("favored_dodge", "Favored ground: dodge", feat_rule(FeatName.FAVORED_ENVIRONMENT))
_state("inspired", "Inspired", feat_rule(FeatName.INSPIRE))
_state("master_plan", "Master Plan", feat_rule(FeatName.MASTER_PLAN))
_state("raging", "Raging", feat_rule(FeatName.RAGE))
_state("obscured", "Obscured", scenery.OBSCURE)
_state("trapped", "Trapped", scenery.SHELTER)
_state("disoriented", "Disoriented", scenery.TELEPORT, no_dodge=True)
_state("broken", "Broken", harm.OBJECTS)
_state("destroyed", "Destroyed", harm.OBJECTS, **_OUT)

MERGED = "merged"
SWAPPED_IN = "mind_switch.user"  # The key of a Mind Switch's condition on its user.
_AWAY = frozenset((MERGED, Effect.DIMENSIONAL_POCKET.value))
DOWN = ("unconscious", "dying", "dead", "destroyed")
# The keys of the conditions that a plain blow leaves. They are common, and rest on nobody else.
FROM_DAMAGE = frozenset(
    ("stunned", "staggered", "disabled", "prone", "unconscious", "dying", "dead", "lapsed")
)


@per_character
def states(world: World, ref: Ref) -> Mapping[str, State]:
    """The conditions in force. Two of a kind count once, and a worse one stands in for a milder."""
    found = {c.kind: STATES[c.kind] for c in world.conditions(ref).values() if c.kind in STATES}
    replaced = {kind for state in found.values() for kind in state.replaces}
    return {kind: state for kind, state in found.items() if kind not in replaced}


def traded(world: World, ref: Ref, kind: str, number: str) -> Modifier:
    """The amount that was chosen for a shifting feat, which its condition keeps."""
    held, state = world.conditions(ref).get(kind), STATES[kind]
    return Modifier(held.data.get(number, 0) if held else 0, state.rule, state.label)


@per_character
def is_helpless(world: World, ref: Ref) -> bool:
    return any(state.helpless for state in states(world, ref).values())


@per_character
def is_only_hurt(world: World, ref: Ref) -> bool:
    """Whether they have no condition but those that a plain blow leaves, as it leaves them."""
    return all(
        key in FROM_DAMAGE and condition.kind == key and (key == "lapsed" or not condition.data)
        for key, condition in world.conditions(ref).items()
    )


def is_away(world: World, ref: Ref) -> bool:
    """Whether their body is out of the world, in a host or a pocket."""
    return not _AWAY.isdisjoint(world.conditions(ref))


@per_cast
def conditions_with(world: World, data: str, *keys: str) -> Sequence[tuple[Ref, str, Condition]]:
    """Everyone's conditions that have this in their data or one of these keys, character by character."""
    found = [held for held in world.all_conditions() if data in held[2].data or held[1] in keys]
    return sorted(found, key=lambda held: list(world.actors).index(held[0]))


@per_cast
def those_away(world: World) -> Sequence[Ref]:
    return [ref for ref, actor in world.actors.items() if actor.conditions and is_away(world, ref)]


def is_down(world: World, ref: Ref) -> bool:
    return bool(world.actors[ref].conditions) and world.has(ref, *DOWN)


@per_character
def freedom(world: World, ref: Ref, despite: tuple[str, ...] = ()) -> Freedom:
    limits = (state.freedom for kind, state in states(world, ref).items() if kind not in despite)
    return min(limits, default=Freedom.FULL)


def end(play: Play, ref: Ref, *kinds: str, rule: Rule, quiet: bool = False) -> None:
    """End every condition of these kinds, whatever caused it."""
    for key, condition in sorted(play.world.conditions(ref).items()):
        if condition.kind in kinds:
            play.remove_condition(ref, key, rule=rule, quiet=quiet)


def annotate(play: Play, ref: Ref, key: str, **data: object) -> None:
    condition = play.world.conditions(ref)[key]
    play.put_condition(ref, key, condition.model_copy(update={"data": {**condition.data, **data}}))
