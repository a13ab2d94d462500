"""Requests to a server's channels with the bot's own token. Each is paced, and given up on in good time.

They raise one of `retry.UNDELIVERED`. Where that `will_pass`, the request may have taken effect.
"""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Final, TypeVar

import discord
from discord.http import MultipartParameters

from bot.core.cards import clip
from bot.core.client import Client
from bot.core.messages import NO_PINGS, Json
from bot.core.retry import persist, will_pass

log = logging.getLogger(__name__)

_HAS_A_THREAD = 160004
_A_WEEK: Final = 10080
_PAGE, _MOST_PAGES = 100, 5

T = TypeVar("T")


class Channels:
    def __init__(self, bot: Client, *, in_background: bool) -> None:
        self._bot, self._in_background = bot, in_background

    async def post(self, channel_id: int, message: Json, *occasion: int) -> int:
        """For a few minutes, Discord answers a second post for the same occasion with the first one's id."""
        # A hash of numbers is the same after a restart.
        once = {"nonce": str(hash((channel_id, *occasion))), "enforce_nonce": True}
        posted = await self._request(
            partial(self._bot.http.send_message, channel_id, params=_body(message | once))
        )
        return int(posted["id"])

    async def edit(self, channel_id: int, message_id: int, changes: Json) -> bool:
        """False if Discord refuses, as when the message is gone or its thread is archived."""
        edit = partial(self._bot.http.edit_message, channel_id, message_id, params=_body(changes))
        return await self._unless_refused(edit) is not None

    async def delete(self, channel_id: int, message_id: int) -> None:
        await self._unless_refused(partial(self._bot.http.delete_message, channel_id, message_id))

    async def controls_since(self, channel_id: int, message_id: int) -> dict[int, list[str]]:
        """The custom_ids on each later message of the bot's. Without Read Message History there are none."""
        found: dict[int, list[str]] = {}
        before = None
        for _ in range(_MOST_PAGES):
            fetch = partial(self._bot.http.logs_from, channel_id, _PAGE, before=before)
            page: list[Any] = await self._unless_refused(fetch) or []
            later = [each for each in page if int(each["id"]) > message_id]
            for each in later:
                if self._bot.user and int(each["author"]["id"]) == self._bot.user.id:
                    controls = [one for row in each.get("components", []) for one in row["components"]]
                    found[int(each["id"])] = [one.get("custom_id", "") for one in controls]
            if len(later) < _PAGE:
                break
            before = min(int(each["id"]) for each in later)
        return found

    async def start_thread(self, channel_id: int, message_id: int, name: str) -> bool:
        """False if Discord refuses. The thread has the id of the message that it starts from."""
        start = partial(self._bot.http.start_thread_with_message, channel_id, message_id)
        try:
            await self._request(partial(start, name=clip(name, 100), auto_archive_duration=_A_WEEK))
        except discord.HTTPException as error:
            if will_pass(error):
                raise
            # If it has one, an earlier try made it.
            if error.code != _HAS_A_THREAD:
                log.warning("Couldn't start a thread: %s", error)
                return False
        return True

    async def add_to_thread(self, thread_id: int, user_id: int) -> None:
        await self._unless_refused(partial(self._bot.http.add_user_to_thread, thread_id, user_id))

    async def _unless_refused(self, request: Callable[[], Awaitable[T]]) -> T | None:
        try:
            return await self._request(request)
        except discord.HTTPException as error:
            if will_pass(error):
                raise
            log.info("Discord refused a request: %s", error)
            return None

    async def _request(self, request: Callable[[], Awaitable[T]]) -> T:
        if self._in_background:
            await self._bot.pace.wait()
        else:
            self._bot.pace.count()
        try:
            return await persist(request)
        except TimeoutError:
            # Cut off while it waits out a global limit, discord.py would hold every later request for ever.
            self._bot.http._global_over.set()
            raise


def _body(message: Json) -> MultipartParameters:
    return MultipartParameters(NO_PINGS | message, multipart=None, files=None)
