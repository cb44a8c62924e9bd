import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from uuid import UUID

from tabletop.campaigns.models import Campaign, Role, Step
from tabletop.characters.models import Character
from tabletop.journal.changes import columns
from tabletop.journal.commands import command
from tabletop.journal.tx import Tx
from tabletop.maps import access, crossings, limits, payloads, shown, sizes, solids
from tabletop.maps.barriers import barriers_of
from tabletop.maps.geometry.grids import GridKind
from tabletop.maps.geometry.segments import Point
from tabletop.maps.models import Scene, Token
from tabletop.maps.movement import TurnMovement
from tabletop.rules import Refusal
from tabletop.rules.arrivals import LINKS

# How far from the chosen spot a crowd may spread, in cells.
SPREAD = 12


@command(Step.PLAY, allowed=Role.PLAYER, optimistic=True)
def move(tx: Tx, payload: payloads.Move) -> str | None:
    """Walls stop players, and the GM may put a token anywhere. Returns what to warn the mover of."""
    tokens = access.played_tokens(tx.viewer, payload.scene, payload.paths)
    scene = tokens[0].scene
    grid, movement, stopped = scene.grid, TurnMovement(tx), []
    for token in tokens:
        *turns, stop = payload.paths[token.character_id]
        path = [token.at, *turns, goal := grid.snap(stop, token.size)]
        if not all(map(scene.holds, path[1:])):
            raise Refusal("That is off the edge of the map.")
        if not tx.viewer.is_gm:
            _check_walk(scene, token, path)
        if not tx.viewer.is_gm or movement.counts(token):
            token.walked = path = crossings.until_a_trap(token, path) if scene.zones else path
        if path[-1] != goal:
            stopped.append(f"A trap stops {token.character.name}.")
        x, y = path[-1]
        tx.update(token, moved=movement.walk(token, path), x=x, y=y)
    tx.describe(f"Move {names([token.character for token in tokens])}", step=scene.step)
    return " ".join(filter(None, (*stopped, movement.report()))) or None


@command(Step.PLAY, allowed=Role.GM)
def place(tx: Tx, scene_id: UUID, payload: payloads.Place) -> None:
    scene = access.scene_for(tx.viewer, scene_id)
    if not scene.holds(payload.at):
        raise Refusal("That is off the edge of the map.")
    characters = [tx.get(Character, character_id) for character_id in dict.fromkeys(payload.characters)]
    for character in characters:
        if character.archived:
            raise Refusal(f"{character.name} has been deleted. Restore them first.")
    gather(tx, scene, characters, payload.at)
    tx.describe(f"Put {names(characters)} on the map", step=scene.step)


@command(Step.PLAY, allowed=Role.PLAYER)
def adjust(tx: Tx, scene_id: UUID, payload: payloads.Adjust) -> None:
    tokens = access.played_tokens(tx.viewer, scene_id, set(payload.characters))
    scene = tokens[0].scene
    if not tx.viewer.is_gm and (payload.size, payload.moved, payload.hidden) != (None, None, None):
        raise Refusal("Only the GM can change that. You can change your elevation.")
    movement = TurnMovement(tx)
    for token in tokens:
        if payload.moved is not None:
            movement.refund(token)
        tx.update(token, **payload.model_dump(include={"size", "elevation", "moved"}, exclude_none=True))
        x, y = scene.grid.snap(token.at, token.size)
        if payload.size and scene.holds((x, y)):
            tx.update(token, x=x, y=y)
        if payload.hidden is not None:
            tx.update(token.character, hidden=payload.hidden)
    tx.describe(f"Change the token of {names([token.character for token in tokens])}", step=scene.step)


@command(Step.PLAY, allowed=Role.GM)
def remove(tx: Tx, scene_id: UUID, payload: payloads.Remove) -> None:
    tokens = access.played_tokens(tx.viewer, scene_id, set(payload.characters))
    for token in tokens:
        tx.delete(token)
    tx.describe(f"Take {names([token.character for token in tokens])} off the map", step=tokens[0].scene.step)


def gather(tx: Tx, scene: Scene, characters: Sequence[Character], at: Point) -> None:
    """Stand characters on the free cells nearest to a point, with no wall between them and it."""
    for token, (x, y) in places_for(tx.campaign, scene, characters, at):
        if token._state.adding:
            token.x, token.y = x, y
            tx.create(token)
        else:
            tx.update(token, x=x, y=y)


