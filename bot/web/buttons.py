"""A page's buttons, as data. One either posts an action, or opens a question with more buttons."""

from collections.abc import Iterable

from bot.core.table import Table
from bot.game.state import Play
from bot.web.people import Json

SIDES = ("blue", "red")


def button(label: str, action: str, body: Json, *, tone: str = "", hint: str = "") -> Json:
    return {"label": label, "hint": hint, "tone": tone, "action": action, "body": body}


def question(text: str, choices: Iterable[Json]) -> Json:
    return {"question": text, "choices": list(choices)}


def menu(label: str, text: str, choices: Iterable[Json], *, tone: str = "", hint: str = "") -> Json:
    return {"label": label, "hint": hint, "tone": tone} | question(text, choices)


def seen(table: Table) -> Json:
    """Ties a button to the toss that it was drawn for."""
    return {"game": table.game.id, "revision": table.revision}


def play_body(table: Table, play: Play) -> Json:
    return seen(table) | {"what": play.what, "player": play.player, "defender": play.defender}
