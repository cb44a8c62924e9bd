"""An evening in each game, played through HTTP and the socket. Each ends with questions unanswered."""

import io
import re
from uuid import uuid4

from PIL import Image

from tests.maps.files import encoded, uvtt
from tests.release.client import ID, destination, last_id
from tests.release.observe import questions, roster


def picture(*colours):
    """Upright stripes."""
    image = Image.new("RGB", (len(colours), 1))
    for column, colour in enumerate(colours):
        image.paste(colour, (column, 0, column + 1, 1))
    return image.resize((96, 96), Image.Resampling.NEAREST)


def upload(field, *colours):
    return {field: ("picture.png", io.BytesIO(encoded(picture(*colours))))}


class Evening:
    """A new campaign of `game`. The owner is its GM, and the player joins it by its invitation."""

    def __init__(self, owner, player, game):
        self.home = destination(owner.post("/new/", name=f"An evening of {game}", game=game))
        player.post(re.search(r"/join/[\w-]+/", owner.get(self.home).text)[0], name="Pat")
        self.gm, self.player = owner.at(self.home), player.at(self.home)
        GAMES[game](self)

    def set_up(self, heroes, foes):
        """Each hero stands beside a foe, in the first round of a fight. The player has the first hero."""
        gm, player = self.gm, self.player
        for number, hero in enumerate(heroes):
            (gm if number else player).post("characters/new/", **hero)
        for foe in foes:
            gm.post("characters/npcs/new/", **foe)
        self.cast = roster(gm)
        refs = list(self.cast.values())
        self.hero = refs[0]
        self._talk()
        self._hand_out()
        self._lay_out_the_map(refs[: len(heroes)], refs[len(heroes) :])
        gm.post("encounters/new/", name="Ambush", who=refs, do="roll")
        for place, ref in enumerate(refs):
            gm.post(f"table/{ref}/adjust/", do="initiative", initiative=50 - place)
        gm.post(f"table/{refs[-1]}/conditions/", kind="Soaked", ends="turn_end", anchor=refs[-1], turns=2)
        gm.post("table/end-turn/")
        gm.post("table/undo/")

    def _talk(self):
        gm, player = self.gm, self.player
        self.gm.server.load_dice(6, 2, 5, 1)
        player.post("chat/rolls/new/", name="Jab", text="1d6+1")
        for line in ("/r 4d6kh3 for luck", "Well met, <all> — ça va?", "/me bows", "/w gm I pocket the key"):
            player.post("chat/send/", message=line)
        for line in ("/w Pat You hear [[1d4]] clicks", "/gr 1d20 a private roll"):
            gm.post("chat/send/", message=line)

    def _hand_out(self):
        gm, player = self.gm, self.player
        player.post(f"portraits/{self.hero}/change/", upload("picture", "red", "white"))
        self.edit(self.hero, "notes", "Owes the ferryman.", route="details")
        self.edit(self.hero, "gm_notes", "Is being followed.", route="details")
        entry = re.search(rf'name="entry" value="({ID})"', gm.get("gear/add/", holder=self.hero).text)[1]
        player.post("gear/add/", holder=self.hero, entry=entry, quantity=2)
        gm.post("gear/add/", holder="stash", name="Lantern")
        gm.post("gear/add/", holder="stash", name="Buried gold", hidden="on")
        letter = gm.post("handouts/new/", upload("picture", "blue"), title="Letter", text="Come **alone**.")
        gm.post(f"{destination(letter)}share/", readers="everyone")
        gm.post("handouts/new/", upload("picture", "lime"), title="Plot", text="It is a **trap**.")

    def _lay_out_the_map(self, heroes, foes):
        gm = self.gm
        walls, doors = [[(8, 0), (8, 5)], [(8, 6), (8, 12)]], [[(8, 5), (8, 6)]]
        file = uvtt(size=(12, 12), walls=walls, doors=doors, picture=picture("red", "lime", "yellow"))
        scene = gm.post("scenes/upload/", {"file": ("yard.uvtt", file)}).json()["url"]
        scale = gm.get(f"{scene}state/").json()["scene"]["scale"]
        gm.post(
            f"{scene}settings/", name="Yard", grid_kind="square", diagonals="true", scale=scale, fog="painted"
        )
        gm.post(f"{scene}show/")

        def order(route, **sent):
            gm.send("POST", f"{scene}{route}/", json=sent)

        order("paint", reveal=False, shape="all")
        order("paint", reveal=True, shape="box", points=[[0, 0], [8, 12]])
        order("draw", points=[[1, 11], [4, 11]], ink="red")
        for column, side in ((2.5, heroes), (3.5, foes)):
            for row, ref in enumerate(side):
                order("place", characters=[ref], at=[column, 2.5 + 2 * row])
        order("place", characters=[self.hero], at=[1.5, 1.5])
        gm.post("characters/npcs/new/", **{"name": "Lurker"} | self.quick_numbers())
        order("place", characters=[roster(gm)["Lurker"]], at=[10.5, 10.5])
        with self.player.socket() as ask:
            ask({"type": "hello", "cursor": 0}, until="seq")
            move = {"type": "map.move", "id": str(uuid4()), "scene": last_id(scene)}
            assert "error" not in ask(move | {"paths": {self.hero: [[2.5, 2.5]]}})

    def quick_numbers(self):
        """The quick NPC form as it opens."""
        form = self.gm.get("characters/npcs/new/").text
        typed = re.findall(r'<input type="(?:number|text)"[^>]*? name="([\w.]+)" value="([^"]+)"', form)
        menus = re.findall(r'(?s)<select[^>]*? name="([\w.]+)".*?<option value="([^"]*)" selected', form)
        return dict(typed + menus)

    def edit(self, ref, path, value, route="fields"):
        answer = self.gm.post(f"characters/{ref}/{route}/", path=path, value=value).json()
        assert answer["result"] == "saved", answer

    def act(self, name, offer, target="", *, dice=(), leave="", **fields):
        """Answers this action's questions with their first choice, until one has the words of `leave`."""
        gm, ref = self.gm, self.cast[name]
        offer = offer or re.search(r"attack:[\w-]+", gm.get(f"table/{ref}/offers/").text)[0]
        earlier, asked = {question["url"] for question in questions(gm)}, []
        gm.server.load_dice(*dice)
        gm.post(f"table/{ref}/act/", offer=offer, target=self.cast.get(target, ""), **fields)
        while new := [question for question in questions(gm) if question["url"] not in earlier]:
            asked.append(new[0]["prompt"])
            if leave and leave in new[0]["prompt"]:
                break
            gm.post(new[0]["url"], answer=new[0]["answers"][0])
        else:
            assert not leave, f"{name} was not asked {leave!r}, only {asked}."
        gm.server.load_dice()


