"""A public message that follows a private one."""

from contextlib import suppress

import discord

from bot.core import replies
from bot.core.channels import Channels
from bot.core.client import Interaction
from bot.core.messages import Message
from bot.core.permissions import has_bot
from bot.core.retry import UNDELIVERED


async def announce(interaction: Interaction, message: Message) -> None:
    """Post it as the bot's own where that is allowed, and as a follow-up where not.

    To everyone else, a follow-up to a private answer looks like a reply to a deleted message.
    """
    channel, may = interaction.channel, interaction.app_permissions
    may_send = may.send_messages_in_threads if isinstance(channel, discord.Thread) else may.send_messages
    if has_bot(interaction) and channel and may.view_channel and may_send:
        channels = Channels(interaction.client, in_background=False)
        # A post that went unanswered may have arrived, but twice is better than never.
        with suppress(*UNDELIVERED):
            for number, part in enumerate(message.parts(embeds=may.embed_links)):
                await channels.post(channel.id, part, interaction.id, number)
            return
    await replies.send(interaction, message)
