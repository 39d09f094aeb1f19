"""The queue's actions."""

from dataclasses import dataclass

from bot.core.actions import OpenTo, action
from bot.core.names import Names
from bot.core.prompts import Done, Form, Prompt
from bot.core.request import Request
from bot.queue import prompts
from bot.queue.joining import Joining, Waiting


@dataclass(frozen=True)
class Joined(Done):
    waiting: Waiting


@dataclass(frozen=True)
class Left(Done):
    took_others_out: bool


class PutBack(Done):
    pass


class QueueActions:
    def __init__(self, joining: Joining) -> None:
        self._joining = joining

    @action("queue", menu=True)
    async def menu(self, request: Request, page: int = 0, first: int | None = None) -> Prompt:
        offer = await self._joining.joinable(request)
        return prompts.menu(offer, page, first if first in offer.free else None)

    @action("queue-type", menu=True)
    async def ask_names(self, request: Request, first: int | None) -> Form:
        return prompts.names_form(first)

    @action("queue-who-leaves", menu=True)
    async def ask_who_leaves(self, request: Request) -> Prompt:
        return prompts.who_leaves(await self._joining.show(request))

    @action("queue-in", OpenTo.VISITORS)
    async def join(
        self, request: Request, players: tuple[int, ...] = (), text: Names | None = None
    ) -> Joined:
        """Those picked and those typed, together. With neither, the asker."""
        waiting = await self._joining.join(request, _named(players, text))
        return Joined(prompts.joined_line(waiting), waiting)

    @action("queue-out", OpenTo.VISITORS)
    async def leave(
        self, request: Request, players: tuple[int, ...] = (), text: Names | None = None
    ) -> Left:
        waiting, undo = await self._joining.leave(request, _named(players, text))
        roster, asker = waiting.roster, waiting.roster.member(request.user_id)
        if asker and (others := [p for p in waiting.moved if roster.root(p) != asker.id]):
            note = f"{asker.name} took {roster.team_name(others)} out of the queue."
            return Left(note, True, choices=[undo])
        return Left(f"{roster.team_name(waiting.moved)} left the queue.", False, choices=[undo])

    @action("queue-undo", OpenTo.VISITORS)
    async def undo(self, request: Request, draft: int) -> PutBack:
        waiting = await self._joining.give_back(request, draft)
        return PutBack(f"Undone. {prompts.joined_line(waiting)}")


def _named(players: tuple[int, ...], text: Names | None) -> Names | None:
    return Names(*players, *(text.parts if text else ())) if players or text else None
