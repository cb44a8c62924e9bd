"""The limits that keep a written rule from hanging a command. docs/house-rules.md lists them."""

EFFECTS = 200  # In one campaign or file.
NAME = 80
TEXT = 2000
FORMULA = 200  # Characters.
NUMBER = 1000  # The size of a number in a formula, of its result, and by default of a changed total.
STEPS = 20  # In one rule, its branches included.
BRANCH_DEPTH = 3
DICE, SIDES = 10, 100  # In one step's amount.
TRIGGER_DEPTH = 3  # A trigger, one that it sets off, and one more.
STEPS_A_COMMAND = 500
SUMMONS = 10  # In one command.
FILE_BYTES = 1_000_000
