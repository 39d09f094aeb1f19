import pytest

from bot.pictures import Picture
from cogs.story import commands, views


@pytest.fixture
def cards(monkeypatch):
    """Collects the cards in place of drawing them, which is slow and has tests of its own."""
    drawn = []

    async def draw(_, card, *__):
        drawn.append(card)
        return Picture(b"png", "A card")

    for module in (commands, views):
        monkeypatch.setattr(module, "in_worker", draw)
    return drawn
