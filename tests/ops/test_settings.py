"""The .env file as people save it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli.config import DATABASE, ENV_FILE, TOKEN, Config, load_config
from bot.common.errors import Refusal

SAVED = f"# Keep it secret\n{TOKEN}=a.b-c_1\n\n{DATABASE}=José's games/die.db\n"
MEANT = Config("a.b-c_1", Path("José's games/die.db"))


@pytest.fixture(autouse=True)
def no_settings(database, monkeypatch):
    monkeypatch.delenv(DATABASE)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, newline):
    ENV_FILE.write_bytes(SAVED.replace("\n", newline).encode(encoding))
    assert load_config() == MEANT


@pytest.mark.parametrize(
    "line",
    [
        f"export {TOKEN}=a.b",
        f"  {TOKEN} = a.b  # from the portal",
        f"{TOKEN.lower()}='a.b'",
        f'{TOKEN}=" a.b "',
        f"{TOKEN}=“a.b”",
        f"{TOKEN}=\n{TOKEN}=a.b",
        f"some other program's line\n{TOKEN}=a.b",
    ],
)
def test_ways_of_typing_a_line(line):
    ENV_FILE.write_text(line, "utf-8")
    assert load_config().token == "a.b"


@pytest.mark.parametrize(
    "line",
    [
        f"{DATABASE}: die.db",
        f"set {DATABASE}=die.db",
        f'$env:{DATABASE}="die.db"',
        f'{DATABASE}="die.db',
        rf'{DATABASE}="C:\games\beerdie.db"',
    ],
)
def test_a_line_that_would_open_the_wrong_database_is_refused(line):
    ENV_FILE.write_text(f"{TOKEN}=secret\n\n{line}\n")
    with pytest.raises(Refusal, match=DATABASE) as refusal:
        load_config()
    assert "secret" not in str(refusal.value)


def test_the_home_folder_and_variables_are_expanded(monkeypatch):
    monkeypatch.setenv("GAMES", str(Path.home()))
    for path in ("~/die.db", "$GAMES/die.db", "${GAMES}/die.db"):
        ENV_FILE.write_text(f"{DATABASE}={path}")
        assert load_config().database == Path.home() / "die.db"


def test_the_environment_wins_over_the_file_and_the_file_over_the_default(monkeypatch):
    default = load_config()
    assert not default.token
    assert default.database.is_absolute()
    ENV_FILE.write_text(f"{TOKEN}=\n{DATABASE}=\n")
    assert load_config() == default
    ENV_FILE.write_text(SAVED, "utf-8")
    monkeypatch.setenv(TOKEN, "")
    assert load_config() == MEANT
    assert MEANT.token not in repr(MEANT)
    monkeypatch.setenv(TOKEN, "other")
    monkeypatch.setenv(DATABASE, "other.db")
    assert load_config() == Config("other", Path("other.db"))


def test_the_web_pages_two_settings_are_told_apart():
    ENV_FILE.write_text("BEERDIE_WEB_URL=https://die.example.org\nBEERDIE_WEB='[::1]:80'", "utf-8")
    assert (load_config().web, load_config().web_url) == ("[::1]:80", "https://die.example.org")


@pytest.mark.parametrize(
    "line", ["BEERDIE_DATABSE=a.db", "export beerdie_db=a.db", "BEERDIE_DB: a"]
)
def test_an_unknown_key_in_the_file_is_refused(line):
    ENV_FILE.write_text(f"# BEERDIE_NOTE=a comment\n{line}\n")
    with pytest.raises(Refusal, match="BEERDIE_D"):
        load_config()


def test_an_unknown_key_in_the_environment_is_refused(monkeypatch):
    monkeypatch.setenv("BEERDIE_DATABSE", "die.db")
    with pytest.raises(Refusal, match="BEERDIE_DATABSE, in the environment"):
        load_config()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a path can hold any letter")
def test_a_path_that_the_locale_cannot_spell_is_explained():
    ENV_FILE.write_text(SAVED, "utf-8")
    ran = subprocess.run(
        [sys.executable, "-c", "from bot.cli import main; main(['export'])"],
        env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"},
        capture_output=True,
        check=True,
    )
    assert b"Set LC_ALL=C.UTF-8" in ran.stderr
