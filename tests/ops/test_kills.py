import os
import subprocess
import sys

import pytest

from tests.ops.support import ROOT


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and SIGKILL")
def test_a_few_kills_during_plays_imports_and_migrations():
    command = [sys.executable, "-m", "tests.ops.kill_many", "--kills", "9", "--exact"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert "9 kills, 0 failures" in done.stdout, done.stdout + done.stderr
    assert all(f"{kind}:" in done.stdout for kind in ("play", "import", "migration"))
