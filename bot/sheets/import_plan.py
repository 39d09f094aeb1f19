"""Working out what importing a sheet would change, and saying so. This runs in a worker."""

import asyncio
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.names import name_key
from bot.common.when import EARLIEST_YEAR, NOON, day_name
from bot.common.wording import counted, first_few
from bot.core.result_writer import is_reachable, with_any_target
from bot.core.roster import Roster, check_room_for_guests
from bot.game.result import Result
from bot.game.rules import HouseRules
from bot.sheets.logic.sheet import Hints, Sheet, SheetGame
from bot.sheets.recognition import OnRecord, Recognition
from bot.storage import players, results, sheets
from bot.storage.database import snapshot
from bot.storage.players import Player

_PLAINLY_A_TYPO = timedelta(days=366)


class Destination(NamedTuple):
    database: Path
    guild_id: int
    zone: tzinfo
    rules: HouseRules
    now: datetime


class EditedRow(NamedTuple):
    game: SheetGame
    old: Result
    ended: datetime | None  # if its date is what has changed


@dataclass(frozen=True)
class ImportPlan:
    new: list[tuple[SheetGame, datetime]]  # each with when it ended
    corrections: list[EditedRow]
    on_record: int
    has_lookalikes: bool  # `Hints.add_lookalikes` would make a difference
    has_coincidences: bool  # and so would `Hints.skip_lookalikes`
    players: dict[str, int | None]  # everyone in those games, and who they are if known
    roots: dict[int, int]  # whom each of the known ones is merged into
    report: dict[str, list[str]]  # what was understood, in plain lines under headings

    @property
    def size(self) -> int:
        return len(self.new) + len(self.corrections)


def plan_import(sheet: Sheet, hints: Hints, to: Destination) -> ImportPlan:
    future, record = list(_check_dates(sheet, hints)), asyncio.run(_on_record(to))
    known, ends = Recognition(sheet, record, hints), list(_end_times(sheet.games, to))
    left_out = known.certain | (known.coincidences if hints.skip_lookalikes else set())
    corrections = []
    if not hints.add_lookalikes:
        left_out |= known.lookalikes | known.corrected.keys()
        corrections = [
            EditedRow(sheet.games[row], old, ends[row] if redated else None)
            for row, (old, redated) in sorted(known.corrected.items())
        ]
    rows = zip(sheet.games, ends, strict=True)
    new = [row for place, row in enumerate(rows) if place not in left_out]
    games = [game for game, _ in new] + [edited.game for edited in corrections]
    ids = {name: known.player(name) for game in games for name in game.names}
    new_names = [name for name, id_ in ids.items() if id_ is None]
    check_room_for_guests(record.roster.guest_count() + len(new_names))
    for game in games:
        seated = record.roster.roots(filter(None, map(ids.get, game.names)))
        if len(set(seated)) < len(seated):
            raise Refusal(
                f"Two names in {game.row} are the same player here. Correct the row, or use "
                "/commissioner unmerge if they were merged by mistake."
            )
    skipped = f"Skipped {counted(sheet.rows_skipped, 'row')}" if sheet.rows_skipped else "Skipped"
    report = {
        "Corrected in the sheet": [
            f"Game {old.game_id} becomes {described(game)}{day} ({game.row})."
            for game, old, ended in corrections
            for day in [f", on {day_name(ended, to.zone)}" if ended else ""]
        ],
        "Already on record": list(_already_there(sheet, known, hints)),
        "Check the scores": list(_odd_scores(games, with_any_target(to.rules))),
        "How I read it": [*future, *sheet.understood, *_without_dates(sheet, games)],
        skipped: sheet.skipped,
        "Known players": _wrapped(
            [_known_as(record.roster, n, id_) for n, id_ in ids.items() if id_]
        ),
        "New guests": _wrapped(new_names),
        "Did you mean": [
            f"{name} is nearly {near}. If they are one person, use /commissioner merge afterwards."
            for name, near in _near_names(record.roster, new_names)
        ],
    }
    return ImportPlan(
        new=new,
        corrections=corrections,
        on_record=len(left_out) - len(corrections),
        has_lookalikes=bool(known.lookalikes or known.corrected),
        has_coincidences=bool(known.coincidences),
        players=ids,
        roots={id_: record.roster.root(id_) for id_ in ids.values() if id_},
        report={title: items for title, items in report.items() if items},
    )


def described(game: SheetGame) -> str:
    won, lost = game.winner, 1 - game.winner
    score = f" {game.score[won]}–{game.score[lost]}" if game.score else ""
    return f"{' & '.join(game.teams[won])} beat {' & '.join(game.teams[lost])}{score}"


def _check_dates(sheet: Sheet, hints: Hints) -> Iterator[str]:
    dated = [(game.when.date(), game.row) for game in sheet.games if game.when]
    for day, row in dated:
        if day.year < EARLIEST_YEAR or day > hints.today + _PLAINLY_A_TYPO:
            raise Refusal(
                f"The date in {row}, {day}, is long ago or far in the future. Correct it, "
                "and import again."
            )
    if early := [row for day, row in dated if day > hints.today + timedelta(days=1)]:
        yield f"Check the dates: {counted(len(early), 'game')} in the future, from {early[0]}."


async def _on_record(to: Destination) -> OnRecord:
    async with snapshot(to.database) as tx:
        return OnRecord(
            roster := Roster(await players.of_guild(tx, to.guild_id)),
            set(roster.roots(await sheets.renamed_players(tx, to.guild_id))),
            list(await results.versions_in_guild(tx, to.guild_id)),
            await sheets.imported_games(tx, to.guild_id),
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


def _already_there(sheet: Sheet, known: Recognition, hints: Hints) -> Iterator[str]:
    if unchanged := known.certain - known.corrected.keys():
        yield f"Left out: {counted(len(unchanged), 'game')} from an earlier import or export."
    for places, added, caveat in (
        (known.lookalikes, hints.add_lookalikes, ""),
        (known.coincidences, not hints.skip_lookalikes, ", but not known to be of the same day"),
    ):
        if rows := [sheet.games[place].row for place in sorted(places)]:
            yield (
                f"{'Added' if added else 'Left out'}: {counted(len(rows), 'game')} much like one "
                f"on record ({first_few(rows, 4)}){caveat}."
            )


def _known_as(roster: Roster, name: str, player: int) -> str:
    now = roster.name(player)
    return name if name_key(name) == name_key(now) else f"{name} (now {now})"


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
