"""The operator's two settings, from the environment or a .env file in the current folder."""

import io
import os
from dataclasses import dataclass
from pathlib import Path

from charset_normalizer import from_bytes
from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.errors import Refusal

ENV_FILE = Path(".env")
TOKEN, DATABASE = "DISCORD_TOKEN", "BEERDIE_DATABASE"


@dataclass(frozen=True)
class Config:
    token: str
    database: Path


def load_config() -> Config:
    saved = dotenv_values(stream=io.StringIO(_env_text(), newline=None), interpolate=False)
    values = {key.upper(): value for key, value in saved.items()}

    def setting(name: str) -> str:
        return (os.environ.get(name) or values.get(name) or "").strip()

    database = setting(DATABASE) or user_data_path("beerdie", appauthor=False) / "beerdie.db"
    return Config(setting(TOKEN), Path(database).expanduser())


def save_token(token: str) -> None:
    """Keeps the file's other lines, and makes it private to its owner."""
    if not token or not token.isascii() or not all(c.isalnum() or c in "._-" for c in token):
        raise Refusal("That doesn't look like a token, so nothing was saved. Copy it again.")
    others = [
        line
        for line in _env_text().splitlines()
        if line.partition("=")[0].upper().split()[-1:] != [TOKEN]
    ]
    ENV_FILE.touch(mode=0o600)
    ENV_FILE.chmod(0o600)
    ENV_FILE.write_text("\n".join([*others, f"{TOKEN}={token}", ""]), "utf-8")


def _env_text() -> str:
    if not ENV_FILE.is_file():
        return ""
    text = from_bytes(ENV_FILE.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if text is None:
        raise Refusal(f"{ENV_FILE} isn't readable as text. Save it as UTF-8.")
    return str(text)
