"""Backups, restoring one, and forgetting a server."""

import re
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import discord
import pytest

from bot.app import create_bot
from bot.storage.backup import KEPT_DAILY, back_up_before_upgrade, back_up_daily, folder_of
from bot.storage.database import snapshot
from bot.storage.errors import StorageError
from tests.harness import Party, open_party, text_of
from tests.ops.support import ROOT, assert_sound, beerdie, play_a_little, query, record, sheet

DAY = 24 * 3600
NOW = datetime(2026, 6, 13, tzinfo=UTC)


def backups(database):
    return sorted(path.name for path in folder_of(database).iterdir())


async def test_a_backup_of_a_running_bot_is_one_whole_file(party, database, capsys):
    board = await party.start()
    await party.tap(board, "Ann +1")
    async with party.bot.services.database.transaction() as tx:
        await tx.write("UPDATE players SET name = 'uncommitted' || name WHERE name = 'Ann'")
        assert await beerdie("backup", "copy.db") == 0
        await tx.write("UPDATE players SET name = 'Ann' WHERE name = 'uncommittedAnn'")
    (copy,) = database.parent.glob("copy.db*")
    assert await record(copy) == await record(database) != []
    assert_sound(copy)
    assert await beerdie("backup", "copy.db") == 1
    assert "exists" in capsys.readouterr().err
    assert await beerdie("backup", "no/such/folder.db") == 1
    assert "Can't write the backup" in capsys.readouterr().err


async def test_the_running_bot_keeps_a_week_of_daily_backups(party):
    await party.log("Jo", "Kit")
    await party.wait(9 * DAY)
    assert [name[:14] for name in backups(party.path)] == [
        f"daily-202601{day:02}" for day in range(11 - KEPT_DAILY, 11)
    ]
    assert await record(max(folder_of(party.path).iterdir())) == await record(party.path)


async def test_the_bots_own_backups_age_out_and_the_operators_stay(database):
    await play_a_little(database)
    shutil.rmtree(folder_of(database))
    await back_up_before_upgrade(database, 1, NOW)
    await back_up_daily(database, NOW)
    assert await beerdie("backup", folder_of(database) / "mine.db") == 0
    (folder_of(database) / ".partial-crashed").mkdir()
    await back_up_daily(database, NOW + timedelta(days=29))
    assert len(backups(database)) == 4
    await back_up_daily(database, NOW + timedelta(days=31))
    assert backups(database) == ["daily-20260712-000000.db", "daily-20260714-000000.db", "mine.db"]


@pytest.mark.parametrize("wrong_by", [40, 400, -400])
async def test_a_wrong_clock_deletes_no_backup_and_its_own_leave_later(database, wrong_by):
    async def run_on(*days):
        for day in days:
            await back_up_daily(database, NOW + timedelta(days=day))

    await play_a_little(database)
    shutil.rmtree(folder_of(database))
    await back_up_before_upgrade(database, 1, NOW)
    await run_on(0, 1, 2)
    good = set(backups(database))
    await run_on(wrong_by, wrong_by + 0.25, wrong_by + 1, wrong_by + 2)
    assert good < set(backups(database))
    await run_on(*range(3, KEPT_DAILY))
    assert [name[:14] for name in backups(database)] == [
        *(f"daily-202606{day}" for day in range(13, 20)),
        "format1-202606",
    ]


async def test_a_damaged_database_never_pushes_good_backups_out(database):
    await play_a_little(database)
    good = backups(database)
    with database.open("r+b") as file:
        file.seek(2 * 4096)
        file.write(b"\xff" * 4096)
    with pytest.raises(StorageError, match="damaged"):
        await back_up_daily(database, NOW)
    assert backups(database) == good != []


async def test_a_backup_that_fails_is_logged_and_made_in_the_next_round(party, errors):
    shutil.rmtree(folder := folder_of(party.path))
    folder.write_text("a file where the folder should be")
    await party.wait(DAY / 4)
    assert "Can't write the backup" in errors.pop()
    folder.unlink()
    await party.wait(DAY / 4)
    assert len(backups(party.path)) == 1


