"""Scenes that are already under way when the bot starts."""

import time
from dataclasses import replace

from bot.cogs.hazard import boards
from bot.store import scenes
from bot.store.database import Database
from rules.dice import SeededDice
from rules.hazard import scene as moves
from rules.hazard import steps
from rules.hazard.state import Act, Deed, Runner, Scene
from tests.wire.players import Party

BODY = (15, 15, 15)


async def add_scene(db, thread, players, *, thrown=0, overdue=False, registered=False):
    """In round 1, where `thrown` of the players have dashed. A registered player's sheet has their id."""
    dice, where = SeededDice(thread.id), scenes.Whereabouts(thread.parent.id, thread.id)
    scene = Scene("A cave-in", players[0].id, 40, deadline_seconds=3600 if overdue else None)
    saved = await scenes.create(db, thread.guild.id, where, scene, time.time())

    async def take(act, move):
        step = steps.take(saved.step, Deed(act), move, dice)
        after = replace(saved, step=step, board=1, due_at=time.time() - 60 if overdue else None)
        await scenes.append(db, saved, after)
        return after

    def gather(scene, dice_for):
        for each in players:
            runner = Runner(each.name, BODY, BODY, player=each.id, sheet=each.id if registered else None)
            scene = moves.join(scene, runner)
        return moves.begin(scene, {})

    saved = await take(Act.BEGIN, gather)
    for player in players[:thrown]:
        saved = await take(Act.DASH, lambda scene, dice_for, p=player: moves.dash(scene, p.id, dice_for))
    [part] = boards.message(saved, embeds=True).parts(embeds=True)
    board = thread.post(part)
    await scenes.save_whereabouts(db, saved, replace(where, posted_board=1, message_id=board.id))


async def overdue_parties(host, count):
    """Each has a server of its own, on either of two shards, and a deadline that has passed."""
    parties, db = (
        [await Party.gather(host, shard=number % 2) for number in range(count)],
        Database(host.database),
    )
    await db.open()
    try:
        for party in parties:
            await add_scene(db, await host.discord.add_thread(party.channel), party.players, overdue=True)
    finally:
        await db.close()
    return parties


def in_round_two(parties):
    """How many have one live board, and that one the next round's."""
    return sum(len(boards := party.boards) == 1 and "Round 2" in boards[0].text for party in parties)
