"""Understanding a sentence, which may lean on the live game and may be misread."""

import asyncio
from collections.abc import Mapping, Sequence
from itertools import permutations

from bot.common.errors import Refusal
from bot.common.names import name_key
from bot.core.names import Names
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.service import Core, Service
from bot.core.table import Table
from bot.core.typed_names import among, people_in
from bot.core.unit_of_work import Work
from bot.game.scores import in_digits
from bot.game.state import Teams
from bot.results.mending import Mending, ResultsChanged, TypedResult
from bot.talk.logic import table_answers
from bot.talk.logic.requests import classifiers, request_in
from bot.talk.logic.results import ME, THEY, WE, Told
from bot.talk.logic.tokens import tokens_of
from bot.talk.logic.whole_message import Meant, read

EXAMPLE = "me and Jess beat Tom and Kat 7-4"


class Sentences(Service):
    def __init__(self, core: Core, mending: Mending) -> None:
        super().__init__(core)
        self._mending = mending

    async def understand(self, request: Request, text: str) -> Meant:
        """Stores nothing. Each result comes back with both of its sides named."""
        await _fit_classifier()
        async with self._store.transaction(request) as work:
            results, asked = read(text, await _known_names(work))
            table = await self._tables.in_channel(work.tx, request.channel_id)
            table = table if len(results) == 1 else None
            whole = [await _with_both_sides(work, table, told) for told in results]
            return Meant([self._checked(work, told) for told in whole], asked)

    async def log(
        self, request: Request, told: Sequence[Told], names: Mapping[str, Names]
    ) -> ResultsChanged:
        """`names` has each side, by its text, with its mentions looked up."""
        typed, lines = [], []
        for one in told:
            winners, losers = (names[", ".join(side)] for side in (one.winners, one.losers))
            score = in_digits(one.score) if one.score else None
            typed.append(TypedResult(winners, losers, score, one.day))
            sides = (_shown(side, request.user_name) for side in (winners, losers))
            lines.append(f"{' beat '.join(sides)} {score or ''}".strip())
            lines[-1] += f" ({one.day})" if one.day else ""
        if not all(one.is_plain for one in told):
            request.check_sure(f"Log this as finished? {'; '.join(lines)}.")
        return await self._mending.log(request, typed)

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

    def _checked(self, work: Work, told: Told) -> Told:
        """With no past tense, a score that isn't final here is likely a game still going."""
        score, request = told.score, work.request
        if score and score[0] == score[1]:
            raise Refusal(f"{in_digits(score)} is a tie, so nothing was logged.")
        rules = self._tables.live_rules(request.channel_id) or self._house.rules_here(request)
        is_over = told.is_past or (score is not None and rules.is_won(score))
        return told._replace(is_plain=told.is_plain and is_over)


def _shown(side: Names, asker: str) -> str:
    text = "".join(p if isinstance(p, str) else getattr(p, "name", None) or "" for p in side.parts)
    return " & ".join(asker if name == ME else name for name in text.split(", "))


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
    sides = (told.winners, told.losers)
    if all(side and {WE, THEY}.isdisjoint(side) for side in sides):
        return told
    if table and not table.asleep(work.request.at) and not told.day:
        won, lost = [await seats_of(work, table.state.teams, side) for side in sides]
        for teams in permutations(table.state.teams):
            if won <= {*teams[0]} and lost <= {*teams[1]}:
                winners, losers = (_as_typed(work.roster, team) for team in teams)
                return told._replace(winners=winners, losers=losers)
    raise Refusal(f"Who played? Nothing was logged. Name both teams, like “{EXAMPLE}”.")


async def seats_of(work: Work, teams: Teams, names: Sequence[str]) -> set[int]:
    """Those in the game whom names, teams' names and pronouns stand for, and 0 for anyone else."""
    players, found = teams[0] + teams[1], set[int]()
    for name in names:
        mention = work.roster.member(int(name.strip("<@!>"))) if name.startswith("<@") else None
        who = mention.id if mention else ME if name in (WE, THEY) else name
        try:
            people = await people_in(work, Names(who))
            seats = [among(work, person, players, "in this game") for person in people]
        except Refusal:
            seats = []
        if seats and name in (WE, THEY):
            seats = [*teams[(seats[0] in teams[1]) != (name == THEY)]]
        found.update(seats or [0])
    return found


def _as_typed(roster: Roster, team: tuple[int, ...]) -> tuple[str, ...]:
    rows = (roster.rows[player] for player in team)
    return tuple(f"<@{row.user_id}>" if row.user_id else row.name for row in rows)
