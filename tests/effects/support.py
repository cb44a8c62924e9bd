"""The editor's form as a browser would send it, and rules written without it."""

import re
from collections import defaultdict
from html.parser import HTMLParser

from equipment.models import Item
from tabletop.campaigns.models import WrittenRule
from tabletop.effects import actions
from tabletop.rules import Effect
from tests.rules.effects.brawl import number

# Most of a form's tags. An option counts only if it is selected or comes first.
PASSED_OVER = re.compile(r"(?<=</option>)\s*<option(?![^>]*selected)[^>]*>[^<]*</option>")


class _Form(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.inside, self.open = defaultdict(list), False, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name = given.get("name")
        if tag == "form":
            self.inside = given.get("id") == "rule-editor"
        elif self.inside and tag in ("select", "textarea"):
            self.open = (tag, name)
        elif self.open and tag == "option" and ("selected" in given or self.open[1] not in self.values):
            self.values[self.open[1]] = [given["value"]]
        elif self.inside and tag == "input" and name:
            ticks = given.get("type") in ("checkbox", "radio")
            if not ticks or "checked" in given:
                self.values[name].append(given.get("value", "on" if ticks else ""))

    def handle_data(self, text):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] = [text]

    def handle_endtag(self, tag):
        self.inside = self.inside and tag != "form"
        self.open = None if tag in ("select", "textarea") else self.open


def form_of(page):
    assert page.status_code == 200
    parser = _Form()
    start = page.text.rindex("<form", 0, page.text.index('id="rule-editor"'))
    parser.feed(PASSED_OVER.sub("", page.text[start : page.text.index("</form>", start)]))
    return dict(parser.values)


def written(seat, name="Rule", **effect):
    return WrittenRule.objects.get(pk=actions.write(seat.viewer, None, Effect(name=name, **effect)))


def now(row):
    return WrittenRule.objects.get(pk=row.pk)


def total(night, character, selector):
    return number(night.world(character), str(character.pk), selector).value


def sword(night, character, name="Sword"):
    item = Item(name=name, data={}, character=character, slot="equipped")
    night.edit(lambda tx: tx.create(item))
    return item
