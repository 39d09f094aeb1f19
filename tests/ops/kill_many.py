"""Kills the bot at random points, and checks what the next start finds.

    python -m tests.ops.kill_many --kills 1000

Each script of actions is first rehearsed whole, noting the record after every action and the
steps on the way: SQL statements and requests to Discord. Then a forked child runs it and gets
SIGKILL at one of those steps, or a moment later so as to land inside SQLite's own writes.
"""

import argparse
import asyncio
import logging
import mmap
import os
import random
import shutil
import signal
import sqlite3
import tempfile
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass, field
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from bot.storage.backup import folder_of
from bot.storage.database import BATCH
from tests.harness import NAMES, open_party
from tests.ops.support import (
    LATEST,
    assert_sound,
    copy_as_version,
    intercepting,
    query,
    record,
    sheet,
    version_of,
)

IMPORTED = 2 * BATCH + 10
MAX_DELAY = 0.002


class Action(NamedTuple):
    do: Callable
    acknowledged_by: int = 1  # which of its messages tells the user that it is done


@dataclass
class Script:
    kind: str
    actions: list[Action]
    begins_with: Path | None = None
    # From the rehearsal:
    records: list = field(default_factory=list)
    steps: Counter = field(default_factory=Counter)


def tap(name):
    return Action(lambda party: party.tap(party.board(), f"{name} +1"))


async def import_sheet(party):
    preview = await party.run("commissioner import", party.boss, file=sheet(IMPORTED))
    await party.tap(preview, "Import", party.boss)


START = Action(lambda party: party.start())
PLAYS = [
    START,
    tap("Ann"),
    tap("Cy"),
    Action(lambda party: party.bo.send(party.channel, "five")),
    Action(lambda party: party.run("undo")),
    Action(lambda party: party.run("play", what="point", player="Dee")),
    Action(lambda party: party.run("game score", score="6-1")),
    tap("Bo"),
    Action(lambda party: party.tap(party.board(), "Undo")),
    tap("Ann"),
    Action(lambda party: party.log(", ".join(NAMES[2:]), ", ".join(NAMES[:2]))),
]
# Its messages: thinking, the preview, "Importing…", "Imported".
IMPORT = [Action(import_sheet, acknowledged_by=4)]


class Progress:
    """How far a run has got, in memory that outlives the child."""

    def __init__(self):
        self._shared = mmap.mmap(-1, 64)

    @property
    def acknowledged(self):
        return self._shared[0]

    @acknowledged.setter
    def acknowledged(self, count):
        self._shared[0] = count

    @property
    def step(self):
        return self._shared[1:].decode().strip()

    @step.setter
    def step(self, name):
        self._shared[1:] = name.encode().ljust(63)


@contextmanager
def tracing_sql(on_step):
    connect = sqlite3.connect

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(lambda sql: on_step(_kind_of(sql)))
        return connection

    with patch.object(sqlite3, "connect", traced):
        yield


def _kind_of(sql):
    code = " ".join(line for line in sql.splitlines() if not line.strip().startswith("--"))
    verb = code.strip(" ;").partition(" ")[0]
    if verb in ("INSERT", "UPDATE", "DELETE"):
        return "write"
    if verb in ("CREATE", "ALTER"):
        return "schema"
    return verb.lower() if verb in ("BEGIN", "COMMIT", "PRAGMA") else "read"


async def perform(script, path, progress, on_step, after_each=None):
    """Steps count from the bot's start if that is what is tested, else from the first action."""
    counting, number, requests = script.kind == "migration", None, 0

    def step(name):
        if counting:
            progress.step = name
            on_step(name)

    def around(method, _, send):
        nonlocal requests
        step("before a request")
        response, requests = send(), requests + (method != "GET")
        if number is not None and requests == script.actions[number].acknowledged_by:
            progress.acknowledged = number + 1
        step("after a request")
        return response

    with tracing_sql(step), intercepting(around):
        async with open_party(path) as party:
            for number, action in enumerate(script.actions):  # noqa: B007 - `around` reads it
                counting = False
                if after_each:
                    await after_each()
                counting, requests = True, 0
                await action.do(party)
            counting = False
            if after_each:
                await after_each()


