"""`beerdie import` and `beerdie export`."""

import argparse
import asyncio
import sys
from dataclasses import fields
from datetime import UTC, datetime
from typing import TYPE_CHECKING, get_args

from bot.cli.config import check_not_new_by_accident, load_config
from bot.cli.database import delete_again, open_services
from bot.common.errors import Refusal
from bot.common.wording import counted
from bot.sheets.logic.sheet import (
    CODE_PAGES,
    MAX_BYTES,
    Commas,
    DateOrder,
    Edited,
    Hints,
    Reverted,
    Unclear,
)

if TYPE_CHECKING:
    from bot.sheets.import_plan import ImportPlan


def add_import_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--columns", help='which is which, like "date, a1, a2, b1, b2, score"')
    add("--dates", choices=get_args(DateOrder))
    add("--target", type=int, help="the winning score, if only the losers' is given")
    add("--keeper", metavar="NAME", help="whose games these are, if no column names them")
    add("--commas", choices=get_args(Commas), help='what a cell like "Lee, Ann" holds')
    add("--tabs", type=lambda text: tuple(text.split(",")), default=(), help="the tabs to read")
    add("--encoding", choices=["utf-8", *CODE_PAGES], help="a text file's code page")
    add("--edited", choices=get_args(Edited), help="what rows like an earlier import's are")
    add("--reverted", choices=get_args(Reverted), help="for rows that undo a correction")
    add("--skip-bad-rows", action="store_true", help="import the readable rows")
    add("--add-lookalikes", action="store_true", help="add games that look like known ones")
    add("--skip-lookalikes", action="store_true", help="leave them out, even with no date to go by")
    add("--dry-run", action="store_true", help="only say what was understood")


def import_sheet(arguments: argparse.Namespace) -> None:
    if not arguments.new_database:
        check_not_new_by_accident(load_config().database)
    options = {field.name for field in fields(Hints)}
    hints = Hints(**{name: value for name, value in vars(arguments).items() if name in options})
    with arguments.file.open("rb") as file:
        data = file.read(MAX_BYTES + 1)

    async def run() -> "ImportPlan":
        async with open_services(load_config().database) as services:
            return await services.importing.import_file(
                arguments.guild,
                data,
                hints,
                datetime.now(UTC),
                dry_run=arguments.dry_run,
                on_stored=_show_progress,
            )

    try:
        plan = asyncio.run(run())
    except Unclear as question:
        flags = [
            f"  --{question.hint} {answer}: {label}"
            for label, answer in question.answers.items()
            if isinstance(answer, str)
        ]
        raise Refusal("\n".join([str(question), *flags])) from None
    _report(plan, hints, arguments.dry_run)


def _show_progress(count: int) -> None:
    if count % 2000 == 0:
        print(f"Stored {count:,} rows…", file=sys.stderr, flush=True)


def _report(plan: "ImportPlan", hints: Hints, dry_run: bool) -> None:
    for title, items in plan.report.items():
        print(f"{title}:", *(f"  {item}" for item in items), sep="\n")
    if plan.has_lookalikes and not hints.add_lookalikes:
        print("If those that look like games on record are other games, use --add-lookalikes.")
    if plan.has_coincidences and not hints.skip_lookalikes:
        print("If those with the same result are the same games, use --skip-lookalikes.")
    fixes = f", with {counted(len(plan.corrections), 'correction')}" if plan.corrections else ""
    print(f"{'Would import' if dry_run else 'Imported'} {counted(len(plan.new), 'game')}{fixes}.")
    if plan.new and not dry_run:
        print(
            "In Discord, /player claim lets members take their names, and /commissioner unimport "
            "undoes this."
        )


def export(arguments: argparse.Namespace) -> None:
    from bot.sheets.export_csv import export_csv
    from bot.sheets.export_json import export_json

    async def write() -> None:
        database = load_config().database
        await delete_again(database)
        if arguments.format == "json":
            async for piece in export_json(database, arguments.guild):
                sys.stdout.write(piece)
        elif arguments.guild is None:
            raise Refusal("A CSV holds one server's games. Say which with --guild.")
        else:
            by_player = arguments.format == "players"
            sys.stdout.buffer.write(await export_csv(database, arguments.guild, by_player))

    asyncio.run(write())
