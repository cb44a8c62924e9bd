"""Draws one step of a game's character builder, inside a frame that all games share."""

from typing import Any

from django.http import Http404
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Step
from tabletop.characters.models import Character
from tabletop.characters.sheet import CONTEXT_KEY, Sheet


def just_chosen(viewer: Viewer) -> Character | None:
    """The hero whom a player's last command made. Choosing again is then most likely a change of mind."""
    campaign = viewer.campaign
    last = campaign.entries.filter(member=viewer.member).exclude(step=Step.RECORD).order_by("-seq").first()
    own = campaign.characters.filter(owner=viewer.member, hero=True, archived=False, in_fight=False)
    return next((hero for hero in own if last and last.result == str(hero.pk)), None)


def render_step(sheet: Sheet, key: str) -> SafeString:
    """With no key, the first. The caller has checked that the viewer plays this character."""
    game, world, character = sheet.viewer.campaign.ruleset, sheet.world, sheet.character
    keys = [step.key for step in game.build_steps]
    if key and key not in keys:
        raise Http404
    ref, place = str(character.pk), keys.index(key) if key else 0
    report, address = game.build_report(world, ref), sheet.url("characters:builder")
    steps = {
        step.key: {
            "title": step.title,
            "url": f"{address}?step={step.key}",
            "cost": report.costs.get(step.key, ""),
            "broken": any(problem.step == step.key for problem in report.problems),
        }
        for step in game.build_steps
    }
    shared: dict[str, Any] = {
        "character": {"id": character.pk, "name": character.name, "hero": character.hero},
        "campaign_id": sheet.viewer.campaign.pk,
        "sheet": world.sheet(ref),
        "variants": world.variants,
        "editable": sheet.editable,
        "gm": sheet.viewer.is_gm,
        CONTEXT_KEY: sheet,
    }
    own = game.present_step(world, ref, keys[place])
    frame = {
        "body": render_to_string(game.build_steps[place].template, shared | dict(own)),
        "name_field": sheet.details_form.field("name") if place == 0 else "",
        "deleted": character.archived,
        "report": report,
        "problems": [(problem, steps.get(problem.step)) for problem in report.problems],
        "steps": list(steps.values()),
        "step": steps[keys[place]],
        "number": place + 1,
        "back": steps[keys[place - 1]] if place else None,
        "next": steps[keys[place + 1]] if keys[place + 1 :] else None,
    }
    body = render_to_string("characters/builder/frame.html", shared | frame)
    return sheet.as_live(body, f"{address}?step={keys[place]}")
