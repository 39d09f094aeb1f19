"""What was worth saying about each game that counts, and who holds the belt."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.common.when import NIGHT_GAP
from bot.game.result import Result
from bot.game.state import State
from bot.game.tally import biggest_deficit
from bot.league.logic.replay import League
from bot.league.logic.running_totals import PLACING_GAMES, PlayerTotals, Side, with_most

BELT_WEEKS = 3
STREAK = 5
_LOSSES_TO_A_NEMESIS = 4
_UPSET_CHANCE = 20  # percent, at most
_COMEBACK = 4  # points, and a third of the winning score
_GAMES_BEFORE_RECORDS = 30
_MILESTONES = (10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10000)
_LONG_REIGN = 10  # games at the top
# A story that weighs less waits for this many games without a line, so that lines stay rare.
_MAJOR, _QUIET_GAMES = 50, 3

BELT, TOP, RECORD, RUN, RUN_ENDED, UPSET, COMEBACK, NEMESIS, MILESTONE = "🥊🥇📈🔥🧯⚡🚀🎯🎉"

TeamName = Callable[[Side], str]


class Story(NamedTuple):
    """In the past tense, so that it reads the same on a result and on the morning after."""

    kind: str
    weight: float
    text: str  # with {who} and {whom}
    who: Side
    whom: Side = ()
    is_news: bool = True  # else it only takes an earlier one further, which suits a recap

    def told(self, team_name: TeamName) -> str:
        text = self.text.format(who=team_name(self.who), whom=team_name(self.whom))
        return f"{self.kind} {text}."


class Belt(NamedTuple):
    holders: Side
    played: datetime  # when they won it, or last defended it
    defences: int = 0

    def is_held_by(self, team: Side) -> bool:
        return set(team) == set(self.holders)

    def has_lapsed(self, now: datetime) -> bool:
        return now - self.played >= timedelta(weeks=BELT_WEEKS)


class Chronicle:
    """Reads a league's games once each, oldest first. To change the past, build a new one."""

    def __init__(self, league: League) -> None:
        self.league = league
        self.games = 0  # read so far
        self.stories: dict[int, list[Story]] = {}  # by game id
        self.lines: dict[int, Story] = {}  # the one that each result shows, if any
        self.belt: Belt | None = None
        self.belts: dict[int, Belt] = {}  # after each game that was played for it
        self.odds_known: set[int] = set()  # the games whose players had all played enough
        self._totals = defaultdict[int, PlayerTotals](PlayerTotals)
        self._unavenged = Counter[tuple[int, int]]()  # losses to a rival; below 0 after any win
        self._longest_run, self._on_longest_run = 0, set[int]()
        self._peak, self._peak_holders = 0, set[int]()
        self._season, self._season_games = 0, Counter[int]()
        self._ranked: dict[int, int] = {}  # ratings, as on the season's leaderboard
        self._top, self._top_since = tuple[int, ...](), 0
        self._last_line = -_QUIET_GAMES - 1

    def read(self, most: int) -> bool:
        """Reads on, and says whether any game is left."""
        counted, hidden = self.league.counted(), self.league.all_time.hidden
        for result in counted[self.games : self.games + most]:
            self.games += 1
            found = filter(None, [finder(self, result) for finder in _FINDERS])
            if stories := [story for story in found if hidden.isdisjoint(story.who + story.whom)]:
                self.stories[result.game_id] = stories
            if news := [story for story in stories if story.is_news]:
                story = best_of(news)
                if story.weight >= _MAJOR or self.games - self._last_line > _QUIET_GAMES:
                    self.lines[result.game_id], self._last_line = story, self.games
            for player in result.players:
                self._totals[player].count(player in result.winners)
        return self.games < len(counted)

    # Each finder sees the totals as they were before the game, and keeps its own counts up.

    def _belt(self, result: Result) -> Story | None:
        old = self.belt
        defended = old is not None and any(map(old.is_held_by, result.teams))
        if len(result.players) < 4 or (old and not defended and not old.has_lapsed(result.ended)):
            return None
        defences = old.defences + 1 if old and old.is_held_by(result.winners) else 0
        self.belt = self.belts[result.game_id] = Belt(result.winners, result.ended, defences)
        if old is None or defences:
            return None
        if not defended:
            text = f"{{who}} picked up the belt, after {BELT_WEEKS} weeks without a defence"
            return Story(BELT, 55, text, result.winners)
        reigned = old.defences > 1 or result.ended - old.played >= NIGHT_GAP
        text = "{who} took the belt from {whom}, and hold it until beaten"
        return Story(BELT, 75 if reigned else 45, text, result.winners, result.losers)

    def _number_one(self, result: Result) -> Story | None:
        while (end := self.league.seasons[self._season].period.before) and result.ended >= end:
            self._season, self._season_games = self._season + 1, Counter()
            self._ranked, self._top = {}, ()
        self._season_games.update(result.players)
        for player, rating in self.league.rated[result.game_id].ratings.items():
            placed = self._season_games[player] >= PLACING_GAMES
            if placed and player not in self.league.all_time.hidden:
                self._ranked[player] = rating
        # Nobody else can come first unless a leader has lost.
        old, ranked = self._top, self._ranked
        rivals = {*old, *result.players} if set(old).isdisjoint(result.losers) else ranked
        self._top = with_most({player: ranked[player] for player in rivals if player in ranked})
        if not self._top or not set(old).isdisjoint(self._top):
            return None
        reign, self._top_since = self.games - self._top_since, self.games
        if not old or len(self._top) > 2:
            return None
        text = "{who} went top of the leaderboard"
        return Story(TOP, 70 if reign >= _LONG_REIGN else 40, text, self._top)

    def _record_run(self, result: Result) -> Story | None:
        self._on_longest_run -= set(result.losers)
        who, run = self._longest(result.winners)
        if run < self._longest_run:
            return None
        is_news = self._on_longest_run.isdisjoint(who)
        self._longest_run, self._on_longest_run = run + 1, set(who)
        if run < STREAK or self.games <= _GAMES_BEFORE_RECORDS:
            return None
        text = f"{{who}} set a new record of {run + 1} wins in a row"
        return Story(RUN, 90 + 3 * run, text, who, is_news=is_news)

    def _record_rating(self, result: Result) -> Story | None:
        ratings = self.league.rated[result.game_id].ratings
        who, peak = with_most(ratings), max(ratings.values())
        if peak <= self._peak:
            return None
        is_news = self._peak_holders.isdisjoint(who)
        self._peak, self._peak_holders = peak, set(who)
        if self.games <= _GAMES_BEFORE_RECORDS:
            return None
        text = f"{{who}} set a new record rating of {peak}"
        return Story(RECORD, 80, text, who, is_news=is_news)

    def _run(self, result: Result) -> Story | None:
        who, before = self._longest(result.winners)
        if (run := before + 1) < STREAK:
            return None
        text = f"{{who}} made it {run} wins in a row"
        return Story(RUN, 20 + 3 * run, text, who, is_news=run % STREAK == 0)

    def _run_ended(self, result: Result) -> Story | None:
        whom, run = self._longest(result.losers)
        if run < STREAK:
            return None
        text = f"{{who}} stopped {{whom}} at {run} wins in a row"
        return Story(RUN_ENDED, 20 + 4 * run, text, result.winners, whom)

    def _upset(self, result: Result) -> Story | None:
        if not all(self._totals[player].placed for player in result.players):
            return None
        self.odds_known.add(result.game_id)
        chance = self.league.rated[result.game_id].winners_chance
        if chance > _UPSET_CHANCE:
            return None
        text = f"{{who}} upset {{whom}}, with odds of just {chance}%"
        return Story(UPSET, 80 - 2 * chance, text, result.winners, result.losers)

    def _nemesis(self, result: Result) -> Story | None:
        found = []
        for winner in result.winners:
            for loser in result.losers:
                if (losses := self._unavenged[winner, loser]) >= _LOSSES_TO_A_NEMESIS:
                    text = f"{{who}} got a first win over {{whom}}, after {losses} tries"
                    found.append(Story(NEMESIS, 25 + 4 * losses, text, (winner,), (loser,)))
                self._unavenged[winner, loser] = -1
                self._unavenged[loser, winner] += self._unavenged[loser, winner] >= 0
        return best_of(found) if found else None

    def _milestone(self, result: Result) -> Story | None:
        wins = {player: self._totals[player].wins + 1 for player in result.winners}
        if who := with_most({p: count for p, count in wins.items() if count in _MILESTONES}):
            count = wins[who[0]]
            return Story(
                MILESTONE, min(25 + count, 65), f"{{who}} reached {count:,} wins, all-time", who
            )
        if who := tuple(p for p in wins if wins[p] == 1 and self._totals[p].games >= STREAK):
            return Story(MILESTONE, 60, "{who} won for the first time", who)
        return None

    def _longest(self, team: Side) -> tuple[Side, int]:
        who = with_most({player: self._totals[player].streak for player in team})
        return who, self._totals[who[0]].streak


_FINDERS = (
    Chronicle._belt,
    Chronicle._number_one,
    Chronicle._record_run,
    Chronicle._record_rating,
    Chronicle._run,
    Chronicle._run_ended,
    Chronicle._upset,
    Chronicle._nemesis,
    Chronicle._milestone,
)


def comeback(result: Result, state: State) -> Story | None:
    """The one story that comes from a game's plays, so only for those who may see them."""
    as_played = result.source in ("played", "logged") and result.score
    if not as_played or not result.counts or not (worst := biggest_deficit(state)):
        return None
    behind = worst[1] - worst[0]
    if behind < max(_COMEBACK, state.score[result.winner] / 3):
        return None
    text = f"{{who}} came back from {worst[0]}–{worst[1]} down"
    return Story(COMEBACK, 50 + 3 * behind, text, result.winners)


def best_of(stories: Iterable[Story]) -> Story:
    return max(stories, key=lambda story: story.weight)
