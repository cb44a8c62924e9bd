"""The kernel's `World`, `Play` and `Item`, typed with this game's schemas."""

from tabletop import rules
from tabletop.systems.quantum.gear.schema import Equipment
from tabletop.systems.quantum.sheet.schema import Sheet
from tabletop.systems.quantum.variants import Variants

Play = rules.Play[Sheet, Equipment, Variants]
World = rules.World[Sheet, Equipment, Variants]
Item = rules.Item[Equipment]
