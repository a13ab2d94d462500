"""A stand-in for Discord's REST API, written from its documentation. It listens on 127.0.0.1 only."""

import json
import re
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiohttp import web
from discord import ChannelType

from tests import limits
from tests.wire.gateway import TOKEN, Gateway
from tests.wire.rates import Rates, TooFast
from tests.wire.world import APP_ID, BOT_USER, Channel, Guild, Refused, new_id


def reply(data, status=200, headers=None):
    # discord.py reads JSON only under exactly this type, with no charset.
    headers = {"Content-Type": "application/json", **(headers or {})}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


@dataclass
class _Planned:
    request: str
    fault: object
    times: int


class StandIn:
    def __init__(self, *, rate_limited=False):
        self.port = None
        self.rates = Rates(rate_limited)
        self.guilds, self.channels, self.interactions = [], {}, {}
        self.gateway = Gateway(self.guilds)
        # By guild id, and the global ones under None.
        self.commands = {}
        self.syncs = 0
        # The Portal's Default Install Settings for servers.
        self.install_scopes = ["applications.commands", "bot"]
        # What the bot sent that breaks one of Discord's limits.
        self.complaints = []
        self.faults = []
        # Discord says only that a nonce stops a repeat for "a few minutes".
        self.nonce_seconds = 120
        self._nonces = {}

    @asynccontextmanager
    async def listening(self):
        app = web.Application()
        app.router.add_get("/gateway", self.gateway.serve)
        original = "/webhooks/{app}/{token}/messages/@original"
        for method, path, handler in [
            ("POST", "/interactions/{id}/{token}/callback", self._callback),
            ("POST", "/webhooks/{app}/{token}", self._follow_up),
            ("*", original, self._original),
            ("GET", "/channels/{channel}", self._describe),
            ("GET", "/channels/{channel}/messages", self._history),
            ("POST", "/channels/{channel}/messages", self._send),
            ("*", "/channels/{channel}/messages/{message}", self._change),
            ("POST", "/channels/{channel}/messages/{message}/threads", self._start_thread),
            ("PUT", "/channels/{channel}/thread-members/{user}", self._add_member),
            ("GET", "/users/@me", self._user),
            ("GET", "/oauth2/applications/@me", self._application),
            ("*", "/applications/{app}/commands", self._commands),
            ("*", "/applications/{app}/guilds/{guild}/commands", self._commands),
            ("*", "/{anything:.*}", self._unknown),
        ]:
            app.router.add_route(method, f"/api{path}", self._endpoint(path, handler))
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
            self.port = runner.addresses[0][1]
            yield self
        finally:
            await runner.cleanup()

    def inject(self, request, fault, times=1):
        """Meet the next requests that match, such as `POST /channels/1/messages$`, with a fault."""
        self.faults.append(_Planned(request, fault, times))
        return fault

    async def add_guild(self, *, shard=0, has_bot=True, has_commands=False):
        """Its id puts it on the given shard of two."""
        guild = Guild(new_id() & ~(1 << 22) | shard << 22, has_bot, has_commands)
        self.guilds.append(guild)
        if has_bot:
            await self.gateway.send(guild, "GUILD_CREATE", guild.json())
        return guild

    async def add_channel(self, guild, **traits):
        channel = Channel(guild, **traits)
        guild.channels.append(channel)
        self.channels[channel.id] = channel
        if guild.has_bot:
            await self.gateway.send(guild, f"{_kind(channel)}_CREATE", channel.json())
        return channel

    async def add_thread(self, parent, **traits):
        return await self.add_channel(parent.guild, type=ChannelType.public_thread, parent=parent, **traits)

    async def archive(self, thread, *, locked=False):
        thread.archived, thread.locked = True, locked
        await self.gateway.send(thread.guild, "THREAD_UPDATE", thread.json())

    async def delete(self, channel):
        channel.guild.channels.remove(self.channels.pop(channel.id))
        await self.gateway.send(channel.guild, f"{_kind(channel)}_DELETE", channel.json())

    def _endpoint(self, path, handler):
        async def serve(request):
            try:
                body = await _body(request)
            except ConnectionError:
                return web.Response(status=400)

            async def carry_out():
                headers = {}
                try:
                    if (
                        "token" not in request.match_info
                        and request.headers["Authorization"] != f"Bot {TOKEN}"
                    ):
                        raise Refused(401, 0, "401: Unauthorized")
                    headers = self.rates.admit(f"{request.method} {path}", request.match_info)
                    data = await handler(request, body)
                except TooFast as limit:
                    return reply(limit.body, 429, limit.headers)
                except Refused as refusal:
                    return reply({"code": refusal.code, "message": str(refusal)}, refusal.status, headers)
                except Exception as broken:
                    self.complaints.append(f"{request.method} {request.path}: {broken!r} in {body}")
                    return reply({"code": 50035, "message": "Invalid Form Body"}, 400)
                return (
                    web.Response(status=204, headers=headers) if data is None else reply(data, 200, headers)
                )

            for planned in self.faults:
                if planned.times and re.match(planned.request, f"{request.method} {request.path[4:]}"):
                    planned.times -= 1
                    return await planned.fault(request, carry_out)
            return await carry_out()

        return serve

    async def _callback(self, request, body):
        interaction = self.interactions[int(request.match_info["token"])]
        interaction.answer(body["type"], body.get("data") or {})
        if request.query.get("with_response") not in ("true", "True", "1"):
            return None
        answer = {"interaction": {"id": str(interaction.id), "type": interaction.type}}
        if message := interaction.original:
            answer["interaction"]["response_message_id"] = str(message.id)
            answer["resource"] = {"type": body["type"], "message": message.json()}
        return answer

    async def _follow_up(self, request, body):
        return self._answered(request).follow_up(body).json()

    async def _original(self, request, body):
        interaction = self._answered(request)
        if request.method == "DELETE":
            return interaction.original.delete()
        return (interaction.edit_original(body) if request.method == "PATCH" else interaction.original).json()

    async def _send(self, request, body):
        channel = self._channel(request)
        channel.require("send_messages_in_threads" if channel.parent else "send_messages")
        nonce = body.get("nonce") if body.get("enforce_nonce") else None
        assert len(str(nonce)) <= 25
        message, posted_at = self._nonces.get(nonce, (None, 0))
        if nonce is None or message is None or time.monotonic() - posted_at >= self.nonce_seconds:
            message = channel.post(body)
            self._nonces[nonce] = message, time.monotonic()
        return message.json()

    async def _describe(self, request, body):
        return self._channel(request).json()

    async def _history(self, request, body):
        """Newest first. `after` picks the oldest ones past it, and without it the newest are picked."""
        channel, query = self._channel(request), {key: int(value) for key, value in request.query.items()}
        limit = query.pop("limit", 50)
        assert 1 <= limit <= 100 and set(query) in (set(), {"after"}, {"before"})
        if not channel.permissions.read_message_history:
            return []
        found = [
            each for each in channel.history if query.get("after", 0) < each.id < query.get("before", 2**64)
        ]
        return [each.json() for each in reversed(found[:limit] if "after" in query else found[-limit:])]

    async def _add_member(self, request, body):
        thread, user = self._channel(request), request.match_info["user"]
        if not thread.parent:
            raise Refused(400, 50024, "Cannot execute action on this channel type")
        thread.require("send_messages_in_threads")
        thread.add_member(APP_ID if user == "@me" else int(user))

    async def _change(self, request, body):
        message = self._channel(request).message(request.match_info["message"])
        if request.method == "DELETE":
            return message.delete()
        if request.method == "PATCH":
            message.edit(body)
        return message.json()

    async def _start_thread(self, request, body):
        channel = self._channel(request)
        if channel.type not in (ChannelType.text, ChannelType.news):
            raise Refused(400, 50024, "Cannot execute action on this channel type")
        channel.require("create_public_threads", "read_message_history")
        message = channel.message(request.match_info["message"])
        assert not message.private and 1 <= limits.size(body["name"]) <= 100
        if message.id in self.channels:
            raise Refused(400, 160004, "A thread has already been created for this message")
        return (await self.add_thread(channel, id=message.id, members={APP_ID})).json()

    async def _user(self, request, body):
        return BOT_USER

    async def _application(self, request, body):
        details = {"name": "Headlong", "description": "", "icon": None, "verify_key": "", "owner": BOT_USER}
        install = {"scopes": self.install_scopes, "permissions": "0"}
        details["integration_types_config"] = {"0": {"oauth2_install_params": install}}
        return {"id": str(APP_ID), "bot_public": True, "bot_require_code_grant": False, **details}

    async def _commands(self, request, body):
        guild_id = int(request.match_info.get("guild", 0)) or None
        if guild_id and not any(each.id == guild_id and each.has_app for each in self.guilds):
            raise Refused(403, 50001, "Missing Access")
        if request.method == "PUT":
            if body:
                limits.check_commands(body)
            self.commands[guild_id] = [_as_registered(each, guild_id) for each in body]
            self.syncs += 1
        return self.commands.get(guild_id, [])

    async def _unknown(self, request, body):
        raise AssertionError("the stand-in has no such route")

    def _answered(self, request):
        interaction = self.interactions[int(request.match_info["token"])]
        if not interaction.answered.is_set():
            raise Refused(404, 10015, "Unknown Webhook")
        if interaction.expired:
            raise Refused(401, 50027, "Invalid Webhook Token")
        return interaction

    def _channel(self, request):
        if (channel := self.channels.get(int(request.match_info["channel"]))) is None:
            raise Refused(404, 10003, "Unknown Channel")
        channel.require()
        return channel


async def _body(request):
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "{}")
    form = await request.post()
    body = json.loads(form["payload_json"])
    with form["files[0]"].file as file:
        body.get("data", body)["file"] = file.read()
    return body


def _kind(channel):
    return "THREAD" if channel.parent else "CHANNEL"


def _as_registered(command, guild_id):
    """Discord doesn't echo a command: it adds ids, and leaves out what is false or empty."""

    def trimmed(node):
        kept = {key: value for key, value in node.items() if value is not False and value not in (None, [])}
        return kept | ({"options": [*map(trimmed, kept["options"])]} if "options" in kept else {})

    ids = {"id": str(new_id()), "application_id": str(APP_ID), "version": str(new_id())}
    return trimmed(command | ids | ({"contexts": None, "integration_types": None} if guild_id else {}))