def fresh_database(script, folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    if script.begins_with:
        shutil.copy(script.begins_with, folder / "beerdie.db")
    return folder / "beerdie.db"


def rehearse(script, folder):
    path = fresh_database(script, folder)

    async def note():
        script.records.append(await record(path))

    asyncio.run(perform(script, path, Progress(), lambda name: script.steps.update([name]), note))
    assert all(a != b for a, b in zip(script.records, script.records[1:], strict=False))
    return path


def rehearsed_scripts(scratch):
    plays, imports = Script("play", PLAYS), Script("import", IMPORT)
    played = rehearse(plays, scratch / "played")
    rehearse(imports, scratch / "trial")
    assert [game[1] for game in plays.records[-1]] == [[7, 1], [7, 3]]
    assert len(imports.records[-1]) == IMPORTED
    migrations = [Script("migration", [])]
    for version in range(1, LATEST):
        copy_as_version(played, scratch / f"format{version}.db", version)
        migrations.append(Script("migration", [], scratch / f"format{version}.db"))
    for script in migrations:
        rehearse(script, scratch / "trial")
        assert script.records == [plays.records[-1] if script.begins_with else []]
    return [[plays], [imports], migrations]


def run_and_kill(script, path, at, occurrence, delay):
    progress, seen = Progress(), Counter()
    reached, tell = os.pipe()

    def on_step(name):
        seen[name] += 1
        if (name, seen[name]) == (at, occurrence):
            os.write(tell, b"!")
            if not delay:
                os.kill(os.getpid(), signal.SIGKILL)

    for thread in set(threading.enumerate()) - {threading.current_thread()}:
        if not thread.name.startswith("worker"):  # it stays, idle, and a child starts its own
            thread.join()  # a fork copies locks, but not the threads that would release them
    child = os.fork()
    if child == 0:
        try:
            asyncio.run(perform(script, path, progress, on_step))
            time.sleep(5)  # a delayed kill may still be on its way
        except BaseException:
            traceback.print_exc()
        os._exit(1)
    os.close(tell)
    assert os.read(reached, 1), "the child never reached its step"
    os.close(reached)
    time.sleep(delay)
    os.kill(child, signal.SIGKILL)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
    return progress


async def recover(script, path, acknowledged):
    """Starts the bot again and finishes the script. Gives how many actions had been kept."""
    async with open_party(path) as party:
        found = await record(path)
        # The action in flight may be there or not, but only whole.
        assert found in script.records[acknowledged : acknowledged + 2]
        kept = script.records.index(found)
        await party.wait(60)  # the simulator makes ids from its clock, which has started over
        if START in script.actions[:kept]:
            await show_a_board(party, found)
        for action in script.actions[kept:]:
            await action.do(party)
        if script.kind == "import" and kept:
            await party.run("commissioner import", party.boss, file=sheet(IMPORTED))
        assert await record(path) == script.records[-1]
    assert_sound(path)
    assert version_of(path) == LATEST
    assert query(path, "SELECT count(*) FROM games") == [(len(script.records[-1]),)]
    if script.begins_with:
        backup = min(folder_of(path).glob("format*.db"), key=version_of)
        assert version_of(backup) == version_of(script.begins_with)
        assert await record(backup) == script.records[0]
    assert not list(folder_of(path).glob(".*")), "half a backup was left behind"
    return kept


async def show_a_board(party, found):
    """The simulated Discord died with the child, and the board with it."""
    if found[0][0] == "live":
        await party.run("game board")
    elif len(found) == 1:
        await party.run("undo")
        await party.run("play", what="point", player=found[0][3][-1][1])


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--exact", action="store_true", help="never delay, so that runs repeat")
    options = parser.parse_args()
    errors = BufferingHandler(capacity=10_000)
    errors.setLevel(logging.ERROR)
    logging.getLogger().addHandler(errors)
    landed, unanswered, failures = Counter(), 0, 0
    with tempfile.TemporaryDirectory() as scratch:
        kinds = rehearsed_scripts(Path(scratch))
        for number in range(options.kills):
            chance = random.Random(f"{options.seed}/{number}")
            script = chance.choice(kinds[number % len(kinds)])
            at = chance.choice(sorted(script.steps))
            occurrence = chance.randint(1, script.steps[at])
            delay = 0 if options.exact or chance.random() < 0.5 else chance.uniform(0, MAX_DELAY)
            path = fresh_database(script, Path(scratch) / "trial")
            try:
                progress = run_and_kill(script, path, at, occurrence, delay)
                landed[script.kind, progress.step] += 1
                kept = asyncio.run(recover(script, path, progress.acknowledged))
                unanswered += kept - progress.acknowledged
                assert not errors.buffer, list(map(errors.format, errors.buffer))
            except Exception:
                failures += 1
                errors.flush()
                print(f"Kill {number} ({script.kind}, {at} {occurrence}, +{delay:.4f} s) failed:")
                traceback.print_exc()
    for (kind, step), count in sorted(landed.items()):
        print(f"{count:5}  {kind}: {step}")
    print(f"{unanswered} left an action saved but not yet acknowledged.")
    print(f"{options.kills} kills, {failures} failures.")
    return bool(failures)


if __name__ == "__main__":
    raise SystemExit(main())
