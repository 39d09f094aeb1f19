import asyncio
import operator
import os
import re
import time
from dataclasses import replace

import psutil
import pytest

from bot.common.errors import Refusal
from bot.sheets.logic.reader import read_sheet
from bot.worker import in_file_worker, in_upload_worker, in_worker


async def test_each_kind_of_work_keeps_a_process_of_its_own():
    kinds = [in_worker, *(replace(k, idle_seconds=30) for k in (in_file_worker, in_upload_worker))]
    ids = [await kind(os.getpid) for kind in kinds]
    assert len({*ids, os.getpid()}) == 4
    assert await in_worker(operator.add, 1, 2) == 3
    assert [await kind(os.getpid) for kind in kinds] == ids


async def test_a_refusal_comes_back_as_itself_and_a_bug_with_its_traceback():
    with pytest.raises(Refusal, match="no games"):
        await in_upload_worker(read_sheet, b"name,points\nAnn,3\n")
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await in_worker(operator.truediv, 1, 0)


async def test_a_worker_that_dies_refuses_its_job_and_is_replaced():
    with pytest.raises(Refusal, match="too much"):
        await in_file_worker(os._exit, 1)
    assert await in_file_worker(operator.add, 1, 2) == 3


async def test_an_idle_worker_leaves_and_another_takes_the_next_job():
    first = psutil.Process(await in_upload_worker(os.getpid))
    await asyncio.to_thread(first.wait, 60)
    assert await in_upload_worker(os.getpid) != first.pid


@pytest.mark.parametrize(
    ("limits", "job"),
    [
        ({"seconds": 0.2}, (re.match, "(a+)+b", "a" * 99)),
        ({"seconds": 0.05}, (time.sleep, 600)),
        ({}, (exec, "kept = [b'x' * 10**6 * n for n in [1] * 600]; __import__('time').sleep(9)")),
    ],
    ids=["endless", "hung", "greedy"],
)
async def test_a_job_past_its_limits_is_refused_and_the_next_one_runs(limits, job):
    in_limited_worker = replace(in_upload_worker, **limits)
    with pytest.raises(Refusal, match="too large"):
        await in_limited_worker(*job)
    assert await in_limited_worker(operator.add, 1, 2) == 3


@pytest.mark.parametrize("busy", [in_file_worker, in_upload_worker])
async def test_pictures_carry_on_while_a_file_is_worked_on(busy, tmp_path):
    drawn = tmp_path / "drawn"
    wait_for_picture = f"import os, time\nwhile not os.path.exists({str(drawn)!r}): time.sleep(.01)"
    await asyncio.gather(busy(exec, wait_for_picture), in_worker(os.mkdir, drawn))
    assert drawn.exists()
