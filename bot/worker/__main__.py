"""What runs inside a worker process: jobs come on standard input, and answers go to its output."""

import gc
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress

from bot.common.errors import Refusal


def serve(idle_seconds: int) -> None:
    # Ctrl+C and a service manager signal the whole group. The parent finishes its work first.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)  # on a small machine, the tables come first
    sys.stdout = sys.stderr  # a library's print must not end up among the answers
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            idle = threading.Timer(idle_seconds, os._exit, [0])
            idle.daemon = True
            idle.start()
            pickle.load(sys.stdin.buffer)  # before each job, the parent asks for our id
            idle.cancel()
            _send(os.getpid())
            _send(_attempt(*pickle.load(sys.stdin.buffer)))
            gc.collect()  # a figure is full of cycles, and they would pile up


def _attempt(function: Callable[..., object], values: tuple[object, ...]) -> object:
    try:
        return function(*values)
    except Refusal as refusal:
        return refusal
    except Exception:
        return RuntimeError(f"the worker process failed:\n{traceback.format_exc()}")


def _send(message: object) -> None:
    assert sys.__stdout__
    sys.__stdout__.buffer.write(pickle.dumps(message))
    sys.__stdout__.buffer.flush()


serve(idle_seconds=int(sys.argv[1]))
