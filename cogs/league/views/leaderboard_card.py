"""The leaderboard, as a message and as a picture."""

from dataclasses import replace

from bot.common.wording import counted, first_few, listed, verb
from bot.core.prompts import action_id
from bot.league.leaderboard_pages import Leaderboard
from bot.league.logic.ranking import RANKINGS, BoardRow
from bot.league.pictures import signed_table_picture
from bot.pictures import CardRow, Highlight, Picture, PictureCard, card_picture
from bot.worker import in_worker
from cogs.kit import words
from cogs.kit.screens import Screen, button, card, option, pager, select
from cogs.kit.text import lines, page_of, plain

_ROWS_A_PAGE, _KEPT_ROWS, _PICTURED_ROWS = 12, 20, 40
_DISPUTES_SHOWN = 10
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


async def leaderboard_screen(board: Leaderboard, page: int = 0, *, private: bool = False) -> Screen:
    period = board.season.period
    by, season = board.by, period.number
    _, page, pages = page_of(range(board.ranked.size), page, _ROWS_A_PAGE)
    shown = board.ranked.rows(page * _ROWS_A_PAGE, _ROWS_A_PAGE)
    rankings = [option(other.title, key) for key, other in RANKINGS.items() if key != by]
    others = [other.period for other in board.league.viewable() if other is not board.season]
    seasons = [option(other.name, other.number) for other in others]
    buttons = [button("Picture", action_id("leaderboard-picture", by, season))] * bool(shown)
    if period.before and board.season.results:
        buttons.append(button("Wrap-up", action_id("wrap-up", season)))
    if not private:
        buttons.append(button("Keep updated", action_id("leaderboard-keep", by, season)))
    rows = [
        [*pager(page, pages, "leaderboard", by, season), *buttons],
        [select("Rank by…", action_id("leaderboard", 0, "", season), rankings)],
        [select("Season…", action_id("leaderboard-season", by), seasons)] if seasons else [],
    ]
    paging = f"page {page + 1} of {pages}" if pages > 1 else ""
    return replace(await _card(board, shown, paging), rows=rows)


async def kept_screen(board: Leaderboard) -> Screen:
    """It is everyone's, so browsing opens a private copy."""
    by, season, shown = board.by, board.season.period.number, board.ranked.rows(0, _KEPT_ROWS)
    buttons = [
        button("More", action_id("leaderboard-copy", by, season)),
        *[button("Picture", action_id("leaderboard-picture", by, season))] * bool(shown),
        button("Stop updating", action_id("leaderboard-stop", by, season)),
    ]
    return replace(await _card(board, shown, _top_of(board, shown), "Kept updated"), rows=[buttons])


async def picture_of(board: Leaderboard) -> Picture:
    ranking, name, shown = (
        RANKINGS[board.by],
        board.roster.team_name,
        board.ranked.rows(0, _PICTURED_ROWS),
    )
    games = counted(len(board.season.results), "game")
    unranked = [f"– {ranking.unranked_heading}."] * any(row.place is None for row in shown)
    pictured = PictureCard(
        ranking.title,
        " · ".join(filter(None, [board.season.period.name, games, _top_of(board, shown)])),
        [Highlight("Season won by", [name(board.champions)])] if board.champions else [],
        [],
        [
            CardRow(name(r.players), r.showing.detail, r.showing.figure, r.mark or "–", r.medal)
            for r in shown
        ],
        headings=("", "", ""),
        notes=unranked + board.reasons(shown),
        rows_a_column=_PICTURED_ROWS,
    )
    return await in_worker(card_picture, pictured)


def _top_of(board: Leaderboard, shown: list[BoardRow]) -> str:
    return f"top {len(shown)} of {board.ranked.size:,}" if len(shown) < board.ranked.size else ""


async def _card(board: Leaderboard, shown: list[BoardRow], *remarks: str) -> Screen:
    ranking, roster, season = RANKINGS[board.by], board.roster, board.season
    told = [f"### {ranking.title} · {plain(season.period.name)}"]
    if names := [words.name(roster, player) for player in board.champions]:
        told.append(f"👑 {verb(names, 'Champions', 'Champion')}: **{listed(names)}**")
    empty = "None so far." if season.results else "Nothing here yet. `/game start` begins a game."
    told += _rows(board, shown) if shown else [empty]
    told += [f"-# {plain(reason)}" for reason in board.reasons(shown)]
    if board.disputed:
        games = first_few([f"#{game_id}" for game_id in board.disputed], _DISPUTES_SHOWN)
        told.append(f"-# Disputed, and left out until a commissioner rules in /game show: {games}")
    footer = [counted(len(season.results), "game"), *remarks, ranking.note]
    table = None
    if board.by == "sinks" and shown:
        sinks = [(roster.team_name(r.players), r.showing.merit[0]) for r in board.ranked.rows()]
        table = await in_worker(signed_table_picture, season.period.name, sinks)
    return Screen(embed=card(lines(*told), " · ".join(filter(None, footer))), picture=table)


def _rows(board: Leaderboard, shown: list[BoardRow]) -> list[str]:
    told = [_row(board, row) for row in shown if row.place]
    if unranked := [_row(board, row) for row in shown if not row.place]:
        told += [f"-# {RANKINGS[board.by].unranked_heading}:", *unranked]
    own = board.own_row()
    if own and own not in shown:
        told += ["⋯", _row(board, own) + ("" if own.place or unranked else ", not ranked yet")]
    elif board.asker and not own:
        told.append("-# You aren't on this board yet.")
    return told


def _row(board: Leaderboard, row: BoardRow) -> str:
    mark = _MEDALS[row.medal] if row.medal else f"`{row.mark:>2}`" if row.place else ""
    line = f"{mark} {words.team(board.roster, row.players)} **{row.showing.figure}**".lstrip()
    you = " ← you" if board.asker in row.players else ""
    return " · ".join(filter(None, [line, row.showing.detail])) + you
