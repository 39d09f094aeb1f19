"""The actions that mend a result."""

from bot.core.actions import OpenTo, action
from bot.core.names import Names
from bot.core.prompts import Outcome
from bot.core.request import Request
from bot.game.scores import parse_score
from bot.results.mending import Mending


class ResultActions:
    def __init__(self, mending: Mending) -> None:
        self._mending = mending

    @action("edit-result", menu=True)
    async def edit(self, request: Request, game: int, step: str = "") -> Outcome:
        return (await self._mending.menu(request, game)).step(step)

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
    async def fix_score(self, request: Request, game: int, first_side: bool, text: str) -> Outcome:
        """`text` gives the points of the side that the form named first, and then the other's."""
        named, other = parse_score(text)
        winner, score = first_side != (named > other), f"{max(named, other)}-{min(named, other)}"
        return await self._mending.fix(request, game, winner=int(winner), score=score)

    @action("fix-points")
    async def fix_points(self, request: Request, game: int, won: int, lost: int) -> Outcome:
        return await self._mending.fix(request, game, score=f"{won}-{lost}")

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

    @action("undo-result")
    async def undo(self, request: Request, game: int, version: int) -> Outcome:
        return await self._mending.take_back(request, version, version, game)

    @action("undo-results", OpenTo.DISCORD)
    async def undo_several(self, request: Request, first: int, last: int) -> Outcome:
        return await self._mending.take_back(request, first, last)

    @action("dispute")
    async def dispute(self, request: Request, game: int) -> Outcome:
        return await self._mending.dispute(request, game)

    @action("settle-dispute")
    async def rule(self, request: Request, game: int, dispute: int, number: int | None) -> Outcome:
        return await self._mending.rule(request, game, dispute, number)
