"""What can be tapped on a page: prompts, forms, questions and rulings, as JSON for it to draw."""

import inspect
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bot.common.errors import Refusal
from bot.core.actions import Action, OutOfDate, read_arguments
from bot.core.names import Names
from bot.core.prompts import Choice, Doubt, Form, Outcome, Prompt
from bot.play.prompts import NEW_GAME, board_prompt
from bot.queue.prompts import QUEUE, next_game_choices
from bot.rulings.prompts import ASK_AGAIN, page
from bot.rulings.rulings import Ruling
from bot.screen.room import Json, Scene, TableNow
from bot.tournament.prompts import at_free_table

FindAction = Callable[[str], Action | None]  # gives None for one that the link may not ask for

_NAMES_A_COMMAND = re.compile(r"(?<=[.?!]) (?:[^.?!]* )?/[a-z][^.?!]*[.?!]")
_DEEPEST_MENU = 3


def table_prompt(scene: Scene, table: TableNow, *, any_thrower: bool = False) -> Prompt:
    """What a scorer can do there: all that its board and its calls offer in Discord."""
    board = board_prompt(table.board, any_thrower=any_thrower) if table.board else Prompt("")
    if table.live:
        return board
    choices = [
        *at_free_table(scene.events, table.channel_id),
        *(next_game_choices(table.matchup, scene.roster) if table.matchup else ()),
        *board.choices,
    ]
    offered = {choice.does for choice in choices}
    return Prompt(board.text, choices + [c for c in (NEW_GAME, QUEUE) if c.does not in offered])


async def keypad(scene: Scene, table: TableNow, find: FindAction) -> Json:
    """`now` is the table's prompt. `ahead` is there if it would depend on taps that still wait."""
    request = scene.request.in_room(table.channel_id)

    async def with_menus(outcome: Outcome, depth: int, *, knows_the_toss: bool) -> Json:
        """A live game's menus come with its keys, so that they open with no connection: the
        board's own, and those that ask more about a toss."""
        view = outcome_view(outcome, find)
        for choice in view.get("choices", ()) if table.live and depth <= _DEEPEST_MENU else ():
            action = find(choice["does"])
            takes = action.readers if action and action.is_menu else ()
            wanted = knows_the_toss if "revision" in takes else "game" in takes and depth == 1
            if action and wanted:
                with suppress(Refusal):  # which a tap on it will explain
                    menu = await action.run(request, **arguments_of(action, choice["does"]))
                    opened = await with_menus(menu, depth + 1, knows_the_toss=knows_the_toss)
                    choice["opens"] = opened
        return view

    now, ahead = table_prompt(scene, table), table_prompt(scene, table, any_thrower=True)
    view = {"now": await with_menus(now, 1, knows_the_toss=True)}
    if ahead != now:
        view["ahead"] = await with_menus(ahead, 1, knows_the_toss=False)
    return view


def arguments_of(action: Action, does: str, text: str | None = None) -> dict[str, Any]:
    arguments = read_arguments(action.readers, does)
    signature = inspect.signature(action.run)
    if text is not None and (box := signature.parameters.get("text")):
        arguments["text"] = Names(text) if box.annotation in (Names, Names | None) else text
    try:
        signature.bind(None, **arguments)
    except TypeError:
        raise OutOfDate from None
    return arguments


def words(text: object) -> str:
    """Without any later sentence that points to a slash command, which a page doesn't have."""
    return _NAMES_A_COMMAND.sub("", str(text)).strip()


def outcome_view(outcome: Outcome, find: FindAction) -> Json:
    if isinstance(outcome, Form):
        box = {"label": outcome.label, "example": outcome.example, "limit": outcome.limit}
        return {
            "text": outcome.title,
            "form": box | {"does": outcome.does, "filled": outcome.filled},
        }
    choices = [_key(choice) for choice in outcome.choices if find(choice.does)]
    if isinstance(outcome, Prompt):
        return {"text": words(outcome.text), "choices": choices}
    return {"note": words(outcome.note), "offers": choices}


def doubt_view(doubt: Doubt, answered: frozenset[str]) -> Json:
    """Each choice sends the same tap again, with its answer."""
    choices = [
        _key(Choice(option.label, "", option.tone)) | {"answers": [*answered, option.value]}
        for option in doubt.options
    ]
    return {"text": words(doubt), "choices": choices, "decline": doubt.decline}


def ruling_view(ruling: Ruling, step: str | None) -> Json:
    """With only the choices that ask again. A visitor may neither log a call nor adopt a custom."""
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


def _key(choice: Choice) -> Json:
    looks = {"tone": choice.tone.name.lower(), "prominence": choice.prominence.name.lower()}
    return {name: value for name, value in (choice._asdict() | looks).items() if value}
