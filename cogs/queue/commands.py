"""Who has next."""

import discord

from bot.common.errors import Refusal
from bot.container import Services
from bot.core.changes import Change, PlayersChanged, RulesChanged
from bot.core.names import Names
from bot.core.prompts import action_id
from bot.core.request import Request
from bot.queue import logic as line
from bot.queue.queues import QueueChanged, Waiting
from cogs.kit import words
from cogs.kit.autocomplete import list_choices, several_players
from cogs.kit.feature import Suggested, Suggestions, follows, route, slash
from cogs.kit.replies import from_prompt, prompt, redraw, say, show_form
from cogs.kit.requests import request_of
from cogs.kit.screens import Screen, form
from cogs.kit.text import plain
from cogs.play.board_messages import BoardFeature
from cogs.queue.views import (
    CALL_IS_OFF,
    Picker,
    call_screen,
    joined_line,
    picker_screen,
    queue_screen,
)


async def _waiting(services: Services, interaction: discord.Interaction, typed: str) -> Suggestions:
    queue = await services.queues.show(request_of(interaction))
    waiting = (queue.roster[player] for player in line.waiting(queue.places))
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
        """Boards and the queue's card show a join, so only a room with neither gets a message."""
        request = request_of(interaction)
        queue = await self.services.queues.join(request, players)
        if len(queue.places) > 1 or await self.services.boards.showing_queue(request):
            await self._confirm(interaction, joined_line(queue))
        else:
            await self._post(interaction, queue)

    @slash(
        "queue leave",
        "Give up a place in the queue",
        players=Suggested("Who; you unless you say", _waiting),
    )
    async def leave(self, interaction: discord.Interaction, players: Names | None = None) -> None:
        request = request_of(interaction)
        queue = await self.services.queues.leave(request, players)
        asker = queue.roster.member(interaction.user.id)
        if others := [player for player in queue.moved if queue.roster[player] != asker]:
            left = words.team(queue.roster, others)
            await say(
                interaction, Screen(f"{plain(request.user_name)} took {left} out of the queue.")
            )
        else:
            await self._confirm(
                interaction, f"{words.team(queue.roster, queue.moved)} left the queue."
            )

    @slash("queue show", "Show who has next")
    async def show(self, interaction: discord.Interaction) -> None:
        await self._post(interaction, await self.services.queues.show(request_of(interaction)))

    @slash("queue next", "Start the winners against whoever has next")
    async def next(self, interaction: discord.Interaction) -> None:
        await self.boards.open(
            interaction, await self.services.next_game.start(request_of(interaction))
        )

    @slash("queue skip", "Send the next team to the back, because they aren't here")
    async def skip(self, interaction: discord.Interaction) -> None:
        await self.skip_tap(interaction, None, None)

    @route("queue-join")
    async def join_tap(self, interaction: discord.Interaction, game: int | None) -> None:
        await self._tapped(
            interaction, await self.services.queues.join(request_of(interaction), None), game
        )

    @route("queue-leave")
    async def leave_tap(self, interaction: discord.Interaction, game: int | None) -> None:
        await self._tapped(
            interaction, await self.services.queues.leave(request_of(interaction), None), game
        )

    @route("queue-team")
    async def join_team(
        self, interaction: discord.Interaction, game: int | None, team: str
    ) -> None:
        players = Names(*map(int, team.split(",")))
        queue = await self.services.queues.join(request_of(interaction), players)
        await self._tapped(interaction, queue, game, joined_line(queue))

    @route("queue-ask")
    async def ask_names(self, interaction: discord.Interaction) -> None:
        label, answer = "One name, or two with a comma between", action_id("queue-add")
        await show_form(
            interaction, form("Add to the queue", answer, label, "Big Dave, Jo", limit=100)
        )

    @route("queue-add")
    async def join_typed(self, interaction: discord.Interaction, text: Names) -> None:
        queue = await self.services.queues.join(request_of(interaction), text)
        await self._pick(interaction, queue, news=joined_line(queue))

    @route("queue-show")
    async def show_tap(
        self, interaction: discord.Interaction, page: int | None, first: int | None = None
    ) -> None:
        queue = await self.services.queues.show(request_of(interaction))
        await self._pick(interaction, queue, first, page or 0)

    @route("queue-next")
    async def next_tap(
        self,
        interaction: discord.Interaction,
        after: int | None,
        team: int | None,
        winners_off: bool = False,
    ) -> None:
        """Cards from the first release give `after`, and name just one challenger."""
        request = request_of(interaction)
        if team and not any(
            team in t for t in line.teams((await self.services.queues.show(request)).places)[:1]
        ):
            raise Refusal("The queue has changed since. /queue next starts whoever is up now.")
        table = await self.services.next_game.start(request, after, winners_off=winners_off)
        if from_prompt(interaction):
            await prompt(interaction, "Game on.")
        await self.boards.open(interaction, table)

    @route("next-game")
    async def start_called(
        self,
        interaction: discord.Interaction,
        after: int,
        first: str,
        second: str,
        winners_off: bool,
    ) -> None:
        team_a, team_b = (tuple(map(int, team.split(","))) for team in (first, second))
        table = await self.services.next_game.start(
            request_of(interaction), after, (team_a, team_b), winners_off=winners_off
        )
        await self.boards.open(interaction, table, in_place=True)

    @route("queue-skip")
    async def skip_tap(
        self, interaction: discord.Interaction, after: int | None, team: int | None
    ) -> None:
        request = request_of(interaction)
        skipped = await self.services.next_game.skip(request, after, team)
        queue = await self.services.queues.show(request)
        note = (
            f"{plain(request.user_name)} skipped {words.team(queue.roster, skipped)}, who "
            f"{words.verb(skipped, 'go', 'goes')} to the back."
        )
        await (redraw if interaction.message else say)(interaction, Screen(note))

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
        calls, queue = await next_game.call(request), await self.services.queues.show(request)
        cards = await next_game.cards(request, "next-game")
        for channel_id in cards | calls:
            call, kept = calls.get(channel_id), cards.get(channel_id)
            if call and kept and not call.newly_called:
                await messages.edit(channel_id, kept, call_screen(call, queue.roster))
                continue
            if call:
                posted = await messages.post(channel_id, call_screen(call, queue.roster))
                await next_game.card_posted(request.in_room(channel_id), "next-game", posted)
            await messages.edit(channel_id, kept, CALL_IS_OFF)
        for channel_id, kept in (await next_game.cards(request, "queue")).items():
            await messages.edit(channel_id, kept, queue_screen(queue))

    async def _post(self, interaction: discord.Interaction, queue: Waiting) -> None:
        screen = queue_screen(queue)
        self.boards.messages.note(message_id := await say(interaction, screen), screen)
        await self.services.next_game.card_posted(request_of(interaction), "queue", message_id)

    async def _pick(
        self,
        interaction: discord.Interaction,
        queue: Waiting,
        first: int | None = None,
        page: int = 0,
        news: str = "",
    ) -> None:
        request = request_of(interaction)
        free = await self.services.next_game.could_join(request)
        asker = queue.roster.member(interaction.user.id)
        picker = Picker(
            queue,
            free,
            first if first in free else None,
            page,
            may_leave=asker is not None and asker.id in line.waiting(queue.places),
            may_start=bool(queue.places) and await self.services.boards.live(request) is None,
        )
        # Once it has done its job, the next move clears it away.
        await (self.boards.receipts.give if news else prompt)(
            interaction, picker_screen(picker, news)
        )

    async def _confirm(self, interaction: discord.Interaction, text: str) -> None:
        await self.boards.receipts.give(interaction, text)
        await self.boards.receipts.clear_earlier(interaction)

    async def _tapped(
        self, interaction: discord.Interaction, queue: Waiting, game: int | None, news: str = ""
    ) -> None:
        """Redraws whatever the button is on. `game` is set when that is a game's board."""
        if game is not None:
            await self.boards.redraw_tapped(interaction, game)
        elif from_prompt(interaction):
            await self._pick(interaction, queue, news=news)
        else:
            screen = queue_screen(queue)
            self.boards.messages.note(await redraw(interaction, screen), screen)
