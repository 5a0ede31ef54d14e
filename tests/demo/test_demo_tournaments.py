import random

from bot.cli._demo_modes import scripted_server
from bot.demo import guests
from bot.demo.database import SERVER_ID, demo_database
from bot.demo.others import Others
from bot.features.tournaments import entrants, steps, tournaments
from tests.demo.test_demo import NO_PICTURES


async def test_the_other_members_enter_and_play_both_formats():
    async with demo_database(None) as db, scripted_server(db, 1, NO_PICTURES) as demo:
        ann, others = demo.members[0], Others(demo, random.Random(1), "play")
        for terms in ({"format": "live", "starts_in": "1m"}, {"format": "open", "lasts": "2m"}):
            await ann.slash(demo.channel, "tournament create", rounds=1, **terms)
            while await db.read(tournaments.unfinished, SERVER_ID):
                await others.step({ann.id})
                await demo.wait(3)
            played = await db.read(tournaments.latest, SERVER_ID)
            field = await db.read(entrants.first, played.id, 8)
            assert (played.outcome, [(each.has_played, each.rounds) for each in field]) == (
                "won",
                [(1, 1)] * 4,
            )


async def test_the_guests_fill_a_crowds_table_and_enter_its_tournament(monkeypatch):
    monkeypatch.setattr(guests, "GUESTS", 15)
    async with demo_database(None) as db, scripted_server(db, 1, NO_PICTURES) as demo:
        ann, others = demo.members[0], Others(demo, random.Random(1), "crowd")

        async def play_on():
            await others.step({each.id for each in demo.members})
            await demo.wait(1)

        await play_on()
        while not (runner := demo.app.services.tables.at(demo.channel.id)) or not runner.table.last:
            await play_on()
        assert (len(runner.table.last.players), runner.table.last.interrupted) == (15, ())

        await ann.slash(demo.channel, "tournament create", format="crowd", rounds=1, starts_in="1m")
        while await db.read(tournaments.unfinished, SERVER_ID):
            await play_on()
        played = await db.read(tournaments.latest, SERVER_ID)
        assert [each.has_played for each in await db.read(entrants.first, played.id, 20)] == [1] * 15


async def test_the_pings_that_start_a_crowds_tournament_do_not_bury_its_table(monkeypatch):
    monkeypatch.setattr(steps, "PINGS_A_MESSAGE", 15)
    async with demo_database(None) as db, scripted_server(db, 1, NO_PICTURES) as demo:
        await demo.members[0].slash(demo.channel, "tournament create", format="crowd", starts_in="1m")
        await demo.wait(1)
        posted = await db.read(tournaments.latest, SERVER_ID)
        for number in range(30):
            message = demo.message(demo.channel.id, posted.message_id)
            await demo.add_guest(number + 1).click(message, custom_id=f"cc:tournament:{posted.id}:enter")
        for _ in range(75):
            await demo.wait(1)
        public = [each for each in demo.channel.history() if not each.flags.ephemeral]
        assert sum("has started" in each.content for each in public) == 2
        runner = demo.app.services.tables.at(demo.channel.id, tournament=True)
        assert public[-1].id == runner.publisher.message_id
