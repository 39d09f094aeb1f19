"""The result of a search."""

from dataclasses import dataclass
from typing import Literal

MAX_IDS = 3


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Literal["answer", "unsure", "silent"]
    ids: tuple[str, ...] = ()  # best first; none when silent
    note: str | None = None  # why there is no answer
