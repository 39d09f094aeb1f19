"""Prompts, forms and questions, as the JSON that a page draws. Nothing here names an action."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bot.common.errors import Refusal
from bot.container import Services
from bot.core.prompts import Choice, Doubt, Form, Outcome, Prompt
from bot.core.request import Request
from bot.screen.scenes import Scene, TableNow
from bot.screen.tapping import arguments_of

Json = dict[str, Any]

_NAMES_A_COMMAND = re.compile(r"(?<=[.?!]) (?:[^.?!]* )?/[a-z][^.?!]*[.?!]")


def words(text: object) -> str:
    """Without any later sentence that points to a slash command, which a page doesn't have."""
    return _NAMES_A_COMMAND.sub("", str(text)).strip()


def outcome_view(outcome: Outcome, is_open: Callable[[str], object]) -> Json:
    """`is_open` says whether this link may ask for an action."""
    if isinstance(outcome, Form):
        box = {"label": outcome.label, "example": outcome.example, "limit": outcome.limit}
        return {"text": outcome.title, "form": box | {"does": outcome.does}}
    choices = [_choice(choice) for choice in outcome.choices if is_open(choice.does)]
    if isinstance(outcome, Prompt):
        return {"text": words(outcome.text), "choices": choices}
    return {"note": words(outcome.note), "offers": choices}


def doubt_view(doubt: Doubt, answered: frozenset[str]) -> Json:
    """Each choice sends the same tap again, with its answer."""
    choices = [
        _choice(Choice(option.label, "", option.tone)) | {"answers": [*answered, option.value]}
        for option in doubt.options
    ]
    return {"text": words(doubt), "choices": choices, "decline": doubt.decline}


async def keypad(services: Services, scene: Scene, table: TableNow) -> Json:
    """`now` is the table's prompt. `ahead` is there if it would depend on taps that still wait."""
    request = scene.request.in_room(table.channel_id)
    now, ahead = scene.prompt(table), scene.prompt(table, any_thrower=True)
    view = {"now": await _with_menus(services, request, now, ("game", "revision", "revision"))}
    if ahead != now:
        view["ahead"] = await _with_menus(services, request, ahead, ("game",), unless="revision")
    return view


async def _with_menus(
    services: Services, request: Request, outcome: Outcome, needs: tuple[str, ...], unless: str = ""
) -> Json:
    """Menus are fetched ahead, so that they open with no connection. One is fetched if it has the
    argument that its depth `needs`: first any about the game, and then those about this toss."""
    find = services.tapping.action_for
    view = outcome_view(outcome, lambda does: find(does, can_score=True))
    for choice in view.get("choices", ()) if needs else ():
        action = find(choice["does"], can_score=True)
        if (
            action
            and action.is_menu
            and needs[0] in action.readers
            and unless not in action.readers
        ):
            with suppress(Refusal):  # which a tap on it will explain
                menu = await action.run(request, **arguments_of(action, choice["does"]))
                choice["opens"] = await _with_menus(services, request, menu, needs[1:])
    return view


def _choice(choice: Choice) -> Json:
    view = choice._asdict() | {
        "tone": choice.tone.name.lower(),
        "prominence": choice.prominence.name.lower(),
    }
    return {name: value for name, value in view.items() if value}
