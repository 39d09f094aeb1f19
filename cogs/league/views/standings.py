"""The leaderboard, a player's stats, and head to head."""

from bot.common.wording import counted, first_few
from bot.core.prompts import action_id
from bot.core.roster import Roster
from bot.league.logic.leaderboards import RANKINGS, Row
from bot.league.logic.profiles import HeadToHead
from bot.league.logic.standings import PLACING_GAMES, WinLoss
from bot.league.seasons import NewSeason
from bot.league.standings import Leaderboard, SeasonPlace, Stats
from bot.pictures import Picture, signed
from cogs.kit import words
from cogs.kit.screens import Screen, button, card, option, pager, select
from cogs.kit.text import day, lines, listed, page_of, plain

_ROWS_A_PAGE = 12
_MEETINGS_SHOWN = 5
_TITLES_SHOWN = 10
_DISPUTES_SHOWN = 10
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_REASONS = {
    "matchups": "had harder matchups",
    "scores": "had bigger wins and closer losses",
    "start": "began the season rated higher",
}


def leaderboard_screen(board: Leaderboard, by: str, page: int, picture: Picture | None) -> Screen:
    ranking = RANKINGS[by]
    shown, page, pages = page_of(board.rows, page, _ROWS_A_PAGE)

    def line(place: int | None, row: Row) -> str:
        mark = _MEDALS.get(place or 0) if row.medal else None
        who = words.team(board.roster, row.players)
        you = " ← you" if board.asker in row.players else ""
        mark = mark or f"`{place or '–':>2}`"
        parts = [f"{mark} {who} **{row.figure}**", row.detail, row.placing]
        return " · ".join(filter(None, parts)) + you

    empty = "None so far." if board.games else "Nothing here yet. `/game start` begins a game."
    told = [line(*entry) for entry in shown] or [empty]
    own = next((entry for entry in board.rows if board.asker in entry[1].players), None)
    if board.rows and own is None:
        told.append("-# You aren't on this board yet.")
    elif own and own not in shown:
        told += ["⋯", line(*own)]
    if found := board.overtaking:
        above, below = (words.name(board.roster, player) for player in (found.above, found.below))
        told.append(f"-# {below} has the better record, but {above} {_REASONS[found.reason]}.")
    if board.disputed:
        games = first_few([f"#{game_id}" for game_id in board.disputed], _DISPUTES_SHOWN)
        told.append(f"-# Disputed, and left out until a commissioner rules in /game show: {games}")
    footer = [
        counted(board.games, "game"),
        f"page {page + 1} of {pages}" if pages > 1 else "",
        ranking.note,
    ]
    title = f"### {ranking.title} · {plain(board.season)}"
    crown = _crown_line(board) if by == "rating" else None
    rankings = [option(other.title, key) for key, other in RANKINGS.items() if key != by]
    seasons = [option(name, name) for name in board.other_seasons]
    return Screen(
        embed=card(lines(title, crown, *told), " · ".join(filter(None, footer))),
        picture=picture,
        rows=[
            pager(page, pages, "leaderboard", by, board.season),
            [select("Rank by…", action_id("leaderboard", 0, "", board.season), rankings)],
            [select("Season…", action_id("leaderboard-season", by), seasons)] if seasons else [],
        ],
    )


def _crown_line(board: Leaderboard) -> str | None:
    if not board.champions:
        return None
    names = [words.name(board.roster, player) for player in board.champions]
    first = {row.players[0] for place, row in board.rows if place == 1}
    return lines(
        f"👑 {words.verb(names, 'Champions', 'Champion')}: **{listed(names)}**",
        None if first == set(board.champions) else "-# First when the season closed.",
    )


def stats_screen(stats: Stats, chart: Picture) -> Screen:
    profile, roster = stats.profile, stats.roster
    line, tally = profile.line, profile.tally
    matchups = "hard" if line.for_matchups > 0 else "easy"
    parts = [
        (line.for_record, f"for {line}"),
        (line.for_matchups, f"for {matchups} matchups"),
        (line.nudges, "for score margins"),
    ]
    sums = [f"{line.start} to start", *(f"{signed(part)} {why}" for part, why in parts if part)]

    def rival(title: str, found: tuple[int, WinLoss] | None, relation: str) -> str | None:
        if found is None:
            return None
        return f"{title}: **{words.name(roster, found[0])}** ({found[1]} {relation})"

    plays = [
        (tally.points, counted(tally.points, "point")),
        (tally.sinks, counted(tally.sinks, "sink")),
        (tally.catches, counted(tally.catches, "catch", "catches")),
    ]
    counts = [told for count, told in plays if count]
    text = lines(
        f"### {words.name(roster, profile.player)}",
        _titles_line("👑 Champion of", stats.seasons_won),
        _titles_line("🏆 Won", stats.tournaments_won),
        f"Rating **{line.rating}**{_place_text(stats.place)}",
        f"-# {', '.join(sums)}",
        f"Record **{line}** ({line.rate:.0%}) · best streak {line.best_streak}",
        f"Form, oldest first: {' '.join('**W**' if won else 'L' for won in profile.form)}",
        rival("Best partner", profile.partner, "together"),
        rival("Nemesis", profile.nemesis, "against"),
        f"Logged plays: {' · '.join(counts)}" if counts else None,
        None
        if profile.scoring_rate is None
        else f"Scores on {profile.scoring_rate:.0%} of tracked tosses",
    )
    return Screen(embed=card(text, "All-time"), picture=chart)


def _titles_line(lead: str, titles: list[str]) -> str | None:
    if not titles:
        return None
    shown = [f"**{plain(title)}**" for title in titles[-_TITLES_SHOWN:]]
    more = len(titles) - len(shown)
    return f"{lead} {listed([*shown, f'{more} more'] if more else shown)}"


def _place_text(place: SeasonPlace | None) -> str:
    if place is None:
        return ""
    season = f" in {plain(place.season)}" if place.season else ""
    return f" · {place.placing or f'#{place.place}'}{season}"


def versus_screen(first: int, second: int, record: HeadToHead, roster: Roster) -> Screen:
    one, other, against = words.name(roster, first), words.name(roster, second), record.against
    meetings = [
        f"-# {day(r.ended) if r.dated else f'#{r.game_id}'} {plain(words.result_text(r, roster))}"
        for r in reversed(record.meetings[-_MEETINGS_SHOWN:])
    ]
    text = lines(
        f"### {one} {against.wins}–{against.losses} {other}",
        None if meetings else "They haven't played against each other yet.",
        f"As partners: **{record.together}**" if record.together.games else None,
        f"One against one, {one} has a **{record.odds:.0%}** chance.",
        *meetings,
    )
    return Screen(embed=card(text, "Wins against each other, all-time"))


def season_screen(turned: NewSeason) -> Screen:
    season, ended = turned.season, turned.ended
    last = plain(ended.period.name) if ended.period.since else "the preseason"
    told = []
    if names := [words.name(turned.roster, player) for player in turned.champions]:
        told = [
            f"## 👑 {listed(names)}",
            f"{words.verb(names, 'Champions', 'Champion')} of {last}, first on its board with a "
            f"rating of {ended.lines[turned.champions[0]].rating}.",
            "",
        ]
    elif ended.results:
        told = [f"Nobody played {PLACING_GAMES} games in {last}, so it has no champion.", ""]
    text = lines(
        *told, f"**{plain(season.name)}** starts now. Records begin afresh, and ratings carry over."
    )
    undo = button("Undo", action_id("season-undo", season.stamp, season.name))
    return Screen(
        embed=card(text, "/leaderboard still shows old seasons and all-time"), rows=[[undo]]
    )
