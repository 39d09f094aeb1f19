"""Reading a sheet, and working out what importing it would add. This runs in worker processes,
and hands back rows only in packs, so that the bot never holds more than a batch of them."""

import asyncio
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.when import EARLIEST_YEAR, NOON
from bot.common.wording import counted, first_few
from bot.core.result_checks import is_reachable, with_any_target
from bot.core.roster import Roster, check_room_for_guests
from bot.game.rules import HouseRules
from bot.sheets.logic.model import Hints, Sheet, SheetGame
from bot.sheets.logic.reader import Grid, read_sheet
from bot.sheets.recognition import Recognised, Record, fingerprints, recognise
from bot.storage import imports, players, results
from bot.storage.database import BATCH, snapshot
from bot.storage.players import Player
from bot.worker import Packed, report_rows

_PLAINLY_A_TYPO = timedelta(days=366)
_EXAMPLES = 3


class NewGame(NamedTuple):
    game: SheetGame
    ended: datetime
    fingerprint: bytes


class Destination(NamedTuple):
    guild_id: int
    zone: tzinfo
    rules: HouseRules
    now: datetime
    add_lookalikes: bool


@dataclass(frozen=True)
class Plan:
    new: int
    on_record: int
    lookalikes: int  # among the new if they were asked for, and otherwise among those on record
    batches: list[Packed[list[NewGame]]]
    examples: list[SheetGame]
    players: dict[str, int | None]  # everyone in the new games, and who they are if known
    last_played: dict[str, datetime]
    report: dict[str, list[str]]  # what was understood, in plain lines under headings


def read(data: bytes, hints: Hints, fixed: Sequence[Grid]) -> Packed[Sheet]:
    sheet = read_sheet(data, hints, report_rows, fixed)
    dated = [(game.when.date(), game.row) for game in sheet.games if game.when]
    for day, row in (min(dated), max(dated)) if dated else ():
        if day.year < EARLIEST_YEAR or day > hints.today + _PLAINLY_A_TYPO:
            raise Refusal(
                f"The date in {row}, {day}, is long ago or far in the future. Correct it, "
                "and import again."
            )
    if early := [row for day, row in dated if day > hints.today + timedelta(days=1)]:
        warning = f"Check the dates: {counted(len(early), 'game')} in the future, from {early[0]}."
        sheet.understood.insert(0, warning)
    return Packed(sheet)


def plan(database: Path, packed: Packed[Sheet], to: Destination) -> Plan:
    sheet, record = packed.unpack(), asyncio.run(_on_record(database, to))
    marks = fingerprints(sheet.games)
    known = recognise(sheet, marks, record)
    left_out = known.certain if to.add_lookalikes else known.certain | known.lookalikes
    rows = map(NewGame, sheet.games, _end_times(sheet.games, to), marks)
    new = [row for place, row in enumerate(rows) if place not in left_out]
    games = [row.game for row in new]
    ids = {name: known.players[name] for game in games for team in game.teams for name in team}
    new_names = [name for name, id_ in ids.items() if id_ is None]
    check_room_for_guests(record.roster.guest_count() + len(new_names))
    for game in games:
        seated = [ids[name] for team in game.teams for name in team if ids[name]]
        if len(set(seated)) < len(seated):
            raise Refusal(
                f"Two names in {game.row} are the same player here. Correct the row, or use "
                "/commissioner unmerge if they were merged by mistake."
            )
    skipped = f"Skipped {counted(sheet.rows_skipped, 'row')}" if sheet.rows_skipped else "Skipped"
    report = {
        "Already on record": list(_already_there(sheet, known, to.add_lookalikes)),
        "Check the scores": list(_odd_scores(games, with_any_target(to.rules))),
        "How I read it": sheet.understood + list(_without_dates(sheet, games)),
        skipped: sheet.skipped,
        "Known players": _wrapped([name for name, id_ in ids.items() if id_]),
        "New guests": _wrapped(new_names),
        "Did you mean": [
            f"{name} is nearly {near}. If they are one person, use /commissioner merge afterwards."
            for name, near in _near_names(record.roster, new_names)
        ],
    }
    return Plan(
        new=len(new),
        on_record=len(left_out),
        lookalikes=len(known.lookalikes),
        batches=[Packed(new[start : start + BATCH]) for start in range(0, len(new), BATCH)],
        examples=games[:_EXAMPLES],
        players=ids,
        # Never later than yesterday, so that tonight's players stay first in every list.
        last_played={
            name: min(row.ended, to.now - timedelta(days=1))
            for row in new
            for team in row.game.teams
            for name in team
        },
        report={title: items for title, items in report.items() if items},
    )


