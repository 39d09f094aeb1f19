"""Every command and control runs through here, so every failure gets an answer."""

import asyncio
import inspect
import logging
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, cast

import discord
from discord import app_commands

from bot.common.errors import Refusal
from bot.container import Services
from bot.core.actions import Action, OutOfDate, argument_readers, read_arguments
from bot.core.changes import Change
from bot.core.prompts import Outcome
from bot.core.unit_of_work import AlreadyHandled
from bot.storage.errors import StorageError
from cogs.kit.command_tree import add_command
from cogs.kit.feature import Feature, Handler, Invocation, Slash
from cogs.kit.gate import DiscordClock, Gate
from cogs.kit.names import name_parameters, read_names
from cogs.kit.redraws import Redraws
from cogs.kit.replies import APOLOGY, DISCORD_TROUBLE, deferring_if_slow, reply_privately
from cogs.kit.requests import Mention, being_handled, exchange_of, request_of
from cogs.kit.screens import LISTED
from cogs.kit.text import plain

log = logging.getLogger(__name__)

DISCORD_FAILED = (
    "Discord didn't take my last message. Anything you logged is saved; check before repeating it."
)
_FROM_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Dispatcher:
    def __init__(self, tree: app_commands.CommandTree[Any], services: Services) -> None:
        self._tree, self._services = tree, services
        self.clock, self.in_flight, self.redraws = DiscordClock(), InFlight(), Redraws()
        services.listeners.append(self.redraws.changed)
        self._gate = Gate(self.clock, services.double_taps)
        self._handlers: dict[str, tuple[Handler, list[str]]] = {}  # with its `Names` parameters
        self._readers: dict[str, Mapping[str, Callable[[str], object]]] = {}
        self._painters: dict[type, Handler] = {}  # by the kind of outcome or refusal
        for name, action in services.actions.items():
            self._handlers[name] = partial(self._act, action), name_parameters(action.run)
            self._readers[name] = action.readers

    def register(self, feature: Feature) -> None:
        for _, method in inspect.getmembers(feature, inspect.ismethod):
            for role in getattr(method, "roles", ()):
                match role:
                    case Slash(path):
                        self._handlers[f"/{path}"] = method, name_parameters(method)
                        add_command(self._tree, self._services, self.clock, role, method, self.run)
                    case str(name):
                        assert name not in self._handlers, f"two routes are called {name}"
                        self._handlers[name] = method, name_parameters(method)
                        self._readers[name] = argument_readers(method)
                    case type() if issubclass(role, Change):
                        self.redraws.followers[role].append(method)
                    case type():
                        self._painters[role] = method

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _FROM_CONTROLS:
            await self.run(interaction, self._decode(cast(dict[str, Any], interaction.data)))

    async def run(self, interaction: discord.Interaction, invocation: Invocation) -> None:
        self.in_flight.add()
        being_handled.set(interaction)
        async with self.redraws.afterwards(), _failures_answered(interaction, invocation):
            action = self._services.actions.get(invocation.handler)
            may_be_late = isinstance(interaction, Mention) or bool(action and action.is_menu)
            await self._gate.admit(interaction, invocation, may_be_late=may_be_late)
            with deferring_if_slow(interaction, self.clock.patience(interaction)):
                await self._run_or_ask(interaction, invocation)

    async def run_again(self, interaction: discord.Interaction, invocation: Invocation) -> None:
        """Runs a command that was put aside, as part of the interaction that answered for it."""
        exchange_of(interaction).request = None
        async with _failures_answered(interaction, invocation):
            await self._run_or_ask(interaction, invocation)

    async def _run_or_ask(self, interaction: discord.Interaction, invocation: Invocation) -> None:
        arguments = invocation.arguments
        try:
            if invocation.handler not in self._handlers:
                raise OutOfDate
            handler, named = self._handlers[invocation.handler]
            if interaction.guild_id:
                entered = {k: arguments[k] for k in named if arguments.get(k) is not None}
                arguments = arguments | await read_names(self._services, interaction, entered)
            await handler(interaction, **arguments)
        except Refusal as refusal:
            if (ask := _nearest(self._painters, refusal)) is None:
                raise
            await ask(interaction, refusal, invocation)

    async def _act(
        self, action: Action, interaction: discord.Interaction, /, **arguments: object
    ) -> None:
        await self.show(interaction, await action.run(request_of(interaction), **arguments))

    async def show(self, interaction: discord.Interaction, outcome: Outcome) -> None:
        paint = _nearest(self._painters, outcome)
        assert paint is not None
        await paint(interaction, outcome)

    def _decode(self, data: dict[str, Any]) -> Invocation:
        name = data["custom_id"].partition(":")[0]
        if name == LISTED and data.get("values"):
            return self._decode({"custom_id": data["values"][0]})
        try:
            arguments = read_arguments(self._readers[name], data["custom_id"])
        except (KeyError, OutOfDate):
            return Invocation("", {})
        if "values" in data or data.get("component_type", 2) != discord.ComponentType.button.value:
            arguments["values"] = data.get("values", [])
        for box in _boxes(data.get("components", [])):
            arguments["text"] = box["value"]
        return Invocation(name, arguments)


@asynccontextmanager
async def _failures_answered(
    interaction: discord.Interaction, invocation: Invocation
) -> AsyncIterator[None]:
    try:
        yield
        return
    except AlreadyHandled:
        return
    except StorageError as error:
        log.error("%s failed: %s (%r)", invocation.handler, error, error.__cause__)
        message = str(error)
    except Refusal as refusal:
        message = plain(str(refusal))
    except DISCORD_TROUBLE as error:
        log.warning("Discord refused a request from %s: %s", invocation.handler, error)
        message = DISCORD_FAILED
    except Exception:
        log.exception("%s crashed", invocation.handler)
        message = APOLOGY
    with suppress(*DISCORD_TROUBLE, AlreadyHandled):
        await reply_privately(interaction, message)


def _nearest(handlers: dict[type, Handler], value: object) -> Handler | None:
    return next((handlers[kind] for kind in type(value).__mro__ if kind in handlers), None)


def _boxes(components: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for holder in components:
        yield from holder.get("components") or [holder["component"]]


class InFlight:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def add(self, task: asyncio.Task[Any] | None = None) -> None:
        """By default, the task that calls this."""
        if task := task or asyncio.current_task():
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def finish(self, grace_seconds: float) -> None:
        await asyncio.sleep(0)  # for events that have arrived, whose tasks haven't begun
        if others := self._tasks - {asyncio.current_task()}:
            _, overdue = await asyncio.wait(others, timeout=grace_seconds)
            for task in overdue:
                task.cancel()
            await asyncio.gather(*overdue, return_exceptions=True)
