"""What earlier releases promised. Add to these files, and never change what is in them."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

from bot.sheets.export_json import export_json
from bot.storage.migrate import scripts
from tests.harness import open_party

HERE = Path(__file__).parent
# Ratings are computed, so a better formula may change them. Whether there is one may not change.
RATINGS = {"rating", "rating_before", "rating_change"}


def assert_holds(found, expected, where="export"):
    """Equal, but for keys that have been added since."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            if key in RATINGS:
                assert type(found[key]) is type(value), f"{where}.{key}"
            else:
                assert_holds(found[key], value, f"{where}.{key}")
    elif isinstance(expected, list):
        for place, (item, value) in enumerate(zip(found, expected, strict=True)):
            assert_holds(item, value, f"{where}[{place}]")
    else:
        assert found == (pytest.approx(expected) if isinstance(expected, float) else expected), (
            where
        )


@pytest.mark.parametrize("database", sorted(HERE.glob("*.sqlite")), ids=lambda path: path.stem)
async def test_a_released_database_opens_whole(database, tmp_path):
    path = Path(shutil.copy(database, tmp_path / "beerdie.db"))
    async with open_party(path):
        export = json.loads("".join([piece async for piece in export_json(path, None)]))
    assert_holds(export, json.loads(database.with_suffix(".json").read_text("utf-8")))


def test_released_migrations_are_unchanged():
    released = (HERE / "migrations.sha256").read_text().split()
    assert [hashlib.sha256(s.encode()).hexdigest() for s in scripts()[: len(released)]] == released