def ready_made(*names, **more):
    return [{"ready_made": name, **more} for name in names]


def mutants(evening):
    foes = ready_made("Overdraft", "Crowbar", count=1) + ready_made("Thug 1", count=2)
    evening.set_up(ready_made("Ironwren", "Bollard", "Vesper", "Fletchling"), foes)
    evening.act("Ironwren", "", "Overdraft", dice=[17, 9])
    evening.gm.post("table/end-turn/")
    evening.act("Ironwren", "", "Overdraft", dice=[2], leave="to roll again")
    evening.act("Bollard", "grab", "Crowbar", dice=[18, 1, 20], leave="loses")
    evening.act("Thug 1", "", "Vesper", dice=[19, 1], leave="save")
    evening.act("Thug 2", "grab", "Fletchling", dice=[19, 19, 2], leave="loses")


def mass(evening):
    evening.set_up(
        ready_made("Imara Voss", "Sethra Ilune", "Tarn Caelix"), ready_made("Mercenary 1", count=3)
    )
    evening.act("Imara Voss", "", "Mercenary 1", dice=[10, 3, 9, 1, 4])
    evening.edit(evening.hero, "choose_defense", "on")
    evening.act("Mercenary 1", "", "Imara Voss", leave="How do you defend")
    evening.act("Mercenary 3", "", "Tarn Caelix", leave="out of turn")


def quantum(evening):
    evening.set_up(ready_made("Branna Coldforge", "Iska Verrow"), ready_made("Salvager 1", count=2))
    evening.act("Branna Coldforge", "attack:main", "Salvager 1", dice=[9])
    evening.act("Salvager 1", "attack:main", "Branna Coldforge", dice=[9], leave="parry")
    evening.act("Iska Verrow", "attack:main", "Salvager 2", dice=[9], leave="Scale")


def wits(evening):
    evening.set_up([{"name": "Lady Vane"}], [{"name": "Count Orsk", "wit": -1, "poise": 6, "blushes": 0}])
    evening.gm.post("house-rules/edit/", path="encore", value="on")
    evening.edit(evening.hero, "wit", 3)
    evening.act("Lady Vane", "quip", "Count Orsk", dice=[2, 3], bonus=1, bonus_label="Good timing")
    evening.gm.post("table/end-turn/")
    evening.act("Count Orsk", "quip", "Lady Vane", dice=[6, 5], leave="last word")


def tags(evening):
    evening.set_up([{"name": "Dash"}], [{"name": "Heckler", "flair": 1}])
    evening.gm.post("awards/", who=evening.hero, award="fame", amount=3, reason="A fine entrance")
    evening.act("Heckler", "dare", "Dash")
    evening.act("Dash", "boast", dice=[5], leave="What is the boast", **{"opt-volume": 2})


GAMES = {game.__name__: game for game in (mutants, mass, quantum, wits, tags)}
