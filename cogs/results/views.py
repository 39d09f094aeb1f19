"""Finished games: the list, one in full, and changes to the record."""

from dataclasses import replace

from bot.common.wording import counted
from bot.core.disputes import is_disputable, members_to_tell
from bot.core.prompts import action_id
from bot.core.roster import Roster
from bot.game.result import Result
from bot.pictures import Picture
from bot.results.history import GameRecord, Results
from bot.storage.results import Version
from cogs.kit import words
from cogs.kit.screens import (
    GREEN,
    MAX_OPTIONS,
    RED,
    Control,
    Screen,
    button,
    card,
    option,
    pager,
    select,
)
from cogs.kit.text import day, lines, page_of, plain
from cogs.league.views.ratings import rating_lines, why_buttons

_GAMES_A_PAGE = 8
_PLAYS_A_PAGE = 15
_CHANGES_SHOWN = 4
_NEEDS_A_RULING = "This result needs a ruling."
_DONE = {"withdrawn": "dispute withdrawn"}
_DID = {"recorded": "logged", "withdrawn": "withdrew their dispute of"}


def history_screen(found: Results, void: list[int], page: int) -> Screen:
    results, player, roster = found
    newest_first, page, pages = page_of(range(len(results))[::-1], page, _GAMES_A_PAGE)
    games = [
        f"**{words.team(roster, r.winners)}** beat {words.team(roster, r.losers)} "
        f"{words.final_score(r)}\n"
        f"-# #{r.game_id} · {_played(r)}"
        f"{'' if r.rated else ' · just for fun'}"
        for r in (results[index] for index in newest_first)
    ]
    title = f"### {words.name(roster, player)}'s games" if player else "### Games"
    text = lines(title, *(games or ["None has finished yet. `/game start` begins one."]))
    footer = f"{counted(len(results), 'game')} · page {page + 1} of {pages}"
    if void:
        footer += f" · not counted: {', '.join(f'#{game_id}' for game_id in void)}"
    shown = [results[index] for index in newest_first]
    opens = [option(f"#{r.game_id} {words.result_text(r, roster)}", r.game_id) for r in shown]
    opens += [option(f"#{game_id} (not counted)", game_id) for game_id in void]
    menu = [select("Open a game…", action_id("game-open"), opens)] if opens else []
    return Screen(embed=card(text, footer), rows=[menu, pager(page, pages, "history", player)])


def game_screen(record: GameRecord, page: int, chart: Picture | None) -> Screen:
    game, roster, current, table = record.game, record.roster, record.current, record.table
    told = [f"### Game #{game.id}"]
    if current:
        told += [
            f"**{_result(current, roster)}**",
            f"-# {_played(current.result)} · {current.result.source}",
            *_effect_lines(record),
        ]
    else:
        told += [
            words.matchup(roster, game.teams),
            "Still being played." if game.status == "live" else "Thrown away.",
        ]
    told += _version_lines(record)
    footer, pages = "", 1
    if table:
        rules = table.state.rules
        calls, page, pages = page_of(table.state.calls, page, _PLAYS_A_PAGE)
        told += [
            "",
            *(
                f"`{c.score[0]}–{c.score[1]}` {plain(words.play_label(c.play, roster, rules))}"
                for c in calls
            ),
        ]
        footer = words.rules_line(rules)
        if pages > 1:
            footer = f"Plays, page {page + 1} of {pages} · {footer}"
    return Screen(
        embed=card(lines(*told), footer),
        rows=[
            _result_buttons(record),
            _earlier_versions(record),
            pager(page, pages, "game", game.id),
        ],
        picture=chart,
    )


def _version_lines(record: GameRecord) -> list[str]:
    """The first version, and the latest few."""
    numbered = list(enumerate(record.versions, start=1))
    if len(numbered) == 1 and record.current:
        return []
    return [
        f"-# {number}. {_result(v, record.roster)} ({_DONE.get(v.change, v.change)} by "
        f"{_actor(v, record.roster)}, {day(v.at)})"
        for number, v in numbered[:1] + numbered[1:][-_CHANGES_SHOWN:]
    ]


