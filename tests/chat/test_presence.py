import time

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tabletop.chat import presence
from tabletop.journal import live, secrecy
from tests.processes import Redis


def online(night):
    return [member["name"] for member in presence.roster(night.campaign) if member["online"]]


def test_a_member_is_online_until_their_last_page_closes(night):
    for page in ("laptop", "phone"):
        presence.report(night.player.viewer, page, here=True)
    presence.report(night.player.viewer, "laptop", here=False)
    assert online(night) == ["Pat"]
    presence.report(night.player.viewer, "phone", here=False)
    assert online(night) == []


def test_a_page_that_goes_silent_is_forgotten(night, monkeypatch):
    presence.report(night.player.viewer, "phone", here=True)
    later = time.time() + presence.LIFETIME_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert online(night) == []


def test_reporting_never_writes_to_the_database(night):
    viewer = night.player.viewer
    with CaptureQueriesContext(connection) as queries:
        presence.report(viewer, "phone", here=True)
    assert [query["sql"].split()[0] for query in queries] == ["SELECT"]


def test_a_routine_report_costs_no_query_and_still_notices_who_has_gone_silent(night, monkeypatch):
    pat, olu, told, now = night.player.viewer, night.other.viewer, [], time.time()
    presence.report(pat, "phone", here=True)
    presence.report(olu, "phone", here=True)
    monkeypatch.setattr(live, "signal", lambda campaign, name, data: told.append(secrecy.reveal(pat, data)))
    monkeypatch.setattr(time, "time", lambda: now + presence.LIFETIME_SECONDS / 2)
    with CaptureQueriesContext(connection) as queries:
        presence.report(pat, "phone", here=True)
    assert (len(queries), told) == (0, [])
    monkeypatch.setattr(time, "time", lambda: now + presence.LIFETIME_SECONDS + 5)
    presence.report(pat, "phone", here=True)
    assert [[member["name"] for member in data["here"]] for data in told] == [["Pat"]]


def test_processes_agree_through_redis_and_survive_its_loss(night, settings, tmp_path):
    def connect_afresh():
        settings.CACHES = {
            "default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": redis.url}
        }

    with Redis(tmp_path) as redis:
        connect_afresh()
        presence.report(night.player.viewer, "phone", here=True)
        connect_afresh()
        assert online(night) == ["Pat"]
    presence.report(night.player.viewer, "phone", here=True)
    assert online(night) == []
