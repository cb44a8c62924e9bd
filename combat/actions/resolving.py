"""Runs a command through the rules, and saves either its result or its question."""

import json
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from combat.actions import arrivals, summons, unseen
from combat.models import Privacy, Resolution
from combat.present import recap
from combat.present.cards import CardWriter
from tabletop.campaigns.models import Role, Step
from tabletop.characters import mentions
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal import secrecy
from tabletop.journal.commands import command
from tabletop.journal.tx import Tx
from tabletop.maps import measure, zones
from tabletop.rules import GM_RULING, Audience, Command, Refusal, runner
from tabletop.rules.errors import StaleTape
from tabletop.rules.lines import Note
from tabletop.rules.play import Summons
from tabletop.rules.tape import Question, Tape, Unattended

# These may run any combatant's turn handlers, so they concern everyone in the fight.
TURN_CHANGES = {f"table.{name}" for name in ("begin", "end_turn", "wait", "act_now", "leave", "finish")}


@dataclass
class Run:
    """One attempt to play an action to its end, inside a command."""

    tx: Tx
    loader: WorldLoader
    command: Command
    visibility: str = Privacy.TABLE
    rulings: list[str] = field(default_factory=list)  # Made around the rules, and shown with their lines.
    waiting: Resolution | None = None
    follows: bool = False  # It is a consequence, so its card goes under that of its cause.
    may_summon: bool = True

    def start(self) -> None:
        self.command = self.command.model_copy(update={"id": str(self.tx.entry.command_id)})
        if any(self.loader.characters[ref].reserved for ref in self._participants()):
            raise Refusal(
                "Another action is waiting for an answer. Answer it first, or have the GM cancel it."
            )
        self.resume(Tape())

    def at_once(self) -> None:
        """For what cannot wait: any question takes its default."""
        driver = Unattended(Tape(), runner.SYSTEM_RANDOM, self._terrain())
        self.resume(runner.drive(self.loader.world_with_secrets, self.command, driver).tape)

    def resume(self, tape: Tape) -> None:
        tx, loader, terrain = self.tx, self.loader, self._terrain()
        try:
            result = runner.run(loader.world_with_secrets, self.command, tape, terrain=terrain)
        except Refusal as refusal:
            raise Refusal(mentions.as_read_by(tx.viewer, str(refusal), loader.characters)) from None
        audience = self._write_card(result)
        if self.waiting:
            release(tx, loader, self.waiting)
        if result.question:
            self._pause(result.question, result.tape, audience)
        else:
            loader.save(tx, result.world)
            measure.apply_pushes(tx, result.pushes, terrain)
            if result.summons and self.may_summon:
                self._summon(result.summons, terrain)
            if result.zones:
                zones.lay(tx, result.zones, terrain)
            called = result.arrivals if self.may_summon else ()
            if called and (arrive := arrivals.bring_in(tx, loader, called, terrain)):
                both = [*arrive.targets, *(by for by, _ in called)]
                Run(tx, WorldLoader(tx.campaign, both), arrive, follows=True, may_summon=False).at_once()

    def _terrain(self) -> measure.MapTerrain:
        return measure.MapTerrain(self.tx.campaign, self.loader.characters, self.command.actor)

    def _summon(self, called: list[Summons], terrain: measure.MapTerrain) -> None:
        if joining := summons.bring_in(self.tx, self.loader, called, terrain):
            join = Command(action="table.join", targets=tuple(joining))
            # One who arrives calls nobody by arriving, or a rule could fill the campaign in one command.
            Run(
                self.tx, WorldLoader(self.tx.campaign, joining), join, follows=True, may_summon=False
            ).at_once()

    def _participants(self) -> set[str]:
        fight = self.loader.world.fight
        everyone = fight.order if fight and self.command.action in TURN_CHANGES else ()
        return {self.command.actor, *self.command.targets, *everyone} - {""}

    def _write_card(self, result: runner.Result) -> str:
        command, characters = self.command, self.loader.characters
        before, after = self.loader.world.fight, result.world.fight
        building = command.action in self.tx.campaign.ruleset.build_actions
        if building and not (result.question or self.waiting or characters[command.actor].in_fight):
            return characters[command.actor].played_by
        rulings = [Note(text, GM_RULING, None, Audience.TABLE) for text in self.rulings]
        cut = result.round_ended_at
        lines = [*result.lines, *rulings] if cut is None else result.lines[cut:]
        writer = CardWriter(self.loader, lines, command)
        card = writer.card()
        if cut is not None:
            earlier = [*result.lines[:cut], *rulings]
            card["earlier"] = CardWriter(self.loader, earlier, command).card()
        card["round"] = fight.round if (fight := after or before) else None
        card["waiting"] = result.question is not None
        if result.completed:
            card |= unseen.for_the_card(self.loader, command)
        audience = writer.readers
        if command.label and command.actor:
            named = (command.actor, *command.targets)
            audience = secrecy.widest(*(characters[ref].seen_by for ref in named))
        elif after and after.turn and (not before or not before.turn or before.round != after.round):
            card["heading"], audience = recap.round_title(after.round), secrecy.TABLE
        elif before and not after:
            card["heading"], audience = recap.FIGHT_OVER, secrecy.TABLE
        elif command.label:
            card["heading"], audience = command.label, secrecy.TABLE
        elif not (result.lines or result.question or self.waiting):
            return audience
        if self.visibility != Privacy.TABLE:
            audience = characters[command.actor].played_by
        if self.visibility == Privacy.BLIND:
            card = _blind(card)
        card["visibility"] = self.visibility
        if not self.visibility and (readers := self._unseen_readers(result)) != secrecy.TABLE:
            card["visibility"], audience = "unseen", readers
        if self.follows:
            self.tx.card_after(card, audience)
        else:
            self.tx.card(
                "resolution", card, audience, replaces=self.waiting.card_seq if self.waiting else None
            )
        return audience

    def _unseen_readers(self, result: runner.Result) -> str:
        """Who gets the card, as far as the rule's wish to be unseen goes."""
        before, after, ref = self.loader.world.actors, result.world.actors, self.command.actor
        # What happens to a hero is always explained.
        if not result.unseen or any(
            one.hero and one is not before[one.ref] for one in after.values() if one.ref != ref
        ):
            return secrecy.TABLE
        actor = self.loader.characters[ref]
        readers = actor.read_by if actor.hero else actor.played_by
        return secrecy.widest(readers, self.waiting.audience) if self.waiting else readers

    def _pause(self, question: Question, tape: Tape, audience: str) -> None:
        characters = self.loader.characters
        participants = sorted(self._participants() | ({question.who} if question.who else set()))
        if any(characters[ref].reserved for ref in participants):
            raise Refusal("Someone this involves is waiting on another question. Answer that one first.")
        for ref in participants:
            self.tx.update(characters[ref], reserved=True)
        shown = {
            "key": question.key,
            "prompt": mentions.parts(question.prompt, characters),
            "choices": [[value, mentions.parts(words, characters)] for value, words in question.choices],
            "default": question.default,
            "rule": [question.rule.id, question.rule.title, question.rule.source.value],
        }
        self.tx.create(
            Resolution(
                command=self.command.model_dump(mode="json"),
                tape=json.loads(json.dumps(tape)),
                question=shown,
                asks=characters.get(question.who or ""),
                participants=participants,
                rulings=self.rulings,
                visibility=self.visibility,
                audience=audience,
                card_seq=self.tx.entry.seq,
            )
        )


