from uuid import uuid4

import pytest
from django.http import Http404

from tabletop.campaigns.recent import recent
from tabletop.campaigns.rows import row_or_404
from tabletop.characters.models import Character


def test_a_row_is_found_only_in_its_own_campaign(night, game_night):
    ada, stranger = night.hero("Ada"), game_night().hero("Bo")
    assert row_or_404(night.campaign, Character, str(ada.pk)).name == "Ada"
    for missing in (stranger.pk, uuid4(), "no id", None):
        with pytest.raises(Http404):
            row_or_404(night.campaign, Character, missing)


def test_recent_work_is_done_again_after_any_change(night):
    hero, counter = night.hero("Ada"), iter(range(9))
    assert [recent(night.campaign, key, counter.__next__) for key in "aab"] == [0, 0, 1]
    night.update(hero, name="Adah")
    assert recent(night.campaign, "a", counter.__next__) == 2
