"""The use cases that only a sentence has: it may lean on the live game, and may be misread."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from bot.common.errors import Refusal
from bot.common.names import name_key
from bot.core.live_games import check_scorer
from bot.core.names import Names
from bot.core.play_words import names_on_keys, play_label, result_text
from bot.core.prompts import TEAM_TONES, Done, Option, Outcome
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.core.table import Table
from bot.core.typed_names import among, people_in
from bot.core.unit_of_work import Work
from bot.game.scores import in_digits
from bot.game.state import Play, Score
from bot.play.menus import BoardVersion
from bot.play.scoring import Scoring
from bot.queue.actions import QueueActions
from bot.results.mending import Mending, ResultsChanged, TypedResult
from bot.results.rights import PLAYERS_MAY_FIX
from bot.storage import results, talk
from bot.talk.logic import table_answers, whose_play
from bot.talk.logic.requests import classifiers, request_in
from bot.talk.logic.results import THEY, WE, Told
from bot.talk.logic.tokens import tokens_of
from bot.talk.logic.whole_message import Meant, read
from bot.talk.logic.whose_play import Claim

EXAMPLE = "me and Jess beat Tom and Kat 7-4"
_UNDONE_WITHIN = timedelta(hours=1)
_JUST_NOW = timedelta(minutes=5)


class Sentences(Service):
    def __init__(self, core: Core, scoring: Scoring, mending: Mending, queue: QueueActions) -> None:
        super().__init__(core)
        self._scoring, self._mending, self._queue = scoring, mending, queue

    async def understand(self, request: Request, text: str) -> Meant:
        """Stores nothing. Each result comes back with both of its sides named."""
        await _fit_classifier()
        async with self._store.transaction(request) as work:
            results, asked = read(text, await _known_names(work))
            table = await self._table_in_play(work) if len(results) == 1 else None
            whole = [await _with_both_sides(work, table, told) for told in results]
            return Meant([self._checked(work, told) for told in whole], asked)

    async def log(
        self, request: Request, typed: Sequence[TypedResult], question: str | None
    ) -> ResultsChanged:
        if question:
            request.check_sure(question)
        return await self._mending.log(request, typed)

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

    async def offer_fix(self, request: Request) -> Outcome:
        """Edit, for the last result here, unless a board has been scored on since."""
        async with self._store.transaction(request) as work:
            table = await self._table_in_play(work)
            since = table.active_at if table and table.begun else request.at - PLAYERS_MAY_FIX
            game_id = await talk.last_finished(work.tx, work.guild_id, request.channel_id, since)
        if game_id:
            return (await self._mending.menu(request, game_id)).first_step()
        if table:
            raise Refusal("To mend the game that is on, tap Undo or More on its board.")
        raise Refusal("There is no recent result here. Tap Edit on the one that is wrong.")

    async def hand_on(self, request: Request, claim: Claim, is_certain: bool) -> Outcome:
        """Gives a play to the player whose it was. With no board in play, it is about a result."""
        found = None
        async with self._store.transaction(request) as work:
            if table := await self._board_just_scored_on(work):
                await check_scorer(work, table.game, table.state.players, table.state.rules.scorers)
                found = await _rightful_play(work, table, claim, is_certain)
        if table is None or found is None:
            return await self.offer_fix(request)
        target, play = found
        if table.live:
            return await self._scoring.fix(request, BoardVersion.of(table), target, play)
        # It was the winning point, and a game that is over can only be reopened.
        seen = BoardVersion.of((await self._scoring.undo(request, BoardVersion.of(table))).table)
        again = replace(request, event_id=-request.event_id, answers=frozenset())
        return await self._scoring.play(again, play, seen, sure=True)

    async def about_the_table(self, request: Request, question: str) -> str | None:
        """The answer, if the live game has it. None for a question about anything else."""
        await _fit_classifier()
        async with self._store.transaction(request) as work:
            asked = request_in(tokens_of(question, work.roster.by_name))
            is_meant = asked and (asked.is_certain or request.said)  # /ruling is mostly for rules
            if asked is None or not is_meant or asked.kind not in table_answers.KINDS:
                return None
            table = await self._tables.in_channel(work.tx, request.channel_id)
        state, asker = table.state if table else None, work.roster.member(request.user_id)
        seat = work.roster.known_as(asker.id, state.players) if asker and state else None
        rules = state.rules if state else self._house.rules_here(request)
        return table_answers.answer(asked, rules, state, seat, work.roster.team_name)

    async def _table_in_play(self, work: Work) -> Table | None:
        table = await self._tables.in_channel(work.tx, work.request.channel_id)
        return table if table and not table.asleep(work.request.at) else None

    async def _board_just_scored_on(self, work: Work) -> Table | None:
        """Its game may have ended with that, but no result has been typed here since."""
        with suppress(Refusal):
            table, request = await self._tables.here_or_last(work), work.request
            typed = await talk.last_typed(
                work.tx, work.guild_id, request.channel_id, table.active_at
            )
            return None if typed or table.asleep(request.at) else table
        return None

    def _checked(self, work: Work, told: Told) -> Told:
        """With no past tense, a score that isn't final here is likely a game still going."""
        score, request = told.score, work.request
        if score and score[0] == score[1]:
            raise Refusal(f"{in_digits(score)} is a tie, so nothing was logged.")
        rules = self._tables.live_rules(request.channel_id) or self._house.rules_here(request)
        is_over = told.is_past or (score is not None and rules.is_won(score))
        return told._replace(is_plain=told.is_plain and is_over)


