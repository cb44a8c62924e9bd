"""Every page and dialog fits its screen and passes axe-core, light and dark.

Pages are found from the routes. One whose address names a new kind of row needs that row in `rows_of`.
"""

from datetime import date

import pytest
from django.urls import reverse

from combat.models import Encounter
from tabletop import demo
from tabletop.accounts.models import User
from tabletop.campaigns.access import seat
from tabletop.campaigns.models import Invitation
from tabletop.chat import actions as chat
from tabletop.clocks import actions as clocks
from tabletop.designer.present import TABS
from tabletop.designer.things import KINDS
from tabletop.effects import actions as effects
from tabletop.front import actions as front
from tabletop.handouts import actions as handouts
from tabletop.music import actions as music
from tabletop.random_tables import actions as tables
from tabletop.random_tables.editing import Draft
from tabletop.rules import Effect, registry
from tests.browser.harness import carry_axe
from tests.browser.sideways import assert_room_sideways
from tests.browser.tour import Tour, paths_taking, route_of, whole_pages
from tests.support.tables import signed_in

# What a game draws or fills. The rest is the same in every campaign, and is checked in the first.
BY_GAME = {
    "combat:table",
    "combat:offers",
    "combat:offer",
    "combat:call",
    "characters:sheet",
    "characters:add_npc",
    "campaigns:rules",
    "campaigns:assumed",
    "effects:new",
    "equipment:equip",
    "equipment:entry",
}
PLAYERS_PAGES = ("characters:list", "campaigns:rules", "archive:campaign")
OTHER_GAMES = [
    game.key
    for game in registry.rulesets()
    if game.demo and game.demo.campaign and game.key != demo.FIRST_GAME
]


@pytest.fixture
def tab(visit):
    return lambda user, phone=True: carry_axe(visit(user, phone=phone))


@pytest.fixture
def demo_of(site):
    """Installs one game's demo, and gives the GM's and the player's seats."""

    def install(game=demo.FIRST_GAME):
        gm, player = demo.install([registry.ruleset(game)])
        viewer = seat(gm.campaign_id, gm.user_id)
        chat.send(viewer, None, "/r 4d6!kh3")
        clocks.save(viewer, None, None, clocks.Design("Alarm", 6), 2)
        return gm, player

    return install


def rows_of(gm, player):
    """A row for each argument that a page's address takes."""
    campaign, viewer = gm.campaign, seat(gm.campaign_id, gm.user_id)
    front.write_recap(viewer, None, "Night one", date(2026, 1, 8), "We **ran**.")
    return {
        "character_id": campaign.characters.get(owner=player).pk,
        "encounter_id": campaign.encounters.get(state=Encounter.State.PREPARED).pk,
        "scene_id": campaign.scenes.first().pk,
        "table_id": tables.save(viewer, None, None, Draft("Weather", "1-2 Rain\n3 [[1d4]] clouds")),
        "handout_id": handouts.create(viewer, None, "A note", "**Midnight**, pier nine."),
        "playlist_id": music.create_playlist(viewer, None, "Tavern", "music"),
        "recap_id": campaign.recaps.get().pk,
        "written_id": effects.write(viewer, None, Effect(name="High ground", text="Look down on them.")),
    }


def shared_pages(gm, *rows):
    paths = paths_taking(*({"campaign_id": gm.campaign_id} | row for row in rows))
    return whole_pages(signed_in(gm.user), [path for path in paths if route_of(path) not in BY_GAME])


def pages_by_game(gm, player):
    """All but the table."""
    campaign = {"campaign_id": gm.campaign_id}
    paths = paths_taking(campaign, campaign | {"character_id": gm.campaign.characters.get(owner=player).pk})
    return whole_pages(
        signed_in(gm.user), [one for one in paths if route_of(one) in BY_GAME - {"combat:table"}]
    )


def at(member, route, *args):
    return reverse(route, args=[member.campaign_id, *args])


