"""How recaps, seasons' cards, box scores and rates look."""

from contextlib import suppress

from bot.common.errors import Refusal
from bot.common.wording import counted, listed
from bot.core.play_words import play_word, result_text
from bot.core.prompts import Done, action_id
from bot.core.roster import Roster
from bot.core.table import Table
from bot.game.result import Result
from bot.game.rules import HouseRules
from bot.game.tally import BoxLine, box_score
from bot.pictures import Picture, PictureCard, card_picture
from bot.story.logic.night_highlights import Recap, date_and_games
from bot.story.logic.nights import Night
from bot.story.logic.rates import Rate, Rates
from bot.story.stories import WrapUp
from bot.worker import in_worker
from cogs.kit.screens import (
    MAX_OPTIONS,
    Control,
    Screen,
    button,
    card,
    choice_rows,
    option,
    pager,
    select,
)
from cogs.kit.text import lines, page_of, plain
from cogs.kit.words import MARKS, name

_GAMES_A_PAGE = 20
_OWN_PLAYS_SHOWN = 10


def recap_screen(recap: Recap, picture: Picture | None, *, turn_mornings: bool | None) -> Screen:
    """Not an embed, which would shrink the picture."""
    buttons = [button("Games", games_button_id(recap.night))]
    buttons += [] if turn_mornings is None else [_mornings_button(turn_mornings)]
    text = lines(*map(plain, recap.sentences), f"-# {recap.card.subtitle}")
    return Screen(text, picture=picture, rows=[buttons])


def games_button_id(night: Night) -> str:
    return action_id("recap-games", 0, night.day.toordinal())


def mornings_screen(on: bool, by: str | None) -> Screen:
    state = "on" if on else "off"
    told = f"{plain(by)} turned morning recaps" if by else "Morning recaps are already"
    return Screen(f"{told} {state}.", rows=[[_mornings_button(not on)]])


def _mornings_button(on: bool) -> Control:
    return button(f"Turn {'on' if on else 'off'} morning recaps", action_id("recap-mornings", on))


def games_screen(night: Night, roster: Roster, page: int) -> Screen:
    shown, page, pages = page_of(night.games, page, _GAMES_A_PAGE)
    games = [f"`#{result.game_id}` {plain(result_text(result, roster))}" for result in shown]
    return Screen(
        embed=card(lines(*games), date_and_games(night)),
        rows=[pager(page, pages, "recap-games", night.day.toordinal())],
    )


async def picture_if_possible(drawn_from: PictureCard) -> Picture | None:
    """For news that should go out with or without its picture."""
    with suppress(Refusal):
        return await in_worker(card_picture, drawn_from)
    return None


async def new_season_screen(news: Done, wrap_up: WrapUp) -> Screen:
    text = lines(
        plain(news.note),
        f"## 👑 {plain(listed(wrap_up.champions))}" if wrap_up.champions else None,
        wrap_up.verdict and plain(wrap_up.verdict),
        "-# /leaderboard still shows old seasons and all-time.",
    )
    if not wrap_up.verdict:
        return Screen(text, rows=choice_rows(news.choices))
    rows = [card_buttons(wrap_up), *choice_rows(news.choices)]
    return Screen(text, rows=rows, picture=await picture_if_possible(wrap_up.card))


def card_buttons(wrap_up: WrapUp) -> list[Control]:
    guests = button("A guest's card", action_id("season-guests", None, wrap_up.season))
    own = button("My card", action_id("season-card", wrap_up.season))
    return [own, guests] if wrap_up.guests else [own]


def guests_screen(wrap_up: WrapUp, page: int) -> Screen:
    if not wrap_up.guests:
        return Screen("That season has no guests now.")
    guests, page, pages = page_of(list(wrap_up.guests.items()), page, MAX_OPTIONS)
    options = [option(called, guest) for guest, called in guests]
    menu = select("Pick a guest…", action_id("season-card", wrap_up.season), options)
    return Screen("Whose card?", rows=[[menu], pager(page, pages, "season-guests", wrap_up.season)])


def box_score_lines(table: Table, result: Result | None, roster: Roster) -> list[str]:
    """Each player's figures, and what a pair did with nobody named."""
    state = table.state
    box, told = box_score(state, result.teams if result else None, roster.root), []
    if not any(line.points or line.tosses for line in box.teams):
        return []
    for side, team in enumerate(box.teams):
        own = {player: line for player, line in box.players.items() if box.sides[player] == side}
        for player, line in own.items():
            told.append(f"{MARKS[side]} **{name(roster, player)}** {_scoring(line, state.rules)}")
            told += filter(None, [_tossing_and_catching(line)])
        if team.catches is not None:
            catches = team.catches - sum(line.catches or 0 for line in own.values())
            drops = (team.drops or 0) - sum(line.drops or 0 for line in own.values())
            if shared := any_of((catches, "catch", "catches"), (drops, "drop", None)):
                told.append(f"{MARKS[side]} Between them: {' · '.join(shared)}")
    return told


def _scoring(line: BoxLine, rules: HouseRules) -> str:
    told = [counted(line.points or 0, "point")]
    told += any_of((line.sinks, "sink", None), (line.fives, "five", None))
    own = (line.own_plays or {}).items()
    told += [f"{plain(play_word(what, rules))} ×{count}" for what, count in own if count]
    return " · ".join(told)


def _tossing_and_catching(line: BoxLine) -> str:
    told = any_of((line.catches, "catch", "catches"), (line.drops, "drop", None))
    if line.tosses:
        cups = f" ({counted(line.cup_hits, 'cup')})" if line.cup_hits else ""
        told.insert(0, f"Hit {line.hits} of {line.tosses}{cups}")
    return " · ".join(told)


def any_of(*counts: tuple[int | None, str, str | None]) -> list[str]:
    return [counted(count, noun, plural) for count, noun, plural in counts if count]


def rate_lines(rates: Rates) -> list[str]:
    catching = "Catch rate with partners" if rates.with_partners else "Catch rate"
    told = [
        *rate_line("Hit rate", rates.hits, "tosses"),
        *rate_line(catching, rates.catches, "chances"),
    ]
    own = rates.own_plays.most_common(_OWN_PLAYS_SHOWN)
    plays = [f"{plain(play_word(what, HouseRules()))} ×{count}" for what, count in own]
    return [*told, f"House plays: {' · '.join(plays)}"] if plays else told


def rate_line(title: str, rate: Rate, of: str) -> list[str]:
    """None without a sample."""
    sample = f"{rate.made:,} of {rate.chances:,} {of}, in {counted(rate.games, 'game')}"
    return [f"{title} **{rate.made / rate.chances:.0%}** ({sample})"] if rate.chances else []
