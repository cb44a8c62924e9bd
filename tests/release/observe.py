"""What people see of a campaign, as JSON. The same code reads a release's server and today's."""

import hashlib
import html
import io
import json
import re
from html.parser import HTMLParser

from PIL import Image

from tests.release.client import ID

PAGES = (
    *("", "table/", "table/bar/", "table/prompts/", "table/calls/", "table/seats/", "awards/", "encounters/"),
    *(
        "encounters/new/",
        "members/",
        "settings/",
        "house-rules/",
        "assumed/",
        "characters/",
        "characters/npcs/",
    ),
    *("characters/npcs/new/", "chat/", "chat/dice/", "gear/", "gear/add/", "gear/catalogue/", "handouts/"),
    *(
        "gear/catalogue/new/",
        "handouts/new/",
        "scenes/",
        "lab/",
        "import/",
        "export/",
        "/",
        "/new/",
        "/import/",
    ),
    "/account/",
)
PAGES_BY_ROW = {
    "character": ("characters/{}/", "characters/{}/history/", "table/{}/controls/", "portraits/{}/change/"),
    "handout": ("handouts/{}/", "handouts/{}/edit/", "handouts/{}/share/"),
    "scene": ("scenes/{}/", "scenes/{}/settings/"),
    "item": ("gear/items/{}/give/", "gear/items/{}/equip/"),
}


def journey(gm, player=None):
    """Opens a campaign, answers its questions, redoes and undoes. Yields what is seen at each stage."""
    cast = roster(gm)
    people = {"gm": gm} | ({"player": player} if player else {})

    def seen(**parts):
        """Ids differ in an imported copy, so a character's becomes their name and the rest are left out."""
        text = json.dumps(parts)
        return json.loads(re.sub(ID, lambda found: names.get(found[0], "ID"), text))

    def table():
        sheets = {name: character(gm, ref) for name, ref in cast.items()}
        return {"sheets": sheets, "map": _map(gm), "questions": questions(gm)}

    def logs():
        return {role: _log(person) for role, person in people.items()}

    names = {ref: name for name, ref in cast.items()}
    views = {role: _view(person, cast) for role, person in people.items()}
    yield "opened", seen(**table(), logs=logs(), views=views)
    while waiting := questions(gm):
        gm.post(waiting[0]["url"], answer=_reply(waiting[0]))
        yield "answered", seen(questions=questions(gm))
    yield "settled", seen(**table(), logs=logs())
    while gm.send("POST", "table/undo/", allow=[422]).is_success:
        yield "undone", seen(map=_map(gm), questions=questions(gm))
    yield "back at the start", seen(**table(), logs=logs())
    gm.post("table/redo/")
    yield "redone", seen(map=_map(gm))


def roster(gm):
    return {each["name"]: each["id"] for each in gm.get("map/roster/").json()["characters"]}


def questions(gm):
    forms = re.findall(
        r"(?s)<form\b[^>]*?\"(/c/[^\"]+/questions/[^\"]+/answer/)\"(.*?)</form>",
        gm.get("table/prompts/").text,
    )
    return [
        {
            "url": url,
            "prompt": _words(re.search(r'(?s)class="prompt"[^>]*>(.*?)</p>', form)[1]),
            "answers": [html.unescape(each) for each in re.findall(r'name="answer" value="([^"]*)"', form)],
        }
        for url, form in forms
    ]


def _reply(question):
    """Whichever answer spends something, or the suggested text."""
    answers = question["answers"]
    return "willpower" if "willpower" in answers else answers[0]


