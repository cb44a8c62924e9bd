import hashlib
import json
import secrets
import uuid
from typing import Any, ClassVar, Self

from django.conf import settings
from django.db import models
from django.utils import timezone
from pydantic import ValidationError

from tabletop.accounts.models import NAME_LENGTH
from tabletop.rules import Effect, Ruleset, registry


def topic_of(row_id: object) -> str:
    """Says "this row changed" to pages that already know the row, and nothing to any other."""
    return hashlib.blake2s(str(row_id).encode(), digest_size=6).hexdigest()


class Journalled(models.Model):
    """A row that is only ever changed through `journal.Tx`. Never change its JSON values in place."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)

    # What undo or a rule sets, in place of removing a row that can be archived and has a past.
    taken_back: ClassVar[dict[str, object]] = {"archived": True}
    # Columns that a consequence works out. Undo leaves one that has changed since, and does not ask.
    derived: ClassVar[frozenset[str]] = frozenset()
    # A column that holds other rows' ids, and whether undo leaves this row while such a column has its id.
    names_rows_in: ClassVar[str] = ""
    kept_while_named: ClassVar[bool] = False

    class Meta:
        abstract = True

    @property
    def subject_id(self) -> uuid.UUID | None:
        """The character or page in whose history a change to this row belongs."""
        return None

    def topics(self, fields: set[str]) -> list[str]:
        """Which live fragments go stale when these fields change. `noticed_by` says who is told."""
        return [str(self._meta.model_name)]

    def noticed_by(self, fields: set[str]) -> str:
        """The audience who may learn that these fields have changed: the whole table, unless overridden."""
        return "*"  # `secrecy.TABLE`, which lies in a layer above.


RULE_COLUMNS = ("variants", "confirmed", "definition", "condition_art")


class Campaign(Journalled):
    name = models.CharField(max_length=100)
    game = models.CharField(max_length=40)
    variants = models.JSONField(default=dict, blank=True)  # Only those that differ from their defaults.
    version = models.PositiveSmallIntegerField(default=1)  # Of the ruleset that wrote `variants`.
    definition = models.JSONField(null=True, blank=True)  # Of a game that is data: see `Ruleset.shape`.
    confirmed = models.JSONField(default=dict, blank=True)  # Assumed values that the GM has accepted.
    memory = models.JSONField(default=dict, blank=True)
    fight = models.JSONField(null=True, blank=True)  # The running rules.fight.Fight.
    condition_art = models.JSONField(default=dict, blank=True)  # The GM's, like `Ruleset.emblems`.
    backdrop = models.CharField(max_length=200, blank=True)  # A name in the picture storage.
    music = models.JSONField(default=dict, blank=True)  # What each layer plays: see music/cues.py.
    has_clocks = models.BooleanField(default=False, editable=False)  # Kept by clocks/consequences.py.
    players_see_odds = models.BooleanField(default=False)
    free_movement = models.BooleanField(default=False)  # Moving a token spends no action.
    dice_dialect = models.CharField(max_length=10, blank=True, default="")  # One of `notation.DIALECTS`.
    archived = models.BooleanField(default=False)
    seq = models.PositiveIntegerField(default=0)  # Of the newest journal entry.
    revision = models.UUIDField(null=True, editable=False)  # See row_cache.py.
    created = models.DateTimeField(default=timezone.now)

    derived = frozenset({"music", "has_clocks"})
    _shaped: tuple[object, Ruleset] | None = None  # Finding it again would read the whole definition.

    def __str__(self) -> str:
        return self.name

    @property
    def ruleset(self) -> Ruleset:
        if self.definition is None:
            return registry.ruleset(self.game)
        if self._shaped is None or self._shaped[0] is not self.definition:
            self._shaped = (self.definition, registry.shaped(self.game, self.definition))
        return self._shaped[1]

    @property
    def has_chases(self) -> bool:
        return self.ruleset.chase_check is not None

    def load_variants(self) -> Any:
        return self.ruleset.load("variants", self.variants, self.version)

    def topics(self, fields: set[str]) -> list[str]:
        names = {"fight": "fight", "memory": "memory", **dict.fromkeys(RULE_COLUMNS, "rules")}
        names |= {"backdrop": "backdrop", "music": "music"}
        return [names.get(field, "campaign") for field in fields if field != "has_clocks"]


class CampaignRow(Journalled):
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE)

    class Meta:
        abstract = True


class Role(models.TextChoices):
    GM = "gm", "GM"
    PLAYER = "player", "Player"
    SPECTATOR = "spectator", "Spectator"


class Member(CampaignRow):
    """A seat at the table. It has no user after an import, until someone reclaims it."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL, related_name="seats"
    )
    name = models.CharField(max_length=NAME_LENGTH)
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    archived = models.BooleanField(default=False)  # Removed from the table.
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        default_related_name = "members"
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_a_user")]

    def __str__(self) -> str:
        return self.name


