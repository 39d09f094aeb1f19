"""Numbers and alt text, worded alike in every picture."""

from bot.pictures.values import ALT_LIMIT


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
