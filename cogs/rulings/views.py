"""How answers and the rulebooks look."""

import re
from collections.abc import Iterator, Sequence

import discord

from bot.game.plays import legal_plays, word
from bot.game.rules import HouseRules
from bot.house.logic.wording import differences
from bot.rulings.logic.answers import Line, play_call
from bot.rulings.logic.books import book
from bot.rulings.logic.search_result import HouseRuling
from bot.rulings.prompts import RulingCard
from cogs.kit.screens import Screen, card, choice_rows, pager
from cogs.kit.text import lines, page_of, plain

# The message itself remembers the question for its buttons, so asking stores nothing.
_ASKED = "Asked: "
_STYLES = {"call": "### {}", "": "{}", "passage": "> {}", "aside": "-# {}"}
_LONGEST_HEADING = 60  # two lines of a phone
_SECTIONS_A_PAGE = 5
_PAGE_LENGTH = 4000


def question_on(message: discord.Message | None) -> str:
    footer = message.embeds[0].footer.text if message and message.embeds else None
    return (footer or "").removeprefix(_ASKED)


def page_screen(question: str, page: RulingCard) -> Screen:
    embed = card(text_of(page.lines), _ASKED + question)
    return Screen(embed=embed, rows=choice_rows(page.choices))


def text_of(told: Sequence[Line]) -> str:
    # Only a blank line ends a quotation in every client.
    return re.sub(r"^(> .*\n)(?!-#)", r"\1\n", lines(*map(_styled, told)), flags=re.MULTILINE)


def _styled(line: Line) -> str:
    is_long_call = line.style == "call" and len(line.text) > _LONGEST_HEADING
    return ("**{}**" if is_long_call else _STYLES[line.style]).format(plain(line.text))


def rulebook_page(rules: HouseRules, house: Sequence[HouseRuling], page: int) -> Screen:
    """The table's own rules and rulings, and then its book."""
    own = [*_house_rules(rules), *map(_house_ruling, house)]
    passages = [
        f"### {plain(passage.title)}\n{plain(passage.text)}\n-# {plain(passage.citation)}"
        for passage in book(rules.rulebook)
    ]
    (sections,), page, pages = page_of([*_pages(own), *_pages(passages)], page, 1)
    whose = f"{rules.rulebook.title()} rules, in our own words"
    if sections[0] in own:
        whose = f"This table's own, ahead of the {rules.rulebook.title()} rules"
    return Screen(
        embed=card(lines(*sections), f"{whose} · page {page + 1} of {pages}"),
        rows=[pager(page, pages, "rules", rules.rulebook)],
    )


def _house_rules(rules: HouseRules) -> Iterator[str]:
    if changed := differences(rules):
        yield lines("### House rules", *map(plain, changed))
    edited = [_house_play(what, rules) for what, _ in rules.edits if what in legal_plays(rules)]
    if edited:
        yield lines("### House plays", *edited)


def _house_play(what: str, rules: HouseRules) -> str:
    name = word(what, rules)
    return f"**{plain(name)}**: {plain(play_call(what, rules).removeprefix(f'{name}: '))}"


def _house_ruling(ruling: HouseRuling) -> str:
    return f"**{plain(ruling.question)}**\n{plain(ruling.answer)}\n-# House ruling"


def _pages(sections: Sequence[str]) -> Iterator[list[str]]:
    page: list[str] = []
    for section in sections:
        if page and (len(page) == _SECTIONS_A_PAGE or len(lines(*page, section)) > _PAGE_LENGTH):
            yield page
            page = []
        page.append(section)
    if page:
        yield page
