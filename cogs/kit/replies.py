"""Answering an interaction: in public, in private or in a new thread, early or late."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord

from bot.common.errors import Refusal
from bot.common.wording import listed
from bot.core.unit_of_work import AlreadyHandled
from cogs.kit.reach import reach_of
from cogs.kit.requests import Mention, exchange_of
from cogs.kit.screens import Screen

log = logging.getLogger(__name__)

_ALREADY_ACKNOWLEDGED = 40060
TOO_OLD_TO_EDIT = 30046
_UPDATES = (
    discord.InteractionResponseType.message_update,
    discord.InteractionResponseType.deferred_message_update,
)

APOLOGY = "Sorry, something went wrong on my side. It's in the log for whoever runs the bot."

# A refusal, an outage or a dropped connection.
DISCORD_TROUBLE = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)
MANAGE_SERVER = discord.Permissions(manage_guild=True)
PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "create_public_threads": "Create Public Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
    "add_reactions": "Add Reactions",
}


def may_pass(trouble: Exception) -> bool:
    """Whether the same request is worth another try."""
    if not isinstance(trouble, discord.HTTPException):
        return True
    return trouble.status >= 500 or (trouble.status == 429 and trouble.code != TOO_OLD_TO_EDIT)


def may_pass_in_time(trouble: Exception) -> bool:
    """The same, for what is in no hurry: the cap on editing old messages lifts again."""
    return may_pass(trouble) or getattr(trouble, "code", None) == TOO_OLD_TO_EDIT


def channel_name(client: discord.Client, channel_id: int) -> str | None:
    """None for a channel that the bot can't view, which Discord sends under a placeholder."""
    name = getattr(client.get_channel(channel_id), "name", None)
    return None if name == "___hidden___" else name


def missing_permissions(interaction: discord.Interaction, *needed: str) -> list[str]:
    """The names of those that the bot lacks here, as Discord's settings show them."""
    if interaction.guild_id is None or interaction.app_permissions.administrator:
        return []
    if isinstance(interaction.channel, discord.Thread):
        needed = tuple("send_messages_in_threads" if n == "send_messages" else n for n in needed)
    return [PERMISSIONS[name] for name in needed if not getattr(interaction.app_permissions, name)]


def invite_link(client: discord.Client) -> str:
    permissions = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
    return discord.utils.oauth_url(client.application_id or 0, permissions=permissions)


def channel_of(interaction: discord.Interaction) -> discord.PartialMessageable:
    thread = exchange_of(interaction).thread
    channel_id = thread.id if thread else interaction.channel_id
    return interaction.client.get_partial_messageable(
        channel_id or 0, guild_id=interaction.guild_id
    )


def from_prompt(interaction: discord.Interaction) -> bool:
    """Whether this is a tap on one of our private messages, which its reply can still replace."""
    message, response = interaction.message, interaction.response
    return message is not None and message.flags.ephemeral and response.type in (None, *_UPDATES)


async def say(interaction: discord.Interaction, screen: Screen, *, just_once: bool = False) -> int:
    """Posts for all to see, and gives the message's id. What it announces is already saved, so
    if the reply is lost it goes to the channel instead, unless it is to be tried `just_once`."""
    message_id = await _publish(interaction, screen, just_once)
    needs = {"embed_links": screen.embed, "attach_files": screen.picture}
    await name_missing_permissions(interaction, *(name for name in needs if needs[name]))
    return message_id


async def name_missing_permissions(interaction: discord.Interaction, *needed: str) -> None:
    if needed and (missing := missing_permissions(interaction, *needed)):
        with suppress(*DISCORD_TROUBLE):
            await reply_privately(
                interaction,
                f"I'm missing **{listed(missing)}** in this channel, so some of my messages "
                "may not show. A server admin can allow that in the channel's settings.",
            )


async def _publish(interaction: discord.Interaction, screen: Screen, just_once: bool) -> int:
    if exchange_of(interaction).thread is None:
        try:
            return await _send(interaction, screen, ephemeral=False)
        except DISCORD_TROUBLE:
            if just_once or missing_permissions(interaction, "view_channel", "send_messages"):
                raise
    return (await channel_of(interaction).send(**screen.to_send())).id


