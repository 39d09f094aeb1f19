"""Reads the files under rules_text."""

import tomllib
from importlib.resources import files
from typing import Any


def read_toml(*path: str) -> dict[str, Any]:
    return tomllib.loads(files("rules_text").joinpath(*path).read_text(encoding="utf-8"))