async def _on_record(database: Path, to: Destination) -> Record:
    async with snapshot(database) as tx:
        return Record(
            Roster(await players.of_guild(tx, to.guild_id)),
            list(await results.versions_in_guild(tx, to.guild_id)),
            await imports.imported_games(tx, to.guild_id),
            to.zone,
        )


def _end_times(games: list[SheetGame], to: Destination) -> Iterator[datetime]:
    """A game with no date takes the time of the dated one before it, or else of the first. Games
    that share a time stay in the order in which they are stored."""

    def end_time(when: datetime, has_time: bool) -> datetime:
        moment = when if has_time else datetime.combine(when.date(), NOON)
        ended = moment.replace(tzinfo=moment.tzinfo or to.zone).astimezone(UTC)
        today = not has_time and when.date() == to.now.astimezone(to.zone).date()
        return min(ended, to.now) if today else ended  # before any game still to be played today

    ended = next((end_time(game.when, game.has_time) for game in games if game.when), to.now)
    for game in games:
        ended = end_time(game.when, game.has_time) if game.when else ended
        yield ended


def _already_there(sheet: Sheet, known: Recognised, add_lookalikes: bool) -> Iterator[str]:
    if known.certain:
        yield f"Left out: {counted(len(known.certain), 'game')} from an earlier import or export."
    if known.lookalikes:
        rows = [sheet.games[place].row for place in sorted(known.lookalikes)]
        yield (
            f"{'Added anyway' if add_lookalikes else 'Left out'}: {counted(len(rows), 'game')} "
            f"with the same players and result as one on record ({first_few(rows, 4)})."
        )
    if known.missing and len(known.certain) + len(known.lookalikes) < len(sheet.games):
        yield (
            f"Imported before but not in this sheet: {counted(known.missing, 'game')}. If you "
            "corrected those rows, they will count twice unless you void them or undo that import."
        )


def _odd_scores(games: list[SheetGame], rules: HouseRules) -> Iterator[str]:
    scores = {game.score for game in games if game.score}
    odd = {score for score in scores if not is_reachable(score, rules)}
    if rows := [game.row for game in games if game.score in odd]:
        yield f"More than a game here can reach: {first_few(rows, 4)}."


def _without_dates(sheet: Sheet, new: list[SheetGame]) -> Iterator[str]:
    undated = sum(game.when is None for game in new)
    if undated and any(game.when for game in sheet.games):
        yield f"No known day: {counted(undated, 'game')}, kept in the sheet's order."
    elif undated:
        yield "There are no dates, so these count as the newest games, in the sheet's order."


def _wrapped(names: list[str]) -> list[str]:
    return textwrap.wrap(", ".join(names), 200)


def _near_names(roster: Roster, new_names: list[str]) -> list[tuple[str, str]]:
    earlier, found = Roster(roster.rows.values()), []
    for number, name in enumerate(new_names, start=1):
        if near := roster.resembling(name) or list(filter(None, [earlier.nearly(name)])):
            found.append((name, first_few([player.name for player in near], 3, " or ")))
        earlier.put(Player(-number, None, name, seated_at=datetime.min))
    return found
