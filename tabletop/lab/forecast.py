"""A forecast is a series of short batches that the page asks for one after another.

The page carries the tallies, so any server process can answer the next, and cancelling is not asking.
"""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.core import signing

from combat.actions.encounters import line_up
from combat.models import Encounter
from tabletop.characters import mentions
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import secrecy
from tabletop.lab.rule_sets import Side
from tabletop.lab.simulation import ATTACKED, DREW, FIGHTS, Estimate, Series, chance, mean_rounds, use_key
from tabletop.lab.workers import POOL
from tabletop.rules import Moment, Ref, Refusal, World
from tabletop.rules.automation.durations import ZONE
from tabletop.rules.ruleset import ruleset_of
from tabletop.ui.odds import percent

FIRST_BATCH_SECONDS, BATCH_SECONDS = 0.1, 2
OUTLASTS_A_FIGHT = (None, Moment.NIGHT, Moment.MISSION, Moment.STORY)


def lined_up(loader: WorldLoader, encounter: Encounter) -> World:
    """The encounter's characters as they are now, but out of any fight that is running."""
    world, rows = loader.world, loader.characters
    plan = [
        entrant
        for entrant in encounter.entrants()
        if entrant["ref"] in rows and not rows[entrant["ref"]].archived
    ]
    if len({rows[entrant["ref"]].hero for entrant in plan}) < 2:
        raise Refusal("A forecast needs at least one hero and one foe in the encounter who are not down.")
    actors = {}
    for actor in (world.actors[entrant["ref"]] for entrant in plan):
        memory = {key: memo for key, memo in actor.memory.items() if memo.until in OUTLASTS_A_FIGHT}
        conditions = {
            key: held
            for key, held in actor.conditions.items()
            if not (held.until or held.source or ZONE in held.data)
        }
        actors[actor.ref] = replace(actor, memory=memory, conditions=conditions)
    return World(world.ruleset, world.variants, actors, line_up(plan))


def refine(world: World, rule_sets: Sequence[Side], seed: int, token: str) -> tuple[list[Counter[str]], str]:
    """One more batch on top of the tallies in `token`. If anything has changed since, it starts again."""
    contents = [side.content for side in rule_sets]
    salt = hashlib.sha256(
        repr((world.actors, world.fight, contents, seed, ruleset_of(world).definition)).encode()
    ).hexdigest()
    distinct = rule_sets[:1] if contents[0] == contents[1] else rule_sets
    try:
        tallies = [Counter(tally) for tally in signing.loads(token, salt=salt)]
    except signing.BadSignature:
        tallies = [Counter() for _ in distinct]
    played = tallies[0]["fights"]
    if played < FIGHTS:
        series = Series([side.applied_to(world) for side in distinct], seed)
        more = POOL.play(
            salt, series, range(played, FIGHTS), BATCH_SECONDS if played else FIRST_BATCH_SECONDS
        )
        tallies = [old + new for old, new in zip(tallies, more, strict=True)]
    return tallies, signing.dumps(tallies, salt=salt, compress=True)


def report(loader: WorldLoader, world: World, tallies: Sequence[Counter[str]]) -> dict[str, Any]:
    def drawn(estimate: Estimate) -> dict[str, str]:
        value, low, high = (f"{100 * number:.1f}" for number in estimate)
        interval = f"{percent(estimate.low)} to {percent(estimate.high)}"
        return {
            "text": percent(estimate.value),
            "interval": interval,
            "value": value,
            "low": low,
            "high": high,
        }

    def row(title: str, key: str) -> tuple[str, list[dict[str, str]]]:
        return title, [drawn(chance(tally, key)) for tally in tallies]

    heroes = [ref for ref, actor in world.actors.items() if actor.hero]
    rounds = [
        {"text": f"{mean.value:.1f}", "interval": f"{mean.low:.1f} to {mean.high:.1f}"}
        for mean in map(mean_rounds, tallies)
    ]
    rows = [row("The party wins", "wins"), ("Rounds to finish", rounds)]
    rows += [row("Undecided", "draws")] if any(tally["draws"] for tally in tallies) else []
    rows += [row(f"{loader.characters[ref].name} goes down", ref) for ref in heroes]
    played = tallies[0]["fights"]
    return {
        "rows": rows,
        "attacks": [
            (loader.characters[ref].name, [_attacks_used(loader, world, tally, ref) for tally in tallies])
            for ref in world.actors
        ],
        "played": played,
        "fights": FIGHTS,
        "finished": played >= FIGHTS,
        "both": len(tallies) > 1,
    }


def _attacks_used(loader: WorldLoader, world: World, tally: Counter[str], ref: Ref) -> str:
    """Such as "Rifle 92%, Unarmed 8% (Draw Rifle first)"."""

    def counted(what: str) -> dict[str, int]:
        start = use_key(world, what, ref)
        return {key.removeprefix(start): times for key, times in tally.most_common() if key.startswith(start)}

    made = counted(ATTACKED)
    words = ", ".join(f"{label} {percent(times / sum(made.values()))}" for label, times in made.items())
    words = (words or "None") + "".join(f" ({label} first)" for label in counted(DREW))
    return mentions.as_read_by(secrecy.View(is_gm=True), words, loader.characters)
