"""Compiled queries against the ORM, whose private parts they use."""

from uuid import uuid4

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Case, When

from tabletop.campaigns.models import Entry
from tabletop.characters.models import Character
from tabletop.db import prepared
from tabletop.journal.changes import row_json


def with_owners(campaign_id, ids, name):
    found = Character.objects.filter(campaign=campaign_id, id__in=ids, archived=False).exclude(name=name)
    return found.select_related("owner").defer("sheet").order_by("name")


def test_rows_and_their_joins_are_the_orms(night, game_night, django_assert_num_queries):
    ids = [row.pk for row in (night.hero("Ada"), night.npc("Rival"), night.hero("%s", night.other))]
    compiled = prepared.select(with_owners)
    for arguments, count in [
        ((night.id, ids, "Nobody"), 3),
        ((night.id, ids[::-1], "%s"), 2),
        ((night.id, ids[:1], "' OR 1=1 --"), 1),
        ((night.id, [], ""), 0),
        ((game_night().id, ids, ""), 0),
    ]:
        expected, rows = list(with_owners(*arguments)), compiled(*arguments)
        assert rows == expected
        assert len(rows) == count
        with django_assert_num_queries(0):
            assert [row.owner for row in rows] == [row.owner for row in expected]
        assert list(map(row_json, rows)) == list(map(row_json, expected))


def test_tuples_are_the_orms(night):
    def columns(campaign_id):
        return Character.objects.filter(campaign=campaign_id).values_list(
            "owner__name", "id", "hero", "created"
        )

    ada = night.hero("Ada")
    assert prepared.select(columns)(night.id) == [("Pat", ada.pk, True, ada.created)]


def test_an_annotation_is_the_orms(night):
    def labelled(campaign_id, ids):
        found = Character.objects.filter(campaign=campaign_id).order_by("name")
        return found.annotate(picked=Case(When(id__in=ids, then="sheet")))

    ada, _ = night.hero("Ada"), night.npc("Rival")
    assert [row.picked for row in prepared.select(labelled)(night.id, [ada.pk])] == [ada.sheet, None]


def test_a_query_asked_early_keeps_its_place_among_the_writes(night):
    names = prepared.select(lambda row_id: Character.objects.filter(pk=row_id).values_list("name"))
    ada = night.hero("Ada")
    before = names.soon(ada.pk)
    ada.name = "Adelaide"
    prepared.update(ada, ["name"], wait=False)
    assert names(ada.pk) == [("Adelaide",)]
    assert before() == [("Ada",)]


def test_an_argument_that_is_altered_on_the_way_is_an_error(db):
    with pytest.raises(TypeError, match="does not reach its query"):
        prepared.select(lambda name: Character.objects.filter(name__startswith=name))("A")


def test_writes_are_read_back_by_the_orm(night):
    ada, rival = night.hero("Ada"), night.npc("Rival")
    ada.owner, ada.memory, ada.name = None, {"note": ["50%", None]}, "Unsaved"
    prepared.update(ada, ["owner_id", "memory"])
    assert row_json(Character.objects.get(pk=ada.pk)) == row_json(ada) | {"name": "Ada"}
    assert row_json(Character.objects.get(pk=rival.pk)) == row_json(rival)

    entry = Entry(campaign_id=night.id, seq=99, command_id=uuid4(), step="play", card={"text": "é"})
    prepared.insert(entry)
    assert row_json(Entry.objects.get(seq=99, result__isnull=True)) == row_json(entry)


def test_updating_a_row_that_has_gone_is_an_error(db):
    with pytest.raises(ObjectDoesNotExist):
        prepared.update(Character(name="Ghost"), ["name"])
