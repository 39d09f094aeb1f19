"""Getting a commissioner's attention."""

from dataclasses import replace

import discord

from bot.container import Services
from cogs.kit.requests import request_of
from cogs.kit.screens import Screen


async def calling_a_commissioner(
    services: Services, interaction: discord.Interaction, screen: Screen
) -> Screen:
    """Pings the commissioner role if that will be heard, and otherwise the server's owner."""
    guild, channel = interaction.guild, interaction.channel
    role_id = await services.house.commissioner_role(request_of(interaction))
    role = guild.get_role(role_id) if guild and role_id else None
    if role and (role.mentionable or interaction.app_permissions.mention_everyone):
        # In a private thread, a role's ping would also bring all of its members in.
        if isinstance(channel, discord.Thread):
            channel = None if channel.is_private() else channel.parent
        if channel and channel.permissions_for(role).view_channel:
            return replace(screen, text=f"{role.mention} {screen.text}", role_ping=role.id)
    if guild and guild.owner_id:
        return replace(screen, text=f"<@{guild.owner_id}> {screen.text}", pings=[guild.owner_id])
    return screen
