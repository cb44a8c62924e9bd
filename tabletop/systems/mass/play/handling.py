"""Actions on items: drawing and reloading."""

from tabletop.rules import Audience, Command, Refusal, counted
from tabletop.systems.mass.content import citations as cite
from tabletop.systems.mass.gear.loadout import HAND, make_ready
from tabletop.systems.mass.play import turn
from tabletop.systems.mass.sheet.world import Play


def draw(play: Play, command: Command) -> None:
    ref = command.actor
    turn.take_action(play, ref)
    play.set_item(ref, command.subject, "slot", HAND, rule=cite.DRAW)
    make_ready(play, ref, play.world.item(ref, command.subject))
    text = f"{play.world.item(ref, command.subject).name} is in hand."
    play.note(cite.DRAW, text, about=ref, audience=Audience.TABLE)
    play.headline("Draws a weapon", about=ref)


def reload(play: Play, command: Command) -> None:
    world, ref = play.world, command.actor
    weapon = world.item(ref, command.subject)
    if world.variants.count_clips and world.actors[ref].hero:
        clips = [item for item in world.items(ref) if item.data.kind == "clip" and item.quantity]
        clip = next((item for item in clips if item.data.category == weapon.data.category), None)
        if clip is None:
            raise Refusal(f"{world.name(ref)} has no {weapon.data.category} thermal clip.")
        play.use_up(ref, clip.ref, rule=cite.AMMUNITION)
        play.note(cite.CLIPS, f"{clip.name}: {clip.quantity - 1} left.", about=ref, audience=Audience.OWNER)
    turn.take_action(play, ref)
    play.set_item(ref, weapon.ref, "data.fired", 0, rule=cite.AMMUNITION)
    text = f"{weapon.name}: {counted(weapon.data.capacity, 'round')}."
    play.note(cite.AMMUNITION, text, about=ref, audience=Audience.OWNER)
    play.headline("Reloads", about=ref)
