"""What the table is waiting for: open questions, and checks that the GM has called."""

from combat.models import CheckCall, Resolution
from equipment import present as gear
from tabletop.campaigns.access import Viewer
from tabletop.journal import secrecy
from tabletop.journal.secrecy import Labelled, label


def prompts(viewer: Viewer) -> Labelled:
    campaign = viewer.campaign
    waiting = campaign.resolutions.select_related("asks__owner").defer("tape").order_by("card_seq")
    calls = campaign.check_calls.select_related("character").order_by("created")
    shown = {
        "questions": [_question(viewer, resolution) for resolution in waiting],
        "calls": [_call(call) for call in calls],
        "gear": gear.requests(viewer),
    }
    return label(shown, secrecy.TABLE)


def _question(viewer: Viewer, resolution: Resolution) -> Labelled:
    asked = resolution.asks
    answerers = asked.played_by if asked else secrecy.GM
    owner = asked.owner if asked else None
    question = {key: value for key, value in resolution.question.items() if key != "key"}
    shown = {
        "id": label(str(resolution.pk), answerers),
        "question": label(question, answerers),
        "character": label(asked.name if asked else "", answerers),
        "waiting_for": label(owner.name, asked.seen_by, otherwise="the GM") if asked and owner else "the GM",
        "mine": owner == viewer.member if owner else viewer.is_gm,
    }
    return label(shown, secrecy.widest(resolution.audience, answerers))


def _call(call: CheckCall) -> Labelled:
    shown = {
        "id": str(call.pk),
        "label": call.label,
        "toggles": call.toggles,
        "character": call.character.name,
    }
    return label(shown, call.character.played_by)
