"""Commands that are known to be slow. Where all tables share one lock, they give way from the start."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate

from tabletop.campaigns.models import Role, Step
from tabletop.journal.commands import Arguments, JournalCommand, Returned
from tabletop.journal.locks import give_way
from tabletop.journal.tx import Tx


def long_command(
    step: Step, *, allowed: Role
) -> Callable[[Callable[Concatenate[Tx, Arguments], Returned]], JournalCommand[Arguments, Returned]]:
    def declare(
        action: Callable[Concatenate[Tx, Arguments], Returned],
    ) -> JournalCommand[Arguments, Returned]:
        @wraps(action)
        def slow(tx: Tx, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
            give_way(slow=True)
            return action(tx, *args, **kwargs)

        return JournalCommand(slow, step, allowed)

    return declare
