from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from tabletop.accounts import actions, addresses, links
from tabletop.accounts.models import OneTimeLink, User

pytestmark = pytest.mark.django_db

PASSWORD = "lantern moss"


@pytest.fixture(autouse=True)
def no_earlier_attempts():
    cache.clear()


@pytest.fixture
def ada():
    return actions.create_account("Ada Lovelace", PASSWORD)


def sign_in(client, name, password=PASSWORD, **extra):
    return client.post("/signin/", {"username": name, "password": password}, **extra)


def test_the_owner_link_makes_one_owner(client):
    link = links.owner_link()
    client.post(link, {"name": "Zoë", "password": PASSWORD})
    owner = get_user(client)
    assert (owner.name, owner.is_superuser, owner.is_staff) == ("Zoë", True, True)
    assert Client().post(link, {"name": "Second", "password": PASSWORD}).status_code == 410
    assert User.objects.count() == 1


def test_a_weak_password_is_refused_and_the_link_and_the_name_are_kept(client):
    link = links.owner_link()
    page = client.post(link, {"name": "Zoë", "password": "password"}).text
    assert "too common" in page
    assert 'value="Zoë"' in page
    assert client.post(link, {"name": "Zoë", "password": PASSWORD}).status_code == 302


def test_a_restart_replaces_the_owner_link(client):
    first, second = links.owner_link(), links.owner_link()
    assert (client.get(first).status_code, client.get(second).status_code) == (404, 200)


def test_case_and_spacing_do_not_matter_in_a_name(client, ada):
    sign_in(client, " ADA  lovelace ")
    assert get_user(client) == ada


def test_five_wrong_passwords_lock_that_name_at_that_address_only(client, ada):
    for name in ["Ada Lovelace", "ada lovelace", "ADA LOVELACE", "Ada  Lovelace", "aDa lovelace"]:
        sign_in(client, name, "a guess")
    refused = sign_in(client, "Ada Lovelace")
    assert refused.status_code == 429
    assert "Too many tries" in refused.text
    assert sign_in(client, "Ada Lovelace", REMOTE_ADDR="127.0.0.2").status_code == 302


def test_signing_in_never_leads_to_another_site(client, ada):
    data = {"username": "Ada Lovelace", "password": PASSWORD, "next": "https://elsewhere.example/"}
    assert client.post("/signin/", data).url == "/"


def test_a_link_survives_a_preview_and_then_works_once(client, ada):
    link = links.account_link(ada, "/account/")
    previewer = Client()
    assert (previewer.head(link).status_code, previewer.get(link).status_code) == (200, 200)
    assert get_user(previewer).is_anonymous

    assert client.post(link).url == "/account/"
    assert get_user(client) == ada
    assert previewer.post(link).status_code == 410
    assert client.get(link).url == "/account/"


def test_a_link_expires_and_is_not_stored(client, ada):
    link = links.account_link(ada)
    assert link.split("/")[2] not in str(list(OneTimeLink.objects.values()))
    OneTimeLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.post(link).status_code == 410


def test_a_link_asks_before_it_replaces_whoever_is_signed_in(client, ada):
    link = links.account_link(ada)
    assert "data-submit-at-once" in client.get(link).text
    client.force_login(actions.create_guest("Pat"))
    assert "data-submit-at-once" not in client.get(link).text


def test_a_guest_sets_a_password_and_signs_in_elsewhere(client, ada):
    guest = actions.create_guest("Pat")
    client.force_login(guest)
    assert "already signs in" in client.post("/account/", {"name": "ada lovelace", "password": PASSWORD}).text
    client.post("/account/", {"name": "Pat", "password": PASSWORD})
    phone = Client()
    sign_in(phone, "Pat")
    assert get_user(phone) == get_user(client) == guest
    assert not get_user(phone).is_guest


def test_changing_a_password_needs_the_old_one_and_signs_out_other_devices(client, ada):
    phone = Client()
    phone.force_login(ada)
    client.force_login(ada)
    spare = links.account_link(ada)
    change = {"name": ada.name, "password": "new and long"}
    assert "not your current" in client.post("/account/", change | {"current_password": "a guess"}).text
    client.post("/account/", change | {"current_password": PASSWORD})
    assert get_user(client) == ada
    assert get_user(phone).is_anonymous
    assert phone.post(spare).status_code == 404


@pytest.mark.parametrize(("make_link", "may"), [(links.recovery_link, True), (links.account_link, False)])
def test_only_the_operators_link_replaces_a_forgotten_password(client, ada, make_link, may):
    client.post(make_link(ada))
    client.post("/account/", {"name": ada.name, "password": "new and long"})
    ada.refresh_from_db()
    assert ada.check_password("new and long") is may


def test_a_guest_is_asked_before_signing_out(client):
    client.force_login(actions.create_guest("Pat"))
    assert "no password" in client.post("/signout/").text
    assert get_user(client).is_authenticated
    client.post("/signout/", {"sure": ""})
    assert get_user(client).is_anonymous


def test_sign_up_is_closed_unless_the_operator_opens_it(client, settings):
    details = {"name": "Olu", "password": PASSWORD}
    assert client.post("/signup/", details).status_code == 404
    settings.OPEN_SIGNUP = True
    client.post("/signup/", details)
    assert (get_user(client).name, get_user(client).is_staff) == ("Olu", False)


def test_a_form_without_its_csrf_token_is_refused_in_plain_words(ada):
    response = sign_in(Client(enforce_csrf_checks=True), "Ada Lovelace")
    assert response.status_code == 403
    assert "gone stale" in response.text


@pytest.mark.parametrize(
    ("public", "lan", "expected"),
    [
        ("", "", "http://localhost:8000/x"),
        ("", "http://192.168.1.20:8000", "http://192.168.1.20:8000/x"),
        ("https://table.example.org", "http://192.168.1.20:8000", "https://table.example.org/x"),
    ],
)
def test_links_for_friends_use_an_address_that_friends_can_reach(rf, settings, public, lan, expected):
    settings.PUBLIC_URL, settings.LAN_URL = public, lan
    assert addresses.shareable(rf.get("/", headers={"host": "localhost:8000"}), "/x") == expected


def test_a_name_changes_without_a_new_password_and_signs_nobody_out(client, ada):
    phone = Client()
    phone.force_login(ada)
    client.force_login(ada)
    assert "not your current" in client.post("/account/", {"name": "Ada", "current_password": "guess"}).text
    client.post("/account/", {"name": "Ada King", "current_password": PASSWORD})
    assert get_user(phone).name == "Ada King"
    assert sign_in(Client(), "ada king").status_code == 302


def test_a_guest_who_changes_their_name_stays_a_guest(client, ada):
    client.force_login(actions.create_guest("Pat"))
    client.post("/account/", {"name": ada.name})
    guest = get_user(client)
    assert (guest.name, guest.is_guest, guest.has_usable_password()) == (ada.name, True, False)
