import re

import pytest
from django.contrib import admin
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

from tabletop.accounts import actions as accounts
from tabletop.campaigns.models import Entry, Journalled


@pytest.fixture
def operator(client, db):
    client.force_login(accounts.create_account("Ada", "lantern moss", owner=True))
    return client


def admin_url(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def test_game_rows_can_be_read_but_not_written(night, operator):
    hero = night.hero("Wren")
    for model in admin.site._registry:
        if issubclass(model, Journalled | Entry):
            assert operator.get(admin_url(model, "changelist")).status_code == 200
            assert operator.post(admin_url(model, "add")).status_code == 403
    for row in (night.campaign, night.player.member, hero, night.campaign.entries.get()):
        assert operator.get(admin_url(type(row), "change", row.pk)).status_code == 200
        assert operator.post(admin_url(type(row), "change", row.pk), {"name": "X"}).status_code == 403
        assert operator.post(admin_url(type(row), "delete", row.pk), {"post": "yes"}).status_code == 403


def test_the_operator_makes_a_sign_in_link_and_deactivates_but_never_deletes(night, operator):
    pat = night.player.user
    choice = {"action": "make_sign_in_links", "_selected_action": pat.pk}
    page = operator.post(admin_url(type(pat), "changelist"), choice, follow=True).text
    phone = Client()
    phone.post(re.search(r"/signin/[\w-]+/", page)[0])
    assert get_user(phone) == pat

    assert operator.post(admin_url(type(pat), "delete", pat.pk), {"post": "yes"}).status_code == 403
    operator.post(admin_url(type(pat), "change", pat.pk), {"username": pat.username})
    assert night.player.get("campaigns:campaign").status_code == 404


def test_a_gm_is_not_an_operator(night):
    assert night.gm.client.get("/admin/", follow=True).status_code == 404
    assert Client().get("/admin/", follow=True).request["PATH_INFO"] == "/signin/"
