"""Keeps each game's board message true: editing it, and reposting it when it is buried or lost."""

import logging
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import discord

from bot.container import Services
from bot.core.changes import GameChanged, PlayersChanged
from bot.core.request import Request
from bot.core.roster import Roster
from bot.core.table import Table
from bot.play.boards import Board
from bot.queue.queues import QueueChanged
from cogs.kit.feature import Feature, follows
from cogs.kit.kept_messages import KeptMessages
from cogs.kit.redraws import Redraws
from cogs.kit.replies import (
    DISCORD_TROUBLE,
    Receipts,
    from_prompt,
    invite_link,
    name_missing_permissions,
    redraw,
    reply_privately,
)
from cogs.kit.requests import being_handled, exchange_of, request_of
from cogs.kit.screens import Screen
from cogs.play.views.board import board_screen

log = logging.getLogger(__name__)

BURIED_AFTER = 6  # messages
_NOT_A_MEMBER = (
    "This server has my commands but not me. I can't hear chat, and its games are deleted 30 days "
    "after I was last used. A server admin can [invite me](<{invite}>)."
)


@dataclass
class _Drawing:
    under_way: int = 0
    overlapped: bool = False
    messages: set[int | None] = field(default_factory=set)


class BoardKeeper(Feature):
    def __init__(self, services: Services, messages: KeptMessages, redraws: Redraws) -> None:
        super().__init__(services)
        self.messages, self._redraws = messages, redraws
        self.receipts = Receipts()
        self._chat_since_board = Counter[int]()
        self._drawings: dict[int, _Drawing] = {}  # by game

    @follows(GameChanged)
    async def follow_game(self, request: Request, change: GameChanged) -> None:
        if await self.services.boards.is_on_a_board(request, change.game_id):
            await self.refresh(request, change.game_id)

    @follows(QueueChanged)
    async def follow_queue(self, request: Request, change: QueueChanged) -> None:
        for game_id in await self.services.boards.showing_queue(request.about_room(change.room_id)):
            await self.refresh(request, game_id)

    @follows(PlayersChanged)
    async def follow_players(self, request: Request, _: PlayersChanged) -> None:
        boards = self.services.boards
        for game_id in dict.fromkeys(boards.awake(request) + await boards.showing_queue(request)):
            await self.refresh(request, game_id)

    def count_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral:
            self._chat_since_board[message.channel.id] += 1

    async def open(
        self, interaction: discord.Interaction, table: Table, *, in_place: bool = False
    ) -> None:
        """Shows a new game's board; `in_place` of the message whose button started it."""
        request = request_of(interaction)
        async with self._draw(request, table.game.id) as board:
            message_id = 0
            if in_place and exchange_of(interaction).thread is None:
                with suppress(*DISCORD_TROUBLE):
                    message_id = await self._redraw(interaction, board)
                    self._chat_since_board.pop(table.channel_id, None)
                    await self.services.boards.moved(request, table.game.id, message_id)
            if not message_id:
                await self._post(request_of(interaction), board)
        self._redraws.skip(GameChanged(table.game.id))
        await self.receipts.clear_earlier(interaction)
        needed = ["view_channel", "send_messages", "embed_links", "attach_files"]
        if table.state.rules.fives != "off":
            needed += ["read_message_history", "add_reactions"]
        await name_missing_permissions(interaction, *needed)
        client = interaction.client
        if client.is_ready() and client.get_guild(request.guild_id) is None:
            await reply_privately(interaction, _NOT_A_MEMBER.format(invite=invite_link(client)))

    async def bring_down(self, interaction: discord.Interaction, game_id: int) -> None:
        async with self._draw(request_of(interaction), game_id) as board:
            await self._post(request_of(interaction), board)

    async def show_move(
        self, interaction: discord.Interaction, table: Table, receipt: str | Callable[[Roster], str]
    ) -> None:
        """Answers whoever changed a game. A tap on the board gets just the redrawn board; anything
        else gets `receipt` in private."""
        async with self._draw(request_of(interaction), table.game.id) as board:
            game, source = board.table.game, interaction.message
            on_board = source is not None and source.id == game.board_id
            buried = self._chat_since_board[table.channel_id] >= BURIED_AFTER
            # A result that was typed in would otherwise appear out of sight, above the command.
            repost = buried or game.board_id is None or (not table.live and source is None)
            try:
                if from_prompt(interaction) or not (on_board or repost):
                    await self.receipts.give(
                        interaction, receipt(board.roster) if callable(receipt) else receipt
                    )
                elif not repost:
                    await self._redraw(interaction, board)
                    self._redraws.skip(GameChanged(game.id))
            except DISCORD_TROUBLE as error:
                log.warning("A reply for game %d was lost: %s", game.id, error)
                self.services.scoring.once_only.reply_failed(table)
                on_board = False
            with suppress(*DISCORD_TROUBLE):
                on_board = on_board or (not repost and await self._edit(board))
            if repost or not on_board:
                try:
                    await self._post(request_of(interaction), board)
                finally:
                    if not interaction.response.is_done():
                        self.services.scoring.once_only.reply_failed(table)
        await self.receipts.clear_earlier(interaction)

    async def refresh(self, request: Request, game_id: int) -> None:
        """Redraws a board where it stands, or posts a live game's if no interaction is about to."""
        # Edits wait their turn in a channel, and a line of them would show old scores.
        if drawing := self._drawings.get(game_id):
            drawing.overlapped = True
            return
        async with self._draw(request, game_id) as board:
            if not await self._edit(board) and board.table.live and not being_handled.get():
                await self._post(request, board)

    async def redraw_tapped(self, interaction: discord.Interaction, game_id: int) -> None:
        async with self._draw(request_of(interaction), game_id) as board:
            await self._redraw(interaction, board)

    @asynccontextmanager
    async def _draw(self, request: Request, game_id: int) -> AsyncIterator[Board]:
        """Edits that overlap can land in either order, so the last to finish draws once more."""
        drawing = self._drawings.setdefault(game_id, _Drawing())
        drawing.overlapped |= drawing.under_way > 0
        drawing.under_way += 1
        try:
            board = await self.services.boards.of(request, game_id)
            drawing.messages.add(board.table.game.board_id)
            yield board
        finally:
            drawing.under_way -= 1
            if not drawing.under_way:
                del self._drawings[game_id]
        if drawing.overlapped and not drawing.under_way:
            async with self._draw(request, game_id) as latest:
                current = latest.table.game.board_id
                for message_id in drawing.messages | {current}:
                    self.messages.forget(message_id)
                await self._edit(latest)
                for old in drawing.messages - {current}:
                    await self._retire(latest.table, old, current)
        elif board.awaits_ratings:
            await self.services.boards.wait_for_ratings(request)
            await self.refresh(request, game_id)

    async def _redraw(self, interaction: discord.Interaction, board: Board) -> int:
        message_id = await redraw(interaction, screen := board_screen(board))
        self.messages.note(message_id, screen)
        return message_id

    async def _edit(self, board: Board) -> bool:
        table = board.table
        return await self.messages.edit(table.channel_id, table.game.board_id, board_screen(board))

    async def _post(self, request: Request, board: Board) -> None:
        table = board.table
        self._chat_since_board.pop(table.channel_id, None)
        message_id = await self.messages.post(table.channel_id, board_screen(board))
        old = await self.services.boards.moved(request, table.game.id, message_id)
        await self._retire(table, old, message_id)

    async def _retire(self, table: Table, old: int | None, new: int | None) -> None:
        link = f"https://discord.com/channels/{table.game.guild_id}/{table.channel_id}/{new}"
        with suppress(*DISCORD_TROUBLE):
            moved = Screen(f"-# The board has [moved down](<{link}>).")
            await self.messages.edit(table.channel_id, old, moved)


class BoardFeature(Feature):
    def __init__(self, services: Services, boards: BoardKeeper) -> None:
        super().__init__(services)
        self.boards = boards
