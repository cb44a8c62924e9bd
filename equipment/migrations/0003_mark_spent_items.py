from typing import Any

from django.db import migrations

from equipment.spent import mark_spent


def mark_in_every_campaign(apps: Any, schema_editor: Any) -> None:
    items, entries = apps.get_model("equipment", "Item"), apps.get_model("campaigns", "Entry")
    for campaign_id in set(items.objects.filter(archived=True).values_list("campaign_id", flat=True)):
        mark_spent(items.objects, entries.objects, campaign_id)


class Migration(migrations.Migration):
    dependencies = [("equipment", "0002_spent_items_and_requests")]

    operations = [migrations.RunPython(mark_in_every_campaign, migrations.RunPython.noop)]
