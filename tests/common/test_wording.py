import pytest

from bot.common.wording import short_names


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Ann", "Big Dave"], ["Ann", "Big Dave"]),
        (["Bartholomew Featherstone", "Bo"], ["Bartholomew", "Bo"]),
        (["Christopher Adams", "Christopher Baker"], ["Christopher A.", "Christopher B."]),
        (["Christopher Adams", "Christopher"], ["Christopher A.", "Christopher"]),
        (["Christopher Adams", "Christopher Addams"], ["Christopher Adams", "Christopher Addams"]),
        (["Alexander the Big Smith", "Alexander the Wee Smith"], None),
        (["Wolfeschlegelsteinhausen", "Wolfeschlegelsteinhauser"], None),
        (["Former player", "Former player"], ["Former player", "Former player (2)"]),
    ],
)
def test_short_names_stay_distinct_and_keep_whole_words(names, shown):
    assert short_names(names) == (shown or names)
