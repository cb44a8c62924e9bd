"""What effects can know about an attack before it is made."""

import re
from collections.abc import Mapping
from functools import lru_cache

# An attack has a descriptor if one of its words is in the name or the notes of its power or weapon.
DESCRIPTORS = {
    "fire": ("fire", "flame", "flames", "flaming", "heat", "burning"),
    "cold": ("cold", "ice", "frost", "freezing"),
    "electric": ("electric", "electrical", "electricity", "lightning"),
    "magic": ("magic", "magical", "mystic", "spell"),
    "poison": ("poison", "poisoned", "venom", "toxin"),
    "radiation": ("radiation", "radioactive"),
    "sonic": ("sonic", "sound"),
}


def descriptors(text: str) -> Mapping[str, bool]:
    words = set(re.findall(r"\w+", text.casefold()))
    return {key: not words.isdisjoint(names) for key, names in DESCRIPTORS.items()}


@lru_cache(maxsize=512)
def attack_facts(
    text: str,
    *,
    melee: bool,
    area: bool = False,
    mental: bool = False,
    unarmed: bool = False,
    thrown: bool = False,
) -> Mapping[str, bool]:
    kind = {"melee": melee, "ranged": not melee, "area": area, "mental": mental, "unarmed": unarmed}
    return {**kind, "thrown": thrown, **descriptors(text)}


BARE_HANDS = attack_facts("", melee=True, unarmed=True)
