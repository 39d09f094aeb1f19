"""One page of a tournament as it stands: its champion, if any, over a tree or a table."""

from collections.abc import Iterator, Sequence

from bot.pictures import Picture, alt_text, dashed, look
from bot.pictures.canvas import HEADER_HEIGHT, Canvas
from bot.pictures.text import Style
from bot.tournament.logic.bracket import Bracket
from bot.tournament.logic.pages import BracketPage, TreePage, current_page, pages
from bot.tournament.logic.wording import match_text, told_apart
from bot.tournament.pictures.knockout import TreeDrawing
from bot.tournament.pictures.round_robin import TableDrawing


def picture(
    title: str, bracket: Bracket, names: Sequence[str], page_index: int, players: Sequence[str]
) -> Picture:
    page = pages(bracket)[page_index]
    canvas, top = Canvas(title, page.title), HEADER_HEIGHT
    crowned, full = [], [f"{n} ({p})" if p else n for n, p in zip(names, players, strict=True)]
    if bracket.champion is not None and page_index == current_page(bracket):
        champion = names[bracket.champion]
        canvas.box((look.LEFT, top), look.SPAN, 28, look.AMBER)
        canvas.text("CHAMPION", (look.LEFT + 9, top + 14), Style(10, look.BACKGROUND, True), 66)
        style = Style(14, look.BACKGROUND, bold=True)
        canvas.text(champion, (look.LEFT + 82, top + 14), style, look.SPAN - 91)
        crowned.append(f"Champion: {full[bracket.champion]}")
        top += 36
    shown = told_apart(names), told_apart(players)
    if isinstance(page, TreePage):
        bottom = TreeDrawing(canvas, top, bracket, page, *shown).draw()
    else:
        bottom = TableDrawing(canvas, top, bracket, page, *shown).draw()
    alt = alt_text(f"{title}: {page.title}", *crowned, *_describe(bracket, page, full))
    return Picture(canvas.png(bottom), alt)


def _describe(bracket: Bracket, page: BracketPage, names: Sequence[str]) -> Iterator[str]:
    if isinstance(page, TreePage):
        for match in (bracket.match(number) for column in page.columns for number in column):
            yield f"Match {match.number}: {match_text(bracket, match, names)}"
        return
    for pool, places in page.parts:
        for place in places:
            row = bracket.standings[pool][place]
            why = f", ahead on {row.ahead_on}" if row.ahead_on else ""
            yield f"{place + 1}: {names[row.team]}, {dashed(row.wins, row.losses)}{why}"
