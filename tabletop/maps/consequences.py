"""Keeps what follows from the map right, inside whichever command disturbed it.

That is the explored ground, each character's `on_map`, `unseen` and `watchers`, and movement spent. Being in
the same journal entry as their cause, they are undone with it.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from uuid import UUID

from tabletop.campaigns.models import Journalled, Member, Step
from tabletop.campaigns.row_cache import CachedQuery
from tabletop.characters.models import Character
from tabletop.characters.world_loader import PRESENT
from tabletop.journal.secrecy import TABLE
from tabletop.journal.tx import Tx
from tabletop.maps import explored, seating, shown
from tabletop.maps.geometry.mask import Packed
from tabletop.maps.looks import Looks
from tabletop.maps.models import Drawing, Fog, Scene, Token
from tabletop.maps.visibility import Visibility
from tabletop.rules.arrivals import SIGHTLESS
from tabletop.rules.fight import Fight
from tabletop.rules.world import OUT_OF_SIGHT, SOLID, TURN_BEGAN, TURN_OPEN

MOVE_COLUMNS = {"x", "y", "moved"}
SIGHT_COLUMNS = {"hero", "owner_id", "hidden", "archived"}

_TEMPLATES = CachedQuery(Drawing, {"area": True}, per="scene_id")


def rearranges(row: Journalled, columns: set[str]) -> bool:
    """Whether this change may alter what the party sees, other than by a token's moving."""
    if isinstance(row, Character):
        # What has no sight of its own may have begun or ceased to block others'.
        return not columns.isdisjoint(SIGHT_COLUMNS) or ("memory" in columns and SIGHTLESS in row.memory)
    if isinstance(row, Scene):
        return not columns - {"props"} <= explored.COLUMNS
    if not isinstance(row, Token):
        return False
    return not columns <= MOVE_COLUMNS or (row.scene.by_sight and SOLID in row.character.memory)


def reseats(row: Journalled, columns: set[str]) -> bool:
    """Whether this change may alter whose eyes a seat sees through, or which scenes it is on."""
    if isinstance(row, Member):
        return not columns.isdisjoint({"role", "archived"})
    if isinstance(row, Character):
        theirs = row.with_the_party or not columns.isdisjoint({"hero", "owner_id"})
        return theirs and "created" not in columns and not columns.isdisjoint(SIGHT_COLUMNS)
    return isinstance(row, Token) and "scene_id" in columns and row.character.with_the_party


def update_visibility(tx: Tx) -> None:
    """Explore what the party now sees, and note who sees each character."""
    campaign = tx.campaign
    if any(rearranges(row, columns) or _disturbs(tx, row, columns) for row, columns in tx.touched.items()):
        if shown.is_split(campaign):
            _keep_one_token_each(tx)
            _leave_deserted_scenes(tx)
        scenes = shown.scenes(campaign)
        if scenes or tx.changed(Scene) or any(character.on_map for character in tx.changed(Character)):
            _clear_absent(tx)
        for scene in scenes:
            tx.update(scene, archived=False)  # Undo can bring the party back to one that was deleted since.
            _look(tx, Visibility(scene))
    elif tokens := tx.changed(Token):
        for scene_id in {token.scene_id for token in tokens if token.scene.shown and token.scene.conceals}:
            if here := shown.scene(campaign, scene_id):
                _look(tx, Visibility(here), [token for token in tokens if token.scene_id == scene_id])


def _disturbs(tx: Tx, row: Journalled, columns: set[str]) -> bool:
    if isinstance(row, Scene):  # The GM's brush, or its undo.
        return not tx.changed(Token)
    if isinstance(row, Member):
        return reseats(row, columns)
    if row is tx.campaign and "fight" in columns and row.fight is None:
        return shown.is_split(tx.campaign)
    return False


def follow_concealment(tx: Tx) -> None:
    """Look again if a rule has hidden a token or made one solid, which other consequences can lead to."""
    changed = any(
        change["path"][:2] in (["memory", OUT_OF_SIGHT], ["memory", SOLID]) for change in tx.changes
    )
    for scene in shown.scenes(tx.campaign) if changed else ():
        _look(tx, Visibility(scene))


def note_former_watchers(tx: Tx) -> None:
    """So that the frame goes to those who have just lost sight of someone."""
    watched = {change["id"] for change in tx.changes if change["path"] == ["watchers"]}
    for character in tx.changed(Character) if watched else ():
        if str(character.pk) in watched:
            character.former_watchers = tx.original(character).watchers


def start_afresh_each_turn(tx: Tx) -> None:
    """When the turn changes, movement is unspent again and templates go."""
    turned = any(
        change["path"] in (["fight"], ["fight", "turn"], ["fight", "round"]) for change in tx.changes
    )
    if not turned or tx.entry.step in (Step.UNDO, Step.REDO):
        return
    walkers = {token["character_id"] for token in shown.token_values(tx.campaign) if token["moved"]}
    for token in shown.with_characters(tx.campaign, walkers):
        if not _is_interrupted(tx, token.character):
            tx.update(token, moved=0.0)
    for template in _TEMPLATES.values_in(tx.campaign, shown.scene_ids(tx.campaign)).values():
        tx.delete(_TEMPLATES.instance(tx.campaign, template))


