"""The kit that each feature's pictures are drawn with: values in, a PNG and its alt text out.

From a coroutine: `await in_worker(rating_chart, name, points)`. Only `canvas` and `text` load
matplotlib, so the bot's own process never imports those two.
"""

from dataclasses import dataclass

ALT_LIMIT = 1024  # Discord's, for an attachment's description


@dataclass(frozen=True, slots=True)
class Picture:
    png: bytes
    alt: str


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def dashed(first: int, second: int) -> str:
    return f"{first}–{second}"


def alt_text(*sentences: str) -> str:
    """The sentences, most important first, cut between two of them at Discord's limit."""
    text = ""
    for sentence in sentences:
        longer = " ".join(f"{text} {sentence}.".split())
        # Discord counts an emoji as two characters.
        if len(longer.encode("utf-16-le", "replace")) // 2 > ALT_LIMIT - len(" …"):
            return f"{text} …"
        text = longer
    return text
