"""Process-wide settings that keep taps prompt and memory low while heavy work goes on."""

import ctypes
import gc
import platform
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h
_MOST_KEPT_FREE = 2**19  # bytes


def tune_runtime() -> None:
    # SQLite runs in threads. At Python's usual 5 ms, each row would wait that long for its turn
    # while the event loop is busy.
    sys.setswitchinterval(0.0002)
    # A collection stops everything, and replays make objects by the hundred thousand. So the
    # young ones are kept short, and the full ones rare.
    gc.set_threshold(2_000, 5, 200)
    if platform.libc_ver()[0] == "glibc":
        # Left alone, glibc lets each thread keep twice the largest block ever freed.
        for option in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            ctypes.CDLL(None).mallopt(option, _MOST_KEPT_FREE)
