"""Every command and control runs through here, so every failure gets an answer."""

import inspect
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from typing import Any, cast, get_args

import discord
from discord import app_commands

from bot.common.errors import Refusal
from bot.container import Services
from bot.core.unit_of_work import AlreadyHandled
from bot.storage.errors import StorageError
from cogs.kit.clock import DiscordClock
from cogs.kit.command_tree import add_command
from cogs.kit.exchange import being_handled, exchange_of
from cogs.kit.feature import Asks, Feature, Follows, Handler, Invocation, Route, Slash
from cogs.kit.gate import Gate
from cogs.kit.in_flight import InFlight
from cogs.kit.names import name_parameters, read_names
from cogs.kit.redraws import Redraws
from cogs.kit.replies import APOLOGY, DISCORD_TROUBLE, deferring_if_slow, reply_privately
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
        self._readers: dict[str, dict[str, Callable[[str], object]]] = {}
        self._askers: dict[type[Refusal], Handler] = {}

    def register(self, feature: Feature) -> None:
        for _, method in inspect.getmembers(feature, inspect.ismethod):
            for role in getattr(method, "roles", ()):
                match role:
                    case Slash(path):
                        self._handlers[f"/{path}"] = method, name_parameters(method)
                        add_command(self._tree, self._services, role, method, self.run)
                    case Route(name):
                        assert name not in self._handlers, f"two routes are called {name}"
                        self._handlers[name] = method, name_parameters(method)
                        self._readers[name] = _readers(method)
                    case Asks(about):
                        self._askers[about] = method
                    case Follows(change):
                        self.redraws.followers[change].append(method)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _FROM_CONTROLS:
            await self.run(interaction, self._decode(cast(dict[str, Any], interaction.data)))

    async def run(self, interaction: discord.Interaction, invocation: Invocation) -> None:
        self.in_flight.add()
        being_handled.set(interaction)
        async with self.redraws.afterwards(), _failures_answered(interaction, invocation):
            await self._gate.admit(interaction, invocation)
            with deferring_if_slow(interaction):
                await self._run_or_ask(interaction, invocation)

    async def run_again(self, interaction: discord.Interaction, invocation: Invocation) -> None:
        """Runs a command that was put aside, as part of the interaction that answered for it."""
        exchange_of(interaction).request = None
        async with _failures_answered(interaction, invocation):
            await self._run_or_ask(interaction, invocation)

    async def _run_or_ask(self, interaction: discord.Interaction, invocation: Invocation) -> None:
        if invocation.handler not in self._handlers:
            raise Refusal("That button is out of date. Run its command again.")
        handler, named = self._handlers[invocation.handler]
        arguments = invocation.arguments
        try:
            if interaction.guild_id:
                entered = {k: arguments[k] for k in named if arguments.get(k) is not None}
                arguments = arguments | await read_names(self._services, interaction, entered)
            await handler(interaction, **arguments)
        except Refusal as refusal:
            if type(refusal) not in self._askers:
                raise
            await self._askers[type(refusal)](interaction, refusal, invocation)

    def _decode(self, data: dict[str, Any]) -> Invocation:
        name, _, rest = data["custom_id"].partition(":")
        readers = self._readers.get(name)
        if readers is None:
            return Invocation("", {})
        texts = rest.split(":", len(readers) - 1)
        arguments = {
            key: read(text) for (key, read), text in zip(readers.items(), texts, strict=False)
        }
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


def _readers(method: Handler) -> dict[str, Callable[[str], object]]:
    """How to read each of a route's arguments from its custom id."""

    def reader(annotation: Any) -> Callable[[str], object]:
        kinds = get_args(annotation) or (annotation,)
        read = (lambda text: text == "1") if bool in kinds else int if int in kinds else str
        return lambda text: read(text) if text or type(None) not in kinds else None

    _, *parameters = inspect.signature(method).parameters.values()
    return {p.name: reader(p.annotation) for p in parameters if p.name not in ("values", "text")}


def _boxes(components: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for holder in components:
        yield from holder.get("components") or [holder["component"]]
