"""Forms drawn from a game's schemas: fields that save as they change, and ordinary whole forms."""

from tabletop.forms.edits import Applied, Conflict, Edit, Invalid
from tabletop.forms.live import LiveForm, answer
from tabletop.forms.nodes import Node, tree
from tabletop.forms.whole import SchemaForm

__all__ = [
    "Applied",
    "Conflict",
    "Edit",
    "Invalid",
    "LiveForm",
    "Node",
    "SchemaForm",
    "answer",
    "tree",
]
