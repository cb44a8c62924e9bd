"""The parts of the table page that are pushed."""

from typing import Any

from django.template.loader import render_to_string

from combat.present import chase, combatants, standing
from equipment.models import Item
from tabletop.campaigns.models import Campaign, Entry, Step
from tabletop.characters import topics as character_topics
from tabletop.characters.models import IN_SIGHT, Character
from tabletop.characters.world_loader import loader_for, rules_changed
from tabletop.journal import live, secrecy, undo
from tabletop.journal.secrecy import Labelled, label
from tabletop.maps import topics as map_topics
from tabletop.rules.world import CHASE
from tabletop.ui.tags import draw

# A change to any of these can add, remove or reorder rows.
LISTING = ("hero", "hidden", "archived", "in_fight", "on_map", "summoned", "unseen", "watchers")


def _roster_html(roster: dict[str, Any], context: dict[str, Any]) -> str:
    whole = ("combat/round.html", "combat/tracker.html", "combat/figures.html")
    parts = whole if roster.get("whole") else ("combat/changed_rows.html",)
    return "".join(draw(part, {"roster": roster, **context}) for part in parts)


def _changed(update: live.Update) -> set[str]:
    return {str(row.subject_id) for row in update.touched or () if isinstance(row, Character | Item)}


@live.panel(live.TOPICS)
def topics(update: live.Update) -> Labelled | None:
    """What bars, sheets and odds listen for."""
    if update.everything:
        return None
    stale = [*character_topics.made_stale(update), *map_topics.made_stale(update)]
    everyone, changed = update.changed(Campaign, "fight") or rules_changed(update), _changed(update)
    if everyone or changed:
        loader = loader_for(update)
        stale += (
            label([standing.down_topic(loader.world, ref)], row.seen_by)
            for ref, row in loader.characters.items()
            if everyone or ref in changed
        )
        stale += (
            label([character_topics.pool(loader.world, ref, name)], row.seen_by if row.hero else secrecy.GM)
            for name in loader.world.ruleset.pools
            for ref, row in loader.characters.items()
            if ref in changed
        )
        seen = (loader.characters[ref].seen_by for ref in changed & loader.characters.keys())
        told = secrecy.TABLE if everyone else secrecy.widest(*seen)
        stale.append(label([standing.passed_over_topic(loader)], told))
        stale.append(label([standing.decided_topic(standing.one_side_is_down(loader))], secrecy.GM))
    return label(stale, secrecy.TABLE) if stale else None


def _only_sight_changed(update: live.Update) -> bool:
    touched = (update.touched or {}).items()
    return all(columns <= IN_SIGHT for row, columns in touched if isinstance(row, Character | Item))


def _after_a_look(update: live.Update) -> Labelled:
    """A player whose list has changed gets it whole. The GM, who has everyone already, gets a few rows."""
    loader, listed = loader_for(update), set(combatants.in_order(loader_for(update)))
    changed = {
        row: columns
        for row, columns in (update.touched or {}).items()
        if isinstance(row, Character) and not row.hero and str(row.pk) in listed
    }
    told = secrecy.widest(*(row.noticed_by(columns) for row, columns in changed.items()))
    rows = [combatants.combatant(loader, str(row.pk)) for row in changed if "unseen" in changed[row]]
    whole = label(combatants.roster(loader, readers=told), told) if told else None
    return label({"combatants": rows} if rows else None, secrecy.GM, otherwise=whole)


def _passed_between(update: live.Update) -> set[str] | None:
    """Who was acting and who is now, if the turn has passed within a round and the list is as it was."""
    if update.changed(Character, *LISTING):
        return None
    before, after = character_topics.fight_before(update), loader_for(update).world.fight
    if not (before and after and before.begun and after.begun):
        return None
    same = (before.round, before.combatants) == (after.round, after.combatants)
    return {*before.acting, *after.acting} if same else None


@live.panel("roster", _roster_html)
def roster(update: live.Update) -> Labelled | None:
    if rules_changed(update):
        return combatants.roster(loader_for(update))
    if update.changed(Campaign, "fight"):
        passed = _passed_between(update)
        return combatants.roster(loader_for(update), only=passed and passed | _changed(update))
    if update.changed(Character, *LISTING):
        return _after_a_look(update) if _only_sight_changed(update) else combatants.roster(loader_for(update))
    if not (changed := _changed(update)):
        return None
    loader = loader_for(update)
    refs = [ref for ref in combatants.in_order(loader) if ref in changed]
    audience = secrecy.widest(*(loader.characters[ref].seen_by for ref in refs))
    acting = loader.world.fight.acting if loader.world.fight else ()
    if len(acting) > 1 and changed.intersection(acting):  # The heading leaves out a group's fallen.
        return label(combatants.roster(loader, only=changed), audience)
    return (
        label({"combatants": [combatants.combatant(loader, ref) for ref in refs]}, audience) if refs else None
    )


@live.panel("turn")
def whose_turn(update: live.Update) -> Labelled | None:
    if not update.changed(Campaign, "fight"):
        return None
    loader = loader_for(update)
    acting = [loader.characters[ref] for ref in (loader.world.fight.acting if loader.world.fight else ())]
    owners = [label(str(row.owner_id), row.seen_by) for row in acting if row.owner_id]
    return label({"owners": owners}, secrecy.TABLE)


def _chase_html(shown: dict[str, Any], context: dict[str, Any]) -> str:
    return render_to_string("combat/chase.html", {"chase": chase.laid_out(shown), **context})


@live.panel("chase", _chase_html)
def chase_track(update: live.Update) -> Labelled | None:
    if CHASE in update.campaign.memory:
        moved = update.changed(Campaign, "memory", "fight", "variants", "definition")
        return (
            chase.chase(loader_for(update)) if moved or update.changed(Character, "name", *LISTING) else None
        )
    ended = update.everything or (
        update.changed(Campaign, "memory")
        and any(change["path"] == ["memory", CHASE] for entry in update.entries for change in entry.changes)
    )
    return label({}, secrecy.TABLE) if ended else None


@live.panel("history")
def undo_buttons(update: live.Update) -> Labelled | None:
    step = None if update.everything else update.entries[-1].step
    if step in (Step.EDIT, Step.RECORD):
        return None
    if step == Step.PLAY:
        return label({"undo": _button(update.entries[-1]), "redo": None}, secrecy.GM)
    campaign = update.campaign
    return label(
        {"undo": _button(undo.next_undo(campaign)), "redo": _button(undo.next_redo(campaign))}, secrecy.GM
    )


def _button(entry: Entry | None) -> dict[str, object] | None:
    return {"seq": entry.seq, "summary": entry.summary, "is_answer": undo.is_answer(entry)} if entry else None