def forms(gm):
    """Opens every page. Returns each address that their forms go to, with the names of its fields."""
    character = next(iter(roster(gm).values()))
    rows = {
        "character": character,
        "handout": _linked(gm, "handouts/", "handouts")[0],
        "scene": gm.get("map/").json()["scene"]["id"],
        "item": _linked(gm, f"characters/{character}/", "items")[0],
    }
    found = {}
    for path in (*PAGES, *(each.format(rows[row]) for row, paths in PAGES_BY_ROW.items() for each in paths)):
        page = gm.get(path)
        for tag, form in re.findall(r"(?s)(<form\b[^>]*>)(.*?)</form>", page.text):
            target = re.search(r'\s(?:action|hx-post|hx-get)="([^"?]+)', tag)
            fields = found.setdefault(re.sub(ID, "ID", target[1] if target else page.url.path), {})
            fields |= dict.fromkeys(re.findall(r'\sname="([^"]+)"', re.sub(ID, "ID", form)), True)
    return found


def _view(person, cast):
    """What differs between a GM and a player."""
    state = person.get("map/").json()
    portrait = next(token["portrait"] for token in state["tokens"].values() if token["portrait"])
    handouts = _linked(person, "handouts/", "handouts")
    sheet = person.get(f"characters/{next(iter(cast.values()))}/panel/?view=build").text
    return {
        "map": _map(person),
        "tokens": sorted(token["name"] for token in state["tokens"].values()),
        "tile": colours(person.get(f"{state['scene']['url']}tiles/0/0/0.webp").content),
        "portrait": _digest(person.get(portrait).content),
        "handouts": sorted(
            [
                re.findall(r"<strong>(.*?)</strong>", person.get(f"handouts/{each}/popup/").text),
                _digest(person.get(f"handouts/{each}/picture/").content),
            ]
            for each in handouts
        ),
        "stash": sorted(set(re.findall(r"Lantern|Buried gold", person.get("gear/").text))),
        "layout": _Layout(sheet).parts,
    }


def _linked(person, path, kind):
    return list(dict.fromkeys(re.findall(rf"/{kind}/({ID})/", person.get(path).text)))


def character(gm, ref):
    stored = gm.get(f"export/characters/{ref}.json").json()
    stored["portrait"] = _digest(stored["portrait"].encode())
    return {key: value for key, value in stored.items() if key not in ("format", "version")}


def _map(person):
    state = person.get("map/").json()
    if not state["scene"]:
        return None
    del state["seq"], state["scene"]["picture"]["id"]
    for token in state["tokens"].values():
        token["portrait"] = bool(token["portrait"])
    return state


def _log(person):
    """The lines of its cards, without the times."""
    lines = person.get("export/log.md").text.splitlines()
    return [re.sub(r"`\d\d:\d\d` ", "", line) for line in lines if line.lstrip().startswith("- ")]


def colours(picture):
    """A tile is encoded anew, so only its rough colours count: one for each ninth, a channel on or off."""
    with Image.open(io.BytesIO(picture)) as image:
        small = image.convert("RGB").resize((3, 3), Image.Resampling.NEAREST)
    return "".join(str(int(channel > 127)) for channel in small.tobytes())


def _digest(content):
    return hashlib.sha256(content).hexdigest()[:16]


def _words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


class _Layout(HTMLParser):
    """Under each `data-shows` of a sheet layout: its texts, its values and where its controls lead."""

    KEPT = ("data-path", "data-url", "href", "hx-get", "hx-post", "hx-vals", "placeholder", "value")

    def __init__(self, markup):
        super().__init__()
        self.parts, self.part, self.tag, self.depth = {}, {}, "", 0
        self.feed(re.sub(r"/v/[0-9a-f]+(?=/static/)", "", markup))  # Today's addresses have a version.

    def handle_starttag(self, tag, attrs):
        if name := dict(attrs).get("data-shows"):
            self.part, self.tag = self.parts.setdefault(name, {}), tag
        self.depth += tag == self.tag
        self.part |= {f"{key}={value}": True for key, value in attrs if key in self.KEPT}
        self.part |= {f"<{tag}>": True} if tag in ("select", "svg", "textarea") else {}

    def handle_endtag(self, tag):
        self.depth -= tag == self.tag
        if not self.depth:
            self.part, self.tag = {}, ""

    def handle_data(self, data):
        self.part |= {" ".join(data.split()): True} if data.strip() else {}
