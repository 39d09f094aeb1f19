"""The actions behind a board's choices."""

from bot.common.errors import Refusal
from bot.core.actions import OutOfDate, action
from bot.core.prompts import Form, Prompt, action_id
from bot.core.request import Request
from bot.game.scores import MAX_SCORE, parse_score
from bot.game.state import FINAL_SCORE, SET_SCORE, SUBSTITUTE, Play
from bot.play import menus
from bot.play.boards import Boards
from bot.play.logic.choices import for_this_toss, ways_to_log
from bot.play.menus import BoardVersion
from bot.play.prompts import NEW_GAME_FORM
from bot.play.scoring import Moved, Scoring


class PlayActions:
    def __init__(self, boards: Boards, scoring: Scoring) -> None:
        self._boards, self._scoring = boards, scoring

    @action("new-game", menu=True)
    async def ask_teams(self, request: Request) -> Form:
        return NEW_GAME_FORM

    @action("play")
    async def play(
        self,
        request: Request,
        game: int,
        revision: int,
        what: str,
        player: int | None = None,
        defender: int | None = None,
        sure: bool = False,
    ) -> Moved:
        play = _play(what, player, defender)
        return await self._scoring.play(request, play, BoardVersion(game, revision), sure)

    @action("who", menu=True)
    async def ask_who(
        self,
        request: Request,
        game: int,
        revision: int,
        what: str,
        player: int | None = None,
        defender: int | None = None,
    ) -> Prompt:
        table, roster = await self._boards.playable(request, game)
        state, seen = table.state, BoardVersion(game, revision)
        ways = ways_to_log(state, for_this_toss(state, _play(what, player, defender)))
        return menus.who(state, roster, ways, lambda way: menus.key_id(seen, state, way))

    @action("leave-it")
    async def leave_it(self, request: Request, game: int) -> Moved:
        """The question may have come from a board that is behind, which this redraws."""
        return Moved("Left as it was.", (await self._boards.of(request, game)).table)

    @action("undo")
    async def undo(
        self, request: Request, game: int | None = None, revision: int | None = None
    ) -> Moved:
        """With no game, the last one at this table."""
        return await self._scoring.undo(request, BoardVersion(game, revision) if game else None)

    @action("more", menu=True)
    async def more(self, request: Request, game: int) -> Prompt:
        return menus.more(*await self._boards.playable(request, game))

    @action("ask-up", menu=True)
    async def ask_who_is_up(self, request: Request, game: int) -> Prompt:
        return menus.who_is_up(*await self._boards.playable(request, game))

    @action("fix-which", menu=True)
    async def ask_which_play(self, request: Request, game: int, page: int = 0) -> Prompt:
        return menus.fix_which(*await self._boards.playable(request, game), page)

    @action("fix-how", menu=True)
    async def ask_how_to_fix(self, request: Request, game: int, target: int) -> Prompt:
        return menus.fix_how(*await self._boards.playable(request, game), target)

    @action("fix")
    async def fix(
        self,
        request: Request,
        game: int,
        revision: int | None,
        target: int,
        what: str | None = None,
        player: int | None = None,
        defender: int | None = None,
    ) -> Moved:
        play = _play(what, player, defender) if what else None
        return await self._scoring.fix(request, BoardVersion(game, revision), target, play)

    @action("ask-score", menu=True)
    async def ask_score(self, request: Request, game: int) -> Form:
        table, roster = await self._boards.playable(request, game)
        return menus.score_form("Set score", action_id("set-score", game), table, roster)

    @action("set-score")
    async def set_score(self, request: Request, game: int | None, text: str) -> Moved:
        play = Play(SET_SCORE, score=parse_score(text))
        return await self._scoring.play(request, play, BoardVersion(game) if game else None)

    @action("won", menu=True)
    async def ask_losers_score(
        self, request: Request, game: int, red_won: bool, overtime: bool = False
    ) -> Prompt:
        table, roster = await self._boards.playable(request, game, or_asleep=True)
        return menus.losers_score(table, roster, int(red_won), overtime=overtime)

    @action("won-by")
    async def won_by(
        self, request: Request, game: int, red_won: bool, won: int, lost: int
    ) -> Moved:
        if not 0 <= lost <= won <= MAX_SCORE:
            raise OutOfDate
        score = (lost, won) if red_won else (won, lost)
        return await self._scoring.enter_final_score(request, game, score)

    @action("ask-won", menu=True)
    async def ask_other_score(self, request: Request, game: int, red_won: bool) -> Form:
        does = action_id("won-typed", game, red_won)
        return Form("Final score", "Both scores", "Like 13-9", does, limit=20)

    @action("won-typed")
    async def won_typed(self, request: Request, game: int, red_won: bool, text: str) -> Moved:
        score = parse_score(text)
        return await self.won_by(request, game, red_won, max(score), min(score))

    @action("end-menu", menu=True)
    async def ask_how_to_end(self, request: Request, game: int) -> Prompt:
        table, roster = await self._boards.playable(request, game, or_asleep=True)
        return menus.ending("End this game?", table, roster)

    @action("ask-final", menu=True)
    async def ask_final_score(self, request: Request, game: int) -> Form:
        table, roster = await self._boards.playable(request, game, or_asleep=True)
        return menus.score_form("Final score", action_id("final", game), table, roster)

    @action("final")
    async def final_score(self, request: Request, game: int, text: str) -> Moved:
        return await self._scoring.enter_final_score(request, game, parse_score(text))


def _play(what: str, player: int | None, defender: int | None) -> Play:
    if what in (SET_SCORE, FINAL_SCORE, SUBSTITUTE):
        raise Refusal("That isn't a play. Pick one on the board.")
    return Play(what, player, defender)
