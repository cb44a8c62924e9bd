"""Set-up that runs once in each process, and is copied for every later test that asks for it."""

import io
import pickle
from functools import wraps
from pathlib import Path
from uuid import UUID, uuid4

from django.apps import apps
from django.conf import settings
from django.db import connection, transaction

from tabletop.campaigns.models import Campaign, Member
from tabletop.maps.pictures.store import fingerprint


def made_once(build):
    """Remembers what `build(night)` makes of a new night, for each game and set of variants.

    A night that has been played in, or has company, is built on as usual.
    """
    made = {}

    @wraps(build)
    def build_or_copy(night):
        if (kind := _kind_of_new(night)) is None:
            return build(night)
        if kind in made:
            result = made[kind].copy_to(night)
        else:
            made[kind] = Original(night, result := build(night))
        # The first test and the later ones then start alike, with nothing cached.
        Campaign.objects.update(revision=uuid4())
        return result

    return build_or_copy


def _kind_of_new(night):
    campaign, *others = Campaign.objects.all()
    if others or campaign.seq or vars(night).keys() != {"id", "gm", "player", "other"}:
        return None
    if Member.objects.count() != len(night.seats):
        return None
    columns = [field.name for field in Campaign._meta.fields if field.name not in ("id", "created")]
    return campaign.ruleset, settings.MEDIA_ROOT, repr([getattr(campaign, name) for name in columns])


class Original:
    """A night's rows, files and objects. Each copy has new ids, since caches and throttles outlive a test."""

    def __init__(self, night, result):
        self.own_ids, self.row_ids = _ids_of(night), set()
        rows, files = {}, files_of(night)
        for model in apps.get_models():
            if model._meta.app_label not in ("accounts", "auth", "contenttypes", "sessions"):
                rows[table_of(model)] = found = rows_of(model)
                if found:
                    keys = model._base_manager.values_list("pk", flat=True)
                    self.row_ids |= {key for key in keys if isinstance(key, UUID)}
        self.contents = [path.read_bytes() for path in files]
        self.tiles = [{tile.name: tile.read_bytes() for tile in _tiles_of(path).glob("*")} for path in files]
        kept = {id(part): n for n, part in enumerate((night, *night.seats))}

        class Pickler(pickle.Pickler):
            def persistent_id(self, value):
                # As text, an id is replaced in the same way as one in a column or a file's name.
                return str(value) if isinstance(value, UUID) else kept.get(id(value))

        Pickler(stream := io.BytesIO()).dump((rows, files, vars(night), result))
        self.pickled = stream.getvalue()

    def copy_to(self, night):
        new_ids = {old: uuid4() for old in self.row_ids} | dict(
            zip(self.own_ids, _ids_of(night), strict=True)
        )
        pickled, kept = self.pickled, (night, *night.seats)
        for old, new in new_ids.items():
            pickled = pickled.replace(old.hex.encode(), new.hex.encode())
            pickled = pickled.replace(str(old).encode(), str(new).encode())

        class Unpickler(pickle.Unpickler):
            def persistent_load(self, key):
                return UUID(key) if isinstance(key, str) else kept[key]

        rows, files, attributes, result = Unpickler(io.BytesIO(pickled)).load()
        with transaction.atomic(), connection.cursor() as cursor:
            for model in (Member, Campaign):
                cursor.execute(f"DELETE FROM {table_of(model)}")
            insert(rows)
        for path, content, tiles in zip(files, self.contents, self.tiles, strict=True):
            write({path: content} | {_tiles_of(path) / name: tile for name, tile in tiles.items()})
        vars(night).update(attributes)
        return result


def _ids_of(night):
    return [night.id, *(row.pk for seat in night.seats for row in (seat.user, seat.member))]


def _tiles_of(path):
    name = path.relative_to(settings.MEDIA_ROOT).as_posix()
    return Path(settings.MEDIA_ROOT, "maps", "tiles", fingerprint(name))


def table_of(model):
    return connection.ops.quote_name(model._meta.db_table)


def rows_of(model):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {table_of(model)}")
        return cursor.fetchall()


def insert(rows_by_table):
    with transaction.atomic(), connection.cursor() as cursor:
        for table, rows in rows_by_table.items():
            if rows:
                cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(rows[0]))})", rows)


def files_of(night):
    folders = (Path(settings.MEDIA_ROOT).glob(f"*/{name}") for name in (night.id, night.id.hex))
    return [path for found in folders for folder in found for path in folder.rglob("*") if path.is_file()]


def write(contents):
    for path, content in contents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
