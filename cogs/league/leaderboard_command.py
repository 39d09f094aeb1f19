"""/leaderboard, its picture, and the copies of it that are kept updated."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.common.errors import Refusal
from bot.container import Services
from bot.core.changes import Change, PlayersChanged
from bot.core.request import Request
from bot.league.kept_in_memory import LeagueChanged
from bot.league.leaderboard_pages import Leaderboard
from bot.league.logic.ranking import RANKINGS
from bot.storage.league import KeptLeaderboard
from cogs.kit.autocomplete import matching
from cogs.kit.feature import Feature, Suggested, Suggestions, follows, route, slash
from cogs.kit.kept_messages import KeptMessages
from cogs.kit.redraws import Redraws
from cogs.kit.replies import defer, from_prompt, redraw, reply_privately, say
from cogs.kit.requests import request_of
from cogs.kit.screens import Screen
from cogs.league.views.leaderboard_card import kept_screen, leaderboard_screen, picture_of


async def _seasons(services: Services, interaction: discord.Interaction, typed: str) -> Suggestions:
    names = await services.leaderboards.season_names(request_of(interaction))
    return matching(typed, [(name, name) for name in names])


class LeaderboardCommand(Feature):
    def __init__(self, services: Services, client: discord.Client, redraws: Redraws) -> None:
        super().__init__(services)
        self._boards, self._client, self._redraws = services.leaderboards, client, redraws
        self._messages = KeptMessages(client)
        self._boards.watchers.append(self._league_changed)

    @slash(
        "leaderboard",
        "Show who is on top",
        by="What to rank by; rating unless you say",
        season=Suggested("An earlier season, or all-time", _seasons),
    )
    @app_commands.choices(
        by=[app_commands.Choice(name=r.title, value=by) for by, r in RANKINGS.items()]
    )
    async def leaderboard(
        self, interaction: discord.Interaction, by: str = "rating", season: str | None = None
    ) -> None:
        await say(interaction, await leaderboard_screen(await self._read(interaction, by, season)))

    @route("leaderboard")
    async def turn(
        self,
        interaction: discord.Interaction,
        page: int,
        by: str,
        season: int,
        values: list[str] | None = None,
    ) -> None:
        board = await self._read(interaction, values[0] if values else by, season)
        screen = await leaderboard_screen(board, page, private=from_prompt(interaction))
        await redraw(interaction, screen)

    @route("leaderboard-season")
    async def pick_season(
        self, interaction: discord.Interaction, by: str, values: list[str]
    ) -> None:
        await self.turn(interaction, 0, by, int(values[0]))

    @route("leaderboard-copy")
    async def copy(self, interaction: discord.Interaction, by: str, season: int) -> None:
        board = await self._read(interaction, by, season)
        await reply_privately(interaction, await leaderboard_screen(board, private=True))

    @route("leaderboard-picture")
    async def picture(self, interaction: discord.Interaction, by: str, season: int) -> None:
        board = await self._boards.read(request_of(interaction), by, season)
        if not board.ranked.size:
            raise Refusal("Nobody is on that board now, so there is nothing to draw.")
        await defer(interaction)
        await reply_privately(interaction, Screen(picture=await picture_of(board)))

    @route("leaderboard-keep")
    async def keep(self, interaction: discord.Interaction, by: str, season: int) -> None:
        assert interaction.message is not None
        request = request_of(interaction)
        kept, dropped = await self._boards.keep(request, interaction.message.id, by, season)
        screen = await kept_screen(await self._kept(request.guild_id, kept))
        self._messages.note(await redraw(interaction, screen), screen)
        for old in dropped:
            screen = await leaderboard_screen(await self._kept(request.guild_id, old))
            await self._messages.edit(old.channel_id, old.message_id, screen)

    @route("leaderboard-stop")
    async def stop(self, interaction: discord.Interaction, by: str, season: int) -> None:
        assert interaction.message is not None
        await self._boards.stop_keeping(request_of(interaction), interaction.message.id)
        await self.turn(interaction, 0, by, season)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """The host may have imported games, or the bot stopped before an edit."""
        for guild in self._client.guilds:
            if await self._boards.kept(guild.id):
                self._league_changed(guild.id)

    @follows(LeagueChanged)
    @follows(PlayersChanged)
    async def update_kept(self, request: Request, _: Change) -> None:
        for kept in await self._boards.kept(request.guild_id):
            screen = await kept_screen(await self._kept(request.guild_id, kept))
            edited = await self._messages.edit(kept.channel_id, kept.message_id, screen)
            if not edited and await self._is_deleted(kept):
                await self._boards.stop_keeping(request, kept.message_id)

    def _league_changed(self, guild_id: int) -> None:
        self._redraws.changed(_nobody(guild_id), [LeagueChanged()])

    async def _read(
        self, interaction: discord.Interaction, by: str, season: str | int | None
    ) -> Leaderboard:
        board = await self._boards.read(request_of(interaction), by, season)
        if by == "sinks" and board.ranked.size:  # it has a picture
            await defer(interaction)
        return board

    async def _kept(self, guild_id: int, kept: KeptLeaderboard) -> Leaderboard:
        return await self._boards.read(_nobody(guild_id), kept.ranking, kept.season)

    async def _is_deleted(self, kept: KeptLeaderboard) -> bool:
        """As against hidden from the bot, or in an archived thread, which may pass."""
        try:
            channel = self._client.get_partial_messageable(kept.channel_id)
            await channel.fetch_message(kept.message_id)
        except discord.HTTPException as error:
            return isinstance(error, discord.NotFound)
        return False


def _nobody(guild_id: int) -> Request:
    return Request(guild_id, 0, None, None, "", 0, discord.utils.utcnow())
