"""Keeps each game's board message true: editing it, and reposting it when it is buried or lost."""

import logging
from collections import defaultdict, deque
from contextlib import suppress

import discord

from bot.container import Services
from bot.core.actions import OutOfDate
from bot.core.changes import GameChanged, PlayersChanged
from bot.core.request import Request
from bot.core.seating import Started, TableChangedHands
from bot.core.table import Table
from bot.play.boards import Board
from bot.play.scoring import GameOver, Moved
from bot.queue.queues import QueueChanged
from cogs.kit.feature import Feature, Invocation, asks, follows, shows
from cogs.kit.kept_messages import KeptMessages
from cogs.kit.replies import (
    DISCORD_TROUBLE,
    Receipts,
    from_prompt,
    invite_link,
    name_missing_permissions,
    prompt,
    redraw,
    reply_privately,
)
from cogs.kit.requests import being_handled, exchange_of, request_if_in_server, request_of
from cogs.kit.screens import Screen, note_screen
from cogs.kit.text import plain
from cogs.play.views.board import board_screen

log = logging.getLogger(__name__)

BURIED_UNDER = 18  # lines of chat on a phone, which six short messages take
_LINE_WIDTH = 40
_NOT_A_MEMBER = (
    "This server has my commands but not me, so I can't hear chat. A server admin can "
    "[invite me](<{invite}>)."
)


