import pytest

from tabletop.rules import Die
from tabletop.systems.quantum.content.tables import read_dice


@pytest.mark.parametrize("text", ["2d6", "2D6", " 2d6\t", "\u00a02d6\x1f", "002d006", "２d６", "٢d٦"])
def test_every_spelling_that_a_campaign_may_have_stored_is_read(text):
    assert read_dice(text) == Die(6, count=2)


@pytest.mark.parametrize("text", ["0d6", "21d6", "1d1", "1d101"])
def test_dice_beyond_the_limits_are_refused(text):
    with pytest.raises(ValueError, match="1 to 20 dice of 2 to 100 sides"):
        read_dice(text)