def _blind(card: dict[str, Any]) -> dict[str, Any]:
    told = ("actor", "action", "targets", "actor_face", "target_faces", "round", "waiting")
    return {key: value if key in told else secrecy.label(value, secrecy.GM) for key, value in card.items()}


def release(tx: Tx, loader: WorldLoader, resolution: Resolution) -> None:
    for ref in resolution.participants:
        if ref in loader.characters:
            tx.update(loader.characters[ref], reserved=False)
    tx.delete(resolution)


def _waiting(tx: Tx, resolution_id: UUID) -> tuple[Resolution, WorldLoader]:
    resolution = tx.campaign.resolutions.filter(pk=resolution_id).first()
    if resolution is None:
        raise Refusal("That question has already been settled.")
    return resolution, WorldLoader(tx.campaign, resolution.participants)


@command(Step.PLAY, allowed=Role.PLAYER)
def answer(tx: Tx, resolution_id: UUID, reply: str) -> None:
    resolution, loader = _waiting(tx, resolution_id)
    asked = loader.characters.get(str(resolution.asks_id))
    if not secrecy.may_read(tx.viewer, asked.played_by if asked else secrecy.GM):
        raise Refusal("That question has already been settled.")
    command = Command.model_validate(resolution.command)
    rulings = list(resolution.rulings)
    if asked and asked.owner_id not in (None, tx.viewer.member.pk):
        rulings.append(f"The GM answers for {loader.world.name(str(asked.pk))}.")
    about = mentions.as_read_by(
        secrecy.View(is_gm=True), command.label or "The change of turn", loader.characters
    )
    actor = loader.characters.get(command.actor) if command.label else None
    tx.describe(f"{actor.name}: {about}" if actor else about)
    tape = Tape.from_json(resolution.tape).answered(resolution.question["key"], reply)
    try:
        Run(tx, loader, command, resolution.visibility, rulings, resolution).resume(tape)
    except StaleTape:
        _close(
            tx,
            loader,
            resolution,
            "Stale: the rules or a sheet changed while this waited. Nothing was applied.",
        )


@command(Step.PLAY, allowed=Role.GM)
def cancel(tx: Tx, resolution_id: UUID) -> None:
    resolution, loader = _waiting(tx, resolution_id)
    tx.describe("Cancel an action")
    _close(tx, loader, resolution, "The GM cancels this. Nothing was applied.")


def _close(tx: Tx, loader: WorldLoader, resolution: Resolution, reason: str) -> None:
    """The dice that were thrown stay in the log."""
    paused = tx.campaign.entries.get(seq=resolution.card_seq)
    card = secrecy.labelled_value(paused.card) | {"waiting": False, "closed": reason, "ruling": True}
    tx.card("resolution", card, paused.audience, replaces=paused.seq)
    release(tx, loader, resolution)
