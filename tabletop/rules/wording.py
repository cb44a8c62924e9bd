"""Numbers with their nouns."""


def counted(number: float, one: str, many: str = "") -> str:
    """Such as "1 round" or "3 rounds". Give `many` where adding an s does not make the plural."""
    return f"{number:.12g} {one if number == 1 else many or f'{one}s'}"


def length(distance: float, unit: str) -> str:
    """In a game's unit, which is a plural or an abbreviation: "1 space", "2 spaces" or "1 ft"."""
    return counted(round(distance, 2), unit.removesuffix("s"), unit)
