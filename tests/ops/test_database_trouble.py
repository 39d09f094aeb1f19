"""A full disk, and a database that is locked, damaged, foreign or too new."""

import asyncio
import threading
from datetime import UTC, datetime
from unittest.mock import patch

import pytest

from bot.storage import games, migrate
from bot.storage.backup import folder_of
from bot.storage.database import Database
from bot.storage.errors import StorageError
from tests.harness import open_party, refusal, text_of
from tests.ops.support import (
    LATEST,
    assert_sound,
    beerdie,
    copy_as_version,
    play_a_little,
    query,
    record,
    sheet,
    version_of,
    write_locked,
)

NOW = datetime(2026, 6, 13, tzinfo=UTC)


async def pragma(party, text):
    async with party.bot.services.database.transaction() as tx:
        return (await tx.one(f"PRAGMA {text}"))[0]


async def test_a_full_disk_refuses_the_play_and_the_game_goes_on_once_there_is_room(party, errors):
    board = await party.start(target=99)
    await pragma(party, "max_page_count = 1")  # the file may not grow
    for points in range(98):  # noqa: B007
        before = await party.export()
        reply = await party.tap(board, "Ann +1")
        if reply.ephemeral:
            break
    assert "disk is full" in refusal(reply)
    assert "disk is full" in errors.pop()
    assert await party.export() == before
    assert await party.score() == [points, 0]
    await pragma(party, "max_page_count = 1000000")
    await party.tap(board, "Cy +1")
    assert f"{points}–1" in text_of(board)
    assert await party.score() == [points, 1]
    assert_sound(party.path)


async def test_an_import_that_fills_the_disk_leaves_nothing_and_can_be_redone(party, errors):
    async def import_sheet():
        preview = await party.run("commissioner import", party.boss, file=sheet(1500))
        return await party.tap(preview, "Import", party.boss)

    await pragma(party, f"max_page_count = {await pragma(party, 'page_count') + 20}")
    reply = await import_sheet()
    assert "disk is full" in text_of(reply.followups[-1])
    assert errors.pop()
    assert query(party.path, "SELECT count(*) FROM games") == [(0,)]
    await pragma(party, "max_page_count = 1000000")
    await import_sheet()
    assert len(await party.games()) == 1500


async def test_a_line_of_taps_waits_once_for_a_locked_database(party, errors):
    board = await party.start()
    fans = [party.member(f"Fan {n}") for n in range(20)]
    patience = await pragma(party, "busy_timeout")
    with write_locked(party.path):
        replies = await party.at_once(*(party.tap_later(board, "Ann +1", fan) for fan in fans))
        assert all("locked" in refusal(reply) for reply in replies)
        assert await pragma(party, "busy_timeout") == 0 < patience < 1000
        assert not (await party.run("leaderboard")).ephemeral
    assert len(errors) == 20
    assert await party.score() == [0, 0]
    errors.clear()
    await party.tap(board, "Ann +1")
    assert await party.score() == [1, 0]
    assert await pragma(party, "busy_timeout") == patience


def scribbled_on(path):
    with path.open("r+b") as file:
        file.seek(2 * 4096)
        file.write(b"\xff" * 3 * 4096)


def cut_short(path):
    path.write_bytes(path.read_bytes()[: 5 * 4096 + 100])


def not_sqlite(path):
    path.write_text("Shopping list\n" * 100)


def someone_elses(path):
    path.unlink()
    query(path, "CREATE TABLE recipes (name TEXT)")


