"""Bringing Discord up to date with a saved scene, so that exactly one board has buttons.

A new board is posted, then the old one is retired, and only then is the change noted. Any request may fail,
or take effect unheard. So a change that was begun and never noted is done again from the start, after a
look through the channel for the boards that it left.
"""

import logging
from collections.abc import Coroutine, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.cogs.hazard import boards, places
from bot.cogs.hazard.cards import board, recap
from bot.cogs.hazard.cards.deeds import undo_notice
from bot.cogs.hazard.delivery import Delivery
from bot.core import replies, retry
from bot.core.channels import Channels
from bot.core.client import Client, Interaction
from bot.core.messages import Json, Message
from bot.core.retry import UNDELIVERED, describe
from bot.errors import StorageError
from bot.store import scenes
from bot.store.scenes import SavedScene
from rules import RuleError
from rules.hazard.state import NOBODY, Scene

log = logging.getLogger(__name__)

_THREAD_CLOSED = (50083, 160005)
_LATE_PRESSES = 0.5


class Publisher:
    """Lasts as long as its scene is locked. Without an interaction, its requests are background work."""

    def __init__(
        self, bot: Client, saved: SavedScene, delivery: Delivery, interaction: Interaction | None
    ) -> None:
        self._bot, self._saved, self._delivery, self._interaction = bot, saved, delivery, interaction
        self._channels = Channels(bot, in_background=interaction is None)
        self.where = delivery.unsaved or saved.where
        self._may_have_strays = not self.where.shows(saved.board)

    async def show(self, saved: SavedScene) -> None:
        """Edit the board, or post it if it is new or gone. That answers a press on it."""
        with self._delivering(saved):
            await self._show(self._interaction)

    async def repair(self, saved: SavedScene, *, even_if_shown: bool = False) -> None:
        """Show the board unless it is known to be up to date. Answers no press, and raises nothing."""
        is_final = saved.scene.ending and self.where.shows(saved.board)
        if even_if_shown or self._delivery.retry_in or not (is_final or self._delivery.is_up_to_date):
            with suppress(RuleError), self._delivering(saved):
                await self._show(None)

    async def open_here(self, saved: SavedScene) -> None:
        """Announce the scene where the interaction is, and post its board in a new thread or right there."""
        with self._delivering(saved):
            await self._open_here()

    async def repost(self, saved: SavedScene) -> None:
        """Put the board at the end of its chat, or if that is closed to the bot, open the scene here."""
        assert self._interaction
        with self._delivering(saved):
            try:
                await self._replace_board(None)
            except discord.HTTPException as error:
                is_closed = error.status in (403, 404) or error.code in _THREAD_CLOSED
                if not is_closed or self._interaction.channel_id == self.where.place_id:
                    raise
                await self._open_here()

    async def notice_press(self, saved: SavedScene, message: discord.Message, its_board: int) -> None:
        """A press shows that a board has buttons, even where the bot may not read the channel."""
        noted = self.where.message_id or 0
        if its_board == saved.board and message.id > noted and message.channel.id == self.where.place_id:
            with suppress(RuleError), self._delivering(saved):
                await self._replace_board(None, pressed=message.id)
        elif message.id != noted:
            # After a moment, so that a crowd of late presses doesn't use up the channel's edits.
            self._edit_after(_LATE_PRESSES, message.channel.id, message.id, {"components": []})

    def invite(self, user_ids: Iterable[int | None]) -> None:
        """A thread shows in the sidebar of its members only, and notifies nobody else."""
        if self.where.place_id and places.is_a_thread(self._bot, self.where):
            for user_id in dict.fromkeys(user_ids):
                if user_id and user_id != NOBODY:
                    self._without_waiting(self._channels.add_to_thread(self.where.place_id, user_id))

    def alert(self, message: Message) -> None:
        """After the board, since it is only a nudge to look at that."""
        self._without_waiting(self._post(self._place, message, -1, self._saved.step.number))

    async def announce_again(self) -> None:
        """For when the GM has changed what the announcement says."""
        with suppress(*UNDELIVERED):
            await self._update_announcement()

    async def save_whereabouts(self, **changes: Any) -> None:
        where = replace(self.where, **changes)
        try:
            await scenes.save_whereabouts(self._bot.db, self._saved, where)
            self._delivery.unsaved = None
        except StorageError as error:
            # The step itself is saved, so the player mustn't hear otherwise.
            log.warning("Couldn't note where a board is: %s", error)
            self._delivery.unsaved = where
        self.where = where

    @contextmanager
    def _delivering(self, saved: SavedScene) -> Iterator[None]:
        self._saved = saved
        try:
            with self._delivery.trying():
                yield
        finally:
            self._may_have_strays = not self.where.shows(saved.board)

    # The place

    async def _open_here(self) -> None:
        interaction, saved = self._interaction, self._saved
        assert interaction and interaction.channel_id
        place_id, note = places.choose(interaction)
        await scenes.require_free_place(self._bot.db, saved.guild_id, place_id, saved.id)
        try:
            announced = await replies.send(interaction, recap.announcement(saved.scene, note), for_id=True)
            announced = announced or (await interaction.original_response()).id
        except UNDELIVERED as error:
            log.warning("Couldn't announce a scene: %s", describe(error))
            announced = None
        await self.save_whereabouts(
            channel_id=interaction.channel_id, place_id=place_id, announcement_id=announced, message_id=None
        )
        self._may_have_strays = False
        await self._replace_board(None)

    async def _start_thread(self) -> None:
        """Each part is noted as it is made, so that after a crash this goes on from there."""
        scene, channel_id = self._saved.scene, self.where.channel_id
        if (announced := self.where.announcement_id) is None:
            announcement = Message(recap.announcement(scene, places.IN_THE_THREAD))
            announced = await self._post(channel_id, announcement)
            await self.save_whereabouts(announcement_id=announced)
        if await self._channels.start_thread(channel_id, announced, scene.title):
            await self.save_whereabouts(place_id=announced)
        else:
            await self.save_whereabouts(place_id=channel_id)
            await self._update_announcement(places.NO_THREAD)

    async def _update_announcement(self, note: str | None = None) -> None:
        if self.where.announcement_id:
            note = note or (places.IN_THE_THREAD if self.where.place_id != self.where.channel_id else None)
            announcement = Message(recap.announcement(self._saved.scene, note))
            changes = announcement.as_edit(embeds=self._may_embed(self.where.channel_id))
            await self._channels.edit(self.where.channel_id, self.where.announcement_id, changes)

    # The boards

    async def _show(self, press: Interaction | None) -> None:
        if not (self.where.shows(self._saved.board) and await self._edit_noted(self._as_edit(), press)):
            await self._replace_board(press)

    async def _replace_board(self, press: Interaction | None, *, pressed: int | None = None) -> None:
        """`pressed` is an unnoted message that is known to hold the current board."""
        saved, is_first = self._saved, self.where.message_id is None
        if self.where.place_id is None:
            await self._start_thread()
        if self.where.shows(saved.board):
            await self.save_whereabouts(is_reposting=True)
        has_strays = self._may_have_strays or pressed is not None
        found = await self._unnoted_boards() if has_strays else {}
        if pressed:
            found[pressed] = saved.board
        newest = max((each for each, number in found.items() if number == saved.board), default=None)
        posted = pressed or newest or await self._post_boards(press)
        for stray in found.keys() - {posted}:
            await self._channels.delete(self._place, stray)
        if has_strays:
            # It may be from an earlier try, and the scene may have moved on since.
            await self._channels.edit(self._place, posted, self._as_edit())
        if is_first:
            self.invite([saved.scene.gm, *(runner.player for runner in saved.scene.present)])
        await self._take_over(posted, press)

    async def _unnoted_boards(self) -> dict[int, int]:
        """The number of each board that was posted after the noted one, by message."""
        controls = await self._channels.controls_since(self._place, self.where.message_id or 0)
        numbers = {each: boards.number_on(ids, self._saved.id) for each, ids in controls.items()}
        return {each: number for each, number in numbers.items() if number is not None}

    async def _post_boards(self, press: Interaction | None) -> int:
        """The rounds that nobody has seen, and then the current board, whose id is returned."""
        saved, finished, current = self._saved, self._finished_round(), self._current()
        if self.where.posted_board == saved.board:
            return await self._post(self._place, replace(current, ping=()), saved.board)
        try:
            for unseen in saved.step.closed[1:] if finished else saved.step.closed:
                await self._post(self._place, self._closed(unseen), saved.board, unseen.round)
            return await self._post(self._place, current, saved.board)
        except UNDELIVERED:
            # The last throw still shows. The old board keeps its buttons, since a press there tries again.
            with suppress(*UNDELIVERED):
                if finished:
                    changes = self._as_edit(self._closed(finished))
                    del changes["components"]
                    await self._edit_noted(changes, press)
                if saved.scene.ending:
                    await self._update_announcement()
            raise

    async def _take_over(self, posted: int, press: Interaction | None) -> None:
        """Retire the noted board, and note this one in its place."""
        step, old = self._saved.step, self.where.message_id
        if self.where.posted_board == self._saved.board:
            if old:
                await self._channels.delete(self._place, old)
        else:
            if finished := self._finished_round():
                changes = self._as_edit(self._closed(finished))
            else:
                notice = {"content": undo_notice(step)} if step.undone and self._may_embed() else {}
                changes = {"components": [], **notice}
            await self._edit_noted(changes, press)
            if old and old == self._delivery.in_doubt:
                self._edit_after(retry.LONGEST_REQUEST, self._place, old, changes)
            if step.scene.ending or step.undone:
                await self._update_announcement()
        await self.save_whereabouts(posted_board=self._saved.board, message_id=posted, is_reposting=False)

    def _finished_round(self) -> Scene | None:
        """The round on the noted board, as it ended, if the latest step closed it."""
        closed = self._saved.step.closed
        follows_on = self.where.message_id and self.where.posted_board == self._saved.board - 1
        return closed[0] if follows_on and closed else None

    async def _edit_noted(self, changes: Json, press: Interaction | None) -> bool:
        if (noted := self.where.message_id) is None:
            return False
        if press and press.message and press.message.id == noted:
            # As an answer, it is free of the rate limits. The bot's own token works when that is too late.
            with suppress(*UNDELIVERED), self._delivery.editing(noted):
                await replies.edit(press, changes)
                return True
        with self._delivery.editing(noted):
            return await self._channels.edit(self._place, noted, changes)

    def _edit_after(self, seconds: float, channel_id: int, message_id: int, changes: Json) -> None:
        """The same edit, asked for again meanwhile, is made once."""
        edit = partial(self._channels.edit, channel_id, message_id, changes)
        self._bot.tasks.later((message_id, *changes), seconds, lambda: _attempt(edit()))

    async def _post(self, channel_id: int, message: Message, *which: int) -> int:
        [part] = message.parts(embeds=self._may_embed(channel_id))
        # With the old board's id, since a database restored from a backup repeats its board numbers.
        return await self._channels.post(channel_id, part, self._saved.id, self.where.message_id or 0, *which)

    def _current(self) -> Message:
        return boards.message(self._saved, embeds=self._may_embed())

    def _closed(self, scene: Scene) -> Message:
        return Message(board.closed(scene, embeds=self._may_embed()))

    def _as_edit(self, message: Message | None = None) -> Json:
        return (message or self._current()).as_edit(embeds=self._may_embed())

    def _may_embed(self, channel_id: int | None = None) -> bool:
        return places.may_embed(self._bot, self.where, channel_id or self._place, self._interaction)

    @property
    def _place(self) -> int:
        assert self.where.place_id
        return self.where.place_id

    def _without_waiting(self, request: Coroutine[Any, Any, object]) -> None:
        self._bot.tasks.start(_attempt(request))


async def _attempt(request: Coroutine[Any, Any, object]) -> None:
    with suppress(*UNDELIVERED):
        await request
