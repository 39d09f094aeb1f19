"""The answer to a guest's rules question: lines of text, and buttons that ask again."""

from bot.rulings.prompts import ASK_AGAIN, page
from bot.rulings.rulings import Ruling
from bot.web.layout import Json, words


def ruling_view(ruling: Ruling, step: str | None) -> Json:
    """Logging a call and making house rulings are left to the keypad and to Discord."""
    shown, choices = page(ruling, step or ""), []
    for choice in shown.choices:
        if choice.does.startswith(f"{ASK_AGAIN}:"):
            _, _, replies, pick, _ = choice.does.split(":")
            asks = {"question": ruling.question, "pick": pick}
            asks_again = asks | {"replies": replies.split(",") if replies else []}
            choices.append({"label": choice.label, "asks": asks_again})
    lines = [(style, words(text)) for style, text in shown.lines]
    if ruling.finding.verdict == "silent" and not step:
        lines.append(("aside", "Ask a commissioner."))
    return {"lines": lines, "choices": choices}
