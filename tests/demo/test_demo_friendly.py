import random

from bot.cli._demo_modes import scripted_server
from bot.demo.database import demo_database
from bot.demo.others import Others
from bot.demo.player import AutoPlayer
from bot.features.audit import audit
from tests.demo.test_demo import NO_PICTURES


async def test_the_other_members_join_a_viewers_friendly_table_start_again_and_leave_with_the_viewer():
    async with demo_database(None) as db, scripted_server(db, 1, NO_PICTURES) as demo:
        ann, others = (
            AutoPlayer(demo, demo.members[0], random.Random(1)),
            Others(demo, random.Random(1), "play"),
        )

        async def play_until(done):
            for _ in range(200):
                if done():
                    return
                await others.step({ann.member.id})
                await demo.wait(3)
            raise AssertionError("the others stopped playing")

        await ann.member.slash(demo.channel, "blackjack", table="friendly")
        (runner,) = demo.app.services.tables.friendly_in(demo.channel.id)
        await play_until(lambda: runner.table.round == 2)
        assert len(runner.table.last.players) == 3
        await db.write(lambda db: db.execute("UPDATE friendly_stacks SET balance = 0, net = -given"))
        runner.reload()
        await play_until(lambda: runner.table.bettors)
        assert await db.read(lambda db: db.fetch("SELECT 1 FROM friendly_stacks WHERE restarts = 1"))
        assert await ann.press(runner, "leave")
        await play_until(lambda: runner.closed)
        assert (runner.table.note.code, (await db.read(audit)).faults) == ("closed_empty", [])
