"""A tournament's sign-up, or those of its pictures' pages that are in play."""

from collections.abc import Iterator
from itertools import count
from statistics import mean

from bot.game.rules import HouseRules
from bot.game.scores import with_bizz_buzz
from bot.tournament.event import Event
from bot.tournament.logic.fixtures import WinnerOf, pool_name
from bot.tournament.logic.matches import Match
from bot.tournament.logic.pages import TablePage, TreePage, current_page, pages
from bot.tournament.logic.wording import side_names
from bot.web.layout import Json

_ROWS_IN_A_COLUMN = 7
_COLUMNS_IN_A_PAGE = 3


def event_view(event: Event, rules: HouseRules) -> Json:
    if event.drawn is None:
        return _sign_up(event)
    bracket = event.bracket
    every, ready = pages(bracket), {match.number for match in bracket.ready}
    current = every[current_page(bracket)]
    if isinstance(current, TablePage):
        tables = [page for page in every if isinstance(page, TablePage) and not page.grid]
        drawn = [_standings(event, page) for page in tables or [current]]
    else:
        trees = (page for page in every if isinstance(page, TreePage))
        in_play = [page for page in trees if any(ready.intersection(c) for c in page.columns)]
        drawn = [_tree(event, page, rules) for page in in_play or [current]]
    return {
        "name": event.tournament.name,
        "champion": None if bracket.champion is None else event.full_names[bracket.champion],
        "progress": "{} of {} matches".format(*bracket.progress),
        "next": [" v ".join(side_names(bracket, match, event.names)) for match in event.up_next()],
        "league": bool(bracket.format.weeks),
        "pages": drawn,
    }


def _sign_up(event: Event) -> Json:
    teams = range(len(event.tournament.entrants))
    columns = list(_columns(None, [_team(event, team) | {"place": team + 1} for team in teams]))
    return {
        "name": event.tournament.name,
        "progress": f"{len(teams)} signed up. Join in Discord, or ask the organizer",
        "next": [],
        "pages": [
            {"title": "Sign-up", "pools": columns[start : start + _COLUMNS_IN_A_PAGE]}
            for start in range(0, len(columns) or 1, _COLUMNS_IN_A_PAGE)
        ],
    }


def _team(event: Event, team: int) -> Json:
    entrant = event.tournament.entrants[team]
    players = event.roster.team_name(entrant.players)
    return {"name": entrant.name or players, "players": entrant.name and players}


def _columns(title: str | None, rows: list[Json]) -> Iterator[Json]:
    for start in range(0, len(rows), _ROWS_IN_A_COLUMN):
        yield {"title": title, "rows": rows[start : start + _ROWS_IN_A_COLUMN]}


def _standings(event: Event, page: TablePage) -> Json:
    pools, columns = event.bracket.standings, list[Json]()
    for pool, places in page.parts:
        rows = [
            _team(event, row.team)
            | {"place": place + 1, "record": f"{row.wins}–{row.losses}", "ahead_on": row.ahead_on}
            for place in places
            for row in [pools[pool][place]]
        ]
        columns += _columns(pool_name(pool) if len(pools) > 1 else None, rows)
    return {"title": page.title, "pools": columns}


def _tree(event: Event, page: TreePage, rules: HouseRules) -> Json:
    """Each match has a row of its own, or stands halfway between those that feed it."""
    matches = {n: match for n, match in event.bracket.matches.items() if match.status != "unneeded"}
    columns = [kept for column in page.columns if (kept := [n for n in column if n in matches])]
    column_of = {number: at for at, column in enumerate(columns) for number in column}
    rows, free_rows = dict[int, float](), count()

    def feeders(number: int) -> list[int]:
        sources = matches[number].fixture.sources
        return [s.number for s in sources if isinstance(s, WinnerOf) and s.number in column_of]

    def place(number: int) -> float:
        if number not in rows:
            before = [place(feeder) for feeder in feeders(number)]
            rows[number] = mean(before) if before else next(free_rows)
        return rows[number]

    for column in reversed(columns):
        for number in column:
            place(number)
    return {
        "title": page.title,
        "rounds": [" · ".join(dict.fromkeys(matches[n].fixture.name for n in c)) for c in columns],
        "matches": [
            _match(event, matches[n], rules) | {"column": at, "row": rows[n], "from": feeders(n)}
            for n, at in column_of.items()
        ],
    }


def _match(event: Event, match: Match, rules: HouseRules) -> Json:
    def side(team: int | None, name: str) -> Json:
        if team is None:
            return {"name": name}
        score = None if (tally := match.tally(team)) is None else with_bizz_buzz(str(tally), rules)
        return _team(event, team) | {"score": score, "known": True, "won": match.winner == team}

    return {
        "number": match.number,
        "on": match in event.at_tables(),
        "teams": list(map(side, match.teams, side_names(event.bracket, match, event.names))),
    }
