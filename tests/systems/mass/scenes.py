"""Scenes for tests/guards/test_selectors.py, which the demo's characters do not reach."""

from tabletop.rules import Command
from tabletop.systems.mass.variants import DRAFT_SKILLS
from tests.systems.mass.cast import gear, mercenary, person, soldier, table


def scenes():
    weapons = ("Heavy pistol", "Assault shotgun", "Light machine gun", "Frag grenade")
    acid = gear("Acid", "power", effect="damage", talent="science", damage_type="aggravated", pool=4)
    hero = soldier(*weapons, "Barrier", acid, wounds={"bashing": 5})
    game = table(hero, mercenary(armour=2))
    for skill in DRAFT_SKILLS:
        yield game, game.command("hero", "check", skill=skill.name)
    for weapon in (*weapons, "Acid"):
        yield game, game.command("hero", weapon, "foe")
    shot = {"mode": "short", "called": "torso", "concealment": "1", "unaware": True}
    yield game, game.command("hero", "Assault rifle", "foe", **shot)
    for style in ("all_out", "charge"):
        yield game, game.command("hero", "Unarmed", "foe", style=style)
    yield game, game.command("hero", "Barrier", boost=True)

    aiming = table(full_cover="reroll")
    aiming.run(Command(action="table.add_condition", subject="aiming", targets=("hero",)))
    yield aiming, aiming.command("hero", "Assault rifle", "foe", durability=1)

    helpless = table(foe=person(wounds={"lethal": 7}))  # The whole pool counts, which is exceptional.
    yield helpless, helpless.command("hero", "Assault rifle", "foe")

    reeling = table(person(wounds={"bashing": 7}))
    yield reeling, reeling.command("hero", "stay_awake")
