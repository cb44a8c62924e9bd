import re

import pytest
from django.contrib.auth import get_user
from django.core.cache import cache
from django.test import Client
from django.urls import reverse

from tabletop.accounts import actions as accounts
from tabletop.accounts.models import User
from tabletop.campaigns.models import Campaign, Member, Role
from tabletop.lobby import actions


@pytest.fixture(autouse=True)
def no_earlier_attempts():
    cache.clear()


def invitation(night):
    night.gm.post("campaigns:invitation")
    return re.search(r"/join/[\w-]+/", night.gm.get("campaigns:members").text)[0]


def seat_link(night, seat):
    return re.search(r"/seat/[\w-]+/", night.gm.post("campaigns:seat_link", seat.member.pk).text)[0]


def opens(client, campaign_id):
    return client.get(reverse("campaigns:campaign", args=[campaign_id])).status_code == 200


def test_a_new_campaign_has_its_gm_an_invitation_and_a_checklist(client, db):
    client.force_login(accounts.create_account("Ada", "lantern moss"))
    assert client.get("/").url == "/new/"
    page = client.post("/new/", {"name": "<script>Salt</script>", "game": "wits"}, follow=True).text
    assert list(Member.objects.values_list("name", "role")) == [("Ada", Role.GM)]
    assert "To your first fight" in page
    assert "/join/" in page
    assert "<script>Salt" not in page


def test_the_checklist_goes_once_a_fight_has_begun(night):
    fighters = night.hero("Wren"), night.npc("Thug")
    assert "To your first fight" in night.gm.get("campaigns:campaign").text
    assert "To your first fight" not in night.player.get("campaigns:campaign").text
    night.start_fight(*fighters)
    assert "To your first fight" not in night.gm.get("campaigns:campaign").text


def test_a_guest_or_an_unknown_game_starts_no_campaign(client, db):
    client.force_login(accounts.create_guest("Pat"))
    assert "Set a password" in client.post("/new/", {"name": "Salt", "game": "wits"}).text
    client.force_login(accounts.create_account("Ada", "lantern moss"))
    assert 'value="Salt"' in client.post("/new/", {"name": "Salt", "game": "chess"}).text
    assert not Campaign.objects.exists()


def test_a_name_is_enough_to_join_and_joining_twice_gives_one_seat(night, client):
    link = invitation(night)
    for _ in range(2):
        assert client.post(link, {"name": "王小明"}).url == night.gm.url("combat:table")
    member = night.campaign.members.get(name="王小明")
    assert (member.role, member.user, member.user.is_guest) == (Role.PLAYER, get_user(client), True)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("pat", "already called"), ("  ", "required"), ("x" * 61, "at most 60"), ("a\0", "Null")],
)
def test_a_bad_name_seats_nobody_and_makes_no_account(night, client, name, cause):
    assert cause in client.post(invitation(night), {"name": name}).text
    assert (night.campaign.members.count(), User.objects.count()) == (3, 3)


def test_an_invitation_ends_when_it_is_replaced_revoked_or_archived(night, client):
    first, second = invitation(night), invitation(night)
    assert (client.get(first).status_code, client.get(second).status_code) == (404, 200)
    night.gm.post("campaigns:invitation", revoke="")
    assert client.post(second, {"name": "Late"}).status_code == 404
    third = invitation(night)
    night.gm.post("campaigns:set_archived")
    assert client.post(third, {"name": "Late"}).status_code == 404


def test_joining_is_throttled(night):
    link = invitation(night)
    statuses = [Client().post(link, {"name": f"Guest {n}"}).status_code for n in range(31)]
    assert statuses == [302] * 30 + [429]


def test_players_never_see_the_invitation(night):
    token = invitation(night).split("/")[2]
    assert token not in night.player.get("campaigns:campaign").text
    assert token not in str(list(night.campaign.entries.values()))


def test_a_seat_link_opens_that_seat_and_never_the_account_behind_it(night, client):
    accounts.set_credentials(night.player.user, "Pat", "lantern moss")
    night.player.client.force_login(night.player.user)
    private = actions.create_campaign(night.player.user, "Pat's own game", "wits")
    hero = night.hero("Wren")
    link = seat_link(night, night.player)

    assert client.get(link).status_code == 200
    assert opens(night.player.client, night.id)
    client.post(link)

    hero.refresh_from_db()
    assert hero.owner.user == get_user(client) != night.player.user
    assert (opens(client, night.id), opens(client, private.pk)) == (True, False)
    assert (opens(night.player.client, night.id), opens(night.player.client, private.pk)) == (False, True)
    assert Client().post(link).status_code == 410


def test_a_seat_links_token_is_no_account_link(night, client):
    link = seat_link(night, night.player)
    client.post(link)
    assert Client().post(link.replace("/seat/", "/signin/")).status_code == 404


