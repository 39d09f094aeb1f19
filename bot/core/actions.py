"""The one table of actions. A button, a key on the web page and a sentence all end here."""

import inspect
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, TypeVar, get_args

from bot.common.errors import Refusal
from bot.core.prompts import Outcome

_Method = TypeVar("_Method", bound=Callable[..., Awaitable[Outcome]])
_Reader = Callable[[str], object]
_LARGEST_NUMBER = 2**63  # SQLite's


class OutOfDate(Refusal):
    def __init__(self) -> None:
        super().__init__("That button is out of date, so nothing was done.")


class OpenTo(IntEnum):
    """Who may ask for an action. Its use case still checks their rights."""

    VISITORS = 0  # anyone who has the web page open
    SCORERS = 1  # the holder of a scoring link too
    DISCORD = 2  # only members, in Discord


@dataclass(frozen=True)
class Action:
    run: Callable[..., Awaitable[Outcome]]  # takes a Request, then the arguments by name
    open_to: OpenTo
    is_menu: bool
    readers: Mapping[str, _Reader]


def action(
    name: str, open_to: OpenTo = OpenTo.SCORERS, *, menu: bool = False
) -> Callable[[_Method], _Method]:
    """Marks the method that `action_id(name, ...)` runs. What is typed in a Form arrives as
    `text`. A `menu` changes nothing and gives a Prompt or a Form, so it may be fetched ahead."""

    def mark(method: _Method) -> _Method:
        vars(method)["action"] = name, open_to, menu
        return method

    return mark


def table_of_actions(features: Iterable[object]) -> dict[str, Action]:
    table: dict[str, Action] = {}
    for feature in features:
        for _, method in inspect.getmembers(feature, inspect.ismethod):
            if marked := getattr(method, "action", None):
                name, open_to, is_menu = marked
                assert name not in table, f"two actions are called {name}"
                table[name] = Action(method, open_to, is_menu, argument_readers(method))
    return table


def argument_readers(method: Callable[..., Any]) -> dict[str, _Reader]:
    """How to read each argument that an action id holds. The first parameter says who asks."""
    _, *parameters = inspect.signature(method).parameters.values()
    return {p.name: _reader(p.annotation) for p in parameters if p.name not in ("values", "text")}


def read_arguments(readers: Mapping[str, _Reader], does: str) -> dict[str, Any]:
    """The reverse of `action_id`."""
    texts = does.split(":", len(readers))[1:]
    try:
        return {key: read(text) for (key, read), text in zip(readers.items(), texts, strict=False)}
    except ValueError:
        raise OutOfDate from None


def _reader(annotation: Any) -> _Reader:
    if annotation == tuple[int, ...]:
        return lambda text: tuple(_number(part) for part in text.split(",") if part)
    kinds = get_args(annotation) or (annotation,)
    read = (lambda text: text == "1") if bool in kinds else _number if int in kinds else str
    return lambda text: read(text) if text or type(None) not in kinds else None


def _number(text: str) -> int:
    if abs(number := int(text)) >= _LARGEST_NUMBER:
        raise ValueError(text)
    return number
