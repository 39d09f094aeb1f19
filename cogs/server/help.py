"""/help: short, and grouped by what someone wants to do."""

import discord

from cogs.kit.feature import Feature, slash
from cogs.kit.replies import reply_privately
from cogs.kit.screens import Screen, card

HELP = """\
New here? Run `/game start`, then tap the board. That's all you need.
### Keep score
`/play` `/undo` `/drinks`
`/game score` `/game board`
`/game end`
### Settle an argument
`/ruling` `/rules`
### Play your way
`/house preset` `/house show`
### Run the night
`/queue` `/teams` `/game sub`
`/screen` `/tournament` `/recap`
### Brag
`/leaderboard` `/stats` `/versus`
### Put the record straight
`/game log` `/game fix` `/export`
### For you, and for admins
`/player dry` `/commissioner`"""


class Help(Feature):
    @slash("help", "What this bot can do")
    async def help(self, interaction: discord.Interaction) -> None:
        footer = "Any drink will do. For problems, tell whoever runs this bot."
        await reply_privately(interaction, Screen(embed=card(HELP, footer)))
