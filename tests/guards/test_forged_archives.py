"""An archive can name any id, and still reaches nothing outside the campaign that it makes."""

import pytest

from tabletop.campaigns.access import seat
from tabletop.journal import secrecy, undo
from tabletop.journal.changes import row_json
from tabletop.rules import Refusal
from tests.archive.support import edited, exported, imported, members_of
from tests.guards.test_journal_is_complete import rows_of


@pytest.fixture
def forge(night, game_night):
    """Imports another campaign, with these values in the last row of one model. `night` is the victim."""
    forger = game_night()
    forger.start_fight(forger.hero("Ada"), forger.npc("Rival"))
    content = exported(forger.id)
    forger.campaign.delete()  # Or the import would renumber every id, the victim's too.

    def import_with(model, **values):
        member = next(name for name in members_of(content) if name.endswith(f"{model}.jsonl"))
        copy = imported(edited(content, member, lambda row: row.update(values)), forger.gm.user)
        return seat(copy.pk, forger.gm.user.pk)

    return import_with


@pytest.mark.parametrize("forgery", ["rename", "delete", "recreate"])
def test_undoing_a_forged_entry_leaves_another_campaigns_row_alone(night, forge, forgery):
    victim = night.npc("Count Orsk")
    change = {
        "rename": {"path": ["name"], "before": "Stolen", "after": "Count Orsk"},
        "delete": {"path": [], "after": row_json(victim)},
        "recreate": {"path": [], "before": row_json(victim) | {"name": "Stolen"}},
    }[forgery]
    before = rows_of(night.campaign)
    change |= {"model": "characters.character", "id": str(victim.pk)}
    forger = forge("campaigns.entry", step="play", changes=[change])
    if forgery == "recreate":
        with pytest.raises(Refusal, match="taken its place"):
            undo.undo(forger, None)
    else:
        undo.undo(forger, None)
    assert rows_of(night.campaign) == before


def test_a_row_cannot_be_planted_in_another_campaign(night, forge):
    with pytest.raises(Refusal, match="campaigns that it does not hold"):
        forge("characters.character", campaign_id=str(night.id))
    assert not night.campaign.characters.exists()


def for_the_table(**card):
    return {"kind": "resolution", "audience": secrecy.TABLE, "card": secrecy.label(card, secrecy.TABLE)}


MALFORMED = {
    "an unknown kind": for_the_table() | {"kind": "limerick"},
    "a label with no value": for_the_table() | {"card": {"$for": "*"}},
    "a number for an audience": for_the_table(actor={"$for": 7, "$value": "Ada"}),
    "a die with no sides": for_the_table(rolls=[{"label": ["Quip"], "faces": [[6]]}]),
    "a number for a sum's terms": for_the_table(actor="Ada", action=["Quip"], working=[{"terms": 7}]),
    "a fault that only players meet": for_the_table(
        actor="Ada", action=secrecy.label(["Quip"], secrecy.GM, otherwise=[7])
    ),
    "more readers than seats": for_the_table(actor=secrecy.label("Ada", " ".join(map(str, range(1001))))),
    "a word for a round": for_the_table(round="three"),
    "half a character": for_the_table(heading="\ud800"),
}


@pytest.mark.parametrize("fault", MALFORMED)
def test_a_card_that_cannot_be_shown_is_refused(forge, fault):
    with pytest.raises(Refusal, match=r"entry \d+ of its log has a card that cannot be shown"):
        forge("campaigns.entry", **MALFORMED[fault])
