"""Keeping users' text as text, and messages within Discord's limits."""

import re
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")

_MARKUP = re.compile(r"[\\*_~|`\[\]]|^\s*[>#-]", re.MULTILINE)
_DIRECTION = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")  # would flip what follows
_LIVE = re.compile(r"@(?=everyone|here)|<(?=[@#:/]|[at]:|id:)|:(?=//)|\.(?=gg/)")


@lru_cache(maxsize=1024)  # every tap redraws the same few names
def plain(text: str) -> str:
    """Shows as typed: no formatting, mention or link."""
    escaped = _MARKUP.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", _DIRECTION.sub("", text))
    return _LIVE.sub("\\g<0>\u200b", escaped)


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def fit(lines: Sequence[str], limit: int) -> str:
    """As many whole lines as fit, and a count of the rest."""
    kept: list[str] = []
    room = limit - len("\n…and 00000 more")
    for line in lines:
        room -= len(line) + 1
        if room < 0:
            return "\n".join([*kept, f"…and {len(lines) - len(kept)} more"])
        kept.append(line)
    return "\n".join(kept)


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part is not None)


def day(moment: datetime) -> str:
    """A date that each reader sees in their own time zone."""
    return f"<t:{int(moment.timestamp())}:d>"


def page_of(items: Sequence[T], page: int, size: int) -> tuple[Sequence[T], int, int]:
    """That page's items, its number once brought in range, and the number of pages."""
    pages = max(1, -(-len(items) // size))
    page = min(max(page, 0), pages - 1)
    return items[page * size : (page + 1) * size], page, pages
