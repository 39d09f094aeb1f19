"""Players: going dry, and who is really who."""

import discord

from bot.container import Services
from bot.core.names import Names
from bot.core.prompts import action_id
from bot.players.merging import Merge
from bot.storage.players import Player
from cogs.kit.autocomplete import any_guest, any_player, matching
from cogs.kit.feature import Feature, Suggested, Suggestions, route, slash
from cogs.kit.replies import prompt, redraw, reply_privately, say
from cogs.kit.requests import request_of
from cogs.kit.screens import Screen, button, prompt_screen
from cogs.kit.text import plain
from cogs.players.views import claim_screen


async def _merged(services: Services, interaction: discord.Interaction, typed: str) -> Suggestions:
    merges = await services.merging.undoable(request_of(interaction))
    return matching(typed, [(m.label, m.player.name) for m in merges])


class PlayerCommands(Feature):
    @slash(
        "player dry",
        "Take penalties instead of drinks",
        on="True to play dry, False to stop; by default it switches over",
        guest=Suggested("Set it for a guest instead", any_guest),
    )
    async def dry(
        self, interaction: discord.Interaction, on: bool | None = None, guest: Names | None = None
    ) -> None:
        request = request_of(interaction)
        player = await self.services.rosters.set_dry(request, on, guest)
        who = f"{plain(player.name)} is" if player.guest else "You're"
        state = "playing dry, with penalties instead" if player.dry else "no longer playing dry"
        await reply_privately(interaction, f"{who} {state}. The same command switches it back.")

    @slash(
        "player rename",
        "Change a guest's name",
        guest=Suggested("Which guest", any_guest),
        name="Their new name",
    )
    async def rename(self, interaction: discord.Interaction, guest: Names, name: str) -> None:
        old, new = await self.services.rosters.rename(request_of(interaction), guest, name)
        await _say_renamed(interaction, old, new)

    @route("rename")
    async def rename_back(self, interaction: discord.Interaction, guest: int, name: str) -> None:
        old, new = await self.services.rosters.name_back(request_of(interaction), guest, name)
        await _say_renamed(interaction, old, new)

    @slash(
        "commissioner merge",
        "Join two players, or give a guest's history to a member",
        player=Suggested("The name that goes", any_player),
        into=Suggested("The player or @member who gets that history", any_player),
    )
    async def merge(self, interaction: discord.Interaction, player: Names, into: Names) -> None:
        merge = await self.services.merging.merge(request_of(interaction), player, into)
        await _say_merged(interaction, merge)

    @slash(
        "commissioner unmerge",
        "Undo a merge or a false claim, even just after an erasure",
        player=Suggested("The name that was merged away", _merged),
    )
    async def unmerge(self, interaction: discord.Interaction, player: Names) -> None:
        await self._unmerge(interaction, player, None)

    @route("unmerge")
    async def undo_merge(
        self, interaction: discord.Interaction, player: int, merge: int | None = None
    ) -> None:
        await self._unmerge(interaction, Names(player), merge)

    async def _unmerge(
        self, interaction: discord.Interaction, player: Names, merge_id: int | None
    ) -> None:
        merging, request = self.services.merging, request_of(interaction)
        merge = await merging.unmerge(request, player, merge_id)
        parted = f"{_bold(merge.player)} and {_bold(merge.into)} are two players again"
        text, buttons = f"{_asker(interaction)} undid a merge: {parted}.", []
        if await merging.has_blurred_games(request, merge.player.id):
            text += " Some older games could be either's."
            buttons = [button("Sort them out", action_id("give-back", merge.player.id, None))]
        await say(interaction, Screen(text, rows=[buttons]))

    @route("give-back")
    async def give_back(
        self, interaction: discord.Interaction, player: int, game: int | None
    ) -> None:
        asked = await self.services.merging.give_back(request_of(interaction), player, game)
        await prompt(interaction, prompt_screen(asked))

    @slash("player claim", "Make a guest's games your own")
    async def claim(self, interaction: discord.Interaction) -> None:
        await say(interaction, await self._claims(interaction, page=0))

    @route("claim-page")
    async def claim_page(self, interaction: discord.Interaction, page: int) -> None:
        await redraw(interaction, await self._claims(interaction, page))

    @route("claim")
    async def thats_me(
        self, interaction: discord.Interaction, page: int, values: list[str]
    ) -> None:
        merge = await self.services.merging.claim(request_of(interaction), int(values[0]))
        await _say_merged(interaction, merge)
        assert interaction.message is not None
        await interaction.message.edit(**(await self._claims(interaction, page)).to_edit())

    async def _claims(self, interaction: discord.Interaction, page: int) -> Screen:
        return claim_screen(await self.services.merging.unclaimed(request_of(interaction)), page)


async def _say_renamed(interaction: discord.Interaction, old: Player, new: Player) -> None:
    text = f"{_asker(interaction)} renamed {_bold(old)} to {_bold(new)}."
    undo = button("Undo", action_id("rename", old.id, old.name))
    await say(interaction, Screen(text, rows=[[undo]]))


async def _say_merged(interaction: discord.Interaction, merge: Merge) -> None:
    player, into = _bold(merge.player), _bold(merge.into)
    text = f"{_asker(interaction)} gave the games of {player} to {into}."
    if merge.into.user_id == interaction.user.id:
        text = f"{into} says “that's me” of {player}, and has those games now."
    undo = button("Undo", action_id("unmerge", merge.player.id, merge.id))
    await say(interaction, Screen(text, rows=[[undo]]))


def _asker(interaction: discord.Interaction) -> str:
    return plain(request_of(interaction).user_name)


def _bold(player: Player) -> str:
    return f"**{plain(player.name)}**"
