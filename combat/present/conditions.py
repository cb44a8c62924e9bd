"""The GM's picker of conditions, and the rules behind those that a character has."""

from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from combat.forms import Dose
from tabletop.campaigns.access import Viewer
from tabletop.characters import conditions
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import secrecy
from tabletop.rules import Condition, Rule, counted
from tabletop.rules.effects.language import Language
from tabletop.rules.effects.schema import CONDITION, Do, Lasts, walk

QUICK = 12  # Buttons that give a condition in one click.
REMEMBERED = 100  # Of the conditions that the GM has given.


def picker(loader: WorldLoader) -> dict[str, Any]:
    """For GMs only."""
    language, usual = conditions.language_of(loader), dict[str, Dose]()
    for dose in (*_given(loader), *_written(loader, language)):
        usual.setdefault(dose.kind.casefold(), dose)
    quick = [
        {
            "label": language.condition_label(dose.kind),
            "lasts": _lasting(dose),
            "values": dose.model_dump_json(exclude_none=True),
        }
        for dose in list(usual.values())[:QUICK]
    ]
    return {"kinds": language.conditions.values(), "checks": language.vocabulary.checks, "quick": quick}


def _given(loader: WorldLoader) -> Iterator[Dose]:
    """Newest first. The journal remembers them, so that players' pages hear nothing of it."""
    entries = loader.campaign.entries.filter(result__has_key="dose", undone=False).order_by("-seq")
    for dose in entries.values_list("result__dose", flat=True)[:REMEMBERED]:
        try:
            yield Dose.model_validate(dose)
        except ValidationError:  # An imported journal may hold anything.
            continue


def _written(loader: WorldLoader, language: Language) -> Iterator[Dose]:
    """The campaign's own conditions, each for as long as a rule gives it, if one does."""
    own = language.conditions.keys() - {kind.key for kind in loader.campaign.ruleset.conditions}
    for compiled in loader.books.whole.compiled:
        for _, step in walk(compiled.effect.steps):
            kind, duration = language.condition_key(step.what), step.duration
            rank, difficulty = _plain_number(step.amount), _plain_number(duration.difficulty)
            # What a formula decides cannot go on a button.
            plain = (rank or not duration.fades) and (difficulty or duration.lasts is not Lasts.SAVE)
            if step.do is Do.ADD_CONDITION and kind in own and plain:
                yield Dose(
                    kind=kind,
                    ends=duration.lasts,
                    turns=duration.count,
                    rank=rank,
                    check=duration.check,
                    difficulty=difficulty or 0,
                    fades=duration.fades,
                )
    yield from (Dose(kind=kind) for kind in sorted(own))


def _plain_number(formula: str) -> int | None:
    return int(formula) or None if formula.isdecimal() else None


def _lasting(dose: Dose) -> str:
    words = {
        Lasts.ROUNDS: counted(dose.turns, "round"),
        Lasts.TURN_START: f"to the start of {counted(dose.turns, 'turn')}",
        Lasts.TURN_END: f"to the end of {counted(dose.turns, 'turn')}",
        Lasts.SAVE: f"until a save against {dose.difficulty}",
        Lasts.MINUTES: conditions.game_time(60 * dose.turns),
        **conditions.LASTING,
    }
    parts = (dose.rank and f"rank {dose.rank}", dose.fades and "fading", words.get(dose.ends))
    return ", ".join(part for part in parts if part)


def explained(viewer: Viewer, loader: WorldLoader, ref: str) -> list[dict[str, Any]]:
    """A character's conditions, each with the rules that this viewer may read."""
    row = loader.characters[ref]
    chips = secrecy.reveal(viewer, secrecy.label(conditions.chips(loader, ref), row.seen_by))
    return [
        chip | {"rules": _rules(viewer, loader, ref, held)}
        for chip, held in zip(chips, loader.world.conditions(ref).values(), strict=True)
    ]


def _rules(viewer: Viewer, loader: WorldLoader, ref: str, held: Condition) -> list[Rule]:
    world, reads = loader.world_for(viewer), secrecy.may_read(viewer, loader.characters[ref].read_by)
    game = world.ruleset
    # Only the label is public, and a game may have chosen one that does not name the kind.
    if not reads and not held.label.startswith(game.condition_label(held.kind)):
        return []
    written = world.effects.on(CONDITION, held.kind)
    return [
        *(kind.rule for kind in game.conditions if kind.key == held.kind),
        *(one.rule for one in written if not one.effect.holder or (reads and one.effect.holder == ref)),
    ]
