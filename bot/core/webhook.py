"""Sending a message's JSON with an interaction's own token, which is free of the bot's rate limits.

These have discord.py's retries and errors. Its `send_message` would also have Discord send each message
back, and build a model of it that nothing here reads.
"""

import io
import json
from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.core.client import Interaction
from bot.core.messages import NO_PINGS, File, Json

_NEW, _IN_PLACE = 4, 7
_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"


async def answer(interaction: Interaction, message: Json, file: File | None, *, for_id: bool) -> int | None:
    """Returns the new message's id, if that was asked for."""
    route, body = _first(interaction), {"type": _NEW, "data": NO_PINGS | message}
    if not for_id:
        await _request(interaction, route, body, file)
        return None
    receipt = await _request(interaction, route, body, file, {"with_response": "true"})
    return int(receipt["interaction"].get("response_message_id") or 0) or None


async def answer_in_place(interaction: Interaction, changes: Json) -> None:
    await _request(interaction, _first(interaction), {"type": _IN_PLACE, "data": NO_PINGS | changes})


async def edit_answer(interaction: Interaction, changes: Json) -> None:
    await _request(interaction, _later(interaction, "PATCH", "/messages/@original"), NO_PINGS | changes)


async def follow_up(interaction: Interaction, message: Json, file: File | None = None) -> int:
    posted = await _request(
        interaction, _later(interaction, "POST"), NO_PINGS | message, file, {"wait": "true"}
    )
    return int(posted["id"])


def _first(interaction: Interaction) -> Route:
    return Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)


def _later(interaction: Interaction, method: str, path: str = "") -> Route:
    return Route(
        method, _WEBHOOK + path, webhook_id=interaction.application_id, webhook_token=interaction.token
    )


async def _request(
    interaction: Interaction, route: Route, body: Json, file: File | None = None, query: Json | None = None
) -> Any:
    request, session = async_context.get().request, interaction._session
    if not file:
        return await request(route, session, payload=body, params=query)
    upload = discord.File(io.BytesIO(file[1]), file[0])
    form: list[Json] = [
        {"name": "payload_json", "value": json.dumps(body)},
        {
            "name": "files[0]",
            "value": upload.fp,
            "filename": file[0],
            "content_type": "application/octet-stream",
        },
    ]
    return await request(route, session, multipart=form, files=[upload], params=query)
