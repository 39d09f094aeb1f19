"""Bringing history in from a spreadsheet, and taking data out."""

from functools import partial

import discord
from discord import app_commands

from bot.common.wording import counted
from bot.container import Services
from bot.core.prompts import action_id
from bot.sheets.column_choices import Role
from bot.sheets.downloads import Format
from bot.sheets.importing import describe_import
from bot.sheets.logic.sheet import Commas, DateOrder, Hints
from cogs.kit.feature import Feature, Suggested, Suggestions, route, slash
from cogs.kit.replies import defer, prompt, redraw, reply_privately, say
from cogs.kit.requests import request_of
from cogs.kit.screens import Screen, button
from cogs.kit.sight import seen_by_asker
from cogs.kit.text import plain
from cogs.players.views import claim_screen
from cogs.sheets.views import preview_screen, what_changes


async def _imports(services: Services, interaction: discord.Interaction, _: str) -> Suggestions:
    request = request_of(interaction)
    found, zone = await services.importing.undoable(request), services.zones.of(request.guild_id)
    return [(describe_import(done, zone), done.id) for done in reversed(found)]


class ImportExport(Feature):
    @slash(
        "commissioner import",
        "Bring in old games from a spreadsheet. Shows a preview first",
        file="A CSV, xlsx, xls or ods file with a row for each game, or for each player in it",
        columns="Which column is which, like: date, a1, a2, b1, b2, score_a, score_b",
        dates="How to read a date like 03/04/2026",
        target="The winning score, if the sheet has only the losers'",
        skip_bad_rows="Import the rest when some rows can't be read",
        keeper="Whose games these are, if the sheet names only their partner and opponents",
        commas="What a cell like “Lee, Ann” holds",
        tabs="The only tabs to read, with commas between",
    )
    async def upload(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment,
        columns: str | None = None,
        dates: DateOrder | None = None,
        target: app_commands.Range[int, 1, 999] | None = None,
        skip_bad_rows: bool = False,
        keeper: str | None = None,
        commas: Commas | None = None,
        tabs: str | None = None,
    ) -> None:
        request = request_of(interaction)
        await self.services.importing.check_allowed(request, file.size)
        await defer(interaction, privately=True)
        only = tuple(tabs.split(",")) if tabs else ()
        hints = Hints(columns, dates, target, skip_bad_rows, keeper, commas, only)
        preview = await self.services.importing.upload(request, await file.read(), hints)
        await reply_privately(interaction, preview_screen(preview))

    @route("import-answer")
    async def answer(
        self, interaction: discord.Interaction, preview_id: int, hint: str, choice: int
    ) -> None:
        request = request_of(interaction)
        preview = await self.services.importing.answer(request, preview_id, hint, choice)
        await redraw(interaction, preview_screen(preview))

    @route("import-choose")
    async def choose(
        self, interaction: discord.Interaction, preview_id: int, hint: str, values: list[str]
    ) -> None:
        await self.answer(interaction, preview_id, hint, int(values[0]))

    @route("import-columns")
    async def columns(self, interaction: discord.Interaction, preview_id: int, more: bool) -> None:
        preview = await self.services.importing.pick_columns(
            request_of(interaction), preview_id, None, []
        )
        await redraw(interaction, preview_screen(preview, "date" if more else None))

    @route("import-pick")
    async def pick_columns(
        self, interaction: discord.Interaction, preview_id: int, role: Role, values: list[str]
    ) -> None:
        request = request_of(interaction)
        preview = await self.services.importing.pick_columns(request, preview_id, role, values)
        await redraw(interaction, preview_screen(preview, role))

    @route("import-swap")
    async def swap_scores(self, interaction: discord.Interaction, preview_id: int) -> None:
        await self.pick_columns(interaction, preview_id, "swap", [])

    @route("import-columns-done")
    async def accept_columns(self, interaction: discord.Interaction, preview_id: int) -> None:
        preview = await self.services.importing.accept_columns(request_of(interaction), preview_id)
        await redraw(interaction, preview_screen(preview))

    @route("import-cancel")
    async def cancel(self, interaction: discord.Interaction, preview_id: int) -> None:
        await self.services.importing.cancel(request_of(interaction), preview_id)
        await prompt(interaction, "Nothing was imported.")

    @route("import")
    async def confirm(self, interaction: discord.Interaction, preview_id: int) -> None:
        request = request_of(interaction)
        await self.services.importing.check_ready(request, preview_id)
        await prompt(interaction, "Importing…")
        done, plan = await self.services.importing.confirm(request, preview_id)
        if not done.games:
            await redraw(interaction, Screen("Those games are all on record already."))
            return
        await redraw(interaction, Screen("Imported."))
        what = what_changes(plan, "imported", "corrected")
        who = plain(interaction.user.display_name)
        text = f"{who} {what} (import {done.id}). See `/leaderboard`."
        undo = button("Undo import", action_id("import-undo", done.id))
        await say(interaction, Screen(text, rows=[[undo]]))
        if guests := await self.services.merging.unclaimed(request):
            await say(interaction, claim_screen(guests, 0))

    @slash(
        "commissioner unimport",
        "Undo an import",
        which=Suggested("Its number; the latest unless you say", _imports),
    )
    @route("import-undo")
    async def undo(self, interaction: discord.Interaction, which: int | None = None) -> None:
        undone = await self.services.importing.undo(request_of(interaction), which)
        who = plain(interaction.user.display_name)
        text = f"{who} undid the import of {counted(undone.games, 'game')} (import {undone.id})."
        await say(interaction, Screen(text))
        await self.services.importing.sweep()

    @slash(
        "export",
        "Download this server's games",
        format="csv: a row per game (the default). players: a row per player per game. json: data",
    )
    async def export(self, interaction: discord.Interaction, format: Format = "csv") -> None:
        request, seen_among = request_of(interaction), partial(seen_by_asker, interaction)
        await defer(interaction, privately=True)
        limit = interaction.filesize_limit
        file = await self.services.downloads.export(request, format, limit, seen_among)
        await reply_privately(interaction, Screen(file=file))
