"""Who has next."""

from contextlib import suppress

import discord

from bot.container import Services
from bot.core.changes import Change, PlayersChanged, RulesChanged
from bot.core.names import Names
from bot.core.prompts import Done
from bot.core.request import Request
from bot.queue.actions import Joined, Left, PutBack
from bot.queue.joining import Waiting
from bot.queue.next_game import Skipped
from bot.queue.queues import QueueChanged
from cogs.kit.autocomplete import list_choices, several_players
from cogs.kit.feature import Suggested, Suggestions, follows, shows, slash
from cogs.kit.reach import OutOfReach
from cogs.kit.replies import from_prompt, redraw, say
from cogs.kit.requests import request_of
from cogs.kit.screens import note_screen
from cogs.play.board_messages import BoardFeature
from cogs.queue.views import CALL_IS_OFF, call_screen, queue_screen


async def _waiting(services: Services, interaction: discord.Interaction, typed: str) -> Suggestions:
    queue = await services.queues.show(request_of(interaction))
    waiting = (queue.roster[player] for player in queue.players)
    return list_choices(typed, waiting, queue.roster)


class QueueCommands(BoardFeature):
    @slash(
        "queue join",
        "Call next, alone or as a pair",
        players=Suggested(
            "One or two names, with a comma between. You unless you say", several_players
        ),
    )
    async def join(self, interaction: discord.Interaction, players: Names | None = None) -> None:
        joined = await self.services.queue_actions.join(request_of(interaction), (), players)
        await self.show_joined(interaction, joined)

    @slash(
        "queue leave",
        "Give up a place in the queue",
        players=Suggested("Who; you unless you say", _waiting),
    )
    async def leave(self, interaction: discord.Interaction, players: Names | None = None) -> None:
        actions = self.services.queue_actions
        await self.show_left(interaction, await actions.leave(request_of(interaction), (), players))

    @slash("queue show", "Show who has next")
    async def show(self, interaction: discord.Interaction) -> None:
        await self._post(interaction, await self.services.queues.show(request_of(interaction)))

    @slash("queue next", "Start the winners against whoever has next")
    async def next(self, interaction: discord.Interaction) -> None:
        started = await self.services.next_game.start(request_of(interaction))
        await self.boards.open(interaction, started.table)

    @slash("queue skip", "Send the next team to the back, because they aren't here")
    async def skip(self, interaction: discord.Interaction) -> None:
        skipped = await self.services.next_game.skip(request_of(interaction))
        await self.show_skipped(interaction, skipped)

    @shows(Joined)
    async def show_joined(self, interaction: discord.Interaction, joined: Joined) -> None:
        """Boards and the queue's card show a join, so only a room with neither gets a message."""
        request, waiting = request_of(interaction), joined.waiting
        if interaction.message and not from_prompt(interaction):
            screen = queue_screen(waiting)
            self.boards.messages.note(await redraw(interaction, screen), screen)
        elif (
            interaction.message
            or len(waiting.players) > len(waiting.moved)
            or await self.services.boards.showing_queue(request)
        ):
            await self._confirm(interaction, joined)
        else:
            await self._post(interaction, waiting)

    @shows(Left)
    async def show_left(self, interaction: discord.Interaction, left: Left) -> None:
        if from_prompt(interaction) or not left.took_others_out:
            await self._confirm(interaction, left)
        if left.took_others_out:
            await say(interaction, note_screen(left))

    @shows(Skipped)
    async def show_skipped(self, interaction: discord.Interaction, skipped: Skipped) -> None:
        if interaction.message is None:
            await say(interaction, note_screen(skipped))
        else:
            await redraw(interaction, note_screen(skipped))
            await self.services.next_game.card_posted(request_of(interaction), "next-game", None)

    @shows(PutBack)
    async def show_put_back(self, interaction: discord.Interaction, put_back: PutBack) -> None:
        await redraw(interaction, note_screen(put_back))

    @follows(QueueChanged)
    async def follow_queue(self, request: Request, change: QueueChanged) -> None:
        await self._redraw_cards(request.about_room(change.room_id))

    @follows(PlayersChanged)
    @follows(RulesChanged)
    async def follow_server(self, request: Request, _: Change) -> None:
        for room_id in await self.services.queues.rooms(request):
            await self._redraw_cards(request.about_room(room_id))

    async def _redraw_cards(self, request: Request) -> None:
        """A team that is newly called gets a new card, since an edit would ping nobody."""
        next_game, messages = self.services.next_game, self.boards.messages
        calls = await next_game.call(request, messages.reach.is_private_thread)
        queue = await self.services.queues.show(request)
        cards = await next_game.cards(request, "next-game")
        for channel_id in cards | calls:
            call, kept = calls.get(channel_id), cards.get(channel_id)
            if call and kept and not call.newly_called:
                await messages.edit(channel_id, kept, call_screen(call, queue.roster))
                continue
            if call:
                with suppress(OutOfReach):  # which mustn't keep the other tables waiting
                    posted = await messages.post(channel_id, call_screen(call, queue.roster))
                    await next_game.card_posted(request.in_room(channel_id), "next-game", posted)
            await messages.edit(channel_id, kept, CALL_IS_OFF)
        for channel_id, kept in (await next_game.cards(request, "queue")).items():
            await messages.edit(channel_id, kept, queue_screen(queue))

    async def _post(self, interaction: discord.Interaction, queue: Waiting) -> None:
        screen = queue_screen(queue)
        self.boards.messages.note(message_id := await say(interaction, screen), screen)
        await self.services.next_game.card_posted(request_of(interaction), "queue", message_id)

    async def _confirm(self, interaction: discord.Interaction, done: Done) -> None:
        await self.boards.receipts.give(interaction, note_screen(done))
        await self.boards.receipts.clear_earlier(interaction)
