"""A message as a value, and the controls on it.

A control holds no callback. Its custom id names a route and that route's arguments, so it keeps
working after a restart, and discord.py has no view to remember or to time out. Controls are
kept as the JSON that Discord takes, because building discord.py's objects would dominate a tap.
"""

import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import Any

import discord
from discord import ButtonStyle, ComponentType, ui

from bot.core.prompts import Argument, Choice, Done, Prompt, Tone, action_id
from bot.pictures import Picture
from cogs.kit.text import clip, plain

Control = dict[str, Any]

BLUE, RED, GREEN, GREY = (
    ButtonStyle.primary,
    ButtonStyle.danger,
    ButtonStyle.success,
    ButtonStyle.secondary,
)
_STYLES = {Tone.PLAIN: GREY, Tone.GO: GREEN, Tone.DANGER: RED, Tone.BLUE: BLUE, Tone.RED: RED}
_MOST_ROWS, _MOST_IN_A_ROW = 5, 5  # Discord's limits
_ROW_OF = attrgetter("prominence", "group", "listed_under")
MAX_OPTIONS = 25
LISTED = "listed"  # the id of a drop-down whose values are action ids
PICTURE_NAME = "picture.png"

_AMBER = discord.Colour(0xF2A93B)
_SMALL_PRINT = re.compile(r"^-# (.*?) *$", re.MULTILINE)


def button(
    label: str, custom_id: str, style: ButtonStyle = GREY, *, disabled: bool = False
) -> Control:
    kind, label = ComponentType.button.value, clip(label, 80)
    return {
        "type": kind,
        "label": label,
        "custom_id": custom_id,
        "style": style.value,
        "disabled": disabled,
    }


def option(
    label: str, value: Argument, description: str = "", *, chosen: bool = False
) -> discord.SelectOption:
    return discord.SelectOption(
        label=clip(label, 100),
        value=str(value),
        description=clip(description, 100) or None,
        default=chosen,
    )


def select(
    prompt: str, custom_id: str, options: Sequence[discord.SelectOption], picks: range = range(1, 2)
) -> Control:
    return {
        "type": ComponentType.string_select.value,
        "placeholder": clip(prompt, 150),
        "custom_id": custom_id,
        "options": [choice.to_dict() for choice in options[:MAX_OPTIONS]],
        "min_values": picks[0],
        "max_values": min(picks[-1], len(options)),
    }


def member_select(prompt: str, custom_id: str, most: int = 1) -> Control:
    kind = ComponentType.user_select.value
    return {"type": kind, "placeholder": prompt, "custom_id": custom_id, "max_values": most}


def pager(page: int, pages: int, route: str, *arguments: Argument) -> list[Control]:
    """Buttons for a route whose first argument is a page number."""
    if pages < 2:
        return []
    return [
        button("◀ Back", action_id(route, page - 1, *arguments), disabled=page == 0),
        button("Next ▶", action_id(route, page + 1, *arguments), disabled=page == pages - 1),
    ]


def in_rows(controls: Sequence[Control], width: int) -> list[Sequence[Control]]:
    return [controls[start : start + width] for start in range(0, len(controls), width)]


def choice_rows(choices: Iterable[Choice]) -> list[Sequence[Control]]:
    """A row for each group, or as few rows as hold them all if Discord allows no more. A list is
    folded into a drop-down."""
    rows: list[Sequence[Control]] = []
    for (_, _, heading), group in groupby(choices, _ROW_OF):
        if heading:
            options = [option(choice.label, choice.does, choice.hint) for choice in group]
            for start in range(0, len(options), MAX_OPTIONS):
                title = "…or one of these" if start else heading
                rows.append([select(title, action_id(LISTED, len(rows)), options[start:])])
        else:
            buttons = [button(choice.label, choice.does, _STYLES[choice.tone]) for choice in group]
            rows += in_rows(buttons, _MOST_IN_A_ROW)
    if len(rows) <= _MOST_ROWS:
        return rows
    lists = [row for row in rows if "options" in row[0]]
    return lists + in_rows([key for row in rows if row not in lists for key in row], _MOST_IN_A_ROW)


