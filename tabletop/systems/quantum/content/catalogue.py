"""The starter catalogue: one plain item for each frame, and a little gear of our own invention."""

from tabletop import rules
from tabletop.systems.quantum.gear.schema import Equipment
from tabletop.systems.quantum.sheet.vocabulary import Stat
from tabletop.systems.quantum.sheet.world import Item

_FRAMES = {
    "Knife": "Light Melee",
    "Sword": "Blade",
    "Greatsword": "Greatblade",
    "Hammer": "Hammer",
    "Warhammer": "Warhammer",
    "Halberd": "Polearm",
    "Pistol": "Sidearm",
    "Handcannon": "Handcannon",
    "Rifle": "Longarm",
    "Throwing spike": "Thrown",
    "Æthercite catalyst": "Æthercite Catalyst",
    "Matrix controller": "Matrix Controller",
    "Lumen driver": "Lumen Driver",
    "Staff": "Staff",
    "Compound lance": "Compound Lance",
    "Robes": "Cloth",
    "Light armor": "Light Armor",
    "Heavy armor": "Heavy Armor",
    "Plate armor": "Plate",
    "Energy shield": "Energy Shield",
    "Buckler": "Light Shield",
}

CATALOGUE: tuple[Item, ...] = (
    *(rules.Item(name, Equipment(frame=frame)) for name, frame in _FRAMES.items()),
    rules.Item("Axe", Equipment(frame="Hammer", modifications=("Axe Blade",))),
    rules.Item("Salve (house gear)", Equipment(heals=8)),
    rules.Item("Amplifier band (house gear)", Equipment(raises=Stat.SCALE)),
)
