"""Games as cards: the list, one game, its plays, and changes to the record."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.common.wording import counted
from bot.core.play_words import final_score, play_label, result_text, rules_line
from bot.core.prompts import Choice, action_id
from bot.game.result import Result
from bot.game.scores import say_score
from bot.pictures import Picture
from bot.results import disputes, prompts
from bot.results.history import GameRecord, Results
from bot.results.mending import ResultsChanged
from cogs.kit import words
from cogs.kit.screens import Control, Screen, button, card, choice_rows, option, pager, select
from cogs.kit.text import day, lines, page_of, plain
from cogs.league.views.rating_lines import rating_lines, why_buttons
from cogs.story.views import box_score_lines

_GAMES_A_PAGE = 8
_PLAYS_A_PAGE = 12
_DID = {"recorded": "logged", "withdrawn": "withdrew their dispute of"}


def history_screen(found: Results, void: list[int], page: int) -> Screen:
    results, player, roster = found
    newest_first, page, pages = page_of(range(len(results))[::-1], page, _GAMES_A_PAGE)
    shown = [results[index] for index in newest_first]
    games = [
        f"**{words.team(roster, r.winners)}** beat {words.team(roster, r.losers)} "
        f"{final_score(r)}\n-# #{r.game_id} · {_played(r)}{'' if r.rated else ' · just for fun'}"
        for r in shown
    ]
    title = f"### {words.name(roster, player)}'s games" if player else "### Games"
    text = lines(title, *(games or ["None has finished yet. `/game start` begins one."]))
    footer = f"{counted(len(results), 'game')} · page {page + 1} of {pages}"
    if void:
        footer += f" · not counted: {', '.join(f'#{game_id}' for game_id in void)}"
    opens = [option(f"#{r.game_id} {result_text(r, roster)}", r.game_id) for r in shown]
    opens += [option(f"#{game_id} (not counted)", game_id) for game_id in void]
    menu = [select("Open a game, to see or edit it…", "game-open", opens)] if opens else []
    return Screen(embed=card(text, footer), rows=[menu, pager(page, pages, "history", player)])


def game_screen(record: GameRecord, *, with_table: bool = False) -> Screen:
    """Only what is the league's, unless everyone who will see it can see the game's channel."""
    game, current, table = record.game, record.current, record.table
    told = [f"### Game #{game.id}", f"**{plain(prompts.standing_text(record))}**"]
    if current:
        by = f", {current.change} by {_actor(record)}" if current.change != "recorded" else ""
        told += [f"-# {_played(current.result)} · {record.versions[0].result.source}{by}"]
    elif table and table.live and with_table:
        told += [f"{say_score(table.state.score, table.state.rules)} in <#{table.channel_id}>"]
    plays = [button("Plays", action_id("plays", 0, game.id))] if table else []
    told += _effect_lines(record)
    if with_table and (box := _box_score(record)):
        told += ["", *box]
    return Screen(embed=card(lines(*told)), rows=_result_rows(record, plays))


def plays_screen(record: GameRecord, page: int, chart: Picture | None, *, with_box: bool) -> Screen:
    """`with_box` is for a game whose own card can't show its box score."""
    table, roster = record.table, record.roster
    assert table is not None
    rules, box = table.state.rules, _box_score(record) if with_box and page == 0 else []
    calls, page, pages = page_of(table.state.calls, page, _PLAYS_A_PAGE)
    told = [
        f"`{c.score[0]}–{c.score[1]}` {plain(play_label(c.play, roster, rules))}" for c in calls
    ]
    title = f"**Game #{table.game.id}**, in <#{table.channel_id}>"
    footer = (f"Page {page + 1} of {pages} · " if pages > 1 else "") + rules_line(rules)
    return Screen(
        embed=card(lines(title, *box, *(told or ["No play has been logged."])), footer),
        rows=[pager(page, pages, "plays", table.game.id)],
        picture=chart,
    )


def announced(change: ResultsChanged) -> dict[int, int | None]:
    """What to remember of a change's card, so that it can be drawn again."""
    told = {r.game.id: r.current.id if r.current else None for r in change.records}
    return told | dict.fromkeys(record.game.id for record in change.known)


def change_screen(change: ResultsChanged) -> Screen:
    """The one answer to a request, however many results it told of."""
    return card_screen([*change.records, *change.known], announced(change))


