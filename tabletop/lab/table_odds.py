"""Odds for the action bar and for a question. They disclose numbers, so they are as secret as those."""

from dataclasses import replace
from typing import Any

from combat.access import odds_audience
from combat.models import Privacy, Resolution
from tabletop.campaigns import row_cache
from tabletop.campaigns.access import Viewer
from tabletop.characters import mentions
from tabletop.characters.reads import Reads
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import secrecy
from tabletop.lab.charts import stacked_bar
from tabletop.maps import measure
from tabletop.maps.topics import TERRAIN
from tabletop.rules import Command, Refusal, World
from tabletop.rules.caching import derived
from tabletop.rules.errors import StaleTape
from tabletop.rules.odds import RUN_BUDGET, exact_odds
from tabletop.rules.ruleset import ruleset_of
from tabletop.rules.tape import Tape

MOST_ROWS = 16
MOST_KEPT = 16

Case = tuple[Any, str, Tape]  # A row's title, whose outcome it shows, and the tape that it starts from.
Outcomes = tuple[dict[str, Any] | None, Reads]


def before_the_roll(viewer: Viewer, loader: WorldLoader, command: Command) -> dict[str, Any] | None:
    readers = odds_audience(loader, (command.actor, *command.targets))
    several = len(command.targets) > 1
    cases = [([loader.characters[ref].name] if several else [], ref, Tape()) for ref in command.targets]
    return _worked_out(viewer, loader, command, cases, readers)


def at_a_question(viewer: Viewer, loader: WorldLoader, resolution: Resolution) -> dict[str, Any] | None:
    command, question = Command.model_validate(resolution.command), resolution.question
    asked = str(resolution.asks_id)
    if not command.targets or not command.actor:
        return None
    answerers = loader.characters[asked].played_by if resolution.asks_id else secrecy.GM
    readers = secrecy.narrowest(answerers, odds_audience(loader, resolution.participants))
    if resolution.visibility == Privacy.BLIND:
        readers = secrecy.GM
    tape, target = Tape.from_json(resolution.tape), asked if asked in command.targets else command.target
    cases = [(words, target, tape.answered(question["key"], value)) for value, words in question["choices"]]
    return _worked_out(viewer, loader, command, cases, readers)


def as_known_to(viewer: Viewer, loader: WorldLoader) -> World:
    """Without the secret rules, or the auras of those whose odds this viewer may not have."""
    world = loader.world_for(viewer)
    unknown = [ref for ref in loader.characters if not secrecy.may_read(viewer, odds_audience(loader, [ref]))]
    return replace(world, effects=world.effects.without_auras_of(unknown)) if unknown else world


def _worked_out(
    viewer: Viewer, loader: WorldLoader, command: Command, cases: list[Case], readers: str
) -> dict[str, Any] | None:
    # Checked first as well, since even the time that the work takes depends on the numbers.
    if not secrecy.may_read(viewer, readers):
        return None
    world = as_known_to(viewer, loader)
    if not loader.campaign.revision or any(tape.steps for _, _, tape in cases):
        shown, reads = _outcomes(loader, world, command, cases)
    else:
        kept, key = _kept(world), (row_cache.state_of(loader.campaign), command.model_dump_json())
        if len(kept) >= MOST_KEPT:
            kept.clear()
        shown, reads = kept[key] = kept.get(key) or _outcomes(loader, world, command, cases)
    if shown is None:
        return None
    revealed: dict[str, Any] = secrecy.reveal(viewer, secrecy.label(shown, readers))
    return revealed | {"topics": reads.topics_for(viewer, loader.characters), "seq": loader.campaign.seq}


@derived
def _kept(world: World) -> dict[tuple[object, str], Outcomes]:
    """By the rows' state and the command. The GM's bar follows a player's, and asks for the same odds."""
    return {}


def _outcomes(loader: WorldLoader, world: World, command: Command, cases: list[Case]) -> Outcomes:
    rolled = command.rulings.model_copy(update={"typed_dice": False})
    reads = Reads(shared={"scene", TERRAIN})
    world, terrain = reads.watch(world), measure.MapTerrain(loader.campaign, loader.characters, command.actor)
    rows, budget = [], RUN_BUDGET
    shown: dict[str, Any]
    try:
        for title, target, tape in cases[:MOST_ROWS]:
            played = command if tape.steps else command.model_copy(update={"rulings": rolled})
            odds = exact_odds(world, played, target=target, tape=tape, terrain=terrain, budget=budget)
            budget -= odds.runs
            if odds.outcomes:
                about = secrecy.label(target, loader.characters[target].seen_by)
                rows.append(
                    {"title": title, "target": about, "segments": stacked_bar(ruleset_of(world), odds)}
                )
        shown = {"rows": rows, "first": MOST_ROWS, "of": len(cases) if len(cases) > MOST_ROWS else None}
    except Refusal as refusal:
        shown = {"problem": mentions.parts(str(refusal), loader.characters)}
    except StaleTape:
        return None, reads
    return shown, reads