def _is_interrupted(tx: Tx, character: Character) -> bool:
    """Their turn began before this command and is not over: it was cut into, or they are waiting with it."""
    just_begun = any(
        change["id"] == str(character.pk) and change["path"][:2] == ["memory", TURN_BEGAN]
        for change in tx.changes
    )
    fight, ref = Fight.model_validate(tx.campaign.fight or {}), str(character.pk)
    kept = ref in fight.order and (fight.combatant(ref).waiting or ref in fight.acting)
    return bool(kept or TURN_OPEN in character.memory) and not just_begun


def _look(tx: Tx, visibility: Visibility, moved: Sequence[Token] | None = None) -> None:
    explored.follow_the_setting(tx, visibility.scene)
    if visibility.scene.fog == Fog.SIGHT:
        _explore(tx, visibility, _looking(tx, visibility, moved))
    watchers, flags = visibility.watchers(), {}
    for one in visibility.standing:
        due = (one.character_id not in watchers, watchers.get(one.character_id, TABLE))
        # A hidden character's flags wait until they matter: a change would tell the table that they moved.
        if not one.on_map or (not one.hidden and (one.unseen, one.watchers) != due):
            flags[one.character_id] = due
    for character in PRESENT.by_id(tx.campaign, flags):
        unseen, audience = flags[character.pk]
        _flag(tx, character, on_map=True, unseen=unseen, watchers=audience)
    tx.shared(Looks).keep(visibility)


def _looking(tx: Tx, visibility: Visibility, moved: Sequence[Token] | None) -> dict[UUID, list[Packed]]:
    """The views that may hold new ground, by eye. A player's walk explores from each of its turns too."""
    movers = set(visibility.eyes) if moved is None else {one.character_id for one in moved}
    lighting = visibility.lighting
    views = {key: [lighting.ground_seen(key)] for key in visibility.disturbed_by(movers)}
    for token in () if tx.viewer.is_gm else tx.changed(Token):
        if token.character_id in views and token.scene_id == visibility.scene.pk:
            turns = token.walked[1:-1]
            views[token.character_id] += (lighting.ground_seen(token.character_id, turn) for turn in turns)
    return views


def _explore(tx: Tx, visibility: Visibility, views: Mapping[UUID, list[Packed]]) -> None:
    def layers(eye: UUID) -> list[str]:
        own = [str(eye)] if visibility.scene.explores_apart else []
        return own if visibility.eyes[eye].hidden else [*own, explored.PARTY]

    explored.add(tx, visibility.scene, [(layers(eye), seen) for eye, seen in views.items()])


def _keep_one_token_each(tx: Tx) -> None:
    """Of two in play, the one that was just placed stays, or else the one whose scene was in play before."""
    counts = Counter(token["character_id"] for token, _ in shown.placed(tx.campaign))
    doubled = shown.tokens(tx.campaign, {key for key, count in counts.items() if count > 1})
    doubled.sort(key=lambda one: (one not in tx.touched, "shown" in tx.touched.get(one.scene, ()), one.pk))
    kept: dict[UUID, Token] = {}
    for token in doubled:
        if kept.setdefault(token.character_id, token) is not token:
            tx.delete(token)


def _leave_deserted_scenes(tx: Tx) -> None:
    """A scene stays in play while someone of the party, or of the fight, is on it."""
    if tx.entry.step != Step.PLAY:
        return
    fighting = {one["ref"] for one in (tx.campaign.fight or {}).get("combatants", ())}
    placed = shown.placed(tx.campaign)
    held = {token["scene_id"] for token, who in placed if seating.is_party(who) or str(who["id"]) in fighting}
    scenes = shown.scenes(tx.campaign)
    for scene in scenes:
        if scene.pk not in (held or {scenes[0].pk}):
            tx.update(scene, shown=False)


def _clear_absent(tx: Tx) -> None:
    standing = {token["character_id"] for token in shown.token_values(tx.campaign)}
    flagged = (pk for pk, row in PRESENT.values(tx.campaign).items() if row["on_map"] and not row["archived"])
    for character in PRESENT.by_id(tx.campaign, [pk for pk in flagged if pk not in standing]):
        # Off the map nothing hides one who is still present, so whoever was out of sight stays hidden.
        hidden = character.hidden or (character.unseen and (character.in_fight or character.summoned))
        _flag(tx, character, on_map=False, unseen=False, watchers=TABLE, hidden=hidden)


def _flag(tx: Tx, character: Character, **flags: object) -> None:
    tx.update(character, **flags)
    for token in tx.changed(Token):  # The frame is drawn from these, so they get the new flags too.
        if token.character_id == character.pk:
            token.character = character