UNREADABLE = Effect(name="A damaged rule", text="It cannot be read, and does nothing.", secret=True)


class WrittenRule(CampaignRow):
    """A rule that someone at the table wrote: a `rules.Effect`, whose id is this row's."""

    effect = models.JSONField()
    author = models.ForeignKey(Member, null=True, blank=True, on_delete=models.SET_NULL, related_name="+")
    approved = models.BooleanField(default=True)  # A player's rule does nothing until the GM approves it.
    archived = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    was_public = False  # When the row was read.

    class Meta:
        default_related_name = "written_rules"

    def __str__(self) -> str:
        return self.load().name

    def load(self) -> Effect:
        """A damaged row, such as an edited backup may hold, loads as a rule that does nothing."""
        try:
            effect = Effect.model_validate(self.effect)
        except ValidationError:
            effect = UNREADABLE
        return effect.model_copy(update={"id": self.id.hex})

    @property
    def is_secret(self) -> bool:
        return not isinstance(self.effect, dict) or bool(self.effect.get("secret"))

    def loads(self) -> bool:
        return self.load().model_copy(update={"id": ""}) != UNREADABLE

    def topics(self, fields: set[str]) -> list[str]:
        return ["rules"]

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        row = super().from_db(*args, **kwargs)
        row.was_public = "effect" not in row.get_deferred_fields() and not row.is_secret
        return row

    def noticed_by(self, fields: set[str]) -> str:
        """Only the GM hears of a rule that is secret both before and after the change."""
        return "*" if self.was_public or not self.is_secret else ""


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Invitation(models.Model):
    """The link that seats a newcomer. It is a credential, so it stays out of the journal and of exports."""

    campaign = models.OneToOneField(Campaign, on_delete=models.CASCADE, primary_key=True)
    token = models.CharField(max_length=40, unique=True, default=new_token)

    def __str__(self) -> str:
        return f"Invitation to {self.campaign}"


class Step(models.TextChoices):
    PLAY = "play"  # What the Undo button walks back through.
    EDIT = "edit"  # Undo steps over it; it can be reversed by itself.
    RECORD = "record"  # Never reversed: talk, seats and the like.
    UNDO = "undo"
    REDO = "redo"


class EntryPart(models.Model):
    """Some of the changes of an entry that is too large to store in one step. See `journal/parts.py`."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="+")
    command_id = models.UUIDField()  # The entry's. No foreign key, since the parts are stored first.
    key = models.UUIDField()
    number = models.PositiveIntegerField()
    text = models.TextField()  # A JSON list.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key", "number"], name="entry_part_once")]

    def __str__(self) -> str:
        return f"Part {self.number} of {self.key}"


class ChangesField(models.JSONField):
    """Always reads as a list, though the column may only name the `EntryPart`s that hold it."""

    def from_db_value(self, *args: Any) -> Any:
        stored = super().from_db_value(*args)
        if not (isinstance(stored, dict) and "parts" in stored):
            return stored
        texts = EntryPart.objects.filter(key=stored["key"]).order_by("number").values_list("text", flat=True)
        if len(texts) != stored["parts"]:
            raise EntryPart.DoesNotExist(f"An entry has {len(texts)} of its {stored['parts']} parts.")
        return [change for text in texts for change in json.loads(text)]

    def deconstruct(self) -> Any:
        """The column is an ordinary one, which no migration needs to rewrite."""
        name, _, args, options = super().deconstruct()
        return name, "django.db.models.JSONField", args, options


class Entry(models.Model):
    """One command. Only `undone` and `replaced`, which later entries imply, are ever updated."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="entries", db_index=False)
    seq = models.PositiveIntegerField()
    command_id = models.UUIDField()
    member = models.ForeignKey(Member, null=True, on_delete=models.SET_NULL, related_name="+", db_index=False)
    created = models.DateTimeField(default=timezone.now)
    step = models.CharField(max_length=6, choices=Step)
    summary = models.TextField()  # For the GM alone.
    kind = models.CharField(max_length=30, blank=True)  # Of card, if any: its template is cards/KIND.
    audience = models.TextField(blank=True)
    card = models.JSONField(null=True, blank=True)
    changes = ChangesField(default=list)
    subjects = models.TextField(blank=True)  # Ids of the characters and pages changed, separated by spaces.
    result = models.JSONField(null=True, blank=True)
    reverses = models.PositiveIntegerField(null=True, blank=True)
    replaces = models.PositiveIntegerField(null=True, blank=True)
    undone = models.BooleanField(default=False)
    replaced = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "seq"], name="entry_seq_once"),
            models.UniqueConstraint(fields=["campaign", "command_id"], name="entry_command_once"),
        ]
        indexes = [
            models.Index(fields=["campaign", "seq"], condition=~models.Q(kind=""), name="entry_cards"),
            models.Index(fields=["campaign", "step", "undone", "seq"], name="entry_undo"),
        ]

    def __str__(self) -> str:
        return f"{self.seq}: {self.summary}"