def test_an_empty_seat_is_reclaimed_into_the_account_that_opens_its_link(night, client):
    night.update(night.player.member, user=None)
    assert "Empty seat" in night.gm.get("campaigns:members").text
    returning = accounts.create_account("Patricia", "lantern moss")
    client.force_login(returning)
    client.post(seat_link(night, night.player))
    assert Member.objects.get(name="Pat").user == returning


def test_someone_who_joined_again_can_go_back_to_their_old_seat(night):
    night.other.client.post(seat_link(night, night.player))
    assert Member.objects.get(name="Pat").user == night.other.user
    assert Member.objects.get(name="Olu").user is None


def test_a_gm_who_opens_a_seat_link_keeps_their_seat_and_spends_nothing(night, client):
    link = seat_link(night, night.player)
    assert night.gm.client.post(link).status_code == 422
    assert night.gm.viewer.member.user == night.gm.user
    assert client.post(link).status_code == 302


def test_a_removed_member_is_shut_out_until_seated_again(night, client):
    link, invite = seat_link(night, night.player), invitation(night)
    night.gm.post("campaigns:remove_member", night.player.member.pk)
    assert not opens(night.player.client, night.id)
    assert "Test night" not in night.player.client.get("/", follow=True).text
    assert client.post(link).status_code == 404
    assert "no longer have a seat" in night.player.client.post(invite, {"name": "Not Pat"}).text
    night.gm.post("campaigns:restore_member", night.player.member.pk)
    assert opens(night.player.client, night.id)


def test_a_campaign_always_keeps_a_gm(night):
    gwen, pat = night.gm.member.pk, night.player.member.pk
    assert "needs a GM" in night.gm.post("campaigns:member", gwen, name="Gwen", role="player").text
    assert "needs a GM" in night.gm.post("campaigns:leave").text
    night.gm.post("campaigns:member", pat, name="Pat", role="gm")
    assert night.player.post("campaigns:member", gwen, name="Gwen", role="spectator").status_code == 204
    assert night.gm.get("campaigns:members").status_code == 404


def test_links_that_a_former_gm_may_have_kept_stop_working(night, client):
    night.update(night.other.member, role=Role.GM)
    kept = re.search(r"/seat/[\w-]+/", night.other.post("campaigns:seat_link", night.gm.member.pk).text)[0]
    night.gm.post("campaigns:remove_member", night.other.member.pk)
    assert client.post(kept).status_code == 404


def test_an_archived_campaign_is_read_only_until_it_is_reopened(night):
    night.gm.post("campaigns:set_archived")
    assert opens(night.player.client, night.id)
    assert "archived" in night.gm.post("campaigns:settings", name="Renamed").text
    night.gm.post("campaigns:set_archived", reopen="")
    night.gm.post("campaigns:settings", name="Renamed", players_see_odds="on")
    assert (night.campaign.name, night.campaign.players_see_odds) == ("Renamed", True)


CAMPAIGN_ROUTES = ["invitation", "settings", "set_archived", "edit_rule", "reset_rule", "confirm_assumed"]
MEMBER_ROUTES = ["member", "remove_member", "restore_member", "seat_link"]


def test_only_this_campaigns_gm_runs_it(night, game_night):
    elsewhere = game_night()
    urls = [night.gm.url(f"campaigns:{route}") for route in CAMPAIGN_ROUTES]
    urls += [night.gm.url(f"campaigns:{route}", night.other.member.pk) for route in MEMBER_ROUTES]
    for client in (
        Client(),
        night.player.client,
        night.seat("Sam", Role.SPECTATOR).client,
        elsewhere.gm.client,
    ):
        assert {client.post(url).status_code for url in urls} == {404}
    for route in MEMBER_ROUTES:
        response = elsewhere.gm.post(f"campaigns:{route}", night.other.member.pk, name="Mine", role="gm")
        assert response.status_code == 404
    assert night.campaign.seq == 0


def test_a_new_name_reaches_the_table_unless_it_is_taken_there(night):
    for name, at_the_table in (("Patience", "Patience"), ("Olu", "Patience"), ("Pip", "Patience")):
        assert night.player.client.post("/account/", {"name": name}).status_code == 302
        assert night.player.viewer.member.name == at_the_table


def test_whoever_lost_a_seat_is_told_how_and_a_stranger_nothing(night, game_night):
    night.gm.post("campaigns:remove_member", night.player.member.pk)
    Client().post(seat_link(night, night.other))
    stranger = game_night().gm.client
    for client, words in (
        (night.player.client, "the GM can seat you again"),
        (night.other.client, "moved to another device"),
        (stranger, "Nothing here"),
    ):
        page = client.get(night.gm.url("combat:table"))
        assert (page.status_code, words in page.text, "Test night" in page.text) == (404, True, False)


def test_a_deactivated_account_is_told_so(night):
    User.objects.filter(pk=night.player.user.pk).update(is_active=False)
    assert "deactivated" in night.player.get("combat:table").text
