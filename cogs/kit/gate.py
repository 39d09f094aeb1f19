"""What every interaction passes before it may act: it is new, on time, and not a double tap."""

import logging
import time
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any, cast

import discord

from bot.core.double_taps import DoubleTaps, Touch
from bot.core.unit_of_work import AlreadyHandled
from cogs.kit.feature import Invocation
from cogs.kit.replies import defer

log = logging.getLogger(__name__)

_SECOND = timedelta(seconds=1)
_DEADLINE = 3 * _SECOND  # for answering an interaction
_LEEWAY = _DEADLINE / 2
PATIENCE = 2.0  # seconds, which leaves one for the answer to get there
# The stopwatch is read a little slow, so that however it drifts it never gets ahead of Discord.
_STOPWATCH_RATE = 0.9995


class DiscordClock:
    """Discord's time, as its events reveal it. The host's clock may be wrong by any amount."""

    def __init__(self) -> None:
        self._ahead_of_host = timedelta()
        self._reading: tuple[datetime, float] | None = None  # Discord's time, and a stopwatch's

    def note_date(self, http_date: str | None) -> None:
        """A response's Date header tells the time before any event, and after a clock has leapt."""
        if http_date:
            self.now(told := parsedate_to_datetime(http_date))
            error = told + _SECOND / 2 - self.estimate()  # the header has whole seconds
            if abs(error) > _SECOND:
                self._ahead_of_host += error

    def now(self, event_time: datetime) -> datetime:
        """The time now, given that of an event which has just arrived."""
        if self._reading and (at_least := self.at_least()) >= event_time:
            return at_least
        self._reading = event_time, time.monotonic()
        return event_time

    def at_least(self) -> datetime:
        """For deleting by age: once Discord has told the time, this is never ahead of it."""
        if self._reading is None:
            return self.estimate()
        then, stopwatch = self._reading
        return then + timedelta(seconds=time.monotonic() - stopwatch) * _STOPWATCH_RATE

    def estimate(self) -> datetime:
        """The time now, with no event to go by."""
        return discord.utils.utcnow() + self._ahead_of_host

    def age(self, event_time: datetime) -> timedelta:
        """By either clock: the host's can be set back, and the stopwatch stops while it sleeps."""
        return max(abs(self.estimate() - event_time), self.now(event_time) - event_time)

    def was_in_time(self, event_time: datetime) -> None:
        """Discord took the answer to an event that looked late."""
        if self.now(event_time) - event_time > _DEADLINE:  # so the stopwatch is wrong
            self._reading = None
        self._ahead_of_host = self.now(event_time) - discord.utils.utcnow()

    def patience(self, interaction: discord.Interaction) -> float:
        """The seconds left in which to answer or defer, which run from when it was made."""
        return PATIENCE - min(self.age(interaction.created_at), _LEEWAY).total_seconds()


class Gate:
    def __init__(self, clock: DiscordClock, double_taps: DoubleTaps) -> None:
        self._clock, self._double_taps = clock, double_taps
        self._last_interaction: dict[int, int] = {}  # by user

    async def admit(
        self, interaction: discord.Interaction, invocation: Invocation, *, may_be_late: bool
    ) -> None:
        """Raises AlreadyHandled for one that gets no answer, and DoubleTap for one that does."""
        user_id, sent = interaction.user.id, interaction.created_at
        if self._last_interaction.get(user_id) == interaction.id:
            raise AlreadyHandled
        self._last_interaction[user_id] = interaction.id

        # After a dropped link, Discord replays what its users were told had failed. Only Discord
        # can say which those are, and it does so by refusing an answer. A menu is spared the test,
        # since it changes nothing, and a form can only be the first answer.
        if not may_be_late and self._clock.age(sent) > _LEEWAY:
            await defer(interaction)
            if not interaction.response.is_done():
                log.info("%s arrived too late to answer, and was ignored", invocation.handler)
                raise AlreadyHandled
            self._clock.was_in_time(sent)

        if interaction.message is None:
            self._double_taps.moved_on(user_id)
        else:
            self._double_taps.check(user_id, _tap(interaction, interaction.message, invocation))


def _tap(
    interaction: discord.Interaction, message: discord.Message, invocation: Invocation
) -> Touch:
    """A button is known by its label, since its custom id changes with every redraw."""
    tapped = cast(dict[str, Any], interaction.data)["custom_id"]
    for y, row in enumerate(message.components):
        for x, control in enumerate(getattr(row, "children", ())):
            if isinstance(control, discord.Button) and control.custom_id == tapped:
                return Touch(interaction.created_at, message.id, control.label, (x, y))
    return Touch(interaction.created_at, message.id, repr(invocation))
