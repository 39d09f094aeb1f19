"""The Discord client: its cogs, its start and its stop."""

import hashlib
import json
import logging

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.container import Services
from bot.web.site import Site
from cogs.fives.watch import FivesWatch
from cogs.house.commands import HouseRuleCommands
from cogs.house.rules_screen import RulesScreen
from cogs.kit.chores import Chores
from cogs.kit.dispatcher import Dispatcher
from cogs.kit.kept_messages import KeptMessages, raise_if_too_old
from cogs.kit.questions import Questions
from cogs.league.commands import LeagueCommands
from cogs.league.leaderboard_command import LeaderboardCommand
from cogs.play.board_messages import BoardKeeper
from cogs.play.scoring import Scorekeeping
from cogs.play.starting import StartAndEnd
from cogs.players.commands import PlayerCommands
from cogs.players.privacy import Privacy
from cogs.queue.commands import QueueCommands
from cogs.results.commands import ResultCommands
from cogs.rulings.commands import RulingCommands
from cogs.rulings.house_rulings import HouseRulingCommands
from cogs.screen.commands import ScreenCommand
from cogs.server.help import Help
from cogs.server.housekeeping import Housekeeping
from cogs.server.time_zone import TimeZoneCommand
from cogs.server.welcome import Welcome
from cogs.sheets.commands import ImportExport
from cogs.story.commands import StoryCommands
from cogs.story.due_posts import DuePosts
from cogs.story.outdated_results import OutdatedResults
from cogs.talk.listening import Listening
from cogs.tournament import tournament_features

log = logging.getLogger(__name__)

GRACE_SECONDS = 10.0

_BOARD_FEATURES = (Scorekeeping, QueueCommands, ResultCommands)
_OTHER_FEATURES = (
    RulingCommands,
    HouseRulingCommands,
    LeagueCommands,
    ImportExport,
    StoryCommands,
    HouseRuleCommands,
    RulesScreen,
    TimeZoneCommand,
    Welcome,
    Privacy,
    PlayerCommands,
    Help,
)


class BeerDieBot(commands.Bot):
    def __init__(
        self, services: Services, *, message_content: bool, site: Site | None = None
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(
                guilds=True, guild_messages=True, message_content=message_content
            ),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            max_messages=None,  # chat is never kept, not even in memory
            http_trace=(responses := aiohttp.TraceConfig()),
        )
        self.services, self._site = services, site
        self._dispatcher = Dispatcher(self.tree, services)
        responses.on_request_end.append(self._on_response)

    async def setup_hook(self) -> None:
        await self.open()
        self._dispatcher.redraws.logged_in.set()
        await self._sync_if_changed()

    async def open(self) -> None:
        """All of the start that needs no Discord: the database, the cogs and the web page."""
        if self.cogs:
            return
        services = self.services
        boards = BoardKeeper(services, KeptMessages(self))
        await services.open(discord.utils.utcnow())
        questions = Questions(services, self._dispatcher)
        chores = Chores(services, self, self._dispatcher.clock)
        for feature in (
            chores,
            questions,
            boards,
            LeaderboardCommand(services, self, self._dispatcher.redraws),
            StartAndEnd(services, boards, questions),
            Listening(services, self._dispatcher),
            FivesWatch(services, boards, self._dispatcher),
            DuePosts(services, self, chores),
            OutdatedResults(services, boards, chores),
            Housekeeping(services, self, self._dispatcher.clock),
            ScreenCommand(services, self, self._site, self._dispatcher.clock),
            *tournament_features(services, boards, self, chores),
            *(feature(services, boards) for feature in _BOARD_FEATURES),
            *(feature(services) for feature in _OTHER_FEATURES),
        ):
            await self.add_cog(feature)
            self._dispatcher.register(feature)

    async def close(self) -> None:
        try:
            if self._site:
                await self._site.stop()
            await self._dispatcher.in_flight.finish(GRACE_SECONDS)
            self._dispatcher.redraws.stop()
            await super().close()
        finally:
            await self.services.close()

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self._dispatcher.on_interaction(interaction)

    async def _on_response(
        self, _: object, __: object, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        """Sees each of Discord's HTTP responses before discord.py does."""
        self._dispatcher.clock.note_date(ended.response.headers.get("Date"))
        await raise_if_too_old(ended.response)

    async def _sync_if_changed(self) -> None:
        """Discord limits syncs. The names are checked too, in case the database has moved to
        another application or someone has cleared the commands."""
        tree = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(
            json.dumps([self.application_id, tree], sort_keys=True).encode()
        ).hexdigest()
        try:
            if not await self.services.upkeep.commands_changed(digest):
                registered = {command.name for command in await self.tree.fetch_commands()}
                if registered == {command["name"] for command in tree}:
                    return
            await self.tree.sync()
        except discord.HTTPException as error:
            log.warning("The commands couldn't be synced; the next start tries again: %s", error)
        else:
            await self.services.upkeep.commands_synced(digest)
