import uuid

from django.db import models


class UnfinishedImport(models.Model):
    """Marks a campaign whose rows are still arriving. Nobody has a seat in it, and backups leave it out."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign_id = models.UUIDField(unique=True)  # No foreign key: the mark comes first and goes last.
    expires = models.DateTimeField()  # After this its rows may be cleared, and it can add no more.

    def __str__(self) -> str:
        return f"Import of {self.campaign_id}"
