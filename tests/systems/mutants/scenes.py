"""What tests/guards/test_selectors.py cannot reach with the demo's characters."""

from tabletop.rules import Command
from tabletop.systems.mutants.sheet.skills import KEY_ABILITY
from tests.systems.mutants.builders import (
    fight,
    gear,
    mark,
    power,
    skill,
    someone,
    strike,
    table,
    user_of,
    victim,
)


def scenes():
    game = table(someone(skills=[skill(name, 1) for name in KEY_ABILITY]))
    for name in KEY_ABILITY:
        yield game, game.command("hero", f"check:{name}")

    game = table(user_of(extras={"notes": "Fire, ice, lightning, magic, venom, radiation and sound"}))
    yield game, game.command("hero", "Power", "foe", lethal=True, charge=True, unseen=True)
    yield game, game.command("hero", "Power", "foe", concealment="partial")
    for game in (
        table(user_of(rank=20), victim(0)),
        table(user_of(rank=20), victim(0), defense_roll="attack"),
        table(user_of(), victim(impervious=15)),
        table(user_of("mental_blast")),
        table(user_of("stun", extras={"area": "burst"})),
        table(feet=6),
    ):
        yield game, game.command("hero", "Power", "foe")
    game = table(user_of(rank=20), victim(0))
    yield game, game.command("hero", "Power", "foe", lethal=True)

    game = fight()
    for manoeuvre in ("trip", "overrun", "disarm", "throw_object"):
        yield game, game.command("hero", manoeuvre, "foe")
    yield game, game.command("hero", "exposure")

    game = fight(user_of("blast"), someone(gear("Club")))
    yield game, game.command("hero", "Power", "foe", into_melee=True)
    yield game, game.command("hero", "sunder", "foe")

    game = fight()
    game.do("hero", "Block")
    game.end_turn()
    yield game, game.command("foe", "Unarmed", "hero")

    game = fight()
    game.do("hero", "Aim")
    yield game, game.command("hero", "Power", "foe")

    game = table(user_of("snare"))
    strike(game, 15, 19)
    yield game, game.command("foe", "Break the snare")

    game = table(someone(powers=[power("telepathy", 5), power("healing", 5, name="Cure")]))
    yield game, game.command("hero", "Mental grapple", "foe")
    yield game, Command(action="table.new_chapter", subject="night", targets=("hero",))
    for harm in ("dying", "staggered"):
        game = table(someone(powers=[power("healing", 5)]))
        mark(game, "foe", harm)
        yield game, game.command("hero", "Power", "foe")

    game = table(someone(power_level=0), requisition="reputation")
    yield game, game.command("hero", "requisition")
    yield game, None

    game = table(someone(wealth_start=4), wealth=True)
    yield game, game.command("hero", "buy", item=game.offer("hero", "buy").options[0].choices[3].value)
