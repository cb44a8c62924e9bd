"""An item's one-line summary in the inventory."""

from tabletop.rules import counted
from tabletop.systems.mass.gear.schema import PROTECTION, WEAPONS, Effect, Gear


def price(bashing: int, willpower: int) -> str:
    parts = [f"{bashing} bashing"] * bool(bashing) + [f"{willpower} Willpower"] * bool(willpower)
    return " and ".join(parts) or "free"


def weapon_traits(gear: Gear) -> list[str]:
    facts = {
        f"{gear.again}-again": gear.again < 10,
        "rote": gear.rote,
        f"piercing {gear.piercing}": gear.piercing,
        gear.modes: gear.kind == "firearm",
        "/".join(map(str, gear.ranges)) + " yd": gear.kind in ("firearm", "thrown"),
        f"{gear.radius} yd blast": gear.radius,
    }
    return [fact for fact, true in facts.items() if true]


def _weapon(gear: Gear) -> list[str]:
    has_clip = gear.kind == "firearm" and gear.capacity > 0
    return [
        gear.damage_code,
        *weapon_traits(gear),
        *[f"{gear.rounds_left} of {counted(gear.capacity, 'round')}"] * has_clip,
    ]


def item_summary(gear: Gear) -> str:
    facts: list[str] = []
    if gear.kind in WEAPONS:
        facts = _weapon(gear)
    elif gear.kind in PROTECTION:
        facts = [f"Armour {gear.armour}"] * bool(gear.armour) + [f"Shields {gear.shields}"] * bool(
            gear.shields
        )
    elif gear.kind == "power":
        facts = [f"{gear.talent.title()} power" if gear.talent else "Power"]
        facts.append(price(gear.cost_bashing, gear.cost_willpower))
        facts += _weapon(gear) if gear.effect is Effect.DAMAGE else []
    elif gear.kind == "clip":
        facts = [f"Reloads a {gear.category} weapon"]
    elif gear.skill and gear.bonus:
        facts = [f"{gear.bonus:+} to {gear.skill}"]
    summary = ", ".join(facts)
    return f"{summary} (assumed)".strip() if gear.source == "assumed" else summary
