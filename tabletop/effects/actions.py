"""Writing, approving, switching and deleting rules."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from tabletop.campaigns.models import Role, Step, WrittenRule, topic_of
from tabletop.campaigns.written_rules import stored
from tabletop.characters import access as characters
from tabletop.characters.models import MOST_TAGS
from tabletop.effects.access import Rules
from tabletop.journal.commands import command
from tabletop.journal.tx import Tx
from tabletop.rules import Effect, Refusal
from tabletop.rules.effects import limits

# These make sense only together, so two people's changes to them are never mixed.
_TOGETHER = (
    ("carrier", "key", "holder", "covers", "tag"),
    ("aura", "reaches"),
    ("change", "add", "multiply", "at_least", "at_most", "roll_twice", "trigger", "action", "steps"),
    *((name,) for name in ("name", "text", "secret", "public", "when", "situation")),
)


class EditedMeanwhile(Refusal):
    """Someone else has changed the same part of a rule."""

    def __init__(self, row: WrittenRule) -> None:
        super().__init__(f"{row} was changed while you were editing it.")
        self.row = row


def stamp(effect: Effect) -> str:
    """Changes whenever the rule does."""
    return topic_of(effect.model_dump_json())


@command(Step.EDIT, allowed=Role.PLAYER)
def write(tx: Tx, effect: Effect) -> str:
    _require_sound(Rules(tx.viewer, [effect]), effect)
    row = tx.create(WrittenRule(effect=stored(effect), author=tx.viewer.member, approved=tx.viewer.is_gm))
    _tell(tx, row, "added")
    return str(row.pk)


@command(Step.EDIT, allowed=Role.PLAYER)
def rewrite(tx: Tx, rule_id: UUID, opened: Effect, effect: Effect, over: str = "") -> str:
    """Applies what the writer changed since they `opened` the rule, and keeps what others changed.

    Where both changed the same part, `over` must be the `stamp` of the other's version.
    """
    rules = Rules(tx.viewer, [effect], deleted=True)
    row = rules.changeable(rule_id)
    _require_sound(rules, effect)
    theirs = rules.effects[row]
    merged, clashes = _merged(opened, effect, theirs)
    if rules.problems(merged):
        merged, clashes = effect.model_copy(update={"id": theirs.id, "active": theirs.active}), True
    if clashes and over != stamp(theirs):
        raise EditedMeanwhile(row)
    if merged != theirs or row.archived:
        verb = "restored" if row.archived else "changed"
        tx.update(row, effect=stored(merged), archived=False, approved=row.approved and tx.viewer.is_gm)
        _tell(tx, row, verb)
    return str(row.pk)


def _merged(opened: Effect, mine: Effect, theirs: Effect) -> tuple[Effect, bool]:
    clashes = False
    for names in _TOGETHER:
        was, wanted, now = ({name: getattr(one, name) for name in names} for one in (opened, mine, theirs))
        if wanted != was:
            clashes |= now not in (was, wanted)
            theirs = theirs.model_copy(update=wanted)
    return theirs, clashes


@command(Step.EDIT, allowed=Role.GM)
def approve(tx: Tx, rule_id: UUID, seen: str) -> None:
    """`seen` is the `stamp` of the rule that the GM read."""
    row = tx.get(WrittenRule, rule_id)
    if stamp(row.load()) != seen:
        raise Refusal(f"{row} has been changed since you read it. Read it again first.")
    if not row.approved:
        _tell(tx, tx.update(row, approved=True), "approved")


@command(Step.EDIT, allowed=Role.GM)
def switch(tx: Tx, rule_id: UUID, on: bool) -> None:
    _switch(tx, tx.get(WrittenRule, rule_id), on)


def _switch(tx: Tx, row: WrittenRule, on: bool) -> None:
    if (effect := row.load()).active != on:
        tx.update(row, effect=stored(effect.model_copy(update={"active": on})))
        _tell(tx, row, "switched on" if on else "switched off")


@command(Step.EDIT, allowed=Role.PLAYER)
def delete(tx: Tx, rule_id: UUID) -> None:
    row = Rules(tx.viewer, deleted=True).changeable(rule_id)
    if not row.archived:
        _tell(tx, tx.update(row, archived=True), "deleted" if row.approved else "dropped")


@command(Step.EDIT, allowed=Role.PLAYER)
def restore(tx: Tx, rule_id: UUID) -> None:
    row = Rules(tx.viewer, deleted=True).changeable(rule_id)
    if row.archived:
        _tell(tx, tx.update(row, archived=False, approved=row.approved and tx.viewer.is_gm), "restored")


@command(Step.EDIT, allowed=Role.GM)
def adopt(tx: Tx, name: str) -> None:
    """Switch on the ready rule of this name, which may have several parts."""
    parts = [effect for effect in tx.campaign.ruleset.ready_rules if effect.name == name]
    if not parts:
        raise Refusal("This game has no such ready rule.")
    rows = Rules(tx.viewer).effects
    for part in parts:
        if row := adopted(rows, part):
            del rows[row]
            _switch(tx, row, True)
        else:
            effect = stored(part.model_copy(update={"active": True}))
            _tell(tx, tx.create(WrittenRule(effect=effect, author=tx.viewer.member)), "added")


def adopted(rows: Mapping[WrittenRule, Effect], ready: Effect) -> WrittenRule | None:
    """The campaign's copy of a ready rule, whose numbers the GM may have changed."""

    def outline(effect: Effect) -> tuple[Any, ...]:
        return (effect.name, effect.carrier, effect.key, effect.change, effect.trigger, effect.kind)

    alike = [row for row, effect in rows.items() if row.approved and outline(effect) == outline(ready)]
    exact = (row for row in alike if stored(rows[row].model_copy(update={"active": True})) == stored(ready))
    return next(exact, alike[0] if alike else None)


@command(Step.EDIT, allowed=Role.GM)
def tag(tx: Tx, character_id: UUID, word: str, on: bool) -> None:
    character, word = characters.changeable(tx.viewer, character_id), " ".join(word.split())
    if not (0 < len(word) <= limits.NAME and word.isprintable()):
        raise Refusal(f"A tag is a word or two, of {limits.NAME} characters at most.")
    tags = [other for other in character.tags if other.casefold() != word.casefold()] + [word] * on
    if len(tags) > MOST_TAGS:
        raise Refusal(f"A character can have {MOST_TAGS} tags at most.")
    tx.update(character, tags=sorted(tags, key=str.casefold))
    tx.describe(f"Tag {character.name} as {word}" if on else f"Take the tag {word} from {character.name}")


def _require_sound(rules: Rules, effect: Effect) -> None:
    for problem in rules.problems(effect):
        raise Refusal(problem.message)


def _tell(tx: Tx, row: WrittenRule, verb: str) -> None:
    """Tell those who may read the rule."""
    effect, who = row.load(), tx.viewer.member.name
    audience = Rules(tx.viewer, [effect]).audience(row, effect)
    if row.approved or row.archived:
        tx.say(f"House rules: {who} {verb} “{row}”.", audience=audience)
        return
    text = f"{who} {verb} the effect “{row}”. It waits for the GM's approval, under House rules."
    tx.say(text, audience=audience)
