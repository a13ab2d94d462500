"""Answering an interaction, whether or not it has been deferred or answered already.

Discord wants a first answer within three seconds, and `routing` defers for any handler that is
slow. So handlers never touch `interaction.response`: they call `send`, `whisper`, `update` or `ask`.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import discord

from bot.core import webhook
from bot.core.client import Interaction
from bot.core.messages import Control, Json, Message
from bot.core.retry import UNDELIVERED, persist
from rules import RuleError

_ALREADY_ANSWERED = 40060
_PRIVATE: Json = {"flags": discord.MessageFlags.ephemeral.flag}


class Refusal(RuleError):
    """A mistake, with buttons that put it right."""

    def __init__(self, message: str, *controls: Control) -> None:
        super().__init__(message)
        self.controls = controls


@dataclass
class _Progress:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    answered: bool = False
    # A "thinking…" message stands in for the answer.
    thinking: bool = False
    thinks_privately: bool = True


async def send(
    interaction: Interaction,
    message: Message | discord.Embed | str,
    *,
    private: bool = False,
    for_id: bool = False,
) -> int | None:
    """Post a new message. `for_id` returns its id, if Discord gives one."""
    message = message if isinstance(message, Message) else Message(message)
    if message.file and not _may(interaction, "attach_files"):
        raise RuleError("I need the Attach Files permission here to send that. Try another channel.")
    parts = message.parts(embeds=may_embed(interaction))
    first, *rest = [part | _PRIVATE for part in parts] if private else parts
    progress = _progress(interaction)
    async with progress.turn:
        if not progress.answered:
            respond = partial(webhook.answer, interaction, first, message.file, for_id=for_id)
            message_id: int | None = await _answer(progress, respond)
        else:
            # The first follow-up would take the place of "thinking…", and be seen by whoever sees that.
            is_in_the_way = progress.thinking and private != progress.thinks_privately
            if is_in_the_way:
                await persist(partial(webhook.edit_answer, interaction, {"content": "Done."}))
            message_id = await persist(partial(webhook.follow_up, interaction, first, message.file))
            if is_in_the_way:
                with suppress(*UNDELIVERED):
                    await interaction.delete_original_response()
        progress.thinking = False
        for part in rest:
            await persist(partial(webhook.follow_up, interaction, part))
    return message_id


async def whisper(interaction: Interaction, message: Message | discord.Embed | str) -> None:
    """Post a message that only this user sees."""
    await send(interaction, message, private=True)


async def update(interaction: Interaction, message: Message | discord.Embed | str) -> None:
    """Replace the message whose control was used."""
    message = message if isinstance(message, Message) else Message(message)
    await edit(interaction, message.as_edit(embeds=may_embed(interaction)))


async def edit(interaction: Interaction, changes: Json) -> None:
    """Change parts of the message whose control was used."""
    progress = _progress(interaction)
    async with progress.turn:
        if progress.answered:
            await persist(partial(webhook.edit_answer, interaction, changes))
        else:
            await _answer(progress, partial(webhook.answer_in_place, interaction, changes))


async def ask(interaction: Interaction, form: discord.ui.Modal) -> None:
    progress = _progress(interaction)
    async with progress.turn:
        if progress.answered:
            raise RuleError("I was too slow to open the form. Please try again.")
        await _answer(progress, partial(interaction.response.send_modal, form))


def expect_public(interaction: Interaction) -> None:
    """Call this before slow work whose answer everyone will see, so that a defer is public too.

    After a private one, Discord shows the answer as a reply to a deleted message. A refusal stays private.
    """
    progress = _progress(interaction)
    if not (progress.answered or progress.turn.locked()):
        progress.thinks_privately = False


async def defer(interaction: Interaction) -> None:
    """Buy time, unless there is an answer already. Privately, as a rule: what follows may be a secret."""
    progress = _progress(interaction)
    if progress.answered:
        return
    async with progress.turn:
        if progress.answered or interaction.response.is_done():
            return
        if interaction.type is discord.InteractionType.autocomplete:
            # There is no buying time for these, so it gets no suggestions.
            await _answer(progress, lambda: interaction.response.autocomplete([]))
        else:
            # A form that a command opened has no message to go on standing, any more than a command has.
            thinking = interaction.message is None
            how = {"thinking": thinking, "ephemeral": progress.thinks_privately}
            progress.thinking = thinking
            await _answer(progress, partial(interaction.response.defer, **how))


def may_embed(interaction: Interaction) -> bool:
    return _may(interaction, "embed_links")


def _may(interaction: Interaction, permission: str) -> bool:
    return interaction.guild_id is None or bool(getattr(interaction.app_permissions, permission))


def _progress(interaction: Interaction) -> _Progress:
    progress: _Progress = interaction.extras.get(_Progress) or _Progress()
    interaction.extras[_Progress] = progress
    return progress


async def _answer(progress: _Progress, request: Callable[[], Awaitable[Any]]) -> Any:
    answer = None
    try:
        answer = await persist(request)
    except discord.HTTPException as error:
        # The request was retried, and its first try had taken effect.
        if error.code != _ALREADY_ANSWERED:
            raise
    except TimeoutError:
        # It may have taken effect, and it is too late for another first answer. That one would be refused
        # as a repeat, and so pass for delivered.
        progress.answered = True
        raise
    progress.answered = True
    return answer
