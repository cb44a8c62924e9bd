"""Every route against every role. test_walk.py judges the pages that it asks for anyway."""

from functools import partial
from operator import methodcaller

import pytest
from django.http import HttpResponseNotFound
from django.test import Client

from tabletop import urls
from tests.guards.planted import planted_night
from tests.guards.requests import REGISTERED, filled, refuses, url_for
from tests.guards.routes import APPS, ROLES, ROUTES, routes_of
from tests.guards.trials import rolled_back, seq_of, trial
from tests.guards.walks import JUDGED_ON_THE_WALK
from tests.support.tables import htmx_post

pytestmark = pytest.mark.usefixtures("remembered_sign_ins")


@pytest.fixture(autouse=True)
def blank_not_found(monkeypatch):
    """Only the status is read here. test_walk.py draws the page for every role and route."""
    monkeypatch.setattr(urls, "handler404", lambda request, exception: HttpResponseNotFound())


def test_every_route_is_in_the_table():
    assert REGISTERED.keys() == ROUTES.keys(), "Say in tests/guards/routes.py who may use it."


def admitted(night, seq, send):
    """The roles whose client `send` gets an answer for."""
    for role in ROLES:
        with trial(night, night.clients[role]) as client:
            response = send(client)
            if refused := refuses(response):
                assert seq_of(night) == seq, f"{send} refused the {role}, and still changed the campaign."
        if not refused:
            assert response.status_code < 400, (send, role)
            yield role


@pytest.mark.parametrize("app", APPS)
@pytest.mark.any_database
def test_each_route_admits_just_the_roles_in_the_table(db, app):
    night, wrong = planted_night(), {}
    for name, route in routes_of(app):
        with rolled_back(night):
            url = url_for(night, name, **route.prepare(night))
            methods = {
                "post": partial(htmx_post, url=url, data=filled(night, route.data), as_json=route.json)
            }
            if name not in JUDGED_ON_THE_WALK:
                methods["get"] = methodcaller("get", url, filled(night, route.query))
            for method, send in methods.items():
                if (roles := tuple(admitted(night, seq_of(night), send))) != (getattr(route, method) or ()):
                    wrong[name, method] = roles
    assert wrong == {}


@pytest.fixture
def night(db):
    return planted_night()


@pytest.mark.any_database
def test_no_post_is_taken_without_a_csrf_token(night):
    client = Client(enforce_csrf_checks=True)
    client.force_login(night.gm.user)
    assert [name for name in ROUTES if client.post(url_for(night, name)).status_code != 403] == []


@pytest.mark.any_database
def test_a_gm_cannot_reach_another_campaigns_rows_through_their_own(night):
    client = night.clients["outsider"]
    own_campaign = night.elsewhere.id
    reached = []
    for name, route in ROUTES.items():
        if not any(
            argument.endswith("_id") for argument in set(REGISTERED[name]) - {"campaign_id", "rule_id"}
        ):
            continue
        with rolled_back(night):
            url = url_for(night, name, campaign_id=own_campaign, **route.prepare(night))
            answers = [
                client.get(url, filled(night, route.query)),
                htmx_post(client, url, filled(night, route.data), as_json=route.json),
            ]
            empty = name == "lab:question_odds" and not answers[0].content
            reached += [name for answer in answers[empty:] if not refuses(answer)]
    assert reached == []