def look_at_the_table(tour, table, gms_phone, players_phone):
    gms_phone.goto(table)  # First, since the GM's bar only looks on once the player is there.
    assert_room_sideways(gms_phone)
    tour.walk(players_phone, [table])
    assert_room_sideways(players_phone)


def test_the_first_games_table_and_sheets(demo_of, tab):
    (gm, player), tour = demo_of(), Tour()
    sheet = at(player, "characters:sheet", gm.campaign.characters.get(owner=player).pk)
    gms_phone, players_phone = tab(gm), tab(player)
    look_at_the_table(tour, at(gm, "combat:table"), gms_phone, players_phone)
    tour.walk(players_phone, [*(at(player, route) for route in PLAYERS_PAGES), sheet])
    tour.walk(gms_phone, [*pages_by_game(gm, player), at(gm, "combat:table")])
    tour.assert_clean("combat:combatant", "combat:call", "combat:rule", "equipment:add", "effects:new")


@pytest.mark.parametrize("game", OTHER_GAMES)
def test_another_games_table_and_sheets(demo_of, tab, game):
    (gm, player), tour = demo_of(game), Tour(dialogs=BY_GAME)
    table, gms_phone = at(gm, "combat:table"), tab(gm)
    look_at_the_table(tour, table, gms_phone, tab(player))
    tour.walk(gms_phone, pages_by_game(gm, player))
    tour.walk(tab(gm, phone=False), [table])
    tour.assert_clean("combat:call", "characters:sheet", "campaigns:rules")


def test_a_campaigns_pages_and_those_of_its_rows(demo_of, tab):
    (gm, player), tour = demo_of(), Tour()
    rows, phone = rows_of(gm, player), tab(gm)  # The lists then have something in them too.
    paths = shared_pages(gm, {})
    assert len(paths) > 25
    tour.walk(phone, paths)

    paths = shared_pages(gm, *({name: row} for name, row in rows.items()))
    fight = gm.campaign.encounters.get(state=Encounter.State.RUNNING)
    paths = [path for path in paths if route_of(path) != "combat:recap"] + [at(gm, "combat:recap", fight.pk)]
    tour.walk(phone, paths)
    tour.assert_clean(
        *("characters:builder", "lab:forecast", "maps:scene", "random_tables:detail", "effects:edit"),
        *("handouts:detail", "handouts:edit", "handouts:history", "music:playlist", "front:edit_recap"),
    )


def test_the_pages_outside_a_campaign(night, tab, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    User.objects.filter(pk=night.gm.user.pk).update(is_superuser=True)
    token, tour = Invitation.objects.create(campaign=night.campaign).token, Tour()
    tour.walk(tab(night.gm), whole_pages(night.gm.client, paths_taking({})))
    ways_in = [reverse("accounts:signin"), reverse("campaigns:join", args=[token])]
    tour.walk(tab(None), ways_in)
    tour.assert_clean("campaigns:home", "campaigns:new", "hosting:friends", "hosting:storage")


def test_the_designers_tabs_and_the_game_that_they_make(game_night, tab):
    night, tour = game_night("d20"), Tour()
    hero = night.add(night.game.demo.heroes[0], hero=True, owner=night.player.member)
    night.start_fight(hero, night.add(night.game.demo.foes[0]))
    tabs = [f"{night.gm.url('designer:page')}?tab={name}" for name in TABS]
    gms_phone = tab(night.gm)
    tour.walk(gms_phone, tabs)
    tour.dialogs = BY_GAME
    tour.walk(gms_phone, [night.gm.url("characters:sheet", hero.pk), night.gm.url("combat:table")])
    tour.assert_clean("designer:remove")


def test_the_designers_forms(game_night, tab):
    night, tour = game_night("d20"), Tour()
    forms = whole_pages(night.gm.client, [night.gm.url("designer:edit", kind) for kind in KINDS])
    assert len(forms) >= len(KINDS) - 1, "Only a column cannot be made without its list."
    tour.walk(tab(night.gm), forms)
    tour.assert_clean()
