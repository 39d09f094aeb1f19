"""A tournament's sign-up, or the pages of its bracket or standings that are in play."""

from itertools import count
from statistics import mean

from bot.game.rules import HouseRules
from bot.game.scores import with_bizz_buzz
from bot.screen.room import Json
from bot.tournament.logic.fixtures import Match, WinnerOf, pool_name
from bot.tournament.logic.pages import TreePage, current_page, pages
from bot.tournament.logic.standings import Standing
from bot.tournament.logic.wording import side_names
from bot.tournament.state import Event

_ROWS_IN_A_COLUMN = 7
_COLUMNS_IN_A_PAGE = 4


def event_view(event: Event, rules: HouseRules) -> Json:
    view: Json = {"name": event.tournament.name, "next": []}
    if event.drawn is None:
        teams = [_team(event, team) for team in range(len(event.tournament.entrants))]
        progress = f"{len(teams)} signed up. Join in Discord, or ask the organizer"
        return view | {"progress": progress, "pages": _lists("Sign-up", [teams])}
    bracket = event.bracket
    every, ready = pages(bracket), {match.number for match in bracket.ready}
    if isinstance(current := every[current_page(bracket)], TreePage):
        trees = (page for page in every if isinstance(page, TreePage))
        in_play = [page for page in trees if any(ready.intersection(c) for c in page.columns)]
        drawn = [_tree(event, page, rules) for page in in_play or [current]]
    else:
        drawn = _lists("Standings", [[_standing(event, r) for r in p] for p in bracket.standings])
    return view | {
        "champion": None if bracket.champion is None else event.full_names[bracket.champion],
        "progress": "{} of {} matches".format(*bracket.progress),
        "next": [" v ".join(side_names(bracket, m, event.full_names)) for m in event.up_next()],
        "league": bool(bracket.format.weeks),
        "pages": drawn,
    }


def _team(event: Event, team: int) -> Json:
    entrant = event.tournament.entrants[team]
    players = event.roster.team_name(entrant.players)
    return {"name": entrant.name or players, "players": entrant.name and players}


def _standing(event: Event, row: Standing) -> Json:
    return _team(event, row.team) | {"record": f"{row.wins}–{row.losses}", "ahead_on": row.ahead_on}


def _lists(title: str, pools: list[list[Json]]) -> list[Json]:
    """Numbered lists of teams, cut into columns and pages that a TV has room for."""
    columns = [
        {
            "title": pool_name(pool) if len(pools) > 1 else None,
            "first": start + 1,
            "rows": rows[start : start + _ROWS_IN_A_COLUMN],
        }
        for pool, rows in enumerate(pools)
        for start in range(0, len(rows), _ROWS_IN_A_COLUMN)
    ]
    starts = range(0, len(columns) or 1, _COLUMNS_IN_A_PAGE)
    return [{"title": title, "pools": columns[at : at + _COLUMNS_IN_A_PAGE]} for at in starts]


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
