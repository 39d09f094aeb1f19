"""`beerdie import`."""

import argparse
import asyncio
import sys
from collections.abc import Callable
from datetime import UTC, datetime

from bot.cli.config import load_config
from bot.common.wording import counted


def import_sheet(arguments: argparse.Namespace) -> None:
    from bot.container import Services
    from bot.sheets.logic.model import MAX_BYTES, Hints

    hints = Hints(arguments.columns, arguments.dates, arguments.target, arguments.skip_bad_rows)
    with arguments.file.open("rb") as file:
        data = file.read(MAX_BYTES + 1)

    def progress(doing: str) -> Callable[[int], None]:
        def show(count: int) -> None:
            if count % 2000 == 0:
                print(f"{doing} {count:,} rows…", file=sys.stderr, flush=True)

        return show

    async def run() -> None:
        services, now = Services(load_config().database), datetime.now(UTC)
        await services.open(now)
        try:
            plan = await services.importing.import_file(
                arguments.guild,
                data,
                hints,
                now,
                add_lookalikes=arguments.add_lookalikes,
                dry_run=arguments.dry_run,
                on_read=progress("Read"),
                on_stored=progress("Stored"),
            )
        finally:
            await services.close()
        for title, items in plan.report.items():
            print(f"{title}:", *(f"  {item}" for item in items), sep="\n")
        if plan.lookalikes and not arguments.add_lookalikes:
            print("If those with the same result are other games, use --add-lookalikes.")
        print(f"{'Would import' if arguments.dry_run else 'Imported'} {counted(plan.new, 'game')}.")
        if plan.new and not arguments.dry_run:
            print(
                "In Discord, /player claim lets members take their names, and /commissioner "
                "unimport undoes this."
            )

    asyncio.run(run())