def card_screen(
    records: Sequence[GameRecord], announced: Mapping[int, int | None], channel_id: int = 0
) -> Screen:
    """News, with its Undo, while the versions that it announced stand. After that, how its games
    stand now."""
    news = [r for r in records if r.current and r.current.id == announced[r.game.id]]
    latest = [record.versions[-1] for record in news]
    undo = [prompts.undo_choice(latest)] if latest else []
    if len(records) > 1:
        return _with_pings(_several(records, news, announced, undo), news)
    if not news:
        return game_screen(records[0], with_table=records[0].game.channel_id == channel_id)
    (record,), (version,) = news, latest
    before = next((v for v in record.versions[-2:-1] if v.change != "proposed"), version)
    text = lines(
        f"{_actor(record)} {_did(record)} game #{record.game.id}",
        f"### {plain(prompts.standing_text(record))}",
        f"-# Before: {plain(result_text(before.result, record.roster))}, {_played(before.result)}"
        if before.result != version.result
        else None,
        f"-# Played {day(version.result.ended)}" if version.result.dated else None,
        *_effect_lines(record),
    )
    first = _buttons(undo if version.change != "disputed" else [])
    return _with_pings(Screen(embed=card(text), rows=_result_rows(record, first)), news)


def with_result_buttons(screen: Screen, record: GameRecord) -> Screen:
    """For another feature's message that announces a typed result."""
    rows = [*screen.rows, *_result_rows(record, [])]
    return _with_pings(
        replace(screen, text=lines(screen.text, *_line(record)), rows=rows), [record]
    )


def _several(
    records: Sequence[GameRecord],
    news: list[GameRecord],
    announced: Mapping[int, int | None],
    undo: list[Choice],
) -> Screen:
    did = {_did(record) for record in news}
    title = "Games"
    if news:
        verb = did.pop() if len(did) == 1 else "changed"
        title = f"{_actor(news[0])} {verb} {counted(sum(map(bool, announced.values())), 'game')}"

    def aside(record: GameRecord) -> str:
        if not news or record in news:
            return ""
        return " · changed since" if announced[record.game.id] else " · already on record"

    told = [
        f"`#{r.game.id}` **{plain(prompts.standing_text(r))}**"
        + (f" · {_played(r.current.result)}" if r.current else "")
        + aside(r)
        + "".join(f"\n{line}" for line in _line(r))
        for r in records
    ]
    opens = [option(f"#{r.game.id} {prompts.standing_text(r)}", r.game.id) for r in records]
    menu = select("Open a game, to see or edit it…", "game-open", opens)
    return Screen(embed=card(lines(title, *told)), rows=[_buttons(undo), [menu]])


def _with_pings(screen: Screen, records: Sequence[GameRecord]) -> Screen:
    """Losers hear once of a result that someone else has typed."""
    told = (user for r in records for user in disputes.members_to_tell(r.versions, r.roster))
    if not (pings := list(dict.fromkeys(told))):
        return screen
    mentions = " ".join(f"<@{user_id}>" for user_id in pings)
    how = "tap **Dispute**" if len(records) == 1 else "open the game"
    text = lines(screen.text or None, f"{mentions} If this isn't how it went, {how}.")
    return replace(screen, text=text, pings=[*screen.pings, *pings])


def _result_rows(record: GameRecord, first: list[Control]) -> list[Sequence[Control]]:
    choices = _buttons(prompts.result_choices(record))
    if len(choices) > 2:  # a ruling's
        return [choices, first]
    return [[*first, *choices, *why_buttons(record.report)]]


def _buttons(choices: Sequence[Choice]) -> list[Control]:
    return [control for row in choice_rows(choices) for control in row]


def _effect_lines(record: GameRecord) -> list[str]:
    if not record.current or record.current.change != "disputed":
        return [*_line(record), *rating_lines(record.report, record.roster)]
    told = ["Set aside until a commissioner rules."]
    if wanted := disputes.proposal(record.versions):
        says = f"{prompts.actor_name(wanted, record.roster)} says: "
        says += result_text(wanted.result, record.roster)
        told.insert(0, f"{plain(says)}, {_played(wanted.result)}")
    return told


def _line(record: GameRecord) -> list[str]:
    return [plain(record.line)] if record.line else []


def _box_score(record: GameRecord) -> list[str]:
    result = record.current.result if record.current else None
    return box_score_lines(record.table, result, record.roster) if record.table else []


def _did(record: GameRecord) -> str:
    *earlier, version = record.versions
    if version.change == "disputed" and disputes.opening(record.versions) != version:
        return "reopened the dispute over"
    if version.change not in _DID and earlier and earlier[-1].change == "disputed":
        return "ruled on"
    return _DID.get(version.change, version.change)


def _played(result: Result) -> str:
    return day(result.ended) if result.dated else "no date"


def _actor(record: GameRecord) -> str:
    return plain(prompts.actor_name(record.versions[-1], record.roster))
