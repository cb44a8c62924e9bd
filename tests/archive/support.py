import io
import json
import zipfile

from django.core.files.storage import default_storage
from PIL import Image

from tabletop.archive.bundles import packing, rows, unpacking
from tabletop.archive.bundles.container import Bundle
from tabletop.archive.bundles.contents import read_contents


def picture(colour):
    encoded = io.BytesIO()
    Image.new("RGB", (8, 8), colour).save(encoded, "WEBP")
    return encoded.getvalue()


def exported(campaign_id):
    file = io.BytesIO()
    packing.export_campaign(campaign_id, file)
    return file.getvalue()


def backed_up():
    file = io.BytesIO()
    packing.back_up(file)
    return file.getvalue()


def surveyed(content):
    return read_contents(Bundle(io.BytesIO(content)))


def imported(content, gm=None):
    return unpacking.import_campaign(surveyed(content), gm)


def members_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return file.getvalue()


def edited(content, member, change):
    """The archive with `change` applied to the last JSON line of one member."""
    members = members_of(content)
    *lines, last = members[member].splitlines()
    value = json.loads(last)
    change(value)
    return zipped({**members, member: b"\n".join([*lines, json.dumps(value).encode()])})


def stored_files(folder=""):
    if not default_storage.exists(folder):
        return []
    folders, files = default_storage.listdir(folder)
    return [f"{folder}{name}" for name in files] + [
        name for inner in folders for name in stored_files(f"{folder}{inner}/")
    ]


def everything():
    """Every row and every stored file."""
    return {rows.label(model): list(rows.dump(model)) for model in rows.server_models()}, sorted(
        stored_files()
    )


def empty_the_server():
    for model in reversed(rows.server_models()):
        model.objects.all().delete()
    for name in stored_files():
        default_storage.delete(name)
