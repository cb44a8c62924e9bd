"""A character's status in the tracker."""

from tabletop.rules import Meter, Ref, Status, Tone
from tabletop.systems.mass.play import defense
from tabletop.systems.mass.sheet import conditions, traits
from tabletop.systems.mass.sheet.health import Wound
from tabletop.systems.mass.sheet.world import World


def _state(world: World, ref: Ref) -> tuple[str, Tone]:
    wounds, last_box = traits.wounds(world, ref), traits.last_box(world, ref)
    if last_box is Wound.AGGRAVATED:
        return "Dead", Tone.BAD
    if last_box is Wound.LETHAL:
        return "In a coma" if world.has(ref, conditions.STABILISED) else "Dying", Tone.BAD
    if world.has(ref, conditions.UNCONSCIOUS):
        return "Out cold", Tone.BAD
    if last_box:
        return "Reeling", Tone.BAD
    if wounds.penalty(traits.health(world, ref).value):
        return "Badly hurt", Tone.WARN
    return ("Hurt", Tone.WARN) if wounds.total else ("Unhurt", Tone.GOOD)


def status(world: World, ref: Ref) -> Status:
    sheet, boxes, wounds = world.sheet(ref), traits.health(world, ref).value, traits.wounds(world, ref)
    shields, rating = traits.shields(world, ref), traits.shield_rating(world, ref).value
    down = traits.is_down(world, ref)
    chips = {
        "Barrier": sheet.barrier,
        "Shields down": rating and not shields and not down,
        "Dodging": world.recall(ref, defense.DODGING),
        "No Defense": world.recall(ref, defense.GIVEN_UP),
    }
    meters = (
        Meter("Health", boxes - wounds.total, boxes),
        Meter("Shields", shields, max(rating, shields)),
        Meter("Willpower", traits.willpower_left(world, ref), traits.willpower(world, ref).value),
    )
    return Status(
        *_state(world, ref),
        chips=tuple(chip for chip, shown in chips.items() if shown),
        meters=tuple(meter for meter in meters if meter.most),
        detail=str(wounds) if wounds.total else "",
        down=down,
    )
