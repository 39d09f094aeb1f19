from benchmarks.simulated_league import WHENEVER
from bot.game.result import Result
from bot.league.logic.league import League
from cogs.league.views.ratings import rating_lines, stakes_line, why_buttons, why_text

PAIRS = ((1, 2), (3, 4))


class Names:
    def name(self, player):
        return ("Ann", "Bo", "Cy", "Dee")[player - 1]


def league_after(*lineups, **details):
    league = League([], {})
    league.extend(
        Result(n, teams, 0, (7, 1), WHENEVER, **details) for n, teams in enumerate(lineups)
    )
    return league


def last_report(*lineups, **details):
    league = league_after(*lineups, **details)
    return league.rating_report(league.results[-1])


def test_a_first_game():
    report = last_report(PAIRS)
    assert (
        stakes_line((1, 2), league_after().stakes(PAIRS), Names()) == "-# Rating at stake: +16/−16"
    )
    assert rating_lines(report, Names())[0] == "▲ Ann **1516** (+16) · placing, 1 of 5"
    assert why_text(report, 3, Names()) == "Cy gets **−16** for losing to a team rated the same."
    assert len(why_text(report, None, Names()).splitlines()) == 4


def test_partners_with_different_stakes_are_named():
    stakes = league_after(PAIRS).stakes(((1, 3), (2, 4)))
    assert stakes_line((1, 3), stakes, Names()) == "-# Rating at stake: Ann +20/−12 · Cy +12/−20"


def test_a_nudge_is_explained_and_the_parts_add_up():
    assert why_text(last_report(PAIRS, PAIRS), 1, Names()) == (
        "Ann gets **+19** in all: +15 for beating a team rated 32 lower, and +4 because Ann's "
        "earlier score margins were better than a 1516 player's."
    )


def test_a_walkover_that_no_longer_counts_says_so():
    report = last_report(*[PAIRS] * 20)
    assert rating_lines(report, Names())[0].endswith("(0)")
    assert "losing to teams rated 250 or more higher doesn't count" in why_text(report, 3, Names())


def test_a_forfeit_has_nothing_to_explain():
    report = last_report(PAIRS, source="forfeited")
    assert rating_lines(report, Names()) == ["A forfeit moves no rating."]
    assert why_buttons(report) == []
