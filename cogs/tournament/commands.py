"""/tournament's commands, with their suggestions, and the controls that only Discord has."""

from typing import Literal

import discord

from bot.container import Services
from bot.core.names import Names
from bot.core.prompts import action_id
from bot.core.typed_names import MAX_TEXT
from bot.game.state import Tracking
from bot.tournament.logic.formats import FormatKind
from bot.tournament.logic.wording import match_text
from bot.tournament.service import Phase, label
from bot.tournament.setup import Options
from bot.tournament.state import Event
from cogs.kit.autocomplete import list_choices, matching, several_players
from cogs.kit.feature import Feature, Suggested, Suggestions, route, slash
from cogs.kit.replies import from_prompt, redraw, show_form
from cogs.kit.requests import request_of
from cogs.kit.screens import Screen, form
from cogs.kit.text import plain
from cogs.play.board_messages import BoardKeeper
from cogs.tournament.cards import Cards

Length = Literal[1, 3, 5, 7]

_SHARED = {
    "name": "What to call it",
    "format": "Single elimination (the default), double elimination, or everyone plays everyone",
    "tables": "How many tables I call matches to: 1 unless you say, and 0 for none",
    "pools": "Play this many round-robin pools before the knockout",
    "advance": "How many teams go on from each pool (2 unless you say), or from a league",
    "weeks": "Make it a league, with fixtures over this many weeks",
    "best_of": "Games in a match: 1 unless you say",
    "final_best_of": "Games in the final, if it is longer",
    "final_target": "Points to win a game of the final, if it is longer",
}


async def _event(
    services: Services, interaction: discord.Interaction, state: Phase | None = None
) -> Event:
    which = interaction.namespace.event or None
    return await services.tournaments.show(request_of(interaction), which, state)


async def _events(services: Services, interaction: discord.Interaction, typed: str) -> Suggestions:
    listed = await services.tournaments.listed(request_of(interaction))
    return matching(typed, [(label(t), label(t)) for t in listed])


async def _matches(services: Services, interaction: discord.Interaction, typed: str) -> Suggestions:
    """The asker's own first, among those that are still open."""
    event = await _event(services, interaction, "started")
    asker = event.roster.member(interaction.user.id)
    own, bracket, names = asker and event.team_of(asker.id), event.bracket, event.full_names
    known = [match for match in bracket.matches.values() if match.known_teams]
    known.sort(key=lambda m: (m.settled, m.status == "waiting", own not in m.known_teams))
    return matching(
        typed, [(f"{m.number}: {match_text(bracket, m, names)}", m.number) for m in known]
    )


async def _sides(services: Services, interaction: discord.Interaction, typed: str) -> Suggestions:
    event, number = await _event(services, interaction, "started"), interaction.namespace.match
    teams = event.bracket.match(number).known_teams if isinstance(number, int) else ()
    return matching(typed, [(event.full_names[team], event.names[team]) for team in teams])


async def _teams(services: Services, interaction: discord.Interaction, typed: str) -> Suggestions:
    event = await _event(services, interaction)
    return matching(typed, zip(event.full_names, event.names, strict=True))


async def _entered(services: Services, interaction: discord.Interaction, typed: str) -> Suggestions:
    event = await _event(services, interaction)
    return list_choices(typed, (event.roster[p] for p in event.tournament.players), event.roster)


EVENT = Suggested("Which tournament, if not this channel's", _events)
MATCH = Suggested("The match's number on the bracket", _matches)
TEAMS = Suggested(
    "Like: Ann & Bo, Die Hard: Sully & Fitz, Eve. Singles get a drawn partner", several_players
)


