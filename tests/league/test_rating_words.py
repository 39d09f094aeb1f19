from benchmarks.simulated_league import WHENEVER
from bot.game.result import Result
from bot.league.logic.replay import League
from bot.league.stats import Explanation, odds_line
from cogs.league.views.rating_lines import rating_lines, why_buttons, why_text

PAIRS = ((1, 2), (3, 4))


class Names:
    def name(self, player):
        return ("Ann", "Bo", "Cy", "Dee")[player - 1]

    def team_name(self, players):
        return " & ".join(map(self.name, players))


def league_after(*lineups, **details):
    league = League([], {})
    league.extend(
        Result(n, teams, 0, (7, 3), WHENEVER, **details) for n, teams in enumerate(lineups)
    )
    return league


def last_report(*lineups, **details):
    league = league_after(*lineups, **details)
    return league.rating_report(league.results[-1])


def why(report, asker):
    return why_text(Explanation(report, {}, None, asker, Names()))


def test_a_first_game():
    report = last_report(PAIRS)
    assert rating_lines(report, Names()) == [
        "▲ Ann **1516** (+16) · Bo **1516** (+16)",
        "▼ Cy **1484** (−16) · Dee **1484** (−16)",
    ]
    assert why(report, 3) == "Cy gets **−16** for losing with odds of 50%."
    assert len(why(report, None).splitlines()) == 4


def test_odds_wait_until_everyone_has_played_five_games():
    assert odds_line(league_after(*[PAIRS] * 4), PAIRS, Names()) is None
    league = league_after(*[PAIRS] * 5)
    assert odds_line(league, ((1, 2), (3, 5)), Names()) is None
    expected = f"Ann & Bo: {league.odds(PAIRS):.0%} to win"
    assert odds_line(league, PAIRS[::-1], Names()) == expected
    assert odds_line(league, ((1, 3), (2, 4)), Names()) == "An even game"


def test_the_favourite_of_a_second_game_gains_less_than_it_risks():
    stakes = league_after(PAIRS).stakes(PAIRS)
    told = why_text(Explanation(None, stakes, None, None, Names()))
    assert "Ann: +15 for a win, −17 for a loss" in told
    assert "Cy: +17 for a win, −15 for a loss" in told


def test_a_nudge_is_explained_and_the_parts_add_up():
    assert why(last_report(PAIRS, PAIRS), 1) == (
        "Ann gets **+15** in all: +8 for winning with odds of 78%, and +7 because Ann's "
        "earlier score margins were better than a 1516 player's."
    )


def test_a_walkover_that_barely_counts_says_so():
    told = why(last_report(*[PAIRS] * 20), 3)
    assert told.startswith("Cy gets **−1** because after 5 walkovers in a row")


def test_a_forfeit_has_nothing_to_explain():
    report = last_report(PAIRS, source="forfeited")
    assert rating_lines(report, Names()) == ["A forfeit moves no rating."]
    assert why_buttons(report) == []
