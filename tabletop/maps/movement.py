"""Counts a token's moves against its character's turn."""

from collections.abc import Sequence

from django.utils.functional import cached_property

from tabletop.characters.status import has_the_turn
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import secrecy
from tabletop.journal.tx import Tx
from tabletop.maps.difficult_ground import extra_cells
from tabletop.maps.geometry.segments import Point
from tabletop.maps.models import Token
from tabletop.rules import Command, Play, World, movement, runner
from tabletop.rules.fight import Fight
from tabletop.rules.tape import Driver, Tape


class TurnMovement:
    """The moves of one command. Sheets are loaded only if a move has to be paid for."""

    def __init__(self, tx: Tx) -> None:
        self._tx = tx
        self._flags: list[tuple[str, str]] = []  # Each with its audience.

    def walk(self, token: Token, path: Sequence[Point]) -> float:
        """Pay for a path, and return the cells that the token has now walked this turn."""
        if not self.counts(token):
            return token.moved
        scene, character = token.scene, token.character
        extra = extra_cells(token, path) if scene.zones else 0
        token.slowed = round(extra * scene.scale, 1)
        moved = round(token.moved + scene.grid.length(path) + extra, 3)
        if not self._tx.campaign.free_movement and moved > token.moved:
            distance = round(scene.grid.counted(moved) * scene.scale, 1)
            in_truth = self._under_secret_rules(str(character.pk), distance)
            if problem := movement.walk(self._play, str(character.pk), distance):
                self._flags.append((f"{character.name} {problem}", character.played_by))
            if in_truth and in_truth != problem:
                self._flags.append((f"By a secret rule, {character.name} {in_truth}", secrecy.GM))
            self._save()
        return moved

    def refund(self, token: Token) -> None:
        if token.character.in_fight:
            movement.refund(self._play, str(token.character_id))
            self._save()

    def report(self) -> str | None:
        """Log the moves that were not allowed, for their players and the GM. Returns that, for the mover."""
        if not self._flags:
            return None
        lines = [secrecy.label(text, audience) for text, audience in self._flags]
        self._tx.card("flag", {"lines": lines}, secrecy.widest(*(audience for _, audience in self._flags)))
        return " ".join(secrecy.reveal(self._tx.viewer, secrecy.label(lines, secrecy.TABLE))) or None

    def _under_secret_rules(self, ref: str, distance: float) -> str:
        """What they would not allow. A move is paid for without them, since its cost would give them away."""
        world = self._loader.world_with_secrets
        return "" if world is self._loader.world else movement.walk(_moving_in(world), ref, distance)

    def counts(self, token: Token) -> bool:
        """The GM plays a character who has no player, on its turn. Any other drag of theirs repositions."""
        character, fight = token.character, self._tx.campaign.fight
        if not (token.scene.shown and character.in_fight and fight) or character.reserved:
            return False
        if not self._tx.viewer.is_gm:
            return True
        ref, acting = str(character.pk), Fight.model_validate(fight).acting
        if character.owner_id not in (None, self._tx.viewer.member.pk) or ref not in acting:
            return False
        return len(acting) == 1 or has_the_turn(self._loader.world, ref)

    @cached_property
    def _loader(self) -> WorldLoader:
        return WorldLoader(self._tx.campaign)

    @cached_property
    def _play(self) -> Play:
        return _moving_in(self._loader.world)

    def _save(self) -> None:
        if self._play.world is not self._loader.world:
            self._loader.save(self._tx, self._play.world)
            self._play.world = self._loader.world


def _moving_in(world: World) -> Play:
    return Play(world, Command(action="table.move"), Driver(Tape(), runner.SYSTEM_RANDOM))
