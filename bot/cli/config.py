"""The operator's settings, from the environment or a .env file in the current folder."""

import io
import logging
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

import chardet
from dotenv.parser import parse_stream
from platformdirs import user_data_path

from bot.common.errors import Refusal

log = logging.getLogger(__name__)

ENV_FILE = Path(".env")
TOKEN, DATABASE = "DISCORD_TOKEN", "BEERDIE_DATABASE"
WEB, WEB_URL = "BEERDIE_WEB", "BEERDIE_WEB_URL"
_SETTINGS = (TOKEN, DATABASE, WEB, WEB_URL)
# A line that is meant to set one of ours, in the syntax of any shell or of YAML.
_OUR_LINE = re.compile(rf"\s*(?:export\s+|set\s+|\$env:)?({TOKEN}\b|BEERDIE_\w*)", re.IGNORECASE)
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
# Editors curl the quotes around a value, and Windows' `set` keeps them.
_QUOTES = "\"'“”‘’"


class BadSetting(Refusal):
    """Starting again won't help until the host has changed something."""


@dataclass(frozen=True)
class Config:
    token: str = field(repr=False)
    database: Path
    web: str = ""  # the address to serve the web page on
    web_url: str = ""


def load_config() -> Config:
    saved = _saved_settings()
    for name in (*saved, *os.environ):
        if name.upper().startswith("BEERDIE_") and name not in _SETTINGS:
            raise BadSetting(
                f"{name}, in {ENV_FILE if name in saved else 'the environment'}, isn't a setting. "
                f"Correct it or remove it. The settings are {', '.join(_SETTINGS)}."
            )

    def setting(name: str) -> str:
        return (os.environ.get(name, "").strip() or saved.get(name, "")).strip().strip(_QUOTES)

    database = os.path.expandvars(setting(DATABASE))
    if any(character < " " for character in database):
        raise BadSetting(
            f"{DATABASE} has a backslash between double quotes, where \\b or \\n isn't part of a "
            "path. Take the quotes away."
        )
    try:
        os.fsencode(database)
    except UnicodeError:
        raise BadSetting(
            f"{DATABASE} has a letter that this locale can't put in a path. Set LC_ALL=C.UTF-8."
        ) from None
    path = Path(database or _default_database()).expanduser()
    return Config(setting(TOKEN), path, setting(WEB), setting(WEB_URL))


def check_not_new_by_accident(database: Path) -> None:
    """A mistyped path, a start from another folder and a missing disk all look like a new host."""
    if database.is_file() and database.stat().st_size:
        return
    default, note = _default_database(), _last_database_note()
    earlier = note.read_text("utf-8") if note.exists() else default.exists() and default
    if earlier:
        raise BadSetting(
            f"There is no database at {database.absolute()}, and the bot last ran on {earlier}. "
            f"Check {DATABASE}, and that you are in the folder that has your {ENV_FILE}. To begin "
            "a new, empty database, add --new-database."
        )


def note_database(database: Path) -> None:
    note = _last_database_note()
    try:
        note.parent.mkdir(0o700, parents=True, exist_ok=True)
        note.write_text(str(database.absolute()), "utf-8")
    except OSError as error:
        log.warning("Can't note which database this is in %s: %s.", note, error.strerror)


def _default_database() -> Path:
    return user_data_path("beerdie", appauthor=False) / "beerdie.db"


def _last_database_note() -> Path:
    return _default_database().with_name("last-database.txt")


def token_from(pasted: str) -> str:
    token = pasted.strip(_QUOTES)
    if not token or not token.isascii() or not all(c.isalnum() or c in "._-" for c in token):
        raise Refusal("That doesn't look like a token, so nothing was saved. Copy it again.")
    return token


def save_setting(name: str, value: str) -> None:
    """Keeps the file's other lines, and makes it private to its owner."""
    others = [line for line in _env_text().splitlines() if _set_by(line) != name]
    ENV_FILE.touch(mode=0o600)
    ENV_FILE.chmod(0o600)
    ENV_FILE.write_text("\n".join([*others, f"{name}={value}", ""]), "utf-8")


def _saved_settings() -> dict[str, str]:
    """Skipping a mistyped line could start the bot on an empty database, so it is refused."""
    saved = {}
    for line in parse_stream(io.StringIO(_env_text(), newline=None)):
        if name := _set_by(line.original.string):
            if (line.key or "").upper() != name or line.value is None:
                raise BadSetting(f"Can't read {name} in {ENV_FILE}. Write its line as {name}=value")
            saved[name] = line.value
    return saved


def _set_by(line: str) -> str | None:
    ours = _OUR_LINE.match(line)
    return ours[1].upper() if ours else None


def _env_text() -> str:
    if not ENV_FILE.is_file():
        return ""
    data = ENV_FILE.read_bytes()
    encoding = chardet.detect(data, include_encodings=_ENCODINGS)["encoding"]
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeError:
        raise BadSetting(f"{ENV_FILE} isn't readable as text. Save it as UTF-8.") from None