async def reply_privately(interaction: discord.Interaction, screen: Screen | str) -> None:
    """Tells only the person who asked."""
    exchange = exchange_of(interaction)
    placeholder = await _answered(interaction) and exchange.placeholder == "public"
    if placeholder:  # until it is filled, a followup would take its place, in public
        exchange.placeholder = None
        await interaction.edit_original_response(content="-# Answered in private.")
    await _send(interaction, Screen(screen) if isinstance(screen, str) else screen, ephemeral=True)
    if placeholder:
        with suppress(*DISCORD_TROUBLE):
            await interaction.delete_original_response()


async def prompt(interaction: discord.Interaction, screen: Screen | str) -> None:
    """A private step. It replaces the private step before it, so that they don't pile up."""
    if from_prompt(interaction):
        await _edit(interaction, Screen(screen) if isinstance(screen, str) else screen)
    else:
        await reply_privately(interaction, screen)


async def redraw(interaction: discord.Interaction, screen: Screen) -> int:
    """Replaces the message whose control was used, and gives its id."""
    assert interaction.message is not None
    if source := exchange_of(interaction).source_id:
        await reach_of(interaction.client).edit(channel_of(interaction).id, source, screen)
        return source
    await _edit(interaction, screen)
    return interaction.message.id


async def defer(interaction: discord.Interaction, *, privately: bool = False) -> None:
    """Buys time past Discord's three seconds. Check the input first: refusals are private."""
    if not await _answered(interaction):
        await _defer(interaction, privately)


@contextmanager
def deferring_if_slow(interaction: discord.Interaction, seconds: float) -> Iterator[None]:
    """For what is seldom slow, such as a replay of the league or a fetch from Discord."""

    async def defer_now() -> None:
        with suppress(AlreadyHandled):
            if not interaction.response.is_done():
                await _defer(interaction, privately=False)

    def begin() -> None:
        exchange.deferring = asyncio.create_task(defer_now())

    exchange = exchange_of(interaction)
    timer = exchange.patience = asyncio.get_running_loop().call_later(seconds, begin)
    try:
        yield
    finally:
        timer.cancel()


async def show_form(interaction: discord.Interaction, form: discord.ui.Modal) -> None:
    if await _answered(interaction):  # a form can only be the first response
        raise Refusal("That took too long to open. Try it again.")
    with _once():
        await interaction.response.send_modal(form)


async def _answered(interaction: discord.Interaction) -> bool:
    """Whether it has had its first response. If not, that is now up to the caller."""
    exchange = exchange_of(interaction)
    if exchange.patience:
        exchange.patience.cancel()
    if exchange.deferring:
        await exchange.deferring
    return interaction.response.is_done()


async def _defer(interaction: discord.Interaction, privately: bool) -> None:
    """If this is lost the work goes on, since what has been saved must still be announced."""
    if isinstance(interaction, Mention):  # which has no deadline
        return
    with suppress(*DISCORD_TROUBLE), _once():
        if interaction.message is not None:
            await interaction.response.defer()
        else:
            await interaction.response.defer(ephemeral=privately, thinking=True)
            exchange_of(interaction).placeholder = "private" if privately else "public"


async def _send(interaction: discord.Interaction, screen: Screen, *, ephemeral: bool) -> int:
    if isinstance(interaction, Mention):
        return await _reply(interaction, screen)
    await _keep_hold_of_tapped(interaction)
    answered, exchange = await _answered(interaction), exchange_of(interaction)
    reach = reach_of(interaction.client)
    if exchange.placeholder and interaction.message and screen.mentions():
        exchange.placeholder = None  # an edit notifies nobody, so the question makes way instead
        with suppress(*DISCORD_TROUBLE):
            await interaction.delete_original_response()
    if exchange.placeholder:
        filled = await interaction.edit_original_response(**screen.to_edit())
        exchange.placeholder = None
        reach.lend(interaction, filled.id)
        if screen.mentions():  # filling a placeholder is an edit, which notifies nobody
            with suppress(*DISCORD_TROUBLE):
                await interaction.followup.send(**screen.ping_alone().to_send())
        return filled.id
    if answered:
        message = await interaction.followup.send(
            **screen.to_send(), ephemeral=ephemeral, wait=True
        )
        reach.lend(interaction, message.id, followup=True)
        return int(message.id)
    with _once():
        sent = await interaction.response.send_message(**screen.to_send(), ephemeral=ephemeral)
    reach.lend(interaction, sent.message_id or 0)
    return sent.message_id or 0


