"""Writing a campaign archive or a backup."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any
from uuid import UUID

from django.conf import settings
from django.db.models import Q

from tabletop.archive.bundles import pictures, rows
from tabletop.archive.bundles.container import MANIFEST, Manifest, Writer, writing
from tabletop.archive.bundles.rows import Model, Row
from tabletop.archive.models import UnfinishedImport
from tabletop.campaigns.models import Campaign, Entry, Member
from tabletop.db.transactions import snapshot
from tabletop.rules import registry

SECRET_KEY = "secret-key.json"


@dataclass(frozen=True)
class Report:
    """What an archive holds."""

    manifest: Manifest
    pictures: int
    warnings: list[str]

    def summary(self) -> dict[str, Any]:
        manifest = self.manifest
        counts = {
            str(model._meta.verbose_name_plural).replace(" ", "_"): manifest.rows.get(rows.label(model), 0)
            for model in rows.server_models()
            if rows.label(model) in manifest.rows and (model is not Campaign or manifest.kind == "backup")
        } | {"pictures": self.pictures}
        about = {"name": manifest.name, "game": manifest.game} if manifest.kind == "campaign" else {}
        return {
            "kind": manifest.kind,
            **about,
            "format": manifest.format,
            **counts,
            "warnings": self.warnings,
        }


def export_campaign(campaign_id: UUID, file: IO[bytes]) -> Report:
    with writing(file) as writer:
        with snapshot():
            campaign = Campaign.objects.get(pk=campaign_id)
            games = {campaign.game: campaign.ruleset.version}
            manifest = Manifest(kind="campaign", name=campaign.name, game=campaign.game, games=games)
            pictured: set[str] = set()
            for model in rows.campaign_models():
                found = rows.dump(model, **{rows.campaign_field(model): campaign_id})
                _write(writer, manifest, model, (without_accounts(model, row) for row in found), pictured)
        return _finish(writer, manifest, pictured)


def back_up(file: IO[bytes]) -> Report:
    with writing(file) as writer:
        with snapshot():
            unfinished = list(UnfinishedImport.objects.values_list("campaign_id", flat=True))
            played = set(Campaign.objects.exclude(pk__in=unfinished).values_list("game", flat=True))
            games = {game.key: game.version for game in registry.rulesets() if game.key in played}
            manifest = Manifest(kind="backup", games=games)
            pictured: set[str] = set()
            for model in rows.server_models():
                staged = Q(**{f"{rows.campaign_field(model)}__in": unfinished})
                whole = ~staged if model in rows.campaign_models() else Q()
                _write(writer, manifest, model, rows.dump(model, whole), pictured)
        # A guest has nothing but a cookie, which is only good with the key that signed it.
        key_file = settings.SECRET_KEY_FILE
        if key_file.exists():
            writer.lines(SECRET_KEY, [{"key": key_file.read_text().strip()}])
        return _finish(writer, manifest, pictured)


def without_accounts(model: Model, row: Row) -> Row:
    """Seats travel, and the accounts that sat in them stay behind, with this server's cache tokens."""
    if model is Campaign:
        row.pop("revision", None)
    if model is Member:
        row.pop("user_id", None)
    if model is Entry:
        row["changes"] = [change for change in row.get("changes", ()) if change["path"] != ["user_id"]]
        for change in row["changes"]:
            for side in ("before", "after"):
                if not change["path"] and "user_id" in change.get(side, ()):
                    change[side]["user_id"] = None
    return row


def _write(
    writer: Writer, manifest: Manifest, model: Model, found: Iterator[Row], pictured: set[str]
) -> None:
    def noting_pictures() -> Iterator[Row]:
        for row in found:
            pictured.update(pictures.names_in(model, row))
            yield row

    manifest.rows[rows.label(model)] = writer.lines(rows.file_name(model), noting_pictures())


def _finish(writer: Writer, manifest: Manifest, pictured: set[str]) -> Report:
    warnings = pictures.pack(writer, pictured)
    writer.lines(MANIFEST, [manifest.model_dump()])
    return Report(manifest, len(pictured) - len(warnings), warnings)
