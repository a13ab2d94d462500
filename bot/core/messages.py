"""What the bot sends: messages, their buttons and menus, and forms.

A control's custom_id is a route's name and its arguments, joined by colons, and `routing` finds
the handler from that alone. Nothing is held in memory, so every control outlives a restart. Posted
controls must keep working: never rename a route or reorder its arguments.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import discord
from discord import ui

from bot.core.cards import MAX_CONTENT, as_text, clip, length

MAX_CUSTOM_ID = 100
_ROW_WIDTH = 5
_ROW, _BUTTON, _MENU = 1, 2, 3

# A message, or part of one, as Discord's API takes it.
Json = dict[str, Any]
# Its name, and what it holds.
File = tuple[str, bytes]

# Under every message and edit that names nobody to ping, or Discord would act on any mention in it.
NO_PINGS: Json = {"allowed_mentions": {"parse": []}}


class Control(NamedTuple):
    """A button or a menu. With no `row`, it goes in the first that has room."""

    component: Json
    row: int | None = None
    width: int = 1


@dataclass(frozen=True)
class Message:
    body: discord.Embed | str
    controls: Sequence[Control] = ()
    # Only a new reply to an interaction can have one.
    file: File | None = None
    ping: Sequence[int] = ()

    def parts(self, *, embeds: bool) -> list[Json]:
        """One message, or more where text overflows."""
        mentions = " ".join([f"<@{user_id}>" for user_id in self.ping])
        if embeds and isinstance(self.body, discord.Embed):
            parts: list[Json] = [{"embeds": [self.body.to_dict()]}]
            if mentions:
                parts[0]["content"] = mentions
        else:
            text = self.body if isinstance(self.body, str) else as_text(self.body)
            parts = [{"content": page} for page in _pages(f"{text}\n{mentions}".strip())]
        if self.controls:
            parts[0]["components"] = _rows(self.controls)
        if self.file:
            parts[0]["attachments"] = [{"id": 0, "filename": self.file[0]}]
        if self.ping:
            parts[-1]["allowed_mentions"] = {"parse": [], "users": [*self.ping]}
        return parts

    def as_edit(self, *, embeds: bool) -> Json:
        """An edit that clears whatever this message lacks, and pings nobody."""
        return {"content": None, "embeds": [], "components": [], **self.parts(embeds=embeds)[0], **NO_PINGS}


def custom_id(route: str, *arguments: object) -> str:
    return ":".join([route, *map(str, arguments)])


def button(
    label: str,
    route: str,
    *arguments: object,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    row: int | None = None,
    disabled: bool = False,
) -> Control:
    looks = {"label": clip(label, 80), "style": style.value, "disabled": disabled}
    return Control({"type": _BUTTON, "custom_id": custom_id(route, *arguments), **looks}, row)


def page_turns(number: int, last: int, route: str, *arguments: object) -> list[Control]:
    """Previous and Next, if there are several pages. The handler's last argument is the page to show."""
    turns = [
        button("Previous", route, *arguments, number - 1, disabled=number == 1),
        button("Next", route, *arguments, number + 1, disabled=number == last),
    ]
    return turns if last > 1 else []


def option(label: str, value: str, description: str | None = None) -> discord.SelectOption:
    return discord.SelectOption(label=clip(label, 100), value=value, description=description)


def menu(prompt: str, options: Sequence[discord.SelectOption], route: str, *arguments: object) -> Control:
    """A select menu. Its handler gets the chosen value as its last argument."""
    looks = {"placeholder": prompt, "options": [each.to_dict() for each in options]}
    return Control({"type": _MENU, "custom_id": custom_id(route, *arguments), **looks}, width=_ROW_WIDTH)


def field(
    name: str, label: str, *, example: str, limit: int, value: str | None = None, required: bool = True
) -> ui.Label[Any]:
    """A form's text box, with room for several lines if `limit` is over 100."""
    style = discord.TextStyle.paragraph if limit > 100 else discord.TextStyle.short
    box: ui.TextInput[Any] = ui.TextInput(
        custom_id=name, style=style, placeholder=example, max_length=limit, default=value, required=required
    )
    return ui.Label(text=label, component=box)


def form(title: str, fields: Sequence[ui.Label[Any]], route: str, *arguments: object) -> ui.Modal:
    """Its handler gets what was typed as keyword-only arguments, named after the fields."""
    modal = ui.Modal(title=clip(title, 45), custom_id=custom_id(route, *arguments))
    for each in fields:
        modal.add_item(each)
    # discord.py neither keeps nor dispatches to a form that has stopped.
    modal.stop()
    return modal


def _rows(controls: Sequence[Control]) -> list[Json]:
    rows: list[list[Json]] = [[], [], [], [], []]
    room = [_ROW_WIDTH] * len(rows)
    for component, row, width in controls:
        if row is None:
            row = 0
            while row < len(rows) - 1 and room[row] < width:
                row += 1
        if room[row] < width:
            raise ValueError(f"There is no room for {component['custom_id']}.")
        rows[row].append(component)
        room[row] -= width
    return [{"type": _ROW, "components": row} for row in rows if row]


def _pages(text: str) -> list[str]:
    pages: list[str] = []
    for line in text.split("\n"):
        if pages and length(pages[-1]) + 1 + length(line) <= MAX_CONTENT:
            pages[-1] += "\n" + line
        elif line.strip():
            pages.append(clip(line, MAX_CONTENT))
    return pages
