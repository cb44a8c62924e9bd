from uuid import UUID, uuid4

from tabletop.campaigns.models import Role, Step
from tabletop.characters.conditions import language_of
from tabletop.characters.world_loader import WorldLoader
from tabletop.journal.commands import command
from tabletop.journal.tx import Tx
from tabletop.maps import access, limits, payloads
from tabletop.rules import Refusal


@command(Step.PLAY, allowed=Role.GM)
def add(tx: Tx, scene_id: UUID, payload: payloads.AddZone) -> None:
    """Make the GM's own template last. A private one becomes a secret zone."""
    scene = access.scene_for(tx.viewer, scene_id)
    template = scene.drawings.filter(author=tx.viewer.member, aim__isnull=False).first()
    if template is None:
        raise Refusal("Lay a template first, and then make it a zone.")
    if len(scene.zones) >= limits.ZONES:
        raise Refusal(f"The limit for a scene is {limits.ZONES} zones. End some first.")
    language = language_of(WorldLoader(tx.campaign))
    kind = language.condition_key(payload.condition)
    zone = {"area": template.aim, "condition": kind, "secret": template.private}
    tx.update(scene, zones=scene.zones | {uuid4().hex[:12]: zone})
    tx.delete(template)
    tx.describe(f"Make a zone of {language.condition_label(kind)}", step=scene.step)


@command(Step.PLAY, allowed=Role.GM)
def end(tx: Tx, scene_id: UUID, payload: payloads.EndZone) -> None:
    scene = access.scene_for(tx.viewer, scene_id)
    tx.update(scene, zones={key: zone for key, zone in scene.zones.items() if key != payload.key})
    tx.describe("End a zone", step=scene.step)
