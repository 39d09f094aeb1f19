"""What only a sentence can ask for, since no board or card says which game or play "that" is."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from bot.common.errors import Refusal
from bot.core.actions import OpenTo, action
from bot.core.live_games import check_scorer
from bot.core.play_words import names_on_keys, play_label, result_text, winning_score
from bot.core.prompts import TEAM_TONES, Done, Option, Outcome
from bot.core.request import Request
from bot.core.service import Core, Service
from bot.core.table import Table
from bot.core.unit_of_work import Work
from bot.game.state import Play
from bot.play.menus import BoardVersion
from bot.play.scoring import Scoring
from bot.play.starting import Starting
from bot.queue.actions import QueueActions
from bot.results.mending import Mending
from bot.results.rights import PLAYERS_MAY_FIX
from bot.storage import results, talk
from bot.talk.logic.requests import Slip
from bot.talk.logic.whose_play import Claim
from bot.talk.sentences import seats_of

_UNDONE_WITHIN = timedelta(hours=1)
_JUST_NOW = timedelta(minutes=5)


class TalkActions(Service):
    def __init__(
        self, core: Core, starting: Starting, scoring: Scoring, mend: Mending, queue: QueueActions
    ) -> None:
        super().__init__(core)
        self._starting, self._scoring, self._mending, self._queue = starting, scoring, mend, queue

    @action("said-rematch", OpenTo.DISCORD)
    async def rematch(self, request: Request) -> Done:
        async with self._store.transaction(request) as work:
            last = await self._tables.here_or_last(work)
        return await self._starting.rematch(request, last.game.id)

    @action("said-undo", OpenTo.DISCORD)
    async def undo(self, request: Request) -> Done:
        """The latest here of: the asker's place in the queue, typed results, the board's play."""
        async with self._store.transaction(request) as work:
            table = await self._tables.in_channel(work.tx, request.channel_id)
            since = request.at - _UNDONE_WITHIN
            since = max(since, table.active_at) if table else since
            told = await talk.last_typed(work.tx, work.guild_id, request.channel_id, since)
            versions = await results.still_current(work.tx, work.guild_id, *told) if told else []
            asker = work.roster.member(request.user_id)
            own = work.roster.identities(asker.id) if asker else []
            since = max(since, request.at - _JUST_NOW, *(version.at for version in versions))
            queued = await talk.last_queued(work.tx, request.room_id, own, since)
        if queued:
            return await self._queue.leave(request, queued)
        if any(v.actor not in own or request.at - v.at > _JUST_NOW for v in versions):
            games = "; ".join(result_text(version.result, work.roster) for version in versions)
            request.check_sure(f"Undo the last entry here? {games}.", told)
        if told:
            return await self._mending.take_back(request, *told)
        return await self._scoring.undo(request, None)

    @action("said-fix", OpenTo.DISCORD)
    async def offer_fix(self, request: Request, values: Sequence[Any] = ()) -> Outcome:
        """Edit, for the last result here that fits, unless a board has been scored on since."""
        slip = Slip(*values)
        async with self._store.transaction(request) as work:
            table = await self._tables.in_channel(work.tx, request.channel_id)
            table = None if table and table.asleep(request.at) else table
            since = table.active_at if table and table.begun else request.at - PLAYERS_MAY_FIX
            game_id = slip.game_id or await _game_meant(work, slip, since)
        if game_id:
            return (await self._mending.menu(request, game_id)).first_step(slip.right_score)
        if table:
            raise Refusal("To mend the game that is on, tap Undo or More on its board.")
        raise Refusal("I can't find that among the recent results here. Tap Edit on it.")

    @action("said-whose", OpenTo.DISCORD)
    async def hand_on(self, request: Request, values: list[Any]) -> Outcome:
        """Gives a play to the player whose it was. With no board in play, it is about a result."""
        async with self._store.transaction(request) as work:
            table = await self._board_just_scored_on(work)
            found = table and await _rightful_play(work, table, Claim(*values))
        if not (table and found):
            return await self.offer_fix(request)
        target, play = found
        if not table.live:  # a game that is over can only be reopened, which undoes its last move
            table = (await self._scoring.undo(request, BoardVersion.of(table))).table
            request = replace(request, event_id=-request.event_id)
        if any(at == target for at, _, _ in table.story()):
            return await self._scoring.fix(request, BoardVersion.of(table), target, play)
        return await self._scoring.play(request, play, BoardVersion.of(table), sure=True)

    async def _board_just_scored_on(self, work: Work) -> Table | None:
        """Its game may have ended with that, but no result has been typed here since."""
        with suppress(Refusal):  # no game has had a board here
            table, now = await self._tables.here_or_last(work), work.request.at
            typed = await talk.last_typed(work.tx, work.guild_id, table.channel_id, table.active_at)
            just_won = table.game.status == "finished" and now - table.active_at < _JUST_NOW
            if not typed and (just_won or (table.live and not table.asleep(now))):
                return table
        return None


async def _game_meant(work: Work, slip: Slip, since: datetime) -> int | None:
    """The latest with someone who was named and the score that was denied. Failing that the
    latest, unless one tap would then change a game of other players."""
    recent = await talk.last_finished(work.tx, work.guild_id, work.request.channel_id, since)
    for game_id in recent:
        result = (await results.versions_of(work.tx, game_id))[-1].result
        has_names = not slip.names or any(await seats_of(work, result.teams, slip.names))
        has_score = not slip.wrong_scores or [*(winning_score(result) or ())] in slip.wrong_scores
        if has_names and has_score:
            return game_id
    return None if slip.names and slip.right_score else next(iter(recent), None)


async def _rightful_play(work: Work, table: Table, claim: Claim) -> tuple[int, Play] | None:
    """The place of the play that is meant, and what it should be. Asks, unless that is the latest
    of its kind and just one other player is named for it."""
    rules, story = table.state.rules, table.story() if table.live else table.story()[-1:]
    if not (plays := [(at, call) for at, _, call in reversed(story) if claim.could_be(call)]):
        return None
    await check_scorer(work, table.game, table.state.players, rules.scorers)
    named, denied = [
        await seats_of(work, table.state.teams, names) for names in (claim.named, claim.denied)
    ]
    theirs = [(at, call) for at, call in plays if claim.holder(call, rules) in denied]
    at, call = (theirs or plays)[0]
    is_another = claim.is_another_play(call)
    others = [
        Option(name, player, TEAM_TONES[player in call.teams[1]])
        for player, name in names_on_keys(work.roster, call.teams[0] + call.teams[1]).items()
        if is_another or player != claim.holder(call, rules)
    ]
    meant = [option for option in others if option.value in named]
    is_the_latest = at == plays[0][0] and (theirs or not denied)
    if claim.is_certain and len(meant) == 1 and is_the_latest and not is_another:
        return at, claim.handed_to(meant[0].value, call, rules)
    label = play_label(call.play, work.roster, rules)
    where = "The board has" if at == story[-1][0] else "An earlier play was"
    question = f"{where} “{label}”. Whose {claim.thing} was it?"
    return at, claim.handed_to(work.request.choose(question, meant or others, at), call, rules)
