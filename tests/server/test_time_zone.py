import os
import subprocess
import sys

import pytest

OFFSET = """
import datetime
from bot.core.time_zones import TimeZones
print(datetime.datetime(2026, 7, 1, tzinfo=TimeZones(None).of(1)).strftime("%z"))
"""


@pytest.mark.skipif(os.name != "posix", reason="Windows doesn't read TZ")
@pytest.mark.parametrize(
    ("tz", "offset"),
    [("CST-8", "+0800"), ("CET-1CEST,M3.5.0,M10.5.0/3", "+0200"), ("America/Chicago", "-0500")],
)
def test_a_server_has_the_hosts_time_zone_however_that_is_written(tz, offset):
    printed = subprocess.check_output([sys.executable, "-c", OFFSET], env=os.environ | {"TZ": tz})
    assert printed.decode().strip() == offset
