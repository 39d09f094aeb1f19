"""The way in for a result that is typed or said, and not scored on a board."""

from collections.abc import Awaitable, Callable, Collection
from typing import Literal, NamedTuple

from bot.common.when import NIGHT_GAP
from bot.core import same_game
from bot.core.hooks import Contest
from bot.core.live_games import Tables, check_scorer
from bot.core.play_words import winning_score
from bot.core.result_writer import ResultWriter, is_reachable
from bot.core.same_game import SAME_DAY, side_of_winners
from bot.core.table import Table
from bot.core.unit_of_work import Work
from bot.game.result import Result
from bot.game.state import FINAL_SCORE, Play
from bot.storage import games
from bot.storage.games import Game


class Entered(NamedTuple):
    game_id: int
    how: Literal["new", "ended", "known"]  # it ended a live game, or was on record already


async def enter_result(
    work: Work,
    tables: Tables,
    writer: ResultWriter,
    result: Result,
    *,
    contest: Contest | None = None,
    link: Callable[[Game], Awaitable[None]] | None = None,
    besides: Collection[int] = (),
) -> Entered:
    """`link` ties a new game to its `contest` before it has a result. `besides` are the games that
    this same request has already told of."""
    table, ending = await _live_game(work, tables, result, contest) or (None, None)
    known = await same_game.finished_game(
        work, result, board=table.game if table else None, contest=contest, besides=besides
    )
    if known:
        return Entered(known.id, "known")
    if table and ending and _is_its_end(work, table, result, ending):
        await check_scorer(work, table.game, table.state.players, table.state.rules.scorers)
        there = work.at_table(table.channel_id, table.game.parent_id)
        await tables.append(there, table, "play", ending, source=result.source)
        return Entered(table.game.id, "ended")
    game = await writer.add_unplayed_game(work, result)
    if link:
        await link(game)
    await writer.record(work, game, result)
    return Entered(game.id, "new")


async def _live_game(
    work: Work, tables: Tables, result: Result, contest: Contest | None
) -> tuple[Table, Play] | None:
    """Those players' latest board, in any channel, and the play that would end it that way."""
    live = [found for found in await games.all_live(work.tx) if found[0].guild_id == work.guild_id]
    for game, active_at in sorted(live, key=lambda found: found[1], reverse=True):
        table = await tables.in_channel(work.tx, game.channel_id or 0)
        side = side_of_winners(work.roster, result, table.state.teams) if table else None
        if table is None or side is None:
            continue
        if table.asleep(work.request.at):
            in_time = abs(result.ended - active_at) < SAME_DAY
        else:
            in_time = result.ended >= game.started
        theirs = await same_game.contest_of(work, game.id)
        if in_time and (None in (contest, theirs) or contest == theirs):
            score = winning_score(result)
            if score is None:
                return table, Play(FINAL_SCORE, table.state.teams[side][0])
            return table, Play(FINAL_SCORE, score=(score[1], score[0]) if side else score)
    return None


def _is_its_end(work: Work, table: Table, result: Result, ending: Play) -> bool:
    """Asks, unless the board has just those players and could lead to that score."""
    state, score = table.state, ending.score
    could_follow = score is None or (
        is_reachable(score, state.rules)
        and all(final >= now for final, now in zip(score, state.score, strict=True))
    )
    same_players = len(result.players) == len(state.players)
    if could_follow and same_players and work.request.at - table.active_at < NIGHT_GAP:
        return True
    # Without its score, which is for those who can see its channel.
    teams = " v ".join(map(work.roster.team_name, state.teams))
    question = f"Game {table.game.id}, {teams}, is still on a board."
    return same_game.is_it_that_game(work, question, score)
