from django.db import models
from django.utils import timezone

from tabletop.campaigns.models import CampaignRow, topic_of
from tabletop.journal import secrecy


class Handout(CampaignRow):
    title = models.CharField(max_length=120)
    text = models.TextField(blank=True)  # Markdown.
    picture = models.CharField(max_length=200, blank=True)  # A name in the picture storage.
    audience = models.TextField(blank=True, default=secrecy.GM)
    archived = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        default_related_name = "handouts"

    def __str__(self) -> str:
        return self.title

    @property
    def seen_by(self) -> str:
        return secrecy.GM if self.archived else self.audience

    @property
    def revision(self) -> str:
        """Changes with the words, so that an editor can tell when someone else got there first."""
        return topic_of((self.title, self.text))
