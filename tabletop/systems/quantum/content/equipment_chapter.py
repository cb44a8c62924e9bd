"""The rules of the book's Equipment chapter, by the numbers that the manual and the tests give them."""

from typing import NamedTuple


class ChapterRule(NamedTuple):
    summary: str
    switches: tuple[str, ...] = ()  # The settings that decide what the rule leaves open.


EQUIPMENT_CHAPTER = {
    1: ChapterRule("There are 32 proficiencies, and a character may train in any number", ("proficiencies",)),
    2: ChapterRule("A class level buys one rank"),
    3: ChapterRule("Ranks unlock statistics, perks and heroics", ("rank_step", "ranks_need_equipment")),
    4: ChapterRule("A class limits equipment, and may gain more from some", ("classes", "favoured_bonus")),
    5: ChapterRule("Tenderfoot levels buy anything; the Knack widens the other classes", ("knack_picks",)),
    6: ChapterRule("Training matters, and the item's quality does not", ("untrained_penalty",)),
    7: ChapterRule("Main hand, off hand and reserve", ("handling_cost",)),
    8: ChapterRule("One set of armor, of four types"),
    9: ChapterRule("One-handed weapons fit either hand, or both"),
    10: ChapterRule("The off-hand attack is a Move Action", ("move_actions",)),
    11: ChapterRule("The off-hand attack is at −10"),
    12: ChapterRule("A two-handed weapon fills both hands"),
    13: ChapterRule("The reserve holds any weapon", ("reserve_encumbers",)),
    14: ChapterRule("Climbing, driving and using an item need a free hand"),
    15: ChapterRule("Weapons, shields and armor may have Encumbrance"),
    16: ChapterRule("Each point lowers five statistics by 1"),
    17: ChapterRule("Each point lowers Skill-based checks by 2", ("skill_abilities",)),
    18: ChapterRule("Encumbrance above Power immobilizes"),
    19: ChapterRule("Range, handling, ammunition and target type limit a weapon", ("throw_range",)),
    20: ChapterRule("Modifications change those limits", ("modifications",)),
    21: ChapterRule("Higher ranks allow more Modifications"),
    22: ChapterRule("Rank 10 is Mastery, and the last"),
    23: ChapterRule("What is mastered works unequipped, and on other frames"),
    24: ChapterRule("Each Mastery gives a Mastery Perk", ("perks",)),
    25: ChapterRule("The weapon in hand attacks as any mastered one", ("combined_hands", "mastered_hosts")),
    26: ChapterRule("A mastered weapon's Modifications serve every weapon"),
    27: ChapterRule("A frame has a Scale of 0 to 3", ("scale_dice",)),
    28: ChapterRule("Ranks 5 and 10 add Scale with every weapon", ("scale_stacks", "scale_from_all")),
    29: ChapterRule("Perks and gear can change Scale"),
    30: ChapterRule("A natural 10 is a critical hit", ("natural_ten_hits",)),
    31: ChapterRule("A critical hit sets every damage die to its maximum", ("critical_damage_per_die",)),
    32: ChapterRule("Modifications can add Critical Effects"),
}
