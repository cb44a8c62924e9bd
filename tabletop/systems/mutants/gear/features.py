"""What a vehicle or a headquarters can be fitted with, for an equipment point each."""

from tabletop.systems.mutants.sheet.vocabulary import Term


class VehicleFeature(Term):
    ALARM = "alarm"
    CALTROPS = "caltrops"
    HIDDEN_COMPARTMENTS = "hidden_compartments"
    NAVIGATION = "navigation"
    OIL_SLICK = "oil_slick"
    REMOTE_CONTROL = "remote_control"
    SMOKESCREEN = "smokescreen"


# Those that a driver can use as an action. The others are left to the GM.
TRICKS = (VehicleFeature.CALTROPS, VehicleFeature.OIL_SLICK, VehicleFeature.SMOKESCREEN)


class BaseFeature(Term):
    COMBAT_SIMULATOR = "combat_simulator"
    COMMUNICATIONS = "communications"
    COMPUTER = "computer"
    CONCEALMENT = "concealment"
    DEFENSE_SYSTEM = "defense_system"
    DOCK = "dock"
    FIRE_PREVENTION = "fire_prevention"
    GARAGE = "garage"
    GYM = "gym"
    HANGAR = "hangar"
    HOLDING_CELLS = "holding_cells"
    INFIRMARY = "infirmary"
    ISOLATED = "isolated"
    LABORATORY = "laboratory"
    LIBRARY = "library"
    LIVING_SPACE = "living_space"
    POOL = "pool"
    POWER_SYSTEM = "power_system"
    SECURITY_SYSTEM = "security_system"
    WORKSHOP = "workshop"
