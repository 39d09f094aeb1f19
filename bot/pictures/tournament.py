"""A tournament as it stands: its champion, if any, over a tree or a table."""

from collections.abc import Iterator, Sequence

from bot.night.bracket import Bracket
from bot.pictures import knockout, look, round_robin
from bot.pictures.sheet import HEADER_HEIGHT, Sheet
from bot.pictures.text import Style
from bot.pictures.values import Picture
from bot.pictures.wording import alt_text, dashed


def picture(title: str, bracket: Bracket, names: Sequence[str]) -> Picture:
    played = sum(match.outcome is not None for match in bracket.matches)
    format_name = bracket.format.replace("-", " ").capitalize()
    progress = f"{format_name}, {played} of {len(bracket.matches)} matches played"
    sheet = Sheet(title, progress)
    top = HEADER_HEIGHT
    if bracket.champion is not None:
        sheet.box((look.LEFT, top), look.SPAN, 28, look.AMBER)
        sheet.text("CHAMPION", (look.LEFT + 9, top + 14), Style(10, look.BACKGROUND, True), 66)
        style = Style(14, look.BACKGROUND, bold=True)
        sheet.text(names[bracket.champion], (look.LEFT + 82, top + 14), style, look.SPAN - 91)
        top += 34
    layout = round_robin if bracket.format == "round-robin" else knockout
    bottom = layout.draw(sheet, top, bracket, names)
    alt = alt_text(f"{title}: {bracket.team_count} teams", progress, *_describe(bracket, names))
    return Picture(sheet.png(bottom), alt)


def _describe(bracket: Bracket, names: Sequence[str]) -> Iterator[str]:
    if bracket.champion is not None:
        yield f"Champion: {names[bracket.champion]}"
    if bracket.format == "round-robin":
        for place, row in enumerate(bracket.standings, 1):
            yield f"{place}: {names[row.team]}, {dashed(row.wins, row.losses)}"
        return
    for match in bracket.ready:
        teams = " against ".join(names[team] for team in match.teams if team is not None)
        yield f"Match {match.number} is ready: {teams}"
    for match in reversed(bracket.matches):
        if (outcome := match.outcome) and match.loser is not None:
            score = dashed(*outcome.score) if outcome.score else ""
            how = "by forfeit" if outcome.forfeit else score
            result = f"{names[outcome.winner]} beat {names[match.loser]} {how}"
            yield f"{match.round_name}: {result.rstrip()}"
