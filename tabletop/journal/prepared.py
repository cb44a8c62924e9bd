"""Commands that do their slow work before they take the lock. On SQLite every table shares that lock."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, update_wrapper
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar
from uuid import UUID

from django.http import Http404

from tabletop.campaigns.access import Viewer
from tabletop.campaigns.models import Journalled, Role, Step
from tabletop.journal.commands import JournalCommand
from tabletop.journal.tx import Tx
from tabletop.rules import Refusal

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

Finish = Callable[[Tx], Returned]


@dataclass
class Job(Generic[Returned]):
    """A `Finish` whose preparation left something behind, such as files."""

    work: Finish[Returned]
    unused: Callable[[], None]  # Clears up after a job that was refused, or a repeat.
    began: bool = False

    def __call__(self, tx: Tx) -> Returned:
        self.began = True
        return self.work(tx)


class PreparedCommand(JournalCommand[Arguments, Returned]):
    def __init__(
        self, prepare: Callable[Concatenate[Viewer, Arguments], Finish[Returned]], step: Step, allowed: Role
    ) -> None:
        def action(tx: Tx, /, *args: Any, **kwargs: Any) -> Returned:
            finish: Finish[Returned] = args[0]
            return finish(tx)

        super().__init__(update_wrapper(action, prepare), step, allowed)
        self.prepare = prepare

    def __call__(
        self, caller: Viewer, command_id: UUID | None, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Returned:
        try:
            self.check(caller)
            finish = self.prepare(caller, *args, **kwargs)
        except (Refusal, Http404) as refusal:
            finish = partial(_refuse, refusal)
        locked: Callable[..., Returned] = super().__call__
        answered = False
        try:
            result = locked(caller, command_id, finish)
            answered = True
        finally:
            if isinstance(finish, Job) and not (answered and finish.began):
                finish.unused()
        return result


def _refuse(refusal: Exception, tx: Tx) -> Any:
    """A refusal waits for the lock, since a repeated id gets its first answer whatever has changed."""
    raise refusal


def prepared_command(
    step: Step, *, allowed: Role
) -> Callable[
    [Callable[Concatenate[Viewer, Arguments], Finish[Returned]]], PreparedCommand[Arguments, Returned]
]:
    """Declare a command as `prepare(viewer, ...)`, which writes nothing and returns `finish(tx)`.

    What `prepare` reads may be out of date when `finish` runs: see `changed_since`.
    """
    return partial(PreparedCommand[Any, Any], step=step, allowed=allowed)


def changed_since(tx: Tx, seq: int, *models: type[Journalled]) -> bool:
    """Whether any command after `seq` has changed a row of these models."""
    if tx.campaign.seq == seq:
        return False
    labels = {model._meta.label_lower for model in models}
    later = tx.campaign.entries.filter(seq__gt=seq).values_list("changes", flat=True)
    return any(change["model"] in labels for changes in later for change in changes)
