"""Who can see a channel or a thread.

Who beat whom is the league's. A game's plays, drinks and channel are for those who can see where
it was played. A channel that is deleted, hidden from the bot or can't be looked up is seen by
nobody.
"""

from collections.abc import Iterable

import discord

from cogs.kit.replies import DISCORD_TROUBLE

Source = discord.Interaction | discord.Message
_Place = discord.abc.GuildChannel | discord.Thread

_HIDDEN = "___hidden___"  # Discord's name for a channel that the bot may not view


async def seen_by_asker(source: Source, channel_ids: Iterable[int | None]) -> set[int]:
    """Those of the channels whose games may go into a private reply."""
    asker = source.author if isinstance(source, discord.Message) else source.user
    here, others = await _look_up(source, channel_ids)
    if not isinstance(asker, discord.Member):
        return set()
    return here | {place.id for place in others if await _can_see(asker, place)}


async def seen_by_all_here(source: Source, channel_ids: Iterable[int | None]) -> set[int]:
    """Those of the channels whose games may be posted in public, where `source` came from."""
    here, others = await _look_up(source, channel_ids)
    room = _room(source.channel) if isinstance(source.channel, _Place) else None
    return here | {place.id for place in others if _is_as_open(place, room)}


async def seen_by_all_in(here: _Place, channel_ids: Iterable[int | None]) -> set[int]:
    """The same, for a post that nobody has asked for."""
    found = [await find_channel(here.guild, id_) for id_ in set(channel_ids) - {here.id} if id_]
    return {here.id} | {place.id for place in found if place and _is_as_open(place, _room(here))}


async def _look_up(
    source: Source, channel_ids: Iterable[int | None]
) -> tuple[set[int], list[_Place]]:
    """The source's own channel if it is among them, and those of the others that can be found."""
    wanted = set(filter(None, channel_ids))
    here = wanted & {source.channel.id} if source.channel else set()
    found = [await find_channel(source.guild, id_) for id_ in wanted - here if source.guild]
    return here, [place for place in found if place]


async def find_channel(guild: discord.Guild, channel_id: int) -> _Place | None:
    try:
        # An archived thread isn't in the cache.
        return guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
    except (*DISCORD_TROUBLE, discord.InvalidData):
        return None


async def _can_see(member: discord.Member, place: _Place) -> bool:
    room = _room(place)
    if room is None or not (allowed := room.permissions_for(member)).view_channel:
        return False
    if isinstance(place, discord.Thread) and place.is_private() and not allowed.manage_threads:
        try:
            await place.fetch_member(member.id)
        except DISCORD_TROUBLE:
            return False
    return True


def _is_as_open(place: _Place, here: discord.abc.GuildChannel | None) -> bool:
    """Whether everyone who can see `here` can see `place` too."""
    room = _room(place)
    if room is None or (isinstance(place, discord.Thread) and place.is_private()):
        return False
    exceptions = _view_overwrites(room)
    by_default = room.permissions_for(room.guild.default_role).view_channel
    if by_default and all(exceptions.values()):
        return True
    return here is not None and exceptions == _view_overwrites(here)


def _room(place: _Place) -> discord.abc.GuildChannel | None:
    """The channel whose permissions apply."""
    room = place.parent if isinstance(place, discord.Thread) else place
    return None if room is None or room.name == _HIDDEN else room


def _view_overwrites(room: discord.abc.GuildChannel) -> dict[int, bool]:
    views = {who.id: overwrite.view_channel for who, overwrite in room.overwrites.items()}
    return {who: view for who, view in views.items() if view is not None}
