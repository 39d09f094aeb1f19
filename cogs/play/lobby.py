"""Getting teams together: the lobby, and fair teams."""

import discord

from bot.core.names import Names
from bot.core.prompts import action_id
from bot.game.state import Tracking
from bot.play.lobbies import Lobby
from cogs.kit.autocomplete import several_players
from cogs.kit.feature import Suggested, route, slash
from cogs.kit.replies import redraw, say, show_form
from cogs.kit.requests import request_of
from cogs.kit.screens import form
from cogs.play.board_messages import BoardFeature
from cogs.play.views.lobby import Panel, lobby_screen, suggestion_screen


class Gathering(BoardFeature):
    @route("lobby-show")
    async def show(
        self, interaction: discord.Interaction, lobby: int, panel: Panel, page: int
    ) -> None:
        shown = await self.services.lobbies.show(request_of(interaction), lobby)
        await self._show(interaction, shown, panel, page)

    @route("lobby-join")
    async def join(
        self, interaction: discord.Interaction, lobby: int, team: int, panel: Panel = ""
    ) -> None:
        joined = await self.services.lobbies.join(request_of(interaction), lobby, team)
        await self._show(interaction, joined, panel)

    @route("lobby-move")
    async def move(
        self, interaction: discord.Interaction, lobby: int, player: int, page: int
    ) -> None:
        moved = await self.services.lobbies.move(request_of(interaction), lobby, player)
        await self._show(interaction, moved, "players", page)

    @route("lobby-swap")
    async def swap_partners(self, interaction: discord.Interaction, lobby: int) -> None:
        swapped = await self.services.lobbies.swap_partners(request_of(interaction), lobby)
        await self._show(interaction, swapped)

    @route("lobby-members")
    async def add_members(
        self, interaction: discord.Interaction, lobby: int, values: Names
    ) -> None:
        await self.add(interaction, lobby, values)

    @route("lobby-ask")
    async def ask_names(self, interaction: discord.Interaction, lobby: int) -> None:
        label = "Names, with commas between"
        await show_form(
            interaction,
            form("Add guests", action_id("lobby-add", lobby), label, "Big Dave, Jo", limit=200),
        )

    @route("lobby-add")
    async def add(self, interaction: discord.Interaction, lobby: int, text: Names) -> None:
        added = await self.services.lobbies.add(request_of(interaction), lobby, text)
        await self._show(interaction, added, "" if added.full else "players")

    @route("lobby-track")
    async def track(self, interaction: discord.Interaction, lobby: int, tracking: Tracking) -> None:
        await self._show(
            interaction, await self.services.lobbies.track(request_of(interaction), lobby, tracking)
        )

    @route("lobby-fair")
    async def balance(self, interaction: discord.Interaction, lobby: int) -> None:
        await self._show(
            interaction, await self.services.lobbies.balance(request_of(interaction), lobby)
        )

    @route("lobby-start")
    async def start(self, interaction: discord.Interaction, lobby: int) -> None:
        table = await self.services.lobbies.start(request_of(interaction), lobby)
        await self.boards.open(interaction, table, in_place=True)

    @slash(
        "teams",
        "Split players into the fairest teams",
        players=Suggested("Players or new guests, with commas between", several_players),
    )
    async def teams(self, interaction: discord.Interaction, players: Names) -> None:
        request = request_of(interaction)
        await say(
            interaction,
            suggestion_screen(await self.services.starting.suggest_teams(request, players)),
        )

    @route("teams-start")
    async def start_suggested(
        self,
        interaction: discord.Interaction,
        blue: tuple[int, ...],
        red: tuple[int, ...],
        only_game: bool,
    ) -> None:
        table = await self.services.starting.start(request_of(interaction), (blue, red))
        # A message with one game on it has done its job, and becomes that game's board.
        await self.boards.open(interaction, table, in_place=only_game)

    async def _show(
        self, interaction: discord.Interaction, lobby: Lobby, panel: Panel = "", page: int = 0
    ) -> None:
        message_id = await redraw(interaction, lobby_screen(lobby, panel, page))
        # If someone tapped Start meanwhile, that edit may have landed on top of the new board.
        board = await self.services.boards.live(request_of(interaction))
        if board and board.table.game.board_id in (message_id, None):
            await self.boards.open(interaction, board.table, in_place=True)