async def _keep_hold_of_tapped(interaction: discord.Interaction) -> None:
    """Where the bot has no access, a tap is its only way to edit the message that was tapped. So
    the first response is spent on that, and the reply follows."""
    tapped, reach = interaction.message, reach_of(interaction.client)
    if tapped is None or tapped.flags.ephemeral or not reach.is_shut_out(interaction):
        return
    if await _answered(interaction) and interaction.response.type not in _UPDATES:
        return
    if owed := reach.owed(tapped.id):
        await _edit(interaction, owed)
    else:
        await defer(interaction)
        reach.lend(interaction, tapped.id)


async def _reply(mention: Mention, screen: Screen) -> int:
    if missing := missing_permissions(mention, "send_messages"):
        log.warning(
            "A sentence in channel %s needs %s for its answer", mention.channel_id, *missing
        )
        raise AlreadyHandled
    parts = screen.to_send()
    if not mention.answered and mention.app_permissions.read_message_history:
        parts["reference"] = mention.sentence.to_reference(fail_if_not_exists=False)
    mention.answered = True
    return (await mention.sentence.channel.send(**parts)).id


async def answer_in_place(interaction: discord.Interaction) -> None:
    """Whatever is said next replaces the public message that was tapped."""
    await defer(interaction)
    exchange_of(interaction).placeholder = "public"


async def _edit(interaction: discord.Interaction, screen: Screen) -> None:
    if await _answered(interaction):
        await interaction.edit_original_response(**screen.to_edit())
    else:
        with _once():
            await interaction.response.edit_message(**screen.to_edit())
    if interaction.message:
        reach_of(interaction.client).lend(interaction, interaction.message.id)


@contextmanager
def _once() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if error.code == _ALREADY_ACKNOWLEDGED:
            raise AlreadyHandled from error
        raise


_REMEMBERED = 500


class Receipts:
    """Private notes of what a tap did. Each person's next move deletes their earlier ones."""

    def __init__(self) -> None:
        self._given: dict[tuple[int | None, int], list[discord.Interaction]] = {}

    async def give(self, interaction: discord.Interaction, screen: Screen | str) -> None:
        first = not await _answered(interaction)
        await prompt(interaction, screen)
        # Only an interaction's own message can be deleted through it later. After an update that
        # is the one that was tapped, which may be a board.
        if from_prompt(interaction) or (first and interaction.response.type not in _UPDATES):
            given, replaced = self._given.get(_person(interaction), []), interaction.message
            others = [other for other in given if replaced is None or other.message != replaced]
            self._given[_person(interaction)] = [*others, interaction]
            if len(self._given) > _REMEMBERED:
                del self._given[next(iter(self._given))]

    async def clear_earlier(self, interaction: discord.Interaction) -> None:
        """Deletes that person's receipts for the moves before this one."""
        given = self._given.pop(_person(interaction), [])
        if newest := [receipt for receipt in given if receipt.id >= interaction.id]:
            self._given[_person(interaction)] = newest
        for receipt in given:
            if receipt not in newest and not receipt.is_expired():
                with suppress(*DISCORD_TROUBLE):
                    await receipt.delete_original_response()


def _person(interaction: discord.Interaction) -> tuple[int | None, int]:
    return interaction.channel_id, interaction.user.id


def thread_home(interaction: discord.Interaction) -> discord.TextChannel:
    """The channel that a new thread would go in. Refuses if none can be made."""
    channel = interaction.channel
    if isinstance(channel, discord.Thread) and channel.is_private():
        raise Refusal("One made from here would be public. Start another private thread instead.")
    home = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(home, discord.TextChannel):
        raise Refusal("This kind of channel has no threads. Start the game in another channel.")
    if missing := missing_permissions(
        interaction, "create_public_threads", "send_messages_in_threads"
    ):
        raise Refusal(
            f"I'm missing {listed(missing)} here. A server admin can allow that, or you can "
            "start the game in another channel."
        )
    return home


async def new_thread(home: discord.TextChannel, name: str) -> discord.Thread:
    kind = discord.ChannelType.news_thread if home.is_news() else discord.ChannelType.public_thread
    return await home.create_thread(name=name, type=kind)


async def move_to_new_thread(
    interaction: discord.Interaction, home: discord.TextChannel, name: str
) -> discord.Thread:
    """From here on, the interaction's requests and public messages belong to that thread."""
    exchange = exchange_of(interaction)
    exchange.thread, exchange.request = await new_thread(home, name), None
    return exchange.thread