def places_for(
    campaign: Campaign, scene: Scene, characters: Sequence[Character], at: Point
) -> Iterator[tuple[Token, Point]]:
    """Where `gather` stands each one's token, which may be unsaved. Move it there before taking the next."""
    tokens = {token.character_id: token for token in scene.tokens.filter(character__archived=False)}
    if len(tokens.keys() | {character.id for character in characters}) > limits.TOKENS:
        raise Refusal(f"The limit for a scene is {limits.TOKENS} tokens.")
    arriving = [tokens.pop(one.id, Token(scene=scene, character=one)) for one in characters]
    new = [token for token in arriving if token._state.adding]
    widths = sizes.sizes_of(campaign, scene, [token.character for token in new])
    for token, size in zip(new, widths, strict=True):
        token.size = size
    standing = list(tokens.values())
    spots = _spots(scene, at)
    for token in arriving:
        free = (spot for spot in spots if _is_free(scene, token, spot, standing))
        yield token, scene.grid.snap(next(free, at), token.size)
        standing.append(token)


def join_the_party(tx: Tx, characters: Sequence[Character]) -> None:
    """Those of the party who have no token in play get one beside the rest of it, if it is on a map."""
    party = [one for one in shown.with_characters(tx.campaign) if one.character.with_the_party]
    placed = {token.character_id for token in party}
    missing = [one for one in characters if one.with_the_party and one.pk not in placed]
    standing = [token for token in party if not token.character.archived]
    if missing and standing:
        beside = min(standing, key=lambda token: (token.character.hidden, token.scene.secondary, token.pk))
        gather(tx, beside.scene, missing, beside.at)


def transfer(tx: Tx, token: Token, scene: Scene) -> Token:
    """The same character's token on another scene, in place of this one. The caller says where it stands."""
    if token.scene_id == scene.pk:
        return token
    kept = {name: getattr(token, name) for name in columns(Token) if not name.endswith("_id")}
    kept["moved"] = round(token.moved * token.scene.scale / scene.scale, 3)
    if token.scene.scale != scene.scale:
        [kept["size"]] = sizes.sizes_of(tx.campaign, scene, [token.character])
    tx.delete(token, alone=True)
    if earlier := scene.tokens.filter(character=token.character_id).first():
        earlier.character = token.character
        return tx.update(earlier, **kept)
    if scene.tokens.filter(character__archived=False).count() >= limits.TOKENS:
        raise Refusal(f"The limit for a scene is {limits.TOKENS} tokens.")
    return tx.create(Token(scene=scene, character=token.character, **kept))


def _spots(scene: Scene, at: Point) -> Iterator[Point]:
    grid, obstacles = scene.grid, barriers_of(scene).obstacles
    steps = range(-SPREAD, SPREAD + 1)
    # Rows of hexes lie less than a cell apart, so a stride of a whole one would skip some.
    stride = grid.cell * (1 if grid.kind in (GridKind.SQUARE, GridKind.NONE) else 0.7)
    for dx, dy in sorted(((dx, dy) for dy in steps for dx in steps), key=lambda step: math.hypot(*step)):
        spot = grid.snap((at[0] + dx * stride, at[1] + dy * stride))
        if scene.holds(spot) and not obstacles.blocks([at, spot]):
            yield spot


def _is_free(scene: Scene, token: Token, spot: Point, standing: Sequence[Token]) -> bool:
    body = replace(token.body(scene), centre=scene.grid.snap(spot, token.size))
    return not any(scene.grid.overlap(body, other.body(scene)) for other in standing)


def _check_walk(scene: Scene, token: Token, path: list[Point]) -> None:
    if token.character.reserved:
        raise Refusal(f"{token.character.name} is in the middle of an action that waits for an answer.")
    if (scene.walls or scene.doors) and barriers_of(scene).obstacles.blocks(path):
        raise Refusal("A wall or a shut door is in the way.")
    # Only what a rule has brought in can be solid, so most moves need no query.
    if LINKS in scene.campaign.memory and solids.is_stopped(scene, token, path):
        raise Refusal("Something solid is in the way.")


def names(characters: Sequence[Character]) -> str:
    return characters[0].name if len(characters) == 1 else f"{len(characters)} characters"
