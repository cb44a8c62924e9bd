"""What each skill is for, in a line."""

from tabletop.systems.mutants.sheet.vocabulary import SkillName

SKILL_LINES = {
    SkillName.ACROBATICS: "Tumble, balance and land well.",
    SkillName.BLUFF: "Tell a lie, or feint so that a foe cannot dodge.",
    SkillName.CLIMB: "Get up walls and ropes.",
    SkillName.COMPUTERS: "Break into a system, or keep others out.",
    SkillName.CONCENTRATION: "Keep a power going when you are stunned or hurt.",
    SkillName.CRAFT: "Make and repair one kind of thing.",
    SkillName.DIPLOMACY: "Win people over.",
    SkillName.DISABLE_DEVICE: "Pick locks, and stop alarms and bombs.",
    SkillName.DISGUISE: "Pass as someone else.",
    SkillName.DRIVE: "Handle a car or a boat under pressure.",
    SkillName.ESCAPE_ARTIST: "Slip out of a hold or a snare.",
    SkillName.GATHER_INFORMATION: "Ask around, and hear what the street knows.",
    SkillName.HANDLE_ANIMAL: "Calm, train or command a beast.",
    SkillName.INTIMIDATE: "Frighten someone into talking, or shake them in a fight.",
    SkillName.INVESTIGATE: "Work out what the clues mean.",
    SkillName.KNOWLEDGE: "Know the facts of one field.",
    SkillName.LANGUAGE: "Speak one more language for each rank.",
    SkillName.MEDICINE: "Give first aid, and save the dying.",
    SkillName.NOTICE: "See or hear trouble coming.",
    SkillName.PERFORM: "Hold an audience with one art.",
    SkillName.PILOT: "Fly an aircraft under pressure.",
    SkillName.PROFESSION: "Do one job well.",
    SkillName.RIDE: "Stay on a mount, and steer it.",
    SkillName.SEARCH: "Find what has been hidden.",
    SkillName.SENSE_MOTIVE: "See through lies and feints.",
    SkillName.SLEIGHT_OF_HAND: "Palm things, and pick pockets.",
    SkillName.STEALTH: "Go unseen and unheard.",
    SkillName.SURVIVAL: "Live in the wild, and follow a trail.",
    SkillName.SWIM: "Make way in rough water.",
}
BY_SPECIALITY = (
    *(SkillName.CRAFT, SkillName.KNOWLEDGE, SkillName.LANGUAGE, SkillName.PERFORM, SkillName.PROFESSION),
    SkillName.OTHER,
)
