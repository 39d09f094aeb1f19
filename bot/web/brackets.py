"""The running tournament, cut into the same pages as its pictures. Only those in play are sent."""

from collections.abc import Iterator
from itertools import count
from statistics import mean

from bot.game.rules import HouseRules
from bot.game.scores import with_bizz_buzz
from bot.tournament.logic.fixtures import WinnerOf
from bot.tournament.logic.pages import TablePage, TreePage, current_page, pages
from bot.tournament.overview import Listed, Overview
from bot.web.people import Json

_ROWS_IN_A_COLUMN = 7


def event_view(event: Overview, rules: HouseRules) -> Json:
    every = pages(event.bracket)
    ready = {match.number for match in event.bracket.ready}
    shown = [
        page
        for page in every
        if isinstance(page, TreePage) and any(ready.intersection(column) for column in page.columns)
    ]
    current = every[current_page(event.bracket)]
    if isinstance(current, TablePage):
        tables = [page for page in every if isinstance(page, TablePage) and not page.grid]
        drawn = [_standings(event, page) for page in tables or [current]]
    else:
        drawn = [_tree(event, page, rules) for page in shown or [current]]
    return {
        "name": event.name,
        "champion": event.champion,
        "progress": f"{event.decided} of {event.total} matches",
        "next": [" v ".join(match.teams) for match in event.up_next],
        "league": bool(event.bracket.format.weeks),
        "pages": drawn,
    }


def _standings(event: Overview, page: TablePage) -> Json:
    def columns() -> Iterator[Json]:
        for index, places in page.parts:
            pool = event.standings[index]
            rows = [
                {"place": place + 1, "name": row.team, "wins": row.wins, "losses": row.losses}
                for place in places
                for row in [pool.rows[place]]
            ]
            title = pool.name if len(event.standings) > 1 else None
            for start in range(0, len(rows), _ROWS_IN_A_COLUMN):
                yield {"title": title, "rows": rows[start : start + _ROWS_IN_A_COLUMN]}

    return {"title": page.title, "pools": list(columns())}


def _tree(event: Overview, page: TreePage, rules: HouseRules) -> Json:
    """Each match has a row of its own, or stands halfway between those that feed it."""
    listed = {m.number: m for part in event.knockout for r in part.rounds for m in r.matches}
    columns = [kept for column in page.columns if (kept := [n for n in column if n in listed])]
    column_of = {number: at for at, column in enumerate(columns) for number in column}
    rows, free_rows = dict[int, float](), count()

    def feeders(number: int) -> list[int]:
        sources = event.bracket.matches[number].fixture.sources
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
        "rounds": [_round_name([listed[number] for number in column]) for column in columns],
        "matches": [
            _match(listed[n], rules) | {"column": at, "row": rows[n], "from": feeders(n)}
            for n, at in column_of.items()
        ],
    }


def _round_name(matches: list[Listed]) -> str:
    return " · ".join(dict.fromkeys(match.round for match in matches))


def _match(match: Listed, rules: HouseRules) -> Json:
    return {
        "number": match.number,
        "on": match.playing or match.table is not None,
        "teams": [
            {
                "name": name,
                "score": None if score is None else with_bizz_buzz(str(score), rules),
                "known": bool(players),
                "won": match.winner == side,
            }
            for side, (name, players, score) in enumerate(
                zip(match.teams, match.players, match.scores, strict=True)
            )
        ],
    }
