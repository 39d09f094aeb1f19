"""What every interaction passes before it may act: it is new, on time, and not a double tap."""

import logging
import time
from datetime import datetime, timedelta
from typing import Any, cast

import discord

from bot.core.double_taps import DoubleTaps, Tap
from bot.core.unit_of_work import AlreadyHandled
from cogs.kit.feature import Invocation
from cogs.kit.replies import defer

# Half of the three seconds in which an interaction must be answered.
_LEEWAY = timedelta(seconds=1.5)
# After this many false alarms in a row, it is the stopwatch that is wrong, and not the link slow.
_MOST_FALSE_ALARMS = 3


class DiscordClock:
    def __init__(self) -> None:
        self._ahead_of_host = timedelta()
        self._reading: tuple[datetime, float] | None = None  # Discord's time, and a stopwatch's
        self._false_alarms = 0

    def now(self, event_time: datetime) -> datetime:
        """The time now, given that of an event which has just arrived."""
        if self._reading:
            then, stopwatch = self._reading
            if (estimate := then + timedelta(seconds=time.monotonic() - stopwatch)) >= event_time:
                return estimate
        self._reading = event_time, time.monotonic()
        return event_time

    def estimate(self) -> datetime:
        """The time now, with no event to go by."""
        return discord.utils.utcnow() + self._ahead_of_host

    def looks_late(self, event_time: datetime) -> bool:
        """By either clock: the host's can be set back, and the stopwatch stops while it sleeps."""
        by_host = abs(self.estimate() - event_time)
        late = max(by_host, self.now(event_time) - event_time) > _LEEWAY
        if not late:
            self._false_alarms = 0
        return late

    def was_in_time(self, event_time: datetime) -> None:
        """Discord took the answer to an event that looked late. It may still have been slow, and
        setting the stopwatch by it would let a slower one pass for prompt."""
        self._false_alarms += 1
        if self._false_alarms >= _MOST_FALSE_ALARMS:
            self._reading = None
        self._ahead_of_host = self.now(event_time) - discord.utils.utcnow()


log = logging.getLogger(__name__)


class Gate:
    def __init__(self, clock: DiscordClock, double_taps: DoubleTaps) -> None:
        self._clock, self._double_taps = clock, double_taps
        self._last_interaction: dict[int, int] = {}  # by user

    async def admit(self, interaction: discord.Interaction, invocation: Invocation) -> None:
        """Raises AlreadyHandled for one that gets no answer, and DoubleTap for one that does."""
        user_id, sent = interaction.user.id, interaction.created_at
        if self._last_interaction.get(user_id) == interaction.id:
            raise AlreadyHandled
        self._last_interaction[user_id] = interaction.id

        # After a dropped link, Discord replays what its users were told had failed. Only Discord
        # can say which those are, and it does so by refusing an answer.
        if self._clock.looks_late(sent):
            await defer(interaction)
            if not interaction.response.is_done():
                log.info("%s arrived too late to answer, and was ignored", invocation.handler)
                raise AlreadyHandled
            self._clock.was_in_time(sent)

        if interaction.message is None:
            self._double_taps.moved_on(user_id)
        else:
            self._double_taps.check(user_id, _tap(interaction, interaction.message, invocation))


def _tap(interaction: discord.Interaction, message: discord.Message, invocation: Invocation) -> Tap:
    """A button is known by its label, since its custom id changes with every redraw."""
    tapped = cast(dict[str, Any], interaction.data)["custom_id"]
    for y, row in enumerate(message.components):
        for x, control in enumerate(getattr(row, "children", ())):
            if isinstance(control, discord.Button) and control.custom_id == tapped:
                return Tap(interaction.created_at, message.id, control.label, (x, y))
    return Tap(interaction.created_at, message.id, repr(invocation))
