"""What scripts/start installs, with pip and beerdie replaced by scripts that only say so."""

import os
import shutil
import subprocess
import sys
from datetime import timedelta
from unittest.mock import AsyncMock

import pytest

from bot.cli import config
from bot.demo import let_chores_wait
from tests.ops.support import ROOT

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the scripts are for a POSIX shell")

PYTHON = f"""
if [ "$2" = pip ]; then for last; do :; done; echo "install $last"; exit; fi
PYTHONPATH='{ROOT}' exec '{sys.executable}' "$@"
"""


@pytest.fixture
def start(database, tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (programs := tmp_path / ".venv" / "bin").mkdir(parents=True)
    for name, script in {"pip": "", "python": PYTHON, "beerdie": 'echo "beerdie $*"'}.items():
        (programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (programs / name).chmod(0o755)
    return lambda *words: subprocess.check_output(["scripts/start", *words], text=True).splitlines()


def test_someone_with_a_token_gets_no_demo_until_they_ask(start):
    assert start("setup") == ["install .", "beerdie setup"]
    config.save_setting(config.TOKEN, "sample.token")
    assert start() == ["beerdie start"]
    assert start("demo") == ["install .[demo]", "beerdie demo"]


def test_with_no_token_the_demo_is_installed_once(start):
    assert start() == ["install .", "install .[demo]", "beerdie start"]
    assert start() == ["beerdie start"]


async def test_the_demo_does_not_wait_for_a_chore_that_is_nearly_due(party):
    let_chores_wait(party.env, party.bot.cogs.values())
    chore = AsyncMock(return_value=None)
    async with party.as_the_bot():
        party.bot.cogs["Chores"].start(chore, party.guild.id, timedelta(seconds=5))
    await party.run("queue show")
    chore.assert_not_called()
