"""What the demo's characters never do, for the guard on the effects' vocabulary."""

from tests.systems.quantum.kit import character, item, plus, table

HAMMER = item("Hammer", "main")
SLAM = {"name": "Slam", "impact": "physical", "damage": "1d6", "range": 2}


def scenes():
    matrix = table(character(item("Matrix Controller", "main"), bound_machines=1, focus=4))
    yield matrix, None
    for damage_type in matrix.offer("hero", "attack:main").options[0].choices:
        yield matrix, matrix.command("hero", "attack:main", "foe", damage_type=damage_type.value)

    brawler = character(item("Warhammer", "main"), perks=["Heavy Blow"], power=4)
    at = table(brawler, character(HAMMER, reacts=True, power=10), apart=1)
    yield at, at.command("hero", "attack:main", "foe", heavy_blow=1)
    yield at, at.command("hero", "attack:main", "foe", throw=True)

    heroics = ["Slam", "Cinder Lash", "Knit Flesh"]
    hero = character(heroics=heroics, ranks={"Pyrotic": 1, "Biotic": 1})
    at = table(hero, character(damage=50), apart=1, **plus("heroics", SLAM))
    yield from ((at, at.command("hero", name, "foe")) for name in heroics)

    at = table()
    yield at, at.command("hero", "Drive")
