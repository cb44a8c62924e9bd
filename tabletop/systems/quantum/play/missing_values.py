"""Asking the Docent for a value that no source gave, and keeping the answer as a house rule."""

from tabletop.rules import Audience, Choice, Die, Ref, Refusal, Rule, Source, per_character
from tabletop.systems.quantum.content import defaults
from tabletop.systems.quantum.content.citations import FRAME, MISSING, SCALE_DICE
from tabletop.systems.quantum.content.tables import MOST_DICE, Proficiency, ScaleDice, find, read_dice
from tabletop.systems.quantum.gear.item_stats import frame_of
from tabletop.systems.quantum.gear.loadout import protection
from tabletop.systems.quantum.sheet.vocabulary import Category, DamageType, Stat
from tabletop.systems.quantum.sheet.world import Play, World

KEPT = "Your answer is kept as a house rule."


def known_dice(world: World, scale: int) -> Die | None:
    row = next((row for row in world.variants.scale_dice if row.scale == scale and row.dice), None)
    return read_dice(row.dice) if row else None


def suggested_dice(scale: int) -> str:
    """Carries on from the book's 1d4 to 1d10, each step doing more on average than the last."""
    ladder = ("1d4", "1d6", "1d8", "1d10", "1d12", "2d8", "2d10", "2d12")
    return ladder[scale] if scale < len(ladder) else f"{min(scale - 5, MOST_DICE)}d10"


def damage_dice(play: Play, scale: int) -> tuple[Die, Rule]:
    scale = min(scale, 99)
    dice = known_dice(play.world, scale) or _ask_for_dice(play, scale)
    in_book = scale < len(defaults.SCALE_DICE) and dice == read_dice(defaults.SCALE_DICE[scale].dice)
    return dice, SCALE_DICE[Source.BOOK if in_book else Source.HOUSE]


def _ask_for_dice(play: Play, scale: int) -> Die:
    prompt = f"No source gives the damage dice for Scale {scale}. What should it roll? {KEPT}"
    answer = play.ask_text(f"scale-{scale}", None, prompt, rule=MISSING, suggestion=suggested_dice(scale))
    try:
        dice = read_dice(answer or suggested_dice(scale))
    except ValueError as error:
        raise Refusal(str(error)) from None
    others = (row for row in play.world.variants.scale_dice if row.scale != scale)
    rows = (*others, ScaleDice(scale=scale, dice=f"{dice.count}d{dice.sides}"))
    play.house_rule("scale_dice", tuple(sorted(rows, key=lambda row: row.scale)))
    play.note(SCALE_DICE[Source.HOUSE], f"New house rule: Scale {scale} deals {dice}.", audience=Audience.GM)
    return dice


def complete_weapon(play: Play, frame: Proficiency) -> bool:
    """Returns whether anything was missing."""
    before = play.world
    cast = frame.category is not Category.MELEE and frame.category is not Category.RANGED
    if frame.scale is None:
        _ask_for_number(play, frame, "scale", "Scale", suggestion=min(frame.hands * 2 - 1, 3), most=3)
    if not frame.damage_types:
        usual = DamageType.FORCE if cast else DamageType.SLASH
        choices = [Choice(each.value, each.label) for each in DamageType]
        prompt = f"No source gives the damage type of {frame.name}. Which is it? {KEPT}"
        answer = DamageType(
            play.ask("damage-type", None, choices, prompt=prompt, default=usual.value, rule=MISSING)
        )
        _keep(play, frame, "damage_types", (answer,), f"damage type {answer.label}")
    if frame.range is None and frame.category in (Category.RANGED, Category.CAST):
        _ask_for_number(play, frame, "range", "range", suggestion=6, least=1, most=200)
    return play.world is not before


def complete_protection(play: Play, world: World, ref: Ref, stat: Stat) -> bool:
    """Returns whether anything was missing."""
    blank = _blank_frames(world, ref, stat)
    for frame in blank:
        suggestion = 2 if frame.category is Category.ARMOR and stat is Stat.PHYSICAL_ARMOR else 1
        _ask_for_number(play, frame, stat.value, f"{stat.label} bonus", suggestion=suggestion, most=20)
    return bool(blank)


@per_character
def _blank_frames(world: World, ref: Ref, stat: Stat) -> tuple[Proficiency, ...]:
    frames = (frame_of(world, item) for item in protection(world, ref))
    return tuple(frame for frame in frames if getattr(frame, stat) is None)


def _ask_for_number(
    play: Play, frame: Proficiency, field: str, what: str, *, suggestion: int, most: int, least: int = 0
) -> None:
    suggested = str(max(least, suggestion))
    prompt = f"No source gives the {what} of {frame.name}. What should it be? {KEPT}"
    answer = play.ask_text(field, None, prompt, rule=MISSING, suggestion=suggested) or suggested
    if not (answer.isdecimal() and len(answer) < 4 and least <= int(answer) <= most):
        raise Refusal(f"The {what} must be a whole number from {least} to {most}.")
    _keep(play, frame, field, int(answer), f"{what} {answer}")


def _keep(play: Play, frame: Proficiency, field: str, value: object, said: str) -> None:
    rows = play.world.variants.proficiencies
    play.house_rule(f"proficiencies.{rows.index(find(rows, frame.name))}.{field}", value)
    play.note(FRAME[Source.HOUSE], f"New house rule: {frame.name} has {said}.", audience=Audience.GM)
