import threading

from tabletop.forms.nodes import Node, tree
from tabletop.systems.mutants.content.demo import FLETCH


def test_two_people_can_draw_a_sheet_at_the_same_moment(monkeypatch):
    """A label needs a value and a value needs a label, so a lock on either would stop both for ever."""
    both_inside, waited, drawn = threading.Barrier(2), threading.local(), {}
    children = Node.children.func

    def meet(node):
        if not getattr(waited, "once", False):
            waited.once = True
            both_inside.wait(30)
        return children(node)

    def draw(part, path):
        sheet = tree(type(FLETCH.sheet), FLETCH.sheet)
        drawn[part] = getattr(sheet.at(path), part)

    monkeypatch.setattr(Node, "children", property(meet))
    readers = [
        threading.Thread(target=draw, args=job, daemon=True)
        for job in (("label", "feats.0"), ("shown", "feats"))
    ]
    for reader in readers:
        reader.start()
    for reader in readers:
        reader.join(30)

    assert drawn.keys() == {"label", "shown"}
    assert drawn["shown"].startswith(drawn["label"])