def from_a_newer_release(path):
    query(path, f"PRAGMA user_version = {LATEST + 1}")


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (scribbled_on, "damaged"),
        (cut_short, "damaged"),
        (not_sqlite, "isn't a Beer Die database"),
        (someone_elses, "isn't a Beer Die database"),
        (from_a_newer_release, "newer release"),
    ],
)
async def test_an_unusable_file_is_named_as_such_and_left_as_it_was(database, capsys, spoil, told):
    await play_a_little(database)
    spoil(database)
    before, upload = database.read_bytes(), database.with_name("games.csv")
    upload.write_bytes(sheet(3)[1])
    with pytest.raises(StorageError, match=told):
        async with open_party(database):
            pass
    for command in (["export"], ["backup", "copy.db"], ["import", upload, "--guild", 1]):
        assert await beerdie(*command) == 1
        assert told in capsys.readouterr().err
    assert database.read_bytes() == before
    assert not database.with_name("copy.db").exists()


async def test_a_failing_migration_is_rolled_back(database, monkeypatch):
    played = await play_a_little(database)
    before = database.read_bytes()
    failing = f"""BEGIN IMMEDIATE; DELETE FROM entries; CREATE TABLE half (done);
        PRAGMA user_version = {LATEST + 1}; SELECT * FROM no_such_table; COMMIT;"""
    with monkeypatch.context() as patched:
        patched.setattr(migrate, "scripts", lambda known=migrate.scripts: [*known(), failing])
        for minute in range(3):
            with pytest.raises(StorageError, match="couldn't be upgraded"):
                await Database(database).open(NOW.replace(minute=minute))
    assert database.read_bytes() == before
    (backup,) = folder_of(database).glob("format*")
    assert await record(backup) == await record(database) == played


@pytest.mark.parametrize("version", range(1, LATEST))
async def test_an_older_file_is_exported_untouched_and_backed_up_before_its_upgrade(
    tmp_path, database, version
):
    played = await play_a_little(tmp_path / "source.db")
    copy_as_version(tmp_path / "source.db", database, version)
    before = database.read_bytes()
    assert await record(database) == played
    assert database.read_bytes() == before
    async with open_party(database):
        assert version_of(database) == LATEST
        assert await record(database) == played
    (backup,) = folder_of(database).glob("format*")
    assert version_of(backup) == version
    assert await record(backup) == played


async def test_no_upgrade_without_its_backup(tmp_path, database):
    await play_a_little(tmp_path / "source.db")
    copy_as_version(tmp_path / "source.db", database, 1)
    before = database.read_bytes()
    folder_of(database).write_text("a file where the folder should be")
    with pytest.raises(StorageError, match="Can't write the backup"):
        await Database(database).open(NOW)
    assert database.read_bytes() == before


@pytest.mark.parametrize(("during", "kept"), [("INSERT", False), ("COMMIT", True)])
async def test_a_cancelled_transaction_leaves_memory_and_disk_in_agreement(database, during, kept):
    reached, cancelled, memory = threading.Event(), threading.Event(), []

    def pause(sql):
        if sql.startswith(during):
            reached.set()
            cancelled.wait()

    async def write():
        async with store.transaction() as tx:
            tx.on_commit.append(lambda: memory.append("kept"))
            tx.on_rollback.append(lambda: memory.append("dropped"))
            await tx.write("INSERT INTO facts VALUES ('test', '')")

    store = Database(database)
    await store.open(NOW)
    try:
        await store._connection.set_trace_callback(pause)
        writing = asyncio.create_task(write())
        await asyncio.to_thread(reached.wait)
        writing.cancel()
        cancelled.set()
        with pytest.raises(asyncio.CancelledError):
            await writing
        async with store.transaction() as tx:
            await tx.write("INSERT INTO facts VALUES ('later', '')")
    finally:
        await store.close()
    assert memory == ["kept" if kept else "dropped"]
    assert query(database, "SELECT count(*) FROM facts") == [(1 + kept,)]


async def test_nobody_is_told_that_a_saved_game_was_not(party, errors):
    with patch.object(games, "set_board", side_effect=StorageError("nothing was saved")):
        reply = await party.run("game start", team_a="me", team_b="Jo")
    assert reply.followups == []
    assert "Bookkeeping" in errors.pop()
    await party.tap(reply, "Jo +1")
    assert "0–1" in text_of(party.board())
