"""Which tournament a command means, and which of its teams."""

import re
from collections.abc import Sequence
from datetime import timedelta
from typing import Literal

from bot.common.errors import Refusal
from bot.common.names import name_key
from bot.core.names import Names
from bot.core.prompts import Option
from bot.core.roster import Roster
from bot.core.typed_names import among, people_in
from bot.core.unit_of_work import Work
from bot.storage.tournament import table_calls, tournaments
from bot.storage.tournament.tournaments import Entrant, Tournament

# A button's id, a typed name, or None for the channel's.
Which = int | str | None
Phase = Literal["sign-up", "started"]

# For this long a finished tournament is still its channel's, so its final can be corrected.
_JUST_ENDED = timedelta(hours=6)
_MOST_CHOICES = 25
_NUMBERED = re.compile(r"(?:.* )?#([0-9]{1,15})")


def label(tournament: Tournament) -> str:
    """A name that `find` can't mistake for another's."""
    return f"{tournament.name} #{tournament.id}"


async def find(work: Work, which: Which, state: Phase | None = None) -> Tournament:
    """If several could be meant, those in the `state` that the command needs are preferred."""
    found = await (_meant_here(work, state) if which is None else named(work, which))
    if found.state == "cancelled":
        by = f" by {work.roster.name(found.cancelled_by)}" if found.cancelled_by else ""
        raise Refusal(f"{found.name} was cancelled{by}. A commissioner can restore it.")
    return found


async def named(work: Work, which: int | str) -> Tournament:
    """The newest of that name. It may be cancelled."""
    if isinstance(which, int):
        found = await tournaments.get(work.tx, work.guild_id, which)
    else:
        newest_first = (await tournaments.of_guild(work.tx, work.guild_id))[::-1]
        key, numbered = name_key(which), _NUMBERED.fullmatch(which.strip())
        fitting = [t for t in newest_first if key == name_key(label(t))]
        fitting += [t for t in newest_first if key == name_key(t.name)]
        fitting += [t for t in newest_first if numbered and t.id == int(numbered[1])]
        found = next(iter(fitting), None)
    if found is None:
        raise Refusal("This server has no such tournament. Pick one of those suggested.")
    return found


async def current(work: Work) -> list[Tournament]:
    """Those that are on, and any that has just ended with no newer one in its channel."""
    found = await tournaments.open_since(work.tx, work.guild_id, work.request.at - _JUST_ENDED)
    newest = {t.channel_id: t for t in found}
    return [t for t in found if t.closed_at is None or newest[t.channel_id] is t]


async def held_here(work: Work, among_these: list[Tournament]) -> list[Tournament]:
    """Those of this very channel or table, or failing that of the channel and its threads."""
    request = work.request
    owner = await table_calls.tournament_of_thread(work.tx, work.guild_id, request.channel_id)
    own = [t for t in among_these if t.channel_id == request.channel_id or t.id == owner]
    return own or [t for t in among_these if t.room_id == request.room_id]


async def _meant_here(work: Work, state: Phase | None) -> Tournament:
    on = await current(work)
    choices = await held_here(work, on) or [t for t in on if not t.closed_at] or on
    choices = [t for t in choices if t.state == state] or choices
    if len(choices) > 1:
        same_name = len({t.name for t in choices}) < len(choices)
        options = [Option(label(t) if same_name else t.name, t.id) for t in choices]
        asked = "Which tournament do you mean?"
        return await named(work, work.request.choose(asked, options[-_MOST_CHOICES:], decline=None))
    if not choices:
        past = await tournaments.of_guild(work.tx, work.guild_id)
        choices = await held_here(work, past) or past
    if not choices:
        raise Refusal("There is no tournament here. /tournament create starts one.")
    return choices[-1]


def team_name(roster: Roster, entrant: Entrant) -> str:
    return entrant.name or roster.team_name(entrant.players)


def full_name(roster: Roster, entrant: Entrant) -> str:
    players = roster.team_name(entrant.players)
    return f"{entrant.name} ({players})" if entrant.name else players


def team_called(work: Work, tournament: Tournament, text: Names) -> int | None:
    """The team that goes by just this name, or by its players' names in full."""
    if not all(isinstance(part, str) for part in text.parts):
        return None
    roster, key = work.roster, name_key(text.text)
    for seed, e in enumerate(tournament.entrants):
        players = roster.team_name(e.players)
        names = (team_name(roster, e), full_name(roster, e), players, f"{e.name}: {players}")
        if key in map(name_key, names):
            return seed
    return None


async def find_team(
    work: Work, tournament: Tournament, text: Names, seeds: Sequence[int], where: str
) -> int:
    """The one of those teams that is named. One of its players will do."""
    seed = team_called(work, tournament, text)
    if seed is not None and seed in seeds and not work.roster.named(text.text):
        return seed
    # Someone whose team withdrew may have joined another, and then stands for that one.
    by_staying = sorted(seeds, key=tournament.still_in.__contains__)
    team_of = {player: seed for seed in by_staying for player in tournament.entrants[seed].players}
    found = {team_of[among(work, name, team_of, where)] for name in await people_in(work, text)}
    if len(found) != 1:
        raise Refusal(f"Name just one of the teams {where}. One of its players will do.")
    return found.pop()


async def find_entrant(work: Work, tournament: Tournament, text: Names) -> int:
    everyone = range(len(tournament.entrants))
    if not everyone:
        raise Refusal(f"Nobody has signed up for {tournament.name} yet.")
    return await find_team(work, tournament, text, everyone, f"in {tournament.name}")
