import json
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tabletop.handouts.models import Handout
from tabletop.journal import undo
from tests.support.copies import made_once


def picture(colour="red"):
    content = BytesIO()
    Image.new("RGB", (1024, 768), colour).save(content, "PNG")
    return SimpleUploadedFile("../../map.png", content.getvalue())


@pytest.fixture
@made_once
def letter(night):
    night.gm.post("handouts:new", title="Zarquon's letter", text="Meet at **dawn**", picture=picture())
    return Handout.objects.get()


def can_read(seat, handout):
    routes = ("handouts:detail", "handouts:popup", "handouts:picture")
    (status,) = {seat.get(route, handout.pk).status_code for route in routes}
    for query in ({}, {"q": "dawn"}):
        assert (str(handout.pk) in seat.get("handouts:list", **query).text) == (status == 200)
    return {200: True, 404: False}[status]


def popups(seat):
    return seat.catch_up().get("events", {}).get("handout", [])


def test_a_new_handout_is_the_gms_alone(night, letter):
    assert "<strong>dawn</strong>" in night.gm.get("handouts:detail", letter.pk).text
    assert (can_read(night.gm, letter), can_read(night.player, letter)) == (True, False)
    assert "Zarquon" not in json.dumps(night.player.catch_up())


def test_show_now_reaches_only_the_chosen(night, letter):
    night.gm.post(
        "handouts:share", letter.pk, readers="chosen", members=[night.player.member.pk], show_now="on"
    )
    assert (can_read(night.player, letter), can_read(night.other, letter)) == (True, False)
    assert popups(night.player) == [night.player.url("handouts:popup", letter.pk)]
    assert str(letter.pk) not in json.dumps(night.other.catch_up())


def test_sharing_quietly_opens_nothing_until_shown(night, letter):
    assert "Choose who" in night.gm.post("handouts:show", letter.pk).text
    assert "at least one" in night.gm.post("handouts:share", letter.pk, readers="chosen").text
    night.gm.post("handouts:share", letter.pk, readers="everyone")
    assert (can_read(night.other, letter), popups(night.other)) == (True, [])
    night.gm.post("handouts:show", letter.pk)
    assert len(popups(night.other)) == 1


def test_withdrawing_a_handout_withdraws_its_cached_picture_and_pop_up(night, letter):
    night.gm.post("handouts:share", letter.pk, readers="everyone", show_now="on")
    url = night.player.url("handouts:picture", letter.pk)
    cached = {"If-None-Match": night.player.client.get(url)["ETag"]}
    assert night.player.client.get(url, headers=cached).status_code == 304
    night.gm.post("handouts:share", letter.pk, readers="gm")
    assert night.player.client.get(url, headers=cached).status_code == 404
    assert popups(night.player) == []


def test_archiving_hides_and_restoring_brings_back_its_readers(night, letter):
    night.gm.post("handouts:share", letter.pk, readers="everyone")
    night.gm.post("handouts:archive", letter.pk)
    assert not can_read(night.player, letter)
    assert "Zarquon" not in night.player.get("handouts:list", archived=1).text
    assert "Zarquon" in night.gm.get("handouts:list", archived=1).text
    night.gm.post("handouts:restore", letter.pk)
    assert can_read(night.player, letter)


@pytest.mark.parametrize("route", ["edit", "share", "show", "archive", "restore"])
def test_only_a_gm_manages_handouts(night, letter, route):
    night.gm.post("handouts:share", letter.pk, readers="everyone")
    assert night.player.post(f"handouts:{route}", letter.pk, title="x", readers="gm").status_code == 404


def test_a_bad_picture_is_refused_and_the_words_are_kept(night):
    response = night.gm.post(
        "handouts:new", title="Clue", text="A long story", picture=SimpleUploadedFile("a.png", b"<html>")
    )
    assert response.status_code == 422
    assert "not a JPEG" in response.text
    assert "A long story" in response.text
    assert not Handout.objects.exists()


def test_the_later_of_two_writers_is_shown_the_conflict(night, letter):
    edit = {"title": letter.title, "revision": letter.revision}
    night.gm.post("handouts:edit", letter.pk, text="At noon", **edit)
    late = night.gm.post("handouts:edit", letter.pk, text="At dusk", **edit)
    assert (late.status_code, "At noon" in late.text, "At dusk" in late.text) == (409, True, True)
    edit["revision"] = late.context["form"]["revision"].value()
    night.gm.post("handouts:edit", letter.pk, text="At dusk", **edit)
    assert (Handout.objects.get().text, Handout.objects.get().picture) == ("At dusk", letter.picture)


def test_a_removed_picture_comes_back_on_undo(night, letter):
    night.gm.post("handouts:edit", letter.pk, title="x", revision=letter.revision, remove_picture="on")
    assert night.gm.get("handouts:picture", letter.pk).status_code == 404
    undo.undo(night.gm.viewer, None, night.campaign.seq)
    assert night.gm.get("handouts:picture", letter.pk).status_code == 200


def test_a_portrait_is_set_by_its_player_and_seen_by_the_table(night):
    hero = night.hero("Vesper")
    assert night.other.post("handouts:change_portrait", hero.pk, picture=picture()).status_code == 422
    assert night.player.post("handouts:change_portrait", hero.pk, picture=picture()).status_code == 204
    served = Image.open(BytesIO(night.other.get("handouts:portrait", hero.pk).content))
    assert (served.format, served.size) == ("WEBP", (1024, 768))
    night.player.post("handouts:remove_portrait", hero.pk)
    assert night.other.get("handouts:portrait", hero.pk).status_code == 404


def test_a_hidden_characters_portrait_is_hidden(night):
    lurker = night.npc("Zarquon", hidden=True)
    night.gm.post("handouts:change_portrait", lurker.pk, picture=picture())
    assert night.gm.get("handouts:portrait", lurker.pk).status_code == 200
    for route in ("handouts:portrait", "handouts:change_portrait"):
        assert night.player.get(route, lurker.pk).status_code == 404
