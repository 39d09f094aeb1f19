import pytest

from bot.rulings.logic.spelling import Speller

SPELLER = Speller({"is": 90, "cup": 50, "own": 9, "miss": 9, "roof": 5, "both": 5, "ceiling": 5})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("cuo", "cup"), ("onw", "own"), ("mis", "miss"), ("cupp", "cup"), ("cielign", "ceiling")],
)
def test_a_slip_is_mended(typed, meant):
    assert SPELLER.mend(typed) == meant


@pytest.mark.parametrize("word", ["proof", "cub", "moth", "feeling", "cu", "cup2"])
def test_another_word_is_left_alone(word):
    assert SPELLER.mend(word) == word
