import pytest

from combat.actions import acting
from combat.forms import Intent
from tabletop.chat import actions as chat
from tabletop.handouts import actions as handouts
from tabletop.lobby.actions import renew_invitation
from tests.archive.support import picture


@pytest.fixture(autouse=True)
def own_pictures(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "pictures"


@pytest.fixture
def paused(night, load_dice):
    """A fight that waits for Pat's answer, with a whisper, an unseen handout and a replaced portrait."""
    night.wit = night.hero("Lady Vane")
    night.rival = night.npc("Count Orsk")
    renew_invitation(night.gm.viewer, None)
    chat.send(night.gm.viewer, None, "/w Pat The count cheats at cards")
    chat.save_roll(night.player.viewer, None, None, "Luck", "1d6")
    handouts.create(night.gm.viewer, None, "The forged will", "Unseen so far.", picture("red"))
    for colour in ("green", "blue"):
        handouts.set_portrait(night.gm.viewer, None, night.wit.pk, picture(colour))
    night.start_fight(night.rival, night.wit)
    load_dice(6, 6)
    acting.act(night.gm.viewer, None, night.rival.pk, Intent("quip", [str(night.wit.pk)]))
    assert night.campaign.resolutions.count() == 1
    return night
