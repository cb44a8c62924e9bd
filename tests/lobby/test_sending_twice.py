"""A request that makes something, sent again because its answer was lost, makes it once."""

import re
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse

from tabletop.campaigns.models import Campaign
from tests.archive.support import exported
from tests.support.tables import GameNight


def id_in(page):
    return re.search(r'name="command_id" value="(.*?)"', page.text)[1]


def send_archive(client, archive, command_id):
    sent = {"file": SimpleUploadedFile("night.zip", archive)}
    return client.post(reverse("archive:import"), sent, headers={"X-Command-Id": str(command_id)})[
        "HX-Redirect"
    ]


def with_password(seat):
    seat.user.set_password("lantern moss")
    seat.user.save()
    seat.client.force_login(seat.user)
    return seat.client


def test_an_archive_sent_again_with_the_same_id_makes_one_campaign(night):
    client, archive, once = with_password(night.gm), exported(night.id), uuid4()
    first = send_archive(client, archive, once)
    assert send_archive(client, archive, once) == first
    assert Campaign.objects.count() == 2
    assert send_archive(client, archive, uuid4()) != first
    assert send_archive(with_password(night.player), archive, once) != first


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time")
def test_two_copies_of_an_import_at_once_make_one_campaign(transactional_db):
    night = GameNight()
    cookies, archive, once = with_password(night.gm).cookies, exported(night.id), uuid4()

    def send(_):
        client = Client()
        client.cookies.update(cookies)
        try:
            return send_archive(client, archive, once)
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(send, range(3)))) == 1
    assert Campaign.objects.count() == 2


def test_the_new_campaign_form_makes_one_unless_it_is_filled_in_differently(night):
    client, url = with_password(night.gm), reverse("campaigns:new")
    sent = {"name": "Sequel", "game": "wits", "command_id": id_in(client.get(url))}
    assert client.post(url, sent)["Location"] == client.post(url, sent)["Location"]
    client.post(url, sent | {"name": "Prequel"})
    assert sorted(Campaign.objects.values_list("name", flat=True)) == ["Prequel", "Sequel", "Test night"]


def test_the_blank_scene_form_makes_one_scene(night):
    sent = {"name": "Yard", "grid_kind": "square", "columns": 5, "rows": 5}
    sent["command_id"] = id_in(night.gm.get("maps:scenes"))
    for _ in range(2):
        night.gm.client.post(night.gm.url("maps:scenes"), sent)
    assert night.campaign.scenes.count() == 1
