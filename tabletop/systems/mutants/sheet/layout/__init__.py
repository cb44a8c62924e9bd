"""Plain data for the sheet's template."""

from typing import Any

from tabletop.rules import Ref
from tabletop.systems.mutants.sheet.layout.building import building
from tabletop.systems.mutants.sheet.layout.holdings import holdings
from tabletop.systems.mutants.sheet.layout.loadout import loadout
from tabletop.systems.mutants.sheet.layout.playing import playing
from tabletop.systems.mutants.sheet.world import World


def present(world: World, ref: Ref) -> dict[str, Any]:
    return {
        **playing(world, ref),
        "build": building(world, ref),
        "loadout": loadout(world, ref),
        "holdings": holdings(world, ref),
    }
