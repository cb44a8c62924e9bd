"""The `roundkeeper` command with loaded dice, so that a release and today's code throw the same faces.

Dice show the faces listed in the file that LOADED_DICE names, each used once, and then 80% of their sides.
"""

import os
import random
import runpy
from pathlib import Path


def randint(self, low, high):
    file = Path(os.environ["LOADED_DICE"])
    face, *rest = file.read_text().split() or [max(low, high * 4 // 5)]
    file.write_text(" ".join(rest))
    return int(face)


if __name__ == "__main__":
    random.SystemRandom.randint = randint
    runpy.run_module("tabletop", run_name="__main__")
