"""The quick ways to rows, against the querysets that they stand in for."""

from uuid import uuid4

import pytest
from django.http import Http404

from tabletop.campaigns.recent import recent
from tabletop.campaigns.rows import row_or_404, rows_of
from tabletop.characters.models import Character
from tabletop.journal.changes import row_json


def test_a_lookup_finds_what_a_queryset_does_and_only_in_its_campaign(night, game_night):
    ada, bo, rival = night.hero("Ada"), night.hero("Bo"), night.npc("Rival")
    campaign, stranger = night.campaign, game_night().hero("Ada")
    for wanted, queryset in (
        ({"hero": True, "order_by": ("-name",)}, campaign.characters.filter(hero=True).order_by("-name")),
        ({"id": {str(bo.pk), stranger.pk}}, campaign.characters.filter(pk=bo.pk)),
        ({"order_by": ("hero", "name"), "limit": 2}, campaign.characters.order_by("hero", "name")[:2]),
        ({"name": "' OR ''='"}, []),
        ({"id": set()}, []),
    ):
        assert list(map(row_json, rows_of(campaign, Character, **wanted))) == list(map(row_json, queryset))
    found = row_or_404(campaign, Character, ada.pk, defer=("sheet",))
    assert (found.get_deferred_fields(), found.sheet) == ({"sheet"}, ada.sheet)
    for missing in (stranger.pk, uuid4(), "no id", None, rival.pk):
        with pytest.raises(Http404):
            row_or_404(campaign, Character, missing, hero=True)


def test_recent_work_is_done_again_after_any_change(night):
    hero, counter = night.hero("Ada"), iter(range(9))
    assert [recent(night.campaign, key, counter.__next__) for key in "aab"] == [0, 0, 1]
    night.update(hero, name="Adah")
    assert recent(night.campaign, "a", counter.__next__) == 2
