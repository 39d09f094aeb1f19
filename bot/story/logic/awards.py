"""An award goes to everyone who shares the best figure."""

from collections.abc import Callable, Mapping, Sequence

from bot.league.logic.running_totals import Side
from bot.story.pictures import Highlight

TeamName = Callable[[Side], str]

_NAMED_IN_A_TIE = 4


def award(
    heading: str, figures: Mapping[Side, int], detail: str, name: TeamName, least: int = 1
) -> list[Highlight]:
    """None, or one. `detail` has a place for the figure."""
    most = max(figures.values(), default=least - 1)
    if most < least:
        return []
    winners = [side for side, figure in figures.items() if figure == most]
    return [Highlight(heading, names_in_a_tie(winners, name), detail.format(most))]


def names_in_a_tie(sides: Sequence[Side], name: TeamName) -> list[str]:
    names = [name(side) for side in sides]
    if len(names) <= _NAMED_IN_A_TIE:
        return names
    return [*names[: _NAMED_IN_A_TIE - 1], f"{len(names) - _NAMED_IN_A_TIE + 1} others"]
