from typing import Any, ClassVar, Self
from uuid import UUID

from django.db import models
from django.utils import timezone

from tabletop import rules
from tabletop.campaigns.models import CampaignRow, Member, topic_of
from tabletop.characters.models import NAME_LENGTH, Character
from tabletop.journal import secrecy


class Thing(CampaignRow):
    name = models.CharField(max_length=NAME_LENGTH)
    data = models.JSONField()
    version = models.PositiveSmallIntegerField(default=1)  # Of the ruleset that wrote `data`.
    hidden = models.BooleanField(default=False)  # Not shown to players yet. Never true of a carried item.
    archived = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def noticed_by(self, fields: set[str]) -> str:
        """Only the GM hears of one that is hidden both before and after the change."""
        was_shown = "hidden" in fields and "created" not in fields
        return secrecy.GM if self.hidden and not was_shown else secrecy.TABLE


class CatalogueEntry(Thing):
    class Meta:
        default_related_name = "catalogue"
        verbose_name_plural = "catalogue entries"

    @property
    def read_by(self) -> str:
        return secrecy.GM if self.hidden or self.archived else secrecy.TABLE

    def load(self, game: rules.Ruleset) -> rules.Item:
        return rules.Item(self.name, game.load("item", self.data, self.version), ref=str(self.id))


class Item(Thing):
    """Carried by a character, or with none, in the party's stash."""

    character = models.ForeignKey(Character, null=True, blank=True, on_delete=models.CASCADE)
    quantity = models.PositiveIntegerField(default=1)
    slot = models.CharField(max_length=40, blank=True)
    spent = models.BooleanField(default=False)  # Archived by a rule or by undo, so not there to restore.

    taken_back: ClassVar[dict[str, object]] = {"archived": True, "spent": True, "slot": ""}
    held_by: UUID | None = None  # The character who carried it when it was read.

    class Meta:
        default_related_name = "items"

    @property
    def subject_id(self) -> UUID | None:
        return self.character_id

    @property
    def read_by(self) -> str:
        if self.character:
            return self.character.played_by if self.archived else self.character.read_by
        return secrecy.GM if self.hidden else secrecy.TABLE

    def load(self, game: rules.Ruleset) -> rules.Item:
        data = game.load("item", self.data, self.version)
        return rules.Item(self.name, data, self.quantity, self.slot, str(self.id))

    def topics(self, fields: set[str]) -> list[str]:
        # "item" also reaches whoever held it before.
        moved = self.character_id is None or "character_id" in fields
        return [topic_of(self.character_id), *(["item"] if moved else [])]

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        row = super().from_db(*args, **kwargs)
        row.held_by = None if "character_id" in row.get_deferred_fields() else row.character_id
        return row

    def noticed_by(self, fields: set[str]) -> str:
        """Those who see its holder, or the one who held it before the change. The stash has no holder."""
        moved = "character_id" in fields and "created" not in fields
        holders = {self.character_id, self.held_by} if moved else {self.character_id}
        if None in holders:
            return super().noticed_by(fields)
        if not moved and Item.character.is_cached(self) and self.character:
            return self.character.seen_by
        return secrecy.widest(*(one.seen_by for one in Character.objects.filter(pk__in=[*map(str, holders)])))


class GearRequest(CampaignRow):
    """A player's change of gear that the game leaves to the GM. Nothing has changed while it waits."""

    member = models.ForeignKey(Member, on_delete=models.CASCADE)
    action = models.CharField(max_length=40)  # A key of `limits.ACTIONS`.
    arguments = models.JSONField()
    summary = models.TextField()  # What would happen. The player may read this and the reasons.
    reasons = models.TextField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        default_related_name = "gear_requests"

    def __str__(self) -> str:
        return self.summary

    @property
    def read_by(self) -> str:
        return secrecy.members(self.member_id)
