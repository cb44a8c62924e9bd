"""Saves the demo campaigns and the schemas as they are now: python -m tests.archive.save

Run it when the format, or a game's version, goes up. Archives of earlier formats are left as they are.
"""

import io
import json
import os
import tempfile
from pathlib import Path

SAVED = Path(__file__).parent / "saved"


def smaller(picture):
    """The same size in pixels and a fraction of it in bytes, since the archives are kept for ever."""
    from PIL import Image

    with Image.open(io.BytesIO(picture)) as original:
        blank = io.BytesIO()
        Image.new("RGB", original.size, "gray").save(blank, original.format)
    return blank.getvalue()


def save():
    from tabletop import demo
    from tabletop.archive.bundles.container import FORMAT
    from tabletop.campaigns.models import Campaign
    from tabletop.db import upgrade
    from tests.archive import schemas, support

    upgrade.migrate()
    demo.install()
    for campaign in Campaign.objects.all():
        members = support.members_of(support.exported(campaign.pk))
        members |= {
            name: smaller(content) for name, content in members.items() if name.startswith("pictures/")
        }
        rules = f"-{campaign.ruleset.version}" if campaign.ruleset.version > 1 else ""
        (SAVED / f"format-{FORMAT}-{campaign.game}{rules}.zip").write_bytes(support.zipped(members))
    lines = (
        f'"{part}": {{"version": {described["version"]}, "fields": {{\n'
        + ",\n".join(
            f"  {json.dumps(path)}: {json.dumps(facts)}"
            for path, facts in sorted(described["fields"].items())
        )
        + "\n}}"
        for part, described in schemas.describe().items()
    )
    (SAVED / "schemas.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    import django

    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"ROUNDKEEPER_DATA": folder, "DATABASE_URL": "", "REDIS_URL": ""}
        os.environ["DJANGO_SETTINGS_MODULE"] = "tabletop.settings"
        django.setup()
        save()