class BoardKeeper(Feature):
    """A tap's own reply draws its board. The change is then followed like any other, which costs
    no request unless replies overtook each other and left an old score showing."""

    def __init__(self, services: Services, messages: KeptMessages) -> None:
        super().__init__(services)
        self.messages, self.receipts = messages, Receipts()
        # By channel: each of its latest messages' id and height.
        self._chat = defaultdict[int, deque[tuple[int, int]]](lambda: deque(maxlen=BURIED_UNDER))
        self._drawn: dict[int, Table] = {}  # by game: what a tap's reply has just shown
        self._moved: dict[int | None, int] = {}  # old boards' messages, and where each went

    @follows(GameChanged)
    async def follow_game(self, request: Request, change: GameChanged) -> None:
        drawn = self._drawn.pop(change.game_id, None)
        if drawn and self.services.boards.is_current(drawn):
            return
        if await self.services.boards.is_on_a_board(request, change.game_id):
            await self.refresh(request, change.game_id)

    @follows(TableChangedHands)
    async def follow_table(self, request: Request, change: TableChangedHands) -> None:
        for game_id in await self.services.boards.last_ended(request, change.channel_id):
            await self.refresh(request, game_id)

    @follows(QueueChanged)
    async def follow_queue(self, request: Request, change: QueueChanged) -> None:
        for game_id in await self.services.boards.showing_queue(request.about_room(change.room_id)):
            await self.refresh(request, game_id)

    @follows(PlayersChanged)
    async def follow_players(self, request: Request, _: PlayersChanged) -> None:
        boards = self.services.boards
        shown = boards.awake(request)
        for room_id in {request.room_id, *await self.services.queues.rooms(request)}:
            shown += await boards.showing_queue(request.about_room(room_id))
        for game_id in dict.fromkeys(shown):
            await self.refresh(request, game_id)

    def count_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral:
            self._chat[message.channel.id].append((message.id, _height(message)))

    async def open(
        self, interaction: discord.Interaction, table: Table, *, in_place: bool = False
    ) -> None:
        """Shows a new game's board; `in_place` of the message whose button started it."""
        request = request_of(interaction)
        board, message_id = await self.services.boards.of(request, table.game.id), 0
        if in_place and exchange_of(interaction).thread is None:
            with suppress(*DISCORD_TROUBLE):
                message_id = await self._redraw(interaction, board)
                await self.services.boards.moved(request, table.game.id, message_id)
        if not message_id:
            await self._post(request, board)
        await self.receipts.clear_earlier(interaction)
        needed = ["view_channel", "send_messages", "embed_links", "attach_files"]
        if table.state.rules.fives != "off":
            needed += ["read_message_history", "add_reactions"]
        await name_missing_permissions(interaction, *needed)
        client = interaction.client
        if client.is_ready() and client.get_guild(request.guild_id) is None:
            await reply_privately(interaction, _NOT_A_MEMBER.format(invite=invite_link(client)))

    async def bring_down(self, interaction: discord.Interaction, game_id: int) -> None:
        request = request_of(interaction)
        await self._post(request, await self.services.boards.of(request, game_id))

    @shows(Started)
    async def show_start(self, interaction: discord.Interaction, started: Started) -> None:
        """If it was started from the card that called its teams, that card becomes the board."""
        request, tapped = request_of(interaction), interaction.message
        source = exchange_of(interaction).source_id or (tapped and tapped.id)
        calls = await self.services.next_game.cards(request, "next-game")
        if from_call := source in calls.values():
            await self.services.next_game.card_posted(request, "next-game", None)
        elif from_prompt(interaction):
            await prompt(interaction, plain(started.note))
        await self.open(interaction, started.table, in_place=from_call)

    @shows(Moved)
    async def show_move(self, interaction: discord.Interaction, moved: Moved) -> None:
        """A tap on the board, or a sentence, gets just the board. All else gets a private note."""
        request, table, source = request_of(interaction), moved.table, interaction.message
        board = await self.services.boards.of(request, table.game.id)
        board_id, once_only = board.table.game.board_id, self.services.scoring.once_only
        on_board = source is not None and source.id == board_id
        below = sum(lines for id_, lines in self._chat[table.channel_id] if id_ > (board_id or 0))
        # A typed result would appear out of sight, and a note in public would soon be out of date.
        typed = exchange_of(interaction).said or (not table.live and source is None)
        repost = below >= BURIED_UNDER or board_id is None or typed
        try:
            if from_prompt(interaction) or not (on_board or repost):
                await self.receipts.give(interaction, note_screen(moved))
            elif not repost:
                await self._redraw(interaction, board)
                self._drawn[table.game.id] = board.table
        except DISCORD_TROUBLE as error:
            log.warning("A reply for game %d was lost: %s", table.game.id, error)
            once_only.reply_failed(table)
            on_board = False
        with suppress(*DISCORD_TROUBLE):
            on_board = on_board or (not repost and await self._edit(board))
        if repost or not on_board:
            try:
                await self._post(request, board)
            finally:
                if not interaction.response.is_done():
                    once_only.reply_failed(table)
        await self.receipts.clear_earlier(interaction)

    @asks(GameOver)
    async def say_it_is_over(
        self, interaction: discord.Interaction, over: GameOver, _: Invocation
    ) -> None:
        await prompt(interaction, str(over))
        await self.refresh(request_of(interaction), over.table.game.id)

    @asks(OutOfDate)
    async def replace_old_button(
        self, interaction: discord.Interaction, old: OutOfDate, _: Invocation
    ) -> None:
        request = request_if_in_server(interaction)
        board = await self.services.boards.live(request) if request else None
        if board:
            await self.bring_down(interaction, board.table.game.id)
        else:
            await prompt(interaction, "That button is out of date. /help lists what to run.")

    async def refresh(self, request: Request, game_id: int) -> None:
        """Redraws a board where it stands, or posts a live game's if no interaction is about to."""
        board = await self.services.boards.of(request, game_id)
        if not await self._edit(board) and board.table.live and not being_handled.get():
            await self._post(request, board)

    async def _redraw(self, interaction: discord.Interaction, board: Board) -> int:
        message_id = await redraw(interaction, screen := board_screen(board))
        self.messages.note(message_id, screen)
        await self._retire_if_moved(board.table, message_id)
        return message_id

    async def _edit(self, board: Board) -> bool:
        table = board.table
        shown = await self.messages.edit(table.channel_id, table.game.board_id, board_screen(board))
        self._drawn.pop(table.game.id, None)  # this may have landed on top of it
        await self._retire_if_moved(table, table.game.board_id)
        return shown

    async def _post(self, request: Request, board: Board) -> None:
        table = board.table
        message_id = await self.messages.post(table.channel_id, board_screen(board))
        old = await self.services.boards.moved(request, table.game.id, message_id)
        if old != message_id:
            self._moved[old] = message_id
        await self._retire_if_moved(table, old)

    async def _retire_if_moved(self, table: Table, old: int | None) -> None:
        """Also follows each redraw, which revives a board that moved while it was on its way."""
        if old is None or (new := self._moved.get(old)) is None:
            return
        link = f"https://discord.com/channels/{table.game.guild_id}/{table.channel_id}/{new}"
        with suppress(*DISCORD_TROUBLE):
            moved = Screen(f"-# The board has [moved down](<{link}>).")
            await self.messages.edit(table.channel_id, old, moved)


def _height(message: discord.Message) -> int:
    """Roughly, in lines. Its author's name takes two, and so does a row of buttons."""
    texts = [message.content, *(embed.description or "" for embed in message.embeds)]
    wrapped = sum(1 + len(line) // _LINE_WIDTH for text in texts for line in text.splitlines())
    has_picture = bool(message.attachments) or any(embed.image for embed in message.embeds)
    return 2 + wrapped + 2 * len(message.components) + BURIED_UNDER * has_picture


class BoardFeature(Feature):
    def __init__(self, services: Services, boards: BoardKeeper) -> None:
        super().__init__(services)
        self.boards = boards
