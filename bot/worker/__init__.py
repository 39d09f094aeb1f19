"""Other processes for drawing, and for reading and writing files of games.

In a thread, that work would take the interpreter's lock from every table for seconds at a time.
Each kind of work has a process of its own, so that none waits behind another kind. A job is a
module-level function with no side effects: it may be cut short.

multiprocessing won't do: it runs the host program's main module again in each child, and its
children outlive a parent that is killed. These start on first use, and end when idle or orphaned.
"""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import count
from math import inf
from typing import TypeVar, TypeVarTuple, cast

import psutil

from bot.common.errors import Refusal

log = logging.getLogger(__name__)

_Values = TypeVarTuple("_Values")
_Answer = TypeVar("_Answer")
_Job = tuple[Callable[..., object], tuple[object, ...]]

_DIED = (EOFError, OSError, pickle.UnpicklingError, psutil.NoSuchProcess)
_WATCH_EVERY_SECONDS = 0.01
# A job that hangs uses no processor time, so this many seconds of waiting count as one.
_WAITING_PER_SECOND = 10


@dataclass(frozen=True)
class Workload:
    """A kind of work. Calling it runs a job after any of that kind that were asked for before."""

    idle_seconds: int  # then the process ends, which gives its memory back
    refusal: str  # for a job whose process has died or been ended
    seconds: float = inf  # of processor time, so that a busy computer refuses nothing extra
    megabytes: float = inf

    async def __call__(self, function: Callable[[*_Values], _Answer], *values: *_Values) -> _Answer:
        worker, loop = _worker(self, os.getpid()), asyncio.get_running_loop()
        answer = await loop.run_in_executor(worker.thread, worker.ask, (function, values))
        if isinstance(answer, Exception):
            raise answer
        return cast(_Answer, answer)


in_worker = Workload(3600, "That picture is too much for the bot's computer to draw.")
# For long work on the bot's own data, such as an export.
in_file_worker = Workload(
    5, "That is too much to do from Discord. The host can use the command line."
)
# For reading a user's file, which may be built to exhaust the computer.
in_upload_worker = Workload(
    idle_seconds=1,
    refusal="This file is too large or too complicated to read. Copy just the games into a new "
    "sheet and import that.",
    seconds=30,
    megabytes=250,
)


class _Worker:
    def __init__(self, kind: Workload) -> None:
        self.thread = ThreadPoolExecutor(1, "worker")
        self._kind = kind
        self._child: subprocess.Popen[bytes] | None = None

    def ask(self, job: _Job) -> object:
        finished = threading.Event()
        try:
            process = self._ready_process()
            if self._kind.seconds < inf:
                threading.Thread(target=_enforce, args=(self._kind, process, finished)).start()
            return self._exchange(job)
        except BaseException as error:
            self._stop()
            if not isinstance(error, _DIED):
                raise
            log.warning("A worker process ended during %s", job[0].__name__)
            raise Refusal(self._kind.refusal) from None
        finally:
            finished.set()

    def _ready_process(self) -> psutil.Process:
        """Asked for its id, a process stays for the next job. On Windows that isn't our child's
        id, since our child is only a launcher."""
        if self._child:
            with suppress(*_DIED):
                return psutil.Process(cast(int, self._exchange(None)))
            self._stop()
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "bot.worker", str(self._kind.idle_seconds)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        return psutil.Process(cast(int, self._exchange(None)))

    def _exchange(self, job: _Job | None) -> object:
        assert self._child and self._child.stdin and self._child.stdout
        self._child.stdin.write(pickle.dumps(job))
        self._child.stdin.flush()
        return pickle.load(self._child.stdout)

    def _stop(self) -> None:
        if self._child:
            with suppress(OSError), self._child:
                self._child.kill()
        self._child = None


@cache
def _worker(kind: Workload, _parent_id: int) -> _Worker:
    """A forked process can use neither its parent's threads nor its pipes, so it gets its own."""
    return _Worker(kind)


def _enforce(limits: Workload, process: psutil.Process, finished: threading.Event) -> None:
    """From outside, because macOS and Windows have no working `setrlimit`."""
    with suppress(psutil.Error):  # it has ended
        before = sum(process.cpu_times()[:2])
        for looks in count():  # counted, since a clock leaps when the computer has slept
            if finished.wait(_WATCH_EVERY_SECONDS):
                return
            worked = sum(process.cpu_times()[:2]) - before
            waited = looks * _WATCH_EVERY_SECONDS / _WAITING_PER_SECOND
            megabytes = process.memory_info().rss / 10**6
            if max(worked, waited) > limits.seconds or megabytes > limits.megabytes:
                process.kill()