def question_about(told: Sequence[Told], names: Sequence[tuple[str, str]]) -> str | None:
    """What to ask before logging these, unless they are plain. `names` has each one's sides."""

    def line(winners: str, losers: str, score: Score | None) -> str:
        return f"{winners} beat {losers}{f' {in_digits(score)}' if score else ''}"

    if all(one.is_plain for one in told):
        return None
    lines = (line(*sides, one.score) for one, sides in zip(told, names, strict=True))
    return f"Log this as finished? {'; '.join(lines)}."


async def _fit_classifier() -> None:
    """Once, and in a thread, since every table would otherwise wait for it."""
    if not classifiers.cache_info().currsize:
        await asyncio.to_thread(classifiers)


async def _known_names(work: Work) -> set[str]:
    """Players' and teams'. A team's may be said without its "the", and with "and" for "&"."""
    teams = {name_key(team.name) for team in await work.named_teams()}
    teams |= {key.removeprefix("the ") for key in teams}
    teams |= {key.replace(*swap) for key in teams for swap in [(" & ", " and "), (" and ", " & ")]}
    return teams.union(work.roster.by_name)


async def _with_both_sides(work: Work, table: Table | None, told: Told) -> Told:
    """Only the game on this channel's board can say who "we" are, or who lost."""
    sides = [told.winners, told.losers]
    vague = [not side or not {WE, THEY}.isdisjoint(side) for side in sides]
    if not any(vague):
        return told
    places = [await _place_at(work, table, side) for side in sides] if table else [None, None]
    winners = places[0] if sides[0] else None if places[1] is None else 1 - places[1]
    if table is None or winners is None or (sides[1] and places[1] != 1 - winners) or told.day:
        raise Refusal(f"Who played? Nothing was logged. Name both teams, like “{EXAMPLE}”.")
    teams = table.state.teams
    return told._replace(
        winners=_as_typed(work.roster, teams[winners]),
        losers=_as_typed(work.roster, teams[1 - winners]),
    )


async def _place_at(work: Work, table: Table, side: tuple[str, ...]) -> int | None:
    """Which of a game's teams these all are."""
    seats = [await _seats_of(work, table, name) for name in side]
    places = {table.state.team_of(seat) for own in seats for seat in own}
    return places.pop() if all(seats) and len(places) == 1 else None


async def _seats_of(work: Work, table: Table, name: str) -> Sequence[int]:
    """Those in the game whom a name, a team's name or a pronoun stands for."""
    state = table.state
    mention = work.roster.member(int(name.strip("<@!>"))) if name.startswith("<@") else None
    who = mention.id if mention else "me" if name in (WE, THEY) else name
    try:
        people = await people_in(work, Names(who))
        seats = [among(work, person, state.players, "in this game") for person in people]
    except Refusal:
        return []
    if name in (WE, THEY):
        return state.teams[(seats[0] in state.teams[1]) != (name == THEY)]
    return seats


async def _rightful_play(
    work: Work, table: Table, claim: Claim, is_certain: bool
) -> tuple[int, Play] | None:
    """The place of the play that is meant, and what it should be. Asks, unless that is the latest
    of its kind and just one other player is named for it."""
    rules, thing = table.state.rules, claim.thing
    named, denied = [
        {seat for name in names for seat in await _seats_of(work, table, name)}
        for names in (claim.named, claim.denied)
    ]
    story = table.story() if table.live else table.story()[-1:]
    plays = [(at, call) for at, _, call in reversed(story) if whose_play.could_be(thing, call)]
    if not plays or (not table.live and table.game.status != "finished"):
        return None
    theirs = [(at, call) for at, call in plays if whose_play.holder(thing, call, rules) in denied]
    at, call = (theirs or plays)[0]
    names = names_on_keys(work.roster, call.teams[0] + call.teams[1])
    others = [
        Option(names[player], player, TEAM_TONES[side])
        for side, team in enumerate(call.teams)
        for player in team
        if player != whose_play.holder(thing, call, rules)
    ]
    meant = [option for option in others if option.value in named]
    if is_certain and len(meant) == 1 and at == plays[0][0] and (theirs or not denied):
        player = meant[0].value
    else:
        label = play_label(call.play, work.roster, rules)
        question = f"The board has “{label}”. Whose {thing} was it?"
        player = work.request.choose(question, meant or others, at)
    return at, whose_play.handed_to(player, thing, call, rules)


def _as_typed(roster: Roster, team: tuple[int, ...]) -> tuple[str, ...]:
    rows = (roster.rows[player] for player in team)
    return tuple(f"<@{row.user_id}>" if row.user_id else row.name for row in rows)
