"""How a cog declares its commands, its controls' routes, and the questions that it can ask."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import discord
from discord.ext import commands

from bot.common.errors import Refusal
from bot.container import Services
from bot.core.changes import Change
from bot.core.prompts import Outcome

Handler = Callable[..., Awaitable[None]]
Suggestions = Iterable[tuple[str, str | int]]  # what is shown, and what is sent
Suggester = Callable[[Services, discord.Interaction, str], Awaitable[Suggestions]]

_H = TypeVar("_H", bound=Handler)


class Suggested(NamedTuple):
    """An option's description, for an option that has autocomplete."""

    description: str
    suggest: Suggester


@dataclass(frozen=True)
class Slash:
    path: str
    description: str
    options: dict[str, str | Suggested]


# What a method is for: a command, a route's name, or a kind of refusal, outcome or change.
Role = Slash | str | type


class Invocation(NamedTuple):
    """A handler and its arguments, as plain data that can be put aside and run again."""

    handler: str
    arguments: dict[str, Any]


def _declares(role: Role) -> Callable[[_H], _H]:
    def mark(method: _H) -> _H:
        vars(method).setdefault("roles", []).append(role)
        return method

    return mark


def slash(path: str, description: str, /, **options: str | Suggested) -> Callable[[_H], _H]:
    """A command, such as "game start". Several cogs can add to one group. An option that is
    annotated `Names` arrives with its mentions and members looked up."""
    return _declares(Slash(path, description, options))


def route(name: str) -> Callable[[_H], _H]:
    """Handles a control that only Discord has, whose custom id is `action_id(name, ...)`. A
    select's picks arrive as `values`, and a form's box as `text`."""
    return _declares(name)


def asks(about: type[Refusal]) -> Callable[[_H], _H]:
    """Turns that kind of refusal into a question. Gets the refusal and its Invocation."""
    return _declares(about)


def shows(outcome: type[Outcome]) -> Callable[[_H], _H]:
    """Draws that kind of outcome, whichever action gave it."""
    return _declares(outcome)


def follows(change: type[Change]) -> Callable[[_H], _H]:
    """Redraws what shows that kind of change, whoever made it. Gets the Request and the change."""
    return _declares(change)


class Feature(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
