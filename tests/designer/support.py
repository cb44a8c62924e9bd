"""The designer's forms as a browser would send them."""

import html
import re

from tests.effects.support import form_of
from tests.support.tables import htmx_post


class Form:
    def __init__(self, seat, part, **query):
        self.seat, self.page = seat, seat.get("designer:edit", part, **query)
        self.values = form_of(self.page)
        self.url = html.unescape(re.search(r'id="rule-editor"[^>]* hx-post="([^"]+)"', self.page.text)[1])

    def send(self, url, typed):
        return htmx_post(self.seat.client, url, self.values | typed)

    def save(self, typed):
        return self.send(self.url, typed)

    def preview(self, typed):
        path, mark, query = self.url.partition("?")
        return self.send(f"{path}preview/{mark}{query}", typed)


def saved(seat, part, typed, **query):
    response = Form(seat, part, **query).save(typed)
    assert "HX-Redirect" in response, response.text


def seen_in(response):
    return re.search(r'name="seen" value="(\w+)"', response.text)[1]


def removed(seat, part, at):
    """The words of the dialog that asked first."""
    asked = seat.get("designer:remove", part, at=at)
    assert seat.post("designer:remove", part, at=at, seen=seen_in(asked)).status_code == 204
    return words(asked)


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", response.text.replace("<li", " <li"))).split())


def undo(night, seq=None):
    assert night.gm.post("combat:undo", seq=seq or night.campaign.seq).status_code < 300
