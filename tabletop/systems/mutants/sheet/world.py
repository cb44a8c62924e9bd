"""The kernel's `World`, `Play` and `Item`, typed with this game's schemas."""

from tabletop import rules
from tabletop.systems.mutants.gear.schema import Gear
from tabletop.systems.mutants.sheet.schema import Sheet
from tabletop.systems.mutants.variants import Variants

Play = rules.Play[Sheet, Gear, Variants]
World = rules.World[Sheet, Gear, Variants]
Item = rules.Item[Gear]