def _earlier_versions(record: GameRecord) -> list[Control]:
    counts = record.current.result if record.current and not record.current.void else None
    first_of: dict[Result, int] = {}
    for number, version in enumerate(record.versions, start=1):
        first_of.setdefault(version.result, number)
    options = [
        option(f"{number}. {words.result_text(result, record.roster)}", number)
        for result, number in first_of.items()
        if result != counts and record.game.status != "live"
    ]
    picked = action_id("restore-version", record.game.id)
    return [select("Bring back…", picked, options[-MAX_OPTIONS:])] if options else []


def change_screen(record: GameRecord) -> Screen:
    *earlier, version = record.versions
    roster, game_id = record.roster, record.game.id
    did = _DID.get(version.change, version.change)
    if earlier and earlier[-1].change == "disputed" and version.change != "withdrawn":
        did = "ruled on"
    before = earlier[-1] if earlier and earlier[-1].result != version.result else None
    text = lines(
        f"{_actor(version, roster)} {did} game #{game_id}",
        f"### {_result(version, roster)}",
        f"-# Before: {_result(before, roster)}, {_played(before.result)}" if before else None,
        f"-# Played {day(version.result.ended)}" if version.result.dated else None,
        *_effect_lines(record),
    )
    undo = button("Undo", action_id("restore", game_id, version.id))
    screen = with_result_buttons(Screen(embed=card(text)), record)
    (buttons,) = screen.rows
    return screen if version.change == "disputed" else replace(screen, rows=[[undo, *buttons]])


def dispute_screen(record: GameRecord, role: int | None, owner: int | None) -> Screen:
    """A game's first dispute pings the commissioner role, or with no role the server's owner."""
    screen = change_screen(record)
    if [version.change for version in record.versions].count("disputed") > 1:
        return screen
    if role:
        return replace(screen, text=f"<@&{role}> {_NEEDS_A_RULING}", role_ping=role)
    return replace(screen, text=f"<@{owner}> {_NEEDS_A_RULING}", pings=[owner]) if owner else screen


def with_result_buttons(screen: Screen, record: GameRecord) -> Screen:
    """For the message that announces a typed result. It also pings the losers."""
    pings = members_to_tell(record.versions, record.roster)
    mentions = " ".join(f"<@{user_id}>" for user_id in pings)
    notice = f"{mentions} If that isn't how it went, tap **Dispute**." if pings else None
    return replace(
        screen,
        text=lines(screen.text or None, notice),
        rows=[*screen.rows, _result_buttons(record)],
        pings=[*screen.pings, *pings],
    )


def _result_buttons(record: GameRecord) -> list[Control]:
    game_id, current = record.game.id, record.current
    if current and current.change == "disputed":
        return [
            button("It stands", action_id("dispute-ruling", game_id, current.id, True), GREEN),
            button("Void it", action_id("dispute-ruling", game_id, current.id, False), RED),
            button("Withdraw", action_id("restore", game_id, current.id)),
        ]
    dispute = button("Dispute", action_id("dispute", game_id))
    disputable = current and is_disputable(record.versions)
    return [*why_buttons(record.report), *([dispute] if disputable else [])]


def _effect_lines(record: GameRecord) -> list[str]:
    if record.current and record.current.change == "disputed":
        return ["Set aside until a commissioner rules, here or with `/game fix`."]
    return rating_lines(record.report, record.roster)


def _played(result: Result) -> str:
    return day(result.ended) if result.dated else "no date"


def _result(version: Version, roster: Roster) -> str:
    text = plain(words.result_text(version.result, roster))
    if not version.result.rated:
        text += ", just for fun"
    if version.change == "disputed":
        return f"Disputed: {text}"
    return f"Void: {text}" if version.void else text


def _actor(version: Version, roster: Roster) -> str:
    return words.name(roster, version.actor) if version.actor else "the operator"
