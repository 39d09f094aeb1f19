"""Finding the games whose messages show a result, a rating or a story line that has changed."""

from zlib import crc32

from bot.core.request import Request
from bot.core.service import Core, Service
from bot.league.kept_in_memory import LeagueCache
from bot.storage import story as stored
from bot.story.logic.story_lines import Chronicle
from bot.story.stories import Stories

_NEW_GAMES = 25  # more than can end between two looks


class ShownFigures(Service):
    def __init__(self, core: Core, leagues: LeagueCache, stories: Stories) -> None:
        super().__init__(core)
        self._leagues, self._stories = leagues, stories
        self._compared: set[int] = set()  # servers, since the start: the host may have imported

    async def compare(self, request: Request) -> bool:
        """Notes what has changed, and says whether that outdates any message. A game that is
        seen for the first time is taken to be shown rightly, unless the past has just changed."""
        guild_id = request.guild_id
        rewritten = self._leagues.was_rewritten(guild_id)
        latest = _NEW_GAMES if guild_id in self._compared and not rewritten else None
        self._compared.discard(guild_id)  # until this has succeeded
        async with self._store.transaction(request) as work:
            shown = await stored.shown_digests(work.tx, guild_id, latest)
        if not shown:
            self._compared.add(guild_id)
            return False
        chronicle = await self._stories.chronicle(guild_id)
        changed = [
            (game_id, digest, rewritten or old is not None)
            for game_id, revision, old in shown
            if (digest := _digest(chronicle, game_id, revision)) != old
        ]
        async with self._store.transaction(request) as work:
            await stored.note_digests(work.tx, guild_id, changed)
        self._compared.add(guild_id)
        return any(outdated for *_, outdated in changed)

    async def outdated(self, request: Request, most: int) -> list[tuple[int, int]]:
        """Games, newest first, each with the digest to give to `redrawn`."""
        async with self._store.transaction(request) as work:
            return await stored.outdated_games(work.tx, work.guild_id, most)

    async def redrawn(self, request: Request, game_id: int, digest: int) -> None:
        """It stays outdated if its figures have changed again meanwhile."""
        async with self._store.transaction(request) as work:
            await stored.mark_redrawn(work.tx, game_id, digest)


def _digest(chronicle: Chronicle, game_id: int, revision: int) -> int:
    rated, line = chronicle.league.rated.get(game_id), chronicle.lines.get(game_id)
    figures = rated and (rated.before, rated.after), line and (line.text, line.who, line.whom)
    return crc32(repr(figures).encode(), revision)
