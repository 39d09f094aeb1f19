"""All discord.py code: the client, commands, buttons and what they draw."""
