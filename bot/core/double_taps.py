"""Telling a thumb that bounced from a second tap that was meant, for any control anywhere."""

from collections.abc import Hashable
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.common.errors import Refusal

DOUBLE_TAP = timedelta(seconds=1)


class DoubleTap(Refusal):
    def __init__(self) -> None:
        super().__init__("Two taps that quick count as one. If it happened again, tap it again.")


class Touch(NamedTuple):
    at: datetime
    screen: Hashable  # the message or page that the control is on
    label: Hashable  # what the control says, with anything picked or typed in it
    spot: Hashable = None  # where a button is on its screen


class DoubleTaps:
    def __init__(self) -> None:
        self._last: dict[Hashable, Touch] = {}

    def check(self, person: Hashable, tap: Touch) -> None:
        last, self._last[person] = self._last.get(person), tap
        if last is None or last.screen != tap.screen or abs(tap.at - last.at) >= DOUBLE_TAP:
            return
        # The first tap may already have put another button under the thumb.
        same_spot = tap.spot is not None and tap.spot == last.spot and tap.at > last.at
        if tap.label == last.label or same_spot:
            raise DoubleTap

    def moved_on(self, person: Hashable) -> None:
        """They did something else, so their next tap is a new one."""
        self._last.pop(person, None)