class TournamentCommands(Feature):
    def __init__(self, services: Services, cards: Cards, boards: BoardKeeper) -> None:
        super().__init__(services)
        self._cards, self._boards, self._tell = cards, boards, cards.tell
        self._tournaments, self._matches = services.tournaments, services.matches
        self._entrants = services.entrants

    @slash(
        "tournament create",
        "Open sign-up for a tournament or a weekly league, under this channel's rules",
        teams=TEAMS,
        team_size="2 (the default), or 1 for one against one",
        tracking="How much its boards log; as usual here unless you say",
        **_SHARED,
    )
    async def create(
        self,
        interaction: discord.Interaction,
        name: str | None = None,
        format: FormatKind | None = None,
        teams: Names | None = None,
        tables: int | None = None,
        pools: int | None = None,
        advance: int | None = None,
        weeks: int | None = None,
        best_of: Length | None = None,
        final_best_of: Length | None = None,
        final_target: int | None = None,
        team_size: Literal[1, 2] = 2,
        tracking: Tracking | None = None,
    ) -> None:
        options = Options(
            name, tables, format, pools, advance, weeks, best_of, final_best_of, final_target
        )
        request = request_of(interaction)
        await self._tell(
            interaction,
            await self._tournaments.create(request, options, team_size, tracking, teams),
        )

    @slash(
        "tournament edit",
        "Change its name, tables or format. 0 turns an option off",
        event=EVENT,
        **_SHARED,
    )
    async def edit(
        self,
        interaction: discord.Interaction,
        name: str | None = None,
        format: FormatKind | None = None,
        tables: int | None = None,
        pools: int | None = None,
        advance: int | None = None,
        weeks: int | None = None,
        best_of: Length | None = None,
        final_best_of: Length | None = None,
        final_target: int | None = None,
        event: str | None = None,
    ) -> None:
        options = Options(
            name, tables, format, pools, advance, weeks, best_of, final_best_of, final_target
        )
        request = request_of(interaction)
        await self._tell(interaction, await self._tournaments.edit(request, event, options))

    @slash("tournament start", "Close sign-up, draw partners and seed the bracket", event=EVENT)
    async def start(self, interaction: discord.Interaction, event: str | None = None) -> None:
        await self._tell(interaction, await self._tournaments.start(request_of(interaction), event))

    @slash("tournament show", "Show the tournament's card, which leads to all else", event=EVENT)
    async def show(self, interaction: discord.Interaction, event: str | None = None) -> None:
        found = await self._tournaments.show(request_of(interaction), event)
        await self._cards.post(interaction, found)

    @slash("tournament cancel", "Call the tournament off", event=EVENT)
    async def cancel(self, interaction: discord.Interaction, event: str | None = None) -> None:
        request = request_of(interaction)
        await self._tell(interaction, await self._tournaments.cancel(request, event))

    @slash("tournament restore", "Bring back a tournament that was called off", event=EVENT)
    async def restore(self, interaction: discord.Interaction, event: str | None = None) -> None:
        request = request_of(interaction)
        await self._tell(interaction, await self._tournaments.restore(request, event))

    @slash(
        "tournament add",
        "Sign teams or players up, or a league's late team",
        teams=TEAMS,
        event=EVENT,
    )
    async def add(
        self, interaction: discord.Interaction, teams: Names, event: str | None = None
    ) -> None:
        request = request_of(interaction)
        await self._tell(interaction, await self._entrants.add(request, event, teams))

    @slash(
        "tournament remove",
        "Withdraw players from sign-up, or a team once it has started",
        players=Suggested("Who, with commas between, or a team's name", _entered),
        event=EVENT,
    )
    async def remove(
        self, interaction: discord.Interaction, players: Names, event: str | None = None
    ) -> None:
        request = request_of(interaction)
        await self._tell(interaction, await self._entrants.remove(request, event, players))

    @slash(
        "tournament seed",
        "Seed teams by hand. The rest follow by rating",
        teams=Suggested(
            "Strongest first, with commas between. Leave it out to seed all by rating",
            _entered,
        ),
        event=EVENT,
    )
    async def seed(
        self, interaction: discord.Interaction, teams: Names | None = None, event: str | None = None
    ) -> None:
        request = request_of(interaction)
        await self._tell(interaction, await self._entrants.seed(request, event, teams))

    @slash(
        "tournament rename",
        "Give a team a name",
        team=Suggested("The team, or one of its players", _teams),
        name="Its new name. Leave it out to go by the players' names",
        event=EVENT,
    )
    async def rename(
        self,
        interaction: discord.Interaction,
        team: Names,
        name: str | None = None,
        event: str | None = None,
    ) -> None:
        request = request_of(interaction)
        await self._tell(interaction, await self._entrants.rename(request, event, team, name))

    @slash(
        "tournament replace",
        "Replace one of a team's players for good",
        player=Suggested("Who leaves", _entered),
        by=Suggested("Who takes their place", several_players),
        event=EVENT,
    )
    async def replace(
        self, interaction: discord.Interaction, player: Names, by: Names, event: str | None = None
    ) -> None:
        news = await self._entrants.replace_player(request_of(interaction), event, player, by)
        await self._tell(interaction, news)

    @slash("tournament play", "Start a match on a board in this channel", match=MATCH, event=EVENT)
    async def play(
        self, interaction: discord.Interaction, match: int, event: str | None = None
    ) -> None:
        table = await self._matches.play(request_of(interaction), event, match)
        await self._boards.open(interaction, table)

    @slash(
        "tournament result",
        "Enter a match's result, or correct it",
        match=MATCH,
        winner=Suggested("The winning team, or one of its players", _sides),
        score="Winners first, like 11-4, or 2-1 for a whole best of three",
        game="Which game of a longer match to correct",
        event=EVENT,
    )
    async def result(
        self,
        interaction: discord.Interaction,
        match: int,
        winner: Names,
        score: str | None = None,
        game: int | None = None,
        event: str | None = None,
    ) -> None:
        news = await self._matches.enter(request_of(interaction), event, match, winner, score, game)
        await self._tell(interaction, news)

    @slash(
        "tournament forfeit",
        "Give a match up",
        match=MATCH,
        team=Suggested("The team that forfeits, or one of its players. Or type: both", _sides),
        event=EVENT,
    )
    async def forfeit(
        self, interaction: discord.Interaction, match: int, team: Names, event: str | None = None
    ) -> None:
        request = request_of(interaction)
        await self._tell(interaction, await self._matches.forfeit(request, event, match, team))

    @slash("tournament undo", "Take a match's result back", match=MATCH, event=EVENT)
    async def undo(
        self, interaction: discord.Interaction, match: int, event: str | None = None
    ) -> None:
        request = request_of(interaction)
        await self._tell(interaction, await self._matches.undo(request, event, match))

    @route("called-match")
    async def play_called(
        self, interaction: discord.Interaction, tournament: int, match: int, first: int, second: int
    ) -> None:
        in_place = not from_prompt(interaction)  # or a question has come in between
        table = await self._matches.play(
            request_of(interaction), tournament, match, (first, second), on_card=in_place
        )
        await self._boards.open(interaction, table, in_place=in_place)

    @route("call-skip")
    async def skip(self, interaction: discord.Interaction, tournament: int, call: int) -> None:
        news = await self.services.tournament_notices.skip(
            request_of(interaction), tournament, call
        )
        await redraw(interaction, Screen(plain(news.note)))

    @route("entry-pair")
    async def join_as_pair(
        self, interaction: discord.Interaction, tournament: int, values: Names
    ) -> None:
        pair = Names("me &", *values.parts)
        news = await self._entrants.add(request_of(interaction), tournament, pair)
        await self._cards.answer_tap(interaction, news)

    @route("entry-ask")
    async def ask_teams(self, interaction: discord.Interaction, tournament: int) -> None:
        label, example = "A pair or a single on each line", "me & Big Dave\nDie Hard: Cy & Dee\nEve"
        target = action_id("entry", tournament)
        await show_form(
            interaction, form("Add teams", target, label, example, limit=MAX_TEXT, long=True)
        )