@pytest.mark.skipif(not shutil.which("sh"), reason="the steps are for a POSIX shell")
@pytest.mark.parametrize("crashed", [False, True])
async def test_restoring_by_the_documented_steps(database, tmp_path, crashed):
    restored = tmp_path / "restored" / "beerdie.db"
    async with open_party(database) as party:
        board = await party.start()
        await party.tap(board, "Ann +1")
        await party.wait(DAY)
        backed_up = await record(database)
        await party.log("Jo", "Kit")
        if crashed:  # the files as they are now, the write-ahead log included
            shutil.copytree(tmp_path, restored.parent)
    if not crashed:
        shutil.copytree(tmp_path, restored.parent)
    assert not crashed or restored.with_name("beerdie.db-wal").stat().st_size

    manual = (ROOT / "docs" / "hosting.md").read_text("utf-8").partition("## Restoring")[2]
    steps = re.search(r"```sh\n(.*?)```", manual, re.DOTALL)[1]
    steps = re.sub(r"daily-[\d-]+\.db", backups(restored)[-1], steps)
    subprocess.run(["sh", "-ec", steps], cwd=restored.parent, check=True)  # noqa: ASYNC221

    async with open_party(restored) as party:
        assert await record(restored) == backed_up
        await party.wait(2 * DAY)
        await party.log("Lu", "Max")
        assert len(await record(restored)) == 2
    assert_sound(restored)
    (set_aside,) = restored.parent.glob("*/beerdie.db")
    assert len(await record(set_aside)) == 2


def rows_of(path, guild_id):
    tables = query(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {
        table: query(path, f"SELECT * FROM {table} WHERE guild_id = ?", guild_id)
        for (table,) in tables
        if table not in ("facts", "sqlite_sequence")
    }


async def use_everything(party, guest):
    await party.start(target=11)
    await party.tap(party.board(), "Ann +1")
    await party.bo.send(party.channel, "five")
    await party.run("game score", score="11-0")
    await party.log(guest, "Kit")
    await party.log("Lu", "Kit")
    await party.run("commissioner merge", party.boss, player="Lu", into=guest)
    await party.tap(
        await party.run("commissioner season", party.boss, name="Winter"),
        "Start Winter",
        party.boss,
    )
    await party.run("commissioner ruling add", party.boss, question="Elbows?", answer="No.")
    preview = await party.run("commissioner import", party.boss, file=sheet(3))
    await party.tap(preview, "Import", party.boss)
    await party.run("queue join", party.eve)
    await party.run("game start")
    await party.run("tournament create", teams=f"{guest} & Kit, Max & Ned, Oz & Pat, Quin & Ray")
    await party.run("tournament start")
    await party.run("tournament play", match=1)


async def remove(party):
    party.env.backend.remove_guild(party.guild.id)
    await party.env.settle()


async def test_a_server_that_removes_the_bot_is_logged_once_and_kept(party, caplog):
    await party.log("Jo", "Kit")
    await remove(party)
    await party.wait(2 * DAY)
    assert caplog.text.count(f"beerdie forget --guild {party.guild.id}") == 1
    assert "('Porch'). Its league of 1 game is kept" in caplog.text
    for _ in range(3):
        await a_month_later(party)
    assert len(await party.games()) == 1


async def test_the_host_forgets_one_server(party, database, capsys):
    other = Party(party.env, party.path, "Yard")
    await use_everything(party, "Wilhelmina")
    await use_everything(other, "Jo")
    filled = {table for table, rows in rows_of(database, party.guild.id).items() if rows}
    assert filled >= {"players", "games", "entries", "results", "queue", "tournaments", "imports"}
    await remove(party)
    assert await beerdie("forget", "--guild", party.guild.id) == 1
    assert "Stop it first" in capsys.readouterr().err

    await party.bot.close()
    others = rows_of(database, other.guild.id)
    assert await beerdie("forget", "--guild", party.guild.id) == 0
    assert not any(rows_of(database, party.guild.id).values())
    assert rows_of(database, other.guild.id) == others
    assert b"Wilhelmina" not in database.read_bytes()
    assert_sound(database)
    assert await beerdie("forget", "--guild", party.guild.id) == 1
    assert "holds nothing" in capsys.readouterr().err


@pytest.mark.parametrize(("answer", "games"), [("", 1), ("y", 0)])
async def test_at_a_terminal_forgetting_asks_first(party, database, monkeypatch, answer, games):
    await party.log("Jo", "Kit")
    await party.bot.close()
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: answer)
    await beerdie("forget", "--guild", party.guild.id)
    assert len(await record(database)) == games


@pytest.mark.parametrize("first", ["start", "export"])
async def test_a_forgotten_server_stays_gone_from_a_restored_backup(party, database, first):
    await party.log("Jo", "Kit")
    await Party(party.env, party.path, "Yard").log("Lu", "Max")
    await beerdie("backup", "copy.db")
    await party.bot.close()
    await beerdie("forget", "--guild", party.guild.id)
    shutil.copy("copy.db", database)
    await (party.restart() if first == "start" else beerdie("export"))
    assert query(database, "SELECT name FROM players WHERE user_id IS NULL") == [("Lu",), ("Max",)]


