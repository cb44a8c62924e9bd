from dataclasses import replace

from combat.actions import turns
from combat.models import Encounter
from tabletop.characters.world_loader import WorldLoader
from tabletop.rules.fight import Combatant, Fight


def start_fight(night, characters, surprised=()):
    """Initiative is settled in the order given, ten apart, so that no dice are thrown for it."""

    def line_up(tx):
        stage = WorldLoader(tx.campaign, [row.pk for row in characters])
        combatants = tuple(
            Combatant(ref=str(row.pk), initiative=(10 * (len(characters) - n),), surprised=row in surprised)
            for n, row in enumerate(characters)
        )
        stage.save(tx, replace(stage.world, fight=Fight(combatants=combatants)))
        tx.create(Encounter(name="Test fight", state=Encounter.State.RUNNING, first_seq=tx.entry.seq))

    night.edit(line_up)
    turns.begin(night.gm.caller, None)
