"""The leaderboard, as a message and as a picture."""

from dataclasses import replace

from bot.common.wording import counted, first_few, listed, verb
from bot.core.prompts import action_id
from bot.league.leaderboard_pages import Leaderboard
from bot.league.logic.ranking import RANKINGS, BoardRow
from bot.league.pictures import (
    PicturedBoard,
    PicturedRow,
    leaderboard_picture,
    signed_table_picture,
)
from bot.pictures import Picture
from bot.worker import in_worker
from cogs.kit import words
from cogs.kit.screens import Screen, button, card, option, pager, select
from cogs.kit.text import lines, plain

_DISPUTES_SHOWN = 10
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


async def leaderboard_screen(board: Leaderboard, *, private: bool = False) -> Screen:
    by, season = board.by, board.season.number
    rankings = [option(other.title, key) for key, other in RANKINGS.items() if key != by]
    seasons = [option(other.name, other.number) for other in board.other_seasons]
    buttons = [button("Picture", action_id("leaderboard-picture", by, season))] * bool(board.rows)
    if board.season.before and board.games:
        buttons.append(button("Wrap-up", action_id("wrap-up", season)))
    if not private:
        buttons.append(button("Keep updated", action_id("leaderboard-keep", by, season)))
    paging = f"page {board.page + 1} of {board.pages}" if board.pages > 1 else ""
    rows = [
        [*pager(board.page, board.pages, "leaderboard", by, season), *buttons],
        [select("Rank by…", action_id("leaderboard", 0, "", season), rankings)],
        [select("Season…", action_id("leaderboard-season", by), seasons)] if seasons else [],
    ]
    return replace(await _card(board, paging), rows=rows)


async def kept_screen(board: Leaderboard) -> Screen:
    """It is everyone's, so browsing opens a private copy."""
    by, season = board.by, board.season.number
    buttons = [
        button("More", action_id("leaderboard-copy", by, season)),
        *[button("Picture", action_id("leaderboard-picture", by, season))] * bool(board.rows),
        button("Stop updating", action_id("leaderboard-stop", by, season)),
    ]
    return replace(await _card(board, _top_of(board), "Kept updated"), rows=[buttons])


async def picture_of(board: Leaderboard) -> Picture:
    ranking, roster = RANKINGS[board.by], board.roster
    rows = [
        PicturedRow(
            row.mark,
            row.medal,
            roster.team_name(row.players),
            row.showing.figure,
            row.showing.detail,
        )
        for row in board.rows
    ]
    subtitle = [board.season.name, counted(board.games, "game"), _top_of(board)]
    crown = [f"Season won by {roster.team_name(board.champions)}."] if board.champions else []
    pictured = PicturedBoard(
        ranking.title,
        " · ".join(filter(None, subtitle)),
        rows,
        ranking.unranked_heading,
        crown + board.reasons,
    )
    return await in_worker(leaderboard_picture, pictured)


def _top_of(board: Leaderboard) -> str:
    return f"top {len(board.rows)} of {board.size:,}" if board.pages > 1 else ""


async def _card(board: Leaderboard, *remarks: str) -> Screen:
    ranking = RANKINGS[board.by]
    told = [f"### {ranking.title} · {plain(board.season.name)}"]
    if names := [words.name(board.roster, player) for player in board.champions]:
        told.append(f"👑 {verb(names, 'Champions', 'Champion')}: **{listed(names)}**")
    told += _rows(board)
    told += [f"-# {plain(reason)}" for reason in board.reasons]
    if board.disputed:
        games = first_few([f"#{game_id}" for game_id in board.disputed], _DISPUTES_SHOWN)
        told.append(f"-# Disputed, and left out until a commissioner rules in /game show: {games}")
    footer = " · ".join(filter(None, [counted(board.games, "game"), *remarks, ranking.note]))
    table = None
    if board.sinks:
        table = await in_worker(signed_table_picture, board.season.name, board.sinks)
    return Screen(embed=card(lines(*told), footer), picture=table)


def _rows(board: Leaderboard) -> list[str]:
    if not board.rows:
        return ["None so far." if board.games else "Nothing here yet. `/game start` begins a game."]
    told = [_row(board, row) for row in board.rows if row.place]
    if unranked := [_row(board, row) for row in board.rows if not row.place]:
        told += [f"-# {RANKINGS[board.by].unranked_heading}:", *unranked]
    own = board.own_row
    if own and own not in board.rows:
        told += ["⋯", _row(board, own) + ("" if own.place or unranked else ", not ranked yet")]
    elif board.asker and not own:
        told.append("-# You aren't on this board yet.")
    return told


def _row(board: Leaderboard, row: BoardRow) -> str:
    mark = _MEDALS[row.medal] if row.medal else f"`{row.mark:>2}`" if row.place else ""
    line = f"{mark} {words.team(board.roster, row.players)} **{row.showing.figure}**".lstrip()
    you = " ← you" if board.asker in row.players else ""
    return " · ".join(filter(None, [line, row.showing.detail])) + you