async def test_a_forgotten_server_that_comes_back_keeps_its_new_league(party, database):
    await party.log("Jo", "Kit")
    await party.bot.close()
    await beerdie("forget", "--guild", party.guild.id)
    await party.restart()
    await party.log("Lu", "Max")
    await party.restart()
    assert query(database, "SELECT name FROM players WHERE user_id IS NULL") == [("Lu",), ("Max",)]


async def test_forgetting_begins_no_database(database):
    assert await beerdie("forget", "--guild", 1) == 1
    assert not database.exists()


def open_to_others(folder):
    """The lock file is empty."""
    paths = [path for path in folder.rglob("*") if path.suffix != ".lock"]
    return [path.name for path in paths if path.stat().st_mode & 0o077]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
async def test_only_its_owner_can_read_the_data_however_old(party, database):
    await party.log("Jo", "Kit")
    assert await beerdie("backup", "copy.db") == 0
    assert database.with_name("beerdie.db-wal").exists()
    assert open_to_others(database.parent) == []
    await party.bot.close()
    for path in (database, folder_of(database), *folder_of(database).iterdir()):
        path.chmod(0o755)
    await party.restart()
    await party.log("Lu", "Max")
    assert open_to_others(database.parent) == []


async def test_a_clock_in_the_wrong_time_zone_keeps_tonights_queue(party):
    joined = discord.Object((await party.run("queue join", party.eve)).response.id)
    await party.bot.services.upkeep.tidy(joined.created_at + timedelta(hours=14))
    assert query(party.path, "SELECT count(*) FROM queue") == [(1,)]


async def test_commits_reach_the_disk_itself_on_macos(party):
    async with party.bot.services.database.transaction() as tx:
        assert await tx.one("PRAGMA fullfsync") == (1,)


async def a_month_later(party):
    """One round of housekeeping, without simulating those in between."""
    await party.bot.close()
    await party.wait(31 * DAY)
    await party.env.restart_bot(create_bot(party.path))
    await party.env.settle()


async def test_a_removal_while_the_bot_is_off_is_logged_at_its_next_start(party, caplog):
    await party.log("Jo", "Kit")
    await party.bot.close()
    party.env.backend.guilds.pop(party.guild.id)
    await a_month_later(party)
    assert f"no longer in server {party.guild.id}" in caplog.text


@pytest.mark.parametrize("while_off", [False, True])
async def test_a_server_that_invites_the_bot_back_keeps_everything(party, while_off):
    await party.log("Jo", "Kit")
    joined = next(p for _, name, p in party.env.backend.transcript if name == "GUILD_CREATE")
    await party.deliver("GUILD_DELETE", {"id": str(party.guild.id)})
    if not while_off:
        await party.deliver("GUILD_CREATE", joined | {"unavailable": None})
    await a_month_later(party)
    assert len(await party.games()) == 1


async def test_an_outage_is_not_a_removal(party, caplog):
    await party.log("Jo", "Kit")
    await party.deliver("GUILD_DELETE", {"id": str(party.guild.id), "unavailable": True})
    await party.wait(DAY)
    assert "no longer in server" not in caplog.text


async def test_a_server_with_only_the_commands_is_told_so(party):
    await party.log("Jo", "Kit")
    await party.deliver("GUILD_DELETE", {"id": str(party.guild.id)})
    started = await party.run("game start", team_a="me", team_b="Jo")
    assert "invite me" in text_of(started.followups[0])


async def test_a_name_erased_during_an_export_leaves_the_disk_with_the_next_round(party):
    def on_disk():
        # Closing a file of our own would drop SQLite's locks on it, so another process looks.
        files = party.path.parent.glob(f"{party.path.name}*")
        code = (
            "import sys; sys.exit(any(b'Zebediah' in open(f, 'rb').read() for f in sys.argv[1:]))"
        )
        return subprocess.run([sys.executable, "-c", code, *files], check=False).returncode

    zebediah = party.member("Zebediah")
    await party.log("me", "Jo", by=zebediah)
    await party.restart()
    async with snapshot(party.path):
        await party.tap(await party.run("player erase", zebediah), "Erase", zebediah)
        assert on_disk()
    await party.wait(DAY / 4)
    assert not on_disk()


async def test_handled_interactions_are_forgotten_after_a_day(party):
    for _ in range(5):
        await party.log("Jo", "Kit")
    await party.wait(DAY / 2)
    await party.log("Jo", "Kit")
    await party.wait(DAY * 0.8)
    assert query(party.path, "SELECT count(*) FROM events") == [(1,)]
