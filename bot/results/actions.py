"""The actions that mend a result."""

from bot.core.actions import OpenTo, OutOfDate, action
from bot.core.names import Names
from bot.core.prompts import Outcome
from bot.core.request import Request
from bot.results.mending import Mending


class ResultActions:
    def __init__(self, mending: Mending) -> None:
        self._mending = mending

    @action("edit-result", menu=True)
    async def edit(self, request: Request, game: int) -> Outcome:
        return (await self._mending.menu(request, game)).first_step()

    @action("edit-players", menu=True)
    async def edit_players(self, request: Request, game: int) -> Outcome:
        return (await self._mending.menu(request, game)).players()

    @action("edit-part", menu=True)
    async def edit_part(self, request: Request, game: int, part: str) -> Outcome:
        if part not in ("winners", "losers", "score", "when"):
            raise OutOfDate
        return (await self._mending.menu(request, game)).form(part)

    @action("edit-versions", menu=True)
    async def edit_versions(self, request: Request, game: int) -> Outcome:
        return (await self._mending.menu(request, game)).earlier_versions()

    @action("fix-winner")
    async def fix_winner(self, request: Request, game: int, second_side: bool) -> Outcome:
        return await self._mending.fix(request, game, winner=int(second_side))

    @action("fix-winners")
    async def fix_winners(self, request: Request, game: int, text: Names) -> Outcome:
        return await self._mending.fix(request, game, winners=text)

    @action("fix-losers")
    async def fix_losers(self, request: Request, game: int, text: Names) -> Outcome:
        return await self._mending.fix(request, game, losers=text)

    @action("fix-score")
    async def fix_score(self, request: Request, game: int, text: str) -> Outcome:
        return await self._mending.fix(request, game, score=text)

    @action("fix-when")
    async def fix_when(self, request: Request, game: int, text: str) -> Outcome:
        return await self._mending.fix(request, game, when=text)

    @action("rate-result")
    async def rate(self, request: Request, game: int, rated: bool) -> Outcome:
        return await self._mending.fix(request, game, rated=rated)

    @action("void-result")
    async def void(self, request: Request, game: int) -> Outcome:
        return await self._mending.void(request, game)

    @action("restore-result")
    async def restore(self, request: Request, game: int, number: int) -> Outcome:
        return await self._mending.restore(request, game, number)

    @action("undo-results", OpenTo.DISCORD)
    async def undo(self, request: Request, first: int, last: int) -> Outcome:
        return await self._mending.take_back(request, first, last)

    @action("dispute")
    async def dispute(self, request: Request, game: int) -> Outcome:
        return await self._mending.dispute(request, game)

    @action("settle-dispute")
    async def rule(self, request: Request, game: int, dispute: int, number: int | None) -> Outcome:
        return await self._mending.rule(request, game, dispute, number)
