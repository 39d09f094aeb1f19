"""Bringing history in from a spreadsheet, and taking data out."""

from typing import Any, Literal

import discord
from discord import app_commands

from bot.common.wording import counted
from bot.container import Services
from bot.core.prompts import action_id
from bot.sheets import downloads
from bot.sheets.column_choices import Role
from bot.sheets.importing import describe_import
from bot.sheets.logic.model import DateOrder, Hints
from bot.worker import in_file_worker
from cogs.kit.feature import Feature, Suggested, Suggestions, route, slash
from cogs.kit.replies import defer, prompt, redraw, reply_privately, say
from cogs.kit.requests import request_of
from cogs.kit.screens import Screen, button
from cogs.kit.text import plain
from cogs.players.views import claim_screen
from cogs.sheets.views import columns_screen, on_second_page, preview_screen


async def _imports(services: Services, interaction: discord.Interaction, _: str) -> Suggestions:
    request = request_of(interaction)
    found, zone = await services.importing.undoable(request), services.zones.of(request.guild_id)
    return [(describe_import(done, zone), done.id) for done in reversed(found)]


class ImportExport(Feature):
    @slash(
        "commissioner import",
        "Bring in old games from a spreadsheet. Shows a preview first",
        file="A CSV, xlsx, xls or ods file with a row for each game",
        columns="Which column is which, like: date, a1, a2, b1, b2, score_a, score_b",
        dates="How to read a date like 03/04/2026",
        target="The winning score, if the sheet has only the losers'",
        skip_bad_rows="Import the rest when some rows can't be read",
    )
    async def upload(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment,
        columns: str | None = None,
        dates: DateOrder | None = None,
        target: app_commands.Range[int, 1, 999] | None = None,
        skip_bad_rows: bool = False,
    ) -> None:
        request = request_of(interaction)
        await self.services.importing.check_allowed(request, file.size)
        await defer(interaction, privately=True)
        hints = Hints(columns, dates, target, skip_bad_rows)
        preview = await self.services.importing.upload(request, await file.read(), hints)
        await reply_privately(interaction, preview_screen(preview))

    @route("import-dates")
    async def choose_dates(
        self, interaction: discord.Interaction, upload_id: int, dates: DateOrder
    ) -> None:
        await self._answer(interaction, upload_id, dates=dates)

    @route("import-skip")
    async def skip_bad_rows(self, interaction: discord.Interaction, upload_id: int) -> None:
        await self._answer(interaction, upload_id, skip_bad_rows=True)

    @route("import-target")
    async def choose_target(
        self, interaction: discord.Interaction, upload_id: int, values: list[str]
    ) -> None:
        await self._answer(interaction, upload_id, target=int(values[0]))

    @route("import-lookalikes")
    async def choose_lookalikes(
        self, interaction: discord.Interaction, upload_id: int, add: bool
    ) -> None:
        await self._answer(interaction, upload_id, add_lookalikes=add)

    async def _answer(self, interaction: discord.Interaction, upload_id: int, **said: Any) -> None:
        preview = await self.services.importing.answer(request_of(interaction), upload_id, **said)
        await redraw(interaction, preview_screen(preview))

    @route("import-columns")
    async def columns(self, interaction: discord.Interaction, upload_id: int, more: bool) -> None:
        trial = await self.services.importing.columns(request_of(interaction), upload_id)
        await redraw(interaction, columns_screen(trial, upload_id, more))

    @route("import-pick")
    async def pick_columns(
        self, interaction: discord.Interaction, upload_id: int, role: Role, values: list[str]
    ) -> None:
        trial = await self.services.importing.pick(request_of(interaction), upload_id, role, values)
        await redraw(interaction, columns_screen(trial, upload_id, on_second_page(role)))

    @route("import-swap")
    async def swap_scores(self, interaction: discord.Interaction, upload_id: int) -> None:
        trial = await self.services.importing.swap_scores(request_of(interaction), upload_id)
        await redraw(interaction, columns_screen(trial, upload_id, more=False))

    @route("import-columns-done")
    async def accept_columns(self, interaction: discord.Interaction, upload_id: int) -> None:
        preview = await self.services.importing.accept_columns(request_of(interaction), upload_id)
        await redraw(interaction, preview_screen(preview))

    @route("import-cancel")
    async def cancel(self, interaction: discord.Interaction, upload_id: int) -> None:
        await self.services.importing.cancel(request_of(interaction), upload_id)
        await prompt(interaction, "Nothing was imported.")

    @route("import")
    async def confirm(self, interaction: discord.Interaction, upload_id: int) -> None:
        request = request_of(interaction)
        await self.services.importing.check_ready(request, upload_id)
        await prompt(interaction, "Importing…")
        done = await self.services.importing.confirm(request, upload_id)
        if not done.games:
            await redraw(interaction, Screen("Those games are all on record already."))
            return
        await redraw(interaction, Screen("Imported."))
        text = (
            f"{plain(interaction.user.display_name)} imported **{counted(done.games, 'game')}"
            f"** (import {done.id}). See `/leaderboard`."
        )
        await say(
            interaction,
            Screen(text, rows=[[button("Undo import", action_id("import-undo", done.id))]]),
        )
        if guests := await self.services.merging.unclaimed(request):
            await say(interaction, claim_screen(guests, 0))

    @slash(
        "commissioner unimport",
        "Undo an import",
        which=Suggested("Its number; the latest unless you say", _imports),
    )
    async def undo_command(
        self, interaction: discord.Interaction, which: int | None = None
    ) -> None:
        await self.undo(interaction, which)

    @route("import-undo")
    async def undo(self, interaction: discord.Interaction, which: int | None) -> None:
        undone = await self.services.importing.undo(request_of(interaction), which)
        who = plain(interaction.user.display_name)
        text = f"{who} undid the import of {counted(undone.games, 'game')} (import {undone.id})."
        await say(interaction, Screen(text))
        await self.services.importing.sweep()

    @slash(
        "export",
        "Download this server's games",
        format="CSV for a spreadsheet (the default), or JSON with every play",
    )
    async def export(
        self, interaction: discord.Interaction, format: Literal["csv", "json"] = "csv"
    ) -> None:
        guild_id, path = request_of(interaction).guild_id, self.services.database.path
        await defer(interaction, privately=True)
        make = downloads.csv_file if format == "csv" else downloads.json_file
        file = await in_file_worker(make, path, guild_id, interaction.filesize_limit)
        await reply_privately(interaction, Screen(file=file))
