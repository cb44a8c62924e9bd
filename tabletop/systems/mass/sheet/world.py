"""The kernel's `World`, `Play` and `Item`, typed with this game's schemas."""

from tabletop import rules
from tabletop.systems.mass.gear.schema import Gear
from tabletop.systems.mass.sheet.schema import Sheet
from tabletop.systems.mass.variants import Variants

Play = rules.Play[Sheet, Gear, Variants]
World = rules.World[Sheet, Gear, Variants]
Item = rules.Item[Gear]
