"""/help: short, and grouped by what someone wants to do."""

import discord

from cogs.kit.feature import Feature, slash
from cogs.kit.replies import whisper
from cogs.kit.screens import Screen, card

HELP = """\
### New here? `/game start`, then tap the board.
**Keep score**
`/play` `/undo` `/drinks` `/game score` `/game sub` `/game board` `/game end`
**Settle an argument**
`/ruling` `/rules` `/house show` `/house set`
**Run the night**
`/queue join` `/teams` `/tournament create` `/recap`
**Brag**
`/leaderboard` `/stats` `/versus` `/game history`
**Put the record straight**
`/game log` `/game fix` `/game void` `/export`
**Just for you**
`/player dry` `/player data` `/player erase`
**Run the league**
`/commissioner`"""


class Help(Feature):
    @slash("help", "What this bot can do")
    async def help(self, interaction: discord.Interaction) -> None:
        footer = "Any drink will do. For problems, tell whoever runs this bot."
        await whisper(interaction, Screen(embed=card(HELP, footer)))
