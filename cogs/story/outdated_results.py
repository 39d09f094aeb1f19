"""Redraws the boards and cards whose ratings or story line a correction has changed.

One correction can move every later game's ratings. So the latest are redrawn at once, and the rest
a few a minute, which leaves Discord's rate limits to the games that are being played.
"""

from datetime import timedelta

from bot.container import Services
from bot.core.request import Request
from bot.league.kept_in_memory import LeagueChanged
from cogs.kit.chores import SOON, Chores
from cogs.kit.feature import follows
from cogs.play.board_messages import BoardFeature, BoardKeeper
from cogs.play.views.board import board_screen
from cogs.results.cards import redraw_cards

GAMES_AT_ONCE, GAMES_A_MINUTE = 20, 10


class OutdatedResults(BoardFeature):
    def __init__(self, services: Services, boards: BoardKeeper, chores: Chores) -> None:
        super().__init__(services, boards)
        self._figures, self._chores = services.shown_figures, chores
        chores.for_every_server.append(self._catch_up)

    @follows(LeagueChanged)
    async def follow_league(self, request: Request, _: LeagueChanged) -> None:
        if await self._figures.compare(request):
            pause: timedelta | None = SOON
            try:
                pause = await self._redraw_outdated(request, GAMES_AT_ONCE)
            finally:
                if pause:
                    self._chores.start(self._catch_up, request.guild_id, pause)

    async def _catch_up(self, request: Request) -> timedelta | None:
        """Compares too, or after an upgrade the first correction would outdate every message."""
        await self._figures.compare(request)
        return await self._redraw_outdated(request, GAMES_A_MINUTE)

    async def _redraw_outdated(self, request: Request, most: int) -> timedelta | None:
        for game_id, digest in await self._figures.outdated(request, most):
            await redraw_cards(self.boards, request, game_id, rerated=True)
            game = (await self.services.history.record(request, game_id)).game
            if game.board_id and game.channel_id and game.status != "live":
                screen = board_screen(await self.services.boards.of(request, game_id))
                await self.boards.messages.edit(
                    game.channel_id, game.board_id, screen, can_wait=True
                )
            await self._figures.redrawn(request, game_id, digest)
        return SOON if await self._figures.outdated(request, 1) else None