def prompt_screen(prompt: Prompt) -> "Screen":
    return Screen(plain(prompt.text), rows=choice_rows(prompt.choices))


def note_screen(done: Done) -> "Screen":
    return Screen(plain(done.note), rows=choice_rows(done.choices))


def card(description: str, footer: str = "") -> discord.Embed:
    """A footer shows no formatting, so it needs no escaping."""
    # Not every client draws small print inside an embed, so there it is set in italics.
    description = _SMALL_PRINT.sub(r"*\1*", description)
    embed = discord.Embed(description=clip(description, 4096), colour=_AMBER)
    return embed.set_footer(text=clip(footer, 1024)) if footer else embed


def form(
    title: str,
    custom_id: str,
    label: str,
    example: str,
    *,
    limit: int,
    long: bool = False,
    filled: str = "",
) -> ui.Modal:
    """A form with one box. What is typed reaches the route as its last argument."""
    modal = ui.Modal(title=clip(title, 45), custom_id=custom_id, timeout=None)
    style = discord.TextStyle.paragraph if long else discord.TextStyle.short
    box = ui.TextInput[ui.Modal](
        custom_id="text", placeholder=clip(example, 100), max_length=limit, style=style
    )
    box.default = filled or None
    modal.add_item(ui.Label(text=clip(label, 45), component=box))
    modal.stop()
    return modal


class _Rows(ui.View):
    def __init__(self, rows: list[Sequence[Control]]) -> None:
        super().__init__(timeout=None)
        self._control_rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        kind = ComponentType.action_row.value
        return [{"type": kind, "components": list(row)} for row in self._control_rows]


@dataclass(frozen=True, slots=True)
class Screen:
    text: str = ""
    embed: discord.Embed | None = None
    rows: Iterable[Sequence[Control]] = ()
    picture: Picture | None = None
    file: tuple[str, bytes] | None = None
    pings: Sequence[int] = field(default=(), compare=False)  # no reason to edit, which never pings
    role_ping: int | None = field(default=None, compare=False)

    def to_send(self) -> dict[str, Any]:
        parts = self._parts() | self.mentions() | {"files": self._files()}
        return {name: part for name, part in parts.items() if part}

    def mentions(self) -> dict[str, Any]:
        users = [discord.Object(user_id) for user_id in self.pings]
        roles = [discord.Object(self.role_ping)] if self.role_ping else []
        allowed = discord.AllowedMentions(
            everyone=False, roles=roles, users=users, replied_user=False
        )
        return {"allowed_mentions": allowed} if users or roles else {}

    def ping_alone(self) -> "Screen":
        """To send after this screen, if it had to be shown by an edit."""
        mentions = [f"<@{user_id}>" for user_id in self.pings]
        mentions += [f"<@&{self.role_ping}>"] if self.role_ping else []
        return Screen(
            f"-# {' '.join(mentions)} See above.", pings=self.pings, role_ping=self.role_ping
        )

    def to_edit(self) -> dict[str, Any]:
        return self._parts() | {"attachments": self._files()}

    def _parts(self) -> dict[str, Any]:
        rows = [row for row in self.rows if row]
        if self.embed and self.picture:
            self.embed.set_image(url=f"attachment://{PICTURE_NAME}")
        return {
            "content": clip(self.text, 2000) or None,
            "embed": self.embed,
            "view": _Rows(rows) if rows else None,
        }

    def _files(self) -> list[discord.File]:
        if self.picture:
            image = io.BytesIO(self.picture.png)
            return [discord.File(image, PICTURE_NAME, description=self.picture.alt)]
        return [discord.File(io.BytesIO(self.file[1]), self.file[0])] if self.file else []
