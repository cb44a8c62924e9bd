"""The track of a chase. It is laid out after it is revealed, so that a hidden runner leaves no mark."""

from typing import Any

from combat.present.standing import with_the_party
from tabletop.characters.status import has_the_turn
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import secrecy
from tabletop.journal.secrecy import Labelled, label
from tabletop.rules import riding
from tabletop.rules.chases import track
from tabletop.rules.chases.switches import settings

AHEAD = 3  # Spaces shown past the leader.
LONGEST_STRETCH = 6  # Of empty spaces. A longer one is drawn as one.


def chase(loader: WorldLoader) -> Labelled:
    world, rules = loader.world, settings(loader.world)
    running = track.running(world)
    runners = [
        label(
            {
                "id": runner.ref,
                "name": row.name,
                "face": row.face,
                "at": runner.at,
                "flees": runner.flees,
                "friend": with_the_party(loader, runner.ref),
                "acting": has_the_turn(world, runner.ref),
                "carrier": runner.ref in riding.carriers(world),
            },
            row.seen_by,
        )
        for runner in running.runners
        if (row := loader.characters.get(runner.ref))
    ]
    shown = {
        "runners": runners,
        "hazards": [
            {"name": hazard.name, "at": hazard.at, "hardness": track.HARDNESS[hazard.hardness].lower()}
            for hazard in running.hazards
        ],
        "begun": bool(world.fight and world.fight.round >= running.first_round),
        "round": running.judged + 1,
        "rounds": rules.chase_rounds,
        "escape": rules.chase_escape,
    }
    return label(shown, secrecy.TABLE)


def laid_out(shown: dict[str, Any]) -> dict[str, Any]:
    """Adds the spaces and the gap to a revealed chase."""
    if not (runners := shown.get("runners")):
        return {}
    places = [runner["at"] for runner in runners]
    hazards = [hazard for hazard in shown["hazards"] if hazard["at"] > min(places)]
    marked = sorted({*places, max(places) + AHEAD, *(hazard["at"] for hazard in hazards)})
    spaces: list[dict[str, Any]] = []
    for before, at in zip([marked[0] - 1, *marked], marked, strict=False):
        empty = range(before + 1, at)
        spaces += [{"skipped": len(empty)}] if len(empty) > LONGEST_STRETCH else [{"at": n} for n in empty]
        here = [runner for runner in runners if runner["at"] == at]
        people = [runner for runner in here if not runner["carrier"]]
        spaces.append({"at": at, "runners": people or here, "hazard": any(h["at"] == at for h in hazards)})
    fleeing, pursuing = ([r["at"] for r in runners if r["flees"] is flees] for flees in (True, False))
    gap = max(0, min(fleeing) - max(pursuing)) if fleeing and pursuing else None
    return shown | {"spaces": spaces, "hazards": hazards, "gap": gap, "furthest": max(places)}
